//! Finding, writing and compiling the files that the tests use.

use std::fs;
use std::path::{Path, PathBuf};

use flow_compiler::{Code, Compilation, Diagnostic, Options, Style};

/// The workflow files directly inside one folder of `cases`.
pub fn cases(folder: &str) -> Vec<PathBuf> {
    files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compiler/cases").join(folder))
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = entries.filter(|path| path.is_file()).collect();
    assert!(!files.is_empty(), "no cases in {}", folder.display());
    files.sort();
    files
}

pub fn compile(file: &Path) -> Compilation {
    flow_compiler::compile(file.parent().unwrap(), Path::new(file.file_name().unwrap()))
}

pub fn errors(compilation: &Compilation) -> &[Diagnostic] {
    compilation.result().err().unwrap_or_default()
}

pub fn codes(compilation: &Compilation) -> Vec<Code> {
    errors(compilation).iter().map(|error| error.code).collect()
}

/// The generated Rust, which must parse. Panics with the errors if there is none.
pub fn generated(compilation: &Compilation) -> String {
    let program = compilation.result().unwrap_or_else(|errors| panic!("refused: {errors:#?}"));
    let tokens = program.generate(&Options::for_file(Path::new("case.yaml")));
    syn::parse2::<syn::File>(tokens.clone()).expect("generated code parses");
    tokens.to_string()
}

/// Does all that a front end would do with the result, whichever it is.
pub fn use_result(compilation: &Compilation) {
    let length = compilation.sources().next().map_or(0, |source| source.text().len());
    for symbol in (0..16).filter_map(|step| compilation.symbol_at(length * step / 16)) {
        for span in [symbol.span].into_iter().chain(symbol.definition) {
            assert!(compilation.source(span).text().get(span.range()).is_some(), "{symbol:?}");
        }
    }
    let Err(errors) = compilation.result() else {
        return assert!(generated(compilation).contains("mod case"));
    };
    assert!(!errors.is_empty(), "refused without a reason");
    for error in errors {
        let file = compilation.source(error.span).path().to_string_lossy();
        for style in [Style::Terminal, Style::Macro] {
            assert!(compilation.render(error, style).contains(&*file), "{error:?} names no file");
        }
    }
}

/// An empty folder that belongs to one test.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new(test: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("compiler").join(test);
        _ = fs::remove_dir_all(&folder);
        Self(folder)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn compile(&self, content: impl AsRef<[u8]>) -> Compilation {
        compile(&self.write("case.yaml", content))
    }
}
