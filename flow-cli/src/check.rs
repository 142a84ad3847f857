//! `flow check`.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flow_compiler::{Compilation, Diagnostic, Position, Style};
use serde::Serialize;

/// Returns whether every file is sound.
pub(crate) fn run(files: &[PathBuf], as_json: bool) -> io::Result<bool> {
    // A sub-workflow is checked with each parent, and may be named too.
    let mut shown = HashSet::new();
    let mut is_sound = true;
    for file in files {
        let compilation = flow_compiler::compile(Path::new(""), file);
        for diagnostic in
            compilation.result().err().unwrap_or_default().iter().chain(compilation.warnings())
        {
            is_sound &= diagnostic.is_warning();
            let source = compilation.source(diagnostic.span);
            let file = source.location().unwrap_or(source.path()).to_owned();
            if !shown.insert((file, diagnostic.span.range(), diagnostic.code)) {
                continue;
            }
            if as_json {
                writeln!(
                    io::stdout(),
                    "{}",
                    serde_json::to_string(&Line::new(&compilation, diagnostic))?
                )?;
            } else {
                show(&compilation, diagnostic)?;
            }
        }
    }
    Ok(is_sound)
}

pub(crate) fn show(compilation: &Compilation, diagnostic: &Diagnostic) -> io::Result<()> {
    writeln!(anstream::stderr(), "{}\n", compilation.render(diagnostic, Style::Terminal))
}

#[derive(Serialize)]
struct Line<'a> {
    file: Cow<'a, str>,
    line: usize,
    column: usize,
    level: &'static str,
    code: String,
    message: &'a str,
    help: Option<&'a str>,
}

impl<'a> Line<'a> {
    fn new(compilation: &'a Compilation, diagnostic: &'a Diagnostic) -> Self {
        let source = compilation.source(diagnostic.span);
        let Position { line, column } = source.position(diagnostic.span);
        Self {
            file: source.path().to_string_lossy(),
            line,
            column,
            level: if diagnostic.is_warning() { "warning" } else { "error" },
            code: diagnostic.code.to_string(),
            message: &diagnostic.message,
            help: diagnostic.help.as_deref(),
        }
    }
}
