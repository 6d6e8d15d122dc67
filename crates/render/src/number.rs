//! Numbers for people to read. JSON and CSV keep every digit.

use std::time::Duration;

/// A cost, to twelve significant digits, which hides only the noise of float sums.
pub fn cost(value: f64) -> String {
    if value.fract() == 0.0 && value < 1e16 { value.to_string() } else { significant(value, 12) }
}

/// A g, h or f: in full where that is short, and otherwise to two decimals or four significant digits.
pub fn brief(value: f64) -> String {
    let with_decimals = |scale: f64| (value * scale).round() / scale;
    if value >= 1e11 {
        cost(value)
    } else if (with_decimals(1e4) - value).abs() <= value * 1e-12 {
        with_decimals(1e4).to_string()
    } else if value >= 10.0 {
        with_decimals(1e2).to_string()
    } else {
        significant(value, 4)
    }
}

/// `part` as a percentage of `whole`.
pub fn percent(part: f64, whole: f64) -> String {
    let share = if part == 0.0 { 0.0 } else { part / whole * 100.0 };
    if share < 1.0 || share.is_infinite() { format!("{}%", significant(share, 2)) } else { format!("{share:.1}%") }
}

/// A count, with its digits in groups of three.
pub fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

/// A count and a noun whose plural ends in s.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A duration in the unit that suits it.
pub fn time(time: Duration) -> String {
    format!("{time:.1?}")
}

fn significant(value: f64, digits: usize) -> String {
    let scientific = format!("{value:.*e}", digits - 1);
    match scientific.parse::<f64>() {
        _ if value.is_infinite() => "∞".into(),
        Ok(rounded) if rounded == 0.0 || (1e-6..1e16).contains(&rounded.abs()) => rounded.to_string(),
        Ok(rounded) if rounded.is_finite() => format!("{rounded:e}"),
        _ => scientific,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_lose_only_noise() {
        let shown = [418.0, 0.1 + 0.7, 1234.56789, 1e308, f64::MAX, 5e-324, 9_007_199_254_740_991.0].map(cost);
        assert_eq!(shown, ["418", "0.8", "1234.56789", "1e308", "1.79769313486e308", "5e-324", "9007199254740991"]);
    }

    #[test]
    fn estimates_are_cut_short() {
        let shown = [76.058_13, 366.123_456, 0.000_123_456, 2.125, f64::INFINITY].map(brief);
        assert_eq!(shown, ["76.06", "366.12", "0.0001235", "2.125", "∞"]);
    }
}
