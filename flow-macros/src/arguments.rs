//! The macro's arguments. They are few enough to read without `syn`, which is slow to build.

use std::path::{Path, PathBuf};

use flow_compiler::Options;
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

pub(crate) struct Arguments {
    pub(crate) options: Options,
    pub(crate) path: PathBuf,
    /// That of the path, where errors in the file are reported.
    pub(crate) span: Span,
}

impl Arguments {
    /// The error is the place that does not fit. Unless the arguments name the module, it is called
    /// `module`, or else after the file.
    pub(crate) fn parse(input: TokenStream, module: Option<&str>) -> Result<Self, Span> {
        let mut tokens = ungroup(input);
        tokens.pop_if(|last| is_punct(last, ','));
        let [runtime, naming @ .., literal] = tokens.as_slice() else {
            return Err(Span::call_site());
        };
        let path =
            PathBuf::from(litrs::StringLit::try_from(literal).map_err(|_| literal.span())?.value());
        let named = Options::for_file(module.map_or(&path, Path::new));
        let mut options = Options { runtime: runtime.clone().into(), ..named };
        match naming {
            [] => {}
            [visibility @ .., TokenTree::Ident(keyword), TokenTree::Ident(name), equals]
                if keyword == "mod" && is_punct(equals, '=') =>
            {
                options.visibility = visibility.iter().cloned().collect();
                options.module = name.clone();
            }
            [first, ..] => return Err(first.span()),
        }
        Ok(Self { options, path, span: literal.span() })
    }
}

/// A `macro_rules!` caller passes each of its fragments in an invisible group.
fn ungroup(stream: TokenStream) -> Vec<TokenTree> {
    let open = |token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => ungroup(group.stream()),
        token => vec![token],
    };
    stream.into_iter().flat_map(open).collect()
}

fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}
