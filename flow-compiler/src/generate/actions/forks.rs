//! What the runtime needs for branches that run side by side, and for calls with a policy.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::generate::operand::{Operands, cursor};
use crate::generate::supervision;
use crate::model::{Actions, Op, Policy};

/// Members of the impl of `Program`.
pub(super) fn members(operands: &Operands<'_>, actions: &Actions) -> TokenStream {
    let (forks, policies) = (forks(operands, actions), policies(actions));
    quote!(#forks #policies)
}

fn forks(operands: &Operands<'_>, actions: &Actions) -> Option<TokenStream> {
    let forks = Some(&actions.forks).filter(|forks| !forks.is_empty())?.iter().map(|fork| {
        let entries = fork.strands.iter().map(|strand| Literal::usize_unsuffixed(strand.entry()));
        let limit =
            fork.limit.map(Literal::u64_unsuffixed).map_or(quote!(None), |it| quote!(Some(#it)));
        let join = Literal::usize_unsuffixed(fork.join);
        quote!(rt::Fork { entries: &[#(#entries),*], limit: #limit, join: #join })
    });
    let arms = actions.strands().filter_map(|strand| {
        let ops = actions.blocks[strand.blocks.clone()].iter().flat_map(|block| &block.ops);
        let mut cursors: Vec<_> =
            ops.filter_map(|op| if let Op::Open(it, _) = op { Some(*it) } else { None }).collect();
        cursors.sort_unstable();
        cursors.dedup();
        let variables =
            actions.written_by(strand).into_keys().map(|it| operands.fields[it].clone());
        let fields: Vec<_> = variables.chain(cursors.into_iter().map(cursor)).collect();
        let entry = Literal::usize_unsuffixed(strand.entry());
        (!fields.is_empty()).then(|| quote!(#entry => { #(to.#fields = from.#fields;)* }))
    });
    let arms: Vec<_> = arms.collect();
    let merge = (!arms.is_empty()).then(|| {
        quote!(fn merge(entry: usize, from: Variables, to: &mut Variables) { match entry { #(#arms)* _ => {} } })
    });
    Some(quote! {
        const FORKS: &'static [rt::Fork] = &[#(#forks),*];

        fn copy(v: &Variables) -> Variables { v.clone() }

        #merge
    })
}

fn policies(actions: &Actions) -> Option<TokenStream> {
    let given =
        actions.places.iter().enumerate().filter(|(_, place)| place.policy != Policy::default());
    let (positions, policies): (Vec<_>, Vec<_>) = given
        .map(|(at, place)| (Literal::usize_unsuffixed(at), supervision::policy(place.policy)))
        .unzip();
    (!positions.is_empty()).then(|| {
        quote! {
            fn policy(action: usize) -> Option<rt::Policy> {
                match action { #(#positions => Some(#policies),)* _ => None, }
            }
        }
    })
}
