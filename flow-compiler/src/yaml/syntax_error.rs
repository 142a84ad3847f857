//! The parser's errors, with the usual cause of each.

use std::ops::Range;

use granit_parser::{ErrorKind, ScanError};

use super::parse::too_deep;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;

pub(super) fn explain(error: &ScanError, text: &str, file: Span) -> Diagnostic {
    let start = text.floor_char_boundary(error.marker().byte_offset().unwrap_or(0));
    let at = |start: usize| file.with_range(start..text.ceil_char_boundary(start + 1));
    let line = line_around(text, start);
    // A slip is often noticed only on the next line that is neither empty nor a comment.
    let nearby = previous_content(&text[..line.start])..line.end;
    if let Some((offset, blank)) = structural_odd_blank(&text[nearby.clone()]) {
        let message = format!(
            "this is not a plain space but U+{:04X}, which YAML takes as text",
            u32::from(blank)
        );
        return Diagnostic::new(Code::Syntax, at(nearby.start + offset), message)
            .help("type a plain space in its place");
    }
    let value = text[line.clone()].split_once(": ").map_or("", |(_, value)| value.trim_start());
    let (start, help) = match error.kind() {
        ErrorKind::RecursionLimitExceeded => return too_deep(at(start)),
        ErrorKind::TabNotAllowed
        | ErrorKind::TabInBlockIndentation
        | ErrorKind::TabInIndentation
        | ErrorKind::TabInPlainScalar => {
            // The parser may point at the value before the line with the tab.
            (
                text[start..].find('\t').map_or(start, |tab| start + tab),
                "indent with spaces, not tabs",
            )
        }
        _ if text[line].trim_start().starts_with("```") => {
            (start, "this is a Markdown fence; remove it and its partner")
        }
        ErrorKind::UnknownAnchor => (
            start,
            "an anchor (`&name`) comes before its aliases; to begin a text with `*`, put it in quotes",
        ),
        ErrorKind::UnclosedFlowCollection { .. } => (start, "close this bracket"),
        ErrorKind::UnclosedQuotedScalar => (start, "close this quote"),
        _ if value.starts_with(['{', '[']) && !value.trim_end().ends_with(['}', ']']) => {
            (start, "if this value is a text, put it in quotes, since it starts with a bracket")
        }
        ErrorKind::MappingValueNotAllowed => (
            start,
            "if the `: ` is part of a text, put the text in quotes; otherwise check the indentation",
        ),
        _ => (start, "check the indentation, brackets and quotes here and on the line above"),
    };
    Diagnostic::new(Code::Syntax, at(start), format!("invalid YAML: {}", error.info())).help(help)
}

/// Where the last of `lines` starts that says something.
fn previous_content(lines: &str) -> usize {
    let is_idle = |line: &&str| line.trim_ascii().is_empty() || line.trim_ascii().starts_with('#');
    let idle: usize = lines.split_inclusive('\n').rev().take_while(is_idle).map(str::len).sum();
    let end = lines.len() - idle;
    line_around(lines, end.saturating_sub(1)).start
}

fn line_around(text: &str, offset: usize) -> Range<usize> {
    let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    start..text[offset..].find('\n').map_or(text.len(), |newline| offset + newline)
}

/// A blank from a web page or a word processor, where YAML needs a space: in the indentation, or
/// after a dash or a colon.
fn structural_odd_blank(lines: &str) -> Option<(usize, char)> {
    let mut odd = lines.char_indices().filter(|(_, c)| c.is_whitespace() && !c.is_ascii());
    odd.find(|&(offset, _)| {
        let before = &lines[..offset];
        let is_indentation =
            matches!(before.trim_end_matches([' ', '-']).chars().next_back(), None | Some('\n'));
        is_indentation || before.ends_with(':')
    })
}
