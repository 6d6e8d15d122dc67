//! Paragraphs, lists and tables, and the two ways to print them.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

/// One long name must not push every row across the screen.
const WIDEST_COLUMN: usize = 48;

/// A report. `Display` prints it as plain text, and [`markdown`](Self::markdown) as Markdown.
#[derive(Clone, Debug, Default)]
pub struct Document {
    blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
enum Block {
    Heading(String),
    Lines(Vec<String>),
    List(Vec<String>),
    Table(Table),
}

#[derive(Clone, Debug)]
pub(super) struct Table {
    /// Each title, and whether its column holds numbers.
    columns: Vec<(&'static str, bool)>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A title that starts with `>` heads a column of numbers, which go to the right.
    pub fn new(titles: &[&'static str]) -> Self {
        let column = |title: &&'static str| (title.trim_start_matches('>'), title.starts_with('>'));
        Self { columns: titles.iter().map(column).collect(), rows: Vec::new() }
    }

    /// The last cell of a short row runs on across the columns that it lacks.
    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }

    /// Leaves out the columns in which no row has anything.
    fn used_columns(&self) -> Vec<usize> {
        let is_used =
            |&column: &usize| self.rows.iter().any(|row| row.get(column).is_some_and(|cell| !cell.is_empty()));
        (0..self.columns.len()).filter(is_used).collect()
    }

    fn write_plain(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let titles: Vec<_> = self.columns.iter().map(|&(title, _)| title.to_owned()).collect();
        let rows = || [&titles].into_iter().chain(&self.rows);
        let width = |column: usize| {
            let cells = rows().filter(|row| row.len() == titles.len() || column + 1 < row.len());
            cells.map(|row| row[column].width()).max().unwrap_or(0).min(WIDEST_COLUMN)
        };
        let widths: Vec<_> = self.used_columns().into_iter().map(|column| (column, width(column))).collect();
        let mut line = String::new();
        for row in rows() {
            line.clear();
            for (cell, width, is_number) in
                widths.iter().filter_map(|&(at, width)| Some((row.get(at)?, width, self.columns[at].1)))
            {
                let padding = width.saturating_sub(cell.width());
                let (before, after) = if is_number { (padding, 2) } else { (0, padding + 2) };
                write!(line, "{:before$}{cell}{:after$}", "", "")?;
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }

    fn write_markdown(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let used = self.used_columns();
        let mut line = |cell: &dyn Fn(usize) -> String| {
            writeln!(out, "| {} |", used.iter().map(|&column| cell(column)).collect::<Vec<_>>().join(" | "))
        };
        line(&|column| self.columns[column].0.into())?;
        line(&|column| if self.columns[column].1 { "--:" } else { "---" }.into())?;
        self.rows.iter().try_for_each(|row| {
            // Markdown has no cells that span columns, so such a one goes in the last.
            let spanning = row.len().checked_sub(1).filter(|_| row.len() < self.columns.len());
            line(&|column| match spanning {
                Some(cell) if Some(&column) == used.last() => escaped(&row[cell]),
                Some(cell) if column >= cell => String::new(),
                _ => escaped(&row[column]),
            })
        })
    }
}

impl Document {
    pub(super) fn heading(&mut self, text: String) {
        self.blocks.push(Block::Heading(text));
    }

    pub(super) fn lines(&mut self, lines: impl IntoIterator<Item = String>) {
        let lines: Vec<_> = lines.into_iter().collect();
        self.blocks.extend((!lines.is_empty()).then_some(Block::Lines(lines)));
    }

    pub(super) fn list(&mut self, items: impl IntoIterator<Item = String>) {
        self.blocks.push(Block::List(items.into_iter().collect()));
    }

    pub(super) fn table(&mut self, table: Table) {
        self.blocks.extend((!table.rows.is_empty()).then_some(Block::Table(table)));
    }

    /// The report as Markdown.
    pub fn markdown(&self) -> impl fmt::Display {
        Markdown(self)
    }

    fn write_blocks(
        &self,
        out: &mut fmt::Formatter<'_>,
        write_block: impl Fn(&Block, &mut fmt::Formatter<'_>) -> fmt::Result,
    ) -> fmt::Result {
        self.blocks.iter().enumerate().try_for_each(|(position, block)| {
            out.write_str(if position == 0 { "" } else { "\n" })?;
            write_block(block, out)
        })
    }
}

impl fmt::Display for Document {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_blocks(out, |block, out| match block {
            Block::Heading(text) => writeln!(out, "{text}"),
            Block::Lines(lines) => lines.iter().try_for_each(|line| writeln!(out, "{line}")),
            Block::List(items) => items.iter().try_for_each(|item| writeln!(out, "- {item}")),
            Block::Table(table) => table.write_plain(out),
        })
    }
}

struct Markdown<'a>(&'a Document);

impl fmt::Display for Markdown<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.write_blocks(out, |block, out| match block {
            Block::Heading(text) => writeln!(out, "### {}", escaped(text)),
            Block::Lines(lines) => {
                writeln!(out, "{}", lines.iter().map(|line| escaped_line(line)).collect::<Vec<_>>().join("\n\n"))
            }
            Block::List(items) => items.iter().try_for_each(|item| writeln!(out, "- {}", escaped_line(item))),
            Block::Table(table) => table.write_markdown(out),
        })
    }
}

/// Text in which nothing is markup: no emphasis, link, tag, entity, formula or end of a cell.
fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// At the start of a line, a name such as `- x` or `1. x` would open a list.
fn escaped_line(text: &str) -> String {
    let mut line = escaped(text);
    let after_digits = line.find(|character: char| !character.is_ascii_digit()).unwrap_or(0);
    if ["- ", "+ ", ". ", ") "].iter().any(|marker| line[after_digits..].starts_with(marker)) {
        line.insert(after_digits, '\\');
    }
    line
}
