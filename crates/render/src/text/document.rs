//! Paragraphs, lists and tables, and the two ways to print them.

use std::fmt;

use super::table::Table;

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
        self.blocks.extend((!table.is_empty()).then_some(Block::Table(table)));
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
pub(super) fn escaped(text: &str) -> String {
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
