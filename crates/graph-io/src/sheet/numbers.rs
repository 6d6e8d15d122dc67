//! Numbers with a decimal point or a decimal comma, and perhaps with their thousands marked.

use super::Sheet;
use crate::error::quoted;
use crate::{Edge, Error, limits};

const MARKS: [char; 2] = ['.', ','];
const POINT: usize = 0;
const COMMA: usize = 1;

/// Whether a field says that there is no value, as a database, R or pandas does.
pub(crate) fn is_missing(field: &str) -> bool {
    ["", "null", "na", "n/a", "#n/a", "nan", "none", "\\n"].iter().any(|word| field.eq_ignore_ascii_case(word))
}

/// Reads the numbers of one quantity. `1,234` is read as a fraction, and [`Numbers::finish`] settles it by what
/// the other numbers show.
#[derive(Default)]
pub(crate) struct Numbers {
    marks: [Evidence; 2],
    count: usize,
    has_whole: bool,
}

/// How a file has used the point or the comma.
#[derive(Default)]
struct Evidence {
    for_fractions: bool,
    for_thousands: bool,
    /// The error for the first number that could be read either way.
    doubt: Option<Error>,
    /// Where such numbers stand among all that were read, until the mark is known to be decimal.
    doubtful: Vec<usize>,
}

impl Numbers {
    /// The number in a field of the current row, or `None` if it [is missing](is_missing).
    #[inline]
    pub fn read(&mut self, sheet: &Sheet<'_>, column: usize) -> Result<Option<f64>, Error> {
        let field = sheet.field(column);
        let number = match plain(field) {
            Some((number, None)) => {
                self.has_whole = true;
                number
            }
            Some((number, Some(mark))) => self.weigh(sheet, field, mark).map(|()| number)?,
            None if is_missing(field) => return Ok(None),
            None => self.unusual(&field.replace('−', "-")).ok_or_else(|| {
                Error::invalid(format!("{} is not a number", quoted(field))).mend("write it in digits, without a unit")
            })?,
        };
        self.count += 1;
        Ok(Some(number))
    }

    /// Refuses a number whose mark is still in doubt. If each number became one of `edges`, those that turn out to be
    /// thousands are put right instead.
    pub fn finish(self, sheet: &Sheet<'_>, mut edges: Option<&mut [Edge]>) -> Result<(), Error> {
        let [point, comma] = self.marks;
        // Countries that write 1.234,5 save their files with semicolons or tabs.
        let needs_proof = sheet.separator() == b';' || (sheet.separator() == b'\t' && self.has_whole);
        let point_is_clear = !comma.for_fractions && (point.for_fractions || !needs_proof);
        let comma_is_clear = !point.for_fractions && comma.for_fractions;
        for (mark, is_clear) in [(comma, comma_is_clear), (point, point_is_clear)] {
            if let Some(edges) = edges.as_mut().filter(|_| mark.for_thousands && !mark.for_fractions) {
                for position in mark.doubtful {
                    edges[position].cost = (edges[position].cost * 1000.0).round();
                }
            } else if let Some(error) = mark.doubt.filter(|_| mark.for_thousands || !is_clear) {
                return Err(error);
            }
        }
        Ok(())
    }

    /// Records what a number with one mark shows.
    #[inline]
    fn weigh(&mut self, sheet: &Sheet<'_>, field: &str, mark: usize) -> Result<(), Error> {
        let evidence = &mut self.marks[mark];
        if evidence.for_fractions && evidence.doubt.is_some() {
            return Ok(());
        }
        let has_three_decimals = field.len() > 4 && !field.as_bytes()[field.len() - 4].is_ascii_digit();
        if has_three_decimals && is_grouped(field.trim_start_matches('-'), MARKS[mark]) {
            evidence.doubt.get_or_insert_with(|| doubt(sheet, field, mark));
            return limits::push(&mut evidence.doubtful, self.count);
        }
        evidence.for_fractions = true;
        Ok(())
    }

    /// A number with an exponent, very many digits, or marked thousands.
    fn unusual(&mut self, field: &str) -> Option<f64> {
        let last_mark = field.rfind(MARKS).filter(|&at| !field[..at].contains(&field[at..=at]));
        let (whole, fraction) = last_mark.map_or((field, ""), |at| (&field[..at], &field[at + 1..]));
        let digits = whole.trim_start_matches(['-', '+']);
        let grouping =
            ['.', ',', '\'', '’', ' ', '\u{a0}', '\u{202f}'].into_iter().find(|&mark| is_grouped(digits, mark));
        let whole = grouping.map_or(whole.into(), |mark| std::borrow::Cow::from(whole.replace(mark, "")));
        let number = match last_mark {
            Some(at) if grouping.is_some() || field[at..].starts_with(',') => {
                format!("{whole}.{fraction}").parse().ok()?
            }
            Some(_) => field.parse().ok()?,
            None => whole.parse().ok()?,
        };
        for (mark, evidence) in MARKS.into_iter().zip(&mut self.marks) {
            evidence.for_thousands |= grouping == Some(mark);
            evidence.for_fractions |= last_mark.is_some_and(|at| field[at..].starts_with(mark));
        }
        Some(number)
    }
}

#[cold]
fn doubt(sheet: &Sheet<'_>, field: &str, mark: usize) -> Error {
    let whole = field.replace(MARKS[mark], "");
    let error = Error::ambiguous(format!("{} could be {whole} or a fraction", quoted(field)));
    let mend = format!(
        "if it is a fraction, write it as {field}0, which settles the column; if not, save the numbers without thousands separators"
    );
    sheet.blame(error.mend(mend))
}

/// Whether `text` is a whole number with `mark` between its thousands.
fn is_grouped(text: &str, mark: char) -> bool {
    let are_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    text.split_once(mark).is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && are_digits(first)
            && rest.split(mark).all(|group| group.len() == 3 && are_digits(group))
    })
}

/// Up to 15 digits with at most one mark among them. Both they and the power of ten are exact as floats, so one
/// division rounds correctly.
#[inline]
fn plain(field: &str) -> Option<(f64, Option<usize>)> {
    const TENS: [f64; 16] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
    let (sign, digits) = field.strip_prefix('-').map_or((1.0, field), |digits| (-1.0, digits));
    if digits.len() > 15 || !digits.ends_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let (mut whole, mut mark, mut decimals) = (0_i64, None, 0);
    for (at, byte) in digits.bytes().enumerate() {
        match byte {
            b'0'..=b'9' => whole = whole * 10 + i64::from(byte - b'0'),
            b'.' | b',' if mark.is_none() => {
                (mark, decimals) = (Some(if byte == b'.' { POINT } else { COMMA }), digits.len() - at - 1);
            }
            _ => return None,
        }
    }
    Some((sign * whole as f64 / TENS[decimals], mark))
}
