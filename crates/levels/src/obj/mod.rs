//! Wavefront OBJ: `v` with `f` for levels, `v` with `l` for maps.

mod groups;
mod polygon;
mod skim;

use surefoot::{Vec2, Vec3};

use crate::error::{Fault, LevelError, quote};
use crate::limits;
use crate::mesh::{Level, Soup};
use crate::selection::Selection;
use crate::source::File;
use groups::{Names, Owner};
use polygon::Triangulator;
pub(crate) use skim::has;

pub(crate) fn read_level(file: &File, selection: &Selection) -> Result<Level, LevelError> {
    let (mut triangles, mut triangulator) = (Vec::new(), Triangulator::default());
    let mut runs: Vec<(Owner, usize)> = Vec::new();
    let (vertices, names) = read(file, "f", |vertices, corners, owner| {
        triangulator.add(vertices, corners, &mut triangles)?;
        match runs.last_mut() {
            Some((last, end)) if *last == owner => *end = triangles.len(),
            _ if corners.len() < 3 => {}
            _ => runs.push((owner, triangles.len())),
        }
        Ok(())
    })?;
    if triangles.is_empty() {
        return Err(file.error("it has no faces (`f` lines); a file of `l` lines is a 2D map"));
    }
    groups::pick(
        Soup {
            vertices,
            triangles,
        },
        &runs,
        names,
        selection,
    )
    .map_err(|fault| file.error(fault))
}

pub(crate) fn read_lines(file: &File) -> Result<Vec<[Vec2; 2]>, LevelError> {
    let mut segments = Vec::new();
    read(file, "l", |vertices, corners, _| {
        let point = |i: u32| Vec2::new(vertices[i as usize].x, vertices[i as usize].y);
        segments.extend(
            corners
                .windows(2)
                .map(|pair| [point(pair[0]), point(pair[1])]),
        );
        limits::SEGMENTS.check(segments.len())
    })?;
    if segments.is_empty() {
        return Err(file.error("it has no walls (`l` lines); a file of `f` lines is a 3D level"));
    }
    Ok(segments)
}

/// Returns the vertices and the names, after handing `element` the corners of each statement that starts with `keyword`.
fn read(
    file: &File,
    keyword: &str,
    mut element: impl FnMut(&[Vec3], &[u32], Owner) -> Result<(), Fault>,
) -> Result<(Vec<Vec3>, Names), LevelError> {
    let text = file.text();
    if text.trim_end_matches('\0').contains('\0') {
        return Err(file.error(
            "an OBJ file is text, in UTF-8 or in UTF-16 with a byte order mark, and this is not",
        ));
    }
    skim::check_size(&text, keyword == "l").map_err(|fault| file.error(fault))?;
    let (mut vertices, mut corners, mut names) = (Vec::new(), Vec::new(), Names::default());
    // Elements that name a vertex from further down wait for the end of the file.
    let mut waiting = Vec::new();
    let at_line = |line: usize, fault: Fault| file.error(fault.at(format_args!("line {line}")));
    for_each_statement(&text, |line, statement| {
        let mut words = statement.split_whitespace();
        match words.next() {
            Some("v") => {
                vertices.push(vertex(words, keyword == "l")?);
                limits::VERTICES.check(vertices.len())
            }
            Some(word) if word == keyword => {
                corners.clear();
                for word in words {
                    corners.push(index(word, vertices.len())?);
                }
                if corners.iter().all(|&i| (i as usize) < vertices.len()) {
                    return element(&vertices, &corners, names.current);
                }
                waiting.push((line, corners.clone(), names.current));
                Ok(())
            }
            Some(word @ ("o" | "g" | "usemtl")) => names.set(word, statement[word.len()..].trim()),
            Some("surf") => Err("free-form surfaces are not read; export them as polygons".into()),
            _ => Ok(()),
        }
    })
    .map_err(|(line, fault)| at_line(line, fault))?;
    for (line, corners, owner) in waiting {
        let count = vertices.len();
        match corners.iter().find(|&&i| i as usize >= count) {
            Some(i) => Err(format!("there is no vertex {}: the file has {count}", i + 1).into()),
            None => element(&vertices, &corners, owner),
        }
        .map_err(|fault| at_line(line, fault))?;
    }
    Ok((vertices, names))
}

/// Visits each statement with the number of its first line: comments cut off, continued lines joined.
fn for_each_statement(
    text: &str,
    mut visit: impl FnMut(usize, &str) -> Result<(), Fault>,
) -> Result<(), (usize, Fault)> {
    let lines = text
        .lines()
        .flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let (mut joined, mut first) = (String::new(), 1);
    for (line, number) in lines.chain([""]).zip(1..) {
        // Files that were joined end to end have byte order marks in the middle.
        let line = line.trim_start_matches('\u{FEFF}');
        let line = without_comment(line).trim();
        if joined.is_empty() {
            first = number;
        }
        // A name or a Windows path may end in a backslash too, and must not swallow the next line.
        let has_numbers = || {
            !joined.is_empty() || matches!(line.split_whitespace().next(), Some("v" | "f" | "l"))
        };
        let result = match line.strip_suffix('\\') {
            Some(start) if has_numbers() => {
                joined.extend([start, " "]);
                continue;
            }
            _ if joined.is_empty() => visit(first, line),
            _ => visit(first, &(std::mem::take(&mut joined) + line)),
        };
        result.map_err(|fault| (first, fault))?;
    }
    Ok(())
}

/// Older Windows programs print NaN as `-1.#IND`, which must not pass for -1 and a comment.
fn without_comment(line: &str) -> &str {
    match line.split_once('#') {
        Some((code, _)) if !code.ends_with("1.") => code,
        _ => line,
    }
}

/// What follows z (a weight for curves, or a colour) does not move the vertex.
fn vertex<'a>(mut words: impl Iterator<Item = &'a str>, flat: bool) -> Result<Vec3, Fault> {
    let mut next = |missing: Option<f32>| match words.next() {
        Some(word) => number(word),
        None => missing.ok_or_else(|| "a vertex needs three numbers".into()),
    };
    Ok(Vec3::new(
        next(None)?,
        next(None)?,
        next(flat.then_some(0.0))?,
    ))
}

fn number(word: &str) -> Result<f32, Fault> {
    let problem = match word.parse::<f32>() {
        Ok(value) if value.is_finite() => return Ok(value),
        Ok(_) => "is not a finite number",
        Err(_) if word.contains(',') => {
            "is not a number; OBJ has decimal points, and spaces between numbers"
        }
        Err(_) => "is not a number",
    };
    Err(format!("{} {problem}", quote(word)).into())
}

/// The vertex of `v`, `v/vt`, `v//vn` or `v/vt/vn`, counted from 0. A negative one counts back from `so_far`.
fn index(word: &str, so_far: usize) -> Result<u32, Fault> {
    let digits = word.split_once('/').map_or(word, |(vertex, _)| vertex);
    let written: i32 = digits
        .parse()
        .map_err(|_| format!("{} is not a vertex's number", quote(word)))?;
    match written {
        0 => Err("there is no vertex 0: OBJ counts from 1".into()),
        1.. => Ok(written.unsigned_abs() - 1),
        _ => (so_far as u32)
            .checked_sub(written.unsigned_abs())
            .ok_or_else(|| {
                format!("there is no vertex {written}: only {so_far} come before").into()
            }),
    }
}
