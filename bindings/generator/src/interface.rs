//! All the declarations of `crates/ffi`.

use std::collections::BTreeSet;

use surefoot_model::{Choice, Constant, Field, Function, Item, Named, Object, Record, Type};

use crate::{Result, text};

#[derive(Default)]
pub struct Interface {
    pub objects: Vec<Object>,
    /// Each comes after those that it holds.
    pub records: Vec<Record>,
    pub choices: Vec<Choice>,
    pub constants: Vec<Constant>,
    pub functions: Vec<Function>,
}

/// A field as C# and JavaScript show it: together with the flag that says whether it counts.
pub struct Shown {
    pub name: String,
    pub doc: String,
    pub field: Field,
    pub flag: Option<String>,
}

impl Interface {
    pub fn read(folder: &str) -> Result<Self> {
        let mut all = Self::default();
        for (name, source) in text::read(folder, "rs")? {
            let located = |error| format!("{folder}/{name}: {error}");
            for item in syn::parse_file(&source).map_err(located)?.items {
                match Item::read(&item).map_err(located)? {
                    Some(Item::Object(object)) => all.objects.push(*object),
                    Some(Item::Record(record)) => all.records.push(record),
                    Some(Item::Choice(choice)) => all.choices.push(choice),
                    Some(Item::Constant(constant)) => all.constants.push(constant),
                    Some(Item::Functions(functions)) => all.functions.extend(functions),
                    None => {}
                }
            }
        }
        let depths: Vec<_> = all.records.iter().map(|record| all.depth(record)).collect();
        let mut records: Vec<_> = depths.into_iter().zip(all.records).collect();
        records.sort_by_key(|(depth, record)| (!record.named.is_vector(), *depth));
        all.records = records.into_iter().map(|(_, record)| record).collect();
        Ok(all)
    }

    fn held(&self, record: &Record) -> Vec<&Record> {
        let held = record
            .fields
            .iter()
            .filter_map(|field| field.ty.at(surefoot_model::Dim::Three).record().cloned());
        held.map(|named| self.record(&named)).collect()
    }

    fn depth(&self, record: &Record) -> usize {
        self.held(record)
            .into_iter()
            .map(|inner| 1 + self.depth(inner))
            .max()
            .unwrap_or(0)
    }

    pub fn find_record(&self, name: &str) -> Option<&Record> {
        self.records.iter().find(|record| record.named.name == name)
    }

    pub fn find_object(&self, name: &str) -> Option<&Object> {
        self.objects.iter().find(|object| object.named.name == name)
    }

    pub fn record(&self, named: &Named) -> &Record {
        self.find_record(&named.name)
            .unwrap_or_else(|| panic!("the record {} is not declared", named.name))
    }

    /// The name of the object whose handle it goes by.
    pub fn handle_of(&self, object: &str) -> String {
        self.find_object(object)
            .and_then(|object| object.options.word("part_of"))
            .unwrap_or(object.into())
    }

    /// The function that gives a record its defaults, unless they are all 0.
    pub fn defaults(&self, record: &str) -> Option<&Function> {
        let gives = |one: &&Function| {
            one.owner.name == record && ["default", "in_units"].contains(&one.name.as_str())
        };
        self.functions.iter().find(gives)
    }

    /// The functions that C# and JavaScript show.
    pub fn offered(&self) -> impl Iterator<Item = &Function> {
        self.functions
            .iter()
            .filter(|function| function.name != "default")
    }

    /// The records that functions take, with all that those hold.
    pub fn inputs(&self) -> BTreeSet<String> {
        let is_read = |ty: &&Type| !matches!(ty, Type::Pointer { is_mut: true, .. });
        self.with_held(
            self.offered()
                .flat_map(|one| &one.parameters)
                .map(|one| &one.ty)
                .filter(is_read),
        )
    }

    /// The records that functions give, with all that those hold.
    pub fn outputs(&self) -> BTreeSet<String> {
        let is_written =
            |ty: &&Type| matches!(ty, Type::InOut(_) | Type::Pointer { is_mut: true, .. });
        let changed = self.offered().flat_map(Function::types).filter(is_written);
        self.with_held(self.offered().map(|one| &one.result).chain(changed))
    }

    fn with_held<'a>(&self, types: impl Iterator<Item = &'a Type>) -> BTreeSet<String> {
        let mut due: Vec<_> = types
            .filter_map(Type::record)
            .map(|named| self.record(named))
            .collect();
        let mut names = BTreeSet::new();
        while let Some(record) = due.pop() {
            names.insert(record.named.name.clone());
            due.extend(self.held(record));
            due.extend(
                record
                    .options
                    .word("begins_as")
                    .and_then(|other| self.find_record(&other)),
            );
        }
        names
    }

    /// The bytes of one value.
    pub fn size(&self, ty: &Type) -> usize {
        match (ty, ty.record()) {
            (Type::Array(element, length), _) => length * self.size(element),
            (_, Some(named)) => self
                .record(named)
                .fields_of(named)
                .iter()
                .map(|field| self.size(&field.ty))
                .sum(),
            _ => match ty.c().as_str() {
                "uint8_t" => 1,
                "float" | "int32_t" | "uint32_t" => 4,
                _ => 8,
            },
        }
    }

    /// No record has hidden padding, so a field begins where those before it end.
    pub fn offset(&self, form: &Named, field: &str) -> usize {
        let fields = self.record(form).fields_of(form);
        fields
            .iter()
            .take_while(|one| one.name != field)
            .map(|one| self.size(&one.ty))
            .sum()
    }
}

pub fn shown(fields: &[Field]) -> Vec<Shown> {
    let flag_of = |field: &Field| {
        let name = field
            .options
            .word("flag")
            .unwrap_or(format!("has_{}", field.name));
        fields.iter().find(|flag| flag.name == name)
    };
    let flags: Vec<_> = fields
        .iter()
        .filter_map(flag_of)
        .map(|flag| &flag.name)
        .collect();
    let is_shown = |field: &&Field| {
        field.name != "size" && !field.name.starts_with("reserved") && !flags.contains(&&field.name)
    };
    let show = |field: &Field| {
        let otherwise = flag_of(field).and_then(|flag| flag.doc.split_once("Otherwise"));
        Shown {
            name: field.options.word("flag").unwrap_or(field.name.clone()),
            doc: field.doc.clone()
                + &otherwise.map_or(String::new(), |(_, rest)| {
                    format!(" If it is left out,{rest}")
                }),
            flag: flag_of(field).map(|flag| flag.name.clone()),
            field: field.clone(),
        }
    };
    fields.iter().filter(is_shown).map(show).collect()
}

/// Whether a caller must give it.
pub fn is_needed(record: &Record, field: &Field) -> bool {
    if record.grows() {
        field.options.has("needed")
    } else {
        !field.options.has("spare")
    }
}
