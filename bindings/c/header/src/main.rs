//! Prints the C header. From the top of the repository:
//! `cargo run -p surefoot-header > bindings/c/include/surefoot.h`

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut config = cbindgen::Config::from_file("bindings/c/header/cbindgen.toml")?;
    config.header = Some(std::fs::read_to_string("bindings/c/header/rules.h")?);
    cbindgen::Builder::new()
        .with_config(config)
        .with_src("crates/ffi/src/lib.rs")
        .generate()?
        .write(std::io::stdout());
    Ok(())
}
