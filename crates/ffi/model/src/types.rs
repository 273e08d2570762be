//! The types that a declaration may name.

use syn::spanned::Spanned;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dim {
    /// `V`: each in turn.
    Both,
    Three,
    Two,
}

/// A record, an object or a namespace. Vectors are the record `Vec3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named {
    pub name: String,
    pub dim: Option<Dim>,
}

impl Named {
    pub fn is_vector(&self) -> bool {
        self.name == "Vec3"
    }

    pub fn at(&self, dim: Dim) -> Self {
        let dim = self.dim.map(|own| if own == Dim::Both { dim } else { own });
        Self {
            name: self.name.clone(),
            dim,
        }
    }

    /// Its name, which in 2D ends in 2.
    pub fn full(&self) -> String {
        match self.dim {
            Some(Dim::Two) => format!("{}2", self.name.trim_end_matches('3')),
            _ => self.name.clone(),
        }
    }

    pub(crate) fn read(ty: &syn::Type) -> syn::Result<Self> {
        let dim_of = |name: &str| match name {
            "V" => Some(Dim::Both),
            "Vec3" => Some(Dim::Three),
            "Vec2" => Some(Dim::Two),
            _ => None,
        };
        let (name, argument) = split(ty)?;
        Ok(match (dim_of(&name), argument) {
            (None, Some(argument)) => {
                let wrong = || syn::Error::new(argument.span(), "expected V, Vec3 or Vec2");
                let dim = Some(dim_of(&split(argument)?.0).ok_or_else(wrong)?);
                Self { name, dim }
            }
            (None, None) => Self { name, dim: None },
            (dim, _) => Self {
                name: "Vec3".into(),
                dim,
            },
        })
    }
}

/// `Name<Argument>`.
pub(crate) fn split(ty: &syn::Type) -> syn::Result<(String, Option<&syn::Type>)> {
    let last = match ty {
        syn::Type::Path(path) => path.path.segments.last(),
        _ => None,
    };
    let last = last.ok_or_else(|| syn::Error::new(ty.span(), "this type cannot be exported"))?;
    let argument = match &last.arguments {
        syn::PathArguments::AngleBracketed(list) => match list.args.first() {
            Some(syn::GenericArgument::Type(argument)) => Some(argument),
            _ => None,
        },
        _ => None,
    };
    Ok((last.ident.to_string(), argument))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Void,
    Float,
    Double,
    Byte,
    Int,
    Word,
    Bits,
    Count,
    Flag,
    Id,
    Key,
    Part,
    /// Degrees that may not exist.
    Angle,
    Enum(String),
    Rotation(Dim),
    Record(Named),
    InOut(Named),
    /// A record that is all zeros when there is none.
    OrZero(Named),
    Shared(Named),
    Mut(Named),
    /// An object's handle as it is, with no lock.
    Handle(Named),
    New(Named),
    Option(Box<Type>),
    List(Box<Type>),
    Array(Box<Type>, usize),
    Pointer {
        to: Box<Type>,
        is_mut: bool,
    },
}

impl Type {
    pub(crate) fn read(ty: &syn::Type) -> syn::Result<Self> {
        let boxed = |ty| Self::read(ty).map(Box::new);
        match ty {
            syn::Type::Tuple(unit) if unit.elems.is_empty() => return Ok(Self::Void),
            syn::Type::Reference(reference) => {
                return Ok(match (&*reference.elem, reference.mutability) {
                    (syn::Type::Slice(slice), None) => Self::List(boxed(&slice.elem)?),
                    (object, None) => Self::Shared(Named::read(object)?),
                    (object, Some(_)) => Self::Mut(Named::read(object)?),
                });
            }
            syn::Type::Ptr(pointer) => {
                return Ok(Self::Pointer {
                    to: boxed(&pointer.elem)?,
                    is_mut: pointer.mutability.is_some(),
                });
            }
            syn::Type::Array(array) => {
                return Ok(Self::Array(
                    boxed(&array.elem)?,
                    crate::item::number(&array.len)?,
                ));
            }
            _ => {}
        }
        let (name, argument) = split(ty)?;
        Ok(match (name.as_str(), argument) {
            ("c_void", _) => Self::Void,
            ("f32", _) => Self::Float,
            ("f64", _) => Self::Double,
            ("u8", _) => Self::Byte,
            ("i32", _) => Self::Int,
            ("u32", _) => Self::Word,
            ("Bits", _) => Self::Bits,
            ("usize", _) => Self::Count,
            ("bool", _) => Self::Flag,
            ("u64", _) => Self::Id,
            ("Key", _) => Self::Key,
            ("PartId", _) => Self::Part,
            ("Angle", _) => Self::Angle,
            ("Enum", Some(name)) => Self::Enum(split(name)?.0),
            ("Rotation", Some(_)) => Self::Rotation(Named::read(ty)?.dim.unwrap_or(Dim::Both)),
            ("InOut", Some(record)) => Self::InOut(Named::read(record)?),
            ("OrZero", Some(record)) => Self::OrZero(Named::read(record)?),
            ("Handle", Some(object)) => Self::Handle(Named::read(object)?),
            ("New", Some(object)) => Self::New(Named::read(object)?),
            ("Option", Some(inner)) => Self::Option(boxed(inner)?),
            ("Vec", Some(element)) => Self::List(boxed(element)?),
            _ => Self::Record(Named::read(ty)?),
        })
    }

