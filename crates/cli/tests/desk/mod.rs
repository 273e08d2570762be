//! A place to call the command in.

use std::fs;
use std::process::Command;

use serde_json::Value;

/// A folder with `test.toml` in it.
pub struct Desk(pub tempfile::TempDir);

impl Desk {
    pub fn with(scenario: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("test.toml"), scenario).unwrap();
        Self(folder)
    }

    /// Asserts the exit status, and gives stdout followed by stderr.
    #[track_caller]
    pub fn call(&self, arguments: &str, status: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_surefoot"));
        let output = command
            .args(arguments.split(' '))
            .current_dir(&self.0)
            .output()
            .unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{said}");
        said
    }

    pub fn summary(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.call(&format!("run --json {arguments}"), 0)).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}
