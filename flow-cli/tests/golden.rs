//! What `flow expand` prints for each file in `golden/`, kept beside it.
//!
//! The expansions are compiled here as plain source, so that they get the lints that rustc and
//! clippy spare a macro's output. After a change to the generator, run
//! `UPDATE_EXPECTED=1 cargo test -p flow-cli --test golden` and read the diff. If the old ones
//! no longer compile, empty them first.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

#[allow(dead_code, unused_imports, reason = "no application uses these workflows")]
mod expansions {
    struct Order;

    include!("golden/text.rs");
    include!("golden/edges.rs");
    include!("golden/shared_state.rs");
    include!("golden/own_types.rs");
    include!("golden/wide.rs");
    include!("golden/formulas.rs");
    include!("golden/actions.rs");
}

#[test]
fn expansions_are_as_committed() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden");
    for name in ["text", "edges", "shared_state", "own_types", "wide", "formulas", "actions"] {
        let (yaml, rust) = (folder.join(format!("{name}.yaml")), folder.join(format!("{name}.rs")));
        let output =
            Command::new(env!("CARGO_BIN_EXE_flow")).arg("expand").arg(yaml).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        if env::var_os("UPDATE_EXPECTED").is_some() {
            fs::write(&rust, &output.stdout).unwrap();
        }
        let (actual, expected) =
            (String::from_utf8(output.stdout).unwrap(), fs::read_to_string(rust).unwrap());
        for ((actual, expected), line) in actual.lines().zip(expected.lines()).zip(1..) {
            assert_eq!(actual, expected, "{name}.rs:{line}; UPDATE_EXPECTED=1 accepts the change");
        }
        assert_eq!(actual.lines().count(), expected.lines().count(), "the length of {name}.rs");
    }
}
