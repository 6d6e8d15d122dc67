//! The `waypath` command.

fn main() {}
