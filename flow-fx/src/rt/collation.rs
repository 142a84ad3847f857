//! The order of text in English: by letter first, then by accent, then small before capital.
//!
//! It agrees with Unicode's root collation for the Latin alphabets of Europe. Other scripts follow
//! those, by the code points of their small letters.

use super::text::lower_char;

/// ASCII's printing characters in order, with the spaces first.
const ASCII_ORDER: &[u8] =
    b"\t\n\x0b\x0c\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";

/// Each letter's accented forms, in order after it.
const ACCENTED: [(&str, &str); 23] = [
    ("a", "áàăâåäãąā"),
    ("ae", "æ"),
    ("c", "ćĉčċç"),
    ("d", "ďđð"),
    ("e", "éèĕêěëėęē"),
    ("g", "ğĝġģ"),
    ("h", "ĥħ"),
    ("i", "íìĭîïĩįīı"),
    ("j", "ĵ"),
    ("k", "ķ"),
    ("l", "ĺľļłŀ"),
    ("n", "ńňñņ"),
    ("o", "óòŏôöőõøō"),
    ("oe", "œ"),
    ("r", "ŕřŗ"),
    ("s", "śŝšşș"),
    ("ss", "ß"),
    ("t", "ťţțŧ"),
    ("u", "úùŭûůüűũųū"),
    ("w", "ŵ"),
    ("y", "ýŷÿ"),
    ("z", "źžż"),
    (" ", "\u{a0}"),
];

/// Below every weight, so that a shorter text comes first.
const END_OF_LEVEL: u8 = 0;
const PLAIN: u8 = 1;

/// Zero for a control character, which is ignored. Even, to leave room between any two.
const WEIGHTS: [u8; 128] = {
    let mut weights = [0; 128];
    let mut rank = 0;
    while rank < ASCII_ORDER.len() {
        weights[ASCII_ORDER[rank] as usize] = 2 * (rank as u8 + 1);
        weights[ASCII_ORDER[rank].to_ascii_uppercase() as usize] = 2 * (rank as u8 + 1);
        rank += 1;
    }
    weights
};

/// Appends bytes that order as the text does.
pub(super) fn push_sort_key(out: &mut Vec<u8>, text: &str) {
    let mut accents = Vec::new();
    if text.is_ascii() {
        push_letters(out, text);
    } else {
        accents.extend(text.chars().map(|character| push_letter(out, character)));
        while accents.pop_if(|accent| *accent == PLAIN).is_some() {}
    }
    out.push(END_OF_LEVEL);
    out.extend(accents);
    out.push(END_OF_LEVEL);
    out.extend(text.chars().map(|character| PLAIN + u8::from(character.is_uppercase())));
}

fn push_letters(out: &mut Vec<u8>, ascii: &str) {
    out.extend(ascii.bytes().map(|byte| WEIGHTS[usize::from(byte)]).filter(|&weight| weight != 0));
}

/// Gives the weight of the character's accent.
fn push_letter(out: &mut Vec<u8>, character: char) -> u8 {
    let small = lower_char(character);
    if small.is_ascii() {
        push_letters(out, small.encode_utf8(&mut [0; 4]));
        return PLAIN;
    }
    for (base, forms) in ACCENTED {
        if let Some(place) = forms.chars().position(|form| form == small) {
            push_letters(out, base);
            return PLAIN + 1 + place as u8;
        }
    }
    // Symbols go just before the digits, and other letters after `z`.
    out.push(if small.is_alphanumeric() { u8::MAX } else { WEIGHTS[usize::from(b'0')] - 1 });
    out.extend(small.encode_utf8(&mut [0; 4]).bytes());
    PLAIN
}
