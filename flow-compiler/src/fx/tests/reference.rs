//! Keeps the tables of `docs/formulas.md` in step with the declarations.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use crate::fx::enums;
use crate::fx::library::GROUPS;

const START: &str = "<!-- Generated: UPDATE_EXPECTED=1 cargo test -p flow-compiler reference -->\n";
const END: &str = "<!-- End of the generated part -->\n";

fn tables() -> String {
    let mut out = String::new();
    for (heading, functions) in GROUPS {
        write!(out, "\n### {heading}\n\n| Function | Gives |\n|---|---|\n").unwrap();
        for function in *functions {
            let (name, parameters) = (function.name, function.parameters);
            let mark = if function.lifts() { " †" } else { "" };
            writeln!(out, "| `{name}({parameters})`{mark} | {} |", function.summary).unwrap();
        }
    }
    out.push_str("\n### Enums\n\n| Enum | Members |\n|---|---|\n");
    for enumeration in enums::ALL {
        let members: Vec<_> = enumeration.member_names().collect();
        writeln!(out, "| `{}` | `{}` |", enumeration.name, members.join("`, `")).unwrap();
    }
    out + "\n"
}

#[test]
fn the_reference_page_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/formulas.md");
    let page = fs::read_to_string(&path).unwrap();
    let (before, after) = (page.split_once(START).unwrap().0, page.split_once(END).unwrap().1);
    let current = format!("{before}{START}{}{END}{after}", tables());
    if env::var_os("UPDATE_EXPECTED").is_some() {
        fs::write(path, current).unwrap();
    } else {
        assert!(
            page == current,
            "docs/formulas.md is stale; UPDATE_EXPECTED=1 rewrites its tables"
        );
    }
}
