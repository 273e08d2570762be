//! Names, comments and files.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use regex_lite::{Captures, Regex};

use crate::Result;

/// Texts by their files' names.
pub type Files = BTreeMap<String, String>;

pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a pattern of our own")
}

/// `cast_ray` as `CastRay`.
pub fn pascal(name: &str) -> String {
    let capital =
        |word: &str| word.get(..1).unwrap_or("").to_uppercase() + word.get(1..).unwrap_or("");
    name.split('_').map(capital).collect()
}

/// `cast_ray` or `CastRay` as `castRay`.
pub fn camel(name: &str) -> String {
    let name = pascal(name);
    name[..1].to_lowercase() + &name[1..]
}

pub fn commas(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(", ")
}

/// A comment on one line, without what is only about C, and with a language's own names and word for none.
pub fn reworded(doc: &str, none: &str, code: impl Fn(String) -> String) -> String {
    thread_local! {
        static PATTERNS: [Regex; 3] = [r"\b([Nn])one (if|for|on|while)\b", r"`([a-z_]+)`", r"(?i)surefoot_"].map(regex);
    }
    PATTERNS.with(|[absent, name, only_c]| {
        let doc = doc.replace('\n', " ");
        let doc: String = doc
            .split_inclusive(". ")
            .filter(|sentence| !only_c.is_match(sentence))
            .collect();
        let doc = absent.replace_all(doc.trim(), |found: &Captures| {
            format!(
                "{} {}",
                if &found[1] == "N" {
                    pascal(none)
                } else {
                    none.into()
                },
                &found[2]
            )
        });
        name.replace_all(&doc, |found: &Captures| code(camel(&found[1])))
            .into()
    })
}

/// Whether `word` stands in `text`, and is not the start of a longer name.
pub fn mentions(text: &str, word: &str) -> bool {
    let goes_on = |letter: char| letter.is_alphanumeric() || letter == '_';
    text.match_indices(word)
        .any(|(at, _)| !text[at + word.len()..].starts_with(goes_on))
}

/// The files with this extension that are directly in a folder.
pub fn read(folder: &str, extension: &str) -> Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(folder).map_err(|error| format!("{folder}: {error}"))? {
        let path = entry?.path();
        if let (Some(name), true) = (
            path.file_name(),
            path.extension().is_some_and(|own| own == extension),
        ) {
            files.insert(name.to_string_lossy().into(), fs::read_to_string(&path)?);
        }
    }
    Ok(files)
}

/// Leaves just these files in a folder. Those that are the same keep their dates, so that nothing is built again.
pub fn replace(folder: &str, files: &Files) -> Result {
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !files.contains_key(&*entry.file_name().to_string_lossy()) {
            fs::remove_file(entry.path())?;
        }
    }
    for (name, text) in files {
        let path = Path::new(folder).join(name);
        if fs::read_to_string(&path).ok().as_ref() != Some(text) {
            fs::write(path, text)?;
        }
    }
    Ok(())
}
