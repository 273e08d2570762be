//! The public classes and namespaces, with the methods that only pass a call on.

use std::collections::BTreeSet;

use surefoot_model::{Dim, Function, Named, Object, Type, snake};

use super::calls::{is_filter, takes_out};
use super::values::applied;
use super::{Package, SOURCES, comment, indented, offered};
use crate::Result;
use crate::text::{camel, commas};

/// What a method is written from.
struct Method {
    generics: &'static str,
    takes: Vec<String>,
    returns: String,
    value: String,
}

fn table(dim: Option<Dim>) -> &'static str {
    if dim == Some(Dim::Two) {
        "c.flat"
    } else {
        "c.solid"
    }
}

fn forms(named: &Named) -> Vec<Named> {
    let mut forms = vec![named.at(Dim::Three), named.at(Dim::Two)];
    forms.dedup();
    forms
}

impl Package<'_> {
    fn plain(&self, owner: &str) -> impl Iterator<Item = &Function> {
        offered(self.interface).filter(move |one| one.owner.name == owner && !self.wraps(one))
    }

    /// The owners of functions that are no objects, by their names here.
    fn namespaces(&self) -> Vec<(String, Named)> {
        let owners: BTreeSet<_> = offered(self.interface)
            .filter(|one| !self.wraps(one))
            .map(|one| &one.owner.name)
            .collect();
        let loose = owners
            .into_iter()
            .filter(|name| self.interface.find_object(name).is_none());
        let each = |name: &String| match self
            .shown_records()
            .find(|record| record.named.name == *name)
        {
            Some(record) => forms(&record.named)
                .into_iter()
                .map(|form| (form.full(), form))
                .collect(),
            None => vec![(
                camel(name),
                Named {
                    name: name.clone(),
                    dim: None,
                },
            )],
        };
        loose.flat_map(each).collect()
    }

    pub fn classes(&self) -> Result<String> {
        if let Some(raw) = offered(self.interface).find(|one| one.is_raw() && !self.wraps(one)) {
            return Err(by_hand(raw));
        }
        let mut text = String::new();
        for object in &self.interface.objects {
            text += &self.object(object)?;
        }
        for record in self.shown_records() {
            let (name, doc) = (&record.named.name, comment(&record.doc));
            text += &match record.named.dim {
                _ if record.named.is_vector() => {
                    format!("{doc}export type Vec3 = t.Vec3;\n{doc}export type Vec2 = t.Vec2;\n")
                }
                Some(_) => {
                    format!("{doc}export type {name}<V extends t.Vec2 = t.Vec3> = t.{name}<V>;\n")
                }
                None => format!("{doc}export type {name} = t.{name};\n"),
            };
        }
        for (name, owner) in self.namespaces() {
            let mut body = String::new();
            for function in self
                .plain(&owner.name)
                .filter(|one| one.owner.at(owner.dim.unwrap_or(Dim::Three)) == owner)
            {
                let Method {
                    generics,
                    takes,
                    returns,
                    value,
                } = self.method(function, owner.dim, false);
                body += &format!(
                    "{}{}: {generics}({}): {returns} => {value},\n",
                    comment(&function.doc),
                    camel(&function.name),
                    commas(takes)
                );
            }
            text += &format!("export const {name} = {{\n{}}};\n", indented(&body));
        }
        Ok(text)
    }

    fn object(&self, object: &Object) -> Result<String> {
        let (named, doc, base) = (
            &object.named,
            comment(&object.doc),
            self.base(&object.named),
        );
        let methods: String = self
            .plain(&named.name)
            .filter(|one| one.is_method)
            .map(|one| self.instance_method(one))
            .collect();
        let parent = match named.dim {
            _ if object.options.has("part_of") => "Piece<V>",
            Some(_) => "Spatial<V>",
            None => "Resource",
        };
        if base == self.class(named).name {
            return Ok(format!(
                "{doc}export class {base} extends Resource {{\n{}}}\n",
                indented(&(self.statics(named) + &methods))
            ));
        }
        let generics = if named.dim.is_some() {
            "<V extends t.Vec2>"
        } else {
            ""
        };
        let mut text = format!(
            "{doc}export abstract class {base}{generics} extends {parent} {{\n{}}}\n",
            indented(&methods)
        );
        for form in forms(named)
            .iter()
            .filter(|_| !object.options.has("part_of"))
        {
            let name = self.class(form).full();
            if !self.is_written(&name) {
                text += &format!(
                    "{doc}export class {name} extends {} {{\n{}}}\n",
                    applied(&base, form.dim),
                    indented(&self.statics(form))
                );
            } else if let Some(lost) = self.statics_of(form).next() {
                return Err(by_hand(lost));
            }
        }
        Ok(text)
    }

    fn statics_of<'a>(&'a self, owner: &'a Named) -> impl Iterator<Item = &'a Function> {
        self.plain(&owner.name)
            .filter(|one| !one.is_method && one.owner.at(owner.dim.unwrap_or(Dim::Three)) == *owner)
    }

    fn statics(&self, owner: &Named) -> String {
        let mut text = String::new();
        let calls = owner
            .dim
            .map_or(String::new(), |dim| format!(", {}", table(Some(dim))));
        for function in self.statics_of(owner) {
            let Method {
                takes,
                returns,
                value,
                ..
            } = self.method(function, owner.dim, false);
            text += &comment(&function.doc);
            text += &match function.name.as_str() {
                "new" => format!(
                    "constructor({}) {{\n  super({value}{calls});\n}}\n",
                    commas(takes)
                ),
                name => format!(
                    "static {}({}): {returns} {{\n  return {value};\n}}\n",
                    camel(name),
                    commas(takes)
                ),
            };
        }
        if !self.statics_of(owner).any(|one| one.name == "new") {
            let (name, makers) = (self.class(owner).full(), self.makers(owner));
            text += &format!(
                "private constructor(handle: bigint) {{\n  super(made(handle, {name:?}, {makers:?}){calls});\n}}\n"
            );
        }
        text
    }

    /// The calls that give an object of a class, but for its own methods.
    fn makers(&self, class: &Named) -> String {
        let dim = class.dim.unwrap_or(Dim::Three);
        let spell = |one: &Function| {
            let owner = self.class(&one.owner.at(dim)).full();
            let owner = if one.is_method {
                camel(&snake(&one.owner.name))
            } else {
                owner
            };
            format!("{owner}.{}", camel(&one.name))
        };
        let makes = |one: &&Function| {
            let is_own = one.is_method && one.owner.name == class.name;
            !is_own
                && one
                    .result
                    .object()
                    .is_some_and(|made| made.at(dim) == *class)
        };
        commas(offered(self.interface).filter(makes).map(spell))
    }

    fn instance_method(&self, function: &Function) -> String {
        // With no object to tell the dimension, each gets a method.
        let is_split =
            function.owner.dim.is_none() && function.has_twin() && function.telling().is_none();
        let dims: &[Option<Dim>] = if is_split {
            &[Some(Dim::Three), Some(Dim::Two)]
        } else {
            &[None]
        };
        let write = |&dim: &Option<Dim>| {
            let Method {
                generics,
                mut takes,
                returns,
                value,
            } = self.method(function, dim, true);
            let name = if function.name == "len" {
                "length".into()
            } else {
                camel(&function.name)
            };
            let (name, doc) = (
                name + if dim == Some(Dim::Two) { "2" } else { "" },
                comment(&function.doc),
            );
            let is_one_sided = matches!(function.owner.dim, Some(Dim::Three | Dim::Two));
            if is_one_sided {
                takes.insert(
                    0,
                    format!("this: {}", self.input(&function.parameters[0].ty)),
                );
            }
            let is_cheap = !matches!(function.result, Type::List(_) | Type::Key | Type::Void)
                && !matches!(function.result.core(), Type::New(_));
            let get = if takes.is_empty()
                && is_cheap
                && matches!(function.parameters[0].ty, Type::Shared(_))
            {
                "get "
            } else {
                ""
            };
            match function.name.starts_with("set_") {
                true => format!(
                    "{doc}{name}{generics}({}): this {{\n  {value};\n  return this;\n}}\n",
                    commas(takes)
                ),
                false => format!(
                    "{doc}{get}{name}{generics}({}): {returns} {{\n  return {value};\n}}\n",
                    commas(takes)
                ),
            }
        };
        dims.iter().map(write).collect()
    }

    /// `dim` replaces `V`, if it is given.
    fn method(&self, generic: &Function, dim: Option<Dim>, has_this: bool) -> Method {
        let function = dim.map_or_else(|| generic.clone(), |dim| generic.at(dim));
        let own = &function.parameters[usize::from(has_this)..];
        let has_default = |one: &surefoot_model::Parameter| {
            matches!(one.ty, Type::Option(_)) || is_filter(&one.ty) || one.name == "max_distance"
        };
        let needed = own
            .iter()
            .rposition(|one| !has_default(one) || function.name == "set_filter")
            .map_or(0, |last| last + 1);
        let is_free = function.is_generic() && function.owner.dim.is_none();
        let take = |(place, one): (usize, &surefoot_model::Parameter)| match self.parameter(one) {
            (name, ty) if is_free && one.ty.is_generic() && one.ty.object().is_none() => {
                format!("{name}: NoInfer<{ty}>")
            }
            (name, ty) if place < needed => format!("{name}: {ty}"),
            (name, _) if one.name == "max_distance" => format!("{name} = Infinity"),
            (name, ty) => format!("{name}?: {ty}"),
        };
        let takes = own
            .iter()
            .enumerate()
            .map(take)
            .chain(self.out(&function))
            .collect();
        let passes = has_this
            .then(|| "this".into())
            .into_iter()
            .chain(own.iter().map(|one| camel(&one.name)));
        let passes = commas(passes.chain(takes_out(&function).then(|| "out".into())));
        let calls = match function.telling() {
            _ if !function.is_generic() => table(dim.or(function.owner.dim)).into(),
            Some(telling) if is_free => format!("callsOf({0}, \"{0}\")", camel(&telling.name)),
            _ => "this.calls".to_owned(),
        };
        let home = if function.has_twin() { &calls } else { "c" };
        let call = format!(
            "{home}.{}({passes})",
            camel(&generic.form(dim.unwrap_or(Dim::Three)).name)
        );
        let (returns, value) = match function.result.object() {
            Some(made) if function.name != "new" => self.adoption(&function, made, &call, &calls),
            _ => (self.output(&function.result), call),
        };
        Method {
            generics: if is_free { "<V extends t.Vec2>" } else { "" },
            takes,
            returns,
            value,
        }
    }

    /// The type and the value of a new object, from the call that gives its handle.
    fn adoption(
        &self,
        function: &Function,
        made: &Named,
        call: &str,
        calls: &str,
    ) -> (String, String) {
        let [solid, flat] = [Dim::Three, Dim::Two].map(|dim| self.class(&made.at(dim)).full());
        let (ty, class) = match made.dim {
            _ if function.is_method && *made == function.owner => {
                ("this".into(), "this.constructor".into())
            }
            Some(Dim::Both) => (
                self.input(function.result.core()),
                format!("this.dimensions === 3 ? {solid} : {flat}"),
            ),
            _ => (solid.clone(), solid),
        };
        let ty = ty
            + if matches!(function.result, Type::Option(_)) {
                " | undefined"
            } else {
                ""
            };
        let calls = if made.dim.is_some() {
            format!(", {calls}")
        } else {
            String::new()
        };
        (ty.clone(), format!("adopt({class}, {call}{calls}) as {ty}"))
    }

    /// What users may import. A name that `src/index.ts` exports itself hides one of these.
    pub fn index(&self) -> String {
        let classes = self
            .interface
            .objects
            .iter()
            .filter(|one| !one.options.has("part_of"))
            .flat_map(|one| forms(&self.class(&one.named)));
        let classes = classes
            .map(|form| form.full())
            .filter(|name| !self.is_written(name));
        let values: BTreeSet<_> = classes
            .chain(self.namespaces().into_iter().map(|(name, _)| name))
            .collect();
        let bases = self
            .interface
            .objects
            .iter()
            .map(|one| self.base(&one.named));
        let types = self
            .shown_records()
            .map(|record| record.named.name.clone())
            .chain(bases);
        let types: Vec<_> = types
            .filter(|name| !values.contains(name))
            .map(|name| format!("type {name}"))
            .collect();
        let choices = self
            .interface
            .choices
            .iter()
            .map(|choice| choice.name.clone());
        format!(
            "export {{ {} }} from \"./classes.js\";\nexport type {{ PartId, Rotation, {} }} from \"./types.js\";\n",
            commas(values.into_iter().chain(types)),
            commas(choices)
        )
    }
}

fn by_hand(function: &Function) -> Box<dyn std::error::Error> {
    let (owner, call) = (function.owner.full(), &function.forms()[0].name);
    let call = if function.is_raw() {
        format!("m.wasm.surefoot_{call}")
    } else {
        format!("c.{}", camel(call))
    };
    format!(
        "{owner}::{} needs a method by hand in {SOURCES} that calls {call}",
        function.name
    )
    .into()
}
