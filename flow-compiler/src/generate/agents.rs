//! What a file declares of an agent, as constants.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use crate::model::{Agent, AgentModel, Function, ModelOption, Piece, Server, Setting, json_schema};
use crate::names::Case;

/// An `rt::Declaration`, which names only what the file does.
pub(super) fn declaration(agent: &Agent) -> TokenStream {
    let AgentModel { id, provider, endpoint, key, reference, is_anonymous, options } = &agent.model;
    let given = |pieces: &Setting| (!pieces.is_empty()).then(|| setting(pieces));
    let list = |items: Vec<TokenStream>| (!items.is_empty()).then(|| quote!(&[#(#items),*]));
    let provider = provider.map(|variant| format_ident!("{variant}"));
    let schema = agent.output.as_ref().map(|(output, _)| json_schema::of_reply(output));
    let max_turns = agent.max_turns.map(Literal::u64_unsuffixed);
    let fields = [
        ("instructions", given(&agent.instructions)),
        ("model", given(id)),
        ("provider", provider.map(|provider| quote!(Some(rt::Provider::#provider)))),
        ("endpoint", given(endpoint)),
        ("key", given(key)),
        ("reference", given(reference)),
        ("is_anonymous", is_anonymous.then(|| quote!(true))),
        ("options", (!options.is_empty()).then(|| model_options(options))),
        ("schema", schema.map(|schema| quote!(Some(#schema)))),
        ("functions", list(agent.functions.iter().map(function).collect())),
        ("servers", list(agent.servers.iter().map(server).collect())),
        ("max_turns", max_turns.map(|max_turns| quote!(#max_turns))),
    ];
    let fields = fields.into_iter().filter_map(|(name, value)| {
        let name = format_ident!("{name}");
        value.map(|value| quote!(#name: #value,))
    });
    let name = &agent.name.value;
    quote!(rt::Declaration { name: #name, #(#fields)* ..rt::Declaration::PLAIN })
}

/// An `rt::Setting`.
pub(super) fn setting(pieces: &Setting) -> TokenStream {
    let pieces = pieces.iter().map(|piece| match piece {
        Piece::Text(text) => quote!(rt::Piece::Text(#text)),
        Piece::Env(name, None) => quote!(rt::Piece::Env(#name, None)),
        Piece::Env(name, Some(default)) => quote!(rt::Piece::Env(#name, Some(#default))),
    });
    quote!(&[#(#pieces),*])
}

fn model_options(options: &[(&str, ModelOption)]) -> TokenStream {
    let fields = options.iter().map(|(key, _)| Case::Snake.ident(key));
    let values = options.iter().map(|(_, option)| match option {
        ModelOption::Float(number) => quote!(#number),
        ModelOption::Integer(number) => quote!(#number),
        ModelOption::Flag(flag) => quote!(#flag),
        ModelOption::Texts(texts) => quote!(&[#(#texts),*]),
        ModelOption::Mode(variant) => {
            let variant = format_ident!("{variant}");
            quote!(rt::ToolMode::#variant)
        }
    });
    quote!({ let mut options = rt::ModelOptions::NONE; #(options.#fields = Some(#values);)* options })
}

fn function(function: &Function) -> TokenStream {
    let Function { name, description, parameters, needs_approval, .. } = function;
    let (name, parameters) = (&name.value, json_schema::of_arguments(parameters));
    quote! {
        rt::Function { name: #name, description: #description, parameters: #parameters, needs_approval: #needs_approval }
    }
}

fn server(Server { name, url, headers, connection, allowed, unattended }: &Server) -> TokenStream {
    let (name, url, connection) = (&name.value, setting(url), setting(connection));
    let (names, values): (Vec<_>, Vec<_>) =
        headers.iter().map(|(name, value)| (name, setting(value))).unzip();
    let [allowed, unattended] = [allowed, unattended]
        .map(|tools| tools.as_ref().map_or(quote!(None), |tools| quote!(Some(&[#(#tools),*]))));
    quote! {
        rt::Server {
            name: #name,
            url: #url,
            headers: &[#((#names, #values)),*],
            connection: #connection,
            allowed: #allowed,
            unattended: #unattended,
        }
    }
}
