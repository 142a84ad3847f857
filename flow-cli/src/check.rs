//! `flow check`.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use flow_compiler::{
    Code, Compilation, Diagnostic, FileKind, Files, Level, Position, Program, Search, Style,
};
use serde::Serialize;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Workflow files, files of scenarios, or folders to search for workflows.
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON object for each mistake, a line each.
    #[arg(long)]
    json: bool,
}

/// Returns whether every file is sound.
pub(crate) fn run(Arguments { paths, json }: &Arguments) -> io::Result<bool> {
    let (files, mut reporter) =
        (Files::default(), Reporter { as_json: *json, ..Reporter::default() });
    let mut is_sound = true;
    for path in paths {
        let named = if path.is_dir() { workflows_in(&files, path)? } else { vec![path.clone()] };
        if named.is_empty() {
            writeln!(io::stderr(), "error: there are no workflows in `{}`", path.display())?;
            is_sound = false;
        }
        for path in named {
            let checked = file(&files, &path);
            reporter.report(&checked)?;
            is_sound &= checked.result().is_ok();
        }
    }
    Ok(is_sound)
}

/// Checks a file as scenarios if it has such a name, and else as a workflow.
pub(crate) fn file(files: &Files, path: &Path) -> Compilation<()> {
    if flow_compiler::ScenarioFile::is_named(path) {
        files.scenarios(path).without_result()
    } else {
        files.compile(path).with_notes().without_result()
    }
}

/// The YAML files in `folder` and below, without a leading `./`.
pub(crate) fn search(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let short = |file: &PathBuf| file.strip_prefix(".").unwrap_or(file).to_owned();
    Ok(Search::of(folder)?.files.iter().map(short).collect())
}

/// Names what it takes for other YAML, in case that is a workflow broken past recognition.
fn workflows_in(files: &Files, folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut workflows = Vec::new();
    for path in search(folder)? {
        match files.kind(&path) {
            FileKind::Workflow => workflows.push(path),
            FileKind::Scenarios => {}
            FileKind::Other => {
                writeln!(io::stderr(), "Skipped {}: not a workflow", path.display())?
            }
        }
    }
    Ok(workflows)
}

/// Prints each diagnostic once. A sub-workflow is checked with each parent, and may be named too.
#[derive(Default)]
pub(crate) struct Reporter {
    as_json: bool,
    shown: HashSet<(PathBuf, Range<usize>, Code)>,
}

impl Reporter {
    pub(crate) fn report<T>(&mut self, compilation: &Compilation<T>) -> io::Result<()> {
        for diagnostic in compilation.diagnostics() {
            let source = compilation.source(diagnostic.span);
            let file = source.location().unwrap_or(source.path()).to_owned();
            if !self.shown.insert((file, diagnostic.span.range(), diagnostic.code)) {
                continue;
            }
            if self.as_json {
                let line = serde_json::to_string(&Line::new(compilation, diagnostic))?;
                writeln!(io::stdout(), "{line}")?;
            } else {
                show(compilation, diagnostic)?;
            }
        }
        Ok(())
    }
}

/// The workflow, or else `None` once its mistakes have been shown.
pub(crate) fn sound(compilation: &Compilation) -> io::Result<Option<&Program>> {
    let mistakes = compilation.result().err().unwrap_or_default();
    mistakes.iter().try_for_each(|mistake| show(compilation, mistake))?;
    Ok(compilation.result().ok())
}

pub(crate) fn show<T>(compilation: &Compilation<T>, diagnostic: &Diagnostic) -> io::Result<()> {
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
    fn new<T>(compilation: &'a Compilation<T>, diagnostic: &'a Diagnostic) -> Self {
        let source = compilation.source(diagnostic.span);
        let Position { line, column } = source.position(diagnostic.span);
        Self {
            file: source.path().to_string_lossy(),
            line,
            column,
            level: match diagnostic.level() {
                Level::Error => "error",
                Level::Warning => "warning",
                Level::Note => "note",
            },
            code: diagnostic.code.to_string(),
            message: &diagnostic.message,
            help: diagnostic.help.as_deref(),
        }
    }
}
