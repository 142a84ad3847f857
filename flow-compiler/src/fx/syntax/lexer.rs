//! Cuts a formula into tokens, one at a time, since what follows a hole's end is not a formula.

use std::ops::Range;

use flow_fx::notation::decimal::{self, Parts};

use super::Operator;
use crate::fx::problem::{Problem, ProblemKind, Result};

/// The longest formula, in bytes.
pub(super) const MAX_BYTES: usize = 64 << 10;

#[derive(Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// A bare name, which may be a keyword.
    Word(&'a str),
    /// `'a name'`
    QuotedName(String),
    Number(Parts),
    Text(String),
    /// `$"`, after which the parser asks for [`Lexer::text_run`].
    InterpolationStart,
    Operator(Operator),
    Mark(char),
    End,
}

/// What ended a run of text in `$"..."`.
#[derive(PartialEq)]
pub(super) enum RunEnd {
    Hole,
    Quote,
}

pub(super) struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub(super) fn source(&self, range: &Range<usize>) -> &'a str {
        &self.text[range.clone()]
    }

    pub(super) fn position(&self) -> usize {
        self.at
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn next(&mut self) -> Result<(Token<'a>, Range<usize>)> {
        self.skip_blanks()?;
        let start = self.at;
        let token = self.token(start)?;
        if self.at > MAX_BYTES {
            let message = format!("a formula has a limit of {MAX_BYTES} bytes");
            return Err(Problem::new(ProblemKind::Limit, &(start..self.at), message));
        }
        Ok((token, start..self.at))
    }

    fn token(&mut self, start: usize) -> Result<Token<'a>> {
        let rest = self.rest();
        let Some(first) = rest.chars().next() else { return Ok(Token::End) };
        if first == '_' || unicode_ident::is_xid_start(first) {
            return Ok(Token::Word(self.take_while(unicode_ident::is_xid_continue)));
        }
        if rest.strip_prefix('.').unwrap_or(rest).starts_with(|next: char| next.is_ascii_digit()) {
            return self.number(start);
        }
        for (foreign, ours) in [("==", "="), ("!=", "<>")] {
            if self.eat(foreign) {
                let problem =
                    self.error(start, format!("`{foreign}` is not an operator of Power Fx"));
                return Err(problem.help(format!("write `{ours}`")));
            }
        }
        if let Some(&(_, operator)) =
            Operator::SPELLINGS.iter().find(|(symbol, _)| self.eat(symbol))
        {
            return Ok(Token::Operator(operator));
        }
        if self.eat("$\"") {
            return Ok(Token::InterpolationStart);
        }
        self.at += first.len_utf8();
        match first {
            '"' => self.quoted(start, "\"").map(Token::Text),
            '\'' => match self.quoted(start, "'")? {
                name if name.trim().is_empty() => Err(self
                    .error(start, "a name cannot be empty")
                    .help("text goes in double quotes")),
                name => Ok(Token::QuotedName(name)),
            },
            _ => Ok(Token::Mark(first)),
        }
    }

    fn number(&mut self, start: usize) -> Result<Token<'a>> {
        let is_digit = |next: char| next.is_ascii_digit();
        self.take_while(is_digit);
        if self.eat(".") {
            self.take_while(is_digit);
        }
        if let Some(exponent) = self.rest().strip_prefix(['e', 'E']) {
            let digits = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
            if digits.starts_with(is_digit) {
                self.at = self.text.len() - digits.trim_start_matches(is_digit).len();
            }
        }
        decimal::parse(&self.text[start..self.at]).map(Token::Number).ok_or_else(|| {
            let problem = self.error(start, "this number is too large for a decimal");
            problem.help("decimals end near 7.9e28; for more, write `Float(\"1e30\")`")
        })
    }

    /// Reads up to the closing quote. A doubled quote stands for one.
    fn quoted(&mut self, start: usize, quote: &str) -> Result<String> {
        let mut content = String::new();
        loop {
            let Some((run, _)) = self.rest().split_once(quote) else {
                return Err(self.unclosed(start, quote));
            };
            content.push_str(run);
            self.at += run.len() + quote.len();
            if !self.eat(quote) {
                return Ok(content);
            }
            content.push_str(quote);
        }
    }

    /// Reads the text of the `$"..."` at `start`, as far as its next hole or its end.
    pub(super) fn text_run(&mut self, start: usize) -> Result<(String, RunEnd)> {
        let mut content = String::new();
        loop {
            content.push_str(self.take_while(|next| !matches!(next, '"' | '{' | '}')));
            let Some(mark) = self.rest().get(..1) else { return Err(self.unclosed(start, "$\"")) };
            self.at += 1;
            match mark {
                _ if self.eat(mark) => content.push_str(mark),
                "\"" => return Ok((content, RunEnd::Quote)),
                "{" => return Ok((content, RunEnd::Hole)),
                _ => {
                    let problem = self.error(self.at - 1, "this `}` closes nothing");
                    return Err(problem.help("write `}}` for the character"));
                }
            }
        }
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            self.take_while(char::is_whitespace);
            let start = self.at;
            if self.eat("//") {
                self.take_while(|next| !matches!(next, '\n' | '\r'));
            } else if self.eat("/*") {
                self.at += self.rest().find("*/").ok_or_else(|| self.unclosed(start, "/*"))? + 2;
            } else {
                return Ok(());
            }
        }
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|next| !wanted(next)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.rest().starts_with(text);
        self.at += if is_next { text.len() } else { 0 };
        is_next
    }

    fn error(&self, start: usize, message: impl Into<String>) -> Problem {
        Problem::new(ProblemKind::Syntax, &(start..self.at), message)
    }

    fn unclosed(&self, start: usize, opening: &str) -> Problem {
        let range = start..start + opening.len();
        Problem::new(ProblemKind::Syntax, &range, format!("this `{opening}` is never closed"))
    }
}
