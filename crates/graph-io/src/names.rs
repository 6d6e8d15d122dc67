//! When two spellings are one name.

use std::borrow::Cow;

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// A name as a map stores it: trimmed, in Unicode's composed form.
#[inline]
pub(crate) fn normalised(name: &str) -> Cow<'_, str> {
    let name = trimmed(name);
    if name.is_ascii() || is_nfc(name) { Cow::Borrowed(name) } else { Cow::Owned(name.nfc().collect()) }
}

/// `str::trim`, which is slow to find that there is nothing to do, and also of zero-width spaces.
#[inline]
pub(crate) fn trimmed(text: &str) -> &str {
    match text.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => text,
        _ => text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')),
    }
}

/// A name without its case and accents.
pub(crate) fn folded(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(name.len());
    for c in name.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase) {
        // Unicode does not take these apart into a letter and a mark.
        match c {
            'ß' => folded.push_str("ss"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' => folded.push('d'),
            'ħ' => folded.push('h'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            '’' => folded.push('\''),
            _ => folded.push(c),
        }
    }
    folded
}

/// Up to three of `names` that `wanted` could be a slip for or a part of, the likeliest first.
pub(crate) fn nearest_spellings<'a>(wanted: &str, names: impl Iterator<Item = &'a str>) -> Vec<String> {
    const LONGEST_COMPARED: usize = 100;
    let wanted = folded(wanted);
    let length = wanted.chars().count();
    if length == 0 || length > LONGEST_COMPARED {
        return Vec::new();
    }
    let slips_allowed = (length / 3).clamp(1, 3);
    let mut best: Vec<(usize, &str)> = Vec::new();
    for name in names.filter(|name| !name.is_empty()) {
        let candidate = folded(name);
        let slips = Some(&candidate)
            .filter(|candidate| candidate.chars().count().abs_diff(length) <= slips_allowed)
            .map(|candidate| strsim::osa_distance(&wanted, candidate))
            .filter(|&slips| slips <= slips_allowed && slips < length)
            .or_else(|| (length >= 3 && candidate.contains(&wanted)).then_some(slips_allowed));
        if let Some(slips) = slips
            && !best.contains(&(slips, name))
        {
            best.insert(best.partition_point(|&(fewer, _)| fewer <= slips), (slips, name));
            best.truncate(3);
        }
    }
    best.into_iter().map(|(_, name)| name.to_owned()).collect()
}

/// Reads a whole number written in digits alone.
#[inline]
pub(crate) fn whole_number(digits: &[u8]) -> Option<u64> {
    if digits.is_empty() || digits.len() > 19 {
        return None;
    }
    digits.iter().try_fold(0, |number, digit| digit.is_ascii_digit().then(|| number * 10 + u64::from(digit - b'0')))
}
