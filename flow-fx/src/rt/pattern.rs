//! `IsMatch`, `Match` and `MatchAll`.

use std::sync::OnceLock;

use regex::{Captures, Regex, RegexBuilder};

use super::text::units;
use crate::error::Kind;
use crate::value::Columns;
use crate::{Decimal, Error, Record, Result, Table, Text, Value};

/// The fields that every match has, before those of its named groups.
pub const MATCH_FIELDS: [&str; 3] = ["FullMatch", "StartMatch", "SubMatches"];

/// A regular expression that is compiled when first used. A literal one lives in a `static`.
pub struct Pattern {
    source: Text,
    /// The members of `MatchOptions`, joined.
    options: Text,
    compiled: OnceLock<Result<Compiled>>,
}

struct Compiled {
    regex: Regex,
    columns: Columns,
}

pub const fn pattern(source: Text, options: Text) -> Pattern {
    Pattern { source, options, compiled: OnceLock::new() }
}

impl Pattern {
    /// The names of the groups that have one. The compiler asks this of a literal pattern.
    pub fn group_names(&self) -> Result<impl Iterator<Item = &str>> {
        Ok(self.compiled()?.regex.capture_names().flatten())
    }

    fn compiled(&self) -> Result<&Compiled> {
        self.compiled.get_or_init(|| self.compile()).as_ref().map_err(Error::clone)
    }

    fn compile(&self) -> Result<Compiled> {
        let invalid = |reason: &str| {
            Error::new(Kind::BAD_REGEX, format!("the pattern is not valid: {reason}"))
        };
        let has = |option| self.options.contains(option);
        let build = |source: &str| {
            let mut builder = RegexBuilder::new(source);
            builder.case_insensitive(has('i')).multi_line(has('m')).crlf(true);
            builder.dot_matches_new_line(has('s')).ignore_whitespace(has('x'));
            builder.build().map_err(|error| {
                // The lines above the last repeat the pattern.
                let report = error.to_string();
                invalid(report.lines().last().unwrap_or_default().trim_start_matches("error: "))
            })
        };
        // On its own first, since the brackets below could balance a stray one.
        let mut regex = build(&self.source)?;
        if has('^') || has('$') {
            let only = |option, text| if has(option) { text } else { "" };
            let (start, comment_end, end) = (only('^', "^"), only('x', "\n"), only('$', "$"));
            regex = build(&format!("{start}(?:{}{comment_end}){end}", self.source))?;
        }
        let names = || regex.capture_names().flatten();
        if let Some(taken) = names().find(|name| MATCH_FIELDS.contains(name)) {
            return Err(invalid(&format!("a group cannot be named `{taken}`")));
        }
        let columns = MATCH_FIELDS.into_iter().chain(names()).map(Text::from).collect();
        Ok(Compiled { columns: Columns::shared(columns), regex })
    }
}

impl Compiled {
    /// `offset` is where the match starts, in UTF-16 units.
    fn record(&self, captures: &Captures<'_>, offset: usize) -> Result<Value> {
        let group = |index| Value::from(captures.get(index).map(|group| group.as_str()));
        let groups = super::table_of_values((1..captures.len()).map(group).collect())?;
        let mut fields = vec![group(0), Decimal::from(offset + 1).into(), groups];
        let named = self.regex.capture_names().enumerate().filter(|(_, name)| name.is_some());
        fields.extend(named.map(|(index, _)| group(index)));
        Record::from_columns(self.columns.clone(), fields).map(Value::Record)
    }

    fn matches(&self, text: &str) -> impl Iterator<Item = Result<Value>> {
        let (mut counted, mut offset) = (0, 0);
        self.regex.captures_iter(text).map(move |captures| {
            let start = captures.get(0).map_or(counted, |whole| whole.start());
            offset += units(&text[counted..start]);
            counted = start;
            self.record(&captures, offset)
        })
    }
}

pub fn is_match(text: &str, pattern: &Pattern) -> Result<bool> {
    Ok(pattern.compiled()?.regex.is_match(text))
}

pub fn first_match(text: &str, pattern: &Pattern) -> Result<Value> {
    pattern.compiled()?.matches(text).next().unwrap_or(Ok(Value::Blank))
}

pub fn all_matches(text: &str, pattern: &Pattern) -> Result<Value> {
    Table::try_collect(pattern.compiled()?.matches(text)).map(Value::Table)
}
