//! Reads a workflow file, checks it, and generates Rust from it.
//!
//! ```text
//! YAML -> tree with positions -> spec -> checked graph -> Rust tokens
//!         yaml                   spec    check, model     generate
//! ```
//!
//! An action file goes from its tree to the same checked graph through `actions`. Both kinds of
//! file have their formulas checked by `formulas`, which knows their names, and `fx`, which knows
//! Power Fx.
//!
//! [`compile`] takes a file through all but the last phase. Each phase carries on past a mistake
//! with its best reading of it, so that one pass finds every mistake and reports each once.
//! [`Program::generate`] cannot fail.

mod actions;
mod check;
mod diagnostic;
mod formulas;
mod fx;
mod generate;
pub mod grammar;
mod load;
mod model;
mod names;
pub mod picture;
mod render;
mod source;
mod spec;
mod suggest;
mod yaml;

use std::path::Path;

pub use diagnostic::{Code, Diagnostic, Label};
pub use generate::Options;
pub use model::Program;
pub use render::Style;
pub use source::{Position, Source, Span};

use crate::diagnostic::Report;
use crate::source::Sources;

/// What came of compiling a file.
pub struct Compilation {
    sources: Sources,
    result: Result<Program, Vec<Diagnostic>>,
    warnings: Vec<Diagnostic>,
}

/// Compiles the file at `path` under the folder `base`, with its sub-workflows.
///
/// Messages show `path` as it is given, without `base`.
pub fn compile(base: &Path, path: &Path) -> Compilation {
    let mut report = Report::default();
    let program = load::program(&mut report, base, path);
    let (sources, diagnostics, warnings) = report.finish();
    let result = program.filter(|_| diagnostics.is_empty()).ok_or(diagnostics);
    Compilation { sources, result, warnings }
}

impl Compilation {
    /// The checked workflow, or else its mistakes in the order of their places.
    pub fn result(&self) -> Result<&Program, &[Diagnostic]> {
        self.result.as_ref().map_err(Vec::as_slice)
    }

    /// What is probably a mistake, but does not stop the file from compiling.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Every file that was read.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().filter(|source| source.exists())
    }

    /// The file that `span` lies in.
    pub fn source(&self, span: Span) -> &Source {
        self.sources.get(span)
    }

    /// A diagnostic as text, with a snippet of the file.
    pub fn render(&self, diagnostic: &Diagnostic, style: Style) -> String {
        render::render(&self.sources, diagnostic, style)
    }
}
