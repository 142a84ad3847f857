//! What the host sees of request ports and sub-workflows.

use proc_macro2::TokenStream;
use quote::quote;

use super::data::Data;
use super::docs::{code, escape};
use super::scope::{Scope, has_own_types};
use crate::model::{Body, Executor, ExecutorId, GraphId};

/// The ports, and the sub-workflows that have one at any depth.
fn askers<'s>(scope: &Scope<'s>) -> Vec<(ExecutorId, &'s Executor)> {
    let has_requests = scope.layout.program.graphs_with_requests();
    let executors = scope.graph.executors.iter().enumerate();
    executors.filter(|(_, executor)| executor.asks(&has_requests)).collect()
}

fn child_of(executor: &Executor) -> Option<GraphId> {
    if let Body::Workflow(child) = executor.body { Some(child) } else { None }
}

fn variant_docs(executor: &Executor) -> String {
    let description = executor.description.as_deref().map(|text| format!("{}\n\n", escape(text)));
    format!("{}From {}.", description.unwrap_or_default(), code(&executor.name.value))
}

/// The enums `Request` and `Question`, and the method `Graph::requests`.
pub(super) fn requests(scope: &Scope<'_>) -> Option<(TokenStream, TokenStream)> {
    let askers = Some(askers(scope)).filter(|askers| !askers.is_empty())?;
    let variants = |ty: &dyn Fn(&Executor) -> TokenStream| {
        askers
            .iter()
            .map(|&(id, executor)| {
                (scope.variants[id].clone(), variant_docs(executor), ty(executor))
            })
            .collect::<Vec<_>>()
    };
    let asks = variants(&|executor| match child_of(executor)
        .map(|child| scope.wiring_item(child, "Request"))
    {
        Some(inner) => quote!(#inner<'a>),
        None => {
            let (question, answer) = (scope.ty(&executor.input), scope.ty(&executor.message));
            quote!(rt::Ask<'a, #question, #answer>)
        }
    });
    let questions = variants(&|e| {
        child_of(e).map_or_else(|| scope.ty(&e.input), |child| scope.wiring_item(child, "Question"))
    });
    let is_plain =
        scope.types.traits_of_all(askers.iter().map(|(_, executor)| &executor.input)).is_plain;
    let request = Data {
        borrows: true,
        ..Data::variants("Request", "A request that awaits its answer.", asks)
    }
    .with_debug(scope, is_plain);
    let question = Data::variants("Question", "A copy of what a request asks.", questions)
        .with_debug(scope, is_plain);

    let names = askers.iter().map(|&(id, _)| &scope.variants[id]);
    let (copies, visits): (Vec<_>, Vec<_>) = names
        .clone()
        .zip(&askers)
        .map(|(name, (_, executor))| (name, executor, executor.each.map(|_| quote!(.payload))))
        .map(|(name, executor, payload)| match child_of(executor) {
            Some(_) => (
                quote!(Self::#name(inner) => inner.question().map(Question::#name),),
                quote!(Message::#name(run) => run #payload.requests(&mut |inner| visit(Request::#name(inner))),),
            ),
            None => (
                quote!(Self::#name(ask) => rt::try_clone!(ask.message()).map(Question::#name),),
                quote!(Message::#name(port) => visit(Request::#name(port #payload.ask())),),
            ),
        })
        .unzip();
    let untyped = untyped(scope, &askers);
    let items = quote! {
        #request
        #question
        #untyped
        impl rt::Pending for Request<'_> {
            type Question = Question;
            fn ticket(&mut self) -> &mut rt::Ticket {
                match self { #(Self::#names(request) => request.ticket(),)* }
            }
            fn question(&self) -> Option<Question> {
                match self { #(#copies)* }
            }
        }
    };
    let others = (askers.len() < scope.graph.executors.len())
        .then(|| quote!(_ => ::std::unreachable!("only requests are parked"),));
    let method = quote! {
        fn requests<'a>(parked: &'a mut Message, visit: &mut dyn FnMut(Self::Request<'a>)) {
            match parked { #(#visits)* #others }
        }
    };
    Some((items, method))
}

/// The conversion through which a script answers a `Request`.
fn untyped(scope: &Scope<'_>, askers: &[(ExecutorId, &Executor)]) -> TokenStream {
    let (bounds, arms): (Vec<_>, Vec<_>) = askers
        .iter()
        .map(|&(id, executor)| {
            let variant = &scope.variants[id];
            if let Some(child) = child_of(executor) {
                let inner = scope.wiring_item(child, "Request");
                return (
                    quote!(#inner<'a>: Into<rt::AnyRequest<'a>>),
                    quote!(Request::#variant(inner) => inner.into(),),
                );
            }
            let (question, answer) = (scope.ty(&executor.input), scope.ty(&executor.message));
            let (port, response) =
                (&executor.name.value, scope.types.show(&executor.message).to_string());
            (
                quote!(rt::Ask<'a, #question, #answer>: rt::UntypedAsk),
                quote!(Request::#variant(ask) => Self::port(#port, #response, ask),),
            )
        })
        .unzip();
    // An application's own types need serde's traits only if a script is used.
    let bounds = has_own_types(scope.layout.program).then(|| quote!(where #(#bounds,)*));
    quote! {
        impl<'a> From<Request<'a>> for rt::AnyRequest<'a> #bounds {
            fn from(request: Request<'a>) -> Self {
                match request { #(#arms)* }
            }
        }
    }
}

/// The enum `SubEvent`, if there are sub-workflows.
pub(super) fn sub_events(scope: &Scope<'_>) -> Option<TokenStream> {
    let children = || {
        scope
            .graph
            .executors
            .iter()
            .zip(&*scope.variants)
            .filter_map(|(e, name)| Some((e, name, child_of(e)?)))
    };
    children().next()?;
    let variants = children().map(|(executor, name, child)| {
        let graph = scope.wiring_item(child, "Graph");
        (name.clone(), variant_docs(executor), quote!(rt::Event<#graph>))
    });
    let is_plain =
        scope.types.traits_of_all(children().map(|(executor, ..)| &executor.message)).is_plain;
    Some(
        Data::variants("SubEvent", "An event of a sub-workflow.", variants)
            .with_debug(scope, is_plain),
    )
}
