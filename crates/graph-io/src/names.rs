//! When two spellings are one name.

use std::borrow::Cow;
use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::strings::Strings;

/// A name as a map stores it: trimmed, in Unicode's composed form, and with plain spaces for no-break ones.
#[inline]
pub(crate) fn normalised(name: &str) -> Cow<'_, str> {
    let name = trimmed(name);
    if name.is_ascii() { Cow::Borrowed(name) } else { composed(name) }
}

#[inline(never)]
fn composed(name: &str) -> Cow<'_, str> {
    const NO_BREAK: [char; 2] = ['\u{a0}', '\u{202f}'];
    if is_nfc(name) && !name.contains(NO_BREAK) {
        Cow::Borrowed(name)
    } else {
        Cow::Owned(name.replace(NO_BREAK, " ").nfc().collect())
    }
}

/// `str::trim`, which is slow to find that there is nothing to do, and also of zero-width spaces.
#[inline]
pub(crate) fn trimmed(text: &str) -> &str {
    match text.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => text,
        _ => without_padding(text),
    }
}

#[inline(never)]
fn without_padding(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))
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

/// Two names that are likely one: the position of the earlier, that of the later, and a phrase for how they are alike.
pub(crate) fn twins(names: &Strings) -> Option<(usize, usize, &'static str)> {
    let alike = |how| move |(earlier, later)| (earlier, later, how);
    case_twins(names)
        .map(alike("differ only in case"))
        .or_else(|| number_twins(names).map(alike("are the same number")))
}

/// `7` and `7.0`, which pandas writes in a column that has, or once had, a gap.
fn number_twins(names: &Strings) -> Option<(usize, usize)> {
    memchr::memmem::find(names.text.as_bytes(), b".0")?;
    let wholes: HashMap<_, _> = (names.iter().zip(0..))
        .filter_map(|(name, position)| Some((name.strip_suffix(".0")?, position)))
        .filter(|(whole, _)| whole_number(whole.as_bytes()).is_some())
        .collect();
    names
        .iter()
        .zip(0..)
        .find_map(|(name, one)| wholes.get(name).map(|&other: &usize| (other.min(one), other.max(one))))
}

/// The first name that differs from an earlier one only in case.
fn case_twins(names: &Strings) -> Option<(usize, usize)> {
    if names.text.is_ascii() && !names.text.bytes().any(|byte| byte.is_ascii_uppercase()) {
        return None;
    }
    // Sorting hashes shows that there is none in a fraction of the time of a table of names.
    let (state, mut lowered) = (RandomState::default(), String::new());
    let hash = |name: &str| {
        if name.is_ascii() {
            name.clone_into(&mut lowered);
            lowered.make_ascii_lowercase();
        } else {
            lowered = name.to_lowercase();
        }
        state.hash_one(&lowered)
    };
    let mut hashes: Vec<_> = names.iter().map(hash).collect();
    hashes.sort_unstable();
    if hashes.is_sorted_by(|a, b| a < b) {
        return None;
    }
    let mut seen = HashMap::default();
    names.iter().enumerate().find_map(|(position, name)| Some((seen.insert(name.to_lowercase(), position)?, position)))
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
