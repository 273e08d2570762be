#![cfg(feature = "tiled")]

use surefoot_levels::{self as level, LevelError, Map};

use crate::support::*;

const PLAIN: &str = r#"<tileset firstgid="1" tilewidth="10" tileheight="10"/>"#;

/// A map of 10 pixel cells whose layers named A are solid.
fn tmx(content: &str) -> Result<Map, LevelError> {
    read_map(
        "a.tmx",
        format!("<map tilewidth='10' tileheight='10'>\n{content}</map>"),
        &["A"],
        &[],
    )
}

fn one_cell(gid: u32) -> String {
    format!("<layer name='A' width='1' height='1'><data encoding='csv'>{gid}</data></layer>")
}

/// A tileset of one tile, 10 by 30, with a shape of 2 by 4 near its top left.
fn tall(attributes: &str, children: &str) -> String {
    format!(
        "<tileset firstgid='1' tilewidth='99' tileheight='99' {attributes}>{children}<tile id='0'><image width='10' height='30'/>
         <objectgroup><object x='1' y='2' width='2' height='4'/></objectgroup></tile></tileset>"
    )
}

fn yard(solid: &[&str], one_way: &[&str]) -> Result<Map, LevelError> {
    read_map("yard.tmx", fixture("yard.tmx"), solid, one_way)
}

#[test]
fn a_ramp_of_tiles_is_one_outline() {
    let map = yard(&["Ground"], &[]).unwrap();
    assert_eq!(
        sorted(&map.solid),
        [
            [10., 20., 30., 0.],
            [10., 20., 40., 20.],
            [30., 0., 40., 0.],
            [40., 0., 40., 20.]
        ]
    );
    assert!(map.y_down);
}

#[test]
fn json_gives_what_xml_gives() {
    let (solid, one_way) = (
        ["Ground:wet=true", "Props"],
        ["Things:shelf", "Ground:ramp"],
    );
    assert_eq!(
        read_map("yard.json", fixture("yard.tmj"), &solid, &one_way).unwrap(),
        yard(&solid, &one_way).unwrap()
    );
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let expected = [
        [0., 0., 0., 10.],
        [0., 0., 20., 0.],
        [0., 10., 10., 10.],
        [10., 10., 10., 20.],
        [10., 20., 20., 20.],
        [20., 0., 20., 20.],
    ];
    for (attributes, data) in [
        ("", "<tile gid='1'/><tile gid='1'/><tile/><tile gid='1'/>"),
        ("encoding='csv'", "\r\n1,1,&#13;\n0,1\r\n"),
        ("encoding='base64'", "\n  AQAAAAEAAAAA\nAAAAAQAAAA==\n"),
        (
            "encoding='base64' compression='zlib'",
            "eJxjZGBgYGSAABANAAAwAAQ=",
        ),
        (
            "encoding='base64' compression='gzip'",
            "H4sIAAAAAAACA2NkYGBgZIAAEA0AzvHKYRAAAAA=",
        ),
        (
            "encoding='base64' compression='zstd'",
            "KLUv/QRYgQAAAQAAAAEAAAAAAAAAAQAAACZzFII=",
        ),
    ] {
        let layer = |data: &str| {
            tmx(&format!(
                "{PLAIN}<layer name='A' width='2' height='2'><data {attributes}>{data}</data></layer>"
            ))
        };
        assert_eq!(
            sorted(&layer(data).unwrap().solid),
            expected,
            "{attributes}"
        );
        let chunk = layer(&format!(
            "\n<chunk x='-2' y='4' width='2' height='2'>{data}</chunk>\n"
        ))
        .unwrap();
        assert_eq!(
            (chunk.solid.len(), map_bounds(&chunk)),
            (6, [-20., 40., 0., 60.]),
            "{attributes}"
        );
    }
}

