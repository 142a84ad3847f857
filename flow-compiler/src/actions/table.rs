//! `EditTable` and `EditTableV2`.

use super::forms::PLACE;
use super::lowering::Lowering;
use super::read::Bare;
use crate::formulas::Holes;
use crate::fx::Ty;
use crate::grammar::{Form, Key, key, words};
use crate::model::{Op, Operand, Operation, Place};
use crate::yaml::Fields;

pub(super) const KEYS: &[Key] = &[
    TABLE,
    TABLE.spelt("variable"),
    TABLE.spelt("itemsVariable"),
    key("operation", Form::Choice(|| words(OPERATIONS)), "The edit. By default, `add`."),
    key("changeType", Form::Either(&[CHANGE, Form::Keys(CHANGE_KEYS)]), "In place of `operation`."),
    ROW,
    ROW.spelt("item"),
    key("index", Form::Count, "The row's position, from 0."),
    key("key", Form::Text, "The column that says which row is meant."),
    RESULT,
];
const CHANGE_KEYS: &[Key] = &[key("kind", CHANGE, "The change.").required(), ROW, RESULT];
const CHANGE: Form = Form::Choice(|| words(CHANGES));
const TABLE: Key = key("table", PLACE, "The variable that holds the table.");
const ROW: Key = key("value", Form::Any, "The row.");
const RESULT: Key = key("resultVariable", PLACE, "Receives the row that was added or taken.");

/// The spellings of a `changeType`, its operation, and whether that takes a value.
const CHANGES: &[(&str, (&str, bool))] = &[
    ("Add", ("add_item", true)),
    ("Remove", ("remove_items", true)),
    ("Clear", ("clear_rows", false)),
    ("TakeFirst", ("take_first_item", false)),
    ("TakeLast", ("take_last_item", false)),
    ("AddItemOperation", ("add_item", true)),
    ("RemoveItemOperation", ("remove_items", true)),
    ("ClearItemsOperation", ("clear_rows", false)),
    ("TakeFirstItemOperation", ("take_first_item", false)),
    ("TakeLastItemOperation", ("take_last_item", false)),
];

const OPERATIONS: &[(&str, &str)] = &[
    ("add", "insert_row"),
    ("insert", "insert_row"),
    ("remove", "remove_row"),
    ("clear", "clear_rows"),
    ("update", "update_row"),
    ("set", "update_row"),
    ("addOrUpdate", "add_or_update_row"),
];

pub(super) fn lower(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let table = lowering.required(
        fields,
        &["table", "variable", "itemsVariable"],
        "the variable that holds the table",
    );
    let table = lowering.place(table, Bare::Refused);
    if fields.has("changeType") {
        change(lowering, fields, table)
    } else {
        operation(lowering, fields, table)
    }
}

fn edit(
    lowering: &mut Lowering<'_>,
    table: Option<Place>,
    name: &'static str,
    arguments: Vec<Operand>,
) {
    if let Some(table) = table {
        lowering.op(Op::Edit(table, Operation { name, arguments }));
    }
}

fn change(lowering: &mut Lowering<'_>, fields: &Fields<'_>, table: Option<Place>) {
    let is_nested = fields.get("changeType").is_some_and(|node| node.as_map().is_some());
    let nested = is_nested.then(|| lowering.reader.section(fields, "changeType"));
    lowering.reader.refuse(fields, &["operation", "item", "index", "key"], "with `changeType`");
    let kind = match &nested {
        Some(nested) => {
            lowering.reader.refuse(
                fields,
                &["value", "resultVariable"],
                "outside this `changeType`",
            );
            lowering.required(nested, &["kind"], "the change")
        }
        None => fields.get("changeType"),
    };
    let details = nested.as_ref().unwrap_or(fields);
    let change = lowering.reader.choice(kind, "change", CHANGES);
    let (name, takes_value) = change.unwrap_or(("add_item", details.has("value")));
    let value = if takes_value {
        let node = lowering.required(details, &["value"], "the row");
        Some(lowering.data(node))
    } else {
        lowering.reader.refuse(details, &["value"], "with this change");
        None
    };
    edit(lowering, table, name, Vec::from_iter(value));
    let result = lowering.place(details.get("resultVariable"), Bare::Refused);
    lowering.assign(result, Operand::result("kept", [], Ty::Dynamic));
}

fn operation(lowering: &mut Lowering<'_>, fields: &Fields<'_>, table: Option<Place>) {
    lowering.reader.refuse(fields, &["resultVariable"], "without `changeType`");
    let name = match fields.get("operation") {
        None => "insert_row",
        node => match lowering.reader.choice(node, "operation", OPERATIONS) {
            Some(name) => name,
            None => return edit(lowering, table, "clear_rows", Vec::new()),
        },
    };
    if name == "clear_rows" {
        lowering.reader.refuse(fields, &["value", "item", "index", "key"], "with `clear`");
        return edit(lowering, table, name, Vec::new());
    }
    let needs_value = name != "remove_row" || !fields.has("index");
    let value = if needs_value {
        lowering.required(fields, &["value", "item"], "the row")
    } else {
        lowering.either(fields, &["value", "item"])
    };
    if matches!(name, "update_row" | "add_or_update_row") && !fields.has("index") {
        lowering.reader.require(
            fields,
            "key",
            "say which row is meant: by a column's name as `key`, or by its position as `index`",
        );
    }
    let mut arguments = vec![lowering.data(value), lowering.number(fields.get("index"), 0)];
    // Both runtimes' files give one `key` to all the edits of a table, so adding accepts it too.
    let key = lowering.text(fields.get("key"), Holes::None);
    arguments.extend((name != "insert_row").then_some(key));
    edit(lowering, table, name, arguments);
}
