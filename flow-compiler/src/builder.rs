//! Graphs that a build script computes.

use std::error::Error;
use std::fmt::{self, Debug, Display, Write};
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::{Options, Style, compile};

/// Declares a graph from a build script, for when it is computed and not drawn by hand.
///
/// Each method adds what the key of that name adds to a graph file, and [`build`](Self::build)
/// compiles that file. So the checks and the generated code are the same, and a mistake shows the
/// line of the build script that made it.
///
/// ```no_run
/// // build.rs
/// use flow_compiler::{BuildError, Builder};
///
/// fn main() -> Result<(), BuildError> {
///     let shops = ["north", "south", "west"];
///     let mut graph = Builder::new("quotes");
///     graph.handler("ask", "String", "String").handler("cheapest", "Vec<u32>", "u32");
///     for shop in shops {
///         graph.handler(shop, "String", "u32");
///     }
///     graph.start("ask").fan_out("ask", shops).barrier(shops, "cheapest").outputs(["cheapest"]);
///     graph.build()
/// }
/// ```
///
/// The crate then gets `mod quotes` from `include!(concat!(env!("OUT_DIR"), "/quotes.rs"))`.
#[derive(Clone, Debug)]
pub struct Builder {
    /// The name of its files.
    stem: String,
    root: String,
    types: String,
    executors: String,
    edges: String,
    outputs: String,
}

impl Builder {
    /// An empty graph. Its module is named after it, as after a file.
    #[track_caller]
    pub fn new(name: &str) -> Self {
        let module = Options::for_file(Path::new(&format!("{name}.yaml"))).module.to_string();
        let stem = module.trim_start_matches("r#").to_owned();
        let (root, types, executors, edges, outputs) = Default::default();
        let mut builder = Self { stem, root, types, executors, edges, outputs };
        builder.setting("name", &quoted(name));
        builder
    }

    /// Sets a root key that has no method, such as `state` or `maxSteps`, to some YAML.
    #[track_caller]
    pub fn setting(&mut self, key: &str, yaml: &str) -> &mut Self {
        add(&mut self.root, "", &format!("{}:", quoted(key)), yaml);
        self
    }

    /// Declares a type with the YAML that `types` takes, such as `{id: u64}` or `[low, high]`.
    #[track_caller]
    pub fn declare(&mut self, name: &str, yaml: &str) -> &mut Self {
        add(&mut self.types, "  ", &format!("{}:", quoted(name)), yaml);
        self
    }

    /// Adds an executor of any kind, with the YAML that `executors` takes.
    #[track_caller]
    pub fn executor(&mut self, name: impl AsRef<str>, yaml: &str) -> &mut Self {
        add(&mut self.executors, "  ", &format!("{}:", quoted(name)), yaml);
        self
    }

    /// Adds an executor that has a Rust handler.
    #[track_caller]
    pub fn handler(&mut self, name: impl AsRef<str>, input: &str, output: &str) -> &mut Self {
        self.executor(name, &format!("{{input: {}, output: {}}}", quoted(input), quoted(output)))
    }

    /// Adds an executor that runs the workflow file at `path`, from the crate's folder.
    #[track_caller]
    pub fn workflow(&mut self, name: impl AsRef<str>, path: impl AsRef<Path>) -> &mut Self {
        let path = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(path);
        self.executor(name, &format!("{{workflow: {}}}", quoted(path.to_string_lossy())))
    }

    /// Names the executor that takes the run's input.
    #[track_caller]
    pub fn start(&mut self, executor: impl AsRef<str>) -> &mut Self {
        self.setting("start", &quoted(executor))
    }

    /// Adds a direct edge.
    #[track_caller]
    pub fn edge(&mut self, from: impl AsRef<str>, to: impl AsRef<str>) -> &mut Self {
        self.connect(&format!("{{from: {}, to: {}}}", quoted(from), quoted(to)))
    }

    /// Adds direct edges in a row.
    #[track_caller]
    pub fn chain(&mut self, executors: impl IntoIterator<Item: AsRef<str>>) -> &mut Self {
        self.connect(&format!("{{chain: {}}}", list(executors)))
    }

    /// Sends a copy of each message to every target.
    #[track_caller]
    pub fn fan_out(
        &mut self,
        from: impl AsRef<str>,
        to: impl IntoIterator<Item: AsRef<str>>,
    ) -> &mut Self {
        self.connect(&format!("{{from: {}, to: {}}}", quoted(from), list(to)))
    }

