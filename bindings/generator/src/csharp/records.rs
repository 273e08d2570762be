//! The public face of each record, over its raw struct.

use surefoot_model::{Dim, Named, Record, Type};

use super::values::is_bare;
use super::{Package, RUNTIME, block, summary};
use crate::Result;
use crate::interface::{Shown, is_needed, shown};
use crate::text::{camel, commas, mentions, pascal};

impl Package<'_> {
    pub fn records(&self) -> Result<String> {
        let (inputs, mut text) = (self.interface.inputs(), String::new());
        for record in self
            .interface
            .records
            .iter()
            .filter(|record| record.named.name != "Angle")
        {
            for form in record.forms() {
                let (name, members) = (form.full(), self.members(&form)?);
                let written = self.written(&name);
                if is_bare(&form) {
                    text += &format!("public partial struct {name}\n{}\n", block(&members));
                } else if !self.is_wholly_written(&name) {
                    text += &self.record(record, &form, inputs.contains(&form.name), &members);
                } else if let Some(lost) = shown(&record.fields_of(&form))
                    .iter()
                    .find(|one| !mentions(&written, &one.field.name))
                {
                    return Err(format!(
                        "{name} is written by hand in {RUNTIME}, and lacks the field {}",
                        lost.field.name
                    )
                    .into());
                }
            }
        }
        Ok(text)
    }

    fn record(&self, record: &Record, form: &Named, is_input: bool, members: &str) -> String {
        let (name, is_class, fields) = (form.full(), self.is_class(form), record.fields_of(form));
        let (written, all) = (self.written(&name), shown(&fields));
        let start = self.interface.defaults(&form.name).map(|defaults| {
            let call = defaults.form(form.dim.unwrap_or(Dim::Three)).name;
            if defaults.parameters.is_empty() {
                format!("Native.{call}()")
            } else {
                format!("Native.{call}(1).raw")
            }
        });
        let mut body = format!(
            "internal {}Surefoot{name} raw;\n\n",
            if is_input { "" } else { "readonly " }
        );
        if self.interface.outputs().contains(&form.name) || !is_class {
            body += &format!("internal {name}(in Surefoot{name} raw) => this.raw = raw;\n\n");
        }
        let needed: Vec<_> = all
            .iter()
            .filter(|one| !record.grows() || is_needed(record, &one.field))
            .collect();
        if is_input
            && (is_class || !needed.is_empty())
            && !written.contains(&format!("public {name}("))
        {
            let takes = commas(
                needed
                    .iter()
                    .map(|one| format!("{} {}", self.public(&one.field.ty), camel(&one.name))),
            );
            let sets = needed
                .iter()
                .map(|one| format!("this.{} = {};\n", pascal(&one.name), camel(&one.name)));
            let sets = format!(
                "raw = {};\n{}",
                start.as_deref().unwrap_or("default"),
                sets.collect::<String>()
            );
            let doc = summary(if record.grows() {
                "What is not given has its default."
            } else {
                "From its parts."
            });
            body += &format!("{doc}public {name}({takes})\n{}\n", block(&sets));
        }
        for one in &all {
            let own = format!("raw.{}", one.field.name);
            if !mentions(&written.replace(&format!("{own}."), ""), &own) {
                body += &self.property(one, members, is_input, is_class);
            }
        }
        let head = match (is_class, is_input) {
            (true, _) => format!("public sealed partial class {name}"),
            (false, true) => {
                let values = fields
                    .iter()
                    .filter(|field| field.name != "size")
                    .map(|field| format!("raw.{}", field.name));
                body += &equality(&name, &commas(values));
                format!(
                    "[StructLayout(LayoutKind.Sequential)]\npublic partial struct {name} : IEquatable<{name}>"
                )
            }
            (false, false) => format!(
                "[StructLayout(LayoutKind.Sequential)]\npublic readonly partial struct {name}"
            ),
        };
        format!(
            "{}{head}\n{}\n",
            summary(&record.doc),
            block(&(body + members))
        )
    }

    fn property(&self, one: &Shown, members: &str, is_input: bool, is_class: bool) -> String {
        let (ty, own, name) = (
            &one.field.ty,
            format!("raw.{}", one.field.name),
            pascal(&one.name),
        );
        let name = if members.contains(&format!(" {name}(")) {
            format!("Is{name}")
        } else {
            name
        };
        let (public, get, set) = match &one.flag {
            Some(flag) => (
                self.public(&Type::Option(Box::new(ty.clone()))),
                format!("Native.Read({own}, raw.{flag})"),
                format!("({own}, raw.{flag}) = Native.Write(value)"),
            ),
            None => (
                self.public(ty),
                self.to_public(ty, &own),
                format!("{own} = {}", self.to_raw(ty, "value", &one.name)),
            ),
        };
        let access = match is_input {
            true => format!(
                "{{ {}get => {get}; set => {set}; }}",
                if is_class { "" } else { "readonly " }
            ),
            false => format!("=> {get};"),
        };
        format!("{}public {public} {name} {access}\n\n", summary(&one.doc))
    }
}

/// By all `values` but the size, which calls set in place.
fn equality(name: &str, values: &str) -> String {
    let others = values.replace("raw.", "other.raw.");
    format!(
        "/// <summary>Whether they are the same in every way.</summary>\n\
         public static bool operator ==({name} a, {name} b) => a.Equals(b);\n\n\
         /// <summary>Whether they differ in any way.</summary>\n\
         public static bool operator !=({name} a, {name} b) => !a.Equals(b);\n\n\
         /// <inheritdoc/>\npublic readonly bool Equals({name} other) => ({values}).Equals(({others}));\n\n\
         /// <inheritdoc/>\npublic override readonly bool Equals(object? obj) => obj is {name} other && Equals(other);\n\n\
         /// <inheritdoc/>\npublic override readonly int GetHashCode() => ({values}).GetHashCode();\n\n"
    )
}
