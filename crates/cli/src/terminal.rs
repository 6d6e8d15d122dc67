//! What goes to standard error: notes, errors and progress bars.

use std::fmt::Display;
use std::io::Write;

use clap::builder::styling::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn note(message: impl Display) {
    say("note:", AnsiColor::Cyan, &message);
}

pub fn error(message: impl Display) {
    say("error:", AnsiColor::Red, &message);
}

/// The stream drops the colour unless it is a terminal and `NO_COLOR` is unset.
fn say(label: &str, colour: AnsiColor, message: &dyn Display) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    // If standard error is closed, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}{style:#} {message}");
}

/// A bar that shows only on a terminal, and goes when it is dropped.
pub fn progress(task: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent}% {elapsed}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_prefix(task).with_finish(ProgressFinish::AndClear)
}
