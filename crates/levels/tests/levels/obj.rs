use surefoot::{Axes, Vec3};

use crate::support::*;

const SQUARE: &str = "v 0 0 0\nv 2 0 0\nv 2 0 2\nv 0 0 2\nf 1 2 3 4\n";

#[test]
fn every_way_to_save_a_square_gives_the_same_level() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{SQUARE}")
            .encode_utf16()
            .flat_map(bytes)
            .collect::<Vec<_>>()
    };
    let texts = [
        SQUARE.replace('\n', "\r\n"),
        SQUARE.replace('\n', "\r"),
        SQUARE.replace('\n', " # note\n\n  "),
        SQUARE.replace(' ', " \t "),
        SQUARE.trim_end().to_owned(),
        format!("\u{FEFF}{SQUARE}"),
        format!("g C:\\props\\\n{SQUARE}l 1 2\np 3\nusemtl missing\n"),
        SQUARE.replace("1 2 3 4", "-4/1 -3//1 \\\r\n -2/1/1 -1"),
        SQUARE.replace("v 2 0 2", "v +.2e1 0. 2 0.5 0.5 0.5"),
        format!("f 1 2 3 4\n{}", SQUARE.replace("f ", "# ")),
    ];
    let others = [
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        [b"o caf\xE9\n", SQUARE.as_bytes()].concat(),
    ];
    let plain = read("a.obj", SQUARE).unwrap();
    assert_eq!(
        (plain.area(), bounds(&plain)),
        (4.0, [[0.0; 3], [2.0, 0.0, 2.0]])
    );
    for bytes in texts.map(String::into_bytes).into_iter().chain(others) {
        let level = read("a.OBJ", &bytes).unwrap();
        assert_eq!(
            (&level.vertices, &level.triangles),
            (&plain.vertices, &plain.triangles),
            "{}",
            bytes.escape_ascii()
        );
    }
}

#[test]
fn a_concave_polygon_keeps_its_area_from_any_corner_in_any_plane() {
    let comb = vec![
        (0, 0),
        (2, 0),
        (5, 0),
        (5, 3),
        (4, 3),
        (4, 1),
        (3, 1),
        (3, 3),
        (2, 3),
        (2, 1),
        (1, 1),
        (1, 3),
        (0, 3),
    ];
    let bridged_hole = vec![
        (0, 0),
        (3, 0),
        (3, 3),
        (0, 3),
        (0, 0),
        (1, 1),
        (1, 2),
        (2, 2),
        (2, 1),
        (1, 1),
    ];
    for (mut corners, area) in [(comb, 11.0), (bridged_hole, 8.0)] {
        for round in 0..corners.len() * 6 {
            corners.rotate_left(1);
            if round == corners.len() * 3 {
                corners.reverse();
            }
            let vertex = |&(a, b): &(i32, i32)| {
                let mut point = [a, b, 7];
                point.rotate_left(round / corners.len() % 3);
                format!("v {} {} {}\n", point[0], point[1], point[2])
            };
            let face: Vec<_> = (1..=corners.len()).map(|i| i.to_string()).collect();
            let level = read(
                "a.obj",
                corners.iter().map(vertex).collect::<String>() + "f " + &face.join(" "),
            )
            .unwrap();
            assert_eq!(
                (level.triangles.len(), level.area()),
                (corners.len() - 2, area),
                "{corners:?}"
            );
        }
    }
}

#[test]
fn a_fault_names_the_file_the_line_and_the_cause() {
    for (from, to, message) in [
        (
            "v 2 0 0",
            "v 2 0",
            "a.obj: line 2: a vertex needs three numbers",
        ),
        (
            "v 2 0 0",
            "v 2,5 0 0",
            "line 2: \"2,5\" is not a number; OBJ has decimal points",
        ),
        ("v 2 0 2", "v nan 0 0", "line 3: \"nan\" is not a finite"),
        ("v 2 0 2", "v 1e39 0 0", "line 3: \"1e39\" is not a finite"),
        ("3 4", "3 5", "line 5: there is no vertex 5: the file has 4"),
        ("3 4", "3 0", "line 5: there is no vertex 0"),
        ("3 4", "\\\n3 -5", "line 5: there is no vertex -5"),
        ("f 1", "surf 1", "line 5: free-form"),
        ("f 1", "l 1", "no faces"),
        ("f 1", "\0f 1", "is text"),
    ] {
        assert_refused(read("a.obj", SQUARE.replace(from, to)), message);
    }
}

#[test]
fn lines_are_a_map() {
    let text = "v 0 0 9\nv 2 0\nv 2 1 0\nl 1 2 3\n";
    let map = read_map("a.obj", text, &[], &[]).unwrap();
    assert_eq!(
        sorted(&map.solid),
        [[0.0, 0.0, 2.0, 0.0], [2.0, 0.0, 2.0, 1.0]]
    );
    assert!(!map.y_down);
    assert_refused(read_map("a.obj", text, &["Ground"], &[]), "no layers");
    assert_refused(read_map("a.obj", SQUARE, &[], &[]), "no walls");
}

#[test]
fn converting_keeps_up_forward_and_right() {
    let mut level = read("a.obj", "v 1 2 -3\nf 1 1 1").unwrap();
    assert_eq!(level.axes_in(Axes::UNREAL), Axes::UNREAL);
    level.convert(100.0, Axes::Y_UP, Axes::UNREAL);
    assert_eq!(level.vertices, [Vec3::new(300.0, 100.0, 200.0)]);
}

#[test]
fn only_a_concave_polygon_is_limited_in_corners() {
    let polygon = |dent: i32| {
        let vertices: String = (0..6000)
            .map(|i| format!("v {i} {} 0\n", if i == 3000 { dent } else { 0 }))
            .collect();
        let face: Vec<_> = (1..=6001).map(|i| i.to_string()).collect();
        read("a.obj", vertices + "v 0 10 0\nf " + &face.join(" "))
    };
    assert_eq!(polygon(0).unwrap().triangles.len(), 5999);
    assert_refused(
        polygon(1),
        "6001 corners in a concave polygon are over the limit",
    );
}

#[test]
fn nan_as_older_windows_programs_print_it_is_not_a_comment() {
    let text = "v 0 0 0\nv 1 0 0#right\nvn 1.#QNAN 0 0\nv 0 1 -1.#IND00\nf 1 2 3\n";
    assert_refused(read("a.obj", text), "line 4: \"-1.#IND00\" is not a number");
}

#[test]
fn an_oversize_file_is_refused_before_its_numbers_are_parsed() {
    let file =
        |keyword: &str, count| format!("v x y z\r\n  {keyword}{} # 1 2\r\n", " 1".repeat(count));
    assert_refused(
        read("a.obj", file("f", 20_000_003)),
        "20000001 triangles are over",
    );
    assert_refused(read("a.obj", file("f", 20_000_002)), "line 1");
    assert_refused(
        read_map("a.obj", file("l", 10_000_002), &[], &[]),
        "10000001 edges in a map are over",
    );
    assert_refused(
        read("a.obj", "v x\n".repeat(30_000_001)),
        "30000001 vertices are over",
    );
}
