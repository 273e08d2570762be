//! Rewrites Tiled's XML (TMX, TSX, TX) in the shape of its JSON, so that one reader serves both.

use std::error::Error;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value, json};

use crate::error::{Fault, quote, shorten};
use crate::limits;

/// The elements that bear on walls, and their attributes that are numbers.
const MEASURED: &[&str] = &[
    "map",
    "tileset",
    "tileoffset",
    "tile",
    "image",
    "layer",
    "objectgroup",
    "group",
    "chunk",
    "object",
];
const NUMBERS: &[&str] = &[
    "x",
    "y",
    "width",
    "height",
    "offsetx",
    "offsety",
    "rotation",
    "tilewidth",
    "tileheight",
    "id",
    "gid",
    "firstgid",
];

#[derive(Default)]
struct Element {
    name: String,
    fields: Map<String, Value>,
    text: String,
}

/// The root element's name and content.
pub fn to_json(text: &str) -> Result<(String, Value), Fault> {
    let tags = text.bytes().filter(|&byte| byte == b'<').count();
    limits::ELEMENTS.check(tags - text.matches("</").count())?;
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut event_start = 0;
    read_root(&mut reader, &mut event_start).map_err(|fault| {
        // The reader places only the faults that it finds itself.
        let position = match reader.error_position() {
            0 => event_start,
            position => position,
        };
        let line = text
            .bytes()
            .take(position as usize)
            .filter(|&byte| byte == b'\n')
            .count()
            + 1;
        fault.at(format_args!("line {line}"))
    })
}

fn read_root(reader: &mut Reader<&[u8]>, event_start: &mut u64) -> Result<(String, Value), Fault> {
    let mut open: Vec<Element> = Vec::new();
    loop {
        *event_start = reader.buffer_position();
        match (reader.read_event().map_err(bad_xml)?, open.last_mut()) {
            (Event::Start(tag), _) => {
                open.push(Element::new(&tag)?);
                limits::NESTING.check(open.len())?;
            }
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (Some(child), Some(parent)) => parent.adopt(child)?,
                (root, _) => {
                    return Ok(root
                        .map(|root| (root.name, root.fields.into()))
                        .unwrap_or_default());
                }
            },
            (Event::Text(text), Some(element)) => element.text.push_str(&text.xml10_content()),
            (Event::CData(text), Some(element)) => element.text.push_str(&text.xml10_content()),
            (Event::GeneralRef(name), Some(element)) => {
                match name.resolve_char_ref().map_err(bad_xml)? {
                    Some(letter) => element.text.push(letter),
                    None => element.text.extend(resolve_xml_entity(&name)),
                }
            }
            (Event::Eof, _) => {
                return Err("the file is cut short: its root element does not end".into());
            }
            _ => {}
        }
    }
}

/// An error with a source gives only its category, and the causes follow.
fn bad_xml(error: impl Error) -> Fault {
    let first = error.source().unwrap_or(&error);
    let causes = std::iter::successors(Some(first), |&cause| cause.source());
    let causes: Vec<_> = causes.map(ToString::to_string).collect();
    format!("bad XML: {}", shorten(&causes.join(": "))).into()
}

fn number(text: &str) -> Result<f64, Fault> {
    let finite = text
        .trim()
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite());
    finite.ok_or_else(|| format!("{} is not a number", quote(text)).into())
}

impl Element {
    fn new(tag: &BytesStart) -> Result<Self, Fault> {
        let mut element = Self {
            name: tag.local_name().as_ref().to_owned(),
            ..Self::default()
        };
        let is_measured = MEASURED.contains(&element.name.as_str());
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(bad_xml)?;
            let key: &str = attribute.key.as_ref();
            let text = attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .map_err(bad_xml)?;
            let value = match is_measured && NUMBERS.contains(&key) {
                true => number(&text)
                    .map_err(|fault| fault.at(format_args!("`{key}`")))?
                    .into(),
                false => text.into(),
            };
            element.fields.insert(key.to_owned(), value);
        }
        Ok(element)
    }

    fn adopt(&mut self, child: Self) -> Result<(), Fault> {
        let Self {
            name,
            mut fields,
            text,
        } = child;
        let mut take = |key: &str| fields.remove(key).unwrap_or_default();
        match (self.name.as_str(), name.as_str()) {
            ("map" | "group", kind @ ("layer" | "objectgroup" | "group")) => {
                fields.insert(
                    "type".into(),
                    if kind == "layer" { "tilelayer" } else { kind }.into(),
                );
                self.push("layers", fields);
            }
            ("map", "tileset") => self.push("tilesets", fields),
            ("tileset", "tile") => self.push("tiles", fields),
            ("objectgroup", "object") => self.push("objects", fields),
            ("properties", "property") | ("property" | "item", "item") => {
                fields.entry("value").or_insert(text.into());
                self.push(if name == "item" { "value" } else { "list" }, fields);
            }
            // The members of a class.
            ("property" | "item", "properties") => {
                let Value::Array(list) = take("list") else {
                    return Ok(());
                };
                let members = list.into_iter().filter_map(|mut member| {
                    Some((
                        member["name"].as_str()?.to_owned(),
                        member.get_mut("value")?.take(),
                    ))
                });
                self.set("value", members.collect::<Map<_, _>>());
            }
            (_, "properties") => self.set("properties", take("list")),
            ("template", "tileset" | "object")
            | ("tile", "objectgroup")
            | ("tileset", "tileoffset" | "grid")
            | ("object", "text") => {
                self.set(&name, fields);
            }
            ("tile", "image") => {
                self.set("imagewidth", take("width"));
                self.set("imageheight", take("height"));
            }
            ("layer", "data") => {
                self.fields.extend(fields);
                self.set("data", text);
            }
            ("data", "chunk") => {
                fields.insert("data".into(), text.into());
                self.push("chunks", fields);
            }
            // The oldest encoding, an element for each cell, becomes CSV.
            ("data" | "chunk", "tile") => {
                self.text += &format!("{},", take("gid").as_f64().unwrap_or(0.0))
            }
            ("object", "ellipse" | "capsule" | "point") => self.set(&name, true),
            ("object", "polygon" | "polyline") => {
                self.set(&name, corners(take("points").as_str().unwrap_or(""))?)
            }
            _ => {}
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.fields.insert(key.to_owned(), value.into());
    }

    fn push(&mut self, key: &str, fields: Map<String, Value>) {
        match self.fields.get_mut(key) {
            Some(Value::Array(list)) => list.push(fields.into()),
            _ => self.set(key, vec![fields]),
        }
    }
}

fn corners(points: &str) -> Result<Vec<Value>, Fault> {
    let corner = |pair: &str| {
        let (x, y) = pair
            .split_once(',')
            .ok_or_else(|| format!("{} is not a point such as 3,4", quote(pair)))?;
        // A list reads as the same struct, in a tenth of the memory.
        Ok(json!([number(x)?, number(y)?]))
    };
    points.split_whitespace().map(corner).collect()
}
