//! The procedural macros behind those of `flow_runtime`, which are the way to use them.

mod arguments;
mod scenarios;

use std::env;
use std::path::{Path, PathBuf};

use flow_compiler::{Compilation, Options, Source, Style};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::arguments::Arguments;

/// Takes the path of the runtime crate, then the arguments of `include_workflow!`.
#[proc_macro]
pub fn expand_workflow(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    const USAGE: &str = r#"expected `include_workflow!("file.yaml")` or `include_workflow!(pub mod name = "file.yaml")`"#;
    let arguments = Arguments::parse(input.into(), None);
    arguments.as_ref().map_or_else(|&span| error(span, USAGE), expand).into()
}

/// Takes the path of the runtime crate, then the arguments of `include_scenarios!`.
#[proc_macro]
pub fn expand_scenarios(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    const USAGE: &str =
        r#"expected `include_scenarios!("folder")` or `include_scenarios!(mod name = "folder")`"#;
    let arguments = Arguments::parse(input.into(), Some("scenarios"));
    arguments.as_ref().map_or_else(|&span| error(span, USAGE), scenarios::expand).into()
}

fn expand(Arguments { options, path, span }: &Arguments) -> TokenStream {
    let compilation = flow_compiler::compile(&base_folder(path, *span), path);
    let module = match compilation.result() {
        Ok(program) => program.generate(options),
        Err(_) => {
            let (Options { visibility, module, .. }, errors) =
                (options, errors(&compilation, *span));
            // rustc reports no missing names from a module that has a `compile_error!` in it.
            quote!(#visibility mod #module { #errors })
        }
    };
    let triggers = rebuild_triggers(&compilation);
    quote!(#module #triggers)
}

fn errors<T>(compilation: &Compilation<T>, span: Span) -> TokenStream {
    let mistakes = compilation.result().err().unwrap_or_default().iter();
    mistakes.map(|mistake| error(span, &compilation.render(mistake, Style::Macro))).collect()
}

/// Cargo rebuilds the crate when a file that it includes changes.
fn rebuild_triggers<T>(compilation: &Compilation<T>) -> TokenStream {
    let files = compilation.sources().filter_map(Source::location).map(Path::to_string_lossy);
    quote!(#(const _: &[u8] = ::core::include_bytes!(#files);)*)
}

/// The crate's folder or, if the file is not there, the nearest package folder above the caller.
/// The two differ when a tool such as `trybuild` compiles a file from a manifest of its own.
fn base_folder(path: &Path, caller: Span) -> PathBuf {
    let manifest = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    if manifest.join(path).exists() {
        return manifest;
    }
    let file = caller.unwrap().local_file().and_then(|file| std::path::absolute(file).ok());
    let package = file
        .iter()
        .flat_map(|file| file.ancestors())
        .find(|folder| folder.join("Cargo.toml").exists());
    package.map_or(manifest, Path::to_owned)
}

fn error(span: Span, message: &str) -> TokenStream {
    quote_spanned!(span=> ::core::compile_error! { #message })
}
