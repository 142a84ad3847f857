//! Parses the part of Rust's type syntax that a workflow file may use.

use std::ops::Range;

use unicode_ident::is_xid_continue;

use crate::names;

pub(super) const MAX_DEPTH: usize = 16;

pub(super) enum TypeExpr<'t> {
    /// `range` is that of the path, without the arguments.
    Path {
        segments: Vec<&'t str>,
        range: Range<usize>,
        arguments: Vec<TypeExpr<'t>>,
    },
    Tuple(Vec<TypeExpr<'t>>),
}

pub(super) struct SyntaxError {
    pub(super) range: Range<usize>,
    pub(super) problem: String,
    pub(super) help: &'static str,
}

pub(super) fn parse(text: &str) -> Result<TypeExpr<'_>, SyntaxError> {
    let mut parser = Parser { text, offset: 0 };
    let ty = parser.ty(0)?;
    if parser.rest().is_empty() { Ok(ty) } else { Err(parser.expected("the end")) }
}

struct Parser<'t> {
    text: &'t str,
    offset: usize,
}

impl<'t> Parser<'t> {
    fn ty(&mut self, depth: usize) -> Result<TypeExpr<'t>, SyntaxError> {
        if depth > MAX_DEPTH {
            let problem = format!("it is nested more than {MAX_DEPTH} deep");
            return Err(SyntaxError {
                range: 0..self.text.len(),
                problem,
                help: "declare a struct for the inner part",
            });
        }
        if self.eat("(") {
            let (mut members, has_comma) = self.list(")", depth)?;
            return Ok(if members.len() == 1 && !has_comma {
                members.remove(0)
            } else {
                TypeExpr::Tuple(members)
            });
        }
        self.eat("::");
        let start = self.offset;
        let mut segments = vec![self.identifier()?];
        let mut end = self.offset;
        while self.eat("::") {
            segments.push(self.identifier()?);
            end = self.offset;
        }
        let arguments = if self.eat("<") { self.list(">", depth)?.0 } else { Vec::new() };
        Ok(TypeExpr::Path { segments, range: start..end, arguments })
    }

    /// The types up to `close`, and whether a comma follows any of them.
    fn list(
        &mut self,
        close: &str,
        depth: usize,
    ) -> Result<(Vec<TypeExpr<'t>>, bool), SyntaxError> {
        let (mut items, mut has_comma) = (Vec::new(), false);
        while !self.eat(close) {
            items.push(self.ty(depth + 1)?);
            if self.eat(",") {
                has_comma = true;
            } else if !self.rest().starts_with(close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok((items, has_comma))
    }

    fn identifier(&mut self) -> Result<&'t str, SyntaxError> {
        self.eat("r#");
        let rest = self.rest();
        let word = &rest[..rest.find(|c| !is_xid_continue(c)).unwrap_or(rest.len())];
        if !names::is_identifier(word) {
            return Err(self.expected("a name"));
        }
        self.offset += word.len();
        Ok(word)
    }

    /// What is left, from the next character that is not blank.
    fn rest(&mut self) -> &'t str {
        let rest = self.text[self.offset..].trim_start();
        self.offset = self.text.len() - rest.len();
        rest
    }

    fn eat(&mut self, token: &str) -> bool {
        let is_next = self.rest().starts_with(token);
        self.offset += if is_next { token.len() } else { 0 };
        is_next
    }

    fn expected(&mut self, what: &str) -> SyntaxError {
        let next = self.rest().chars().next();
        let help = match next {
            Some('&') => {
                "a message owns its data: write `String` for text, and `Vec<T>` for a list"
            }
            Some('[') => "a list is written `Vec<T>`",
            Some('?') => "a value that may be absent is written `Option<T>`",
            Some('|') => "for one of several types, declare a `oneOf` under `types`",
            _ => {
                "types are written as in Rust: `String`, `Vec<u64>`, `(String, bool)`, `crate::Order`"
            }
        };
        let (range, found) = match next {
            Some(c) => (self.offset..self.offset + c.len_utf8(), format!("`{c}`")),
            None => (0..self.text.len(), "the end".to_owned()),
        };
        SyntaxError { range, problem: format!("expected {what}, found {found}"), help }
    }
}
