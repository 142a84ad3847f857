//! What the runtime needs to store a run of an action list by its names.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::field_names;
use crate::edits::{ActionList, Point};
use crate::generate::operand::{Operands, cursor};
use crate::model::{Actions, OUTPUTS};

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
    quote!(#points #captures #variables #cursors #outputs)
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

fn captures(actions: &Actions) -> Option<TokenStream> {
    let captures = actions.embedding.as_ref()?.captures.iter().map(ToString::to_string);
    Some(quote!(const CAPTURES: &'static [&'static str] = &[#(#captures),*];))
}
