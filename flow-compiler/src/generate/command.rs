//! A whole program around a workflow, for `flow run`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Options;
use super::scope::has_own_types;
use crate::model::{HookKind, Program};

impl Program {
    /// What it needs of an application that no script can stand in for, as a phrase.
    pub fn need_of_rust(&self) -> Option<String> {
        if has_own_types(self) {
            return Some("the application's own types".to_owned());
        }
        self.graphs.iter().find_map(|graph| {
            let merge = graph.hooks.iter().find(|hook| hook.kind == HookKind::Merge)?;
            Some(format!("the Rust merge `{}` ({}:{})", merge.name, graph.file_name, merge.line))
        })
    }

    /// The workflow's module and a `main` that runs it with a script. That builds with the feature
    /// `command` of `flow_runtime`, unless there is a [`need_of_rust`](Self::need_of_rust).
    pub fn generate_command(&self) -> TokenStream {
        self.command(quote!(main::<workflow::graph::Graph>), TokenStream::new())
    }

    /// The same as [`generate_command`](Self::generate_command), for a run in a store of `flow_connect`.
    pub fn generate_stored_command(&self) -> TokenStream {
        let open = quote!(::flow_connect::store::SqlStore::open);
        self.command(quote!(main_stored::<workflow::graph::Graph, _>), open)
    }

    /// The same as [`generate_stored_command`](Self::generate_stored_command), for a run that is
    /// kept in memory, and only so that it can be reported.
    pub fn generate_recorded_command(&self) -> TokenStream {
        let open = quote!(async |_| Ok(::flow_runtime::durable::MemoryStore::new()));
        self.command(quote!(main_stored::<workflow::graph::Graph, _>), open)
    }

    fn command(&self, main: TokenStream, open: TokenStream) -> TokenStream {
        let module = self.generate(&Options {
            module: format_ident!("workflow"),
            visibility: TokenStream::new(),
            runtime: quote!(::flow_runtime),
        });
        let result_of = self.result_of(&quote!(::flow_runtime));
        quote! {
            #module

            fn main() -> ::std::process::ExitCode {
                ::flow_runtime::command::#main(#result_of, #open)
            }
        }
    }

    /// A function that turns a run's final state into data.
    pub(super) fn result_of(&self, runtime: &TokenStream) -> TokenStream {
        if self.is_action_file() {
            quote!(|outputs| outputs.clone().into_value())
        } else {
            quote!(#runtime::fx::to_value)
        }
    }
}
