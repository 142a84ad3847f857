//! A parser by precedence, which stops at the first mistake.

use std::ops::Range;

use super::lexer::{Lexer, RunEnd, Token};
use super::{Expr, ExprKind, Link, Name, Operator, Unary};
use crate::fx::problem::{Problem, ProblemKind, Result};

/// The deepest nesting. With [`MAX_ITEMS`], it keeps this compiler and rustc within their stacks.
const MAX_DEPTH: usize = 64;
/// The most operands in a chain, and the most items between one pair of brackets.
const MAX_ITEMS: usize = 1000;

/// Words that are a name only in single quotes, or after a dot.
const KEYWORDS: [&str; 21] = [
    "true",
    "false",
    "And",
    "Or",
    "Not",
    "in",
    "exactin",
    "As",
    "Self",
    "Parent",
    "Is",
    "This",
    "Child",
    "Children",
    "Siblings",
    "blank",
    "empty",
    "none",
    "nothing",
    "null",
    "undefined",
];

/// Parses a whole formula, without its leading `=`.
pub(crate) fn parse(text: &str) -> Result<Expr> {
    let mut parser = Parser::new(text)?;
    let expr = parser.expr(Precedence::Or)?;
    match parser.token {
        Token::End => Ok(expr),
        _ => Err(parser.unexpected("an operator or the end of the formula")),
    }
}

/// Parses the formula that `text` starts with, and gives the offset after the `}` that ends it.
pub(crate) fn parse_hole(text: &str) -> Result<(Expr, usize)> {
    let mut parser = Parser::new(text)?;
    Ok((parser.hole()?, parser.range.end))
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Or,
    And,
    In,
    Compare,
    Join,
    Sum,
    Product,
    Prefix,
    Power,
}

impl Operator {
    /// Its own precedence, and that of its right operand. Only `^` groups from the right.
    fn precedence(self) -> (Precedence, Precedence) {
        match self {
            Self::Or => (Precedence::Or, Precedence::And),
            Self::And => (Precedence::And, Precedence::In),
            Self::In | Self::ExactIn => (Precedence::In, Precedence::Compare),
            Self::Compare(_) => (Precedence::Compare, Precedence::Join),
            Self::Join => (Precedence::Join, Precedence::Sum),
            Self::Add | Self::Subtract => (Precedence::Sum, Precedence::Product),
            Self::Multiply | Self::Divide => (Precedence::Product, Precedence::Prefix),
            Self::Power => (Precedence::Power, Precedence::Prefix),
        }
    }
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    /// The next token, and its place. The lexer has read nothing after it.
    token: Token<'a>,
    range: Range<usize>,
    /// Where the last token ended.
    end: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Result<Self> {
        let mut lexer = Lexer::new(text);
        let (token, range) = lexer.next()?;
        Ok(Self { lexer, token, range, end: 0, depth: 0 })
    }

    fn hole(&mut self) -> Result<Expr> {
        let expr = self.expr(Precedence::Or)?;
        if self.token == Token::Mark('}') { Ok(expr) } else { Err(self.unexpected("`}`")) }
    }