    /// With `V` replaced.
    pub fn at(&self, dim: Dim) -> Self {
        let inner = |ty: &Self| Box::new(ty.at(dim));
        match self {
            Self::Rotation(Dim::Both) => Self::Rotation(dim).at(dim),
            Self::Rotation(Dim::Two) => Self::Float,
            Self::Rotation(Dim::Three) => Self::Record(Named {
                name: "Quat".into(),
                dim: None,
            }),
            Self::Record(named) => Self::Record(named.at(dim)),
            Self::InOut(named) => Self::InOut(named.at(dim)),
            Self::OrZero(named) => Self::OrZero(named.at(dim)),
            Self::Shared(named) => Self::Shared(named.at(dim)),
            Self::Mut(named) => Self::Mut(named.at(dim)),
            Self::Handle(named) => Self::Handle(named.at(dim)),
            Self::New(named) => Self::New(named.at(dim)),
            Self::Option(ty) => Self::Option(inner(ty)),
            Self::List(ty) => Self::List(inner(ty)),
            Self::Array(ty, length) => Self::Array(inner(ty), *length),
            Self::Pointer { to, is_mut } => Self::Pointer {
                to: inner(to),
                is_mut: *is_mut,
            },
            other => other.clone(),
        }
    }

    /// What an option, a list, an array or a pointer holds, or else itself.
    pub fn core(&self) -> &Self {
        match self {
            Self::Option(ty)
            | Self::List(ty)
            | Self::Array(ty, _)
            | Self::Pointer { to: ty, .. } => ty.core(),
            other => other,
        }
    }

    pub fn record(&self) -> Option<&Named> {
        match self.core() {
            Self::Record(named) | Self::InOut(named) | Self::OrZero(named) => Some(named),
            _ => None,
        }
    }

    pub fn object(&self) -> Option<&Named> {
        match self.core() {
            Self::Shared(named) | Self::Mut(named) | Self::Handle(named) | Self::New(named) => {
                Some(named)
            }
            _ => None,
        }
    }

    pub fn is_generic(&self) -> bool {
        self.at(Dim::Two) != self.at(Dim::Three)
    }

    /// The record that a result may lack, which C then tells by a flag after it.
    pub fn flagged(&self) -> Option<&Named> {
        matches!(self, Self::Option(_))
            .then(|| self.record())
            .flatten()
    }

    /// The C type of one value of its [`core`](Self::core), once `V` is replaced.
    pub fn c(&self) -> String {
        match self.core() {
            Self::Void => "void".into(),
            Self::Float => "float".into(),
            Self::Double => "double".into(),
            Self::Byte => "uint8_t".into(),
            Self::Int => "int32_t".into(),
            Self::Id | Self::Key => "uint64_t".into(),
            Self::Part => "SurefootPartId".into(),
            Self::Angle => "SurefootAngle".into(),
            other => match (other.record(), other.object()) {
                (Some(record), _) => format!("Surefoot{}", record.full()),
                (_, Some(object)) => format!("Surefoot{}", object.name),
                _ => "uint32_t".into(),
            },
        }
    }
}
