//! `flow expand`.

use std::io::{self, Write};
use std::path::Path;

use flow_compiler::Options;

use crate::check;

/// Returns whether the file is sound.
pub(crate) fn run(file: &Path) -> io::Result<bool> {
    let compilation = flow_compiler::compile(Path::new(""), file);
    let Some(program) = check::sound(&compilation)? else { return Ok(false) };
    let syntax =
        syn::parse2(program.generate(&Options::for_file(file))).map_err(io::Error::other)?;
    io::stdout().write_all(spaced(&prettyplease::unparse(&syntax)).as_bytes())?;
    Ok(true)
}

/// Puts an empty line between items, which tokens cannot carry.
fn spaced(code: &str) -> String {
    const OPENERS: &[&str] = &["///", "#[", "pub ", "pub(", "impl", "fn ", "async fn "];
    let mut spaced = String::new();
    let mut follows_item = false;
    for line in code.lines() {
        if follows_item && OPENERS.iter().any(|opener| line.trim_start().starts_with(opener)) {
            spaced.push('\n');
        }
        follows_item = line.ends_with(['}', ';']) && !line.trim_start().starts_with("///");
        spaced.extend([line, "\n"]);
    }
    spaced
}
