//! The `.scen` files of the Moving AI benchmarks.

use super::QueryChunk;
use crate::builder::checked_cost;
use crate::input::Input;
use crate::names::whole_number;
use crate::{Error, limits};

/// How far a published length may be from the true one. Some files give two decimals, and others six digits.
pub(super) fn rounding(published: f64) -> f64 {
    0.006 + 1e-5 * published
}

/// Adds one query; false at the end.
pub(super) fn read_into(input: &mut Input<'_>, chunk: &mut QueryChunk) -> Result<bool, Error> {
    while input.advance()? {
        let mut words = input.line().split_ascii_whitespace();
        if words.next().is_none_or(|bucket| bucket.eq_ignore_ascii_case("version")) {
            continue;
        }
        // The map's name may hold spaces, so the columns are counted from the right.
        let [length, to_y, to_x, from_y, from_x, height, width] =
            std::array::from_fn(|_| words.next_back().unwrap_or_default());
        let are_whole =
            [width, height, from_x, from_y, to_x, to_y].iter().all(|word| whole_number(word.as_bytes()).is_some());
        let (Ok(length), true, Some(_map)) = (length.parse(), are_whole, words.next()) else {
            let error = Error::invalid("this line is not a query of a scenario");
            return Err(input.blame(
                error.mend("the columns are bucket, map, width, height, start x and y, goal x and y, and length"),
            ));
        };
        limits::push(&mut chunk.published, checked_cost(length, "length").map_err(|error| input.blame(error))?)?;
        chunk.push(&[from_x, from_y].join(","), &[to_x, to_y].join(","), input.line_number())?;
        return Ok(true);
    }
    if input.line_number() == 0 { Err(Error::invalid("the file is empty")) } else { Ok(false) }
}
