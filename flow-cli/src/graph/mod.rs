//! `flow graph`.

mod dot;
mod label;
mod layout;
mod shape;
pub(crate) mod svg;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::check;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The workflow file.
    file: PathBuf,
    /// The language of the picture.
    #[arg(long, value_enum, default_value_t = Format::Svg)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A finished image.
    Svg,
    /// A flowchart for Markdown.
    Mermaid,
    /// A graph for Graphviz.
    Dot,
}

/// Returns whether the file is sound.
pub(crate) fn run(Arguments { file, format }: &Arguments) -> io::Result<bool> {
    let compilation = flow_compiler::compile(Path::new(""), file);
    let Some(program) = check::sound(&compilation)? else { return Ok(false) };
    let picture = program.picture();
    let text = match format {
        Format::Svg => svg::draw(&picture, None).into_string() + "\n",
        Format::Mermaid => picture.mermaid(),
        Format::Dot => dot::write(&picture),
    };
    io::stdout().write_all(text.as_bytes())?;
    Ok(true)
}
