//! Between the compiler's bytes and the protocol's lines and UTF-16 units.

use std::path::PathBuf;

use flow_compiler::{Label, Level, Source, Span};
use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString,
    Position, Range, Url,
};

pub(super) fn path(uri: &Url) -> Option<PathBuf> {
    (uri.scheme() == "file").then(|| uri.to_file_path().ok())?
}

/// Only the first line of a block, which says which block is meant.
pub(super) fn range(source: &Source, span: Span) -> Range {
    let (text, bytes) = (source.text(), span.range());
    let line = source.position(span).line as u32 - 1;
    let before = text[..bytes.start].rsplit('\n').next().unwrap_or_default();
    let marked = text[bytes].lines().next().unwrap_or_default();
    let [start, length] = [before, marked].map(|part| part.encode_utf16().count() as u32);
    Range::new(Position::new(line, start), Position::new(line, start + length))
}

/// A position past the end of its line is that end.
pub(super) fn offset(text: &str, position: Position) -> Option<usize> {
    let mut lines = text.split('\n');
    let start: usize = lines.by_ref().take(position.line as usize).map(|it| it.len() + 1).sum();
    let mut units = 0;
    let before = lines.next()?.chars().take_while(|character| {
        units += character.len_utf16();
        units <= position.character as usize
    });
    Some(start + before.map(char::len_utf8).sum::<usize>())
}

/// With the file that it is in.
pub(super) fn diagnostic(
    diagnostic: &flow_compiler::Diagnostic,
    locate: impl Fn(Span) -> Option<Location>,
) -> Option<(Url, Diagnostic)> {
    let Location { uri, range } = locate(diagnostic.span)?;
    let related = |label: &Label| {
        let location = locate(label.span)?;
        Some(DiagnosticRelatedInformation { location, message: label.text.clone() })
    };
    let help = diagnostic.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    let converted = Diagnostic {
        range,
        severity: Some(match diagnostic.level() {
            Level::Error => DiagnosticSeverity::ERROR,
            Level::Warning => DiagnosticSeverity::WARNING,
            Level::Note => DiagnosticSeverity::INFORMATION,
        }),
        code: Some(NumberOrString::String(diagnostic.code.to_string())),
        source: Some("flow".to_owned()),
        message: format!("{}{help}", diagnostic.message),
        related_information: Some(diagnostic.labels.iter().filter_map(related).collect()),
        ..Diagnostic::default()
    };
    Some((uri, converted))
}
