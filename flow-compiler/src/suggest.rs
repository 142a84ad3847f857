//! Names for messages: the nearest one, or a short list.

use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

/// Nobody mistypes a longer name, and comparing takes the product of the lengths.
const MAX_COMPARED_BYTES: usize = 100;
const MAX_LISTED: usize = 16;

/// The candidate that `typed` is most likely a slip for. Case, width and separators count for nothing.
pub(crate) fn nearest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    if typed.len() > MAX_COMPARED_BYTES {
        return None;
    }
    let plain = |name: &str| {
        let usual: String = if name.is_ascii() { name.to_owned() } else { name.nfkc().collect() };
        usual.to_lowercase().replace(['_', '-', ' '], "")
    };
    let typed = plain(typed);
    let length = typed.chars().count();
    let allowed = if length < 3 { length / 2 } else { length / 3 };
    candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= MAX_COMPARED_BYTES)
        .filter_map(|candidate| {
            let other = plain(candidate);
            let is_in_reach = other.chars().count().abs_diff(length) <= allowed;
            is_in_reach.then(|| (strsim::osa_distance(&typed, &other), candidate))
        })
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// `` `a`, `b` and `c` ``, with `last_joint` in the place of "and".
pub(crate) fn list(names: impl IntoIterator<Item = impl Display>, last_joint: &str) -> String {
    let mut names = names.into_iter();
    let mut items: Vec<_> =
        names.by_ref().take(MAX_LISTED).map(|name| format!("`{name}`")).collect();
    let more = names.count();
    if more > 0 {
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        None => "none".to_owned(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} {last_joint} {last}", others.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_find_their_name_and_strangers_do_not() {
        let names = ["parse", "screen", "max_steps", "to"];
        assert_eq!(nearest("prase", names), Some("parse"));
        assert_eq!(nearest("maxSteps", names), Some("max_steps"));
        assert_eq!(nearest("ot", names), Some("to"));
        assert_eq!(nearest("ｐａｒｓｅ", names), Some("parse"));
        assert_eq!(nearest("publish", names), None);
        assert_eq!(nearest("x", ["y"]), None);
    }

    #[test]
    fn lists_read_as_prose_and_stay_short() {
        assert_eq!(list(["a"], "or"), "`a`");
        assert_eq!(list(["a", "b", "c"], "or"), "`a`, `b` or `c`");
        assert!(list(0..20, "and").ends_with("`15` and 4 more"));
    }
}
