//! The enums that are built into Power Fx.

use Backing::{Number, Text};

#[derive(Debug, PartialEq)]
pub(crate) struct Enumeration {
    pub(super) name: &'static str,
    pub(super) members: &'static [(&'static str, Backing)],
}

/// What a member is at run time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Backing {
    Number(i32),
    Text(&'static str),
}

impl Enumeration {
    pub(super) fn named(name: &str) -> Option<&'static Self> {
        ALL.into_iter().find(|enumeration| enumeration.name == name)
    }

    pub(super) fn is_numeric(&self) -> bool {
        matches!(self.members, [(_, Number(_)), ..])
    }

    pub(super) fn member_names(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.members.iter().map(|&(name, _)| name)
    }
}

macro_rules! enumerations {
    ($($constant:ident = $name:ident of $backing:ident { $($member:ident: $value:literal,)* })*) => {
        $(pub(super) const $constant: &Enumeration = &Enumeration {
            name: stringify!($name),
            members: &[$((stringify!($member), $backing($value))),*],
        };)*

        pub(super) const ALL: [&Enumeration; [$($constant),*].len()] = [$($constant),*];
    };
}

enumerations! {
    DATE_TIME_FORMAT = DateTimeFormat of Text {
        LongDate: "'longdate'", LongDateTime: "'longdatetime'",
        LongDateTime24: "'longdatetime24'", LongTime: "'longtime'", LongTime24: "'longtime24'",
        ShortDate: "'shortdate'", ShortDateTime: "'shortdatetime'",
        ShortDateTime24: "'shortdatetime24'", ShortTime: "'shorttime'",
        ShortTime24: "'shorttime24'", UTC: "utc",
    }
    ERROR_KIND = ErrorKind of Number {
        None: 0, Sync: 1, MissingRequired: 2, CreatePermission: 3, EditPermissions: 4,
        DeletePermissions: 5, Conflict: 6, NotFound: 7, ConstraintViolated: 8, GeneratedValue: 9,
        ReadOnlyValue: 10, Validation: 11, Unknown: 12, Div0: 13, BadLanguageCode: 14,
        BadRegex: 15, InvalidFunctionUsage: 16, FileNotFound: 17, AnalysisError: 18,
        ReadPermission: 19, NotSupported: 20, InsufficientMemory: 21, QuotaExceeded: 22,
        Network: 23, Numeric: 24, InvalidArgument: 25, Internal: 26, NotApplicable: 27,
        Timeout: 28, ServiceUnavailable: 29, InvalidJSON: 30, Custom: 1000,
    }
    JSON_FORMAT = JSONFormat of Text {
        Compact: "", IndentFour: "4", FlattenValueTables: "_", IgnoreBinaryData: "G",
        IncludeBinaryData: "B", IgnoreUnsupportedTypes: "I",
    }
    MATCH = Match of Text {
        Any: ".", Comma: ",", Digit: r"\d", Email: r"[^\s@<>,;:]+@(?:[\w\-]+\.)+[\w\-]+",
        Hyphen: r"\-", LeftParen: r"\(", Letter: r"\p{L}", MultipleDigits: r"\d+",
        MultipleLetters: r"\p{L}+", MultipleNonSpaces: r"\S+", MultipleSpaces: r"\s+",
        NonSpace: r"\S", OptionalDigits: r"\d*", OptionalLetters: r"\p{L}*",
        OptionalNonSpaces: r"\S*", OptionalSpaces: r"\s*", Period: r"\.", RightParen: r"\)",
        Space: r"\s", Tab: r"\t",
    }
    MATCH_OPTIONS = MatchOptions of Text {
        BeginsWith: "^c", Complete: "^c$", Contains: "c", DotAll: "s", EndsWith: "c$",
        FreeSpacing: "x", IgnoreCase: "i", Multiline: "m", NumberedSubMatches: "N",
    }
    SORT_ORDER = SortOrder of Text {
        Ascending: "ascending", Descending: "descending",
    }
    START_OF_WEEK = StartOfWeek of Number {
        Sunday: 1, Monday: 2, MondayZero: 3, Tuesday: 12, Wednesday: 13, Thursday: 14, Friday: 15,
        Saturday: 16,
    }
    TIME_UNIT = TimeUnit of Text {
        Milliseconds: "milliseconds", Seconds: "seconds", Minutes: "minutes", Hours: "hours",
        Days: "days", Months: "months", Quarters: "quarters", Years: "years",
    }
}
