//! Tells which format a file is in.

use std::fmt;

use super::error::LevelError;
use super::source::{self, File};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Obj,
    Gltf,
    Tiled,
    Ldtk,
}

/// Enough of a file's start to get past blank lines.
const HEAD_BYTES: usize = 4096;

const KNOWN: &str = "levels are OBJ, glTF or GLB, and maps are Tiled (TMX or JSON), LDtk or OBJ";

impl Format {
    /// By the extension, or by the content where the extension is unknown or shared, as `.json` is.
    pub(super) fn of(file: &File) -> Result<Self, LevelError> {
        if file.bytes.starts_with(b"glTF") {
            return Ok(Self::Gltf);
        }
        let extension = file.path.extension().unwrap_or_default();
        match extension.to_string_lossy().to_ascii_lowercase().as_str() {
            "obj" => Ok(Self::Obj),
            "gltf" | "glb" => Ok(Self::Gltf),
            "tmx" | "tmj" => Ok(Self::Tiled),
            "ldtk" => Ok(Self::Ldtk),
            "ldtkl" => Err(file.error("this is one level of an LDtk project; name the .ldtk file")),
            "tsx" | "tsj" => Err(file.error("this is a Tiled tileset; name the map that uses it")),
            "world" => Err(file.error("this is a Tiled world; name one of its maps")),
            other @ ("fbx" | "blend" | "dae" | "stl" | "ply" | "3ds" | "usd" | "usdz" | "mtl") => {
                Err(file.error(format!(".{other} files are not read; {KNOWN}")))
            }
            _ => {
                Self::by_content(file).ok_or_else(|| file.error(format!("unknown format; {KNOWN}")))
            }
        }
    }

    fn by_content(file: &File) -> Option<Self> {
        let head = source::decode(&file.bytes[..file.bytes.len().min(HEAD_BYTES)]);
        let marks: &[(&str, Self)] = match head.trim_start().chars().next()? {
            '<' => &[("<map", Self::Tiled)],
            '{' => &[
                ("\"jsonVersion\"", Self::Ldtk),
                ("\"tilewidth\"", Self::Tiled),
                ("\"asset\"", Self::Gltf),
            ],
            _ => &[("\nv ", Self::Obj), ("\nv\t", Self::Obj)],
        };
        let text = file.text();
        marks
            .iter()
            .find(|(mark, _)| text.contains(mark))
            .map(|&(_, format)| format)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Obj => "an OBJ file",
            Self::Gltf => "a glTF file",
            Self::Tiled => "a Tiled map",
            Self::Ldtk => "an LDtk project",
        })
    }
}
