//! What a name stands for: something in an enclosing scope, a built-in enum, or a variable.

use std::ops::Range;

use flow_fx::notation::decimal::Parts;

use super::{Checker, mismatch};
use crate::fx::enums::{Backing, Enumeration};
use crate::fx::problem::{Problem, ProblemKind, Result};
use crate::fx::syntax::Name;
use crate::fx::tree::{Argument, Call, Form, Guard, Node, Slot, Typed};
use crate::fx::types::{self, Ty};
use crate::suggest;

const THIS_RECORD: &str = "ThisRecord";

pub(in crate::fx) enum Scope {
    /// Names that a function brings, such as `FirstError`.
    Named(Vec<(String, Typed)>),
    /// The fields of a record that `With` spells out, each in a local of its own type.
    Fields(Vec<(String, Typed)>),
    /// The current row of a table. With an alias, that is the only way to it.
    Row { slot: Slot, ty: Ty, alias: Option<String>, usage: Usage },
}

/// Whether a formula reads its row, which hints at whether data of unknown shape is a table.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(in crate::fx) enum Usage {
    Unused,
    /// It has a name that an outer scope may supply in the row's stead.
    Possible,
    Certain,
}

impl Scope {
    fn mark(&mut self, at_least: Usage) {
        if let Self::Row { usage, .. } = self
            && *usage < at_least
        {
            *usage = at_least;
        }
    }

    /// The slot of a row whose columns are known only at run time.
    fn open_row(&self) -> Option<Slot> {
        match self {
            &Self::Row { slot, ty: Ty::Dynamic, alias: None, .. } => Some(slot),
            _ => None,
        }
    }

    /// What the path starts with, if this scope is known to have it, and how many names that takes.
    fn find(&self, path: &[Name]) -> Result<Option<(Typed, usize)>> {
        let name = path[0].text.as_str();
        Ok(match self {
            Self::Fields(fields) if name == THIS_RECORD => Some((Typed::record(fields.clone()), 1)),
            Self::Named(names) | Self::Fields(names) => {
                names.iter().find(|(other, _)| other == name).map(|(_, value)| (value.clone(), 1))
            }
            Self::Row { slot, ty, alias, .. }
                if name == alias.as_deref().unwrap_or(THIS_RECORD) =>
            {
                let row = Typed::local(ty.clone(), *slot);
                Some(match path.get(1) {
                    Some(name) => (column(*slot, &name.text, field_type(&row, name)?), 2),
                    None => (row.whole_row(), 1),
                })
            }
            Self::Row { slot, ty: Ty::Record(fields), alias: None, .. } => {
                types::field(fields, name).map(|ty| (column(*slot, name, ty.clone()), 1))
            }
            Self::Row { .. } => None,
        })
    }

    fn names(&self) -> Vec<&str> {
        match self {
            Self::Named(names) | Self::Fields(names) => {
                names.iter().map(|(name, _)| name.as_str()).collect()
            }
            Self::Row { alias: Some(alias), .. } => vec![alias],
            Self::Row { ty, .. } => {
                let columns = ty.fields().into_iter().flat_map(|fields| types::field_names(fields));
                columns.chain([THIS_RECORD]).collect()
            }
        }
    }
}

impl Checker<'_> {
    /// Checks something with one more scope, and tells how it used that.
    pub(in crate::fx) fn within<T>(
        &mut self,
        scope: Scope,
        check: impl FnOnce(&mut Self) -> T,
    ) -> (T, Usage) {
        self.scopes.push(scope);
        let checked = check(self);
        match self.scopes.pop() {
            Some(Scope::Row { usage, .. }) => (checked, usage),
            _ => (checked, Usage::Unused),
        }
    }

    /// Whether a name is known to stand for something here.
    pub(in crate::fx) fn knows(&self, name: &str) -> bool {
        self.names.has_root(name) || self.scopes.iter().any(|scope| scope.names().contains(&name))
    }

    pub(super) fn path(&mut self, path: &[Name]) -> Result<Typed> {
        let enumeration = Enumeration::named(&path[0].text).filter(|_| path.len() > 1);
        let is_global = enumeration.is_some() || self.names.has_root(&path[0].text);
        let (start, used) = match (self.in_scopes(path, is_global)?, enumeration) {
            (Some(found), _) => found,
            (None, Some(enumeration)) => (member(enumeration, &path[1])?, 2),
            (None, None) => self.variable(path, is_global)?,
        };
        path.iter().skip(used).try_fold(start, |record, name| {
            field(Typed { range: path[0].range.start..name.range.start - 1, ..record }, name)
        })
    }

    fn in_scopes(&mut self, path: &[Name], is_global: bool) -> Result<Option<(Typed, usize)>> {
        let name = path[0].text.as_str();
        let (mut found, mut open) = (None, Vec::new());
        for (index, scope) in self.scopes.iter_mut().enumerate().rev() {
            found = scope.find(path)?;
            if found.is_some() {
                scope.mark(Usage::Certain);
                break;
            }
            open.extend(scope.open_row().filter(|_| !is_global).map(|slot| (index, slot)));
        }
        // The outermost of the rows that may have the name is read even if it does not.
        let (last, used) = match found {
            Some(found) if open.is_empty() => return Ok(Some(found)),
            Some(found) => found,
            None => {
                let Some((index, slot)) = open.pop() else { return Ok(None) };
                self.scopes[index].mark(Usage::Certain);
                (column(slot, name, Ty::Dynamic), 1)
            }
        };
        let value = open.into_iter().rev().try_fold(last, |outer, (index, slot)| {
            self.scopes[index].mark(Usage::Possible);
            shadowed(outer, slot, &path[..used])
        })?;
        Ok(Some((value, used)))
    }

    fn variable(&mut self, path: &[Name], has_root: bool) -> Result<(Typed, usize)> {
        let Name { text, range } = &path[0];
        if !has_root {
            let nearby = self.scopes.iter().rev().flat_map(Scope::names).chain(["true", "false"]);
            if let Some(nearest) = suggest::nearest(text, nearby) {
                let problem =
                    Problem::new(ProblemKind::UnknownName, range, format!("unknown name `{text}`"));
                return Err(problem.help(format!("did you mean `{nearest}`?")));
            }
        }
        let path: Vec<_> =
            path.iter().map(|name| (name.text.as_str(), name.range.clone())).collect();
        let binding = self.names.resolve(&path)?;
        let node = Node::Place { id: binding.id, is_integer: binding.is_integer };
        Ok((Typed::new(binding.ty, node), binding.used.max(1)))
    }
}

