//! The barriers of a graph: their buffers, and the messages on their way to them.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::route::send;
use super::scope::Scope;
use super::stored;
use crate::model::{Edge, EdgeKind, ExecutorId, Type};

/// A barrier, by the position of its edge.
pub(super) struct Barrier<'s> {
    scope: &'s Scope<'s>,
    index: usize,
    edge: &'s Edge,
    target: ExecutorId,
}

fn barriers<'s>(scope: &'s Scope<'s>) -> Vec<Barrier<'s>> {
    let edges = scope.graph.edges.iter().enumerate();
    let barriers = edges.filter(|(_, edge)| edge.kind == EdgeKind::Barrier);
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
        self.item_type().map_or_else(
            || quote!(#name: rt::Join<#tuple>),
            |item| quote!(#name: rt::Gather<#item, #width>),
        )
    }

    /// Its variants of `Offer`, each with the arm that takes it in.
    fn offers(&self) -> Vec<(TokenStream, TokenStream)> {
        let (name, send_all) = (self.name(), send(self.scope, self.target, &quote!(all)));
        let offer = |variant: Ident, ty: TokenStream, pattern: TokenStream, slot: TokenStream| {
            let take_in =
                quote!(if let Some(all) = barriers.#name.offer(#slot, message) { #send_all });
            (quote!(#variant(#ty)), quote!(Offer::#variant(#pattern) => { #take_in }))
        };
        if let Some(item) = self.item_type() {
            return vec![offer(
                self.variant(None),
                quote!((usize, #item)),
                quote!((slot, message)),
                quote!(slot),
            )];
        }
        let member = |(slot, ty)| {
            let queue = Literal::usize_unsuffixed(slot);
            offer(
                self.variant(Some(slot)),
                self.scope.ty(ty),
                quote!(message),
                quote!(|queues| &mut queues.#queue),
            )
        };
        self.input().parts().iter().enumerate().map(member).collect()
    }

    fn check(&self) -> TokenStream {
        let sources =
            self.edge.from.iter().map(|&source| &self.scope.graph.executors[source].name.value);
        let (name, target) = (self.name(), Literal::usize_unsuffixed(self.target));
        quote!(barriers.#name.check(#target, &[#(#sources),*]))
    }
}
