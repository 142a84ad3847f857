//! The module `graph`: the message types, and the impl of `Graph` that names them.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::data::Data;
use super::docs::{self, code};
use super::scope::Scope;
use super::{barriers, bindings, computed, dispatch, requests, route, state, stored, supervision};
use crate::model::{Body, Shape, TypeId};

/// The distance between the tags of `Message`. Sparse tags compile to a search by comparisons, which
/// the processor predicts far more reliably than a jump through a table.
const TAG_STRIDE: usize = 17;

/// The module, and the names in it that an application has use for.
pub(super) fn module(scope: &Scope<'_>) -> (TokenStream, Vec<Ident>) {
    let (vis, runtime) = (scope.vis(), scope.layout.runtime);
    let (message, sent, output) = (message(scope), sent(scope), output(scope));
    let (shared, private) = (state::shared(scope), state::private(scope));
    let (requests, requests_method) = requests::requests(scope).unzip();
    let sub_events = requests::sub_events(scope);
    let (barriers, barriers_method) = barriers::all(scope).unzip();

    let or_never = |is_there: bool, name: TokenStream| {
        if is_there { name } else { quote!(::std::convert::Infallible) }
    };
    let or_unit = |is_there: bool, name: TokenStream| if is_there { name } else { quote!(()) };
    let (input_type, output_type) =
        (scope.ty(&scope.graph.input_type()), scope.ty(&scope.graph.output_type));
    let state_type = or_unit(shared.is_some(), quote!(State));
    let request_type = or_never(requests.is_some(), quote!(Request<'a>));
    let question_type = or_never(requests.is_some(), quote!(Question));
    let sub_event_type = or_never(sub_events.is_some(), quote!(SubEvent));
    let write_type = or_never(shared.is_some(), quote!(Write));
    let private_type = or_never(private.is_some(), quote!(Private));
    let offer_type = or_never(barriers.is_some(), quote!(Offer));
    let barriers_type = or_unit(barriers.is_some(), quote!(Barriers));
    let (constants, methods) = (constants(scope), methods(scope));
    let (dispatch, bind, bindings) =
        (dispatch::impls(scope), state::bind_impl(scope), bindings::all(scope));

    let (storable, supervision) = (stored::storable(scope), supervision::members(scope));
    let formulas = computed::functions(scope);
    let fx = (!formulas.is_empty()).then(|| {
        quote!(
            use rt::fx;
        )
    });

    let has_serde = |id: &TypeId| {
        scope.types[*id].home == scope.id && !matches!(scope.types[*id].shape, Shape::Alias(_))
    };
    let uses_serde = shared.is_some()
        || scope.graph.declared.iter().chain(&route::outputs_enum(scope)).any(has_serde);
    let serde = uses_serde.then(|| {
        quote!(
            pub(super) use rt::serde;
        )
    });

    let exports = [
        ("Graph", true),
        ("Output", output.is_some()),
        ("Question", requests.is_some()),
        ("Request", requests.is_some()),
        ("Sent", true),
        ("State", shared.is_some()),
        ("SubEvent", sub_events.is_some()),
    ];
    let module = quote! {
        /// The workflow's messages and wiring.
        pub mod graph {
            use #runtime::wiring as rt;
            #fx
            #serde

            /// Stands for this workflow in the runtime's types.
            #[derive(Debug)]
            #vis struct Graph;

            #output #sent #requests #sub_events #shared #message #private #barriers

            impl rt::Graph for Graph {
                type Input = #input_type;
                type Output = #output_type;
                type State = #state_type;
                type Sent = Sent;
                type Request<'a> = #request_type;
                type Question = #question_type;
                type SubEvent = #sub_event_type;
                type Message = Message;
                type Write = #write_type;
                type Private = #private_type;
                type Offer = #offer_type;
                type Barriers = #barriers_type;
                #constants
                #methods
                #requests_method
                #barriers_method
                #supervision
            }

            #bind
            #storable
            #dispatch
            #formulas
            #bindings
        }
    };
    (
        module,
        exports
            .into_iter()
            .filter(|&(_, is_there)| is_there)
            .map(|(name, _)| format_ident!("{name}"))
            .collect(),
    )
}

fn message(scope: &Scope<'_>) -> TokenStream {
    let executors = scope.graph.executors.iter().zip(&*scope.variants).enumerate();
    let variants = executors.map(|(position, (executor, name))| {
        let input = scope.ty(&executor.input);
        let payload = match executor.body {
            Body::Port => {
                let answer = scope.ty(&executor.message);
                quote!(rt::Port<#input, #answer>)
            }
            Body::Workflow(child) => {
                let graph = scope.wiring_item(child, "Graph");
                quote!(rt::SubRun<#input, #graph>)
            }
            _ => input,
        };
        let payload = if executor.each.is_some() { quote!(rt::Item<#payload>) } else { payload };
        let tag = Literal::usize_unsuffixed(position * TAG_STRIDE);
        quote!(#name(#payload) = #tag,)
    });
    let vis = scope.vis();
    // A tag of its own is quicker to read and to copy around than one folded into a payload.
    quote!(#[doc(hidden)] #[repr(usize)] #vis enum Message { #(#variants)* })
}

fn sent(scope: &Scope<'_>) -> TokenStream {
    let executors = scope.graph.executors.iter().zip(&*scope.variants);
    let variants = executors.map(|(executor, name)| {
        (name.clone(), format!("From {}.", code(&executor.name.value)), scope.ty(&executor.message))
    });
    let data = Data::variants("Sent", "A message, by the executor that sent it.", variants);
    let messages = scope.graph.executors.iter().map(|executor| &executor.message);
    data.with_debug(scope, scope.types.traits_of_all(messages).is_plain)
}

fn output(scope: &Scope<'_>) -> Option<TokenStream> {
    let def = &scope.types[route::outputs_enum(scope)?];
    let (docs, members) =
        (docs::comment("An output, by the executor that produced it."), def.shape.members());
    Some(
        Data::of_members(scope, docs, format_ident!("Output"), true, members)
            .with_all_traits(scope, members, def.traits),
    )
}

fn constants(scope: &Scope<'_>) -> TokenStream {
    let graph = scope.graph;
    let (name, file, max_steps) =
        (&graph.name, &graph.file_name, Literal::u64_unsuffixed(graph.max_steps));
    let executors = graph.executors.iter().map(|executor| {
        let (name, line) = (&executor.name.value, Literal::usize_unsuffixed(executor.line));
        quote!(rt::ExecutorInfo::new(#name, #file, #line))
    });
    quote! {
        const NAME: &'static str = #name;
        const MAX_STEPS: u64 = #max_steps;
        const EXECUTORS: &'static [rt::ExecutorInfo] = &[#(#executors),*];
    }
}

fn methods(scope: &Scope<'_>) -> TokenStream {
    let first = scope.graph.start.map(|start| {
        let (name, payload) =
            (&scope.variants[start], route::payload(scope, start, &quote!(input)));
        quote!(Message::#name(#payload))
    });
    let (state, names) = (state::initial(scope), &*scope.variants);
    let tags = (0..names.len()).map(|position| Literal::usize_unsuffixed(position * TAG_STRIDE));
    let stride = Literal::usize_unsuffixed(TAG_STRIDE);
    quote! {
        fn start(input: Self::Input) -> Message { #first }

        fn initial_state() -> Self::State { #state }

        #[inline]
        fn target(message: &Message) -> usize {
            let tag = match message { #(Message::#names(_) => #tags,)* };
            tag / #stride
        }
    }
}
