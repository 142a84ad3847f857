//! Diagnostics as text with a snippet.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::diagnostic::{Diagnostic, Label};
use crate::source::{Position, Sources, Span};

/// A snippet takes time in proportion to its lines, and a minified file is all one line.
const MAX_LINE_BYTES: usize = 4096;

/// Where a rendered diagnostic will be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// On its own, with its level, its code and ANSI colours.
    Terminal,
    /// Inside a `compile_error!`, where rustc supplies the level.
    Macro,
}

pub(crate) fn render(sources: &Sources, diagnostic: &Diagnostic, style: Style) -> String {
    let (title, renderer) = match style {
        Style::Terminal => {
            let level = match diagnostic.level() {
                crate::Level::Error => Level::ERROR,
                crate::Level::Warning => Level::WARNING,
                crate::Level::Note => Level::NOTE,
            };
            let title = level.primary_title(&diagnostic.message);
            (title.id(diagnostic.code.to_string()), Renderer::styled())
        }
        Style::Macro => {
            (Level::ERROR.no_name().primary_title(&diagnostic.message), Renderer::plain())
        }
    };
    let mut group = Group::with_title(title);
    let source = sources.get(diagnostic.span);
    let origin = Origin::path(source.path().to_string_lossy());
    if source.text().is_empty() {
        group = group.element(origin);
    } else if source.line_range(sources.line(diagnostic.span)).len() > MAX_LINE_BYTES {
        let Position { line, column } = source.position(diagnostic.span);
        group = group.element(origin.line(line).char_column(column));
    } else {
        let (near, far): (Vec<_>, Vec<_>) =
            diagnostic.labels.iter().partition(|label| label.span.is_in_same_file(diagnostic.span));
        let marks =
            near.into_iter().map(context).chain([(AnnotationKind::Primary, diagnostic.span, None)]);
        group = group.element(snippet(sources, diagnostic.span, marks.collect()));
        group = group.elements(
            far.into_iter().map(|label| snippet(sources, label.span, vec![context(label)])),
        );
    }
    let help = diagnostic.help.iter().map(|help| Level::HELP.message(help));
    renderer.render(&[group.elements(help)])
}

type Mark<'a> = (AnnotationKind, Span, Option<&'a str>);

fn context(label: &Label) -> Mark<'_> {
    (AnnotationKind::Context, label.span, Some(&label.text))
}

/// The lines of the file that `anchor` is in, from the first mark to the last.
fn snippet<'a>(
    sources: &'a Sources,
    anchor: Span,
    marks: Vec<Mark<'a>>,
) -> Snippet<'a, Annotation<'a>> {
    let source = sources.get(anchor);
    let lines = marks.iter().map(|&(_, span, _)| sources.line(span));
    let (first, last) = (lines.clone().min().unwrap_or(1), lines.max().unwrap_or(1));
    let start = source.line_range(first).start;
    let annotations = marks.into_iter().map(|(kind, span, text)| {
        // The first line of a block says which block is meant.
        let end = span.range().end.min(source.line_range(sources.line(span)).end);
        kind.span(span.range().start - start..end - start).label(text)
    });
    Snippet::source(&source.text()[start..source.line_range(last).end])
        .path(source.path().to_string_lossy())
        .line_start(first)
        .annotations(annotations)
}
