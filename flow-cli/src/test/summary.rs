//! What `flow test` prints.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::styling::{AnsiColor, Style};
use flow_compiler::{Branch, Scenario, Subject};

use super::Verdict;

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();
const HEADING: Style = Style::new().bold();

#[derive(Default)]
pub(super) struct Summary {
    passed: usize,
    failed: usize,
    /// Files with mistakes, and workflows that cannot be built.
    pub(super) unusable_files: usize,
    /// A branch's line of the listing, until a scenario takes it.
    branches: BTreeMap<BranchKey, Option<String>>,
}

/// A file, an offset and a description. A sub-workflow's branches are the same under any parent.
pub(super) type BranchKey = (Option<PathBuf>, usize, String);

impl Summary {
    /// Starts on a workflow, and returns the keys of its branches.
    pub(super) fn begin(
        &mut self,
        subject: &Subject,
        branches: &[Branch],
    ) -> io::Result<Vec<BranchKey>> {
        writeln!(anstream::stdout(), "{HEADING}{}{HEADING:#}", subject.path.display())?;
        let enter = |&Branch { span, ref description, .. }: &Branch| {
            let source = subject.compilation.source(span);
            let (file, line) = (source.path().display(), source.position(span).line);
            let listed = format!("{file}:{line}: {description}");
            let key =
                (source.location().map(PathBuf::from), span.range().start, description.clone());
            self.branches.entry(key.clone()).or_insert(Some(listed));
            key
        };
        Ok(branches.iter().map(enter).collect())
    }

    pub(super) fn add(
        &mut self,
        Scenario { name, place, .. }: &Scenario,
        Verdict { differences, taken }: &Verdict,
        branches: &[BranchKey],
    ) -> io::Result<()> {
        self.branches.extend(taken.iter().map(|&branch| (branches[branch].clone(), None)));
        let mut out = anstream::stdout();
        if differences.is_empty() {
            self.passed += 1;
            return writeln!(out, "  {GOOD}ok{GOOD:#}      {name}");
        }
        self.failed += 1;
        writeln!(out, "  {BAD}FAILED{BAD:#}  {name} ({place})")?;
        for line in differences {
            let style = match line.chars().next() {
                Some('-') => BAD,
                Some('+') => GOOD,
                _ => Style::new(),
            };
            writeln!(out, "          {style}{line}{style:#}")?;
        }
        Ok(())
    }

    /// Prints what was not tested, and the totals. Returns whether all went well.
    pub(super) fn finish(self, untested: &[PathBuf]) -> io::Result<bool> {
        let mut out = anstream::stdout();
        let not_taken: Vec<_> = self.branches.values().flatten().cloned().collect();
        let untested = untested.iter().map(|file| file.display().to_string()).collect();
        let (total, taken) = (self.branches.len(), self.branches.len() - not_taken.len());
        for (heading, lines) in [
            ("Branches that no scenario took", not_taken),
            ("Workflows with no scenario", untested),
        ] {
            if !lines.is_empty() {
                writeln!(out, "\n{HEADING}{heading}{HEADING:#}\n  {}", lines.join("\n  "))?;
            }
        }
        write!(out, "\n{} passed, {} failed", self.passed, self.failed)?;
        if self.unusable_files > 0 {
            write!(out, ", {} not run", count(self.unusable_files, "file"))?;
        }
        if total > 0 {
            write!(out, "; branches taken: {taken} of {total}")?;
        }
        writeln!(out)?;
        Ok(self.failed + self.unusable_files == 0)
    }
}

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
