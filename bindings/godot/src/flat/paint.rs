//! Lines on the screen.

use surefoot::{PartId, World2};

use super::*;

#[derive(Default)]
pub struct Canvas {
    /// A child that draws the lines, since a node may draw only when the engine asks it to.
    painter: Option<Gd<Painter>>,
}

#[derive(GodotClass)]
#[class(init, internal, base = Node2D, rename = SurefootPainter)]
struct Painter {
    ends: Points,
    colors: PackedColorArray,
    base: Base<Spatial>,
}

#[godot_api]
impl INode2D for Painter {
    fn draw(&mut self) {
        let (ends, colors) = (self.ends.clone(), self.colors.clone());
        if !ends.is_empty() {
            self.base_mut().draw_multiline_colors(&ends, &colors);
        }
    }
}

impl Canvas {
    /// Replaces what a node shows by lines in global coordinates.
    pub fn paint(&mut self, node: &mut Spatial, lines: &[([Vector; 2], Color)]) {
        let painter = self.painter.get_or_insert_with(|| {
            let mut painter = Painter::new_alloc();
            painter.set_as_top_level(true);
            node.add_child_ex(&painter)
                .internal(godot::classes::node::InternalMode::BACK)
                .done();
            painter
        });
        painter.queue_redraw();
        let mut painter = painter.bind_mut();
        painter.ends = lines.iter().flat_map(|line| line.0).collect();
        painter.colors = lines.iter().map(|line| line.1).collect();
    }

    pub fn edges(world: &World2, part: PartId) -> impl Iterator<Item = [V; 2]> {
        world.segments(part).into_iter()
    }
}
