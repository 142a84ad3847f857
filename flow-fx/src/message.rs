//! The records of a conversation.

use crate::value::Columns;
use crate::{Error, Record, Result, Table, Text, Value, limits};

/// A message with one piece of text in it, from the role `user`, `assistant` or any other.
///
/// Its fields are `Id`, `Role`, `Author`, `Text`, `Metadata` and `Content`, which is a table of
/// `Type`, `Value` and `MediaType`. A text past the [`limits`] gives a [`Value::Error`].
pub fn message(role: &str, text: Text) -> Value {
    build(role, text).unwrap_or_else(Value::Error)
}

fn build(role: &str, text: Text) -> Result<Value> {
    const MESSAGE: Columns =
        Columns::Literal(&["Id", "Role", "Author", "Text", "Metadata", "Content"]);
    const CONTENT: Columns = Columns::Literal(&["Type", "Value", "MediaType"]);
    let content = vec![Text::from_static("Text").into(), text.clone().into(), Value::Blank];
    let content = Table::from_rows(vec![Record::from_columns(CONTENT, content)?.into()])?;
    let (id, author, metadata) = (Value::Blank, Value::Blank, Record::default());
    let fields = vec![id, role.into(), author, text.into(), metadata.into(), content.into()];
    Record::from_columns(MESSAGE, fields).map(Value::Record)
}

/// What `MessageText` gives: text as it is, a message's `Text` trimmed, and for a table the texts
/// of its rows, one a line.
///
/// # Errors
/// If the value is none of these and not blank, or the text is past the [`limits`].
pub fn message_text(value: &Value) -> Result<Text> {
    match value {
        Value::Blank => Ok(Text::default()),
        Value::Text(text) => Ok(text.clone()),
        Value::Record(record) => {
            let text = record.get("Text").or_else(|| record.get("text"));
            let text = text.map(Value::checked).transpose()?.and_then(Value::as_str);
            Ok(text.unwrap_or_default().trim().into())
        }
        Value::Table(table) => {
            let mut lines = String::new();
            for row in table.items() {
                let text = message_text(row)?;
                if !text.is_empty() && !lines.is_empty() {
                    lines.push('\n');
                }
                lines.push_str(&text);
                limits::check_text(lines.len())?;
            }
            Ok(lines.into())
        }
        _ => Err(Error::expected("text, a message or a table of messages", value)),
    }
}