#[test]
fn an_oversize_tile_stands_on_its_cell_however_it_is_flipped() {
    for (flags, expected) in [
        (0b000, [1., -18., 3., -14.]),
        (0b100, [7., -18., 9., -14.]),
        (0b010, [1., 4., 3., 8.]),
        (0b001, [2., 1., 6., 3.]),
        (0b101, [24., 1., 28., 3.]),
        (0b111, [24., 7., 28., 9.]),
    ] {
        assert_eq!(
            map_bounds(&tmx(&(tall("", "") + &one_cell(flags << 29 | 1))).unwrap()),
            expected,
            "{flags:03b}"
        );
    }
}

#[test]
fn a_tileset_may_shift_and_scale_its_tiles() {
    let drawn = |attributes, children| {
        map_bounds(&tmx(&(tall(attributes, children) + &one_cell(1))).unwrap())
    };
    assert_eq!(
        drawn("", "<tileoffset x='5' y='-1'/>"),
        [6., -19., 8., -15.]
    );
    assert_eq!(drawn("tilerendersize='grid'", ""), [1., 0.667, 3., 2.]);
    assert_eq!(
        drawn("tilerendersize='grid' fillmode='preserve-aspect-fit'", ""),
        [3.667, 0.667, 4.333, 2.]
    );
}

#[test]
fn a_tile_without_shapes_is_empty_in_a_layer_that_has_shapes() {
    let tilesets = tall("", "") + "<tileset firstgid='5' tilewidth='10' tileheight='10'/>";
    let mixed = "<layer name='A' width='3' height='1'><data encoding='csv'>1,2,5</data></layer>";
    assert_eq!(
        map_bounds(&tmx(&(tilesets.clone() + mixed)).unwrap()),
        [1., -18., 3., -14.]
    );
    assert_eq!(
        map_bounds(&tmx(&(tilesets + &one_cell(5))).unwrap()),
        [0., 0., 10., 10.]
    );
}

#[test]
fn objects_turn_clockwise_about_their_position() {
    let placed = |tileset: &str, object: &str| {
        map_bounds(
            &tmx(&format!(
                "{tileset}<objectgroup name='A'>{object}</objectgroup>"
            ))
            .unwrap(),
        )
    };
    assert_eq!(
        placed(
            "",
            "<object x='5' y='5' width='8' height='2' rotation='90'/>"
        ),
        [3., 5., 5., 13.]
    );
    assert_eq!(
        placed(
            "",
            "<object width='8' height='2' rotation='180'><capsule/></object>"
        ),
        [-8., -2., 0., 0.]
    );
    assert_eq!(
        placed(
            &tall("", ""),
            "<object gid='1' x='100' width='20' height='30'/>"
        ),
        [102., -28., 106., -24.]
    );
    assert_eq!(
        placed(&tall("", ""), "<object gid='2147483649' rotation='90'/>"),
        [24., 7., 28., 9.]
    );
    assert_eq!(
        placed(&tall("objectalignment='center'", ""), "<object gid='1'/>"),
        [-4., -13., -2., -9.]
    );
    assert_eq!(
        placed(
            PLAIN,
            "<object gid='1'/><object x='50' width='9' height='9'><text>Hi</text></object>"
        ),
        [0., -10., 10., 0.]
    );
}

#[test]
fn an_ellipse_is_within_a_quarter_pixel() {
    let map = tmx("<objectgroup name='A'><object x='-100' y='-100' width='200' height='200'><ellipse/></object></objectgroup>").unwrap();
    assert_eq!(map_bounds(&map), [-100., -100., 100., 100.]);
    for [a, b] in map.solid {
        assert!(
            (a.length() - 100.0).abs() < 0.002 && a.lerp(b, 0.5).length() > 99.75,
            "{a:?} {b:?}"
        );
    }
}