    /// Joins one message from each source, in their order.
    #[track_caller]
    pub fn barrier(
        &mut self,
        from: impl IntoIterator<Item: AsRef<str>>,
        to: impl AsRef<str>,
    ) -> &mut Self {
        self.connect(&format!("{{from: {}, to: {}}}", list(from), quoted(to)))
    }

    /// Sends each message to the target of the first case that holds, or else to `default`. A case
    /// is a formula or the name of a predicate, and a target.
    #[track_caller]
    pub fn switch(
        &mut self,
        from: impl AsRef<str>,
        cases: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
        default: impl AsRef<str>,
    ) -> &mut Self {
        let case = |(when, to)| format!("{{when: {}, to: {}}}", quoted(when), quoted(to));
        let cases = cases.into_iter().map(case).collect::<Vec<_>>().join(", ");
        let (from, default) = (quoted(from), quoted(default));
        self.connect(&format!("{{from: {from}, switch: [{cases}], default: {default}}}"))
    }

    /// Adds an edge of any kind, such as a `match`, with the YAML that `edges` takes.
    #[track_caller]
    pub fn connect(&mut self, yaml: &str) -> &mut Self {
        add(&mut self.edges, "  ", "-", yaml);
        self
    }

    /// Adds executors whose results are outputs of the run.
    #[track_caller]
    pub fn outputs(&mut self, executors: impl IntoIterator<Item: AsRef<str>>) -> &mut Self {
        for executor in executors {
            add(&mut self.outputs, "  ", "-", &quoted(executor));
        }
        self
    }

    /// Checks the graph, and writes `NAME.rs` to cargo's `OUT_DIR`, beside the graph's `NAME.yaml`.
    ///
    /// # Errors
    /// If the graph has mistakes, the files cannot be written, or this is no build script.
    pub fn build(&self) -> Result<(), BuildError> {
        let folder = env::var_os("OUT_DIR").ok_or_else(|| {
            BuildError("there is no `OUT_DIR`; outside a build script, use `build_in`".to_owned())
        })?;
        self.build_in(Path::new(&folder))
    }

    /// As [`build`](Self::build), into a `folder` that exists.
    ///
    /// # Errors
    /// If the graph has mistakes, or the files cannot be written.
    pub fn build_in(&self, folder: &Path) -> Result<(), BuildError> {
        let unwritable = |error: io::Error| {
            BuildError(format!("cannot write to `{}`: {error}", folder.display()))
        };
        let name = format!("{}.yaml", self.stem);
        let file = std::path::absolute(folder.join(&name)).map_err(unwritable)?;
        fs::write(&file, self.to_yaml()).map_err(unwritable)?;
        let compilation = compile(folder, Path::new(&name));
        if let Err(mistakes) = compilation.result() {
            let render = |mistake| compilation.render(mistake, Style::Macro);
            return Err(BuildError(mistakes.iter().map(render).collect::<Vec<_>>().join("\n\n")));
        }
        // Code from a macro is spared the lints that an included file would get.
        let module = Options::for_file(&file).module;
        let code = format!("::flow_runtime::include_workflow!(pub mod {module} = {file:?});\n");
        fs::write(file.with_extension("rs"), code).map_err(unwritable)
    }

    fn to_yaml(&self) -> String {
        let Self { root, types, executors, edges, outputs, .. } = self;
        format!("{root}types:\n{types}executors:\n{executors}edges:\n{edges}outputs:\n{outputs}")
    }
}

/// Why a [`Builder`] could not build. It shows each mistake with a snippet, also as `Debug`, which
/// is how `main` prints it.
pub struct BuildError(String);

impl Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Debug for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Error for BuildError {}

/// Adds `yaml` after `head`, a key or a dash. A comment names the caller, for snippets to show.
#[track_caller]
fn add(section: &mut String, indent: &str, head: &str, yaml: &str) {
    let caller = Location::caller();
    let comment = format!("  # {}:{}", caller.file(), caller.line());
    if !yaml.contains('\n') && yaml.starts_with(['{', '[', '"', '\'']) {
        _ = writeln!(section, "{indent}{head} {yaml}{comment}");
    } else {
        _ = writeln!(section, "{indent}{head}{comment}");
        yaml.lines().for_each(|line| _ = writeln!(section, "{indent}  {line}"));
    }
}

fn list(names: impl IntoIterator<Item: AsRef<str>>) -> String {
    format!("[{}]", names.into_iter().map(quoted).collect::<Vec<_>>().join(", "))
}

fn quoted(text: impl AsRef<str>) -> String {
    crate::yaml::quoted(text.as_ref())
}
