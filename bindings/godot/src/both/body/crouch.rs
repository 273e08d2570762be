//! The shape that the engine has of a body that crouches.

use super::*;

impl Walker {
    /// Lets rays and areas meet a body of this height, or again its own shape. That may be shared, so it is not resized.
    pub(super) fn show_shape(&mut self, height: Option<f32>) {
        if self.stand_in.as_ref().map(|stand_in| stand_in.1) == height {
            return;
        }
        let (mut server, rid) = (PhysicsServer::singleton(), self.node.get_rid());
        let old = self.stand_in.take();
        // The node's shapes may have changed, and their indices with them.
        let is_old = |&index: &i32| {
            old.as_ref()
                .is_some_and(|old| server.body_get_shape(rid, index) == old.0.get_rid())
        };
        if let Some(index) = (0..server.body_get_shape_count(rid)).find(is_old) {
            let owner = self.node.shape_find_owner(index);
            if let Some(shape) = self.node.shape_owner_get_shape(owner, 0) {
                server.body_set_shape(rid, index, shape.get_rid());
                server.body_set_shape_transform(
                    rid,
                    index,
                    self.node.shape_owner_get_transform(owner),
                );
            }
        }
        if let (Some(height), Some(figure)) = (height, &self.figure) {
            let outline = &figure.outline;
            let lower = (self.character.config().height - height) / self.scale.y;
            let shape = crouched(
                self.size.radius / self.scale.x,
                2.0 * outline.half.y - lower,
                outline.is_box,
            );
            let index = self.shape_index(figure);
            server.body_set_shape(rid, index, shape.get_rid());
            server.body_set_shape_transform(
                rid,
                index,
                Transform::IDENTITY.translated(outline.centre - UP * (lower / 2.0)),
            );
            self.stand_in = Some((shape, height));
        }
    }
}
