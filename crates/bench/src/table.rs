//! Results as a Markdown table.

use std::fmt;

/// One figure.
#[derive(Clone, Copy, Debug)]
pub enum Cell {
    /// Seconds.
    Time(f64),
    /// A ratio. A column of them gets a geometric mean.
    Ratio(f64),
    /// An amount of memory.
    Bytes(f64),
    /// A plain number.
    Number(f64),
    /// Not measured on this map.
    Blank,
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (value, units): (f64, &[&str]) = match *self {
            Self::Time(seconds) => (seconds * 1e9, &[" ns", " µs", " ms", " s"]),
            Self::Ratio(ratio) => (ratio, &["x"]),
            Self::Bytes(bytes) => (bytes, &[" B", " kB", " MB", " GB"]),
            Self::Number(number) => (number, &[""]),
            Self::Blank => return Ok(()),
        };
        let thousands = [1e3, 1e6, 1e9].iter().take(units.len() - 1).filter(|&&step| value >= step).count();
        let value = value / [1.0, 1e3, 1e6, 1e9][thousands];
        let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
        write!(out, "{value:.decimals$}{}", units[thousands])
    }
}

/// A row for each map, under a title that names the target. Without rows it prints nothing.
#[derive(Clone, Debug)]
pub struct Table {
    title: String,
    columns: Vec<String>,
    rows: Vec<(String, Vec<Cell>)>,
}

impl Table {
    /// An empty table, whose `columns` follow that of the map's name.
    pub fn new(title: &str, columns: &[&str]) -> Self {
        Self { title: title.to_owned(), columns: columns.iter().map(|&name| name.to_owned()).collect(), rows: vec![] }
    }

    /// Adds a map's figures.
    pub fn row(&mut self, map: &str, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push((map.to_owned(), cells.into_iter().collect()));
    }

    fn geometric_mean(&self, column: usize) -> Cell {
        let logarithm = |(_, cells): &(String, Vec<Cell>)| match cells.get(column) {
            Some(Cell::Ratio(ratio)) => Some(ratio.ln()),
            _ => None,
        };
        match self.rows.iter().filter_map(logarithm).collect::<Vec<_>>() {
            none if none.is_empty() => Cell::Blank,
            all => Cell::Ratio((all.iter().sum::<f64>() / all.len() as f64).exp()),
        }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rows.is_empty() {
            return Ok(());
        }
        writeln!(out, "### {}\n", self.title)?;
        writeln!(out, "| map | {} |", self.columns.join(" | "))?;
        writeln!(out, "|---|{}", "--:|".repeat(self.columns.len()))?;
        let means: Vec<_> = (0..self.columns.len()).map(|column| self.geometric_mean(column)).collect();
        let has_means = self.rows.len() > 1 && means.iter().any(|mean| matches!(mean, Cell::Ratio(_)));
        for (name, cells) in self.rows.iter().chain(&has_means.then(|| ("**geometric mean**".to_owned(), means))) {
            writeln!(out, "| {name} | {} |", cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" | "))?;
        }
        Ok(())
    }
}
