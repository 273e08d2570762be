//! The page: where the world lands on it, and writing SVG.

use std::fmt::Write;

use surefoot::{Vec2, Vec3};

use crate::Scenario;

/// The longer side of the map, in the whole numbers that it is drawn in.
const SIDE: f32 = 2000.0;
/// The room around what is shown, as a share of its longer side.
const MARGIN: f32 = 0.04;
/// The page is at least this wide, for its text.
const NARROWEST: i32 = 1500;
/// The height of a line of text under the map.
const LINE: i32 = 44;
/// Longer names are cut short.
const LONGEST_NAME: usize = 40;
/// Far off the page, and small enough to subtract.
const FAR: f32 = 1e8;

pub(super) const INK: &str = "#22272e";

/// A point of the page.
pub(super) type Dot = [i32; 2];

/// The world's directions that lead right and down on the page.
#[derive(Clone, Copy)]
pub(super) struct View([Vec3; 2]);

impl View {
    pub fn of(scenario: &Scenario) -> Self {
        Self(match scenario.dimensions {
            2 => [scenario.forward(), -scenario.up_direction()],
            _ => [scenario.axes3().right(), -scenario.forward()],
        })
    }

    pub fn flatten(&self, point: Vec3) -> Vec2 {
        self.0.map(|axis| point.dot(axis)).into()
    }

    /// The box around some points; that of the origin if there are none.
    pub fn extent(&self, points: impl IntoIterator<Item = Vec3>) -> (Vec2, Vec2) {
        let boxes = points
            .into_iter()
            .map(|point| (self.flatten(point), self.flatten(point)));
        boxes
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or_default()
    }

    /// Such as "+x is right, +z is down"; nothing for tilted axes.
    fn in_words(&self) -> Option<String> {
        let [right, down] = self.0.map(|axis| {
            let mut named = axis.to_array().into_iter().zip(['x', 'y', 'z']);
            let (part, name) = named.find(|(part, _)| part.abs() == 1.0)?;
            Some(format!("{}{name}", if part > 0.0 { '+' } else { '-' }))
        });
        Some(format!("{} is right, {} is down", right?, down?))
    }
}

pub(super) struct Drawing {
    view: View,
    corner: Vec2,
    /// Dots for each length of the world.
    pub scale: f32,
    size: Dot,
    map: String,
    /// The lines under the map, each with the colour of its swatch.
    key: Vec<(Option<&'static str>, String)>,
}

impl Drawing {
    /// A page that shows this box of the view, widened by `padding` lengths.
    pub fn new(view: View, (low, high): (Vec2, Vec2), padding: f32) -> Self {
        let longer = |size: Vec2| size.x.max(size.y);
        let margin = Vec2::splat((MARGIN * longer(high - low) + padding).max(1e-4));
        let size = high - low + margin * 2.0;
        let scale = SIDE / longer(size);
        let spare = (NARROWEST as f32 - size.x * scale).max(0.0);
        Self {
            view,
            corner: low - margin - Vec2::X * (spare / scale / 2.0),
            scale,
            size: [(size.x * scale + spare) as i32, (size.y * scale) as i32],
            map: String::new(),
            key: Vec::new(),
        }
    }

    pub fn dot(&self, point: Vec3) -> Dot {
        let at = (self.view.flatten(point) - self.corner) * self.scale;
        at.to_array()
            .map(|value| value.clamp(-FAR, FAR).round() as i32)
    }

    /// Whether the box around some dots reaches the page.
    pub fn shows(&self, dots: &[Dot]) -> bool {
        (0..2).all(|k| {
            dots.iter().any(|dot| dot[k] >= 0) && dots.iter().any(|dot| dot[k] <= self.size[k])
        })
    }

