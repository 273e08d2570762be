//! Makes a test of each program in the tutorial, put together as a reader would.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

const PAGE: &str = "../../docs/tutorial.md";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={PAGE}");
    let page = fs::read_to_string(PAGE)?.replace("\r\n", "\n");
    let mut blocks = page.split("```").skip(1).step_by(2);
    let (mut tests, mut shared, mut count) = (String::new(), String::new(), 0);
    while let Some(code) = blocks.find_map(|block| block.strip_prefix("rust\n")) {
        count += 1;
        let lacks = |what| format!("{PAGE}: program {count} lacks {what}");
        // A reader keeps what stands before `main`, and replaces only that.
        let (before, main) = code.split_at(code.find("fn main").ok_or_else(|| lacks("a `main`"))?);
        shared += before;
        let output = blocks.next().and_then(|block| block.strip_prefix("text\n"));
        let output = output.ok_or_else(|| lacks("a text block with what it prints"))?;
        writeln!(
            tests,
            "program!(program_{count}, {output:?}, {shared} {main});"
        )?;
    }
    if count == 0 {
        return Err(format!("{PAGE} has no programs").into());
    }
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("tutorial.rs"),
        tests,
    )?)
}
