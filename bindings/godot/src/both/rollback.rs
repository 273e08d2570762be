//! The node that saves and restores all the others.

use surefoot::Poses;

use super::child::family;
use super::mirror::Mirror;
use super::*;
use crate::complaints::{Result, complain};
use crate::states::{bytes, decode, entry, state};

twin!(
    #[derive(GodotClass)]
    #[twin(SurefootRollback2D(Node2D), SurefootRollback3D(Node3D), init)]
    /// Saves and restores every node of the addon under its parent, and what they know of moving colliders.
    ///
    /// Restore, put your own platforms back and step again with the same input, and every bit is the same.
    pub struct Rollback {
        base: Base<Spatial>,
    }
);

#[godot_api]
impl Rollback {
    /// The state after the last step, as plain values. It names nodes by their paths, so it can go to another machine.
    #[func]
    fn save(&mut self) -> VarDictionary {
        let mut nodes = VarDictionary::new();
        for mut node in family(&self.base())
            .into_iter()
            .filter(|node| node.has_method("save_state"))
        {
            nodes.set(
                &self.base().get_path_to(&node),
                &node.call("save_state", &[]),
            );
        }
        let poses = self.mirror().map(|mirror| mirror.poses().to_bytes());
        let poses = poses
            .inspect_err(|fault| complain(&self.base(), fault))
            .unwrap_or_default();
        state([("poses", bytes(poses)), ("nodes", nodes.to_variant())])
    }

    /// Goes back to a state from `save()`. Nodes that have been freed since are passed over, and new ones stay as they are.
    /// Returns whether all of it could be read.
    #[func]
    fn restore(&mut self, state: VarDictionary) -> bool {
        self.try_restore(&state).unwrap_or_else(|fault| {
            complain(&self.base(), &fault);
            false
        })
    }
}

impl Rollback {
    fn mirror(&self) -> Result<std::rc::Rc<Mirror>> {
        Mirror::of(&self.to_gd().upcast())
    }

    fn try_restore(&self, state: &VarDictionary) -> Result<bool> {
        let (poses, nodes) = (
            decode(state, "poses", Poses::from_bytes)?,
            entry::<VarDictionary>(state, "nodes")?,
        );
        self.mirror()?.restore(&poses)?;
        let mut is_whole = true;
        for mut node in family(&self.base())
            .into_iter()
            .filter(|node| node.has_method("restore_state"))
        {
            let path = self.base().get_path_to(&node);
            if let Some(saved) = nodes.get(&path) {
                let saved: VarDictionary = saved
                    .try_to()
                    .map_err(|_| format!("the state of \"{path}\" is no dictionary"))?;
                is_whole &= node
                    .call("restore_state", &[saved.to_variant()])
                    .booleanize();
            }
        }
        Ok(is_whole)
    }
}
