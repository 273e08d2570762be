//! The plot of a map and a route on it.

use std::collections::BTreeSet;

use surefoot::Vec3;
use surefoot::route::{Gait, Map, NoWay, Route};

use super::drawing::{Dot, Drawing, INK, View};
use super::level::{Level, by_height};
use crate::{Runner, Space};

/// Cells, from low to high.
const FILLS: [&str; 4] = ["#a5dab7", "#b8e3c6", "#cbecd6", "#def5e5"];
const EDGE: &str = "#4f9e6e";
const HOP: &str = "#e69f00";
const WALK: &str = "#0072b2";
const LEAP: &str = "#d55e00";

/// The level with a map's cells and hops, and the route between `ends` or why there is none. It shows as much as the map covers.
pub fn route_to_svg<V: Space>(
    runner: &Runner<V>,
    map: &Map<V>,
    ends: [V; 2],
    route: &Result<Route<V>, NoWay>,
) -> String {
    let scenario = runner.scenario();
    let (view, level) = (View::of(scenario), Level::new(scenario, runner.stage()));
    let mut cells = Vec::<Vec<Vec3>>::new();
    map.visit_cells(|outline| cells.push(outline.iter().copied().map(V::to_vec3).collect()));
    let ends = ends.map(V::to_vec3);
    let shown = view.extent(cells.iter().flatten().copied().chain(ends));
    let padding = scenario
        .characters
        .first()
        .map_or(0.0, |actor| actor.radius);
    let mut drawing = Drawing::new(view, shown, padding);

    level.draw_floors(&mut drawing);
    let is_side_view = V::DIMENSIONS == 2 && !scenario.is_top_down();
    let up = if V::DIMENSIONS == 3 {
        scenario.up_direction()
    } else {
        Vec3::ZERO
    };
    // From the side, cells are lines along the floors, and must be wider to show.
    draw_cells(
        &mut drawing,
        &cells,
        up,
        if is_side_view { 12.0 } else { 1.5 },
    );
    level.draw_walls(&mut drawing, INK);
    draw_hops(&mut drawing, map);
    match route {
        Ok(route) => draw_route(&mut drawing, route),
        Err(why) => drawing.note(None, format!("no way: {why}")),
    }
    for (end, name) in ends.into_iter().zip(["start", "goal"]) {
        drawing.disc(drawing.dot(end), 13, INK);
        drawing.label(drawing.dot(end), name);
    }
    drawing.finish()
}

fn draw_cells(drawing: &mut Drawing, cells: &[Vec<Vec3>], up: Vec3, width: f32) {
    let rings = cells.iter().filter_map(|cell| {
        let first = cell.first()?;
        let ring: Vec<Dot> = cell
            .iter()
            .chain([first])
            .map(|&at| drawing.dot(at))
            .collect();
        Some((first.dot(up), ring))
    });
    for (rings, fill) in by_height(rings.collect(), FILLS.len()).iter().zip(FILLS) {
        drawing.lines(
            rings,
            &format!(r#"fill="{fill}" stroke="{EDGE}" stroke-width="{width}""#),
        );
    }
    drawing.note(Some(FILLS[0]), "the map's cells: where the feet can be");
}

fn draw_hops<V: Space>(drawing: &mut Drawing, map: &Map<V>) {
    let mut hops = BTreeSet::new();
    map.visit_hops(|from, to, _| {
        hops.insert([from, to].map(|end| drawing.dot(end.to_vec3())));
    });
    if !hops.is_empty() {
        let landings = hops.iter().map(|&[_, to]| [to, to]);
        drawing.lines(landings, &stroke(HOP, 8));
        drawing.lines(hops, &stroke(HOP, 2));
        drawing.note(
            Some(HOP),
            "its jumps, drops and lifts, each ending at a dot",
        );
    }
}

fn draw_route<V: Space>(drawing: &mut Drawing, route: &Route<V>) {
    let (mut walks, mut leaps) = (Vec::new(), Vec::new());
    for leg in route.points().windows(2) {
        let legs = if leg[1].1 == Gait::Walk {
            &mut walks
        } else {
            &mut leaps
        };
        legs.push([leg[0].0, leg[1].0].map(|end| drawing.dot(end.to_vec3())));
    }
    drawing.lines(walks.iter().chain(&leaps), &stroke("white", 14));
    drawing.lines(&walks, &stroke(WALK, 8));
    drawing.lines(&leaps, &stroke(LEAP, 8));
    drawing.note(Some(WALK), format!("the route, {:.1} long", route.length()));
    if !leaps.is_empty() {
        drawing.note(Some(LEAP), "where it jumps, drops or rides");
    }
}

fn stroke(colour: &str, width: u8) -> String {
    format!(r#"fill="none" stroke="{colour}" stroke-width="{width}""#)
}
