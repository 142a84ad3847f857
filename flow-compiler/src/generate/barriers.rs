//! The barriers of a graph: their buffers, and the messages on their way to them.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::route::{payload, send};
use super::scope::Scope;
use super::stored;
use crate::model::{Edge, EdgeKind, ExecutorId, Type};

/// A barrier, or the second half of an `each`, by the position of its edge.
pub(super) struct Barrier<'s> {
    scope: &'s Scope<'s>,
    index: usize,
    edge: &'s Edge,
    target: ExecutorId,
}

fn barriers<'s>(scope: &'s Scope<'s>) -> Vec<Barrier<'s>> {
    let edges = scope.graph.edges.iter().enumerate();
    let barriers =
        edges.filter(|(_, edge)| matches!(edge.kind, EdgeKind::Barrier | EdgeKind::Collect));
    barriers.map(|(index, _)| Barrier::new(scope, index)).collect()
}

/// The method `Storable::visit_barriers`.
pub(super) fn visitor(scope: &Scope<'_>) -> Option<TokenStream> {
    let barriers = Some(barriers(scope)).filter(|barriers| !barriers.is_empty())?;
    let (tags, fields) = (barriers.iter().map(Barrier::tag), barriers.iter().map(Barrier::name));
    Some(quote! {
        #[inline]
        fn visit_barriers(barriers: &mut Barriers, visit: &mut rt::Visit<'_>) {
            #(visit(#tags, &mut barriers.#fields);)*
        }
    })
}

