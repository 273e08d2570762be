//! Worlds, tile grids and maps. Their bytes say what has moved or been switched, and name the rest by a hash.
//! In this process a snapshot also keeps a clone of each, which it makes anew only when that rest has changed.

use std::collections::VecDeque;
use std::sync::Arc;

use super::visitor::Stage;
use super::{Save, SaveVisitor};
use crate::math::Vector;
use crate::route::Map;
use crate::route::atlas::Atlas;
use crate::route::memory::Sightings;
use crate::route::outline::Outline;
use crate::save::Saved;
use crate::save::outline::outline_fields;
use crate::save::pass::{Done, Pass};
use crate::world::Geometry;
use crate::{Error, Poses, TileGrid, World};

#[derive(Clone, Debug)]
pub(super) enum Kept {
    World(Arc<Geometry>),
    Tiles(Arc<TileGrid>, u64),
    Map(Arc<Atlas>, u64, Sightings),
}

/// Maps from bytes are made while the bytes are checked, since that may fail, and put in place afterwards.
#[derive(Default)]
pub(super) struct Rebuilding {
    /// The world that a map takes its parts from: the last one before it, or else the last of all.
    world: Option<Geometry>,
    /// A map has come before any world, so there must be a second check.
    pub came_late: bool,
    is_second: bool,
    maps: VecDeque<Atlas>,
}

impl Rebuilding {
    fn add(&mut self, own: &Atlas, outline: &Outline) -> Done {
        self.came_late |= self.world.is_none() && !self.is_second;
        if !self.came_late {
            self.maps
                .push_back(own.rebuilt(outline, self.world.as_ref())?);
        }
        Ok(())
    }

    pub fn for_second_check(self) -> Self {
        Self {
            world: self.world,
            is_second: true,
            ..Self::default()
        }
    }
}

impl<'a> SaveVisitor<'a> {
    /// When saving, renews the next of the things kept. Else gives it, if the snapshot has them.
    fn keep(&mut self, renew: impl FnOnce(Option<Kept>) -> Kept) -> Option<&'a Kept> {
        let index = self.kept;
        self.kept += 1;
        match &mut self.stage {
            Stage::Save(local) => {
                let old = (index < local.kept.len()).then(|| local.kept.remove(index));
                local.kept.insert(index, renew(old));
                None
            }
            Stage::Check(local) | Stage::Restore(local) => (*local)?.kept.get(index),
        }
    }

    /// A hash of what the bytes do not hold, and so cannot put right.
    fn names(&mut self, label: (&str, usize), own: u64, otherwise: &str) -> Done {
        let fields = |saved: &mut u64, pass: &mut Pass| {
            pass.u64(saved)?;
            if *saved != own && matches!(pass, Pass::Read(..)) {
                return Err(Error::invalid(otherwise));
            }
            Ok(())
        };
        self.leaf(label, &mut { own }, || Some(0), fields)
    }
}

impl<V: Vector> Save for World<V> {
    fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Done {
        let geometry = &mut self.geometry;
        let otherwise = "it is of a level with other parts; to take a part out of a game that is saved as bytes, use `World::set_enabled`";
        visitor.names(("World", V::DIMENSIONS), geometry.roster.parts, otherwise)?;
        let kept = visitor.keep(|old| match old {
            Some(Kept::World(clone))
                if (clone.roster, clone.flat) == (geometry.roster, geometry.flat) =>
            {
                Kept::World(clone)
            }
            _ => Kept::World(Arc::new(geometry.clone())),
        });
        if let Some(Kept::World(clone)) = kept
            && clone.roster.parts != geometry.roster.parts
            && visitor.is_restoring()
        {
            geometry.clone_from(clone);
        }

        let poses = &mut self.spare_poses;
        if matches!(visitor.stage, Stage::Save(_)) {
            geometry.note_poses(poses);
        }
        let fields = |poses: &mut Poses<V>, pass: &mut Pass| {
            poses.fields(pass)?;
            match pass {
                Pass::Read(..) => geometry.check_poses(poses),
                _ => Ok(()),
            }
        };
        visitor.leaf(("Poses", V::DIMENSIONS), poses, Poses::blank_state, fields)?;
        if visitor.is_restoring() {
            geometry.take_poses(poses);
        } else if visitor.is_foreign() {
            visitor.rebuilding.world = Some(geometry.clone());
        }
        Ok(())
    }
}

/// From bytes, its tiles must be the same already.
impl Save for TileGrid {
    fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Done {
        let hash = self.hash();
        visitor.names(("TileGrid", 0), hash, "it is of a grid with other tiles")?;
        let kept = visitor.keep(|old| match old {
            Some(Kept::Tiles(clone, saved)) if saved == hash => Kept::Tiles(clone, hash),
            _ => Kept::Tiles(Arc::new(self.clone()), hash),
        });
        if let Some(Kept::Tiles(clone, saved)) = kept
            && *saved != hash
            && visitor.is_restoring()
        {
            self.clone_from(clone);
        }
        Ok(())
    }
}

/// From bytes, it must have the same links, and bakes at once whatever else differs, as far as the saved map had come.
impl<V: Vector> Save for Map<V> {
    fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Done {
        let (atlas, otherwise) = (
            &mut self.atlas,
            "it is of a map for another body or region, or with other links",
        );
        visitor.names(("Map", V::DIMENSIONS), atlas.kind(), otherwise)?;
        let history = atlas.history();
        let kept = visitor.keep(|old| {
            let (clone, mut sightings) = match old {
                Some(Kept::Map(clone, saved, sightings)) => {
                    ((saved == history).then_some(clone), sightings)
                }
                _ => (None, Sightings::default()),
            };
            atlas.note_sightings(&mut sightings);
            Kept::Map(
                clone.unwrap_or_else(|| Arc::new(atlas.clone())),
                history,
                sightings,
            )
        });

        let (label, mut rebuilding) = (("Outline", 0), std::mem::take(&mut visitor.rebuilding));
        let done = match &visitor.stage {
            Stage::Save(_) => {
                let mut outline = std::mem::take(&mut atlas.spare_outline);
                atlas.note_outline(history, &mut outline);
                let done = visitor.leaf(label, &mut outline, || None, outline_fields::<V>);
                atlas.spare_outline = outline;
                done
            }
            Stage::Check(None) => {
                let rebuild = |outline: &mut Outline, pass: &mut Pass| {
                    outline_fields::<V>(outline, pass)?;
                    rebuilding.add(atlas, outline)
                };
                visitor.leaf(
                    label,
                    &mut Outline::default(),
                    || Some(Outline::default()),
                    rebuild,
                )
            }
            _ => visitor.leaf(label, &mut (), || None, |(), _| Ok(())),
        };
        visitor.rebuilding = rebuilding;
        done?;

        match kept {
            _ if !visitor.is_restoring() => {}
            Some(Kept::Map(clone, saved, sightings)) => {
                if *saved != history {
                    atlas.go_back_to(clone);
                }
                atlas.take_sightings(sightings);
            }
            _ => {
                if let Some(rebuilt) = visitor.rebuilding.maps.pop_front() {
                    *atlas = rebuilt;
                }
            }
        }
        Ok(())
    }
}