#[test]
fn a_template_brings_its_own_tileset_and_yields_to_the_object() {
    let files = [
        ("parts/post.tx", "<template><tileset firstgid='1' source='../sets/tall.tsx'/><object gid='1' type='post'/></template>".to_owned()),
        ("parts/bar.tj", r#"{ "object": { "type": "bar", "width": 8, "height": 2 } }"#.to_owned()),
        ("sets/tall.tsx", tall("", "")),
    ];
    let text = r"<map tilewidth='10' tileheight='10'><tileset firstgid='1' source='not needed.tsx'/><objectgroup name='A'>
        <object template='..\parts\post.tx' x='100'/><object template='../parts/bar.tj' y='5' width='4'/>
        <object template='../parts/bar.tj' type='other' x='50'/></objectgroup></map>";
    let load = |name| {
        level::map_from_bytes(
            "maps/a.tmx",
            text.as_bytes(),
            &choose(&[name], &[]),
            table(&files),
        )
        .unwrap()
    };
    assert_eq!(map_bounds(&load("A:post")), [101., -28., 103., -24.]);
    assert_eq!(map_bounds(&load("A:bar")), [0., 5., 4., 7.]);
}

#[test]
fn names_choose_by_group_class_and_property() {
    let shelf = [100., 0.5, 130., 4.5];
    for name in [
        "Things:shelf",
        "Props:shelf",
        "Props/Things:shelf",
        "*:shelf",
    ] {
        assert_eq!(map_bounds(&yard(&[name], &[]).unwrap()), shelf, "{name}");
    }
    assert_eq!(yard(&["Ground:wet=true"], &[]), yard(&["Ground"], &[]));
    assert_eq!(
        yard(&["Ground", "!Ground:ramp"], &[]),
        yard(&["Ground:stone"], &[])
    );
}

#[test]
fn the_narrower_name_decides_what_is_one_way() {
    let map = yard(&["Things"], &["Things:shelf"]).unwrap();
    assert_eq!(sorted(&map.one_way), [[100., 0.5, 130., 0.5]]);
    assert_eq!(
        map.solid,
        yard(&["Things", "!Things:shelf"], &[]).unwrap().solid
    );
    let map = yard(&["Ground:stone"], &["Ground"]).unwrap();
    assert_eq!(sorted(&map.one_way), [[10., 20., 30., 0.]]);
}

#[test]
fn a_wrong_or_missing_name_gets_the_choices() {
    assert_refused(yard(&[], &[]), r#"its layers are "Ground", "Props/Things""#);
    assert_refused(
        yard(&["Ground"], &["ground"]),
        r#"there is no layer "ground"; its layers are "Ground""#,
    );
    assert_refused(
        yard(&["Ground:ice"], &[]),
        r#"after the colon are "ramp", "stone", "wet=true""#,
    );
}

#[test]
fn a_fault_names_its_place_and_cause() {
    let layer = |size: u32, data: &str| {
        format!("{PLAIN}<layer name='A' width='{size}' height='{size}'>{data}</layer>")
    };
    let zlib = |data: &str| format!("<data encoding='base64' compression='zlib'>{data}</data>");
    for (content, message) in [
        (
            layer(2, "<data encoding='csv'>1,1,1</data>"),
            "a.tmx: layer \"A\": it has 3 of the 4 cells",
        ),
        (
            layer(1, &zlib("eJxjZGBgYGSAABANAAAwAAQ=")),
            "more than the 1 cells",
        ),
        (layer(2, &zlib("AAAA")), "zlib data is damaged"),
        (
            layer(1_000_000, &zlib("AAAA")),
            "cells in the chosen layers are over the limit",
        ),
        (
            layer(1, "<data encoding='base64' compression='lzma'>AAAA</data>"),
            "\"lzma\" is not read",
        ),
        (one_cell(3), "no tileset has the tile 3"),
        (
            one_cell(1) + "<tileset firstgid='1' source='gone.tsx'/>",
            "cannot read \"gone.tsx\"",
        ),
        (
            "<objectgroup name='A'><object x='1,5'/></objectgroup>".into(),
            "line 2, `x`: \"1,5\" is not a number",
        ),
        (
            "<objectgroup name='A'><object id='7' x='1e30'/></objectgroup>".into(),
            "object 7: the point 1e30",
        ),
        ("<objectgroup name='A'/>".into(), "hold no walls"),
        ("<group>".repeat(100_000), "nesting are over the limit"),
        ("<group>".into(), "line 2: bad XML"),
    ] {
        assert_refused(tmx(&content), message);
    }
    assert_refused(
        read_map(
            "a.tmx",
            fixture("yard.tmx").replace("orthogonal", "isometric"),
            &["Ground"],
            &[],
        ),
        "\"isometric\"",
    );
    assert_refused(
        read_map("a.tmj", "{\"layers\":[".repeat(100_000), &["A"], &[]),
        "recursion limit",
    );
}

#[test]
fn references_in_xml_text_are_resolved() {
    let layer = "<layer name='A' width='2' height='1'><data encoding='csv'>0&#10;1</data>
        <properties><property name='note'>a&amp;b</property></properties></layer>";
    let text = format!("<map tilewidth='10' tileheight='10'>{PLAIN}{layer}</map>");
    let map = read_map("a.tmx", text, &["A:note=a&b"], &[]).unwrap();
    assert_eq!(map_bounds(&map), [10., 0., 20., 10.]);
}

#[test]
fn tile_properties_are_found_where_older_json_keeps_them() {
    let text = r#"{ "tilewidth": 10, "tileheight": 10,
        "tilesets": [{ "firstgid": 1, "tileproperties": { "1": { "wall": true } } }],
        "layers": [{ "name": "A", "type": "tilelayer", "width": 2, "height": 1, "data": [1, 2] }] }"#;
    let map = read_map("a.json", text, &["A:wall=true"], &[]).unwrap();
    assert_eq!(map_bounds(&map), [10., 0., 20., 10.]);
}

#[test]
fn a_long_property_cannot_be_inherited_over_and_over() {
    let long = format!(
        "<properties><property name='a' value='{}'/></properties>",
        "x".repeat(1 << 20)
    );
    let words = "inherited names and properties are over the limit";
    for (holder, heir) in [("group", "<layer/>"), ("objectgroup", "<object/>")] {
        let heirs = heir.repeat(1100);
        assert_refused(
            tmx(&format!("<{holder} name='A'>{long}{heirs}</{holder}>")),
            words,
        );
    }
    let objects = "<object template='a.tx'><properties><property name='a'/></properties></object>";
    let text = format!(
        "<map tilewidth='1' tileheight='1'><objectgroup name='A'>{}</objectgroup></map>",
        objects.repeat(1100)
    );
    let files = [(
        "a.tx",
        format!("<template><object>{long}</object></template>"),
    )];
    let map = level::map_from_bytes(
        "a.tmx",
        text.as_bytes(),
        &choose(&["A"], &[]),
        table(&files),
    );
    assert_refused(map, words);
}

#[test]
fn millions_of_elements_are_refused_unread() {
    for (name, element) in [("a.tmx", "<a/>"), ("a.tmj", "{},")] {
        assert_refused(
            read_map(name, element.repeat(5_000_001), &["A"], &[]),
            "5000001 JSON objects or XML elements are over the limit",
        );
    }
}

#[test]
fn class_and_list_properties_are_named_alike_in_xml_and_json() {
    let xml = "<map tilewidth='1' tileheight='1'><objectgroup name='A'><object width='1' height='1'><properties>
        <property name='body' type='class' propertytype='Body'>
         <properties><property name='solid' type='bool' value='true'/></properties>
        </property>
        <property name='note'>a\r\nb</property>
        <property name='tags' type='list'>
         <item value='ice'/>
         <item type='list'><item type='int' value='3'/></item>
         <item type='class'><properties><property name='wet' value='very'/></properties></item>
        </property>
        <property name='unset' type='class'/>
        </properties></object></objectgroup></map>";
    let json = r#"{ "tilewidth": 1, "tileheight": 1, "layers": [{ "name": "A", "type": "objectgroup",
        "objects": [{ "width": 1, "height": 1, "properties": [
            { "name": "body", "type": "class", "value": { "solid": true } },
            { "name": "note", "value": "a\nb" },
            { "name": "tags", "type": "list", "value": [{ "value": "ice" },
                { "type": "list", "value": [{ "value": 3 }] }, { "type": "class", "value": { "wet": "very" } }] },
            { "name": "unset", "type": "class", "value": {} }] }] }] }"#;
    for (name, text) in [("a.tmx", xml), ("a.tmj", json)] {
        assert_eq!(
            read_map(name, text, &["A:body.solid=true"], &[])
                .unwrap()
                .solid
                .len(),
            4
        );
        assert_refused(
            read_map(name, text, &["A:other"], &[]),
            r#"are "body.solid=true", "note=a\nb", "tags.wet=very", "tags=3", "tags=ice", "unset=""#,
        );
    }
}

