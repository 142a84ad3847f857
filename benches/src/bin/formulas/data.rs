//! The same rows as structs for the hand-written code, and as tables for Flow.

use flow_runtime::fx::{Decimal, Record, Result, Table, Value};

pub struct Row<Rest> {
    pub id: u64,
    pub name: String,
    pub price: Decimal,
    pub quantity: u32,
    pub rest: Rest,
}

/// What a row holds besides the columns that all rows have, and how its table comes about.
pub trait Shape: Sized {
    /// For the report.
    const LABEL: &str;

    fn of_row(id: u64) -> Self;

    fn fields(&self) -> Result<Vec<(String, Value)>> {
        Ok(Vec::new())
    }

    /// Through JSON, as a tool's or a server's table would come.
    fn table(records: impl Iterator<Item = Result<Value>>) -> Result<Value> {
        Value::from_json(&Value::from(Table::new(records.collect::<Result<_>>()?)?).to_json()?)
    }
}

/// Only the last row has the name that is looked up.
pub fn rows<S: Shape>(size: u64) -> Vec<Row<S>> {
    let row = |id: u64| Row {
        id,
        name: format!("item {:06}", size - id),
        price: price(id),
        quantity: (id % 7 + 1) as u32,
        rest: S::of_row(id),
    };
    (1..=size).map(row).collect()
}

/// Scattered between 0 and 100.
fn price(id: u64) -> Decimal {
    Decimal::new((id * 7919 % 10_000) as i64, 2)
}

/// The shape's own fields come first, where they are in the way of those that formulas read.
pub fn table<S: Shape>(rows: &[Row<S>]) -> Result<Value> {
    S::table(rows.iter().map(|row| {
        let common = [
            ("id", Decimal::from(row.id).into()),
            ("name", row.name.as_str().into()),
            ("price", row.price.into()),
            ("quantity", Decimal::from(row.quantity).into()),
        ];
        let common = common.map(|(name, value)| (name.to_owned(), value));
        Record::new(row.rest.fields()?.into_iter().chain(common)).map(Value::from)
    }))
}

pub struct Plain;

impl Shape for Plain {
    const LABEL: &str = "";

    fn of_row(_: u64) -> Self {
        Self
    }
}

/// Built a row at a time, as by `EditTable` in a loop.
pub struct Appended;

impl Shape for Appended {
    const LABEL: &str = ", appended";

    fn of_row(_: u64) -> Self {
        Self
    }

    fn table(records: impl Iterator<Item = Result<Value>>) -> Result<Value> {
        let mut table = Table::default();
        for record in records {
            table.push(record?)?;
        }
        Ok(table.into())
    }
}

/// Thirty columns in all.
pub struct Wide([Decimal; 26]);

impl Shape for Wide {
    const LABEL: &str = ", wide";

    fn of_row(id: u64) -> Self {
        Self([(id % 10).into(); 26])
    }

    fn fields(&self) -> Result<Vec<(String, Value)>> {
        Ok(('a'..).zip(self.0).map(|(name, cell)| (name.into(), cell.into())).collect())
    }
}

/// Two fields that each row may lack, so that neighbours seldom have the same columns.
pub struct Ragged {
    discount: Option<Decimal>,
    is_gift: Option<bool>,
}

impl Shape for Ragged {
    const LABEL: &str = ", ragged";

    fn of_row(id: u64) -> Self {
        Self {
            discount: id.is_multiple_of(2).then_some(Decimal::TEN),
            is_gift: id.is_multiple_of(3).then_some(true),
        }
    }

    fn fields(&self) -> Result<Vec<(String, Value)>> {
        let fields = [("discount", Value::from(self.discount)), ("isGift", self.is_gift.into())];
        let given = fields.into_iter().filter(|(_, value)| !value.is_blank());
        Ok(given.map(|(name, value)| (name.to_owned(), value)).collect())
    }
}

/// A table of three lines in each row.
pub struct Nested(pub Vec<Line>);

pub struct Line {
    pub price: Decimal,
    pub count: u32,
}

impl Shape for Nested {
    const LABEL: &str = ", nested";

    fn of_row(id: u64) -> Self {
        Self((1..=3).map(|count| Line { price: price(id + u64::from(count)), count }).collect())
    }

    fn fields(&self) -> Result<Vec<(String, Value)>> {
        let lines = self.0.iter().map(|line| {
            let fields = [("price", line.price), ("count", line.count.into())];
            Record::new(fields.map(|(name, number)| (name, number.into()))).map(Value::from)
        });
        Ok(vec![("lines".to_owned(), Table::new(lines.collect::<Result<_>>()?)?.into())])
    }
}
