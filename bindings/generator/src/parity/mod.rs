//! Compares the library's public items with each binding's.

mod items;
mod list;

use std::collections::BTreeSet;

use surefoot_model::snake;

use crate::interface::Interface;
use crate::text::{self, mentions, pascal};
use crate::{Result, csharp, js};
use items::{Items, Wanted};
use list::{LIST, List};

/// The library's types that the Bevy plugin keeps to itself. It re-exports the library, so all others are used as they are.
const HIDDEN_IN_BEVY: [&str; 11] = [
    "Bodies",
    "Crowd",
    "Event",
    "Hit",
    "Part",
    "Senses",
    "Target",
    "Traffic",
    "TriggerEvent",
    "Triggers",
    "Viewer",
];

/// The names under which an item counts as bound without a line in the list.
fn spellings(item: &str, is_builder: bool) -> Vec<String> {
    let Some((owner, member)) = item.split_once("::") else {
        return vec![format!("SUREFOOT_{item}")];
    };
    let (whole, capitals) = (owner.trim_end_matches("State"), snake(owner).to_uppercase());
    let mut names = vec![
        item.into(),
        format!("{}::{member}", pascal(whole)),
        format!("{owner}Kind::{}", pascal(&member.to_lowercase())),
        format!("{owner}Kind::{member}"),
        format!("SUREFOOT_{capitals}_{member}"),
    ];
    names.extend(is_builder.then(|| format!("{owner}::set_{member}")));
    names.extend(match member {
        "new" => vec![format!("{owner}::{{}}")],
        "state" | "to_bytes" => [owner, whole].map(|owner| format!("{owner}::save")).into(),
        "from_bytes" => [owner, whole]
            .map(|owner| format!("{owner}::restore"))
            .into(),
        _ => Vec::new(),
    });
    names
}

/// What a binding lacks of `wanted`, and the lines of its part of the list that are wrong.
fn compare(
    section: &str,
    Wanted {
        items: wanted,
        builders,
    }: &Wanted,
    offered: &Items,
    list: &List,
    remedy: impl Fn(&str) -> String,
) -> Vec<String> {
    let is_offered = |item: &str| {
        spellings(item, builders.contains(item))
            .iter()
            .any(|name| offered.contains(name))
    };
    let (mut faults, mut listed) = (Vec::new(), BTreeSet::new());
    for line in list.section(section) {
        let place = format!("{LIST}:{}", line.number);
        let lost = line.bound_as.iter().filter(|name| !offered.contains(*name));
        faults.extend(lost.map(|name| format!("{place}: [{section}] has no {name}")));
        for item in &line.items {
            if !wanted.contains(item) || is_offered(item) {
                faults.push(format!(
                    "{place}: take out {item}, which is bound by its own name or is gone"
                ));
            }
            listed.insert(item);
        }
    }
    let lacking = wanted
        .iter()
        .filter(|item| !is_offered(item) && !listed.contains(item));
    faults.extend(lacking.map(|item| format!("[{section}] lacks {item}: {}", remedy(item))));
    faults
}

fn remedy_in_c(interface: &Interface, item: &str) -> String {
    let Some((owner, member)) = item.split_once("::") else {
        return format!("add `#[export] pub(crate) const SUREFOOT_{item}` to crates/ffi/src");
    };
    let sources = text::read("crates/ffi/src", "rs").unwrap_or_default();
    let file = |kind: &str| {
        let found = sources
            .iter()
            .find(|(_, source)| mentions(source, &format!("\n{kind} {owner}")));
        format!("crates/ffi/src/{}", found.map_or("", |(name, _)| name))
    };
    if interface.find_object(owner).is_some() {
        format!(
            "add `fn {member}(..);` with a doc comment to the `#[export] impl {owner}` in {}",
            file("type")
        )
    } else if interface.find_record(owner).is_some() {
        format!(
            "add the field `{member}` at the end of `struct {owner}` in {} and to its conversions, or a function to its `impl`",
            file("struct")
        )
    } else if interface.choices.iter().any(|choice| choice.name == owner) {
        format!(
            "add `{member}` with the next number to `enum {owner}` in {}",
            file("enum")
        )
    } else {
        format!(
            "declare `{owner}` in crates/ffi/src: an `#[export] type` for an object, or `struct` for plain data"
        )
    }
}