#[test]
fn what_is_drawn_askew_is_refused() {
    let oblique = "<map orientation='oblique' skewx='4' tilewidth='8' tileheight='8'/>";
    assert_refused(read_map("a.tmx", oblique, &["A"], &[]), "\"oblique\"");
    let tileset = tall("", "<grid orientation='isometric' width='10' height='5'/>");
    assert_refused(tmx(&(tileset + &one_cell(1))), "on an isometric grid");
}

#[test]
fn a_tile_layer_may_start_at_another_cell() {
    let layer = one_cell(1).replace("<layer", "<layer x='2' y='-1'");
    assert_eq!(
        map_bounds(&tmx(&(PLAIN.to_owned() + &layer)).unwrap()),
        [20., -10., 30., 0.]
    );
}

#[test]
fn a_tile_may_be_a_part_of_its_image_and_ignores_the_hexagonal_flag() {
    let tileset = "<tileset firstgid='1'><tile id='0' x='8' y='8' width='4' height='6'><image width='64' height='64'/></tile></tileset>";
    let map = tmx(&(tileset.to_owned() + &one_cell(1 << 28 | 1))).unwrap();
    assert_eq!(map_bounds(&map), [0., 4., 4., 10.]);
}

#[test]
fn a_small_file_cannot_ask_for_edges_without_end() {
    let points: Vec<_> = (0..1001).map(|x| format!("{x},{}", x % 2)).collect();
    let content = format!(
        "<tileset firstgid='1'><tile><objectgroup><object><polyline points='{}'/></object></objectgroup></tile></tileset>
         <layer name='A' width='1' height='10001'><data encoding='csv'>{}</data></layer>",
        points.join(" "),
        "1,".repeat(10_001)
    );
    assert_refused(tmx(&content), "edges in a map are over the limit");
}

