//! What the names in a file stand for, noted while it is checked, for an editor to look up.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use crate::source::{Sources, Span, Text};

/// A name in a file, and what it stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// Where the name is written.
    pub span: Span,
    /// Where it is declared. For a variable, that is where it is first set.
    pub definition: Option<Span>,
    /// What it is, with its type, in Markdown.
    pub description: Option<String>,
}

/// The bytes of a scalar's value that a name in a formula takes up.
pub(crate) type Part = (Rc<Text>, Range<usize>);

#[derive(Default)]
pub(crate) struct Symbols {
    /// Finding a part in the file takes a pass over its scalar, so that waits for a look-up.
    mentions: Vec<(Symbol, Option<Part>)>,
    descriptions: HashMap<Span, String>,
}

impl Symbols {
    /// Says what is declared at `definition`, for all that mention it.
    pub(crate) fn declare(&mut self, definition: Span, description: String) {
        self.descriptions.insert(definition, description);
        self.mention(definition, definition);
    }

    pub(crate) fn mention(&mut self, span: Span, definition: Span) {
        self.mentions
            .push((Symbol { span, definition: Some(definition), description: None }, None));
    }

    pub(crate) fn mention_in_formula(
        &mut self,
        part: Part,
        definition: Option<Span>,
        description: Option<String>,
    ) {
        self.mentions.push((Symbol { span: part.0.span, definition, description }, Some(part)));
    }

    /// The shortest name that touches the empty span `cursor`.
    pub(crate) fn at(&self, sources: &Sources, cursor: Span) -> Option<Symbol> {
        let touches = |span: Span| {
            let Range { start, end } = span.range();
            span.is_in_same_file(cursor) && (start..=end).contains(&cursor.range().start)
        };
        let place = |(symbol, part): &(Symbol, Option<Part>)| {
            part.as_ref().map_or(symbol.span, |(text, range)| sources.locate(text, range.clone()))
        };
        let (span, symbol) = self
            .mentions
            .iter()
            .filter(|(symbol, _)| touches(symbol.span))
            .map(|mention| (place(mention), &mention.0))
            .filter(|&(span, _)| touches(span))
            .min_by_key(|(span, _)| span.range().len())?;
        let declared = symbol.definition.and_then(|span| self.descriptions.get(&span));
        let description = symbol.description.as_ref().or(declared).cloned();
        Some(Symbol { span, definition: symbol.definition, description })
    }
}
