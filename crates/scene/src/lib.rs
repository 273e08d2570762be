//! Level files, scenario files, and the one runner that the tests, the command and the playground share.

pub mod level;