fn column(row: Slot, name: &str, ty: Ty) -> Typed {
    column_or(row, name, ty, None)
}

fn column_or(row: Slot, name: &str, ty: Ty, outer: Option<Box<Typed>>) -> Typed {
    let row = Typed::local(Ty::Dynamic, row).into();
    Typed::new(ty, Node::Column { row, name: name.to_owned(), outer })
}

/// The path in `row` if that turns out to have its first name, and otherwise `outer`.
fn shadowed(outer: Typed, row: Slot, path: &[Name]) -> Result<Typed> {
    let name = &path[0].text;
    if let (Node::Column { .. }, [_]) = (&outer.node, path) {
        return Ok(column_or(row, name, Ty::Dynamic, Some(outer.into())));
    }
    let arguments = [Typed::local(Ty::Dynamic, row).borrowed(), Argument::name(name)];
    let has_it = Call::infallible("has_column", arguments).giving(Form::Plain, Ty::Boolean);
    let value = path[1..].iter().try_fold(column(row, name, Ty::Dynamic), field)?;
    let arms = vec![(Guard::IsTrue(has_it), value)];
    Ok(Typed::new(Ty::Dynamic, Node::Choose(arms, outer.converted(&Ty::Dynamic).into())))
}

pub(super) fn field(record: Typed, name: &Name) -> Result<Typed> {
    let ty = field_type(&record, name)?;
    if let Some(row) = record.as_held_row() {
        let (row, name) = (row.clone().into(), name.text.clone());
        return Ok(Typed::new(ty, Node::Column { row, name, outer: None }));
    }
    Ok(Call::new("field", [record.borrowed(), Argument::name(&name.text)])
        .giving(Form::Borrowed, ty))
}

fn field_type(record: &Typed, Name { text, range }: &Name) -> Result<Ty> {
    let no_record = || mismatch(record, format_args!("a record with the field `{text}`"));
    match &record.ty {
        Ty::Dynamic => Ok(Ty::Dynamic),
        Ty::Blank if record.is_variable() => Ok(Ty::Blank),
        Ty::Record(fields) => {
            types::field(fields, text).cloned().ok_or_else(|| unknown_field(text, range, fields))
        }
        Ty::Table(_) => Err(no_record().help("pick a row with `First`, or all with `ShowColumns`")),
        _ => Err(no_record()),
    }
}

pub(in crate::fx) fn unknown_field(
    name: &str,
    range: &Range<usize>,
    fields: &[(String, Ty)],
) -> Problem {
    Problem::new(ProblemKind::UnknownField, range, format!("there is no field `{name}`"))
        .choose_from(name, types::field_names(fields))
}

fn member(enumeration: &'static Enumeration, Name { text, range }: &Name) -> Result<Typed> {
    let node = match enumeration.members.iter().find(|(name, _)| name == text) {
        Some(&(_, Backing::Text(text))) => Node::Text(text.to_owned()),
        Some(&(_, Backing::Number(number))) => {
            Node::Decimal { parts: Parts { mantissa: number.into(), scale: 0 }, is_negative: false }
        }
        None => {
            let message = format!("`{}` has no member `{text}`", enumeration.name);
            let problem = Problem::new(ProblemKind::UnknownField, range, message);
            return Err(problem.choose_from(text, enumeration.member_names()));
        }
    };
    Ok(Typed::new(Ty::Enum(enumeration), node))
}
