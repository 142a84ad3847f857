//! The parser's errors, with the usual cause of each.

use granit_parser::{ErrorKind, ScanError};

use super::parse::too_deep;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;

pub(super) fn explain(error: &ScanError, text: &str, file: Span) -> Diagnostic {
    let start = text.floor_char_boundary(error.marker().byte_offset().unwrap_or(0));
    let span = file.with_range(start..text.ceil_char_boundary(start + 1));
    let help = match error.kind() {
        ErrorKind::RecursionLimitExceeded => return too_deep(span),
        ErrorKind::TabNotAllowed
        | ErrorKind::TabInBlockIndentation
        | ErrorKind::TabInIndentation
        | ErrorKind::TabInPlainScalar => "indent with spaces, not tabs",
        ErrorKind::UnknownAnchor => {
            "an anchor (`&name`) comes before its aliases; to begin a text with `*`, put it in quotes"
        }
        ErrorKind::UnclosedFlowCollection { .. } => "close this bracket",
        ErrorKind::UnclosedQuotedScalar => "close this quote",
        ErrorKind::MappingValueNotAllowed => {
            "if the `: ` is part of a text, put the text in quotes; otherwise check the indentation"
        }
        _ => "check the indentation, brackets and quotes here and on the line above",
    };
    Diagnostic::new(Code::Syntax, span, format!("invalid YAML: {}", error.info())).help(help)
}