#[test]
fn bad_xml_names_its_cause_and_the_line_where_it_starts() {
    let blank = "\n".repeat(50);
    for (content, cause) in [
        ("<!-- oops", "comment not closed"),
        ("<layer name=\"a>", "not closed"),
        ("</layer>", "`</layer>`"),
        ("&#0;", "invalid character reference: 0x0"),
        ("<layer name='&nbsp;'\n/>", "unrecognized entity `nbsp`"),
        ("<layer name/>", "followed by `=`"),
    ] {
        for words in ["a.tmx: line 2: bad XML", cause] {
            assert_refused(tmx(&format!("{content}{blank}")), words);
        }
    }
    assert_refused(
        read_map("a.tmx", format!("<map a='{blank}"), &["A"], &[]),
        "line 1: bad XML",
    );
    let message = tmx(&format!("</{}>", "a\nb".repeat(999)))
        .unwrap_err()
        .to_string();
    assert!(message.len() < 300 && !message.contains('\n'), "{message}");
}

#[test]
fn compressed_cells_with_a_wrong_checksum_or_no_end_are_refused() {
    let layer = |method: &str, data: &str| {
        tmx(&format!(
            "{PLAIN}<layer name='A' width='2' height='2'><data encoding='base64' compression='{method}'>{data}</data></layer>"
        ))
    };
    for (method, data) in [
        ("zlib", "eJxjZGBgYGSAABANAAAwAAU="),
        ("gzip", "H4sIAAAAAAACA2NkYGBgZIAAEA0AzvHLYRAAAAA="),
        ("zstd", "KLUv/QRYgQAAAQAAAAAAAAAAAAAAAQAAACZzFII="),
    ] {
        assert_refused(
            layer(method, data),
            &format!("its {method} data is damaged"),
        );
    }
    assert_refused(layer("zstd", "KLUv/QRYgQ=="), "its zstd data is cut short");
    // A Zstandard frame need not have one.
    layer("zstd", "KLUv/QBYgQAAAQAAAAEAAAAAAAAAAQAAAA==").unwrap();
}
