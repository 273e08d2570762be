//! Tells which format a file is in.

use std::fmt;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::error::LevelError;
use crate::json;
use crate::source::File;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Obj,
    Gltf,
    Tiled,
    Ldtk,
}

/// The keys that tell apart the formats that are saved as `.json`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Keys {
    json_version: Option<IgnoredAny>,
    tilewidth: Option<IgnoredAny>,
    asset: Option<IgnoredAny>,
}

const KNOWN: &str =
    "levels are .obj, .gltf or .glb, and maps are .tmx, .tmj, .xml, .json, .ldtk or .obj";

impl Format {
    /// By the extension.
    pub(crate) fn of(file: &File) -> Result<Self, LevelError> {
        let unknown = || file.error(format!("unknown format; {KNOWN}"));
        let extension = file.path.extension().unwrap_or_default();
        match extension.to_string_lossy().to_ascii_lowercase().as_str() {
            "obj" => Ok(Self::Obj),
            "gltf" | "glb" => Ok(Self::Gltf),
            "tmx" | "tmj" | "xml" => Ok(Self::Tiled),
            "ldtk" => Ok(Self::Ldtk),
            "ldtkl" => Err(file.error("this is one level of an LDtk project; name the .ldtk file")),
            "tsx" | "tsj" => Err(file.error("this is a Tiled tileset; name the map that uses it")),
            "world" => Err(file.error("this is a Tiled world; name one of its maps")),
            "json" => {
                let keys: Keys = json::parse(&file.text()).map_err(|fault| file.error(fault))?;
                (keys.json_version.and(Some(Self::Ldtk)))
                    .or(keys.tilewidth.and(Some(Self::Tiled)))
                    .or(keys.asset.and(Some(Self::Gltf)))
                    .ok_or_else(unknown)
            }
            "" => Err(unknown()),
            other => Err(file.error(format!(".{other} files are not read; {KNOWN}"))),
        }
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
