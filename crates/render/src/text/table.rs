//! Rows of cells, aligned or as Markdown.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::document::escaped;

/// One long name must not push every row across the screen.
const WIDEST_COLUMN: usize = 48;

#[derive(Clone, Debug)]
pub(super) struct Table {
    /// Each title, and whether its column holds numbers.
    columns: Vec<(&'static str, bool)>,
    /// A line a row, with tabs between its cells, which hold no control characters. A long trace has millions of cells.
    rows: String,
}

impl Table {
    /// A title that starts with `>` heads a column of numbers, which go to the right.
    pub fn new(titles: &[&'static str]) -> Self {
        let column = |title: &&'static str| (title.trim_start_matches('>'), title.starts_with('>'));
        Self { columns: titles.iter().map(column).collect(), rows: String::new() }
    }

    /// The last cell of a short row runs on across the columns that it lacks.
    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        for cell in cells {
            self.rows.extend([&cell, "\t"]);
        }
        self.rows.push('\n');
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    fn rows(&self) -> impl Iterator<Item = Vec<&str>> {
        self.rows.lines().map(|row| row.split_terminator('\t').collect())
    }

    /// The position and width of each column in which some row has anything.
    fn used_columns(&self) -> Vec<(usize, usize)> {
        let mut widths = vec![0; self.columns.len()];
        for row in self.rows() {
            let own_cells = row.len() - usize::from(row.len() < widths.len());
            for (widest, cell) in widths.iter_mut().zip(&row[..own_cells]) {
                *widest = cell.width().max(*widest);
            }
        }
        let used = widths.into_iter().enumerate().filter(|&(_, width)| width > 0);
        used.map(|(column, width)| (column, width.clamp(self.columns[column].0.len(), WIDEST_COLUMN))).collect()
    }

    pub fn write_plain(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (used, mut line) = (self.used_columns(), String::new());
        for row in [self.columns.iter().map(|&(title, _)| title).collect()].into_iter().chain(self.rows()) {
            line.clear();
            for &(column, width) in used.iter().filter(|&&(column, _)| column < row.len()) {
                let padding = width.saturating_sub(row[column].width());
                let (before, after) = if self.columns[column].1 { (padding, 2) } else { (0, padding + 2) };
                write!(line, "{:before$}{}{:after$}", "", row[column], "")?;
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }

    pub fn write_markdown(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let used: Vec<_> = self.used_columns().into_iter().map(|(column, _)| column).collect();
        let mut line = |cell: &dyn Fn(usize) -> String| {
            writeln!(out, "| {} |", used.iter().map(|&column| cell(column)).collect::<Vec<_>>().join(" | "))
        };
        line(&|column| self.columns[column].0.into())?;
        line(&|column| if self.columns[column].1 { "--:" } else { "---" }.into())?;
        self.rows().try_for_each(|row| {
            // Markdown has no cells that span columns, so such a one goes in the last.
            let spanning = row.len().checked_sub(1).filter(|_| row.len() < self.columns.len());
            line(&|column| match spanning {
                Some(cell) if Some(&column) == used.last() => escaped(row[cell]),
                Some(cell) if column >= cell => String::new(),
                _ => escaped(row[column]),
            })
        })
    }
}
