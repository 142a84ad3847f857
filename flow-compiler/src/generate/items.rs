//! The items at the top of a module: the file's types, executors and hooks.

use proc_macro2::TokenStream;
use quote::quote;

use super::data::Data;
use super::docs::{self, code};
use super::scope::Scope;
use crate::model::{EdgeKind, Executor, ExecutorId, Guard, Hook, HookKind, Shape, TypeId};
use crate::names::Case;

pub(super) fn all(top: &Scope<'_>) -> TokenStream {
    let graph = top.graph;
    let types = graph.declared.iter().map(|&id| declared_type(top, id));
    let edges_by_source = graph.edges_by_source();
    let handlers =
        graph.executors.iter().enumerate().filter(|(_, executor)| executor.handler().is_some());
    let executors =
        handlers.map(|(id, executor)| executor_struct(top, id, executor, &edges_by_source[id]));
    let hooks = graph.hooks.iter().map(|hook| hook_item(top, hook));
    quote!(#(#types)* #(#executors)* #(#hooks)*)
}

fn declared_type(top: &Scope<'_>, id: TypeId) -> TokenStream {
    let (def, vis) = (&top.types[id], top.vis());
    if def.home != top.id {
        let first = top.declared(id);
        return quote!(#vis use #first;);
    }
    let name = Case::Camel.ident(&def.name.value);
    let docs = docs::comment(&format!(
        "The type {} of {}.",
        code(&def.name.value),
        code(&top.graph.file_name)
    ));
    if let Shape::Alias(ty) = &def.shape {
        let ty = top.ty(ty);
        return quote!(#docs #vis type #name = #ty;);
    }
    let (is_enum, members) = (matches!(def.shape, Shape::Enum(_)), def.shape.members());
    Data::of_members(top, docs, name, is_enum, members).with_all_traits(top, members, def.traits)
}

fn executor_struct(
    top: &Scope<'_>,
    id: ExecutorId,
    executor: &Executor,
    edges: &[usize],
) -> TokenStream {
    let mut summary = format!(
        "Executor {}: takes `{}` and {} `{}`.",
        code(&executor.name.value),
        top.types.show(&executor.input),
        if executor.returns() { "returns" } else { "sends any number of" },
        top.types.show(&executor.message),
    );
    if !edges.is_empty() {
        summary.push('\n');
    }
    summary.extend(edges.iter().flat_map(|&edge| edge_lines(top, executor, edge)));
    let (docs, vis, name) =
        (docs::described(executor.description.as_deref(), &summary), top.vis(), &top.variants[id]);
    quote!(#docs #vis struct #name;)
}

/// One list item for each branch of an edge.
fn edge_lines(top: &Scope<'_>, source: &Executor, edge: usize) -> Vec<String> {
    let (graph, edge) = (top.graph, &top.graph.edges[edge]);
    let hook = |position: usize| code(&graph.hooks[position].name.value);
    let variants = top
        .types
        .variants(&source.message)
        .filter(|_| edge.kind == EdgeKind::Match)
        .unwrap_or_default();
    let manner = match edge.kind {
        EdgeKind::Select(selector) => format!(", as {} picks", hook(selector)),
        EdgeKind::Barrier => ", through a barrier".to_owned(),
        EdgeKind::Each { .. } => ", an item at a time".to_owned(),
        EdgeKind::Collect => ", with the results for the other items".to_owned(),
        EdgeKind::Recover => ", a `Failure` if it fails".to_owned(),
        _ => String::new(),
    };
    let label =
        edge.label.as_ref().map(|label| format!(": {}", docs::escape(label))).unwrap_or_default();
    let line = |branch: &crate::model::Branch| {
        let condition = match branch.guard {
            Guard::When(predicate) => format!(" when {}", hook(predicate)),
            Guard::Formula(_) => " when its formula holds".to_owned(),
            Guard::Variant(position) => format!(" on {}", code(variants[position].0)),
            Guard::Otherwise if edge.kind == EdgeKind::Switch => " otherwise".to_owned(),
            Guard::Otherwise => String::new(),
        };
        let targets: Vec<_> =
            branch.to.iter().map(|&to| code(&graph.executors[to].name.value)).collect();
        let targets = if targets.is_empty() { "nowhere".to_owned() } else { targets.join(", ") };
        format!("\n- To {targets}{condition}{manner}{label}")
    };
    edge.branches.iter().map(line).collect()
}

fn hook_item(top: &Scope<'_>, hook: &Hook) -> TokenStream {
    let (name, vis) = (Case::Camel.ident(&hook.item.value), top.vis());
    if let Some(outer) = &hook.inherited {
        let outer = Case::Camel.ident(&outer.value);
        let renamed = (outer != name).then(|| quote!(as #name));
        return quote!(#vis use super::#outer #renamed;);
    }
    let subject = if hook.ty.is_unknown() {
        String::new()
    } else {
        format!(", for `{}`", top.types.show(&hook.ty))
    };
    let summary = format!("The {} {}{subject}.", hook.kind.noun(), code(&hook.name.value));
    let description = hook.declaration.as_ref().and_then(|agent| agent.description.as_deref());
    let docs = docs::described(description, &summary);
    let HookKind::Selector(targets) = &hook.kind else {
        return quote!(#docs #vis struct #name;);
    };
    let variants = targets.iter().map(|&target| {
        let (docs, variant) =
            (docs::comment(&code(&top.graph.executors[target].name.value)), &top.variants[target]);
        quote!(#docs #variant,)
    });
    quote! {
        #docs
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #vis enum #name { #(#variants)* }
    }
}
