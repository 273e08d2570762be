//! Tells which format a file is in.

use std::fmt;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::error::{Fault, LevelError};
use crate::source::File;
use crate::{json, obj};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Obj,
    Gltf,
    Tiled,
    Ldtk,
}

/// The keys that tell the JSON formats apart.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Keys {
    json_version: Option<IgnoredAny>,
    tilewidth: Option<IgnoredAny>,
    asset: Option<IgnoredAny>,
}

const KNOWN: &str = "levels are OBJ, glTF or GLB, and maps are Tiled (TMX or JSON), LDtk or OBJ";

impl Format {
    /// By the extension, or by the content where that says nothing, as `.json` and Unity's `.bytes` do not.
    pub(crate) fn of(file: &File) -> Result<Self, LevelError> {
        let extension = file.path.extension().unwrap_or_default();
        match extension.to_string_lossy().to_ascii_lowercase().as_str() {
            _ if file.bytes.starts_with(b"glTF") => Ok(Self::Gltf),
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
            _ => Self::by_content(&file.text())
                .map_err(|fault| file.error(fault))?
                .ok_or_else(|| file.error(format!("unknown format; {KNOWN}"))),
        }
    }

    fn by_content(text: &str) -> Result<Option<Self>, Fault> {
        Ok(match text.trim_start().chars().next() {
            Some('<') => text.contains("<map").then_some(Self::Tiled),
            Some('{') => {
                let keys: Keys = json::parse(text)?;
                (keys.json_version.and(Some(Self::Ldtk)))
                    .or(keys.tilewidth.and(Some(Self::Tiled)))
                    .or(keys.asset.and(Some(Self::Gltf)))
            }
            _ => obj::has(text, b'v').then_some(Self::Obj),
        })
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
