//! One value on its way across the boundary.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use surefoot_model::{Dim, Named, Type};

pub fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

pub fn vector(dim: Dim) -> TokenStream {
    match dim {
        Dim::Two => quote!(::surefoot::Vec2),
        _ => quote!(::surefoot::Vec3),
    }
}

/// The type behind an object's handle.
pub fn rust_type(object: &Named) -> TokenStream {
    let (name, vector) = (ident(&object.name), object.dim.map(vector).into_iter());
    quote!(crate::#name #(<#vector>)*)
}

/// How Rust spells its C type.
pub fn c_type(ty: &Type) -> TokenStream {
    match ty {
        Type::Pointer { to, is_mut } => {
            let (to, access) = (
                c_type(to),
                if *is_mut { quote!(mut) } else { quote!(const) },
            );
            quote!(*#access #to)
        }
        Type::Array(element, length) => {
            let element = c_type(element);
            quote!([#element; #length])
        }
        _ if ty.object().is_some() => quote!(u64),
        _ => match ty.c().as_str() {
            "void" => quote!(::std::ffi::c_void),
            "float" => quote!(f32),
            "double" => quote!(f64),
            "uint8_t" => quote!(u8),
            "int32_t" => quote!(i32),
            "uint32_t" => quote!(u32),
            "uint64_t" | "SurefootPartId" => quote!(u64),
            record => {
                let record = ident(record);
                quote!(crate::#record)
            }
        },
    }
}

/// The C value of the Rust `value`.
pub fn to_c(ty: &Type, value: &TokenStream) -> TokenStream {
    let c = c_type(ty);
    match ty {
        Type::Count | Type::Id => quote!(#value as #c),
        Type::Part => quote!(::surefoot::PartId::to_bits(#value)),
        Type::Enum(_) => quote!(crate::memory::Choice::to_c(#value)),
        Type::New(object) => {
            let object = rust_type(object);
            quote!(<#object as crate::handles::Access>::insert(#value.into())?)
        }
        Type::Option(inner) => {
            let some = to_c(inner, &quote!(value));
            let none = if **inner == Type::Count {
                quote!(crate::SUREFOOT_NO_INDEX)
            } else {
                quote!(<#c>::default())
            };
            quote!(match #value { Some(value) => #some, None => #none })
        }
        _ => quote!(<#c>::from(#value)),
    }
}

/// The Rust value of an argument that is passed by value and only read.
pub fn from_c(ty: &Type, name: &Ident) -> TokenStream {
    match ty {
        Type::Flag => quote!(#name != 0),
        Type::Count => quote!(#name as usize),
        Type::Part => quote!(::surefoot::PartId::from_bits(#name)),
        Type::Enum(choice) => {
            let choice = ident(choice);
            quote!(<crate::#choice as crate::memory::Choice>::from_c(#name, stringify!(#name))?)
        }
        Type::Option(inner) => {
            let some = from_c(inner, name);
            let none = if **inner == Type::Count {
                quote!(crate::SUREFOOT_NO_INDEX)
            } else {
                quote!(0)
            };
            quote!(if #name == #none { None } else { Some(#some) })
        }
        Type::Shared(object) => {
            let object = rust_type(object);
            quote!(<#object as crate::handles::Access>::get(#name)?)
        }
        _ => quote!(#name),
    }
}
