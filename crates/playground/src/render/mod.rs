//! Everything that needs a graphics driver.

mod fill;
mod flat;
mod lit;
mod meshes;
mod overlay;
mod window;

pub use window::{Quality, open, save_picture};

use kiss3d::egui::{Painter, Rect};
use kiss3d::window::Window;
use surefoot_scene::Space;

use crate::lens::Lens;
use crate::session::Session;
use crate::sketch::Sketch;

/// A scene's level, ready to draw.
pub enum Renderer {
    Lit(Box<lit::Lit>),
    Flat(flat::Flat),
}

impl Renderer {
    pub fn new<V: Space>(window: &mut Window, session: &Session<V>) -> Self {
        match V::DIMENSIONS {
            2 => Self::Flat(flat::Flat::new(session.runner().stage())),
            _ => Self::Lit(Box::new(lit::Lit::new(window, session))),
        }
    }

    /// Paints a 2D level, and the marks and labels of any scene. Labels keep clear of the `panels`.
    pub fn paint<V: Space>(
        &self,
        painter: &Painter,
        session: &Session<V>,
        lens: &Lens,
        sketch: &Sketch,
        panels: &[Rect],
    ) {
        if let Self::Flat(flat) = self {
            flat.paint(painter, session, lens);
        }
        overlay::paint(painter, lens, sketch, panels);
    }

    /// Shows the frame, and says whether the window is still open.
    pub fn present<V: Space>(
        &mut self,
        window: &mut Window,
        session: &Session<V>,
        lens: &Lens,
        sketch: &Sketch,
    ) -> bool {
        match self {
            Self::Lit(lit) => lit.present(window, session, lens, sketch),
            Self::Flat(_) => present_painting(window),
        }
    }
}

/// Shows only what has been painted.
pub fn present_painting(window: &mut Window) -> bool {
    pollster::block_on(window.render(None, None, None, None, None, None))
}
