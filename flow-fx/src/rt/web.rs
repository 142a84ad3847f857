//! Text for and from URLs and HTML.

use super::Builder;
use crate::{Result, Text};

pub fn encode_url(text: &str) -> Result<Text> {
    let mut out = Builder::default();
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) {
            out.push_char(byte.into())?;
        } else {
            out.push_shown(format_args!("%{byte:02X}"))?;
        }
    }
    Ok(out.finish())
}

pub fn encode_html(text: &str) -> Result<Text> {
    let mut out = Builder::default();
    for character in text.chars() {
        match character {
            '<' => out.push("&lt;"),
            '>' => out.push("&gt;"),
            '&' => out.push("&amp;"),
            '"' => out.push("&quot;"),
            '\'' | '\u{a0}'..='\u{ff}' | '\u{10000}'.. => {
                out.push_shown(format_args!("&#{};", u32::from(character)))
            }
            _ => out.push_char(character),
        }?;
    }
    Ok(out.finish())
}

pub fn plain_text(html: &str) -> Result<Text> {
    decode_entities(strip_tags(html).trim())
}

fn strip_tags(html: &str) -> String {
    // Has the same offsets, so that tags can be sought without regard to case.
    let lower = html.to_ascii_lowercase();
    let (mut out, mut at) = (String::new(), 0);
    // What has been sought to the end once is not sought again.
    let mut unclosed = Vec::new();
    while let Some((before, tag)) = next_tag(&lower[at..]) {
        out.push_str(&html[at..at + before]);
        at += before;
        let name = tag_name(tag);
        let mut length = tag.len();
        match name {
            "br" | "li" => out.push('\n'),
            "p" | "div" | "tr" => out.push_str("\n\n"),
            "!--" | "header" | "script" | "style" if !unclosed.contains(&name) => {
                match hidden_length(&lower[at..], name) {
                    Some(hidden) => length = hidden,
                    None => unclosed.push(name),
                }
            }
            _ => {}
        }
        at += length;
    }
    out + &html[at..]
}

/// Where the next tag starts, and the tag with its brackets.
fn next_tag(html: &str) -> Option<(usize, &str)> {
    let start = html.find('<')?;
    Some((start, &html[start..=start + html[start..].find('>')?]))
}

/// Empty for a closing tag.
fn tag_name(tag: &str) -> &str {
    if tag.starts_with("<!--") {
        return "!--";
    }
    let inside = tag[1..].trim_start();
    &inside[..inside.bytes().take_while(u8::is_ascii_alphanumeric).count()]
}

/// The length of the comment or element that `html` starts with, whose content is not shown.
fn hidden_length(html: &str, name: &str) -> Option<usize> {
    if name == "!--" {
        return html.find("-->").map(|at| at + "-->".len());
    }
    html.match_indices('<').find_map(|(at, _)| {
        let rest =
            html[at + 1..].trim_start().strip_prefix('/')?.trim_start().strip_prefix(name)?;
        Some(html.len() - rest.trim_start().strip_prefix('>')?.len())
    })
}

fn decode_entities(text: &str) -> Result<Text> {
    let mut parts = text.split('&');
    let mut out = Builder::default();
    out.push(parts.next().unwrap_or_default())?;
    for part in parts {
        let decoded = part.split_once(';').and_then(|(name, rest)| Some((entity(name)?, rest)));
        let (character, rest) = decoded.unwrap_or(('&', part));
        out.push_char(character)?;
        out.push(rest)?;
    }
    Ok(out.finish())
}

fn entity(name: &str) -> Option<char> {
    /// The names of U+00A0 to U+00FF, in order.
    const LATIN_1: &str = "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not \
        shy reg macr deg plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 \
        frac12 frac34 iquest Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute \
        Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times \
        Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring \
        aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute \
        ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml";
    const OTHER_NAMES: &str = "amp lt gt quot apos ndash mdash lsquo rsquo sbquo ldquo rdquo \
        bdquo dagger bull hellip permil euro trade larr uarr rarr darr harr minus ne le ge hearts";
    const OTHERS: &str = "&<>\"'–—‘’‚“”„†•…‰€™←↑→↓↔−≠≤≥♥";

    if let Some(number) = name.strip_prefix('#') {
        let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |hex| (hex, 16));
        return char::from_u32(u32::from_str_radix(digits, radix).ok()?);
    }
    let others = OTHER_NAMES.split(' ').zip(OTHERS.chars());
    let mut entities = others.chain(LATIN_1.split(' ').zip('\u{a0}'..));
    entities.find_map(|(other, character)| (other == name).then_some(character))
}
