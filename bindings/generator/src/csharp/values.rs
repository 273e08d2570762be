//! One value in C#. Every `V` has been replaced.

use surefoot_model::{Named, Type};

use super::Package;

/// Vectors and quaternions cross as they are.
pub fn is_bare(record: &Named) -> bool {
    record.is_vector() || record.name == "Quat"
}

/// Its type in the native declarations.
pub fn raw(ty: &Type) -> String {
    let star = if matches!(ty, Type::Pointer { .. }) {
        "*"
    } else {
        ""
    };
    let core = match (ty.record(), ty.c().as_str()) {
        (Some(record), _) if is_bare(record) => record.full(),
        _ if ty.object().is_some() => "ulong".into(),
        (_, "uint8_t") => "byte".into(),
        (_, "int32_t") => "int".into(),
        (_, "uint32_t") => "uint".into(),
        (_, "uint64_t" | "SurefootPartId") => "ulong".into(),
        (_, other) => other.into(),
    };
    core + star
}

impl Package<'_> {
    /// A record with defaults other than 0 is a class, since a struct has no constructor that must run.
    pub fn is_class(&self, record: &Named) -> bool {
        self.interface.defaults(&record.name).is_some() && !self.is_wholly_written(&record.full())
    }

    /// Whether a span of the public type is one of the raw type too.
    pub fn is_castable(&self, element: &Type) -> bool {
        let differs =
            |record: &Named| self.is_class(record) || self.is_wholly_written(&record.full());
        *element != Type::Flag && !element.record().is_some_and(differs)
    }

    /// Its type for users.
    pub fn public(&self, ty: &Type) -> String {
        match ty {
            Type::Count => "int".into(),
            Type::Flag => "bool".into(),
            Type::Part => "PartId".into(),
            Type::Angle => "float?".into(),
            Type::Enum(name) => name.clone(),
            Type::Record(record) => record.full(),
            Type::InOut(record) => format!("ref {}", record.full()),
            Type::OrZero(record) => format!("{}?", record.full()),
            Type::Option(inner) => format!("{}?", self.public(inner)),
            Type::List(element) => format!("ReadOnlySpan<{}>", self.element(element)),
            _ => match ty.object() {
                Some(object) => Named {
                    name: self.interface.handle_of(&object.name),
                    dim: object.dim,
                }
                .full(),
                None => raw(ty),
            },
        }
    }

    pub fn element(&self, element: &Type) -> String {
        if self.is_castable(element) {
            self.public(element)
        } else {
            raw(element)
        }
    }

    /// The raw value of the public `value`, which errors call `name`.
    pub fn to_raw(&self, ty: &Type, value: &str, name: &str) -> String {
        match ty {
            Type::Count | Type::Enum(_) => format!("(uint){value}"),
            Type::Flag => format!("Native.Flag({value})"),
            Type::Part => format!("{value}.bits"),
            Type::Angle => format!("Native.Direction({value})"),
            Type::Record(record) if self.is_class(record) => {
                format!("Native.NotNull({value}, \"{name}\").raw")
            }
            Type::Record(record) if !is_bare(record) => format!("{value}.raw"),
            Type::Option(inner) => {
                let none = if **inner == Type::Count {
                    "Native.NO_INDEX"
                } else {
                    "default"
                };
                let some = format!("some_{name}");
                format!(
                    "{value} is {{ }} {some} ? {} : {none}",
                    self.to_raw(inner, &some, name)
                )
            }
            _ if ty.object().is_some() => format!("NativeObject.HandleOf({value}, \"{name}\")"),
            _ => value.into(),
        }
    }

    /// The public value of the raw `value`. An object stays a `NativeHandle`.
    pub fn to_public(&self, ty: &Type, value: &str) -> String {
        let or_null = |test: String, inner: &Type| {
            let nullable = if inner.object().is_some() {
                "NativeHandle".into()
            } else {
                self.public(inner)
            };
            format!(
                "{test} ? {} : ({nullable}?)null",
                self.to_public(inner, value)
            )
        };
        match ty {
            Type::Count | Type::Enum(_) => format!("({}){value}", self.public(ty)),
            Type::Flag => format!("{value} != 0"),
            Type::Part => format!("new PartId({value})"),
            Type::Angle => format!("Native.Degrees({value})"),
            Type::Record(record) if !is_bare(record) => format!("new {}({value})", record.full()),
            Type::OrZero(record) => {
                or_null(format!("{value}.part != 0"), &Type::Record(record.clone()))
            }
            Type::Option(inner) if **inner == Type::Count => {
                or_null(format!("{value} != Native.NO_INDEX"), inner)
            }
            Type::Option(inner) => or_null(format!("{value} != default"), inner),
            _ if ty.object().is_some() => format!("new NativeHandle({value})"),
            _ => value.into(),
        }
    }
}
