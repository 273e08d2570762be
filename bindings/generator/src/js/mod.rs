//! The TypeScript under the JavaScript package, and all of it that is not written by hand.

mod calls;
mod classes;
mod records;
mod values;

use std::collections::BTreeSet;

use surefoot_model::{Function, Named, snake};

use crate::Result;
use crate::interface::Interface;
use crate::text::{self, Files, camel, commas, mentions};

const SOURCES: &str = "bindings/js/src";

pub struct Package<'a> {
    interface: &'a Interface,
    by_hand: String,
    inputs: BTreeSet<String>,
    outputs: BTreeSet<String>,
}

impl Package<'_> {
    /// Whether code by hand makes the call, so that it gets no method of its own.
    fn wraps(&self, function: &Function) -> bool {
        let form = &function.forms()[0].name;
        let spellings = ["c.", "calls.", ")."].map(|before| format!("{before}{}", camel(form)));
        spellings
            .iter()
            .chain([&format!("surefoot_{form}")])
            .any(|word| mentions(&self.by_hand, word))
    }

    fn is_written(&self, class: &str) -> bool {
        mentions(&self.by_hand, &format!("export class {class}"))
    }

    /// An object's name here.
    fn class(&self, object: &Named) -> Named {
        let own = self
            .interface
            .find_object(&object.name)
            .and_then(|one| one.options.word("js"));
        Named {
            name: own.unwrap_or(object.name.clone()),
            dim: object.dim,
        }
    }

    /// The type of an object's generated methods.
    fn base(&self, object: &Named) -> String {
        let name = self.class(object).name;
        if object.dim.is_some() || self.is_written(&name) {
            name + "Of"
        } else {
            name
        }
    }
}

/// Threads are not to be had in WebAssembly.
fn offered(interface: &Interface) -> impl Iterator<Item = &Function> {
    interface
        .offered()
        .filter(|function| !function.options.has("threads"))
}

fn comment(doc: &str) -> String {
    match text::reworded(doc, "undefined", |name| format!("`{name}`")) {
        text if text.is_empty() => text,
        text => format!("/** {text} */\n"),
    }
}

fn indented(body: &str) -> String {
    body.lines().map(|line| format!("  {line}\n")).collect()
}

fn constants(interface: &Interface) -> String {
    let mut text = String::new();
    let mut errors = vec![String::new()];
    for constant in &interface.constants {
        let name = &constant.name["SUREFOOT_".len()..];
        text += &format!(
            "{}export const {name} = {};\n",
            comment(&constant.doc),
            constant.value
        );
        errors.extend(
            name.strip_prefix("ERROR_")
                .map(|error| camel(&error.to_lowercase())),
        );
    }
    for choice in &interface.choices {
        let names: Vec<_> = choice
            .variants
            .iter()
            .map(|variant| camel(&variant.name))
            .collect();
        text += &format!(
            "export const {} = {names:?} as const;\n",
            snake(&choice.name).to_uppercase()
        );
    }
    text + &format!("export const ERROR = {errors:?} as const;\n")
}

pub fn write(interface: &Interface) -> Result<Files> {
    let by_hand = text::read(SOURCES, "ts")?.into_values().collect();
    let package = Package {
        interface,
        by_hand,
        inputs: interface.inputs(),
        outputs: interface.outputs(),
    };
    let bases = commas(
        interface
            .objects
            .iter()
            .map(|object| package.base(&object.named)),
    );
    let bases = format!("import type {{ {bases} }} from \"./classes.js\";\n");
    let types = "import type * as t from \"./types.js\";\n";
    let calls = format!(
        "import * as check from \"../check.js\";\nimport * as m from \"../memory.js\";\nimport * as spare from \"../spare.js\";\n\
         import * as k from \"./constants.js\";\n{bases}{types}{}{}",
        package.accessors(),
        package.calls()
    );
    let classes = format!(
        "import {{ Piece, Resource, Spatial, adopt, callsOf, made }} from \"../resource.js\";\nimport * as c from \"./calls.js\";\n{types}{}",
        package.classes()?
    );
    let index = package.index();
    let files = [
        ("constants", constants(interface)),
        ("types", bases + types + &package.types()),
        ("calls", calls),
        ("classes", classes),
        ("index", index),
    ];
    Ok(files
        .map(|(name, text)| {
            (
                format!("{name}.ts"),
                format!("// Written by bindings/generate: do not edit.\n{text}"),
            )
        })
        .into())
}
