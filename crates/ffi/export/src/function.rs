//! The C functions of one declaration.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use surefoot_model::{Dim, Function, Parameter, Type};

use crate::values::{c_type, from_c, ident, rust_type, to_c, vector};

pub fn exports(function: &Function) -> TokenStream {
    let export = |form: &surefoot_model::Form| {
        let (name, slots) = (
            format_ident!("surefoot_{}", form.name),
            function.slots(form.dim),
        );
        let (names, types) = (
            slots.iter().map(|one| ident(&one.name)),
            slots.iter().map(|one| c_type(&one.ty)),
        );
        let work = match (form.dim, function.telling()) {
            (None, Some(telling)) => {
                let (handle, flat, solid) = (
                    ident(&telling.name),
                    work(function, Dim::Two),
                    work(function, Dim::Three),
                );
                quote!(if crate::handles::is_flat(#handle) { #flat } else { #solid })
            }
            (dim, _) => work(function, dim.or(function.owner.dim).unwrap_or(Dim::Three)),
        };
        let threads = function
            .options
            .has("threads")
            .then(|| quote!(#[cfg(not(target_family = "wasm"))]));
        quote! {
            #threads
            #[unsafe(no_mangle)]
            pub(crate) unsafe extern "C" fn #name(#(#names: #types),*) -> crate::SurefootResult {
                crate::call::guarded(|| { #work })
            }
        }
    };
    function.forms().iter().map(export).collect()
}

/// Checks the places for results, then reads the arguments, then takes the locks: a refused call changes nothing.
fn work(generic: &Function, dim: Dim) -> TokenStream {
    let (function, vector) = (generic.at(dim), vector(dim));
    let (mut places, mut reads, mut locks, mut writes) = (quote!(), quote!(), quote!(), quote!());
    let changed = function
        .parameters
        .iter()
        .filter(|one| matches!(one.ty, Type::Mut(_)))
        .count();
    for Parameter { name, ty } in &function.parameters {
        let (length, place, name) = (
            ident(&function.length_of(name)),
            format_ident!("{name}_place"),
            ident(name),
        );
        match ty {
            Type::Record(record) if record.name == "Filter" => {
                reads.extend(quote!(let #name = crate::filter_or_all(#name)?;))
            }
            Type::Record(_) | Type::Angle => reads.extend(quote!(let #name = get!(#name);)),
            Type::InOut(_) => {
                reads.extend(quote!(let (#place, mut #name) = (out!(#name), get!(#name));));
                writes.extend(quote!(#place.put(#name);));
            }
            Type::List(element) if element.record().is_some_and(|record| !record.is_vector()) => {
                reads.extend(quote!(let #name = crate::memory::Inputs::new(#name, #length as usize, stringify!(#name))?;));
            }
            Type::List(_) => reads.extend(quote!(let #name = slice!(#name, #length);)),
            Type::Shared(_) => {
                let held = from_c(ty, &name);
                reads.extend(quote!(let #name = &*#held;));
            }
            Type::Mut(object) => {
                let access = rust_type(object);
                let access = quote!(<#access as crate::handles::Access>);
                if changed > 1 {
                    // Or one handle in two places would look like a clash of threads.
                    reads.extend(quote!(#access::get(#name)?;));
                }
                locks.extend(quote!(let #name = &mut *#access::get_mut(#name)?;));
            }
            _ => {
                let value = from_c(ty, &name);
                reads.extend(quote!(let #name = #value;));
            }
        }
    }
    let output = ident(&generic.output());
    match &function.result {
        Type::Void => writes.extend(quote!(let () = value;)),
        Type::List(element) => {
            let convert = to_c(element, &quote!(value));
            places.extend(
                quote!(let result_place = crate::memory::Listing::new(buffer, capacity, count)?;),
            );
            writes.extend(quote!(result_place.fill(value.into_iter().map(|value| #convert))?;));
        }
        result => {
            places.extend(quote!(let result_place = out!(#output);));
            if result.flagged().is_some() {
                places.extend(quote!(let found = out!(found);));
                writes.extend(quote!(found.put(value.is_some());));
            }
            let convert = to_c(result, &quote!(value));
            writes.extend(quote!(result_place.put(#convert);));
        }
    }
    let value = match &function.body {
        Some(body) => with_self_as(body.to_token_stream(), function.parameters.first()),
        None => forward(&function),
    };
    quote! {
        #[allow(dead_code)]
        type V = #vector;
        #places #reads #locks
        #[allow(unused_braces, clippy::let_unit_value)]
        let value = #value;
        #writes
        Ok(())
    }
}

/// A call of the library's function of the same name.
fn forward(function: &Function) -> TokenStream {
    let name = &function.signature.ident;
    let mut arguments = function.parameters.iter().map(|one| {
        let name = ident(&one.name);
        if one.ty == Type::Count {
            quote!(#name as _)
        } else {
            quote!(#name)
        }
    });
    let call = if function.is_method {
        let this = arguments.next();
        quote_spanned!(name.span()=> #this.#name(#(#arguments),*))
    } else if function.name == "default" {
        let record = c_type(&function.result);
        quote!(<#record>::default())
    } else if function.owner.is_vector() {
        quote_spanned!(name.span()=> V::#name(#(#arguments),*))
    } else {
        let (owner, vector) = (
            ident(&function.owner.name),
            function.owner.dim.map(vector).into_iter(),
        );
        quote_spanned!(name.span()=> <#owner #(<#vector>)*>::#name(#(#arguments),*))
    };
    if function.can_fail {
        quote!(#call?)
    } else {
        call
    }
}

/// The body ends up outside any `impl`, where `self` is the first parameter.
fn with_self_as(tokens: TokenStream, first: Option<&Parameter>) -> TokenStream {
    let replace = |tree| match (tree, first) {
        (TokenTree::Ident(word), Some(first)) if word == "self" => {
            Ident::new(&first.name, word.span()).into()
        }
        (TokenTree::Group(group), _) => {
            let mut new = Group::new(group.delimiter(), with_self_as(group.stream(), first));
            new.set_span(group.span());
            TokenTree::from(new)
        }
        (other, _) => other,
    };
    tokens.into_iter().map(replace).collect()
}
