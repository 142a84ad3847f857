//! The names under `when`, `select` and `merge`, and those of agents and tools, each of which becomes one Rust item.

use std::collections::{HashMap, HashSet};

use crate::agents::Declared;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::model::{Agent, Hook, HookKind, Type, Types};
use crate::names::Case;
use crate::source::Text;
use crate::suggest;

#[derive(Default)]
pub(crate) struct Hooks {
    hooks: Vec<Hook>,
    positions: HashMap<(&'static str, String), usize>,
    /// The Rust names of the agents and tools.
    items: HashSet<String>,
    declared: Declared,
}

impl Hooks {
    pub(crate) fn new(declared: Declared) -> Self {
        Self { declared, ..Self::default() }
    }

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
                declaration: None,
                functions: Vec::new(),
                inherited: None,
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
            self.declare(report, position);
        }
        position
    }

    /// Gives an agent what the file declares of it, and enters its functions.
    fn declare(&mut self, report: &mut Report, position: usize) {
        let Hook { name, kind: HookKind::Agent, .. } = &self.hooks[position] else { return };
        let Some(agent) = self.declared.iter().find(|it| it.name.value == name.value).cloned()
        else {
            return;
        };
        let functions = agent.functions.iter();
        self.hooks[position].functions =
            functions.map(|it| self.enter_name(report, &it.binding, HookKind::Tool)).collect();
        self.hooks[position].declaration = Some(agent);
    }

    /// The positions of all the agents that the file declares.
    pub(crate) fn enter_declared(&mut self, report: &mut Report) -> Vec<usize> {
        let declared = self.declared.clone();
        declared.iter().map(|it| self.enter_name(report, &it.name, HookKind::Agent)).collect()
    }

    pub(crate) fn declaration(&self, position: usize) -> Option<&Agent> {
        self.hooks[position].declaration.as_deref()
    }

    /// Takes over the declared agents that an executor's actions call, and their functions, so that
    /// the application binds each just once.
    pub(crate) fn adopt(&mut self, report: &mut Report, inner: &mut [Hook]) {
        for position in 0..inner.len() {
            if inner[position].declaration.is_some() {
                let own = self.enter_name(report, &inner[position].name, HookKind::Agent);
                let functions = inner[position].functions.clone().into_iter();
                let pairs = functions.zip(self.hooks[own].functions.iter().copied());
                for (position, own) in pairs.chain([(position, own)]) {
                    inner[position].inherited = Some(self.hooks[own].item.clone());
                }
            }
        }
    }

    /// Reports an agent whose name is a slip away from that of a declared one which nothing calls.
    pub(crate) fn check_agent_names(&self, report: &mut Report) {
        let noun = HookKind::Agent.noun();
        let names = self.declared.iter().map(|agent| &agent.name.value);
        let idle = names.filter(|&name| !self.positions.contains_key(&(noun, name.clone())));
        let idle: Vec<_> = idle.map(String::as_str).collect();
        for Hook { name, kind, declaration, .. } in &self.hooks {
            let is_undeclared = *kind == HookKind::Agent && declaration.is_none();
            if is_undeclared && suggest::nearest(&name.value, idle.iter().copied()).is_some() {
                let message = format!("the file declares no agent `{name}`");
                report.unknown_name(
                    Code::UnknownName,
                    message,
                    name,
                    idle.iter().copied(),
                    String::new,
                );
            }
        }
    }

    pub(crate) fn finish(self) -> Vec<Hook> {
        self.hooks
    }
}
