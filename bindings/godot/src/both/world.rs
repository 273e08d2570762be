//! Calls about the level as a whole.

use super::mirror::Mirror;
use super::*;
use crate::complaints::{Result, complain};

twin!(
    #[derive(GodotClass)]
    #[twin(SurefootWorld2D(Object), SurefootWorld3D(Object), no_init)]
    /// Static functions about the addon's copy of the level. Each takes a node, and means the physics space that it is in.
    pub struct World {}
);

fn in_mirror<T: Default>(node: &Gd<Spatial>, action: impl FnOnce(&Mirror) -> Result<T>) -> T {
    let result = Mirror::of(node).and_then(|mirror| action(&mirror));
    result
        .inspect_err(|fault| complain(node, fault))
        .unwrap_or_default()
}

#[godot_api]
impl World {
    /// Reads every collider now. Otherwise that happens at the first step of each physics tick.
    #[func]
    fn refresh(node: Gd<Spatial>) {
        in_mirror(&node, |mirror| {
            mirror.refresh();
            Ok(())
        });
    }

    /// Says that a moving collider has just jumped to where it is, as a platform that loops does.
    /// It then leaves its riders behind, and meets nobody on the way.
    #[func]
    fn teleported(collider: Gd<Spatial>) {
        in_mirror(&collider, |mirror| mirror.teleport(collider.instance_id()));
    }

    /// A hash of all colliders as they are now. Machines on which it is equal get the same bits from the same steps.
    #[func]
    fn get_hash(node: Gd<Spatial>) -> i64 {
        in_mirror(&node, |mirror| {
            mirror.refresh();
            Ok(mirror.level.borrow().world().hash() as i64)
        })
    }
}
