//! The procedural macro behind `flow_runtime::include_workflow!`, which is the way to use it.

mod arguments;

use std::env;
use std::path::{Path, PathBuf};

use flow_compiler::{Options, Source, Style};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::arguments::Arguments;

/// Takes the path of the runtime crate, then the arguments of `include_workflow!`.
#[proc_macro]
pub fn expand_workflow(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    match Arguments::parse(input.into()) {
        Ok(arguments) => expand(&arguments),
        Err(span) => error(span, arguments::USAGE),
    }
    .into()
}

fn expand(Arguments { options, path, span }: &Arguments) -> TokenStream {
    let compilation = flow_compiler::compile(&base_folder(path, *span), path);
    let module = match compilation.result() {
        Ok(program) => program.generate(options),
        Err(diagnostics) => {
            let errors = diagnostics
                .iter()
                .map(|diagnostic| error(*span, &compilation.render(diagnostic, Style::Macro)));
            let Options { visibility, module, .. } = options;
            // rustc reports no missing names from a module that has a `compile_error!` in it.
            quote!(#visibility mod #module { #(#errors)* })
        }
    };
    // Cargo rebuilds the crate when a file that it includes changes.
    let files = compilation.sources().filter_map(Source::location).map(Path::to_string_lossy);
    quote!(#module #(const _: &[u8] = ::core::include_bytes!(#files);)*)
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
