//! One value in TypeScript, and the code that moves it to and from the module's memory.

use surefoot_model::{Dim, Named, Type, snake};

use super::Package;
use crate::interface::shown;
use crate::text::camel;

fn vector(dim: Dim) -> &'static str {
    match dim {
        Dim::Both => "V",
        Dim::Three => "t.Vec3",
        Dim::Two => "t.Vec2",
    }
}

/// `Name<V>`, if it has dimensions.
pub fn applied(name: &str, dim: Option<Dim>) -> String {
    dim.map_or(name.into(), |dim| format!("{name}<{}>", vector(dim)))
}

pub fn word(at: &str) -> String {
    format!("m.u32[({at}) >>> 2]")
}

/// Whether it may be `undefined`. A part is 0 instead.
pub fn may_lack(ty: &Type) -> bool {
    matches!(ty, Type::Option(_) | Type::OrZero(_) | Type::Angle) && *ty.core() != Type::Part
}

impl Package<'_> {
    /// Its type as an input.
    pub fn input(&self, ty: &Type) -> String {
        match ty {
            Type::Void => "void".into(),
            Type::Flag => "boolean".into(),
            Type::Key => "bigint | number".into(),
            Type::Part => "t.PartId".into(),
            Type::Angle => "number | undefined".into(),
            Type::Enum(name) => format!("t.{name}"),
            Type::Rotation(dim) => applied("t.Rotation", Some(*dim)),
            Type::Option(inner) => {
                self.input(inner) + if may_lack(ty) { " | undefined" } else { "" }
            }
            Type::List(element) if **element == Type::Byte => "Uint8Array".into(),
            Type::List(element) => format!("ArrayLike<{}>", self.input(element)),
            Type::Array(element, _) => format!("{}[]", self.input(element)),
            _ => match (ty.record(), ty.object()) {
                (Some(record), _) if record.is_vector() => {
                    vector(record.dim.unwrap_or(Dim::Three)).into()
                }
                (Some(record), _) => applied(&format!("t.{}", record.name), record.dim),
                (_, Some(object)) => applied(&self.base(object), object.dim),
                _ => "number".into(),
            },
        }
    }

    /// Its type once the library has filled it in. An object is still a handle.
    pub fn output(&self, ty: &Type) -> String {
        match ty {
            Type::Key | Type::New(_) | Type::Handle(_) => "bigint".into(),
            Type::Option(inner) => {
                self.output(inner) + if may_lack(ty) { " | undefined" } else { "" }
            }
            Type::OrZero(record) => self.whole(record) + " | undefined",
            Type::List(element) if **element != Type::Byte => {
                format!("({})[]", self.output(element))
            }
            Type::Record(record) => self.whole(record),
            _ => self.input(ty),
        }
    }

    pub fn whole(&self, named: &Named) -> String {
        let (record, own) = (
            self.interface.record(named),
            self.input(&Type::Record(named.clone())),
        );
        let all = shown(&record.fields);
        let spare = all
            .iter()
            .filter(|one| one.flag.is_some() || may_lack(&one.field.ty));
        let spare: Vec<_> = spare.map(|one| format!("{:?}", camel(&one.name))).collect();
        let has_options = record.grows() || all.iter().any(|one| one.field.options.has("spare"));
        match spare.is_empty() {
            _ if !self.inputs.contains(&named.name) || !has_options => own,
            true => format!("Required<{own}>"),
            false => format!("{own} & Required<Omit<{own}, {}>>", spare.join(" | ")),
        }
    }

    /// The names of an enum's variants, and the number of the first.
    fn variants(&self, name: &str) -> (String, u32) {
        let choice = self
            .interface
            .choices
            .iter()
            .find(|choice| choice.name == name);
        (
            format!("k.{}", snake(name).to_uppercase()),
            choice.map_or(0, |choice| choice.variants[0].value),
        )
    }

    /// An expression that checks `value`, and gives it as an argument. `label` is an expression too.
    pub fn pass(&self, ty: &Type, value: &str, label: &str) -> String {
        let check = match ty {
            Type::Flag => return format!("({value} ? 1 : 0)"),
            Type::Enum(name) => {
                let (names, first) = self.variants(name);
                return format!("check.choice({value}, {label}, {names}) + {first}");
            }
            Type::Option(inner) => {
                let none = if **inner == Type::Count {
                    "k.NO_INDEX"
                } else if self.interface.size(inner) == 8 {
                    "0n"
                } else {
                    "0"
                };
                return format!(
                    "({value} === undefined ? {none} : {})",
                    self.pass(inner, value, label)
                );
            }
            Type::Float => "number",
            Type::Int => "integer",
            Type::Bits => "bits",
            Type::Id | Type::Key => "key",
            Type::Part => "part",
            _ if ty.object().is_some() => "handle",
            _ => "word",
        };
        format!("check.{check}({value}, {label})")
    }

    /// Statements that check the variable `value`, and put it at the address `at`.
    pub fn write(&self, ty: &Type, at: &str, value: &str, label: &str) -> String {
        match (ty, ty.record()) {
            (Type::Array(element, length), _) => {
                let each = self.write(
                    element,
                    &format!("{at} + i * {}", self.interface.size(element)),
                    &format!("{value}[i]"),
                    label,
                );
                format!("for (let i = 0; i < {length}; i++) {{ {each} }}")
            }
            (_, Some(record)) => format!("write{}({at}, {value}, {label});", record.full()),
            // Spelt out, since a number that is passed to a function may be boxed.
            (Type::Float, _) => format!(
                "if (typeof {value} !== \"number\") check.refuse({value}, {label}, \"a number\"); m.f32[({at}) >>> 2] = {value};"
            ),
            (Type::Angle, _) => format!(
                "m.f32[({at}) >>> 2] = check.number({value} ?? 0, {label}); {} = {value} === undefined ? 0 : 1;",
                word(&format!("{at} + 4"))
            ),
            (Type::Id, _) => format!("m.putId({at}, check.id({value}, {label}));"),
            _ if self.interface.size(ty) == 8 => {
                format!("m.u64[({at}) >>> 3] = {};", self.pass(ty, value, label))
            }
            _ => format!("{} = {};", word(at), self.pass(ty, value, label)),
        }
    }

    /// An expression for what is at `at`. A record goes into `out`.
    pub fn read(&self, ty: &Type, at: &str, out: &str) -> String {
        match ty {
            Type::Float => format!("m.f32[({at}) >>> 2]"),
            Type::Int => format!("{} | 0", word(at)),
            Type::Flag => format!("{} !== 0", word(at)),
            Type::Id => format!("m.idAt({at})"),
            Type::Key | Type::New(_) | Type::Handle(_) => format!("m.longAt({at})"),
            Type::Part => format!("m.partAt({at})"),
            Type::Angle => format!(
                "{} ? m.f32[({at}) >>> 2] : undefined",
                word(&format!("{at} + 4"))
            ),
            Type::Enum(name) => {
                let (names, first) = self.variants(name);
                format!("{names}[{} - {first}]", word(at))
            }
            Type::Record(record) => format!("read{}({at}, {out})", record.full()),
            Type::OrZero(record) => {
                let part = self.interface.offset(record, "part");
                format!(
                    "m.partAt({at} + {part}) ? read{}({at}, {out}) : undefined",
                    record.full()
                )
            }
            Type::Option(inner) if **inner == Type::Id => format!("m.idAt({at}) || undefined"),
            Type::Option(inner) if may_lack(ty) => {
                let none = if **inner == Type::Count {
                    "k.NO_INDEX"
                } else {
                    "0"
                };
                format!(
                    "{} === {none} ? undefined : {}",
                    word(at),
                    self.read(inner, at, out)
                )
            }
            Type::Option(inner) => self.read(inner, at, out),
            _ => word(at),
        }
    }
}
