//! Every function, declared once.

use super::Rule::{Special, SpecialLifted};
use super::signature::Gives::{self, OrBlank, TableOf};
use super::signature::Takes::{
    Anything, Column, Decimal, Float, Host, Language, Member, Messages, Moment, MomentOrBlank,
    Number, NumberColumn, Record, Scalar, Table, Text,
};
use super::signature::{lifted, plain};
use super::{Function, aggregate, columns, conversion, logic, pattern, rows};
use crate::fx::check::join;
use crate::fx::enums::{START_OF_WEEK, TIME_UNIT};

pub(super) fn all() -> impl Iterator<Item = &'static Function> {
    GROUPS.iter().flat_map(|(_, functions)| functions.iter())
}

/// `Name("parameters") by its_function_in_rt: rule, "summary";`
macro_rules! functions {
    ($($group:literal {
        $($name:ident($parameters:literal) $(by $runtime:ident)?: $rule:expr, $summary:literal;)*
    })*) => {
        /// By the headings of the reference page.
        pub(in crate::fx) static GROUPS: &[(&str, &[Function])] = &[$(($group, &[$(Function {
            name: stringify!($name),
            parameters: $parameters,
            summary: $summary,
            runtime: stringify!($($runtime)?),
            rule: $rule,
        }),*])),*];
    };
}

