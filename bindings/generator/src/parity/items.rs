//! Public items, each as `Type::member`, `module::function` or `CONSTANT`.

use std::collections::BTreeSet;

use serde_json::Value;
use surefoot_model::Dim;

use crate::interface::Interface;
use crate::{Result, text};

pub type Items = BTreeSet<String>;

/// What a binding must offer.
#[derive(Default)]
pub struct Wanted {
    pub items: Items,
    /// Those of them that take `self` and give it back, for which a setter will do.
    pub builders: Items,
}

/// Of a method in rustdoc's JSON.
pub fn is_builder(method: &Value) -> bool {
    let signature = &method["inner"]["function"]["sig"];
    let (receiver, output) = (&signature["inputs"][0], &signature["output"]);
    let fallible = &output["resolved_path"]["args"]["angle_bracketed"]["args"][0]["type"];
    let is_self = |ty: &Value| ty["generic"] == "Self";
    receiver[0] == "self" && is_self(&receiver[1]) && (is_self(output) || is_self(fallible))
}

/// From rustdoc's JSON: functions, constants, fields, variants and methods, but not the methods that implement a trait.
pub fn of_library(file: &str) -> Result<Wanted> {
    let all: Value = serde_json::from_str(&std::fs::read_to_string(file)?)?;
    let listed = |ids: &Value| -> Vec<&Value> {
        ids.as_array()
            .into_iter()
            .flatten()
            .map(|id| &all["index"][id.to_string()])
            .collect()
    };
    let (mut items, mut builders) = (Items::new(), Items::new());
    for (id, summary) in all["paths"]
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(_, summary)| summary["crate_id"] == 0)
    {
        let (item, kind) = (
            &all["index"][id],
            summary["kind"].as_str().unwrap_or_default(),
        );
        let (Some(name), inner) = (item["name"].as_str(), &item["inner"][kind]) else {
            continue;
        };
        let members = match kind {
            "struct" | "enum" => {
                let blocks = listed(&inner["impls"])
                    .into_iter()
                    .map(|block| &block["inner"]["impl"]);
                let methods = blocks
                    .filter(|block| block["trait"].is_null())
                    .flat_map(|block| listed(&block["items"]));
                methods
                    .chain(listed(&inner["variants"]))
                    .chain(listed(&inner["kind"]["plain"]["fields"]))
                    .collect()
            }
            "trait" => listed(&inner["items"]),
            "function" => {
                let module = summary["path"]
                    .as_array()
                    .and_then(|path| path.iter().nth_back(1)?.as_str());
                items.insert(format!("{}::{name}", module.unwrap_or_default()));
                continue;
            }
            "constant" => {
                items.insert(name.into());
                continue;
            }
            _ => continue,
        };
        let named = |member: &&Value| Some(format!("{name}::{}", member["name"].as_str()?));
        items.extend(members.iter().filter_map(named));
        builders.extend(
            members
                .iter()
                .filter(|one| is_builder(one))
                .filter_map(named),
        );
    }
    if !["World::add", "Report::ground", "Ground::Air", "angle::wrap"]
        .iter()
        .all(|known| items.contains(*known))
    {
        return Err(format!("{file} is in a format that is not known").into());
    }
    Ok(Wanted { items, builders })
}

/// `Record::{}` stands for filling in a record's fields.
pub fn of_interface(interface: &Interface) -> Items {
    let mut items: Items = interface
        .constants
        .iter()
        .map(|constant| constant.name.clone())
        .collect();
    // The few functions that are written out in the header's frame.
    items.extend(
        text::regex(r"surefoot_\w+")
            .find_iter(include_str!("../../frame.h"))
            .map(|name| name.as_str().into()),
    );
    for function in &interface.functions {
        let owners = [Dim::Three, Dim::Two].map(|dim| function.owner.at(dim).full());
        items.extend(owners.map(|owner| format!("{owner}::{}", function.name)));
        // The library has one type for both dimensions, but for vectors and axes.
        if !["Vec3", "Axes"].contains(&function.owner.name.as_str()) {
            items.insert(format!("{}::{}", function.owner.name, function.name));
        }
    }
    for record in &interface.records {
        for form in record.forms() {
            let members = record
                .fields_of(&form)
                .into_iter()
                .map(|field| field.name)
                .chain(["{}".into()]);
            items.extend(members.map(|member| format!("{}::{member}", form.full())));
        }
    }
    for choice in &interface.choices {
        items.extend(
            choice
                .variants
                .iter()
                .map(|variant| format!("{}::{}", choice.name, variant.name)),
        );
    }
    items
}

/// The public fields and methods in a folder of Rust.
pub fn of_source(folder: &str) -> Result<Items> {
    let is_public = |visibility: &syn::Visibility| matches!(visibility, syn::Visibility::Public(_));
    let mut items = Items::new();
    for source in text::read(folder, "rs")?.values() {
        for item in syn::parse_file(source)?.items {
            match item {
                syn::Item::Struct(own) if is_public(&own.vis) => {
                    let fields = own.fields.iter().filter(|field| is_public(&field.vis));
                    items.extend(fields.filter_map(|field| {
                        Some(format!("{}::{}", own.ident, field.ident.as_ref()?))
                    }));
                }
                syn::Item::Impl(block) => {
                    let syn::Type::Path(owner) = *block.self_ty else {
                        continue;
                    };
                    items.extend(block.items.iter().filter_map(|member| match member {
                        syn::ImplItem::Fn(one) if is_public(&one.vis) => Some(format!(
                            "{}::{}",
                            owner.path.segments.last()?.ident,
                            one.sig.ident
                        )),
                        _ => None,
                    }));
                }
                _ => {}
            }
        }
    }
    Ok(items)
}
