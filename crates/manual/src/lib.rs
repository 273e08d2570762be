//! Runs the examples in the manual and the READMEs as doctests. They are kept out of the published
//! crates, whose packages do not hold the manual.

#[cfg(doctest)]
mod pages;
