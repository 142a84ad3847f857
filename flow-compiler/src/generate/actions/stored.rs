//! What the runtime needs to store a run of an action list by its names.

use std::collections::HashSet;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::field_names;
use crate::edits::{ActionList, Point};
use crate::generate::operand::{Operands, cursor};
use crate::model::{Actions, BlockId, Exit, OUTPUTS, Op};

/// Members of the impl of `Program`.
pub(super) fn members(operands: &Operands<'_>, actions: &Actions) -> TokenStream {
    let (points, captures) = (points(operands, actions), captures(actions));
    let outputs = actions.variables.iter().filter(|variable| variable.scope == OUTPUTS);
    let names = outputs.map(|variable| variable.name.value.clone());
    let outputs = names.clone().zip(field_names(names));
    let outputs = visitor(quote!(visit_outputs), quote!(Outputs), outputs);
    // Without points a run is stored only before it begins and once it is over.
    if actions.points.is_empty() {
        return quote!(#captures #outputs);
    }
    let variables = actions.variables.iter().map(ToString::to_string).zip(operands.fields.to_vec());
    let variables = visitor(quote!(visit_variables), quote!(Variables), variables);
    let cursors = (0..actions.cursors.len()).map(|it| (actions.loop_id(it).to_owned(), cursor(it)));
    let cursors = visitor(quote!(visit_cursors), quote!(Variables), cursors);
    let calls = call_after(actions);
    quote!(#points #captures #calls #variables #cursors #outputs)
}

fn visitor(
    method: TokenStream,
    of: TokenStream,
    fields: impl Iterator<Item = (String, Ident)>,
) -> Option<TokenStream> {
    let (names, fields): (Vec<_>, Vec<_>) = fields.unzip();
    (!names.is_empty()).then(|| {
        quote! {
            #[inline]
            fn #method(v: &mut #of, visit: &mut rt::Visit<'_>) { #(visit(#names, &mut v.#fields);)* }
        }
    })
}

fn points(operands: &Operands<'_>, actions: &Actions) -> TokenStream {
    let list = ActionList::of(operands.scope.graph, actions);
    let points = actions.points.iter().zip(list.points).map(|(point, stored)| {
        let [block, action] = [point.block, point.action].map(Literal::usize_unsuffixed);
        let Point { id, name, loops, set, needed } = stored;
        let [set, needed] = [set, needed].map(|bits| Literal::byte_string(&bits));
        quote! {
            rt::Point {
                block: #block, action: #action, id: #id, name: #name, loops: &[#(#loops),*],
                set: #set, needed: #needed,
            }
        }
    });
    quote!(const POINTS: &'static [rt::Point<'static>] = &[#(#points),*];)
}

fn call_after(actions: &Actions) -> Option<TokenStream> {
    let arms = actions.points.iter().filter_map(|point| {
        let (after, is_agent) = next_call(actions, point.block)?;
        let [block, after] = [point.block, after].map(Literal::usize_unsuffixed);
        Some(quote!(#block => Some((#after, #is_agent)),))
    });
    let arms: TokenStream = arms.collect();
    (!arms.is_empty()).then(|| {
        quote! {
            #[inline]
            fn call_after(block: usize) -> Option<(usize, bool)> { match block { #arms _ => None } }
        }
    })
}

/// The block after the call that `point` leads to with no rest between, and whether that is an agent's.
fn next_call(actions: &Actions, point: BlockId) -> Option<(BlockId, bool)> {
    let (mut open, mut seen) = (vec![point], HashSet::new());
    while let Some(id) = open.pop() {
        let block = &actions.blocks[id];
        match block.exit {
            _ if !seen.insert(id) => {}
            Exit::Call(after) => {
                let is_agent = |op: &Op| matches!(op, Op::Do(it) if it.name == "call_agent");
                return Some((after, block.ops.iter().any(is_agent)));
            }
            Exit::To(next) => open.push(next),
            Exit::Branch { yes, no, .. } => open.extend([yes, no]),
            _ => {}
        }
    }
    None
}

fn captures(actions: &Actions) -> Option<TokenStream> {
    let captures = actions.embedding.as_ref()?.captures.iter().map(ToString::to_string);
    Some(quote!(const CAPTURES: &'static [&'static str] = &[#(#captures),*];))
}
