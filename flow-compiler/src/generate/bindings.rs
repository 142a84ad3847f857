//! What ties the items at the top of a module to the runtime's traits.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::scope::Scope;
use super::{agents, state};
use crate::model::{Body, ExecutorId, Handler, Hook, HookKind};
use crate::names::Case;
use crate::source::Text;

pub(super) fn all(scope: &Scope<'_>) -> TokenStream {
    let executors = scope.graph.executors.iter().enumerate();
    let handlers =
        executors.filter_map(|(id, executor)| Some(handler(scope, id, executor.handler()?)));
    let hooks = (0..scope.graph.hooks.len()).map(|position| hook(scope, position));
    let prompted = scope.graph.executors.iter().filter_map(|executor| match executor.body {
        Body::Agent { hook, .. } => Some(&scope.graph.hooks[hook]),
        _ => None,
    });
    let env = prompted.filter_map(|hook| env_problem(scope, hook)).next();
    let env = env.map(|problem| service(scope, "Env", &problem));
    quote!(#(#handlers)* #(#hooks)* #env)
}

/// The trait `Needs{name}`, which stands for the runtime's trait `name`.
pub(super) fn service(scope: &Scope<'_>, name: &str, problem: &str) -> TokenStream {
    let implemented = format_ident!("{name}");
    requirement(scope, &format_ident!("Needs{name}"), &quote!(rt::#implemented), name, problem)
}

/// What to say of an application without `Env`, if `hook` is an agent that reads it.
pub(super) fn env_problem(scope: &Scope<'_>, hook: &Hook) -> Option<String> {
    hook.declaration.as_ref().filter(|agent| agent.reads_env())?;
    Some(format!("{} reads `Env`, and nothing gives its values", subject(scope, hook)))
}

/// A hook and its place, for messages.
pub(super) fn subject(scope: &Scope<'_>, hook: &Hook) -> String {
    format!("{} `{}` ({}:{})", hook.kind.noun(), hook.name, scope.graph.file_name, hook.line)
}

/// The trait that an application has if it handles executor `id`.
pub(super) fn handler_trait(scope: &Scope<'_>, id: ExecutorId) -> Ident {
    format_ident!("Handles{}", suffix(&scope.graph.executors[id].name))
}

/// The trait that an application has if it implements a hook.
pub(super) fn hook_trait(scope: &Scope<'_>, position: usize) -> Ident {
    format_ident!("Has{}", suffix(&scope.graph.hooks[position].item))
}

/// A name as the end of a longer one, where a leading digit needs no `_`.
fn suffix(name: &Text) -> String {
    Case::Camel.spell(&name.value).trim_start_matches('_').to_owned()
}

fn handler(scope: &Scope<'_>, id: ExecutorId, handler: &Handler) -> TokenStream {
    let (executor, item, variant) =
        (&scope.graph.executors[id], scope.executor(id), &scope.variants[id]);
    let (input, message) = (scope.ty(&executor.input), scope.ty(&executor.message));
    let output = if handler.sends { quote!(()) } else { message.clone() };
    let sends = handler.sends.then(|| quote!(impl rt::Sends for #item {}));
    let position = Literal::usize_unsuffixed(id);
    let state = state::access(scope, id, handler);
    let problem = format!(
        "executor `{}` ({}:{}) has no handler",
        executor.name, scope.graph.file_name, executor.line
    );
    let requirement =
        item_requirement(scope, &handler_trait(scope, id), "Handle", variant, &problem);
    quote! {
        impl rt::Executor for #item {
            type Graph = Graph;
            type Input = #input;
            type Message = #message;
            type Output = #output;
            const POSITION: usize = #position;
        }
        #sends
        #state
        #requirement
    }
}

fn hook(scope: &Scope<'_>, position: usize) -> TokenStream {
    let (hook, item) = (&scope.graph.hooks[position], scope.hook(position));
    if let Some(outer) = &hook.inherited {
        let (outer, own) = (format_ident!("Has{}", suffix(outer)), hook_trait(scope, position));
        let renamed = (outer != own).then(|| quote!(as #own));
        return quote!(use super::super::graph::#outer #renamed;);
    }
    let (name, ty) = (&hook.name.value, scope.ty(&hook.ty));
    let named = quote!(const NAME: &'static str = #name;);
    let (description, implemented) = match &hook.kind {
        HookKind::Predicate => {
            (quote!(impl rt::Condition for #item { type Message = #ty; #named }), "Predicate")
        }
        HookKind::Selector(targets) => {
            let targets = targets.iter().map(|&id| {
                let (name, variant) = (&scope.graph.executors[id].name.value, &scope.variants[id]);
                quote!((#name, Self::#variant))
            });
            let targets =
                quote!(const TARGETS: &'static [(&'static str, Self)] = &[#(#targets),*];);
            (quote!(impl rt::Selection for #item { type Message = #ty; #named #targets }), "Select")
        }
        HookKind::Merge => (quote!(impl rt::MergeRule for #item { type Value = #ty; }), "Merge"),
        HookKind::Agent | HookKind::Tool => {
            let implemented = if hook.kind == HookKind::Agent { "HasAgent" } else { "Tool" };
            let declaration = hook.declaration.as_deref().map(agents::declaration).into_iter();
            let declaration =
                quote!(#(const DECLARATION: &'static rt::Declaration = &#declaration;)*);
            (quote!(impl rt::Named for #item { #named #declaration }), implemented)
        }
    };
    let lack = if matches!(hook.kind, HookKind::Agent | HookKind::Tool) {
        "is not bound"
    } else {
        "has no implementation"
    };
    let mut problem = format!("{} {lack}", subject(scope, hook));
    if hook.kind == HookKind::Merge {
        problem.push_str(", and is not `sum`, `append`, `min`, `max` or `last`");
    }
    let requirement = item_requirement(
        scope,
        &hook_trait(scope, position),
        implemented,
        &Case::Camel.ident(&hook.item.value),
        &problem,
    );
    quote!(#description #requirement)
}

/// The requirement of `implemented<item>`.
fn item_requirement(
    scope: &Scope<'_>,
    name: &Ident,
    implemented: &str,
    item: &Ident,
    problem: &str,
) -> TokenStream {
    let shown = format!("{implemented}<{}>", scope.public_name(item));
    let (implemented, item) = (format_ident!("{implemented}"), scope.item(scope.id, item));
    requirement(scope, name, &quote!(rt::#implemented<#item>), &shown, problem)
}

/// A trait `name` that stands for `bound`, so that its absence has a message of its own.
fn requirement(
    scope: &Scope<'_>,
    name: &Ident,
    bound: &TokenStream,
    shown: &str,
    problem: &str,
) -> TokenStream {
    let message = problem.replace('{', "{{").replace('}', "}}");
    let (vis, label) = (scope.vis(), format!("needs `impl {shown} for {{Self}}`"));
    quote! {
        #[doc(hidden)]
        #[diagnostic::on_unimplemented(message = #message, label = #label)]
        #vis trait #name: #bound {}
        #[diagnostic::do_not_recommend]
        impl<A: #bound> #name for A {}
    }
}
