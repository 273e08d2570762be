//! What can go wrong is only ever printed.

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