/// The types `Barriers` and `Offer`, and the methods of `Graph` on them, if there are barriers.
pub(super) fn all(scope: &Scope<'_>) -> Option<(TokenStream, TokenStream)> {
    let barriers = barriers(scope);
    let mut checks = barriers.iter().map(Barrier::check);
    let last_check = checks.next_back()?;
    let fields = barriers.iter().map(Barrier::field);
    let (variants, arms): (Vec<_>, Vec<_>) = barriers.iter().flat_map(Barrier::offers).unzip();
    let tagged = stored::tagged(scope, quote!(Offer), barriers.iter().flat_map(Barrier::tags));
    let vis = scope.vis();
    let types = quote! {
        #[doc(hidden)]
        #[derive(Default)]
        #vis struct Barriers { #(#fields,)* }

        #[doc(hidden)]
        #vis enum Offer { #(#variants,)* }

        #tagged
    };
    let methods = quote! {
        #[inline]
        fn offer(barriers: &mut Barriers, offer: Offer, to: &mut rt::Frame<Self>) {
            match offer { #(#arms)* }
        }

        fn check_barriers(barriers: &Barriers) -> Result<(), rt::Unfilled> { #(#checks?;)* #last_check }
    };
    Some((types, methods))
}

impl<'s> Barrier<'s> {
    pub(super) fn new(scope: &'s Scope<'s>, index: usize) -> Self {
        let edge = &scope.graph.edges[index];
        Self { scope, index, edge, target: edge.branches[0].to[0] }
    }

    /// The statement by which `source` sends `message` to it.
    pub(super) fn offer_from(&self, source: ExecutorId, message: &TokenStream) -> TokenStream {
        let slot = self.edge.from.iter().take_while(|&&other| other != source).count();
        if self.item_type().is_some() {
            let (variant, slot) = (self.variant(None), Literal::usize_unsuffixed(slot));
            quote!(to.offer(Offer::#variant, (#slot, #message));)
        } else {
            let variant = self.variant(Some(slot));
            quote!(to.offer(Offer::#variant, #message);)
        }
    }

    /// The statement by which the sender of an `each` hands over its `list`.
    pub(super) fn offer_items(&self, list: &TokenStream) -> TokenStream {
        let variant = self.variant(Some(0));
        quote!(to.offer(Offer::#variant, #list);)
    }

    /// The statement by which the executor of an `each` gives its `result`, which is an `Option`.
    pub(super) fn offer_result(&self, result: &TokenStream) -> TokenStream {
        let variant = self.variant(Some(1));
        quote!(to.offer(Offer::#variant, (to.item, #result));)
    }

    fn collects(&self) -> bool {
        self.edge.kind == EdgeKind::Collect
    }

    fn input(&self) -> &Type {
        &self.scope.graph.executors[self.target].input
    }

    /// `T`, if the target takes a `Vec<T>` and not a tuple.
    fn item_type(&self) -> Option<TokenStream> {
        matches!(self.input(), Type::Container(..)).then(|| self.scope.ty(&self.input().parts()[0]))
    }

    fn name(&self) -> Ident {
        format_ident!("edge_{}", self.index)
    }

    fn variant(&self, slot: Option<usize>) -> Ident {
        format_ident!(
            "Edge{}{}",
            self.index,
            slot.map(|slot| format!("Slot{slot}")).unwrap_or_default()
        )
    }

    /// What it is stored under.
    fn tag(&self) -> String {
        self.scope.graph.barrier_name(self.edge)
    }

    /// Its variants of `Offer`, each with what that is stored under.
    fn tags(&self) -> Vec<(Ident, String)> {
        let of_slot = |slot| (self.variant(Some(slot)), format!("{} ({slot})", self.tag()));
        match self.item_type() {
            _ if self.collects() => vec![of_slot(0), of_slot(1)],
            Some(_) => vec![(self.variant(None), self.tag())],
            None => (0..self.edge.from.len()).map(of_slot).collect(),
        }
    }

    fn field(&self) -> TokenStream {
        let (name, tuple, width) = (
            self.name(),
            self.scope.ty(self.input()),
            Literal::usize_unsuffixed(self.edge.from.len()),
        );
        match self.item_type() {
            Some(result) if self.collects() => quote!(#name: rt::Collect<#result>),
            Some(item) => quote!(#name: rt::Gather<#item, #width>),
            None => quote!(#name: rt::Join<#tuple>),
        }
    }

    /// Its variants of `Offer`, each with the arm that takes it in.
    fn offers(&self) -> Vec<(TokenStream, TokenStream)> {
        let (name, send_all) = (self.name(), send(self.scope, self.target, &quote!(all)));
        let offer = |slot: Option<usize>,
                     ty: TokenStream,
                     pattern: TokenStream,
                     call: TokenStream| {
            let (variant, take_in) =
                (self.variant(slot), quote!(if let Some(all) = barriers.#name.#call { #send_all }));
            (quote!(#variant(#ty)), quote!(Offer::#variant(#pattern) => { #take_in }))
        };
        match self.item_type() {
            Some(result) if self.collects() => {
                let each = self.edge.from[0];
                let (item, variant) = (
                    self.scope.ty(&self.scope.graph.executors[each].input),
                    &self.scope.variants[each],
                );
                let (payload, each) =
                    (payload(self.scope, each, &quote!(item)), Literal::usize_unsuffixed(each));
                let message =
                    quote!(|tag, item| Message::#variant(rt::Item { tag, payload: #payload }));
                vec![
                    offer(
                        Some(0),
                        quote!(Vec<#item>),
                        quote!(items),
                        quote!(open(items, #message, to)),
                    ),
                    offer(
                        Some(1),
                        quote!((rt::Tag, Option<#result>)),
                        quote!(result),
                        quote!(offer(#each, result, to)),
                    ),
                ]
            }
            Some(item) => {
                vec![offer(
                    None,
                    quote!((usize, #item)),
                    quote!((slot, message)),
                    quote!(offer(slot, message)),
                )]
            }
            None => {
                let member = |(slot, ty)| {
                    let queue = Literal::usize_unsuffixed(slot);
                    let call = quote!(offer(|queues| &mut queues.#queue, message));
                    offer(Some(slot), self.scope.ty(ty), quote!(message), call)
                };
                self.input().parts().iter().enumerate().map(member).collect()
            }
        }
    }

    fn check(&self) -> TokenStream {
        let sources =
            self.edge.from.iter().map(|&source| &self.scope.graph.executors[source].name.value);
        let (name, target) = (self.name(), Literal::usize_unsuffixed(self.target));
        quote!(barriers.#name.check(#target, &[#(#sources),*]))
    }
}
