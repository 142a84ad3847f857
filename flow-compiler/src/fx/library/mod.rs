//! The functions: how a call of each is checked and what it is lowered to.

mod aggregate;
mod catalog;
mod columns;
mod conversion;
mod lift;
mod logic;
mod pattern;
mod rows;
mod signature;

#[cfg(test)]
pub(super) use self::catalog::GROUPS;
pub(super) use self::logic::results;
use self::signature::Signature;
use super::check::Checker;
use super::problem::{Problem, ProblemKind, Result};
use super::syntax::{Expr, Name};
use super::tree::Typed;
use crate::suggest;

/// The one declaration of a function, for the checker, the generator and the reference page.
pub(super) struct Function {
    pub(super) name: &'static str,
    /// As the reference shows them, which also sets the arity: `[x]` may be left out, and `...`
    /// stands for any number more.
    pub(super) parameters: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "a test writes the reference page"))]
    pub(super) summary: &'static str,
    /// Its function in `flow_fx::rt`, unless its rule picks that.
    runtime: &'static str,
    rule: Rule,
}

enum Rule {
    /// Takes values and gives a value.
    Plain(Signature),
    /// Has scopes, evaluates lazily, or has a type that takes working out.
    Special(Lowering),
    /// Is special, and also maps over one-column tables. Its arguments come checked.
    SpecialLifted(fn(Vec<Typed>) -> Result<Typed>),
}

type Lowering = fn(&mut Checker<'_>, &Site<'_>) -> Result<Typed>;

/// A call that has as many arguments as its function takes.
struct Site<'a> {
    function: &'static Function,
    name: &'a Name,
    arguments: &'a [Expr],
}

pub(super) fn call(checker: &mut Checker<'_>, name: &Name, arguments: &[Expr]) -> Result<Typed> {
    let function = catalog::all().find(|function| function.name == name.text);
    let site = Site { function: function.ok_or_else(|| unknown(name))?, name, arguments };
    site.check_arity()?;
    let lowered = match &site.function.rule {
        Rule::Plain(signature) => signature.lower(checker, &site),
        Rule::Special(lower) => lower(checker, &site),
        Rule::SpecialLifted(lower) => {
            let arguments = checker.exprs(arguments);
            lift::lift(checker, arguments, lower)
        }
    };
    lowered.map_err(|problem| problem.within(&name.text))
}

impl Function {
    /// The fewest arguments, and the most.
    pub(super) fn arity(&self) -> (usize, usize) {
        let parameters = || self.parameters.split_terminator(", ");
        let least = parameters().filter(|name| !name.starts_with(['[', '.'])).count();
        (least, if self.parameters.contains("...") { usize::MAX } else { parameters().count() })
    }

    /// Whether it maps over one-column tables.
    #[cfg(test)]
    pub(super) fn lifts(&self) -> bool {
        matches!(self.rule, Rule::SpecialLifted(_) | Rule::Plain(Signature { lifts: true, .. }))
    }
}

impl Site<'_> {
    fn check_arity(&self) -> Result<()> {
        let (least, most) = self.function.arity();
        let plural = |count| if count == 1 { "" } else { "s" };
        let wanted = match most {
            _ if (least..=most).contains(&self.arguments.len()) => return Ok(()),
            usize::MAX => format!("at least {least} argument{}", plural(least)),
            _ if least == most => format!("{least} argument{}", plural(least)),
            _ => format!("{least} to {most} arguments"),
        };
        Err(self.wrong_arity(&wanted))
    }

    fn wrong_arity(&self, wanted: &str) -> Problem {
        let Function { name, parameters, .. } = self.function;
        let message = format!("`{name}` takes {wanted}, but has {}", self.arguments.len());
        Problem::new(ProblemKind::Arity, &self.name.range, message)
            .help(format!("it is `{name}({parameters})`"))
    }
}

fn unknown(Name { text, range }: &Name) -> Problem {
    let problem = |message| Problem::new(ProblemKind::UnknownFunction, range, message);
    let mut lacking = catalog::LACKING.iter();
    if let Some((_, why)) = lacking.find(|(names, _)| names.split(' ').any(|name| name == text)) {
        return problem(format!("`{text}` is a Power Fx function that Flow does not have"))
            .help(*why);
    }
    let names = || catalog::all().map(|function| function.name);
    // `Length`, `ToUpper` and `UpperCase` are habits from other languages, not slips.
    let within =
        || names().filter(|name| name.len() > 2 && text.contains(name)).max_by_key(|it| it.len());
    let nearest = suggest::nearest(text, names()).or_else(within);
    let help = nearest.map(|nearest| format!("did you mean `{nearest}`?"));
    Problem { help, ..problem(format!("unknown function `{text}`")) }
}
