//! Texts that no user or model has a say in: an agent's settings, and the starts of addresses.

use std::collections::{BTreeSet, HashMap};

use super::{Holes, Parsed, Variables};
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::fx::Outline;
use crate::model::{Block, INPUTS, OUTPUTS, Op, Operand, Operation, Piece, Setting};
use crate::source::Text;

/// Joins multiply the ways in which a text can start. Any that are dropped are merely not trusted.
const MAX_STARTS: usize = 1024;
/// How many variables in a row an address is followed through.
const MAX_DEPTH: usize = 16;

/// A text, or a formula that joins texts and names under `Env`. Empty after a mistake.
pub(crate) fn setting(report: &mut Report, scalar: &Text) -> Setting {
    let mut parsed = Parsed::default();
    let pieces = match parsed.text(report, scalar, Holes::None) {
        Operand::Text(text) => Some(vec![Piece::Text(text)]),
        Operand::Formula(id) => pieces(&Outline::of(&parsed.0[id].expr)),
        _ => Some(Vec::new()),
    };
    pieces.unwrap_or_else(|| {
        let message = "an agent's setting can only be made of texts and `Env`";
        let help = "write `=Env.NAME` or `=Coalesce(Env.NAME, \"default\")`, joined with `&` if need \
                    be; what changes from call to call belongs in the agent's input";
        report.add(Diagnostic::new(Code::InvalidValue, scalar.span, message).help(help));
        Vec::new()
    })
}

fn pieces(outline: &Outline<'_>) -> Option<Setting> {
    let env = |outline: &Outline<'_>, default: Option<&str>| match outline {
        Outline::Path(path) if let ["Env", name] = path[..] => {
            Some(vec![Piece::Env(name.to_owned(), default.map(str::to_owned))])
        }
        _ => None,
    };
    match outline {
        Outline::Text(text) => Some(vec![Piece::Text((*text).to_owned())]),
        Outline::Joined(parts) => {
            Some(parts.iter().map(pieces).collect::<Option<Vec<_>>>()?.concat())
        }
        Outline::First(both) if let [name, Outline::Text(default)] = &both[..] => {
            env(name, Some(default))
        }
        other => env(other, None),
    }
}

impl Parsed {
    /// The ways in which `addresses` can start, as far as the file and `Env` settle that.
    pub(crate) fn trusted_starts(
        &self,
        addresses: &[Operand],
        variables: &Variables,
        blocks: &[Block],
    ) -> Vec<Setting> {
        let mut tracer = Tracer {
            parsed: self,
            variables,
            sources: HashMap::new(),
            known: HashMap::new(),
            depth: 0,
        };
        for op in blocks.iter().flat_map(|block| &block.ops) {
            let (holder, operands) = match op {
                Op::Assign(place, value) => {
                    (Holder::Variable(place.variable), std::slice::from_ref(value))
                }
                Op::Edit(place, edit) => (Holder::Variable(place.variable), &*edit.arguments),
                Op::Open(cursor, table) => (Holder::Cursor(*cursor), std::slice::from_ref(table)),
                // An input's `default` and its `enum`.
                Op::Do(Operation { name: "check_input", arguments })
                    if let [Operand::Text(name), rest @ ..] = &arguments[..]
                        && let Some(input) = variables.find(INPUTS, name) =>
                {
                    (Holder::Variable(input), rest)
                }
                _ => continue,
            };
            tracer.sources.entry(holder).or_default().extend(operands);
        }
        let starts = addresses.iter().flat_map(|address| tracer.operand(address));
        let may_be_url = |pieces: &Setting| match pieces.first() {
            Some(Piece::Text(text)) => text.trim_start().to_lowercase().starts_with("http"),
            other => other.is_some(),
        };
        Vec::from_iter(starts.map(|start| start.pieces).filter(may_be_url).collect::<BTreeSet<_>>())
    }
}

/// One way in which a text can start.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Start {
    pieces: Setting,
    /// Nothing unknown follows, so what is joined to it counts too.
    is_whole: bool,
}

type Starts = BTreeSet<Start>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Variable(usize),
    Cursor(usize),
}

/// Follows a value back to all that is ever assigned to the variables that it reads.
struct Tracer<'a> {
    parsed: &'a Parsed,
    variables: &'a Variables,
    sources: HashMap<Holder, Vec<&'a Operand>>,
    known: HashMap<Holder, Starts>,
    depth: usize,
}

