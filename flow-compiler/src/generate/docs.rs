//! Doc comments. What an author wrote stays text: it never becomes a link, HTML or a doctest.

use proc_macro2::TokenStream;
use quote::quote;

/// A comment from the generator's own Markdown.
pub(super) fn comment(markdown: &str) -> TokenStream {
    let lines = markdown
        .lines()
        .map(|line| if line.is_empty() { String::new() } else { format!(" {line}") });
    quote!(#(#[doc = #lines])*)
}

/// The author's `description`, if there is one, and then `summary`.
pub(super) fn described(description: Option<&str>, summary: &str) -> TokenStream {
    let mut lines: Vec<_> = description.unwrap_or_default().trim().lines().map(escape).collect();
    if !lines.is_empty() {
        lines.push(String::new());
    }
    lines.push(summary.to_owned());
    comment(&lines.join("\n"))
}

/// A name, as a code span.
pub(super) fn code(name: &str) -> String {
    format!("`{}`", one_line(name).replace('`', "'"))
}

/// One line of an author's text.
pub(super) fn escape(text: &str) -> String {
    let line = one_line(text);
    // Whatever opens a list, a quote, a heading or a code block is punctuation, perhaps after digits.
    let opener = line.find(|c: char| !c.is_ascii_digit());
    let mut escaped = String::new();
    for (offset, c) in line.char_indices() {
        let opens_block = Some(offset) == opener && c.is_ascii_punctuation();
        if opens_block || matches!(c, '\\' | '`' | '[' | ']' | '<' | '*') {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Without the characters that rustc refuses in a comment.
fn one_line(text: &str) -> String {
    let is_refused =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.split(|c: char| c.is_whitespace() || is_refused(c))
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_in_a_description_opens_a_code_block_or_a_link() {
        assert_eq!(escape("```rust"), r"\`\`\`rust");
        assert_eq!(escape("    panic!()"), "panic!()");
        assert_eq!(escape("~~~"), r"\~~~");
        assert_eq!(escape("12.     panic!()"), r"12\. panic!()");
        assert_eq!(escape("see [this] <b>\u{202e}"), r"see \[this\] \<b>");
        assert_eq!(escape("Plain, with 3 words."), "Plain, with 3 words.");
    }
}
