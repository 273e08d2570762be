//! `#[export]`, which turns a declaration into its C functions, structs or constants. `bindings/README.md` has the rules.

mod function;
mod values;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use surefoot_model::{Choice, Dim, Item, Object, Record, snake};

use values::{c_type, ident, to_c, vector};

/// See the crate's page.
#[proc_macro_attribute]
pub fn export(
    options: proc_macro::TokenStream,
    item: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    let (options, item) = (TokenStream::from(options), TokenStream::from(item));
    expand(&options, item)
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

fn expand(options: &TokenStream, tokens: TokenStream) -> syn::Result<TokenStream> {
    let item = syn::parse2(quote!(#[export(#options)] #tokens))?;
    Ok(match (Item::read(&item)?, item) {
        (Some(Item::Object(declared)), _) => object(&declared),
        (Some(Item::Record(declared)), syn::Item::Struct(item)) => record(&declared, &item.attrs),
        (Some(Item::Choice(declared)), _) => choice(&declared),
        (Some(Item::Functions(declared)), _) => declared.iter().map(function::exports).collect(),
        (Some(Item::Constant(_)), _) => tokens,
        _ => {
            return Err(syn::Error::new_spanned(
                tokens,
                "this kind of item cannot be exported",
            ));
        }
    })
}

fn object(
    Object {
        named,
        options,
        rust,
        ..
    }: &Object,
) -> TokenStream {
    let (name, words) = (ident(&named.name), snake(&named.name).replace('_', " "));
    let [parameter, bound, dimensions] = match named.dim {
        Some(_) => [
            quote!(<V>),
            quote!(<V: ::surefoot::Vector>),
            quote!(V::DIMENSIONS),
        ],
        None => [quote!(), quote!(), quote!(0)],
    };
    let alias = quote!(pub(crate) type #name #parameter = #rust;);
    if options.has("own_access") {
        return alias;
    }
    quote! {
        #alias
        impl #bound crate::handles::Object for #name #parameter {
            fn kind() -> crate::handles::Kind {
                crate::handles::Kind(#words, #dimensions)
            }
        }
        impl #bound crate::handles::Plain for #name #parameter {}
    }
}

fn record(record: &Record, attributes: &[syn::Attribute]) -> TokenStream {
    let derives: Vec<_> = attributes
        .iter()
        .filter(|one| one.path().is_ident("derive"))
        .collect();
    let form = |form: &surefoot_model::Named| {
        let (name, fields, grows) = (
            format_ident!("Surefoot{}", form.full()),
            record.fields_of(form),
            record.grows(),
        );
        let (names, types) = (
            fields.iter().map(|one| ident(&one.name)),
            fields.iter().map(|one| c_type(&one.ty)),
        );
        let sizes = types.clone();
        let reserved = fields
            .iter()
            .filter(|one| one.name.starts_with("reserved"))
            .map(|one| ident(&one.name));
        let padded = format!("{name} has hidden padding: add a field `reserved: u32` to that form");
        let from = record.options.value("from").map(|source| {
            let vector = vector(form.dim.unwrap_or(Dim::Three));
            let copies = fields.iter().map(|field| {
                let name = ident(&field.name);
                let is_own = field.name == "size" || field.name.starts_with("reserved");
                let value = if is_own {
                    quote!(0)
                } else {
                    to_c(&field.ty, &quote!(value.#name))
                };
                quote!(#name: #value)
            });
            quote! {
                const _: () = {
                    #[allow(dead_code)]
                    type V = #vector;
                    impl From<#source> for #name {
                        fn from(value: #source) -> Self {
                            Self { #(#copies),* }
                        }
                    }
                };
            }
        });
        quote! {
            #[repr(C)]
            #[derive(Clone, Copy)]
            #(#derives)*
            pub(crate) struct #name { #(pub(crate) #names: #types),* }

            const _: () = assert!(size_of::<#name>() == 0 #(+ size_of::<#sizes>())*, #padded);
            // SAFETY: its fields are numbers or such structs, and it has just been found to have no padding.
            unsafe impl crate::memory::Layout for #name {
                const GROWS: bool = #grows;

                fn reserved(&self) -> u32 {
                    0 #(| self.#reserved)*
                }
            }
            #from
        }
    };
    record.forms().iter().map(form).collect()
}

fn choice(choice: &Choice) -> TokenStream {
    let constants: Vec<_> = choice
        .variants
        .iter()
        .map(|one| ident(&choice.constant(one)))
        .collect();
    let values = choice.variants.iter().map(|one| one.value);
    let from = choice.options.value("from").map(|source| {
        let variants: Vec<_> = choice.variants.iter().map(|one| ident(&one.name)).collect();
        let (name, prefix) = (ident(&choice.name), Choice::prefix(&choice.name));
        quote! {
            #[allow(dead_code)]
            pub(crate) type #name = #source;
            impl crate::memory::Choice for #source {
                fn from_c(value: u32, name: &str) -> crate::call::Outcome<Self> {
                    match value {
                        #(#constants => Ok(Self::#variants),)*
                        _ => Err(crate::call::Failure::unknown(name, value, #prefix)),
                    }
                }

                #[allow(unreachable_patterns)]
                fn to_c(self) -> u32 {
                    match self {
                        #(Self::#variants => #constants,)*
                        _ => unreachable!("the parity test finds a variant that is not declared"),
                    }
                }
            }
        }
    });
    quote!(#(pub(crate) const #constants: u32 = #values;)* #from)
}
