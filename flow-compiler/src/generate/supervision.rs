//! What the driver needs for `retry`, `timeout`, `onError`, `spawn`, `each` and `schedule: eager`, and
//! to have calls made on other machines.

use std::collections::BTreeSet;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::barriers::Barrier;
use super::route::{mark, send};
use super::scope::Scope;
use super::state::field_name;
use crate::model::{Body, EdgeKind, Executor, ExecutorId, Policy};

/// How many items of an `each` run at a time, unless it says.
const DEFAULT_LIMIT: u64 = 16;

/// Members of the impl of `Graph`. A file that needs none of that has none.
pub(super) fn members(scope: &Scope<'_>) -> TokenStream {
    let all = [table, call_reads, runs_ahead, copy_message, copy_private, snapshot, item, recover];
    all.into_iter().filter_map(|member| member(scope)).collect()
}

pub(super) fn policy(Policy { retry, timeout }: Policy) -> TokenStream {
    let (attempts, backoff, most) =
        retry.map_or((1, 0, 0), |it| (it.attempts, it.backoff, it.max_backoff));
    let numbers =
        [attempts.into(), backoff, most, timeout.unwrap_or(0)].map(Literal::u64_unsuffixed);
    quote!(rt::Policy::new(#(#numbers),*))
}

fn executors<'s>(scope: &Scope<'s>) -> impl Iterator<Item = (ExecutorId, &'s Executor)> {
    scope.graph.executors.iter().enumerate()
}

/// A `match` with these arms, and `otherwise` for the rest of `count`. `None` if there are none.
fn matching(
    on: TokenStream,
    arms: impl Iterator<Item = TokenStream>,
    count: usize,
    otherwise: TokenStream,
) -> Option<TokenStream> {
    let arms: Vec<_> = arms.collect();
    let rest = (arms.len() < count).then(|| quote!(_ => #otherwise,));
    (!arms.is_empty()).then(|| quote!(match #on { #(#arms,)* #rest }))
}

fn table(scope: &Scope<'_>) -> Option<TokenStream> {
    let arms = executors(scope).filter_map(|(id, executor)| {
        let Executor { policy: given, recovers, is_spawned, .. } = executor;
        let limit = scope.graph.each_of(id).map(|limit| Literal::u64_unsuffixed(limit.unwrap_or(DEFAULT_LIMIT)));
        if *given == Policy::default() && !recovers && !is_spawned && limit.is_none() {
            return None;
        }
        let (id, policy) = (Literal::usize_unsuffixed(id), policy(*given));
        let limit = limit.map_or(quote!(None), |limit| quote!(Some(#limit)));
        Some(quote! {
            #id => Some(&const {
                rt::Supervision { policy: #policy, recovers: #recovers, is_spawned: #is_spawned, limit: #limit }
            })
        })
    });
    let body = matching(quote!(executor), arms, usize::MAX, quote!(None))?;
    Some(quote! {
        const IS_SUPERVISED: bool = true;

        #[inline]
        fn supervision(executor: usize) -> Option<&'static rt::Supervision> { #body }
    })
}

fn call_reads(scope: &Scope<'_>) -> Option<TokenStream> {
    let graph = scope.graph;
    let reads = executors(scope).zip(graph.keys_read(&scope.layout.program.graphs));
    let arms = reads.filter_map(|((id, executor), keys)| {
        let id = Literal::usize_unsuffixed(id);
        let names = keys.iter().map(|&key| &graph.state[key].name.value);
        match executor.body {
            Body::Handler(_) | Body::Agent { .. } if keys.is_empty() => None,
            Body::Handler(_) | Body::Agent { .. } => Some(quote!(#id => Some(&[#(#names),*]))),
            _ => Some(quote!(#id => None)),
        }
    });
    let body = matching(quote!(executor), arms, usize::MAX, quote!(Some(&[])))?;
    Some(quote! {
        #[inline]
        fn call_reads(executor: usize) -> Option<&'static [&'static str]> { #body }
    })
}

fn runs_ahead(scope: &Scope<'_>) -> Option<TokenStream> {
    let free = executors(scope).filter(|(_, executor)| executor.runs_ahead);
    let free: Vec<_> = free.map(|(id, _)| Literal::usize_unsuffixed(id)).collect();
    (!free.is_empty()).then(|| {
        quote! {
            const IS_EAGER: bool = true;

            fn runs_ahead(executor: usize) -> bool { matches!(executor, #(#free)|*) }
        }
    })
}

/// `retry` needs `Clone`. Without that, an executor only does not run ahead.
fn copy_message(scope: &Scope<'_>) -> Option<TokenStream> {
    let arms = executors(scope).filter_map(|(id, executor)| {
        let mut copy = match executor.policy.retry {
            Some(_) => quote!(Some(rt::copy(it))),
            None => executor.runs_ahead.then(|| quote!(rt::try_clone!(it)))?,
        };
        let wrappers =
            [matches!(executor.body, Body::Workflow(_)), scope.graph.each_of(id).is_some()];
        for _ in wrappers.into_iter().filter(|&is_there| is_there) {
            copy = quote!(it.try_copy(|it| #copy));
        }
        let name = &scope.variants[id];
        Some(quote!(Message::#name(it) => Some(Message::#name(#copy?))))
    });
    let body = matching(quote!(message), arms, scope.variants.len(), quote!(None))?;
    Some(quote!(fn copy_message(message: &Message) -> Option<Message> { #body }))
}

fn copy_private(scope: &Scope<'_>) -> Option<TokenStream> {
    let stateful =
        || executors(scope).filter(|(_, it)| it.handler().is_some_and(|it| it.state.is_some()));
    let undone =
        stateful().filter(|(_, executor)| executor.recovers || executor.policy.retry.is_some());
    let arms = undone.map(|(id, _)| {
        let name = &scope.variants[id];
        quote!(Private::#name(it) => Some(Private::#name(rt::copy(it))))
    });
    let body = matching(quote!(state), arms, stateful().count(), quote!(None))?;
    Some(quote!(fn copy_private(state: &Private) -> Option<Private> { #body }))
}

fn snapshot(scope: &Scope<'_>) -> Option<TokenStream> {
    let graph = scope.graph;
    let is_apart = |executor: &Executor| executor.is_spawned || executor.runs_ahead;
    graph.executors.iter().find(|executor| is_apart(executor))?;
    let reads = graph.executors.iter().zip(graph.keys_read(&scope.layout.program.graphs));
    let keys: BTreeSet<_> =
        reads.filter(|(it, _)| is_apart(it)).flat_map(|(_, keys)| keys).collect();
    let fields = keys.iter().map(|&key| field_name(&graph.state[key]));
    let rest = (keys.len() < graph.state.len()).then(|| quote!(..Self::initial_state()));
    (!keys.is_empty()).then(|| {
        quote!(fn snapshot(state: &State) -> State { State { #(#fields: rt::copy(&state.#fields),)* #rest } })
    })
}

fn item(scope: &Scope<'_>) -> Option<TokenStream> {
    let mapped =
        scope.variants.iter().enumerate().filter(|&(id, _)| scope.graph.each_of(id).is_some());
    let arms = mapped.map(|(_, name)| quote!(Message::#name(item) => item.tag));
    let body = matching(quote!(message), arms, scope.variants.len(), quote!(rt::Tag::default()))?;
    Some(quote!(fn item(message: &Message) -> rt::Tag { #body }))
}

fn recover(scope: &Scope<'_>) -> Option<TokenStream> {
    let edges = &scope.graph.edges;
    let arms = edges.iter().filter(|edge| edge.kind == EdgeKind::Recover).map(|edge| {
        let (source, branch) = (edge.from[0], &edge.branches[0]);
        let collect =
            edges.iter().position(|it| it.kind == EdgeKind::Collect && it.from[0] == source);
        let dropped = collect.map(|index| Barrier::new(scope, index).offer_result(&quote!(None)));
        let (mark, send) = (mark(scope, branch, 0), send(scope, branch.to[0], &quote!(failure)));
        let source = Literal::usize_unsuffixed(source);
        quote!(#source => { #mark #send #dropped })
    });
    let otherwise = quote!(::std::unreachable!("it has no `onError`"));
    let body = matching(quote!(executor), arms, usize::MAX, otherwise)?;
    Some(
        quote!(fn recover(executor: usize, failure: rt::Failure, to: &mut rt::Frame<Self>) { #body }),
    )
}
