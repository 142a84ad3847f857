//! What an action list needs of the application.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use crate::generate::bindings::{self, hook_trait, requirement};
use crate::generate::docs::code;
use crate::generate::scope::Scope;
use crate::model::{Actions, Callee, CalleeKind};

/// The impl of `Connect`, and the traits that give each missing binding an error of its own.
pub(super) fn all(scope: &Scope<'_>, actions: &Actions) -> TokenStream {
    let (mut bounds, mut services, mut arms) = (Vec::new(), Vec::new(), Vec::new());
    let mut service = |name: &str, problem: String| -> Ident {
        let (implemented, needed) = (format_ident!("{name}"), format_ident!("Needs{name}"));
        services.push(requirement(scope, &needed, &quote!(rt::#implemented), name, &problem));
        needed
    };
    for (position, Callee { kind, action }) in actions.callees.iter().enumerate() {
        let place = &actions.places[*action];
        let problem = |does: &str| {
            format!(
                "action {} ({}:{}) {does}",
                code(&place.name),
                scope.graph.file_name,
                place.line
            )
        };
        let named = |method: TokenStream, hook: usize| {
            let item = scope.hook(hook);
            (hook_trait(scope, hook), quote!(#method(app, #item)))
        };
        let (bound, call) = match *kind {
            CalleeKind::Agent(hook) => named(quote!(agent), hook),
            CalleeKind::Tool(hook) => named(quote!(tool), hook),
            CalleeKind::AgentByName => (
                service(
                    "FindAgent",
                    problem("works out an agent's name, and nothing looks that up"),
                ),
                quote!(found_agent(app)),
            ),
            CalleeKind::ToolByName => (
                service(
                    "ToolByName",
                    problem("works out a tool's name, and nothing looks that up"),
                ),
                quote!(tool_by_name(app)),
            ),
            CalleeKind::Http => (
                service("Http", problem("makes an HTTP request, and nothing sends it")),
                quote!(http(app)),
            ),
            CalleeKind::Mcp => (
                service("Mcp", problem("calls an MCP server, and nothing talks to that")),
                quote!(mcp(app)),
            ),
        };
        let position = Literal::usize_unsuffixed(position);
        bounds.push(bound);
        arms.push(quote!(#position => task.#call.await,));
    }
    let env = actions.env_line.map(|line| {
        bounds.push(service(
            "Env",
            format!(
                "a formula ({}:{line}) reads `Env`, and nothing gives its values",
                scope.graph.file_name
            ),
        ));
        quote!(
            fn env(app: &A, name: &str) -> Option<String> {
                rt::Env::var(app, name)
            }
        )
    });
    let perform = (!arms.is_empty()).then(|| {
        quote! {
            async fn perform(app: &A, task: rt::Task<'_>) -> rt::Result<fx::Value> {
                match task.callee { #(#arms)* _ => ::std::unreachable!("no block prepares such a call"), }
            }
        }
    });
    let hooks = bindings::all(scope);
    quote! {
        impl<A: Sync #(+ #bounds)*> rt::Connect<A> for Program { #perform #env }
        #(#services)*
        #hooks
    }
}
