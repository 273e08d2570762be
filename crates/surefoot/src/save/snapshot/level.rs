//! Worlds, tile grids and maps. Their bytes say what has moved or been switched, and name the rest by a hash.
//! In this process a snapshot also keeps a clone of each, which it makes anew only when that rest has changed.

use std::sync::Arc;

use super::visitor::Stage;
use super::{Save, SaveVisitor};
use crate::math::Vector;
use crate::route::Map;
use crate::route::atlas::Atlas;
use crate::route::memory::{Outline, Sightings};
use crate::save::Saved;
use crate::save::pass::{Done, Pass};
use crate::world::Geometry;
use crate::{Error, Poses, TileGrid, World};

#[derive(Clone, Debug)]
pub(super) enum Kept {
    World(Arc<Geometry>),
    Tiles(Arc<TileGrid>, u64),
    Map(Arc<Atlas>, u64, Sightings),
}

/// The world that a map from bytes must catch up with: the last one before it, or else the last of all.
#[derive(Default)]
pub(super) struct Scenery {
    pub is_wanted: bool,
    world: Option<Geometry>,
    /// A map has come before any world.
    pub came_late: bool,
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
            visitor.scenery.world = visitor.scenery.is_wanted.then(|| geometry.clone());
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

/// From bytes, it must have the same links, and bakes at once whatever else differs. That gives the map that was
/// saved if it was [up to date](Map::is_up_to_date).
impl<V: Vector> Save for Map<V> {
    fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Done {
        let (atlas, otherwise) = (
            &mut self.atlas,
            "it is of a map for another body, or with other links",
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

        let mut outline = std::mem::take(&mut atlas.spare_outline);
        if matches!(visitor.stage, Stage::Save(_)) {
            atlas.note_outline(&mut outline);
        }
        visitor.leaf(
            ("Outline", 0),
            &mut outline,
            || Some(Outline::default()),
            outline_fields,
        )?;
        visitor.scenery.is_wanted |= visitor.is_foreign();

        match kept {
            _ if !visitor.is_restoring() => {}
            Some(Kept::Map(clone, saved, sightings)) => {
                if *saved != history {
                    atlas.go_back_to(clone);
                }
                atlas.take_sightings(sightings);
            }
            _ => {
                visitor.scenery.came_late |= visitor.scenery.world.is_none();
                atlas.take_outline(&outline, visitor.scenery.world.as_ref());
            }
        }
        atlas.spare_outline = outline;
        Ok(())
    }
}

fn outline_fields(outline: &mut Outline, pass: &mut Pass) -> Done {
    let Outline {
        stamp,
        switches,
        moving,
    } = outline;
    pass.u64(stamp)?;
    pass.list(switches, |pass, on| pass.flag("link", on))?;
    pass.sorted_list(
        moving,
        |part| part.0,
        |pass, (key, hash, is_in_motion)| {
            pass.u64(key)?;
            pass.u64(hash)?;
            pass.flag("mark of motion", is_in_motion)
        },
    )
}
