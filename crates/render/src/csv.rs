//! The answers to many queries as CSV, appended row by row to a `String`.
//!
//! A cost keeps every digit, and is empty where there is no route.
//!
//! ```
//! let mut text = render::csv::COSTS_HEADER.to_owned();
//! render::csv::cost_row(&mut text, ["Washington, DC", "=Depot"], Some(2.5));
//! render::csv::cost_row(&mut text, ["A", "B"], None);
//! assert_eq!(text, "from,to,cost\n\"Washington, DC\",'=Depot,2.5\nA,B,\n");
//! ```

use graph_io::{Map, csv_field};
use searchers::Route;

/// The line above [`cost_row`]s.
pub const COSTS_HEADER: &str = "from,to,cost\n";

/// The line above [`route_row`]s.
pub const ROUTES_HEADER: &str = "from,to,cost,nodes\n";

/// Appends the two ends of a query, spelled as given, and its cost.
#[inline]
pub fn cost_row(out: &mut String, ends: [&str; 2], cost: Option<f64>) {
    query_fields(out, ends, cost);
    out.push('\n');
}

/// As [`cost_row`], and then the ids of the route's nodes with ` > ` between them.
pub fn route_row(out: &mut String, map: &Map, ends: [&str; 2], route: Option<&Route>) {
    query_fields(out, ends, route.map(|route| route.cost));
    let mut nodes = String::new();
    for (position, &node) in route.iter().flat_map(|route| &route.nodes).enumerate() {
        nodes.push_str(if position > 0 { " > " } else { "" });
        nodes.push_str(&map.id(node));
    }
    out.extend([",", &csv_field(&nodes), "\n"]);
}

/// Appends the line above [`matrix_row`]s.
pub fn matrix_header<'a>(out: &mut String, targets: impl IntoIterator<Item = &'a str>) {
    out.push_str("from");
    for target in targets {
        out.extend([",", &csv_field(target)]);
    }
    out.push('\n');
}

/// Appends a source and its cost to each target, which is infinite where there is no route.
pub fn matrix_row(out: &mut String, source: &str, costs: &[f64]) {
    out.push_str(&csv_field(source));
    for &cost in costs {
        cost_field(out, cost.is_finite().then_some(cost));
    }
    out.push('\n');
}

#[inline]
fn query_fields(out: &mut String, [from, to]: [&str; 2], cost: Option<f64>) {
    out.push_str(&csv_field(from));
    out.push(',');
    out.push_str(&csv_field(to));
    cost_field(out, cost);
}

#[allow(clippy::cast_sign_loss, reason = "a cost is not negative")]
#[inline]
fn cost_field(out: &mut String, cost: Option<f64>) {
    out.push(',');
    match cost {
        Some(cost) if cost < 1e16 && cost == cost as u64 as f64 => {
            out.push_str(itoa::Buffer::new().format(cost as u64));
        }
        Some(cost) => out.push_str(zmij::Buffer::new().format(cost)),
        None => {}
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn costs_read_back_as_they_were() {
        let costs = [0.0, 418.0, 0.1 + 0.7, 9_007_199_254_740_991.0, 2_f64.powi(64), f64::MAX, 5e-324];
        let mut row = String::new();
        super::matrix_row(&mut row, "A", &costs);
        assert!(row.starts_with("A,0,418,0.7999999999999999,9007199254740991,"), "{row}");
        assert_eq!(row.trim_end().split(',').skip(1).map(|cost| cost.parse().unwrap()).collect::<Vec<f64>>(), costs);
    }
}