pub fn check(interface: &Interface, rustdoc: &str) -> Result {
    let (library, declared, list) = (
        items::of_library(rustdoc)?,
        items::of_interface(interface),
        List::read()?,
    );
    let mut faults = compare("c", &library, &declared, &list, |item| {
        remedy_in_c(interface, item)
    });

    // Both refuse a function or a field that they can neither write nor find written by hand.
    csharp::write(interface)?;
    js::write(interface)?;
    let threads = interface
        .functions
        .iter()
        .filter(|one| one.options.has("threads"));
    let threads = Wanted {
        items: threads
            .map(|one| format!("{}::{}", one.owner.name, one.name))
            .collect(),
        ..Wanted::default()
    };
    faults.extend(compare("js", &threads, &Items::new(), &list, |_| {
        "it needs threads".into()
    }));

    let is_hidden = |item: &&String| {
        item.split_once("::")
            .is_some_and(|(owner, _)| HIDDEN_IN_BEVY.contains(&owner))
    };
    let hidden = Wanted {
        items: library.items.iter().filter(is_hidden).cloned().collect(),
        builders: library.builders,
    };
    let plugin = items::of_source("bindings/bevy/src")?;
    let remedy = |_: &str| {
        "add a public method or field of that name to the plugin's type in bindings/bevy/src".into()
    };
    faults.extend(compare("bevy", &hidden, &plugin, &list, remedy));

    if !faults.is_empty() {
        return Err(format!(
            "the bindings are not on a par with the library:\n  {}\n\
             After changing crates/ffi, run bindings/generate and call each new function in bindings/c/tests. C# and JavaScript follow.\n\
             An item that is bound under another name, or makes no sense in a language, gets a line in {LIST} instead.",
            faults.join("\n  ")
        )
        .into());
    }
    let excused: usize = list
        .section("c")
        .filter(|line| line.bound_as.is_empty())
        .map(|line| line.items.len())
        .sum();
    println!(
        "Of the library's {} public items, all are bound but {excused} with a reason",
        library.items.len()
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn faults(list: &str) -> Vec<String> {
        let items = |names: &str| names.split(' ').map(String::from).collect();
        let wanted = Wanted {
            items: items("A::b A::c A::to_bytes"),
            builders: items("A::b"),
        };
        let offered = items("A::set_b A::set_c A::d A::save");
        compare("c", &wanted, &offered, &List::parse(list).unwrap(), |_| {
            "bind it".into()
        })
    }

    #[test]
    fn an_item_must_be_bound_or_listed() {
        assert_eq!(
            faults("[js]\nA::c: it makes no sense"),
            ["[c] lacks A::c: bind it"]
        );
        assert!(faults("[c]\nA::c: it makes no sense").is_empty());
        assert!(faults("[c]\nA::{c} = A::d").is_empty());
    }

    #[test]
    fn a_setter_stands_for_a_builder_and_not_for_a_getter() {
        assert_eq!(faults(""), ["[c] lacks A::c: bind it"]);
        let own = json!({ "generic": "Self" });
        let borrowed = json!({ "borrowed_ref": { "type": own } });
        let is_builder = |receiver, output| {
            let signature = json!({ "inputs": [["self", receiver]], "output": output });
            items::is_builder(&json!({ "inner": { "function": { "sig": signature } } }))
        };
        assert!(is_builder(&own, &own));
        assert!(!is_builder(&borrowed, &own) && !is_builder(&own, &borrowed));
    }

    #[test]
    fn a_line_must_still_be_true() {
        assert!(faults("[c]\nA::c = A::e")[0].ends_with("has no A::e"));
        assert!(faults("[c]\nA::{b c} = A::d")[0].contains("take out A::b"));
        assert!(faults("[c]\nA::{c z} = A::d")[0].contains("take out A::z"));
        assert!(List::parse("[c]\nA::c").is_err());
    }
}
