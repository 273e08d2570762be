//! The options that say what collides, which `inspect`, `check` and `route` share.

use surefoot_scene::level::Selection;

#[derive(clap::Args, Default, PartialEq)]
pub struct Names {
    /// What is solid: LAYER, LAYER:CLASS, LAYER:VALUE, NODE or NODE:MATERIAL, or with ! what is not; may be repeated
    #[arg(long = "layer", value_name = "NAME")]
    pub layers: Vec<String>,
    /// What is one-way, named as for --layer; may be repeated
    #[arg(long, value_name = "NAME")]
    pub one_way: Vec<String>,
    /// Take a 3D level's meshes as they are drawn, whatever it marks as colliders
    #[arg(long)]
    pub ignore_marks: bool,
}

impl Names {
    pub fn selection(&self) -> Selection {
        let selection = Selection::default()
            .solid(&self.layers)
            .one_way(&self.one_way);
        selection.ignore_marks(self.ignore_marks)
    }
}
