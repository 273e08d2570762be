//! What an `#[export]` item of `crates/ffi` declares, and what that is in C. `bindings/README.md` has the rules.
//!
//! Each item is read on its own, as a macro must, so a type's spelling alone says how it crosses the boundary.

#![allow(missing_docs, reason = "most names are those of bindings/README.md")]

mod function;
mod item;
mod types;

pub use function::{Form, Function, Parameter, Slot};
pub use item::{Choice, Constant, Field, Item, Object, Options, Record};
pub use types::{Dim, Named, Type};

/// `WallState` as `wall_state`.
pub fn snake(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !words.is_empty() {
            words.push('_');
        }
        words.push(letter.to_ascii_lowercase());
    }
    words
}

/// The lines of an item's doc comment.
fn doc(attributes: &[syn::Attribute]) -> String {
    let line = |attribute: &syn::Attribute| match &attribute.meta.require_name_value().ok()?.value {
        syn::Expr::Lit(syn::ExprLit {
            lit: syn::Lit::Str(text),
            ..
        }) => Some(text.value().trim().to_owned()),
        _ => None,
    };
    let docs = attributes.iter().filter(|one| one.path().is_ident("doc"));
    docs.filter_map(line).collect::<Vec<_>>().join("\n")
}
