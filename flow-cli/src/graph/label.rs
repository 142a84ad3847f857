//! The text on a node or an arrow, broken into lines and measured.
//!
//! It is set in a monospaced font, so its size is known without the font at hand.

use flow_compiler::picture::{Arrow, Node, caption};
use textwrap::core::{Word, display_width};
use textwrap::{Options, WordSeparator};

const MAX_COLUMNS: usize = 38;
/// A little more than any common monospaced font takes, as a part of its size.
const COLUMN_WIDTH: f64 = 0.61;
const LINE_HEIGHT: f64 = 1.35;

pub(super) struct Label {
    pub(super) lines: Vec<(Voice, String)>,
}

/// What a line tells.
#[derive(Clone, Copy)]
pub(super) enum Voice {
    Title,
    Detail,
    Note,
    Type,
}

impl Voice {
    pub(super) fn font_size(self) -> f64 {
        if matches!(self, Self::Title) { 13.0 } else { 11.0 }
    }

    pub(super) fn line_height(self) -> f64 {
        (self.font_size() * LINE_HEIGHT).round()
    }
}

impl Label {
    pub(super) fn of_node(node: &Node) -> Self {
        let details = node.details.iter().map(|detail| (Voice::Detail, detail));
        Self::new([(Voice::Title, &node.title)].into_iter().chain(details))
    }

    pub(super) fn of_arrow(arrow: &Arrow) -> Self {
        let notes = arrow.notes.iter().map(|note| (Voice::Note, note));
        Self::new(notes.chain(arrow.carries.iter().map(|ty| (Voice::Type, ty))))
    }

    fn new<'a>(texts: impl Iterator<Item = (Voice, &'a String)>) -> Self {
        let options = Options::new(MAX_COLUMNS).word_separator(WordSeparator::Custom(words));
        let mut lines = Vec::new();
        for (voice, text) in texts {
            let text = caption(text);
            let wrapped =
                textwrap::wrap(&text, &options).into_iter().filter(|line| !line.is_empty());
            lines.extend(wrapped.map(|line| (voice, line.into_owned())));
        }
        Self { lines }
    }

    /// Names the target of an arrow that is not drawn all the way.
    pub(super) fn point_to(&mut self, target: &Node) {
        let pointer = match target.line {
            Some(line) => format!("to {}, line {line}", target.title),
            None => format!("to {}", target.title),
        };
        self.lines.extend(Self::new([(Voice::Detail, &pointer)].into_iter()).lines);
    }

    pub(super) fn width(&self) -> f64 {
        let width = |(voice, line): &(Voice, String)| {
            display_width(line) as f64 * voice.font_size() * COLUMN_WIDTH
        };
        self.lines.iter().map(width).fold(0.0, f64::max).ceil()
    }

    pub(super) fn height(&self) -> f64 {
        self.lines.iter().map(|(voice, _)| voice.line_height()).sum()
    }
}

/// A path that is too long for a line breaks between its names, and not inside one.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let parts = line.split_inclusive(' ').flat_map(|word| {
        let is_long = display_width(word) > MAX_COLUMNS;
        word.split_inclusive(move |c| is_long && matches!(c, '.' | '(' | ':' | '/'))
    });
    Box::new(parts.map(Word::from))
}
