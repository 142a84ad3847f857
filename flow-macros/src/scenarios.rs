//! `include_scenarios!`.

use std::path::{Path, PathBuf};

use flow_compiler::{Files, Options, ScenarioFile, Search};
use proc_macro2::TokenStream;
use quote::quote;

use crate::arguments::Arguments;
use crate::{base_folder, error, errors, rebuild_triggers};

pub(crate) fn expand(Arguments { options, path, span }: &Arguments) -> TokenStream {
    let base = base_folder(path, *span);
    let folder = base.join(path);
    let mut search = match Search::of(&folder) {
        Ok(search) => search,
        Err(problem) => return error(*span, &problem.to_string()),
    };
    search.files.retain(|file| ScenarioFile::is_named(file));
    if search.files.is_empty() {
        return error(*span, &format!("there is no `*.test.yaml` in `{}`", folder.display()));
    }
    let shown = |file: &PathBuf| file.strip_prefix(&base).unwrap_or(file).to_owned();
    let suite = Files::under(&base).suite(&search.files.iter().map(shown).collect::<Vec<_>>());

    let of_files = suite.files.iter().map(|file| [errors(file, *span), rebuild_triggers(file)]);
    let workflows = suite.subjects.iter().map(|subject| &subject.compilation);
    let of_workflows = workflows.map(|it| [errors(it, *span), rebuild_triggers(it)]);
    let errors_and_triggers = of_files.chain(of_workflows).flatten();
    let (tests, guard) = (suite.generate_tests(options), guard(options, &folder, &search));
    let Options { visibility, module, .. } = options;
    quote!(#visibility mod #module { #(#errors_and_triggers)* #tests #guard })
}

fn guard(Options { runtime, .. }: &Options, folder: &Path, search: &Search) -> TokenStream {
    let (folder, endings) = (folder.to_string_lossy(), ScenarioFile::ENDINGS);
    let seen = search.files.iter().chain(&search.passed_over).map(|path| path.to_string_lossy());
    quote! {
        #[test]
        fn no_file_is_newer_than_the_build() {
            #runtime::scenario::assert_all_built(#folder, &[#(#endings),*], &[#(#seen),*]);
        }
    }
}