impl Tracer<'_> {
    fn operand(&mut self, operand: &Operand) -> Starts {
        match operand {
            Operand::Text(text) => self.outline(&Outline::Text(text)),
            Operand::Formula(id) => self.outline(&Outline::of(&self.parsed.0[*id].expr)),
            Operand::Template(parts) => joined(parts.iter().map(|part| self.operand(part))),
            Operand::List(items) => among(items.iter().map(|item| self.operand(item))),
            Operand::Record(fields) => among(fields.iter().map(|(_, value)| self.operand(value))),
            Operand::Item(cursor) => self.holder(Holder::Cursor(*cursor)),
            Operand::Result(Operation { name: "as_text", arguments }, _) => {
                among(arguments.iter().map(|argument| self.operand(argument)))
            }
            _ => unknown(),
        }
    }

    fn outline(&mut self, outline: &Outline<'_>) -> Starts {
        match outline {
            _ if let Some(pieces) = pieces(outline) => [Start::of(pieces)].into(),
            Outline::Path(path) => {
                let (scope, name) = match path[..] {
                    ["Workflow", "Outputs", name, ..] => (OUTPUTS, name),
                    ["Workflow", "Inputs", name, ..] | ["inputs", name, ..] => (INPUTS, name),
                    ["Topic", name, ..] | [name] => ("Local", name),
                    [scope, name, ..] => (scope, name),
                    [] => return unknown(),
                };
                let variable = self.variables.find(scope, name);
                variable.map_or_else(unknown, |variable| self.holder(Holder::Variable(variable)))
            }
            Outline::Joined(parts) => joined(parts.iter().map(|part| self.outline(part))),
            Outline::First(options) | Outline::Among(options) => {
                among(options.iter().map(|option| self.outline(option)))
            }
            Outline::Text(_) | Outline::Unknown => unknown(),
        }
    }

    fn holder(&mut self, holder: Holder) -> Starts {
        if self.depth < MAX_DEPTH && !self.known.contains_key(&holder) {
            // What a variable makes of its own value starts as that did.
            self.known.insert(holder, unknown());
            self.depth += 1;
            let sources = self.sources.remove(&holder).unwrap_or_default();
            let starts = among(sources.into_iter().map(|source| self.operand(source)));
            self.depth -= 1;
            self.known.insert(holder, starts);
        }
        self.known.get(&holder).cloned().unwrap_or_else(unknown)
    }
}

impl Start {
    /// Only the origin matters, so it ends where a path is seen to begin.
    fn of(all: Setting) -> Self {
        // No origin is put together from more.
        const MAX_PIECES: usize = 8;
        const MAX_TEXT_BYTES: usize = 512;
        let mut pieces = Setting::new();
        for piece in all {
            match (pieces.last_mut(), piece) {
                (Some(Piece::Text(before)), Piece::Text(text)) => *before += &text,
                (_, piece) => pieces.push(piece),
            }
            let is_long = pieces.len() > MAX_PIECES;
            let Some(Piece::Text(text)) = pieces.last_mut() else { continue };
            let host = text.find("://").map_or(0, |scheme| scheme + "://".len());
            let path = text[host..].find(['/', '?', '#']).filter(|_| !text.ends_with(":/"));
            if let Some(path) = path {
                text.truncate(host + path);
                return Self { pieces, is_whole: false };
            } else if is_long || text.len() > MAX_TEXT_BYTES {
                return Self::default();
            }
        }
        if pieces.len() > MAX_PIECES { Self::default() } else { Self { pieces, is_whole: true } }
    }
}

fn unknown() -> Starts {
    [Start::default()].into()
}

fn among(options: impl Iterator<Item = Starts>) -> Starts {
    let all: Starts = options.flatten().collect();
    if all.is_empty() { unknown() } else { all.into_iter().take(MAX_STARTS).collect() }
}

fn joined(parts: impl Iterator<Item = Starts>) -> Starts {
    parts.fold([Start::of(Vec::new())].into(), |before: Starts, part| {
        let (whole, ended): (Vec<_>, Vec<_>) = before.into_iter().partition(|start| start.is_whole);
        let longer = whole.iter().flat_map(|start| {
            part.iter().map(|rest| {
                let both = Start::of([&start.pieces[..], &rest.pieces].concat());
                Start { is_whole: both.is_whole && rest.is_whole, ..both }
            })
        });
        ended.into_iter().chain(longer).take(MAX_STARTS).collect()
    })
}
