//! Rust identifiers for the names in a file.

use std::collections::HashSet;

use heck::{ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span};
use unicode_ident::{is_xid_continue, is_xid_start};
use unicode_normalization::UnicodeNormalization;

/// The keywords that can be raw identifiers.
const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];

/// The keywords that cannot.
pub(crate) const PATH_KEYWORDS: &[&str] = &["Self", "crate", "self", "super"];

/// How Rust spells a kind of name.
#[derive(Clone, Copy)]
pub(crate) enum Case {
    /// Types and variants.
    Camel,
    /// Fields and modules.
    Snake,
}

impl Case {
    /// The name in this case, without `r#`. It is empty if `name` has no letter or digit.
    pub(crate) fn spell(self, name: &str) -> String {
        let recased = match self {
            // `HTTPReply` stays as it is written.
            Self::Camel if name.starts_with(char::is_uppercase) && is_one_word(name) => {
                name.to_owned()
            }
            Self::Camel => name.to_upper_camel_case(),
            Self::Snake => name.to_snake_case(),
        };
        let mut spelt: String = recased.chars().filter(|&c| is_xid_continue(c)).collect();
        if !spelt.is_ascii() {
            // rustc compares identifiers in this form.
            spelt = spelt.nfc().collect();
        }
        if spelt.starts_with(|first| !is_xid_start(first)) {
            spelt.insert(0, '_');
        } else if PATH_KEYWORDS.contains(&spelt.as_str()) {
            spelt.push('_');
        }
        spelt
    }

    /// `name` must have passed the check on names.
    pub(crate) fn ident(self, name: &str) -> Ident {
        ident(&self.spell(name))
    }
}

fn is_one_word(name: &str) -> bool {
    name.chars().all(|c| c != '_' && is_xid_continue(c))
}

pub(crate) fn is_identifier(name: &str) -> bool {
    let starts_well = name.starts_with(|first| first == '_' || is_xid_start(first));
    starts_well && name != "_" && name.chars().all(is_xid_continue)
}

/// An identifier as it is spelt, raw if it is a keyword.
pub(crate) fn ident(spelt: &str) -> Ident {
    if KEYWORDS.binary_search(&spelt).is_ok() {
        Ident::new_raw(spelt, Span::call_site())
    } else {
        Ident::new(spelt, Span::call_site())
    }
}

/// An identifier in snake case for each name. Those that would be the same get numbers.
pub(crate) fn distinct_idents(names: impl Iterator<Item = String>, if_empty: &str) -> Vec<Ident> {
    let mut taken = HashSet::new();
    let distinct = |name: String| {
        let plain = Some(Case::Snake.spell(&name))
            .filter(|spelt| !spelt.is_empty())
            .unwrap_or_else(|| if_empty.to_owned());
        let numbered =
            (taken.len()..).map(|number| format!("{}_{number}", plain.trim_end_matches('_')));
        let spelt =
            [plain.clone()].into_iter().chain(numbered).find(|spelt| taken.insert(spelt.clone()));
        ident(&spelt.unwrap_or_default())
    };
    names.map(distinct).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_with_a_letter_or_digit_becomes_an_identifier() {
        for (name, camel, snake) in [
            ("send-mail", "SendMail", "send_mail"),
            ("offTopic", "OffTopic", "off_topic"),
            ("HTTPReply", "HTTPReply", "http_reply"),
            ("type", "Type", "r#type"),
            ("self", "Self_", "self_"),
            ("2fa", "_2fa", "_2fa"),
            ("größe", "Größe", "größe"),
            ("確認", "確認", "確認"),
            ("m² 🚀", "M", "m"),
        ] {
            assert_eq!(Case::Camel.ident(name).to_string(), camel);
            assert_eq!(Case::Snake.ident(name).to_string(), snake);
        }
    }

    #[test]
    fn keywords_are_sorted_for_the_search() {
        assert!(KEYWORDS.is_sorted());
    }
}
