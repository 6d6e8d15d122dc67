//! Routes, traces and audits as tables, JSON and pictures.

pub mod number;
pub mod words;
