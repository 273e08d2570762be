//! Functions, and their forms in C.

use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;

use crate::types::split;
use crate::{Dim, Named, Options, Type, doc, snake};

#[derive(Clone)]
pub struct Parameter {
    pub name: String,
    pub ty: Type,
}

#[derive(Clone)]
pub struct Function {
    pub owner: Named,
    pub name: String,
    pub doc: String,
    pub options: Options,
    /// Whether the first parameter is `self`.
    pub is_method: bool,
    pub parameters: Vec<Parameter>,
    pub result: Type,
    pub can_fail: bool,
    pub signature: syn::Signature,
    /// Without one, it calls the library's function of the same name.
    pub body: Option<syn::Block>,
}

/// One C function.
pub struct Form {
    /// Without `surefoot_`.
    pub name: String,
    /// What `V` is. `None` if there is no `V`, or a handle tells.
    pub dim: Option<Dim>,
}

/// A parameter in C. It is a `Type::Pointer`, or passed by value.
pub type Slot = Parameter;

fn parse(
    input: ParseStream,
) -> syn::Result<(Vec<syn::Attribute>, syn::Signature, Option<syn::Block>)> {
    let (attributes, signature) = (input.call(syn::Attribute::parse_outer)?, input.parse()?);
    let end: Option<syn::Token![;]> = input.parse()?;
    Ok((
        attributes,
        signature,
        end.is_none().then(|| input.parse()).transpose()?,
    ))
}

impl Function {
    pub(crate) fn read(owner: &syn::Type, item: &syn::ImplItem) -> syn::Result<Self> {
        let (attributes, signature, body) = match item {
            syn::ImplItem::Fn(one) => (one.attrs.clone(), one.sig.clone(), Some(one.block.clone())),
            syn::ImplItem::Verbatim(tokens) => parse.parse2(tokens.clone())?,
            _ => return Err(syn::Error::new(item.span(), "expected a function")),
        };
        let owner = Named::read(owner)?;
        let parameter = |input: &syn::FnArg| {
            Ok(match input {
                syn::FnArg::Receiver(this) => Parameter {
                    name: if owner.is_vector() {
                        "vector".into()
                    } else {
                        snake(&owner.name)
                    },
                    ty: match (this.reference.is_some(), this.mutability.is_some()) {
                        _ if this.colon_token.is_some() => Type::read(&this.ty)?,
                        (true, false) => Type::Shared(owner.clone()),
                        (true, true) => Type::Mut(owner.clone()),
                        (false, false) => Type::Record(owner.clone()),
                        (false, true) => Type::InOut(owner.clone()),
                    },
                },
                syn::FnArg::Typed(typed) => match &*typed.pat {
                    syn::Pat::Ident(name) => Parameter {
                        name: name.ident.to_string(),
                        ty: Type::read(&typed.ty)?,
                    },
                    other => return Err(syn::Error::new(other.span(), "expected a name")),
                },
            })
        };
        let (result, can_fail) = match &signature.output {
            syn::ReturnType::Default => (Type::Void, false),
            syn::ReturnType::Type(_, ty) => match split(ty)? {
                (name, Some(inner)) if name == "Result" => (Type::read(inner)?, true),
                _ => (Type::read(ty)?, false),
            },
        };
        if doc(&attributes).is_empty() {
            return Err(syn::Error::new(
                signature.ident.span(),
                "every language needs its doc comment",
            ));
        }
        Ok(Self {
            name: signature.ident.to_string().trim_start_matches("r#").into(),
            doc: doc(&attributes),
            options: Options::read(&attributes, &["threads", "result_first"])?,
            is_method: signature.receiver().is_some(),
            parameters: signature
                .inputs
                .iter()
                .map(parameter)
                .collect::<Result<_, _>>()?,
            result: match result {
                Type::Record(named) if named.name == "Self" => Type::New(owner.clone()),
                other => other,
            },
            can_fail,
            owner,
            signature,
            body,
        })
    }

    pub fn types(&self) -> impl Iterator<Item = &Type> {
        self.parameters
            .iter()
            .map(|one| &one.ty)
            .chain([&self.result])
    }

