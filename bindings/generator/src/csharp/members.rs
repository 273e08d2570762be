//! The public classes, and the members that only pass a call on.

use std::collections::BTreeSet;

use surefoot_model::{Dim, Function, Named, Type};

use super::calls::safe_calls;
use super::{Package, RUNTIME, block, summary};
use crate::Result;
use crate::text::{camel, commas, pascal};

impl Package<'_> {
    pub fn classes(&self) -> Result<String> {
        let mut text = String::new();
        for object in &self.interface.objects {
            let mut forms = vec![object.named.at(Dim::Three), object.named.at(Dim::Two)];
            forms.dedup();
            for form in forms {
                let (name, members) = (form.full(), self.members(&form)?);
                let (base, head) = if object.options.has("part_of") {
                    let whole = self.public(&Type::Shared(form.clone()));
                    (
                        "",
                        format!(
                            "private readonly {whole} whole;\n\ninternal {name}({whole} whole) => this.whole = whole;\n\n"
                        ),
                    )
                } else {
                    (
                        " : NativeObject",
                        format!("internal {name}(NativeHandle handle) : base(handle) {{ }}\n\n"),
                    )
                };
                text += &format!(
                    "{}public sealed partial class {name}{base}\n{}\n",
                    summary(&object.doc),
                    block(&(head + &members))
                );
            }
        }
        let is_loose = |name: &&String| {
            *name == "Angle"
                || (self.interface.find_object(name).is_none()
                    && self.interface.find_record(name).is_none())
        };
        let loose: BTreeSet<_> = self
            .interface
            .offered()
            .map(|one| &one.owner.name)
            .filter(is_loose)
            .collect();
        for name in loose {
            let members = self.members(&Named {
                name: name.clone(),
                dim: None,
            })?;
            if !members.is_empty() {
                text += &format!(
                    "{}public static class {name}\n{}\n",
                    summary("Functions that need no object."),
                    block(&members)
                );
            }
        }
        Ok(text)
    }

    /// Those of a type's members that are not written by hand.
    pub fn members(&self, owner: &Named) -> Result<String> {
        let mut text = String::new();
        for (name, function) in self
            .functions_of(&owner.name)
            .into_iter()
            .flat_map(safe_calls)
        {
            if function.owner != *owner || self.wraps(&name) {
                continue;
            }
            let is_odd = |ty: &Type| matches!(ty, Type::List(element) if **element != Type::Flag && !self.is_castable(element));
            let is_plain = !function.is_raw()
                && !function.types().any(is_odd)
                && !matches!(function.result, Type::Handle(_));
            if !is_plain || self.is_wholly_written(&owner.full()) {
                return Err(format!(
                    "{}::{} needs a member by hand in {RUNTIME} that calls Native.{name}",
                    owner.full(),
                    function.name
                )
                .into());
            }
            text += &self.member(&name, &function);
        }
        Ok(text)
    }

    fn member(&self, call: &str, function: &Function) -> String {
        let own = &function.parameters[usize::from(function.is_method)..];
        let default = |ty: &Type| {
            matches!(ty, Type::Option(_))
                || ty.record().is_some_and(|record| record.name == "Filter")
        };
        let needed = own
            .iter()
            .rposition(|one| !default(&one.ty))
            .map_or(0, |last| last + 1);
        let takes = |needed: usize| {
            let take = |(place, one): (usize, &surefoot_model::Parameter)| {
                format!(
                    "{} {}{}",
                    self.public(&one.ty),
                    camel(&one.name),
                    if place < needed { "" } else { " = default" }
                )
            };
            own.iter().enumerate().map(take).collect::<Vec<_>>()
        };
        let is_part = self.interface.handle_of(&function.owner.name) != function.owner.name;
        let pass = |(place, one): (usize, &surefoot_model::Parameter)| {
            let name = if place > 0 || !function.is_method {
                camel(&one.name)
            } else {
                if is_part { "whole" } else { "this" }.into()
            };
            if matches!(one.ty, Type::InOut(_)) {
                format!("ref {name}")
            } else {
                name
            }
        };
        let passes = commas(function.parameters.iter().enumerate().map(pass));
        let (doc, value) = (summary(&function.doc), format!("Native.{call}({passes})"));
        if function.name == "new" {
            return format!(
                "{doc}public {}({}) : base({value}) {{ }}\n\n",
                function.owner.full(),
                commas(takes(needed))
            );
        }

        let this = function
            .parameters
            .first()
            .filter(|_| function.is_method)
            .map(|one| &one.ty);
        let kind = match this {
            None => "static ",
            Some(Type::Record(record)) if !self.is_class(record) => "readonly ",
            _ => "",
        };
        let name = if function.name == "len" {
            "Count".into()
        } else {
            pascal(&function.name)
        };
        let (returns, value) = match (&function.result, function.result.object()) {
            (Type::List(element), _) if **element == Type::Flag => (
                "bool[]".into(),
                format!("Array.ConvertAll({value}, flag => flag != 0)"),
            ),
            (Type::List(element), _) => (format!("{}[]", self.public(element)), value),
            (Type::Option(_), Some(object)) => (
                format!("{}?", object.full()),
                format!("{value} is {{ }} made ? new {}(made) : null", object.full()),
            ),
            (_, Some(object)) => (object.full(), format!("new {}({value})", object.full())),
            (result, None) => (self.public(result), value),
        };
        let is_cheap = !matches!(function.result, Type::List(_) | Type::Key | Type::Void)
            && !matches!(function.result.core(), Type::New(_))
            && !function
                .result
                .record()
                .is_some_and(|record| self.is_class(record));
        let is_property = own.is_empty()
            && is_cheap
            && (matches!(this, Some(Type::Shared(_))) || function.name.starts_with("is_"));
        let list = if is_property {
            String::new()
        } else {
            format!("({})", commas(takes(needed)))
        };
        let mut text = format!("{doc}public {kind}{returns} {name}{list} => {value};\n\n");
        if let Type::List(element) = &function.result
            && self.is_castable(element)
        {
            let takes = commas(
                takes(own.len())
                    .into_iter()
                    .chain([format!("Span<{}> buffer", self.public(element))]),
            );
            text += &summary(&format!(
                "{} It fills the buffer without making garbage, and returns the length.",
                function.doc
            ));
            text += &format!(
                "public {kind}int {name}({takes}) => Native.{call}({passes}, buffer);\n\n"
            );
        }
        text
    }
}
