//! For each record: its type, its layout, and functions that write and read it.

use surefoot_model::{Dim, Field, Named, Record, Type};

use super::values::{may_lack, word};
use super::{Package, comment, indented};
use crate::interface::{Shown, is_needed, shown};
use crate::text::{camel, commas};

impl Package<'_> {
    pub fn shown_records(&self) -> impl Iterator<Item = &Record> {
        self.interface
            .records
            .iter()
            .filter(|record| record.named.name != "Angle")
    }

    /// A record that begins as another shows that one in place of the fields that they share.
    fn fields(&self, record: &Record, fields: &[Field]) -> Vec<Shown> {
        let mut all = shown(fields);
        if let Some(other) = record
            .options
            .word("begins_as")
            .and_then(|name| self.interface.find_record(&name))
        {
            let field = Field {
                ty: Type::Record(other.named.clone()),
                ..fields[0].clone()
            };
            let inner = Shown {
                name: camel(&other.named.name),
                doc: other.doc.clone(),
                field,
                flag: None,
            };
            all.splice(..other.fields.len() - 1, [inner]);
        }
        all
    }

    pub fn types(&self) -> String {
        let mut text = String::from(
            "/** Names a part of one world. 0 is none. */\nexport type PartId = number;\n\
             /** A quaternion, or in 2D degrees from +x toward +y. */\n\
             export type Rotation<V extends Vec2 = Vec3> = V extends Vec3 ? Quat : number;\n",
        );
        for choice in &self.interface.choices {
            let variants = choice
                .variants
                .iter()
                .map(|one| format!("{}| {:?}\n", comment(&one.doc), camel(&one.name)));
            text += &format!(
                "{}export type {} =\n{};\n",
                comment(&choice.doc),
                choice.name,
                indented(&variants.collect::<String>()).trim_end()
            );
        }
        for record in self.shown_records() {
            let forms = match record.named.dim {
                _ if record.named.is_vector() => record
                    .forms()
                    .iter()
                    .map(|form| (form.full(), record.fields_of(form)))
                    .collect(),
                Some(_) => vec![(
                    format!("{}<V extends Vec2 = Vec3>", record.named.name),
                    record.fields.clone(),
                )],
                None => vec![(record.named.name.clone(), record.fields.clone())],
            };
            for (head, fields) in forms {
                let body: String = self
                    .fields(record, &fields)
                    .iter()
                    .map(|one| self.member(record, one))
                    .collect();
                text += &format!(
                    "{}export interface {head} {{\n{}}}\n",
                    comment(&record.doc),
                    indented(&body)
                );
            }
        }
        text
    }

    fn member(&self, record: &Record, one: &Shown) -> String {
        let is_input = self.inputs.contains(&record.named.name);
        let ty = match &one.field.ty {
            // A record that serves both dimensions takes the objects of either.
            ty if ty.is_generic() && record.named.dim.is_none() => [Dim::Three, Dim::Two]
                .map(|dim| self.input(&ty.at(dim)))
                .join(" | "),
            ty if is_input => self.input(ty),
            ty => self.output(ty),
        };
        let is_optional = one.flag.is_some()
            || may_lack(&one.field.ty)
            || (is_input && !is_needed(record, &one.field));
        let (mark, absent) = (
            if is_optional { "?" } else { "" },
            if one.flag.is_some() {
                " | undefined"
            } else {
                ""
            },
        );
        format!(
            "{}{}{mark}: {ty}{absent};\n",
            comment(&one.doc),
            camel(&one.name)
        )
    }

    pub fn accessors(&self) -> String {
        let mut text = String::new();
        for record in self.shown_records() {
            for form in record.forms() {
                let fields = record.fields_of(&form);
                let offsets = fields.iter().map(|field| {
                    format!(
                        "{}: {}",
                        camel(&field.name),
                        self.interface.offset(&form, &field.name)
                    )
                });
                let bytes = self.interface.size(&Type::Record(form.clone()));
                text += &format!(
                    "export const layout{} = {{ bytes: {bytes}, {} }};\n",
                    form.full(),
                    commas(offsets)
                );
                let all = self.fields(record, &fields);
                if self.inputs.contains(&form.name) {
                    text += &self.writer(record, &form, &all, bytes);
                }
                if self.outputs.contains(&form.name) {
                    text += &self.reader(&form, &all);
                }
            }
        }
        text
    }

    fn at(&self, form: &Named, field: &str) -> String {
        format!("at + {}", self.interface.offset(form, field))
    }

    fn writer(&self, record: &Record, form: &Named, all: &[Shown], bytes: usize) -> String {
        let (name, mut head, mut body) = (
            form.full(),
            String::new(),
            String::from("check.object(value, label);\n"),
        );
        if record.options.has("settings") {
            head = format!(
                "export const names{name} = {:?};\n",
                all.iter().map(|one| camel(&one.name)).collect::<Vec<_>>()
            );
            body += &format!("check.names(value, label, names{name});\n");
        }
        let is_optional = |one: &Shown| one.flag.is_some() || !is_needed(record, &one.field);
        let sized = if record.grows() {
            format!("m.u32[at >>> 2] = {bytes};\n")
        } else {
            String::new()
        };
        if all.iter().any(is_optional) {
            body += &format!("m.clear(at, {bytes});\n{sized}");
        }
        if let Some(defaults) = self.interface.defaults(&form.name) {
            let (call, unit) = (
                defaults.form(form.dim.unwrap_or(Dim::Three)).name,
                "1, ".repeat(defaults.parameters.len()),
            );
            body += &format!("m.ok(m.wasm.surefoot_{call}({unit}at));\n");
        }
        for one in all {
            let (own, ty, at) = (
                camel(&one.name),
                &one.field.ty,
                self.at(form, &one.field.name),
            );
            let label = if form.is_vector() || name == "Quat" {
                format!("label + \".{own}\"")
            } else {
                format!("{own:?}")
            };
            let mut write = self.write(ty, &at, &format!("${own}"), &label);
            write.extend(
                one.flag
                    .iter()
                    .map(|flag| format!(" {} = 1;", word(&self.at(form, flag)))),
            );
            if ty.record().is_some_and(|record| record.name == "Quat") {
                body += &format!("m.f32[({at} + layoutQuat.w) >>> 2] = 1;\n");
            }
            let write = if is_optional(one) {
                format!("if (${own} !== undefined) {{ {write} }}")
            } else {
                write
            };
            body += &format!("const ${own} = value.{own}; {write}\n");
        }
        // A record that it begins as has written its own size.
        let (ty, body) = (
            self.input(&Type::Record(form.clone())),
            indented(&(body + &sized)),
        );
        format!(
            "{head}export function write{name}(at: number, value: {ty}, label: string): void {{\n{body}}}\n"
        )
    }

    fn reader(&self, form: &Named, all: &[Shown]) -> String {
        let mut body = String::new();
        for one in all {
            let (to, at) = (
                format!("out.{}", camel(&one.name)),
                self.at(form, &one.field.name),
            );
            let line = match &one.field.ty {
                Type::Option(inner) if inner.record().is_some() => {
                    let axes = (0..self.interface.size(inner))
                        .step_by(4)
                        .map(|axis| format!("m.f32[({at} + {axis}) >>> 2] !== 0"));
                    let value = self.read(inner, &at, &format!("{to} ?? spare.take(out)"));
                    format!(
                        "if ({}) {to} = {value}; else {{ spare.keep(out, {to}); {to} = undefined; }}",
                        axes.collect::<Vec<_>>().join(" || ")
                    )
                }
                Type::Array(element, length) => {
                    let value = self.read(
                        element,
                        &format!("{at} + i * {}", self.interface.size(element)),
                        "",
                    );
                    format!("{to} ??= []; for (let i = 0; i < {length}; i++) {to}[i] = {value};")
                }
                ty @ Type::Record(_) => format!(
                    "if ({to}) {}; else {to} = {};",
                    self.read(ty, &at, &to),
                    self.read(ty, &at, "undefined")
                ),
                ty => format!("{to} = {};", self.read(ty, &at, "")),
            };
            body += &match &one.flag {
                Some(flag) => format!(
                    "if ({}) {{ {line} }} else {to} = undefined;\n",
                    word(&self.at(form, flag))
                ),
                None => line + "\n",
            };
        }
        let (name, ty, whole) = (
            form.full(),
            self.input(&Type::Record(form.clone())),
            self.whole(form),
        );
        let body = indented(&format!("{body}return out as {whole};"));
        format!(
            "export function read{name}(at: number, out: Partial<{ty}> = {{}}): {whole} {{\n{body}}}\n"
        )
    }
}
