//! From a message to the call of its executor.

use std::ops::Range;

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::bindings::handler_trait;
use super::scope::Scope;
use crate::model::{Body, ExecutorId};

/// The most arms in one `async` match. See `flow_runtime::wiring::Dispatch`.
const GROUP_SIZE: usize = 32;

pub(super) fn impls(scope: &Scope<'_>) -> TokenStream {
    let count = scope.graph.executors.len();
    if count <= GROUP_SIZE {
        return group(scope, &quote!(Graph), 0..count);
    }
    let starts = (0..count).step_by(GROUP_SIZE);
    let names: Vec<_> = starts.clone().map(|start| format_ident!("From{start}")).collect();
    let groups = starts
        .clone()
        .zip(&names)
        .map(|(start, name)| group(scope, &quote!(#name), start..count.min(start + GROUP_SIZE)));
    // The last group takes the rest.
    let mut patterns: Vec<_> =
        starts.skip(1).map(Literal::usize_unsuffixed).map(|end| quote!(..#end)).collect();
    patterns.push(quote!(_));
    let body = quote! {
        match <Self as rt::Graph>::target(&message) {
            #(#patterns => #names::invoke(app, message, call).await,)*
        }
    };
    let (vis, outer) = (
        scope.vis(),
        dispatch(&quote!(Graph), quote!(#(#names: rt::Dispatch<Graph, A>,)*), true, body),
    );
    quote!(#outer #(#[doc(hidden)] #vis struct #names; #groups)*)
}

fn group(scope: &Scope<'_>, name: &TokenStream, executors: Range<ExecutorId>) -> TokenStream {
    let others = (executors.len() < scope.graph.executors.len())
        .then(|| quote!(_ => ::std::unreachable!("a message for another group"),));
    let mut bounds = Vec::new();
    let arms: Vec<_> = executors.map(|id| arm(scope, id, &mut bounds)).collect();
    dispatch(
        name,
        quote!(#(#bounds,)*),
        !bounds.is_empty(),
        quote!(match message { #(#arms)* #others }),
    )
}

fn dispatch(
    name: &TokenStream,
    bounds: TokenStream,
    uses_app: bool,
    body: TokenStream,
) -> TokenStream {
    let app = if uses_app { quote!(app) } else { quote!(_) };
    quote! {
        impl<A: Sync> rt::Dispatch<Graph, A> for #name where #bounds {
            #[inline]
            async fn invoke(#app: &A, message: Message, call: rt::Call<'_, Graph>) -> rt::Invoked<Graph> {
                #body
            }
        }
    }
}

/// Adds to `bounds` what the arm needs of the application.
fn arm(scope: &Scope<'_>, id: ExecutorId, bounds: &mut Vec<TokenStream>) -> TokenStream {
    let (executor, name) = (&scope.graph.executors[id], &scope.variants[id]);
    let call = match &executor.body {
        Body::Handler(handler) => {
            let (item, handles) = (scope.executor(id), handler_trait(scope, id));
            bounds.push(quote!(A: #handles));
            if handler.sends {
                quote!(call.sending(app, #item, input).await)
            } else {
                quote!(call.returning(app, #item, input, Sent::#name).await)
            }
        }
        Body::Workflow(child) => {
            let graph = scope.wiring_item(*child, "Graph");
            bounds.push(quote!(#graph: rt::Bind<A>));
            quote!(call.nesting(app, input, Message::#name, Sent::#name, SubEvent::#name).await)
        }
        Body::Port | Body::Unknown => quote!(call.asking(input, Message::#name, Sent::#name)),
    };
    quote!(Message::#name(input) => #call,)
}
