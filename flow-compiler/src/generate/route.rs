//! The edges: from what an executor sent to the messages of the next superstep.

use std::collections::HashMap;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::bindings::hook_trait;
use super::scope::Scope;
use super::state;
use crate::model::{Body, Branch, Edge, EdgeKind, ExecutorId, Guard, HookKind, Type, TypeId};

/// From this many targets on, a fan-out makes room for all its messages at once.
const WIDE_FAN_OUT: usize = 5;

/// `value` as a message to executor `id`.
pub(super) fn message_to(scope: &Scope<'_>, id: ExecutorId, value: &TokenStream) -> TokenStream {
    let name = &scope.variants[id];
    match scope.graph.executors[id].body {
        Body::Port => quote!(Message::#name(rt::Port::new(#value))),
        Body::Workflow(_) => quote!(Message::#name(rt::SubRun::New(#value))),
        Body::Handler(_) | Body::Unknown => quote!(Message::#name(#value)),
    }
}

/// The enum that this graph's outputs are wrapped in, if their types differ.
pub(super) fn outputs_enum(scope: &Scope<'_>) -> Option<TypeId> {
    let Type::Declared(id) = scope.graph.output_type else { return None };
    (scope.types[id].is_outputs && scope.types[id].home == scope.id).then_some(id)
}

fn barrier_name(edge: usize) -> Ident {
    format_ident!("edge_{edge}")
}

/// The struct `Barriers` and the method `Graph::check_barriers`, if there are barriers.
pub(super) fn barriers(scope: &Scope<'_>) -> Option<(TokenStream, TokenStream)> {
    let barriers =
        scope.graph.edges.iter().enumerate().filter(|(_, edge)| edge.kind == EdgeKind::Barrier);
    let (fields, checks): (Vec<_>, Vec<_>) = barriers
        .map(|(index, edge)| {
            let (name, target) = (barrier_name(index), edge.branches[0].to[0]);
            let ty = match &scope.graph.executors[target].input {
                Type::Container(_, item) => {
                    let (item, width) =
                        (scope.ty(&item[0]), Literal::usize_unsuffixed(edge.from.len()));
                    quote!(rt::Gather<#item, #width>)
                }
                tuple => {
                    let tuple = scope.ty(tuple);
                    quote!(rt::Join<#tuple>)
                }
            };
            let sources = edge.from.iter().map(|&source| &scope.graph.executors[source].name.value);
            let target = Literal::usize_unsuffixed(target);
            (quote!(#name: #ty,), quote!(barriers.#name.check(#target, &[#(#sources),*])))
        })
        .unzip();
    let (last, earlier) = checks.split_last()?;
    let vis = scope.vis();
    Some((
        quote!(#[doc(hidden)] #[derive(Default)] #vis struct Barriers { #(#fields)* }),
        quote!(fn check_barriers(barriers: &Barriers) -> Result<(), rt::Unfilled> { #(#earlier?;)* #last }),
    ))
}

pub(super) fn bind_impl(scope: &Scope<'_>) -> TokenStream {
    let graph = scope.graph;
    let outputs: HashMap<_, _> = graph.outputs.iter().copied().zip(0..).collect();
    let arms = graph
        .edges_by_source()
        .into_iter()
        .enumerate()
        .map(|(id, edges)| arm(scope, id, &edges, outputs.get(&id).copied()));
    let hooks = (0..graph.hooks.len()).map(|position| hook_trait(scope, position));
    let app = if graph.hooks.iter().any(|hook| hook.kind != HookKind::Merge) {
        quote!(app)
    } else {
        quote!(_)
    };
    let goes_anywhere =
        !outputs.is_empty() || graph.edges.iter().any(|edge| edge.targets().next().is_some());
    let to = if goes_anywhere { quote!(to) } else { quote!(_) };
    let write = state::write_method(scope);
    quote! {
        impl<A> rt::Bind<A> for Graph where Self: rt::Dispatch<Self, A>, #(A: #hooks,)* {
            #[inline]
            fn route(#app: &A, sent: Sent, #to: &mut rt::Router<Self>) {
                match sent { #(#arms)* }
            }
            #write
        }
    }
}

/// All but the last place that a message goes to get a copy, so that it needs `Clone` only then.
fn value(name: &TokenStream, is_last: bool) -> TokenStream {
    if is_last { name.clone() } else { quote!(rt::copy(&#name)) }
}

fn arm(scope: &Scope<'_>, id: ExecutorId, edges: &[usize], output: Option<usize>) -> TokenStream {
    let (name, ty) = (&scope.variants[id], &scope.graph.executors[id].message);
    let mut actions: Vec<_> = edges
        .iter()
        .enumerate()
        .flat_map(|(position, &index)| {
            edge(scope, id, index, position + 1 == edges.len() && output.is_none())
        })
        .collect();
    let mut is_used = !actions.is_empty();
    if let Some(position) = output {
        let variant = outputs_enum(scope).map(|id| scope.variant(&Type::Declared(id), position));
        is_used |= variant.is_none() || !ty.is_unit();
        actions.push(Action::Call(match variant {
            Some(variant) if ty.is_unit() => quote!(to.output(#variant)),
            Some(variant) => quote!(to.output(#variant(message))),
            None => quote!(to.output(message)),
        }));
    }
    let (pattern, body) = (if is_used { quote!(message) } else { quote!(()) }, arm_body(&actions));
    quote!(Sent::#name(#pattern) => #body)
}

enum Action {
    /// Needs a `;` in a block.
    Call(TokenStream),
    Block(TokenStream),
}

fn statements(actions: &[Action]) -> TokenStream {
    let statement = |action: &Action| match action {
        Action::Call(call) => quote!(#call;),
        Action::Block(block) => block.clone(),
    };
    actions.iter().map(statement).collect()
}

fn arm_body(actions: &[Action]) -> TokenStream {
    if let [Action::Call(only)] = actions {
        return quote!(#only,);
    }
    let statements = statements(actions);
    quote!({ #statements })
}

fn edge(scope: &Scope<'_>, source: ExecutorId, index: usize, is_last: bool) -> Vec<Action> {
    let edge = &scope.graph.edges[index];
    let message = quote!(message);
    match edge.kind {
        EdgeKind::Barrier => vec![offer(scope, source, index, &value(&message, is_last))],
        EdgeKind::Match => vec![match_edge(
            scope,
            &scope.graph.executors[source].message,
            edge,
            &value(&message, is_last),
        )],
        EdgeKind::Select(hook) => conditional(scope, edge, |branch| {
            vec![select(scope, hook, branch, &value(&message, is_last))]
        }),
        EdgeKind::Direct | EdgeKind::Switch => conditional(scope, edge, |branch| {
            fan_out(scope, branch, |_, is_last_target| value(&message, is_last && is_last_target))
        }),
    }
}

/// An `if` for each branch with a `when`, and an `else` for the one without.
fn conditional(
    scope: &Scope<'_>,
    edge: &Edge,
    take: impl Fn(&Branch) -> Vec<Action>,
) -> Vec<Action> {
    let mut clauses = Vec::new();
    for branch in &edge.branches {
        let actions = take(branch);
        let body = statements(&actions);
        match branch.guard {
            Guard::When(hook) => {
                let predicate = scope.hook(hook);
                clauses.push(quote!(if rt::Predicate::<#predicate>::test(app, &message) { #body }));
            }
            _ if clauses.is_empty() => return actions,
            _ if actions.is_empty() => {}
            _ => clauses.push(quote!({ #body })),
        }
    }
    vec![Action::Block(quote!(#(#clauses)else*))]
}

/// `value` is given each target and whether it is the last.
fn fan_out(
    scope: &Scope<'_>,
    branch: &Branch,
    value: impl Fn(ExecutorId, bool) -> TokenStream,
) -> Vec<Action> {
    let width = Literal::usize_unsuffixed(branch.to.len());
    let reserve = (branch.to.len() >= WIDE_FAN_OUT).then(|| quote!(to.reserve(#width)));
    let sends = branch.to.iter().enumerate().map(|(position, &target)| {
        let message = message_to(scope, target, &value(target, position + 1 == branch.to.len()));
        quote!(to.send(#message))
    });
    reserve.into_iter().chain(sends).map(Action::Call).collect()
}

fn select(scope: &Scope<'_>, hook: usize, branch: &Branch, message: &TokenStream) -> Action {
    let selection = scope.hook(hook);
    let arms = branch.to.iter().map(|&target| {
        let (name, message) =
            (&scope.variants[target], message_to(scope, target, &quote!(message)));
        quote!(#selection::#name => #message,)
    });
    Action::Block(quote! {
        for (target, message) in rt::select::<#selection>(app, #message) {
            to.send(match target { #(#arms)* });
        }
    })
}

fn match_edge(scope: &Scope<'_>, ty: &Type, edge: &Edge, message: &TokenStream) -> Action {
    let variants = scope.types.variants(ty).unwrap_or_default();
    let arms = edge.branches.iter().filter_map(|branch| {
        let Guard::Variant(position) = branch.guard else { return None };
        let path = scope.variant(ty, position);
        let is_some = position == 0 && matches!(ty, Type::Container(..));
        let (pattern, actions) = if is_some || !variants[position].1.is_unit() {
            let payload = if branch.to.is_empty() { quote!(_) } else { quote!(payload) };
            (quote!(#path(#payload)), fan_out(scope, branch, |_, is_last| value(&payload, is_last)))
        } else {
            let handed_on = |target: ExecutorId, _| {
                if scope.graph.executors[target].input.is_unit() {
                    quote!(())
                } else {
                    path.clone()
                }
            };
            (path.clone(), fan_out(scope, branch, handed_on))
        };
        let body = arm_body(&actions);
        Some(quote!(#pattern => #body))
    });
    Action::Block(quote!(match #message { #(#arms)* }))
}

fn offer(scope: &Scope<'_>, source: ExecutorId, index: usize, message: &TokenStream) -> Action {
    let edge = &scope.graph.edges[index];
    let (barrier, target) = (barrier_name(index), edge.branches[0].to[0]);
    let position =
        Literal::usize_unsuffixed(edge.from.iter().take_while(|&&other| other != source).count());
    let slot = match scope.graph.executors[target].input {
        Type::Tuple(_) => quote!(|queues| &mut queues.#position),
        _ => quote!(#position),
    };
    let joined = message_to(scope, target, &quote!(all));
    Action::Block(quote! {
        if let Some(all) = to.barriers.#barrier.offer(#slot, #message) {
            to.send(#joined);
        }
    })
}
