//! A map's tilesets and templates, each read when first needed, so that a missing one that holds no wall does not matter.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::schema::{self, Object, Template};
use super::shape::inherit;
use super::tileset::{Gid, Tileset};
use crate::error::Fault;
use crate::limits::{self, Budget};
use crate::map::walls::Point;
use crate::side_files::SideFiles;

pub struct Library<'a, 'r> {
    pub grid: Point,
    /// Counts what is copied out of tiles and templates, of which a small file can ask for a great deal.
    pub copied: Budget,
    /// Counts the templates' bytes at each use.
    inherited: Budget,
    path: &'a Path,
    /// By first global id.
    listed: BTreeMap<u32, &'a schema::Tileset>,
    side_files: &'a mut SideFiles<'r>,
    /// By the file that lists them and their first global id there.
    tilesets: BTreeMap<(PathBuf, u32), Rc<Tileset>>,
    /// By the file that names them and their name there.
    templates: BTreeMap<(PathBuf, String), Rc<TemplateFile>>,
    unreadable: BTreeSet<String>,
}

pub struct TemplateFile {
    path: PathBuf,
    bytes: usize,
    content: Template,
}

/// An object with its template applied.
pub struct Resolved {
    pub object: Object,
    pub labels: Vec<String>,
    /// The template, if the object's tile id counts in that one's tileset and not in the map's.
    pub tile_from: Option<Rc<TemplateFile>>,
}

impl<'a, 'r> Library<'a, 'r> {
    pub fn new(map: &'a schema::Map, path: &'a Path, side_files: &'a mut SideFiles<'r>) -> Self {
        Self {
            grid: [map.tilewidth, map.tileheight],
            copied: Budget::new(limits::OBJECT_CORNERS),
            inherited: Budget::new(limits::LABEL_BYTES),
            path,
            listed: map
                .tilesets
                .iter()
                .map(|tileset| (tileset.firstgid.0, tileset))
                .collect(),
            side_files,
            tilesets: BTreeMap::new(),
            templates: BTreeMap::new(),
            unreadable: BTreeSet::new(),
        }
    }

    /// The tileset that holds `gid`, and the tile's id within it.
    pub fn tile(
        &mut self,
        gid: Gid,
        template: Option<&TemplateFile>,
    ) -> Result<(Rc<Tileset>, u32), Fault> {
        let (path, entry) = match template {
            Some(template) => (template.path.as_path(), template.content.tileset.as_ref()),
            None => (
                self.path,
                self.listed
                    .range(..=gid.id())
                    .next_back()
                    .map(|(_, &entry)| entry),
            ),
        };
        let entry = entry.filter(|entry| entry.firstgid.0 <= gid.id());
        let entry = entry.ok_or_else(|| format!("no tileset has the tile {}", gid.id()))?;
        let key = (path.to_owned(), entry.firstgid.0);
        if !self.tilesets.contains_key(&key) {
            let tileset = self.read_tileset(path, entry)?;
            self.tilesets.insert(key.clone(), Rc::new(tileset));
        }
        Ok((self.tilesets[&key].clone(), gid.id() - entry.firstgid.0))
    }

    fn read_tileset(&mut self, lister: &Path, entry: &schema::Tileset) -> Result<Tileset, Fault> {
        let file = entry
            .source
            .as_ref()
            .map(|source| self.side_files.open(lister, source))
            .transpose()?;
        let external = file
            .as_ref()
            .map(|file| schema::parse(file, "tileset"))
            .transpose()?;
        let path = file.as_ref().map_or(lister, |file| &file.path);
        Tileset::new(external.as_ref().unwrap_or(entry), self.grid, |object| {
            let Resolved { object, labels, .. } = self.resolve_in(path, object)?;
            let shape = object.shape(labels);
            self.copied.spend(shape.weight())?;
            Ok(shape)
        })
    }

    /// Resolves an object of the map.
    pub fn resolve(&mut self, object: &Object) -> Result<Resolved, Fault> {
        self.resolve_in(self.path, object)
    }

    fn resolve_in(&mut self, holder: &Path, object: &Object) -> Result<Resolved, Fault> {
        let mut labels = object.labels();
        let Some(name) = &object.template else {
            return Ok(Resolved {
                object: object.clone(),
                labels,
                tile_from: None,
            });
        };
        let template = self.template(holder, name)?;
        self.inherited.spend(template.bytes)?;
        inherit(&mut labels, &template.content.object.labels());
        let tile_from = object.gid.is_none().then(|| template.clone());
        Ok(Resolved {
            object: object.over(&template.content.object),
            labels,
            tile_from,
        })
    }

    /// What an object of the map is called, if it is a point. A template that cannot be read only matters to walls.
    pub fn point_name(&mut self, object: &Object) -> Option<String> {
        let mut template = None;
        if let Some(name) = object
            .template
            .as_ref()
            .filter(|&name| !self.unreadable.contains(name))
        {
            template = self.template(self.path, name).ok();
            self.unreadable
                .extend(template.is_none().then(|| name.clone()));
        }
        let both = [
            Some(object),
            template.as_ref().map(|file| &file.content.object),
        ];
        let both = both.iter().flatten();
        both.clone()
            .find(|object| object.has_form())
            .filter(|object| object.point)?;
        let names = both.clone().filter_map(|object| object.name.as_ref());
        let classes = both.flat_map(|object| [&object.kind, &object.class]);
        names.chain(classes).find(|name| !name.is_empty()).cloned()
    }

    fn template(&mut self, holder: &Path, name: &str) -> Result<Rc<TemplateFile>, Fault> {
        let key = (holder.to_owned(), name.to_owned());
        if let Some(known) = self.templates.get(&key) {
            return Ok(known.clone());
        }
        let file = self.side_files.open(holder, name)?;
        let template = Rc::new(TemplateFile {
            content: schema::parse(&file, "template")?,
            bytes: file.bytes.len(),
            path: file.path.into_owned(),
        });
        Ok(self.templates.entry(key).or_insert(template).clone())
    }
}