    fn expr(&mut self, least: Precedence) -> Result<Expr> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(too_deep(&self.range));
        }
        let start = self.range.start;
        let mut expr = self.prefixed()?;
        while let Some((level, _)) = self.operator().map(Operator::precedence)
            && level >= least
        {
            let mut links = Vec::new();
            while let Some(operator) = self.operator().filter(|next| next.precedence().0 == level) {
                self.check_room(links.len() + 1)?;
                self.advance()?;
                links.push(Link { operator, operand: self.expr(operator.precedence().1)? });
            }
            expr = self.node(start, ExprKind::Chain(expr.into(), links))?;
        }
        self.depth -= 1;
        Ok(expr)
    }

    fn operator(&self) -> Option<Operator> {
        match self.token {
            Token::Operator(operator) => Some(operator),
            Token::Word(word) => {
                Operator::SPELLINGS.iter().find(|&&(other, _)| other == word).map(|&(_, it)| it)
            }
            _ => None,
        }
    }

    fn prefixed(&mut self) -> Result<Expr> {
        let start = self.range.start;
        let operator = match self.token {
            Token::Operator(Operator::Subtract) => Unary::Negate,
            Token::Mark('!') => Unary::Not,
            Token::Word("Not") if !self.lexer.rest().starts_with('(') => Unary::Not,
            _ => return self.postfixed(),
        };
        self.advance()?;
        let operand = self.expr(Precedence::Prefix)?;
        self.node(start, ExprKind::Unary(operator, operand.into()))
    }

    fn postfixed(&mut self) -> Result<Expr> {
        let start = self.range.start;
        let mut expr = self.primary()?;
        loop {
            let kind = if self.eat('%')? {
                ExprKind::Unary(Unary::Percent, expr.into())
            } else if self.eat('.')? {
                let name = self.name("the name of a field")?;
                match expr.kind {
                    ExprKind::Path(mut names) => {
                        names.push(name);
                        ExprKind::Path(names)
                    }
                    _ => ExprKind::Field(expr.into(), name),
                }
            } else {
                return Ok(expr);
            };
            expr = self.node(start, kind)?;
        }
    }

    fn primary(&mut self) -> Result<Expr> {
        let start = self.range.start;
        let kind = match &mut self.token {
            Token::Word("true") => self.taken(ExprKind::Boolean(true)),
            Token::Word("false") => self.taken(ExprKind::Boolean(false)),
            &mut Token::Number(parts) => self.taken(ExprKind::Number(parts)),
            Token::Text(text) => {
                let kind = ExprKind::Text(std::mem::take(text));
                self.taken(kind)
            }
            Token::Word(_) | Token::QuotedName(_) => self.name_or_call(),
            Token::InterpolationStart => self.interpolation(),
            Token::Mark('[') => {
                self.list(']', |parser| parser.expr(Precedence::Or)).map(ExprKind::Table)
            }
            Token::Mark('{') => self.list('}', Self::field).map(ExprKind::Record),
            Token::Mark('(') => return self.parenthesised(),
            _ => Err(self.unexpected("a value")),
        };
        self.node(start, kind?)
    }

    fn taken(&mut self, kind: ExprKind) -> Result<ExprKind> {
        self.advance().map(|()| kind)
    }

    fn parenthesised(&mut self) -> Result<Expr> {
        let opening = self.range.clone();
        self.advance()?;
        let inner = self.expr(Precedence::Or)?;
        self.close(&opening, ')', "`)`")?;
        Ok(Expr { range: opening.start..self.end, ..inner })
    }

    fn name_or_call(&mut self) -> Result<ExprKind> {
        if !self.lexer.rest().trim_start().starts_with('(') {
            self.refuse_keyword()?;
        }
        let name = self.name("a name")?;
        match self.token {
            Token::Mark('(') => Ok(ExprKind::Call(name, self.list(')', Self::argument)?)),
            _ => Ok(ExprKind::Path(vec![name])),
        }
    }

    fn argument(&mut self) -> Result<Expr> {
        let value = self.expr(Precedence::Or)?;
        if self.token != Token::Word("As") {
            return Ok(value);
        }
        self.advance()?;
        self.refuse_keyword()?;
        let name = self.name("a name")?;
        self.node(value.range.start, ExprKind::As(value.into(), name))
    }

    fn field(&mut self) -> Result<(Name, Expr)> {
        self.refuse_keyword()?;
        let name = self.name("the name of a field")?;
        if !self.eat(':')? {
            return Err(self.unexpected("`:`"));
        }
        Ok((name, self.expr(Precedence::Or)?))
    }

    fn interpolation(&mut self) -> Result<ExprKind> {
        let start = self.range.start;
        let mut parts = Vec::new();
        loop {
            let from = self.lexer.position();
            let (text, end) = self.lexer.text_run(start)?;
            self.range = from..self.lexer.position();
            if !text.is_empty() {
                parts.push(Expr::new(ExprKind::Text(text), self.range.clone()));
            }
            self.advance()?;
            if end == RunEnd::Quote {
                return Ok(ExprKind::Interpolation(parts));
            }
            self.check_room(parts.len())?;
            parts.push(self.hole()?);
        }
    }

    /// Reads from an opening bracket to `closing`. Only a table may end with a comma.
    fn list<T>(&mut self, closing: char, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let opening = self.range.clone();
        self.advance()?;
        let mut items = Vec::new();
        while self.token != Token::End
            && !(self.token == Token::Mark(closing) && (items.is_empty() || closing == ']'))
        {
            self.check_room(items.len())?;
            items.push(item(self)?);
            if !self.eat(',')? {
                break;
            }
        }
        let wanted = match closing {
            ')' => "`,` or `)`",
            ']' => "`,` or `]`",
            _ => "`,` or `}`",
        };
        self.close(&opening, closing, wanted).map(|()| items)
    }

    fn close(&mut self, opening: &Range<usize>, closing: char, wanted: &str) -> Result<()> {
        if self.token == Token::End {
            let message = format!("this `{}` is never closed", self.lexer.source(opening));
            let problem = Problem::new(ProblemKind::Syntax, opening, message);
            return Err(problem.help(format!("add the missing `{closing}`")));
        }
        if self.eat(closing)? { Ok(()) } else { Err(self.unexpected(wanted)) }
    }

    fn name(&mut self, wanted: &str) -> Result<Name> {
        let text = match &mut self.token {
            Token::Word(word) => (*word).to_owned(),
            Token::QuotedName(name) => std::mem::take(name),
            _ => return Err(self.unexpected(wanted)),
        };
        let name = Name { text, range: self.range.clone() };
        self.advance().map(|()| name)
    }

    fn refuse_keyword(&self) -> Result<()> {
        let Token::Word(word) = self.token else { return Ok(()) };
        if !KEYWORDS.contains(&word) {
            return Ok(());
        }
        let help = match word {
            "blank" | "empty" | "none" | "nothing" | "null" | "undefined" => {
                format!("write `Blank()` for no value, or `'{word}'` for a name")
            }
            _ => format!("write `'{word}'` to use it as a name"),
        };
        let message = format!("`{word}` is a reserved word");
        Err(Problem::new(ProblemKind::Syntax, &self.range, message).help(help))
    }

    fn advance(&mut self) -> Result<()> {
        self.end = self.range.end;
        (self.token, self.range) = self.lexer.next()?;
        Ok(())
    }

    fn eat(&mut self, mark: char) -> Result<bool> {
        if self.token == Token::Mark(mark) { self.advance().map(|()| true) } else { Ok(false) }
    }

    fn node(&self, start: usize, kind: ExprKind) -> Result<Expr> {
        let expr = Expr::new(kind, start..self.end);
        if expr.height > MAX_DEPTH { Err(too_deep(&expr.range)) } else { Ok(expr) }
    }

    fn check_room(&self, count: usize) -> Result<()> {
        if count < MAX_ITEMS {
            return Ok(());
        }
        let message = format!("a list or a chain of operators has a limit of {MAX_ITEMS} items");
        Err(Problem::new(ProblemKind::Limit, &self.range, message))
    }

    fn unexpected(&self, wanted: &str) -> Problem {
        let spelling = self.lexer.source(&self.range);
        let (range, found) = match self.token {
            Token::End => (self.end..self.end, "the end of the formula".to_owned()),
            Token::Text(_) => (self.range.clone(), "text".to_owned()),
            _ => (self.range.clone(), format!("`{spelling}`")),
        };
        let message = format!("expected {wanted}, found {found}");
        let help = match spelling {
            "and" | "AND" => Some("write `And` or `&&`"),
            "or" | "OR" | "|" => Some("write `Or` or `||`"),
            ";" => Some("arguments are separated by `,`, and a formula is one expression"),
            "[" => Some("write `Index(table, n)` for a row, and `record.name` for a field"),
            "?" => Some("write `If(condition, a, b)`"),
            "\\" => Some("a quote inside text is written `\"\"`"),
            "“" | "”" => Some("text goes in straight quotes"),
            _ => None,
        };
        Problem {
            help: help.map(str::to_owned),
            ..Problem::new(ProblemKind::Syntax, &range, message)
        }
    }
}

fn too_deep(range: &Range<usize>) -> Problem {
    let message = format!("a formula has a limit of {MAX_DEPTH} levels of nesting");
    Problem::new(ProblemKind::Limit, range, message).help("keep a part of it in a variable")
}