functions! {
    "Logic" {
        And("..."): Special(logic::and),
            "Whether all are true. Stops at the first that is not.";
        Blank(""): Special(logic::blank),
            "No value.";
        Boolean("value"): SpecialLifted(conversion::boolean),
            "A number, or the text `true` or `false`, as a boolean.";
        Coalesce("value, ..."): Special(logic::coalesce),
            "The first that is neither blank nor empty text.";
        If("condition, result, ..., [default]"): Special(logic::conditional),
            "The result of the first true condition, or the default, or blank.";
        IsBlank("value") by is_blank: plain(&[Anything], Gives::Boolean),
            "Whether it is blank or empty text.";
        Not("condition"): Special(logic::not),
            "The opposite.";
        Or("..."): Special(logic::or),
            "Whether any is true. Stops at the first that is.";
        Switch("value, case, result, ..., [default]"): Special(logic::switch),
            "The result of the first case that equals the value, or the default, or blank.";
        With("record, formula"): Special(logic::with),
            "The formula, with the record's fields as names.";
    }
    "Errors" {
        Error("description"): Special(logic::error),
            "An error, from a message, or a record or table with `Kind` and `Message`.";
        IfError("value, fallback, ..., [default]"): Special(logic::if_error),
            "The fallback of the first value that fails. It can read `FirstError` and `AllErrors`.";
        IsBlankOrError("value"): Special(logic::is_blank_or_error),
            "Whether it is blank, empty text or an error.";
        IsError("value"): Special(logic::is_error),
            "Whether it is an error.";
    }
    "Text" {
        Char("code") by character: lifted(&[Float], Gives::Text),
            "The character with a code from 1 to 255.";
        Concat("table, [formula], [separator], ..."): Special(rows::concat),
            "Joins a formula's text for each row. If the first is no table, joins the arguments.";
        Concatenate("text, ..."): SpecialLifted(join),
            "Joins its arguments, as `&` does.";
        EncodeHTML("text") by encode_html: plain(&[Text], Gives::Text),
            "Escapes text for HTML.";
        EncodeUrl("text") by encode_url: plain(&[Text], Gives::Text),
            "Escapes text for a part of a URL.";
        EndsWith("text, end") by ends_with: plain(&[Text, Text], Gives::Boolean),
            "Whether it ends so, in either case.";
        Find("part, text, [start]") by find: lifted(&[Text, Text, Float], OrBlank(&Gives::Decimal)),
            "The position of the part, or blank. Case matters.";
        GUID("[text]"): Special(conversion::guid),
            "Reads a GUID, or makes a random one.";
        Language("") by language: plain(&[], Gives::Text),
            "Always `en-US`.";
        Left("text, count") by left: lifted(&[Text, Float], Gives::Text),
            "The first characters.";
        Len("text") by len: lifted(&[Text], Gives::Decimal),
            "The length in UTF-16 units.";
        Lower("text") by lower: lifted(&[Text], Gives::Text),
            "In small letters.";
        Mid("text, start, [count]") by mid: lifted(&[Text, Float, Float], Gives::Text),
            "The characters from a position on.";
        PlainText("html") by plain_text: plain(&[Text], Gives::Text),
            "Removes tags and decodes entities.";
        Proper("text") by proper: lifted(&[Text], Gives::Text),
            "With a capital at the start of each word only.";
        Replace("text, start, count, new") by replace: lifted(&[Text, Float, Float, Text], Gives::Text),
            "Replaces characters by position.";
        Right("text, count") by right: lifted(&[Text, Float], Gives::Text),
            "The last characters.";
        Split("text, separator") by split: plain(&[Text, Text], TableOf(&Gives::Text)),
            "A table of the parts, or of the characters if the separator is empty.";
        StartsWith("text, start") by starts_with: plain(&[Text, Text], Gives::Boolean),
            "Whether it starts so, in either case.";
        Substitute("text, old, new, [instance]") by substitute: lifted(&[Text, Text, Text, Float], Gives::Text),
            "Replaces every instance of a text, or one.";
        Text("value, [format], [language]"): Special(conversion::text),
            "As text. A number, date or time can have a format.";
        Trim("text") by trim: lifted(&[Text], Gives::Text),
            "Without spaces at the ends, and with one between words.";
        TrimEnds("text") by trim_ends: lifted(&[Text], Gives::Text),
            "Without spaces at the ends.";
        UniChar("code") by uni_char: lifted(&[Float], Gives::Text),
            "The character with a Unicode code.";
        Upper("text") by upper: lifted(&[Text], Gives::Text),
            "In capitals.";
    }
    "Patterns" {
        IsMatch("text, pattern, [options]") by is_match: Special(pattern::is_match),
            "Whether the pattern is found anywhere in the text.";
        Match("text, pattern, [options]") by first_match: Special(pattern::first),
            "The first match, or blank: `FullMatch`, `StartMatch`, `SubMatches` and named groups.";
        MatchAll("text, pattern, [options]") by all_matches: Special(pattern::all),
            "A table of all matches.";
    }
    "Numbers" {
        Abs("number") by abs: lifted(&[Number], Gives::Number),
            "Without its sign.";
        Average("number, ...") by average: Special(aggregate::total),
            "The mean, which is an error if there are no numbers.";
        Decimal("value, [language]"): Special(conversion::decimal),
            "As a decimal.";
        Exp("number") by exp: lifted(&[Float], Gives::Float),
            "e to this power.";
        Float("value, [language]"): Special(conversion::float),
            "As a float.";
        Int("number") by int: lifted(&[Number], Gives::Number),
            "The whole number at or below it.";
        IsNumeric("value") by is_numeric: plain(&[Anything], Gives::Boolean),
            "Whether it is a number, a date, a time, or text that reads as a number.";
        Ln("number") by ln: lifted(&[Float], Gives::Float),
            "The natural logarithm.";
        Log("number, [base]") by log: lifted(&[Float, Float], Gives::Float),
            "The logarithm, to the base 10 unless another is given.";
        Max("value, ...") by max: Special(aggregate::extreme),
            "The greatest number, date or time.";
        Min("value, ...") by min: Special(aggregate::extreme),
            "The least number, date or time.";
        Mod("number, divisor") by modulo: lifted(&[Number, Number], Gives::Number),
            "The remainder, with the sign of the divisor.";
        Power("base, exponent") by power: lifted(&[Float, Float], Gives::Float),
            "As `^`.";
        Rand("") by rand: plain(&[Host], Gives::Float),
            "A random float from 0 up to 1.";
        RandBetween("bottom, top") by rand_between: plain(&[Host, Decimal, Decimal], Gives::Decimal),
            "A random whole number, which may be either end.";
        Round("number, digits") by round: lifted(&[Number, Float], Gives::Number),
            "Rounds to the nearest, and a half away from zero.";
        RoundDown("number, digits") by round_down: lifted(&[Number, Float], Gives::Number),
            "Rounds toward zero.";
        RoundUp("number, digits") by round_up: lifted(&[Number, Float], Gives::Number),
            "Rounds away from zero.";
        Sqrt("number") by sqrt: lifted(&[Float], Gives::Float),
            "The square root.";
        StdevP("number, ...") by stdev_p: Special(aggregate::spread),
            "The standard deviation of a population.";
        Sum("number, ...") by sum: Special(aggregate::total),
            "The total, which is blank if there are no numbers.";
        Trunc("number, [digits]") by trunc: lifted(&[Number, Float], Gives::Number),
            "Drops the fraction.";
        Value("value, [language]"): Special(conversion::decimal),
            "As a number. Text may have `$`, `%`, group commas, and brackets for a minus.";
        VarP("number, ...") by var_p: Special(aggregate::spread),
            "The variance of a population.";
    }
    "Angles" {
        Acos("number") by acos: lifted(&[Float], Gives::Float), "The arccosine, in radians.";
        Acot("number") by acot: lifted(&[Float], Gives::Float), "The arccotangent, in radians.";
        Asin("number") by asin: lifted(&[Float], Gives::Float), "The arcsine, in radians.";
        Atan("number") by atan: lifted(&[Float], Gives::Float), "The arctangent, in radians.";
        Atan2("x, y") by atan2: plain(&[Float, Float], Gives::Float), "The angle of a point.";
        Cos("radians") by cos: lifted(&[Float], Gives::Float), "The cosine.";
        Cot("radians") by cot: lifted(&[Float], Gives::Float), "The cotangent.";
        Degrees("radians") by degrees: lifted(&[Float], Gives::Float), "In degrees.";
        Pi("") by pi: plain(&[], Gives::Float), "3.14159...";
        Radians("degrees") by radians: lifted(&[Float], Gives::Float), "In radians.";
        Sin("radians") by sin: lifted(&[Float], Gives::Float), "The sine.";
        Tan("radians") by tan: lifted(&[Float], Gives::Float), "The tangent.";
    }
    "Tables and records" {
        AddColumns("source, name, formula, ..."): Special(columns::add),
            "A table or record with more columns.";
        Column("record, name") by column_named: plain(&[Record, Text], Gives::Dynamic),
            "The field whose name is given as text.";
        ColumnNames("record") by column_names: plain(&[Record], TableOf(&Gives::Text)),
            "A table of the names of the fields.";
        Count("column") by count: plain(&[NumberColumn], Gives::Decimal),
            "How many rows of a one-column table hold a number.";
        CountA("column") by count_a: plain(&[Column], Gives::Decimal),
            "How many rows of a one-column table are not blank.";
        CountIf("table, condition, ..."): Special(rows::count_if),
            "How many rows meet all the conditions.";
        CountRows("table") by count_rows: plain(&[Table], Gives::Decimal),
            "How many rows there are.";
        Distinct("table, formula"): Special(rows::distinct),
            "A formula's different values, in the order in which they first come.";
        DropColumns("source, name, ...") by drop_columns: Special(columns::drop_some),
            "A table or record without these columns.";
        Filter("table, condition"): Special(rows::filter),
            "The rows that meet the condition.";
        First("table") by first: plain(&[Table], Gives::Row),
            "The first row, or blank.";
        FirstN("table, count") by first_n: plain(&[Table, Float], Gives::Table),
            "The first rows.";
        ForAll("table, formula"): Special(rows::for_all),
            "A table of a formula's value for each row.";
        Index("table, position") by index: plain(&[Table, Float], Gives::Row),
            "The row at a position from 1, which is an error if there is none.";
        IsEmpty("table") by is_empty: plain(&[Table], Gives::Boolean),
            "Whether it has no rows.";
        Last("table") by last: plain(&[Table], Gives::Row),
            "The last row, or blank.";
        LastN("table, count") by last_n: plain(&[Table, Float], Gives::Table),
            "The last rows.";
        LookUp("table, condition, [formula]"): Special(rows::look_up),
            "The first row that meets the condition, or a formula of it, or blank.";
        Patch("record, changes, ..."): Special(columns::patch),
            "Merges records, of which the later win.";
        RenameColumns("source, old, new, ..."): Special(columns::rename),
            "A table or record with columns renamed.";
        Search("table, text, column, ..."): Special(columns::search),
            "The rows that have the text in any of these columns, in either case.";
        Sequence("count, [start], [step]") by sequence: plain(&[Float, Number, Number], TableOf(&Gives::Number)),
            "A table of numbers, from 1 in steps of 1 unless others are given.";
        ShowColumns("source, name, ...") by show_columns: Special(columns::show),
            "A table or record with only these columns.";
        Sort("table, formula, [order]"): Special(rows::sort),
            "Sorted by a formula. The sort is stable, and blanks go last.";
        SortByColumns("table, column, [order], ..."): Special(columns::sort_by),
            "Sorted by columns, each in a `SortOrder`, or by one in the order of a table of values.";
        Summarize("table, column, ..."): Special(columns::summarize),
            "Groups rows by columns. `Sum(ThisGroup, price) As total` adds a column.";
        Table("..."): Special(rows::table),
            "A table of these records, and of the rows of these tables.";
    }
    "Dates and times" {
        Date("year, month, day") by date: plain(&[Float; 3], Gives::Date),
            "A date. A month or day past its range rolls over.";
        DateAdd("start, count, [unit]"): Special(conversion::date_add),
            "So many days later, or so many of another `TimeUnit`.";
        DateDiff("start, end, [unit]") by date_diff: plain(&[Moment, Moment, Member(TIME_UNIT)], Gives::Decimal),
            "How many boundaries of days, or of another `TimeUnit`, lie between.";
        DateTime("year, month, day, hour, minute, second, [millisecond]") by date_time: plain(&[Float; 7], Gives::DateTime),
            "A date and time.";
        DateTimeValue("text, [language]") by date_time_value: plain(&[Scalar, Language], OrBlank(&Gives::DateTime)),
            "Reads a date and time.";
        DateValue("text, [language]") by date_value: plain(&[Scalar, Language], OrBlank(&Gives::Date)),
            "Reads a date.";
        Day("date") by day: plain(&[MomentOrBlank], Gives::Decimal),
            "The day of the month.";
        EDate("date, months") by e_date: plain(&[Moment, Float], Gives::Date),
            "The same day so many months later.";
        EOMonth("date, months") by eo_month: plain(&[Moment, Float], Gives::Date),
            "The last day of the month so many months later.";
        Hour("time") by hour: plain(&[MomentOrBlank], Gives::Decimal),
            "The hour, from 0 to 23.";
        ISOWeekNum("date") by iso_week_num: plain(&[Moment], Gives::Decimal),
            "The week of the year by ISO 8601.";
        IsToday("date") by is_today: plain(&[Host, Moment], Gives::Boolean),
            "Whether it falls on the present day in UTC.";
        Minute("time") by minute: plain(&[MomentOrBlank], Gives::Decimal),
            "The minute.";
        Month("date") by month: plain(&[MomentOrBlank], Gives::Decimal),
            "The month, from 1 to 12.";
        Now("") by now: plain(&[Host], Gives::DateTime),
            "The present date and time in UTC.";
        Second("time") by second: plain(&[MomentOrBlank], Gives::Decimal),
            "The second.";
        Time("hour, minute, second, [millisecond]") by time: plain(&[Float; 4], Gives::Time),
            "A time.";
        TimeValue("text, [language]") by time_value: plain(&[Scalar, Language], OrBlank(&Gives::Time)),
            "Reads a time.";
        Today("") by today: plain(&[Host], Gives::Date),
            "The present day in UTC.";
        Weekday("date, [start]") by weekday: plain(&[Moment, Member(START_OF_WEEK)], Gives::Decimal),
            "The day of the week, from 1 for Sunday or for another `StartOfWeek`.";
        WeekNum("date, [start]") by week_num: plain(&[Moment, Member(START_OF_WEEK)], Gives::Decimal),
            "The week of the year, where January 1 is in week 1.";
        Year("date") by year: plain(&[MomentOrBlank], Gives::Decimal),
            "The year.";
    }
    "JSON and messages" {
        AgentMessage("text") by agent_message: plain(&[Text], Gives::Dynamic),
            "A message with the role `assistant`, or blank if the text is empty.";
        JSON("value, [format]"): Special(conversion::json),
            "As JSON text, with the fields in the order of their names.";
        MessageText("messages") by message_text: plain(&[Messages], Gives::Text),
            "The text of a message, or of a table of them with one on each line.";
        ParseJSON("text") by parse_json: plain(&[Text], Gives::Dynamic),
            "Reads JSON, as data of unknown shape.";
        UserMessage("text") by user_message: plain(&[Text], Gives::Dynamic),
            "A message with the role `user`, or blank if the text is empty.";
    }
}

/// Functions of Power Fx that are not here, and what to do about it.
pub(super) const LACKING: [(&str, &str); 6] = [
    (
        "Set UpdateContext Collect ClearCollect Clear Remove RemoveIf Update UpdateIf Refresh \
         Revert Defaults Relate Unrelate Concurrent",
        "a formula changes nothing; use an action such as `SetVariable` or `EditTable`",
    ),
    (
        "Navigate Back Notify Launch Exit Reset Select SetFocus SubmitForm Trace User Param \
         Download Print Copy SaveData LoadData Assert",
        "it acts on an app, and a workflow has none",
    ),
    (
        "UTCNow UTCToday IsUTCToday TimeZoneOffset",
        "all times are in UTC, so use `Now`, `Today` or `IsToday`",
    ),
    ("GroupBy Ungroup Join", "use `Summarize`, or `AddColumns` with `Filter` or `LookUp`"),
    ("Shuffle", "use `Sort(table, Rand())`"),
    (
        "RGBA ColorValue ColorFade Dec2Hex Hex2Dec AsType IsType Type RecordOf HashTags Choices \
         Errors Validate DataSourceInfo RecordInfo OptionSetInfo",
        "a tool written in Rust can do what formulas cannot",
    ),
];
