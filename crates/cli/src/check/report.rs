//! What a search found, in words or as JSON.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use surefoot_scene::check::{Finding, Kind, Survey};

use crate::inspect::number;
use crate::play::count;

/// The summary names this many findings; `--json` has them all.
const LISTED: usize = 40;

/// What the search can miss, or take for a fault.
fn limits(survey: &Survey) -> Vec<String> {
    let mut limits = vec![format!(
        "It can miss a gap that the body barely fits, or a jump that must be exact to within {}. It never crouches.",
        survey.resolution
    )];
    if survey.called_platforms > 0 {
        limits.push(format!(
            "It sent {} from stop to stop at will, so it does not know whether the body is there in time.",
            count(survey.called_platforms, "moving platform")
        ));
    }
    match (survey.frozen_platforms, survey.called_platforms) {
        (0, 0) => limits.push("There are no moving platforms here.".into()),
        (0, _) => {}
        (frozen, _) => limits.push(format!(
            "It held {} still when it looked for ways back: only one that returns to its start leads out of a trap.",
            count(frozen, "moving platform")
        )),
    }
    if survey.places.is_empty() {
        limits.push(
            "The body found no ground at the start: check its position and the level's axes."
                .into(),
        );
    }
    limits
}

pub fn as_json(
    survey: &Survey,
    replays: &[Option<PathBuf>],
    metre: Option<f32>,
    warnings: &[String],
) -> String {
    let dimensions = survey.scene().dimensions;
    let describe = |(finding, replay): (&Finding, &Option<PathBuf>)| {
        json!({
            "kind": finding.kind.name(),
            "position": finding.position.to_array().map(number)[..dimensions],
            "marker": finding.marker,
            "cells": finding.places.len(),
            "replay": replay.as_ref().map(|path| path.to_string_lossy()),
        })
    };
    let report = json!({
        "findings": survey.findings.iter().zip(replays).map(describe).collect::<Value>(),
        "cells": survey.places.len(),
        "steps": survey.steps,
        "resolution": number(survey.resolution),
        "speed": number(survey.speed),
        "jump": number(survey.jump),
        "frozen_platforms": survey.frozen_platforms,
        "limits": limits(survey),
        "metre": metre.and_then(number),
        "warnings": warnings,
    });
    report.to_string()
}

pub fn in_words(survey: &Survey, replays: Option<&Path>) -> String {
    let mut lines = vec![format!(
        "Reached {} {} wide in {} steps, at speed {:.2} and jump {:.2}.",
        count(survey.places.len(), "cell"),
        survey.resolution,
        survey.steps,
        survey.speed,
        survey.jump
    )];
    lines.extend(limits(survey));
    lines.push(String::new());
    for (number, finding) in (1..).zip(&survey.findings).take(LISTED) {
        let cells = count(finding.places.len(), "cell");
        let detail = match (&finding.marker, finding.kind) {
            (Some(name), _) => format!("the marker {name:?}"),
            (_, Kind::Hole) => format!("it leaves the level from {cells}"),
            _ => format!("no way back from {cells}"),
        };
        let place = &finding.position.to_array()[..survey.scene().dimensions];
        let note = match finding.marker.is_some() || finding.has_replay() {
            true => "",
            false => " (no replay: it did not get there in one run)",
        };
        lines.push(format!(
            "{number:>3}. {} at {place:.2?}: {detail}{note}",
            finding.kind.name()
        ));
    }
    let found = survey.findings.len();
    if found > LISTED {
        lines.push(format!(
            "     and {} more, which --json lists",
            found - LISTED
        ));
    }
    let has_replays = survey.findings.iter().any(Finding::has_replay);
    lines.push(match (has_replays, replays) {
        (false, _) => format!("{}.", count(found, "finding")),
        (true, Some(folder)) => format!(
            "{}; replays are in {}.",
            count(found, "finding"),
            folder.display()
        ),
        (true, None) => format!(
            "{}; --replays FOLDER writes scenarios that walk into them.",
            count(found, "finding")
        ),
    });
    lines.join("\n")
}
