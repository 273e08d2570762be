//! The kinds of declaration.

use syn::spanned::Spanned;

use crate::{Dim, Function, Named, Type, doc, snake};

/// The words in an `#[export(..)]`, each perhaps with `= value`.
#[derive(Clone, Default)]
pub struct Options(Vec<(String, Option<syn::Type>)>);

impl Options {
    pub(crate) fn read(attributes: &[syn::Attribute], known: &[&str]) -> syn::Result<Self> {
        let mut options = Vec::new();
        let lists = attributes
            .iter()
            .filter(|one| one.path().is_ident("export") && one.meta.require_list().is_ok());
        for attribute in lists {
            attribute.parse_nested_meta(|meta| {
                let name = meta.path.require_ident()?.to_string();
                if !known.contains(&name.as_str()) {
                    return Err(meta.error(format!("expected one of {known:?}")));
                }
                options.push((
                    name,
                    meta.value().ok().map(|value| value.parse()).transpose()?,
                ));
                Ok(())
            })?;
        }
        Ok(Self(options))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|option| option.0 == name)
    }

    pub fn value(&self, name: &str) -> Option<&syn::Type> {
        self.0.iter().find(|option| option.0 == name)?.1.as_ref()
    }

    /// A value that is one word.
    pub fn word(&self, name: &str) -> Option<String> {
        Some(crate::types::split(self.value(name)?).ok()?.0)
    }
}

/// Something in the library's memory, named by a handle.
pub struct Object {
    pub named: Named,
    pub doc: String,
    pub options: Options,
    pub rust: syn::Type,
}

/// A struct in the caller's memory.
pub struct Record {
    pub named: Named,
    pub doc: String,
    pub options: Options,
    pub fields: Vec<Field>,
}

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub doc: String,
    pub options: Options,
    pub ty: Type,
}

impl Record {
    pub fn grows(&self) -> bool {
        self.fields[0].name == "size"
    }

    /// Its 3D and 2D forms, or its only one.
    pub fn forms(&self) -> Vec<Named> {
        let mut forms = vec![self.named.at(Dim::Three), self.named.at(Dim::Two)];
        forms.dedup();
        forms
    }

    pub fn fields_of(&self, form: &Named) -> Vec<Field> {
        let dim = form.dim.unwrap_or(Dim::Three);
        let absent = if dim == Dim::Two {
            "only_3d"
        } else {
            "only_2d"
        };
        let fields = self
            .fields
            .iter()
            .filter(|field| !field.options.has(absent));
        fields
            .map(|field| Field {
                ty: field.ty.at(dim),
                ..field.clone()
            })
            .collect()
    }
}

/// An enum, which in C is a family of constants.
pub struct Choice {
    pub name: String,
    pub doc: String,
    pub options: Options,
    pub variants: Vec<Constant>,
}

impl Choice {
    /// `SUREFOOT_LOOK_` for `LookKind`.
    pub fn prefix(name: &str) -> String {
        format!(
            "SUREFOOT_{}_",
            snake(name.trim_end_matches("Kind")).to_uppercase()
        )
    }

    pub fn constant(&self, variant: &Constant) -> String {
        Self::prefix(&self.name) + &snake(&variant.name).to_uppercase()
    }
}

pub struct Constant {
    pub name: String,
    pub doc: String,
    pub value: u32,
}

pub enum Item {
    Object(Box<Object>),
    Record(Record),
    Choice(Choice),
    Constant(Constant),
    Functions(Vec<Function>),
}

pub(crate) fn number<N: std::str::FromStr<Err: std::fmt::Display>>(
    value: &syn::Expr,
) -> syn::Result<N> {
    match value {
        syn::Expr::Lit(syn::ExprLit {
            lit: syn::Lit::Int(number),
            ..
        }) => number.base10_parse(),
        _ => Err(syn::Error::new(value.span(), "expected a whole number")),
    }
}

fn named(name: &syn::Ident, generics: &syn::Generics) -> syn::Result<Named> {
    let mut named = Named::read(&syn::parse_quote!(#name))?;
    named.dim = named.dim.or(generics.lt_token.map(|_| Dim::Both));
    Ok(named)
}

fn field(field: &syn::Field) -> syn::Result<Field> {
    Ok(Field {
        name: field
            .ident
            .as_ref()
            .map(ToString::to_string)
            .unwrap_or_default(),
        doc: doc(&field.attrs),
        options: Options::read(
            &field.attrs,
            &["only_3d", "only_2d", "needed", "spare", "flag"],
        )?,
        ty: Type::read(&field.ty)?,
    })
}

impl Item {
    /// `None` if it has no `#[export]`.
    pub fn read(item: &syn::Item) -> syn::Result<Option<Self>> {
        let marked = |attributes: &[syn::Attribute]| {
            attributes.iter().any(|one| one.path().is_ident("export"))
        };
        Ok(Some(match item {
            syn::Item::Type(alias) if marked(&alias.attrs) => Self::Object(Box::new(Object {
                named: named(&alias.ident, &alias.generics)?,
                doc: doc(&alias.attrs),
                options: Options::read(&alias.attrs, &["own_access", "part_of", "js"])?,
                rust: (*alias.ty).clone(),
            })),
            syn::Item::Struct(record) if marked(&record.attrs) => Self::Record(Record {
                named: named(&record.ident, &record.generics)?,
                doc: doc(&record.attrs),
                options: Options::read(&record.attrs, &["from", "settings", "begins_as"])?,
                fields: record.fields.iter().map(field).collect::<Result<_, _>>()?,
            }),
            syn::Item::Enum(choice) if marked(&choice.attrs) => {
                let variant = |variant: &syn::Variant| {
                    let unnumbered = || syn::Error::new(variant.span(), "C needs its number");
                    Ok(Constant {
                        name: variant.ident.to_string(),
                        doc: doc(&variant.attrs),
                        value: number(&variant.discriminant.as_ref().ok_or_else(unnumbered)?.1)?,
                    })
                };
                Self::Choice(Choice {
                    name: choice.ident.to_string(),
                    doc: doc(&choice.attrs),
                    options: Options::read(&choice.attrs, &["from"])?,
                    variants: choice
                        .variants
                        .iter()
                        .map(variant)
                        .collect::<syn::Result<_>>()?,
                })
            }
            syn::Item::Const(constant) if marked(&constant.attrs) => Self::Constant(Constant {
                name: constant.ident.to_string(),
                doc: doc(&constant.attrs),
                value: number(&constant.expr)?,
            }),
            syn::Item::Impl(block) if marked(&block.attrs) => {
                let functions = block
                    .items
                    .iter()
                    .map(|item| Function::read(&block.self_ty, item));
                Self::Functions(functions.collect::<Result<_, _>>()?)
            }
            _ => return Ok(None),
        }))
    }
}
