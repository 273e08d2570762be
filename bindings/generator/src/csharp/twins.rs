//! Turns source for 3D into source for 2D, by giving each type and native call the name of its twin.

use std::collections::BTreeMap;

use regex_lite::Captures;
use surefoot_model::Dim;

use crate::interface::Interface;
use crate::text::{Files, regex};

pub fn flatten(interface: &Interface, sources: &Files) -> Files {
    let mut names = BTreeMap::new();
    for function in &interface.functions {
        let [solid, flat] = [Dim::Three, Dim::Two].map(|dim| function.form(dim).name);
        names.extend(
            ["Native.", "Native.surefoot_"]
                .map(|prefix| (format!("{prefix}{solid}"), format!("{prefix}{flat}"))),
        );
    }
    let (records, objects) = (interface.records.iter(), interface.objects.iter());
    for named in records
        .map(|one| &one.named)
        .chain(objects.map(|one| &one.named))
    {
        let flat = named.at(Dim::Two).full();
        names.insert(format!("Surefoot{}", named.name), format!("Surefoot{flat}"));
        names.insert(named.name.clone(), flat);
    }
    // Types by hand. A follower's raw struct serves both dimensions, but its axes are of one.
    names.extend(["WallFollower", "TargetRows"].map(|name| (name.into(), format!("{name}2"))));

    // A word names a member, and stays, after a dot or after the type in a public declaration.
    let flatten = |source: &str| {
        let twin = |name: &str| names.get(name).map_or(name, String::as_str).to_owned();
        let types = regex(r"Native\.\w+|\.?\b[A-Z]\w+");
        let member = regex(r"^\s*public (?:(?:static|readonly|unsafe) )*[^\s(]+ ([A-Z]\w+)");
        let line = |line: &str| {
            let is_type = line.contains(" class ") || line.contains(" struct ");
            let kept = member
                .captures(line)
                .and_then(|found| found.get(1))
                .filter(|_| !is_type)
                .map(|name| name.start());
            let rename = |found: &Captures| {
                if found.get(0).map(|all| all.start()) == kept {
                    found[0].to_owned()
                } else {
                    twin(&found[0])
                }
            };
            types.replace_all(line, rename).into_owned()
        };
        source.split_inclusive('\n').map(line).collect()
    };
    sources
        .iter()
        .map(|(name, source)| (name.replace(".cs", "2.cs"), flatten(source)))
        .collect()
}
