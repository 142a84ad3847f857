//! The names under `when`, `select` and `merge`, and those of agents and tools, each of which becomes one Rust item.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::model::{Hook, HookKind, Type, Types};
use crate::names::Case;
use crate::source::Text;

#[derive(Default)]
pub(crate) struct Hooks {
    hooks: Vec<Hook>,
    positions: HashMap<(&'static str, String), usize>,
    /// The Rust names of the agents and tools.
    items: HashSet<String>,
}

impl Hooks {
    /// The position of the hook called `name`. All its uses must agree.
    pub(crate) fn enter(
        &mut self,
        report: &mut Report,
        types: &Types,
        name: &Text,
        kind: HookKind,
        ty: &Type,
    ) -> usize {
        let noun = kind.noun();
        let position =
            *self.positions.entry((noun, name.value.clone())).or_insert(self.hooks.len());
        let Some(first) = self.hooks.get(position) else {
            let line = report.sources.line(name.span);
            self.hooks.push(Hook {
                name: name.clone(),
                item: name.clone(),
                line,
                kind,
                ty: ty.clone(),
            });
            return position;
        };
        let (here, there) = if !first.ty.fits(ty) {
            (
                format!("is given both `{}` and `{}`", types.show(&first.ty), types.show(ty)),
                format!("given `{}` here", types.show(&first.ty)),
            )
        } else if first.kind != kind && !ty.is_unknown() && !first.ty.is_unknown() {
            ("picks among two different sets of targets".to_owned(), "first used here".to_owned())
        } else {
            return position;
        };
        let error =
            Diagnostic::new(Code::TypeMismatch, name.span, format!("{noun} `{name}` {here}"));
        report.add(error.label(first.name.span, there).help("give one of the two another name"));
        position
    }

    /// The position of an agent or a tool.
    ///
    /// Its name belongs to another system and cannot be changed. So where that would collide in Rust,
    /// its item gets a longer name: the tool `search` beside the agent `Search` is `SearchTool`.
    pub(crate) fn enter_name(&mut self, report: &mut Report, name: &Text, kind: HookKind) -> usize {
        let (known, noun) = (self.hooks.len(), kind.noun());
        let position = self.enter(report, &Types::default(), name, kind, &Type::Unknown);
        if position == known {
            let numbered = (2..).map(|number| format!("{name} {noun} {number}"));
            let mut candidates =
                [name.value.clone(), format!("{name} {noun}")].into_iter().chain(numbered);
            let free = candidates.find(|candidate| {
                let spelt = Case::Camel.spell(candidate);
                !["", "Workflow", "Inputs", "Outputs"].contains(&spelt.as_str())
                    && self.items.insert(spelt)
            });
            self.hooks[position].item.value = free.unwrap_or_default();
        }
        position
    }

    pub(crate) fn finish(self) -> Vec<Hook> {
        self.hooks
    }
}
