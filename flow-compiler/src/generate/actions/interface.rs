//! The structs `Inputs` and `Outputs`.

use proc_macro2::TokenStream;
use quote::quote;

use super::field_names;
use crate::fx::rust_type;
use crate::generate::docs::{self, code};
use crate::generate::operand::{Operands, parameter};
use crate::generate::scope::Scope;
use crate::model::{Actions, Input, OUTPUTS, Operand};

pub(super) fn inputs(scope: &Scope<'_>, actions: &Actions) -> TokenStream {
    let fields = field_names(actions.inputs.iter().map(|input| input.name.value.clone()));
    let (definitions, values): (Vec<_>, Vec<_>) = actions
        .inputs
        .iter()
        .zip(&fields)
        .map(|(Input { name, description, kind, is_required }, field)| {
            let ty = match *kind {
                "String" => quote!(String),
                "Integer" => quote!(i64),
                "Number" => quote!(fx::Decimal),
                "Boolean" => quote!(bool),
                "Array" => quote!(fx::Table),
                "Object" => quote!(fx::Record),
                _ => quote!(fx::Value),
            };
            let (ty, value) = match *kind {
                "Any" => (ty, quote!(inputs.#field)),
                _ if *is_required => (ty, quote!(inputs.#field.into())),
                _ => (
                    quote!(Option<#ty>),
                    quote!(inputs.#field.map(fx::Value::from).unwrap_or_default()),
                ),
            };
            let (docs, name) =
                (docs::described(description.as_deref(), &code(&name.value)), &name.value);
            (quote!(#docs pub #field: #ty), quote!((#name, #value)))
        })
        .unzip();
    let default = actions.inputs.iter().all(|input| !input.is_required).then(|| quote!(, Default));
    let body = quote!(Self::of([#(#values),*]));
    let (vis, inputs) = (scope.vis(), parameter("inputs", &body));
    quote! {
        /// `Workflow.Inputs`. Start a run with `inputs.into()`.
        #[derive(Clone, Debug #default, PartialEq)]
        #vis struct Inputs { #(#definitions,)* }

        impl From<Inputs> for rt::Input {
            fn from(#inputs: Inputs) -> Self { #body }
        }
    }
}

/// The struct, and the method `Program::outputs`.
pub(super) fn outputs(operands: &Operands<'_>, actions: &Actions) -> (TokenStream, TokenStream) {
    let outputs: Vec<_> = actions
        .variables
        .iter()
        .enumerate()
        .filter(|(_, variable)| variable.scope == OUTPUTS)
        .collect();
    let names: Vec<_> = outputs.iter().map(|(_, variable)| &variable.name.value).collect();
    let fields = field_names(names.iter().map(|&name| name.clone()));
    let docs = names.iter().map(|name| docs::comment(&code(name)));
    let types = outputs.iter().map(|(_, variable)| rust_type(&variable.ty));
    let copies = outputs
        .iter()
        .map(|(id, variable)| operands.as_type(&Operand::Variable(*id), &variable.ty));
    let values = outputs.iter().zip(&fields).map(|((_, variable), field)| {
        if crate::model::is_scalar(&variable.ty) {
            quote!(self.#field.into())
        } else {
            quote!(self.#field)
        }
    });
    let vis = operands.scope.vis();
    let definition = quote! {
        /// `Workflow.Outputs`, which is the run's state. What no action has set is blank.
        #[derive(Clone, Debug, Default, PartialEq)]
        #vis struct Outputs { #(#docs pub #fields: #types,)* }

        impl Outputs {
            /// A record with the names that the file uses. Fails if that is past the limits on size.
            pub fn into_value(self) -> fx::Result<fx::Value> { rt::record([#((#names, #values)),*]) }
        }
    };
    let body = quote!(Outputs { #(#fields: #copies),* });
    let v = parameter("v", &body);
    (definition, quote!(fn outputs(#v: &Variables) -> Outputs { #body }))
}
