//! A 2D level, on squared paper.

use kiss3d::egui::{Mesh, Painter, Pos2, Rect, Stroke};
use surefoot::Vec3;
use surefoot_scene::{Piece, Space, Stage};

use super::fill::insides;
use crate::lens::Lens;
use crate::palette::{self, Color};
use crate::session::Session;

/// Squares are a metre wide, or as many times four as makes them this many points.
const LEAST_SQUARE: f32 = 14.0;

pub struct Flat {
    /// Of the level, then of each platform.
    insides: Vec<Vec<[Vec3; 4]>>,
}

fn pieces(stage: &Stage) -> impl Iterator<Item = &Piece> {
    [&stage.level].into_iter().chain(&stage.platforms)
}

impl Flat {
    pub fn new(stage: &Stage) -> Self {
        Self {
            insides: pieces(stage).map(|piece| insides(&piece.solid)).collect(),
        }
    }

    pub fn paint<V: Space>(&self, painter: &Painter, session: &Session<V>, lens: &Lens) {
        let screen = Rect::from_min_size(Pos2::ZERO, lens.screen);
        paper(painter, screen, lens, session.scene.metre);
        let shows = |corners: &[Pos2]| Rect::from_points(corners).expand(4.0).intersects(screen);
        for (index, piece) in pieces(session.runner().stage()).enumerate() {
            let placing = index
                .checked_sub(1)
                .map(|platform| session.platform(platform));
            let place = |point: Vec3| {
                let point = placing.map_or(point, |placing| placing.origin + placing.vector(point));
                lens.project(point).unwrap_or_default()
            };
            let (fill, edge) = match placing {
                Some(_) => (palette::MOVING, palette::ORANGE),
                None => (palette::ROCK, palette::INK),
            };
            let mut mesh = Mesh::default();
            let quads = self.insides[index].iter().map(|quad| quad.map(place));
            for corners in quads.filter(|corners| shows(corners)) {
                let first = mesh.vertices.len() as u32;
                corners
                    .into_iter()
                    .for_each(|corner| mesh.colored_vertex(corner, fill));
                mesh.add_triangle(first, first + 1, first + 2);
                mesh.add_triangle(first, first + 2, first + 3);
            }
            painter.add(mesh);
            for (faces, stroke) in [
                (&piece.solid, (2.5, edge)),
                (&piece.one_way, (6.0, palette::ONE_WAY)),
                (&piece.carrier, (1.0, palette::ORANGE)),
            ] {
                let lines = faces.iter().map(|&[from, to, _]| [from, to].map(place));
                for ends in lines.filter(|ends| shows(ends)) {
                    painter.line_segment(ends, Stroke::from(stroke));
                }
            }
        }
    }
}

fn paper(painter: &Painter, screen: Rect, lens: &Lens, metre: f32) {
    painter.rect_filled(screen, 0.0, palette::PAPER);
    let square = metre * lens.zoom;
    let square = square * 4_f32.powf((LEAST_SQUARE / square).log(4.0).ceil().max(0.0));
    let (origin, stroke) = (
        lens.project(Vec3::ZERO).unwrap_or_default(),
        Stroke::new(1.0, Color::from_rgb(224, 228, 237)),
    );
    for line in 0..=(screen.size().max_elem() / square) as u16 {
        let at = |origin: f32| origin.rem_euclid(square) + f32::from(line) * square;
        painter.vline(at(origin.x), screen.y_range(), stroke);
        painter.hline(screen.x_range(), at(origin.y), stroke);
    }
}