    pub fn is_generic(&self) -> bool {
        self.types().any(Type::is_generic)
    }

    /// The handle whose dimension is that of `V`.
    pub fn telling(&self) -> Option<&Parameter> {
        let tells = |one: &&Parameter| {
            one.ty.is_generic() && one.ty.object().is_some() && one.ty.core() == &one.ty
        };
        self.parameters.iter().find(tells)
    }

    /// Whether it needs a form for each dimension.
    pub fn has_twin(&self) -> bool {
        let differs = |ty: &Type| ty.at(Dim::Three).c() != ty.at(Dim::Two).c();
        self.is_generic() && (self.telling().is_none() || self.types().any(differs))
    }

    pub fn forms(&self) -> Vec<Form> {
        match self.has_twin() {
            true => vec![self.form(Dim::Three), self.form(Dim::Two)],
            false => vec![self.form(Dim::Three)],
        }
    }

    /// The form that serves a dimension.
    pub fn form(&self, dim: Dim) -> Form {
        let dim = self.has_twin().then_some(dim);
        let owner = snake(&self.owner.at(dim.unwrap_or(Dim::Three)).full());
        let end = if dim == Some(Dim::Two) && self.owner.dim.is_none() {
            "2"
        } else {
            ""
        };
        Form {
            name: format!("{owner}_{}{end}", self.name),
            dim,
        }
    }

    /// With `V` replaced.
    pub fn at(&self, dim: Dim) -> Self {
        let parameter = |one: &Parameter| Parameter {
            name: one.name.clone(),
            ty: one.ty.at(dim),
        };
        Self {
            owner: self.owner.at(dim),
            parameters: self.parameters.iter().map(parameter).collect(),
            result: self.result.at(dim),
            ..self.clone()
        }
    }

    /// Whether it takes pointers as they are, so that only a person can wrap it.
    pub fn is_raw(&self) -> bool {
        self.types().any(|ty| matches!(ty, Type::Pointer { .. }))
    }

    /// The name in C of a list's length.
    pub fn length_of(&self, list: &str) -> String {
        match self
            .types()
            .filter(|ty| matches!(ty, Type::List(_)))
            .count()
        {
            1 => "count".into(),
            _ => format!("{}_count", list.trim_end_matches('s')),
        }
    }

    /// The name in C of the place for its result.
    pub fn output(&self) -> String {
        let name = match self.result.record().or(self.result.object()) {
            Some(named) if !named.is_vector() => snake(&named.name),
            _ => "result".into(),
        };
        let is_taken = self.parameters.iter().any(|one| one.name == name);
        if is_taken || name == "move" {
            "result".into()
        } else {
            name
        }
    }

    /// Its parameters in C.
    pub fn slots(&self, dim: Option<Dim>) -> Vec<Slot> {
        let dim = dim.unwrap_or(Dim::Three);
        let value = |name: &str, ty: Type| Slot {
            name: name.into(),
            ty,
        };
        let pointer = |name: &str, to: &Type, is_mut| {
            value(
                name,
                Type::Pointer {
                    to: Box::new(to.clone()),
                    is_mut,
                },
            )
        };
        let mut slots = Vec::new();
        for Parameter { name, ty } in &self.parameters {
            match &ty.at(dim) {
                Type::List(element) => slots.extend([
                    pointer(name, element, false),
                    value(&self.length_of(name), Type::Word),
                ]),
                ty @ (Type::Record(_) | Type::Angle) => slots.push(pointer(name, ty, false)),
                ty @ Type::InOut(_) => slots.push(pointer(name, ty, true)),
                ty => slots.push(value(name, ty.clone())),
            }
        }
        match &self.result.at(dim) {
            Type::Void => {}
            Type::List(element) => slots.extend([
                pointer("buffer", element, true),
                value("capacity", Type::Word),
                pointer("count", &Type::Word, true),
            ]),
            result => {
                slots.push(pointer(&self.output(), result, true));
                slots.extend(
                    result
                        .flagged()
                        .map(|_| pointer("found", &Type::Flag, true)),
                );
            }
        }
        if self.options.has("result_first") {
            slots.rotate_right(1);
        }
        slots
    }
}
