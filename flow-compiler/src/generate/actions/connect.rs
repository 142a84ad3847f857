//! What an action list needs of the application.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use crate::generate::agents::setting;
use crate::generate::bindings::{self, hook_trait};
use crate::generate::docs::code;
use crate::generate::scope::Scope;
use crate::model::{Actions, Callee, CalleeKind};

/// The impl of `Connect`, and the traits that give each missing binding an error of its own.
pub(super) fn all(scope: &Scope<'_>, actions: &Actions) -> TokenStream {
    let mut needs = Needs { scope, bounds: Vec::new(), services: Vec::new() };
    let arms = actions.callees.iter().enumerate().map(|(position, callee)| {
        let (position, call) = (Literal::usize_unsuffixed(position), needs.call(actions, callee));
        quote!(#position => #call,)
    });
    let arms: Vec<_> = arms.collect();
    let perform = (!arms.is_empty()).then(|| {
        quote! {
            async fn perform(app: &A, task: rt::Task<'_>) -> rt::Result<fx::Value> {
                match task.callee { #(#arms)* _ => ::std::unreachable!("no block prepares such a call"), }
            }
        }
    });
    let (env, constants) = (needs.env(actions), constants(scope, actions));
    let (Needs { bounds, services, .. }, hooks) = (needs, bindings::all(scope));
    quote! {
        impl<A: Sync #(+ #bounds)*> rt::Connect<A> for Program { #constants #perform #env }
        #(#services)*
        #hooks
    }
}

fn constants(scope: &Scope<'_>, actions: &Actions) -> TokenStream {
    let hooks = scope.graph.hooks.iter().enumerate();
    let declared = hooks.filter(|(_, hook)| hook.declaration.is_some());
    let agents: Vec<_> = declared.map(|(position, _)| scope.hook(position)).collect();
    let agents = (!agents.is_empty()).then(|| {
        quote!(const AGENTS: &'static [&'static rt::Declaration] = &[#(<#agents as rt::Named>::DECLARATION),*];)
    });
    let trusted = (!actions.trusted.is_empty()).then(|| {
        let starts = actions.trusted.iter().map(setting);
        quote!(const TRUSTED: &'static [rt::Setting] = &[#(#starts),*];)
    });
    quote!(#agents #trusted)
}

/// Collects the traits that the application must have, each once.
struct Needs<'a> {
    scope: &'a Scope<'a>,
    bounds: Vec<Ident>,
    /// The definitions of those that stand for no hook.
    services: Vec<TokenStream>,
}

impl Needs<'_> {
    fn call(&mut self, actions: &Actions, Callee { kind, action }: &Callee) -> TokenStream {
        let (name, does, method) = match kind {
            CalleeKind::Agent(hook) => return self.agent(*hook),
            CalleeKind::Tool(hook) => return self.named(quote!(tool), *hook),
            CalleeKind::AgentAmong(hooks) => {
                let names = hooks.iter().map(|&hook| &self.scope.graph.hooks[hook].name.value);
                let names: Vec<_> = names.collect();
                let calls = hooks.iter().map(|&hook| self.agent(hook));
                return quote!(match task.agent_name() { #(#names => #calls,)* _ => task.undeclared_agent(), });
            }
            CalleeKind::AgentByName => (
                "FindAgent",
                "works out an agent's name, and nothing looks that up",
                quote!(found_agent),
            ),
            CalleeKind::ToolByName => (
                "ToolByName",
                "works out a tool's name, and nothing looks that up",
                quote!(tool_by_name),
            ),
            CalleeKind::Http => {
                ("Http", "makes an HTTP request, and nothing sends it", quote!(http))
            }
            CalleeKind::Mcp => ("Mcp", CALLS_MCP, quote!(mcp)),
        };
        let (place, file) = (&actions.places[*action], &self.scope.graph.file_name);
        self.service(name, &format!("action {} ({file}:{}) {does}", code(&place.name), place.line));
        quote!(task.#method(app).await)
    }

    /// A call of an agent is one of its turns, or a call of a tool that it has asked for.
    fn agent(&mut self, position: usize) -> TokenStream {
        let (hook, turn) = (&self.scope.graph.hooks[position], self.named(quote!(agent), position));
        let Some(agent) = hook.declaration.as_ref().filter(|agent| agent.has_tools()) else {
            return turn;
        };
        let names = agent.functions.iter().map(|function| &function.name.value);
        let calls: Vec<_> = hook.functions.iter().map(|&it| self.named(quote!(tool), it)).collect();
        let servers = (!agent.servers.is_empty()).then(|| {
            self.service("Mcp", &format!("{} {CALLS_MCP}", bindings::subject(self.scope, hook)));
            quote!(rt::Step::Server => task.mcp(app).await,)
        });
        quote!(match task.step { #(rt::Step::Function(#names) => #calls,)* #servers _ => #turn, })
    }

    fn named(&mut self, method: TokenStream, hook: usize) -> TokenStream {
        self.require(hook_trait(self.scope, hook));
        let item = self.scope.hook(hook);
        quote!(task.#method(app, #item).await)
    }

    fn env(&mut self, actions: &Actions) -> Option<TokenStream> {
        let scope = self.scope;
        let of_formula = actions.env_line.map(|line| {
            let file = &scope.graph.file_name;
            format!("a formula ({file}:{line}) reads `Env`, and nothing gives its values")
        });
        let of_agent = || scope.graph.hooks.iter().find_map(|it| bindings::env_problem(scope, it));
        self.service("Env", &of_formula.or_else(of_agent)?);
        Some(quote!(
            fn env(app: &A, name: &str) -> Option<String> {
                rt::Env::var(app, name)
            }
        ))
    }

    fn service(&mut self, name: &str, problem: &str) {
        if self.require(format_ident!("Needs{name}")) {
            self.services.push(bindings::service(self.scope, name, problem));
        }
    }

    /// Returns whether `bound` is new.
    fn require(&mut self, bound: Ident) -> bool {
        let is_new = !self.bounds.contains(&bound);
        self.bounds.extend(is_new.then_some(bound));
        is_new
    }
}

const CALLS_MCP: &str = "calls an MCP server, and nothing talks to that";
