//! For each C function: its raw signature, and a call that takes and gives JavaScript's values.

use surefoot_model::{Dim, Form, Function, Parameter, Type};

use super::values::word;
use super::{Package, indented, offered};
use crate::text::{camel, commas};

pub fn is_filter(ty: &Type) -> bool {
    matches!(ty, Type::Record(record) if record.name == "Filter")
}

/// Whether it takes an object to put its result in.
pub fn takes_out(function: &Function) -> bool {
    !matches!(function.result, Type::List(_)) && function.result.at(Dim::Three).record().is_some()
}

impl Package<'_> {
    pub fn parameter(&self, Parameter { name, ty }: &Parameter) -> (String, String) {
        (
            camel(name),
            self.input(ty) + if is_filter(ty) { " | undefined" } else { "" },
        )
    }

    pub fn out(&self, function: &Function) -> Option<String> {
        takes_out(function)
            .then(|| format!("out?: Partial<{}>", self.input(function.result.core())))
    }

    /// Here an object may be of either dimension, which the library checks.
    fn signature(&self, function: &Function) -> (String, String) {
        let take = |one: &Parameter| match (self.parameter(one), &one.ty) {
            ((name, _), Type::Option(_)) if one.ty.object().is_some() => {
                format!("{name}: check.Handled | undefined")
            }
            ((name, _), _) if one.ty.object().is_some() => format!("{name}: check.Handled"),
            ((name, ty), _) => format!("{name}: {ty}"),
        };
        (
            commas(
                function
                    .parameters
                    .iter()
                    .map(take)
                    .chain(self.out(function)),
            ),
            self.output(&function.result),
        )
    }

    pub fn calls(&self) -> String {
        let [mut raw, mut code, mut both, mut solid, mut flat] = [const { String::new() }; 5];
        for function in &self.interface.functions {
            for form in function.forms() {
                let is_long =
                    |ty: &Type| !matches!(ty, Type::Pointer { .. }) && self.interface.size(ty) == 8;
                let slots = function.slots(form.dim).into_iter();
                let slots = slots.map(|slot| {
                    format!(
                        "{}: {}",
                        slot.name,
                        if is_long(&slot.ty) {
                            "bigint"
                        } else {
                            "number"
                        }
                    )
                });
                raw += &format!("  surefoot_{}: ({}) => number;\n", form.name, commas(slots));
            }
        }
        for function in offered(self.interface).filter(|function| !function.is_raw()) {
            let forms = function.forms();
            code.extend(
                forms
                    .iter()
                    .map(|form| self.call(&function.at(form.dim.unwrap_or(Dim::Three)), form)),
            );
            if let [three, two] = &forms[..] {
                let (name, (takes, returns)) = (camel(&three.name), self.signature(function));
                both += &format!("  {name}: ({takes}) => {returns};\n");
                solid += &format!("  {name},\n");
                flat += &format!("  {name}: {},\n", camel(&two.name));
            }
        }
        format!(
            "export interface Exports {{\n{raw}}}\n{code}/** The functions that have a form for each dimension. */\n\
             export interface Calls<V extends t.Vec2> {{\n{both}}}\n\
             export const solid: Calls<t.Vec3> = {{\n{solid}}};\nexport const flat: Calls<t.Vec2> = {{\n{flat}}};\n"
        )
    }

    fn call(&self, function: &Function, form: &Form) -> String {
        let (mut body, mut after, mut passes) = (String::new(), String::new(), Vec::new());
        for Parameter { name, ty } in &function.parameters {
            let name = camel(name);
            let (at, label) = (format!("{name}At"), format!("{name:?}"));
            let reserve = |ty| format!("const {at} = m.reserve({});\n", self.interface.size(ty));
            passes.push(match ty {
                Type::List(element) if **element == Type::Byte => {
                    body += &format!("const {at} = m.stage(check.bytes({name}));\n");
                    format!("{at}, {name}.length")
                }
                Type::List(element) => {
                    let size = self.interface.size(element);
                    let each = self.write(element, &format!("{at} + i * {size}"), "v", &format!("\"{name}[i]\""));
                    body += &format!("const {at} = m.reserve(check.length({name}, {label}) * {size});\n");
                    body += &format!("for (let i = 0; i < {name}.length; i++) {{ const v = {name}[i]; {each} }}\n");
                    format!("{at}, {name}.length")
                }
                _ if is_filter(ty) => {
                    body += &format!("{}if ({name}) {}\n", reserve(ty), self.write(ty, &at, &name, &label));
                    format!("{name} ? {at} : 0")
                }
                Type::Record(_) | Type::InOut(_) | Type::Angle => {
                    body += &format!("{}{}\n", reserve(ty), self.write(ty, &at, &name, &label));
                    if let Type::InOut(record) = ty {
                        after += &format!("read{}({at}, {name});\n", record.full());
                    }
                    at
                }
                _ => self.pass(ty, &name, &label),
            });
        }
        let call =
            |passes: Vec<String>| format!("m.wasm.surefoot_{}({})", form.name, commas(passes));
        match &function.result {
            Type::Void => body += &format!("m.ok({});\n{after}", call(passes)),
            Type::List(element) => {
                passes.push("buffer, capacity, count".into());
                let (size, fill) = (
                    self.interface.size(element),
                    format!("(buffer, capacity, count) => {}", call(passes)),
                );
                body += &match **element {
                    Type::Byte => format!("return m.listBytes({fill});"),
                    _ => format!(
                        "return m.list({size}, {fill}, (at) => {});",
                        self.read(element, "at", "undefined")
                    ),
                };
            }
            result => {
                let size = self.interface.size(result);
                body += &format!("const at = m.reserve({});\n", size + 4);
                if result
                    .record()
                    .is_some_and(|record| self.interface.record(record).grows())
                {
                    body += &format!("m.u32[at >>> 2] = {size};\n");
                }
                passes.insert(
                    if function.options.has("result_first") {
                        0
                    } else {
                        passes.len()
                    },
                    "at".into(),
                );
                let value = if result.flagged().is_some() {
                    passes.push(format!("at + {size}"));
                    format!(
                        "{} ? {} : undefined",
                        word(&format!("at + {size}")),
                        self.read(result.core(), "at", "out")
                    )
                } else {
                    self.read(result, "at", "out")
                };
                body += &format!("m.ok({});\n{after}return {value};", call(passes));
            }
        }
        let (name, (takes, returns), body) = (
            camel(&form.name),
            self.signature(function),
            indented(&indented(&body)),
        );
        format!(
            "export function {name}({takes}): {returns} {{\n  const mark = m.mark();\n  try {{\n{body}  }} finally {{\n    m.release(mark);\n  }}\n}}\n"
        )
    }
}
