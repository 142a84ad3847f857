//! Writes each random graph as YAML, and the Rust that includes and binds it.

mod bindings;
#[path = "../src/shape.rs"]
mod shape;
mod yaml;

use std::path::PathBuf;
use std::{env, fs};

use crate::shape::{SEEDS, Shape};

fn main() {
    println!("cargo::rerun-if-changed=build");
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let mut rust = String::new();
    for seed in SEEDS {
        let (shape, file) = (Shape::random(seed), folder.join(format!("graph_{seed}.yaml")));
        fs::write(&file, yaml::of(&shape)).unwrap();
        rust += &bindings::of(&shape, seed, &file);
    }
    fs::write(folder.join("graphs.rs"), rust).unwrap();
}
