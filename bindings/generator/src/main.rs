//! Writes what follows from the declarations of `crates/ffi`. `bindings/generate` runs it, from the top of the repository.

mod csharp;
mod header;
mod interface;
mod js;
mod parity;
mod text;

use std::process::ExitCode;

use interface::Interface;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn run(arguments: &[&str]) -> Result {
    let interface = Interface::read("crates/ffi/src")?;
    match arguments {
        ["header", file] => Ok(std::fs::write(file, header::write(&interface))?),
        ["csharp"] => text::replace(
            "bindings/csharp/package/Runtime/Generated",
            &csharp::write(&interface)?,
        ),
        ["js"] => text::replace("bindings/js/src/generated", &js::write(&interface)?),
        ["parity", library] => parity::check(&interface, library),
        _ => Err("usage: bindings/generate [header FILE | csharp | js | parity]".into()),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Err(error) = run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}
