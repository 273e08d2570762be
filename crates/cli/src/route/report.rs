//! A route or the lack of one, in words or as JSON.

use serde_json::{Value, json};
use surefoot::route::{Gait, Map, NoWay, Route};
use surefoot_scene::Space;
use surefoot_scene::scenario::Go;

use crate::inspect::number;
use crate::play::count;

pub struct Answer<V: Space> {
    pub ends: [V; 2],
    pub go: Go,
    pub map: Map<V>,
    pub route: Result<Route<V>, NoWay>,
}

impl<V: Space> Answer<V> {
    /// Each point, and how the body gets there.
    fn points(&self) -> impl Iterator<Item = (V, &'static str)> {
        let points = self.route.iter().flat_map(Route::points).enumerate();
        points.map(|(index, &(point, gait))| {
            let by = match gait {
                _ if index == 0 => "start",
                Gait::Jump => "jump",
                Gait::Drop => "drop",
                // A scenario has no other links.
                Gait::Link(_) => "lift",
                _ => "walk",
            };
            (point, by)
        })
    }

    pub fn as_json(&self, metre: Option<f32>, warnings: &[String]) -> String {
        let point = |(at, by): (V, _)| json!({ "position": at.to_vec3().to_array().map(number)[..V::DIMENSIONS], "by": by });
        let no_way = self.route.as_ref().err().map(|why| match why {
            NoWay::StartOffMap => "start_off_map",
            NoWay::GoalOffMap => "goal_off_map",
            _ => "unreachable",
        });
        let mut cells = 0;
        self.map.visit_cells(|_| cells += 1);
        let report = json!({
            "points": self.points().map(point).collect::<Value>(),
            "length": self.route.as_ref().ok().and_then(|route| number(route.length())),
            "no_way": no_way,
            "speed": number(self.go.speed),
            "jump": number(self.go.jump),
            "drop": number(self.go.drop),
            "cells": cells,
            "map_bytes": self.map.memory_used(),
            "metre": metre.and_then(number),
            "warnings": warnings,
        });
        report.to_string()
    }

    pub fn in_words(&self, is_top_down: bool, is_partial: bool) -> String {
        let [from, to] = self.ends.map(place);
        let mut lines = Vec::new();
        match &self.route {
            Ok(route) => {
                let legs = count(route.points().len().saturating_sub(1), "leg");
                lines.push(format!("A route {:.2} long, in {legs}:", route.length()));
                lines.extend(
                    self.points()
                        .map(|(at, by)| format!("  {by:<5} {}", place(at))),
                );
            }
            Err(why) => lines.push(format!("No way from {from} to {to}: {why}.")),
        }
        if self.route == Err(NoWay::Unreachable) {
            let Go {
                speed, jump, drop, ..
            } = self.go;
            if jump > 0.0 || drop > 0.0 {
                lines.push(format!(
                    "That is with --speed {speed}, --jump {jump} and --drop {drop}."
                ));
            } else if !is_top_down {
                lines.push("It kept to the ground; --jump and --drop let it leave that.".into());
            }
            if is_partial {
                lines.push("There may be a way beyond --around.".into());
            }
        }
        lines.join("\n")
    }
}

fn place<V: Space>(point: V) -> String {
    // Adding zero drops the sign of one.
    let rounded = point
        .to_vec3()
        .to_array()
        .map(|value| (f64::from(value) * 100.0).round() / 100.0 + 0.0);
    format!("{:.2?}", &rounded[..V::DIMENSIONS])
}
