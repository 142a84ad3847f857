//! What the runtime needs to store a run of a graph by its names.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::data::OwnTypes;
use super::scope::Scope;
use super::{barriers, state};

/// The impl of `Storable`. Its bounds are checked only where a store is used.
pub(super) fn storable(scope: &Scope<'_>) -> TokenStream {
    let bounds = OwnTypes::of_run(scope).serde_bounds(&quote!(rt::serde));
    let (variants, names) =
        (&*scope.variants, scope.graph.executors.iter().map(|it| &it.name.value));
    let (state, barriers) = (state::visitor(scope), barriers::visitor(scope));
    quote! {
        impl rt::Storable for Graph where #bounds {
            #[inline]
            fn payload(message: &mut Message) -> &mut dyn rt::Payload {
                match message { #(Message::#variants(payload) => payload,)* }
            }

            #[inline]
            fn load_message(from: &rt::StoredMessage<'_>) -> rt::Fit<Message> {
                match from.to.as_str() {
                    #(#names => from.load(Message::#variants),)*
                    _ => from.homeless(),
                }
            }

            #state
            #barriers

            #[inline]
            fn untyped(request: Self::Request<'_>) -> rt::AnyRequest<'_> { request.into() }
        }
    }
}

/// The impl of `Tagged` for the enum `name`, given each variant with the name that it is stored under.
pub(super) fn tagged(
    scope: &Scope<'_>,
    name: TokenStream,
    variants: impl IntoIterator<Item = (Ident, String)>,
) -> TokenStream {
    let bounds = OwnTypes::of_run(scope).serde_bounds(&quote!(rt::serde));
    let (variants, tags): (Vec<_>, Vec<_>) = variants.into_iter().unzip();
    quote! {
        impl rt::Tagged for #name where #bounds {
            #[inline]
            fn tag(&self) -> &'static str {
                match self { #(Self::#variants(_) => #tags,)* }
            }

            #[inline]
            fn content(&mut self) -> rt::Fit<String> {
                match self { #(Self::#variants(content) => rt::to_json(content),)* }
            }

            #[inline]
            fn load(tag: &str, content: &str) -> Option<rt::Fit<Self>> {
                match tag {
                    #(#tags => Some(rt::from_json(content).map(Self::#variants)),)*
                    _ => None,
                }
            }
        }
    }
}