    /// One element of several lines. `style` is its attributes.
    pub fn lines<L: AsRef<[Dot]>>(&mut self, lines: impl IntoIterator<Item = L>, style: &str) {
        let (mut data, mut pen) = (String::new(), [0, 0]);
        for line in lines {
            for (index, &[x, y]) in line.as_ref().iter().enumerate() {
                let command = if index == 0 { 'm' } else { ' ' };
                let _ = write!(data, "{command}{} {}", x - pen[0], y - pen[1]);
                pen = [x, y];
            }
        }
        if !data.is_empty() {
            let _ = writeln!(
                self.map,
                r#"<path {style} d="{}"/>"#,
                data.replace(" -", "-")
            );
        }
    }

    pub fn disc(&mut self, [x, y]: Dot, radius: i32, colour: &str) {
        let _ = writeln!(
            self.map,
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}" stroke="white" stroke-width="3"/>"#
        );
    }

    /// A name beside a dot, on the side that has more room.
    pub fn label(&mut self, [x, y]: Dot, name: &str) {
        let (x, anchor) = if 4 * x < 3 * self.size[0] {
            (x + 18, "start")
        } else {
            (x - 18, "end")
        };
        let (y, name) = (y - 12, escaped(&shortened(name)));
        for paint in [r#"stroke="white" stroke-width="6""#, ""] {
            let _ = writeln!(
                self.map,
                r#"<text x="{x}" y="{y}" text-anchor="{anchor}" {paint}>{name}</text>"#
            );
        }
    }

    /// A number on a disc, which is kept on the page.
    pub fn pin(&mut self, dot: Dot, number: usize, colour: &str) {
        let [x, y] = [0, 1].map(|k| dot[k].min(self.size[k] - 26).max(26));
        self.disc([x, y], if number < 100 { 22 } else { 28 }, colour);
        let _ = writeln!(
            self.map,
            r#"<text x="{x}" y="{}" text-anchor="middle" font-size="25" font-weight="bold" fill="white">{number}</text>"#,
            y + 9
        );
    }

    /// A line of text under the map.
    pub fn note(&mut self, colour: Option<&'static str>, text: impl Into<String>) {
        self.key.push((colour, text.into()));
    }

    pub fn finish(self) -> String {
        let [width, map_height] = self.size;
        let height = map_height + LINE * (self.key.len() as i32 + 2);
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="28" fill="{INK}" stroke-linecap="round" stroke-linejoin="round">
<rect width="{width}" height="{height}" fill="white"/>
<svg width="{width}" height="{map_height}">
{}</svg>
"#,
            width / 2,
            height / 2,
            self.map
        );
        let length = round_length(SIDE / 8.0 / self.scale);
        let (bar, mut y) = ((length * self.scale) as i32, map_height + LINE);
        let axes = self
            .view
            .in_words()
            .map_or(String::new(), |words| format!("; {words}"));
        let _ = writeln!(
            svg,
            r#"<path d="m30 {}v12h{bar}v-12" fill="none" stroke="{INK}" stroke-width="3"/><text x="{}" y="{y}">{length} long{axes}</text>"#,
            y - 16,
            bar + 46
        );
        for (colour, text) in &self.key {
            y += LINE;
            if let Some(colour) = colour {
                let _ = write!(
                    svg,
                    r#"<circle cx="42" cy="{}" r="12" fill="{colour}"/>"#,
                    y - 10
                );
            }
            let _ = writeln!(svg, r#"<text x="68" y="{y}">{}</text>"#, escaped(text));
        }
        svg + "</svg>\n"
    }
}

/// The greatest of 1, 2 or 5 times a power of ten that is no more than `most`.
fn round_length(most: f32) -> f32 {
    let power = libm::pow(10.0, libm::floor(libm::log10(most.into())));
    let fits = [5.0, 2.0]
        .into_iter()
        .find(|times| times * power <= most.into());
    (fits.unwrap_or(1.0) * power) as f32
}

pub(super) fn shortened(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    }
}

/// Text that stays text between two tags.
fn escaped(text: &str) -> String {
    let allowed =
        |letter: char| match letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') {
            true => char::REPLACEMENT_CHARACTER,
            false => letter,
        };
    let text: String = text.chars().map(allowed).collect();
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
