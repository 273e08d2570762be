//! An object's outline and labels.

use serde_json::Value;

use super::schema::{Corner, Object};
use crate::map::walls::{Point, rectangle};

/// How far the sides of a round shape may stray from the curve, in pixels.
const ROUNDNESS: f64 = 0.25;
const MOST_SIDES_PER_QUARTER: f64 = 64.0;
/// In bytes. The name of a class or list property is copied for each of its members or items.
const LONGEST_REPEATED_NAME: usize = 200;

#[derive(Clone)]
pub struct Shape {
    pub points: Vec<Point>,
    pub closed: bool,
    pub labels: Vec<String>,
}

impl Shape {
    /// What it costs to copy, in corners.
    pub fn weight(&self) -> usize {
        1 + self.points.len()
    }
}

/// What a selection can name: a class, and each custom property as `name=value`.
pub fn labels(classes: [&str; 2], properties: &Value) -> Vec<String> {
    let classes = classes.into_iter().filter(|class| !class.is_empty());
    let mut labels = classes.map(str::to_owned).collect();
    for property in properties.as_array().into_iter().flatten() {
        add_property(
            property["name"].as_str().unwrap_or(""),
            &property["value"],
            &mut labels,
        );
    }
    // Before Tiled 1.2 they were a table.
    for (name, value) in properties.as_object().into_iter().flatten() {
        add_property(name, value, &mut labels);
    }
    labels
}

/// A class gives `name.member=value` for each member, and a list `name=item` for each item.
fn add_property(name: &str, value: &Value, labels: &mut Vec<String>) {
    let is_opened = name.len() <= LONGEST_REPEATED_NAME;
    match value {
        Value::Object(members) if is_opened && !members.is_empty() => {
            for (member, value) in members {
                add_property(&format!("{name}.{member}"), value, labels);
            }
        }
        Value::Array(items) if is_opened && !items.is_empty() => {
            for value in items.iter().filter_map(|item| item.get("value")) {
                add_property(name, value, labels);
            }
        }
        Value::Object(_) | Value::Array(_) => labels.push(format!("{name}=")),
        Value::String(text) => labels.push(format!("{name}={text}")),
        other => labels.push(format!("{name}={other}")),
    }
}

/// Adds the `inherited` labels that `own` does not override with a class, or a property of the same name.
pub fn inherit(own: &mut Vec<String>, inherited: &[String]) {
    let key = |label: &str| label.split_once('=').map(|(name, _)| name.to_owned());
    let overridden: std::collections::BTreeSet<_> = own.iter().map(|label| key(label)).collect();
    own.extend(
        inherited
            .iter()
            .filter(|label| !overridden.contains(&key(label)))
            .cloned(),
    );
}

impl Object {
    pub fn labels(&self) -> Vec<String> {
        labels([&self.kind, &self.class], &self.properties)
    }

    /// Whether it says that it is anything but a rectangle.
    pub fn has_form(&self) -> bool {
        self.polygon.is_some()
            || self.polyline.is_some()
            || self.ellipse
            || self.capsule
            || self.point
    }

    /// This object, with what it leaves unsaid taken from `template`. Labels are inherited apart.
    pub fn over(&self, template: &Self) -> Self {
        Self {
            x: self.x,
            y: self.y,
            width: self.width.or(template.width),
            height: self.height.or(template.height),
            rotation: self.rotation.or(template.rotation),
            gid: self.gid.or(template.gid),
            ..if self.has_form() { self } else { template }.clone()
        }
    }

    /// From the object's own space to its layer's: turned clockwise about its position.
    pub fn placement(&self) -> impl Fn(Point) -> Point {
        let (sin, cos) = libm::sincos(self.rotation.unwrap_or(0.0).to_radians());
        move |[x, y]| [self.x + x * cos - y * sin, self.y + x * sin + y * cos]
    }

    /// The outline in the layer's space; a point or a text has no points. Not for tile objects.
    pub fn shape(&self, labels: Vec<String>) -> Shape {
        let size @ [width, height] = [self.width, self.height].map(|length| length.unwrap_or(0.0));
        let points = match self.polygon.as_ref().or(self.polyline.as_ref()) {
            Some(corners) => corners.iter().map(|&Corner { x, y }| [x, y]).collect(),
            None if self.point || self.text.is_some() => Vec::new(),
            None if self.ellipse => rounded(size, [width / 2.0, height / 2.0]),
            None if self.capsule => {
                rounded(size, [if width < height { width } else { height } / 2.0; 2])
            }
            None => rectangle([0.0; 2], size).to_vec(),
        };
        Shape {
            points: points.into_iter().map(self.placement()).collect(),
            closed: self.polyline.is_none(),
            labels,
        }
    }
}

/// A box whose corners are quarters of an ellipse.
fn rounded([width, height]: Point, [rx, ry]: Point) -> Vec<Point> {
    use std::f64::consts::FRAC_PI_2;
    // A chord over the angle a strays r a² / 8 from its arc.
    let widest_angle = (8.0 * ROUNDNESS / if rx > ry { rx } else { ry }).sqrt();
    let sides = (FRAC_PI_2 / widest_angle)
        .ceil()
        .clamp(2.0, MOST_SIDES_PER_QUARTER);
    let centres = [
        [width - rx, height - ry],
        [rx, height - ry],
        [rx, ry],
        [width - rx, ry],
    ];
    let mut points = Vec::new();
    for (quarter, [x, y]) in (0..).zip(centres) {
        for side in 0..=sides as u32 {
            let (sin, cos) =
                libm::sincos((f64::from(quarter) + f64::from(side) / sides) * FRAC_PI_2);
            points.push([x + rx * cos, y + ry * sin]);
        }
    }
    points
}
