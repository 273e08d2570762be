//! The class `Native`: each C function, and a safe call of it that takes and gives the public types.

use surefoot_model::{Dim, Form, Function, Named, Type};

use super::values::{is_bare, raw};
use super::{Package, block};
use crate::text::{commas, mentions, pascal};

/// The name of a safe call, and the function with `V` replaced.
pub fn safe_calls(function: &Function) -> Vec<(String, Function)> {
    let dims: &[Dim] = if function.is_generic() {
        &[Dim::Three, Dim::Two]
    } else {
        &[Dim::Three]
    };
    dims.iter()
        .map(|&dim| (function.form(dim).name, function.at(dim)))
        .collect()
}

impl Package<'_> {
    pub fn native(&self) -> String {
        let mut text = String::new();
        for record in self
            .interface
            .records
            .iter()
            .filter(|record| !is_bare(&record.named))
        {
            for form in record.forms() {
                let fields = record
                    .fields_of(&form)
                    .into_iter()
                    .map(|field| match &field.ty {
                        Type::Array(element, length) => format!(
                            "internal fixed {} {}[{length}];\n",
                            raw(element),
                            field.name
                        ),
                        ty => format!("internal {} {};\n", raw(ty), field.name),
                    });
                let fields = block(&fields.collect::<String>());
                text += &format!(
                    "[StructLayout(LayoutKind.Sequential)]\ninternal unsafe struct Surefoot{}\n{fields}\n",
                    form.full()
                );
            }
        }
        let mut members = String::new();
        for constant in &self.interface.constants {
            let ty = if i32::try_from(constant.value).is_ok() {
                "int"
            } else {
                "uint"
            };
            members += &format!(
                "internal const {ty} {} = {};\n",
                &constant.name["SUREFOOT_".len()..],
                constant.value
            );
        }
        for function in &self.interface.functions {
            members.extend(function.forms().iter().map(|form| external(function, form)));
            // Code by hand that makes the raw call may have types that a safe one cannot take.
            let is_called_raw = mentions(
                &self.by_hand,
                &format!("Native.surefoot_{}", function.forms()[0].name),
            );
            if !function.is_raw() && !is_called_raw {
                let calls = safe_calls(function).into_iter().zip([Dim::Three, Dim::Two]);
                members.extend(
                    calls.map(|((name, own), dim)| self.safe_call(&name, &own, function, dim)),
                );
            }
        }
        text + "internal static unsafe partial class Native\n" + &block(&members)
    }

    fn sized(&self, ty: &Type, pointer: String) -> String {
        let grows = ty
            .record()
            .is_some_and(|record| self.interface.record(record).grows());
        if grows {
            format!("Sized({pointer})")
        } else {
            pointer
        }
    }

    fn safe_call(&self, name: &str, function: &Function, generic: &Function, dim: Dim) -> String {
        let (mut before, mut pins, mut after, mut passes) =
            (String::new(), String::new(), String::new(), Vec::new());
        for parameter in &function.parameters {
            let (own, ty) = (parameter.name.as_str(), &parameter.ty);
            passes.push(match ty {
                Type::Record(_) | Type::Angle => {
                    before += &format!("var {own}_ = {};\n", self.to_raw(ty, own, own));
                    self.sized(ty, format!("&{own}_"))
                }
                Type::InOut(_) => {
                    pins += &format!("fixed ({}* {own}_ = &{own}.raw)\n", raw(ty));
                    self.sized(ty, format!("{own}_"))
                }
                Type::List(element) => {
                    pins += &format!("fixed ({}* {own}_ = {own})\n", self.element(element));
                    format!(
                        "{}, (uint){own}.Length",
                        self.sized(ty, format!("({}*){own}_", raw(element)))
                    )
                }
                _ => self.to_raw(ty, own, own),
            });
            let held = match ty {
                Type::Record(record) => self
                    .objects_in(record)
                    .iter()
                    .map(|field| format!("{own}.{field}"))
                    .collect(),
                _ => Vec::from_iter(ty.object().map(|_| own.to_owned())),
            };
            after.extend(
                held.iter()
                    .map(|object| format!("GC.KeepAlive({object});\n")),
            );
        }
        let mut takes: Vec<_> = function
            .parameters
            .iter()
            .map(|one| format!("{} {}", self.public(&one.ty), one.name))
            .collect();
        let (mut option, mut more) = ("", String::new());
        let returns = match &function.result {
            Type::Void => "void".into(),
            Type::List(element) => {
                more = self.listings(name, function, element, &takes);
                takes.push(format!(
                    "Span<{}> buffer, bool mayNotFit = false",
                    self.element(element)
                ));
                pins += &format!("fixed ({}* buffer_ = buffer)\n", self.element(element));
                passes.push(format!(
                    "{}, (uint)buffer.Length, &count_",
                    self.sized(element, format!("({}*)buffer_", raw(element)))
                ));
                (before, after, option) = (
                    before + "uint count_;\n",
                    after + "return (int)count_;\n",
                    ", mayNotFit",
                );
                "int".into()
            }
            result => {
                before += &format!("{} result_ = default;\n", raw(result));
                let place = if function.options.has("result_first") {
                    0
                } else {
                    passes.len()
                };
                passes.insert(place, self.sized(result, "&result_".into()));
                let value = match result.flagged() {
                    _ if function.name == "default" => "result_".into(),
                    Some(record) => {
                        before += "uint found_;\n";
                        passes.push("&found_".into());
                        format!(
                            "found_ != 0 ? {} : ({}?)null",
                            self.to_public(result.core(), "result_"),
                            record.full()
                        )
                    }
                    None => self.to_public(result, "result_"),
                };
                after += &format!("return {value};\n");
                match (result, result.object()) {
                    _ if function.name == "default" => raw(result),
                    (Type::Option(_), Some(_)) => "NativeHandle?".into(),
                    (_, Some(_)) => "NativeHandle".into(),
                    _ => self.public(result),
                }
            }
        };
        let call = format!(
            "Check(surefoot_{}({}){option});\n",
            generic.form(dim).name,
            commas(passes)
        );
        let call = if pins.is_empty() {
            call
        } else {
            pins + &block(&call)
        };
        format!(
            "internal static {returns} {name}({})\n{}{more}",
            commas(takes),
            block(&(before + &call + &after))
        )
    }

    /// The properties that hold objects, which the collector must not free during a call.
    fn objects_in(&self, record: &Named) -> Vec<String> {
        let fields = self.interface.record(record).fields_of(record);
        fields
            .iter()
            .filter(|field| field.ty.object().is_some())
            .map(|field| pascal(&field.name))
            .collect()
    }

    /// A list also goes to a new array, or to one that is kept and grows.
    fn listings(
        &self,
        name: &str,
        function: &Function,
        element: &Type,
        takes: &[String],
    ) -> String {
        let (takes, element) = (takes.join(", "), self.element(element));
        let passes = commas(function.parameters.iter().map(|one| one.name.clone()));
        let kept = format!(
            "int count;\nwhile (Grow(ref kept, count = {name}({passes}, kept, true))) {{ }}\nreturn kept.AsSpan(0, count);"
        );
        format!(
            "internal static ReadOnlySpan<{element}> {name}({takes}, ref {element}[] kept)\n{}\
             internal static {element}[] {name}({takes}) => {name}({passes}, ref Scratch<{element}>()).ToArray();\n",
            block(&kept)
        )
    }
}

fn external(function: &Function, form: &Form) -> String {
    let slots = function
        .slots(form.dim)
        .into_iter()
        .map(|slot| format!("{} {}", raw(&slot.ty), slot.name));
    format!(
        "\n[DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]\n\
         internal static extern int surefoot_{}({});\n",
        form.name,
        commas(slots)
    )
}
