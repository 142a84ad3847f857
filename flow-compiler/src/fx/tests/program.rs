//! Builds formulas into a program, with warnings denied, and runs it.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use quote::quote;

use super::Variables;
use crate::fx::{Checked, rust_type};

const PRELUDE: &str = r#"
#![deny(warnings)]
use flow_fx as fx;

pub struct Fixed;

impl fx::Host for Fixed {
    fn now(&self) -> fx::DateTime {
        fx::DateTime::from_unix_millis(1_709_993_100_250)
    }

    fn random(&self) -> u64 {
        0x4000_0000_0000_0001
    }
}

fn show<T: Into<fx::Value>>(result: fx::Result<T>) {
    match result.and_then(|value| value.into().to_json()) {
        Ok(json) => println!("{json}"),
        Err(error) => println!("error: {}", error.to_string().replace('\n', " ")),
    }
}
"#;

pub(super) struct Program {
    executable: PathBuf,
}

impl Program {
    /// Builds in this test's own target folder, where `flow-fx`'s dependencies are built already.
    pub(super) fn build(name: &str, formulas: &[&Checked]) -> Self {
        let test = env::current_exe().unwrap();
        let target = test.ancestors().nth(3).unwrap();
        let (name, root) =
            (format!("formulas-{name}"), Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
        let folder = target.join("tmp").join(&name);
        let manifest = format!(
            "[workspace]\n[package]\nname = {name:?}\nedition = \"2024\"\n\
             [dependencies]\nflow-fx.path = {:?}\n",
            root.join("flow-fx"),
        );
        fs::create_dir_all(folder.join("src")).unwrap();
        fs::copy(root.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        write_if_changed(&folder.join("Cargo.toml"), &manifest);
        write_if_changed(&folder.join("src/main.rs"), &source(formulas));

        let mut cargo = Command::new(env!("CARGO"));
        succeed(
            cargo
                .args(["build", "--quiet", "--offline", "--target-dir"])
                .arg(target)
                .current_dir(folder),
        );
        Self { executable: target.join("debug").join(name + env::consts::EXE_SUFFIX) }
    }

    /// For each formula, its result as JSON or its error.
    pub(super) fn run(&self) -> Vec<String> {
        // Nothing may depend on these.
        let abroad = [("TZ", "Pacific/Kiritimati"), ("LC_ALL", "tr_TR.UTF-8")];
        let output = succeed(Command::new(&self.executable).envs(abroad));
        String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        fs::read(&self.executable).unwrap()
    }
}

fn source(formulas: &[&Checked]) -> String {
    let (mut items, mut calls) = (PRELUDE.to_owned(), String::new());
    for (index, formula) in formulas.iter().enumerate() {
        let (ty, code) = (rust_type(formula.ty()), formula.generate(&Variables));
        let host =
            code.to_string().contains("host").then(|| quote!(let host: &dyn fx::Host = &Fixed;));
        let body = quote!(#host let result: #ty = #code; Ok(result));
        writeln!(items, "fn formula_{index}() -> fx::Result<{ty}> {{ {body} }}").unwrap();
        writeln!(calls, "|| show(formula_{index}()),").unwrap();
    }
    format!(
        "{items}\nfn main() {{ let all: &[fn()] = &[\n{calls}]; all.iter().for_each(|it| it()); }}\n"
    )
}

/// Lets cargo skip a build that has not changed.
fn write_if_changed(path: &Path, text: &str) {
    if fs::read_to_string(path).ok().as_deref() != Some(text) {
        fs::write(path, text).unwrap();
    }
}

fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
    output
}
