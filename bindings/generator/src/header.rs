//! `surefoot.h`.

use surefoot_model::{Choice, Dim, Form, Function, Named, Record, Type};

use crate::interface::Interface;

const WIDTH: usize = 120;

pub fn write(interface: &Interface) -> String {
    let mut text = String::new();
    for constant in &interface.constants {
        text += &format!(
            "{}#define {} {}\n\n",
            comment("", &constant.doc),
            constant.name,
            constant.value
        );
    }
    for choice in &interface.choices {
        text += &comment(
            "",
            &format!("{}...: {}", Choice::prefix(&choice.name), choice.doc),
        );
        for variant in &choice.variants {
            text += &format!(
                "{}#define {} {}\n",
                comment("", &variant.doc),
                choice.constant(variant),
                variant.value
            );
        }
        text += "\n";
    }
    for object in interface
        .objects
        .iter()
        .filter(|object| !object.options.has("part_of"))
    {
        text += &format!(
            "{}typedef uint64_t Surefoot{};\n\n",
            comment("", &object.doc),
            object.named.name
        );
    }
    for record in &interface.records {
        text.extend(
            record
                .forms()
                .iter()
                .map(|form| structure(interface, record, form)),
        );
    }
    let mut functions = String::new();
    for function in &interface.functions {
        functions.extend(
            function
                .forms()
                .iter()
                .map(|form| prototype(interface, function, form)),
        );
    }
    include_str!("../frame.h")
        .replace("@TYPES@\n", &text)
        .replace("@FUNCTIONS@\n", &functions)
}

fn comment(indent: &str, doc: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in doc.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!("{indent}// {word}")),
        }
    }
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// What its C type leaves unsaid.
fn note(ty: &Type) -> Option<String> {
    let family = |name| format!("a `{}...`", Choice::prefix(name));
    Some(match ty {
        Type::Flag => "a flag".into(),
        Type::Enum(name) => family(name),
        Type::OrZero(_) => "all 0 if there is none".into(),
        Type::Option(inner) => match &**inner {
            Type::Count => "`SUREFOOT_NO_INDEX` for none".into(),
            Type::Enum(name) => family(name) + ", or 0 for none",
            _ => "0 for none".into(),
        },
        Type::Pointer { to, .. } if to.flagged().is_none() => return note(to),
        _ => return None,
    })
}

fn c_type(interface: &Interface, ty: &Type) -> String {
    ty.object().map_or(ty.c(), |object| {
        format!("Surefoot{}", interface.handle_of(&object.name))
    })
}

fn structure(interface: &Interface, record: &Record, form: &Named) -> String {
    let (name, is_twin) = (
        format!("Surefoot{}", form.full()),
        form.dim == Some(Dim::Two),
    );
    let doc = match interface.defaults(&form.name) {
        _ if is_twin => format!("A `Surefoot{}` in 2D.", form.name),
        Some(defaults) => format!(
            "{} Start from `surefoot_{}`.",
            record.doc,
            defaults.form(Dim::Three).name
        ),
        None => record.doc.clone(),
    };
    let mut text = format!("{}typedef struct {name} {{\n", comment("", &doc));
    for field in record.fields_of(form) {
        let doc = match note(&field.ty) {
            _ if field.name.starts_with("reserved") => "Padding, which must be 0.".into(),
            _ if is_twin => String::new(),
            _ if field.ty == Type::Flag => {
                format!("Flag: {}{}", field.doc[..1].to_lowercase(), &field.doc[1..])
            }
            Some(note) => format!("{} It is {note}.", field.doc),
            None => field.doc.clone(),
        };
        let length = if let Type::Array(_, length) = field.ty {
            format!("[{length}]")
        } else {
            String::new()
        };
        text += &format!(
            "{}    {} {}{length};\n",
            comment("    ", &doc),
            c_type(interface, &field.ty),
            field.name
        );
    }
    text + &format!("}} {name};\n\n")
}

fn prototype(interface: &Interface, function: &Function, form: &Form) -> String {
    let slots = function.slots(form.dim);
    let doc = if form.dim == Some(Dim::Two) {
        format!("`surefoot_{}` in 2D.", function.form(Dim::Three).name)
    } else {
        let noted = slots.iter().filter(|slot| slot.name != "found");
        let notes =
            noted.filter_map(|slot| Some(format!(" `{}` is {}.", slot.name, note(&slot.ty)?)));
        function.doc.clone() + &notes.collect::<String>()
    };
    let declare = |slot: &surefoot_model::Slot| match slot.ty {
        Type::Pointer { is_mut, .. } => {
            format!(
                "{}{} *{}",
                if is_mut { "" } else { "const " },
                c_type(interface, &slot.ty),
                slot.name
            )
        }
        _ => format!("{} {}", c_type(interface, &slot.ty), slot.name),
    };
    let (head, parameters) = (
        format!("SurefootResult surefoot_{}(", form.name),
        slots.iter().map(declare).collect::<Vec<_>>(),
    );
    let fits = head.len() + parameters.join(", ").len() + 2 <= WIDTH;
    let gap = if fits {
        ", ".into()
    } else {
        format!(",\n{}", " ".repeat(head.len()))
    };
    format!("{}{head}{});\n\n", comment("", &doc), parameters.join(&gap))
}
