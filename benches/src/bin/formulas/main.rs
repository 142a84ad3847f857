//! Times formulas over tables beside hand-written Rust, and prints a Markdown table.
//!
//! ```text
//! cargo run --release --manifest-path benches/Cargo.toml --bin formulas
//! ```

mod floor;

use std::hint::black_box;
use std::time::Instant;

use flow_runtime::fx::{self, Decimal, Record, Table, Value};
use flow_runtime::{Input, Result, Status, include_workflow};

use crate::floor::Row;

const SIZES: [u64; 3] = [10, 10_000, 100_000];
/// How many rows one sample goes through, whatever the size of the table.
const ROWS_PER_SAMPLE: u64 = 300_000;
const SAMPLES: usize = 15;

/// Prints the rows for a workflow, and for the function of the same name in `floor`.
macro_rules! compare {
    ($runtime:ident, $name:ident, $file:literal) => {
        include_workflow!(mod $name = $file);
        let workflow = $name::Workflow::new(());
        let flow = async |input| match workflow.run(input).await?.status {
            Status::Complete(outputs) => Ok(outputs.into_value()?.field("check")),
            Status::Waiting(_) => Err("the run waits".into()),
        };
        for size in SIZES {
            let [floor, flow] = $runtime.block_on(nanoseconds_per_row(floor::$name, &flow, size))?;
            let (name, ratio) = (stringify!($name), flow / floor);
            println!("| {name} | {size} | {floor:.1} ns | {flow:.1} ns | {ratio:.1}× the time |");
        }
    };
}

fn main() -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    println!("| Work | Rows | By hand, a row | Flow, a row | Against the floor |");
    println!("| --- | ---: | ---: | ---: | ---: |");
    compare!(runtime, filter, "workflows/formulas/filter.yaml");
    compare!(runtime, sort, "workflows/formulas/sort.yaml");
    compare!(runtime, look_up, "workflows/formulas/look_up.yaml");
    compare!(runtime, concat, "workflows/formulas/concat.yaml");
    compare!(runtime, text, "workflows/formulas/text.yaml");
    Ok(())
}

/// The medians by hand and in Flow, of samples taken in turn. A workflow works its formula out again
/// and again, so that starting the run counts for little.
async fn nanoseconds_per_row(
    work: fn(&[Row]) -> Decimal,
    flow: impl AsyncFn(Input) -> Result<Value>,
    size: u64,
) -> Result<[f64; 2]> {
    let (rows, repeats) = (rows(size), ROWS_PER_SAMPLE / size);
    let repeated = Table::new(vec![true.into(); repeats.try_into()?])?;
    let input = Input::from(Record::new([("rows", table(&rows)?), ("repeats", repeated.into())])?);
    let mut samples = [Vec::new(), Vec::new()];
    for _ in 0..SAMPLES {
        let start = Instant::now();
        let expected = (0..repeats).fold(Decimal::ZERO, |_, _| black_box(work(black_box(&rows))));
        samples[0].push(start.elapsed());

        let start = Instant::now();
        let result = flow(input.clone()).await?;
        samples[1].push(start.elapsed());
        assert_eq!(result, expected.into(), "wrong result");
    }
    Ok(samples.map(|mut times| {
        times.sort();
        times[SAMPLES / 2].as_secs_f64() * 1e9 / ROWS_PER_SAMPLE as f64
    }))
}

/// Prices are scattered between 0 and 100, and only the last row has the name that is looked up.
fn rows(size: u64) -> Vec<Row> {
    let row = |id: u64| Row {
        id,
        name: format!("item {:06}", size - id),
        price: Decimal::new((id * 7919 % 10_000) as i64, 2),
    };
    (1..=size).map(row).collect()
}

/// Through JSON, as a tool's or a server's table would come.
fn table(rows: &[Row]) -> fx::Result<Value> {
    let record = |row: &Row| {
        let fields = [
            ("id", Decimal::from(row.id).into()),
            ("name", row.name.as_str().into()),
            ("price", row.price.into()),
        ];
        Record::new(fields).map(Value::from)
    };
    let built = Value::from(Table::new(rows.iter().map(record).collect::<fx::Result<_>>()?)?);
    Value::from_json(&built.to_json()?)
}
