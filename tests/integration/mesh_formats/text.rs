//! The habits and faults of OFF, OBJ, STL and PLY files.

use vantage::formats::{MeshProblem, read_mesh};
use vantage::geometry::{Camera, MeshError, Object, UpAxis, Viewpoint};
use vantage::sensor::Frame;

use super::round_trip::binary_stl;
use super::{read, refusal};

/// Each is a right triangle with legs of 2 and 3.
const TRIANGLES: [(&str, &str); 4] = [
    ("a.off", "OFF\n3 1 0\n0 0 0\n2 0 0\n0 3 0\n3 0 1 2\n"),
    ("a.obj", "v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n"),
    (
        "a.stl",
        "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3 0\nendloop\nendfacet\nendsolid\n",
    ),
    (
        "a.ply",
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n\
         element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n2 0 0\n0 3 0\n3 0 1 2\n",
    ),
];
const OFF: &str = TRIANGLES[0].1;
const OBJ: &str = TRIANGLES[1].1;
const STL: &str = TRIANGLES[2].1;
const PLY: &str = TRIANGLES[3].1;
const RED: [u8; 3] = [255, 0, 0];

#[test]
fn an_index_of_any_length_is_read_whole() {
    for digits in 1..=12 {
        for index in [&"987654321098"[..digits], &"100000000009"[12 - digits..]] {
            let problem = refusal("a.obj", format!("v 0 0 0\nf 1 1 {index}\n# room to look ahead\n")).problem;
            assert_eq!(problem, MeshProblem::MissingVertex { index: index.parse().unwrap(), vertices: 1 });
        }
    }
}

#[test]
fn line_ends_spacing_and_byte_order_marks_change_nothing() {
    for (name, text) in TRIANGLES {
        let clean = read(name, text);
        assert_eq!(clean.area(), 3.0);
        let respaced = ["\r\n", "\r", "\n\n", " \n", "\n\t"].map(|line_end| text.replace('\n', line_end));
        let others = [format!("\u{feff}{text}"), text.replace(' ', " \t"), text.trim_end().to_owned()];
        for variant in respaced.iter().chain(&others) {
            assert_eq!(read(name, variant), clean, "{variant:?}");
        }
    }
}

#[test]
fn a_decimal_comma_is_refused_with_its_line() {
    for ((name, text), line) in TRIANGLES.into_iter().zip([4, 2, 5, 11]) {
        for line_end in ["\n", "\r\n", "\r"] {
            let message = refusal(name, text.replace("2 0 0", "2,5 0 0").replace('\n', line_end)).to_string();
            assert!(message.starts_with(&format!("{name}, line {line}: ")) && message.contains("\"2,5\""), "{message}");
        }
    }
}

#[test]
fn a_used_vertex_must_be_finite() {
    for ((name, text), line) in TRIANGLES.into_iter().zip([4, 2, 5, 11]) {
        for value in ["nan", "-inf", "3.4e38"] {
            let error = refusal(name, text.replace("2 0 0", &format!("2 0 {value}")));
            assert_eq!((error.line, error.problem), (Some(line), MeshError::NotFinite(1).into()));
        }
        assert!(refusal(name, text.replace("2 0 0", "2 0 -1.#IND")).to_string().contains("-1.#IND"));
    }
}

#[test]
fn a_missing_vertex_is_named_as_the_file_counts() {
    assert_eq!(
        refusal("a.obj", OBJ.replace("f 1 2 3", "f 1 2 4")).to_string(),
        "a.obj, line 4: a face uses vertex 4, which is not among the 3 vertices; correct the face or export the file again."
    );
    let missing = |index| MeshProblem::MissingVertex { index, vertices: 3 };
    assert_eq!(refusal("a.obj", OBJ.replace("f 1", "f 0")).problem, missing(0));
    assert_eq!(refusal("a.off", OFF.replace("0 1 2", "0 1 3")).problem, missing(3));
    assert_eq!(refusal("a.ply", PLY.replace("0 1 2", "0 1 -1")).problem, missing(-1));
}

#[test]
fn counts_that_do_not_match_the_data_are_refused() {
    let truncated = |part: &str| MeshProblem::Truncated(part.to_owned());
    assert_eq!(refusal("a.off", OFF.replace("3 1 0", "3 2 0")).problem, truncated("face 2 of 2"));
    assert_eq!(refusal("a.ply", PLY.replace("face 1", "face 2")).problem, truncated("face 2 of 2"));
    assert_eq!(refusal("a.stl", STL.replace("endsolid\n", "")).problem, truncated("\"endsolid\""));
    assert_eq!(refusal("a.off", format!("{OFF}3 2 1 0\n")).line, Some(7));
    assert_eq!(refusal("a.ply", format!("{PLY}3 2 1 0\n")).line, Some(14));
    assert_eq!(refusal("a.off", OFF.replace("3 1 0", "4000000000 1 0")).problem, MeshProblem::TooManyElements);
    assert_eq!(refusal("a.ply", PLY.replace("face 1", "face 4000000000")).problem, MeshProblem::TooManyElements);
}

#[test]
fn off_headers_come_in_many_forms() {
    for header in ["OFF3 1 0", "OFF 3 1 0", "3 1 0", "off\n3 1", "# made by\nOFF # hand\n\n# counts\n3 1 0#three"] {
        assert_eq!(read("a.off", OFF.replace("OFF\n3 1 0", header)), read("a.off", OFF), "{header}");
    }
}

#[test]
fn off_colours_are_bytes_or_fractions_and_never_normals() {
    let colours = |text: &str| read("a.off", text).colours().map(|colours| colours[0]);
    let with =
        |keyword: &str, after: &str| format!("{keyword}\n3 1 0\n0 0 0 {after}\n2 0 0 {after}\n0 3 0 {after}\n3 0 1 2");
    for (keyword, after) in [("COFF", "255 0 0 255"), ("OFF", "1 0 0"), ("CNOFF", "0 0 1 1.0 0.0 0.0 0.5")] {
        assert_eq!(colours(&with(keyword, after)), Some([RED; 3]), "{keyword}");
    }
    assert_eq!(colours(&with("NOFF", "0 0 1")), None);
    assert_eq!(colours(&OFF.replace("0 1 2", "0 1 2 10 20 30")), Some([[10, 20, 30]; 3]));
}

#[test]
fn a_concave_polygon_keeps_its_area_from_any_corner_in_any_plane() {
    let mut outline = [[0, 0], [3, 0], [3, 3], [2, 3], [2, 1], [1, 1], [1, 3], [0, 3]];
    for turn in 0..48 {
        outline.rotate_left(1);
        if turn == 24 {
            outline.reverse();
        }
        let vertices = outline.map(|[u, v]| {
            let mut position = [u, v, 0].map(|coordinate| f64::from(coordinate) + 10_000_000.25);
            position.rotate_left(turn % 3);
            format!("v {} {} {}\n", position[0], position[1], position[2])
        });
        assert_eq!(read("u.obj", vertices.concat() + "f 1 2 3 4 5 6 7 8").area(), 7.0);
    }
}

#[test]
fn obj_statements_come_in_many_forms() {
    for face in ["f -3 -2 -1\nv 9 9 9", "f 1/7 2//8 3/9/9", "f 1 2 \\\r\n 3", "f 1 2 3 # lid", "l 1 2 3\nf 1 2 3\np 1"]
    {
        assert_eq!(read("a.obj", OBJ.replace("f 1 2 3", face)).area(), 3.0, "{face}");
    }
    assert_eq!(read("a.obj", "f 1 2 3\nv 0 0 0 2\nv 2 0 0 2\nv 0 3 0 2").area(), 3.0);
    assert_eq!(refusal("a.obj", format!("v1 1 1\n{OBJ}")).line, Some(1));
}

#[test]
fn obj_materials_colour_faces_and_may_be_missing() {
    let text = format!("mtllib .\\my colours.mtl\n{OBJ}usemtl dark red\nf 1 2 3\nusemtl\tash\nf 1 2 3\n");
    let library = b"newmtl dark red\r\nKd 1 0 0\r\nmap_Kd gone.png\r\nnewmtl ash\r\nKd 0.2\r\n";
    let file = read_mesh("a.obj", text.as_bytes(), &mut |path| (path == "my colours.mtl").then(|| library.to_vec()));
    assert_eq!(file.unwrap().mesh.colours().unwrap(), [[[200; 3]; 3], [RED; 3], [[51; 3]; 3]]);
    assert_eq!(read("a.obj", text).colours(), None);
}

#[test]
fn text_stl_may_hold_several_solids_in_upper_case() {
    assert_eq!(read("a.stl", STL.to_uppercase() + STL).area(), 6.0);
}

#[test]
fn binary_stl_is_checked_against_its_count() {
    let mesh = read("a.stl", STL.repeat(2));
    let with_count = |count: u32| {
        let mut bytes = binary_stl(&mesh);
        bytes[80..84].copy_from_slice(&count.to_le_bytes());
        bytes
    };
    assert_eq!(read("a.stl", with_count(0)), mesh);
    assert_eq!(read("a.stl", [with_count(2), vec![0; 200]].concat()), mesh);
    assert!(matches!(refusal("a.stl", with_count(1)).problem, MeshProblem::Malformed(_)));
    assert!(matches!(refusal("a.stl", with_count(3)).problem, MeshProblem::Truncated(_)));
    assert_eq!(refusal("a.stl", with_count(4_000_000_000)).problem, MeshProblem::TooManyElements);
}

#[test]
fn ply_elements_may_come_in_any_order_with_anything_between() {
    let text = "ply\nformat ascii 1.0\ncomment end_header comes later\nelement tristrips 1\n\
        property list int int vertex_indices\nelement edge 1\nproperty int a\nelement vertex 4\nproperty float nx\n\
        property float z\nproperty float y\nproperty float x\nproperty uchar red\nproperty uchar green\n\
        property uchar blue\nend_header\n8 0 1 2 3 -1 0 1 2\n7\n\
        nan 0 0 0 1 0 0\nnan 0 0 2. 1 0 0\nnan 0 .5 0 1 0 0\nnan 0 .5 2 1 0 0\n";
    let mesh = read("a.ply", text);
    assert_eq!((mesh.area(), mesh.bounds().max), (1.5, [2.0, 0.5, 0.0]));
    assert_eq!(mesh.colours().unwrap()[0], [[1, 0, 0]; 3]);
}

#[test]
fn binary_ply_data_may_begin_with_a_newline() {
    let header = PLY.split_inclusive("end_header\n").next().unwrap();
    let header = header.replace("ascii", "binary_little_endian").replace("float", "uchar").replace(" int", " uchar");
    for header in [header.replace('\n', "\r\n"), header] {
        let data = [b'\n', 0, 0, 12, 0, 0, 10, 3, 0, 3, 0, 1, 2];
        assert_eq!(read("a.ply", [header.as_bytes(), &data].concat()).area(), 3.0);
    }
}

#[test]
fn binary_ply_of_bare_triangles_reads_as_one_with_a_quad_does_and_names_the_same_faults() {
    let file = |is_big: bool, z: f64, faces: &[&[i32]]| {
        let order = if is_big { "big" } else { "little" };
        let mut bytes = format!(
            "ply\nformat binary_{order}_endian 1.0\nelement vertex 4\nproperty double x\nproperty double y\n\
             property double z\nproperty short quality\nelement face {}\nproperty list uchar int vertex_indices\n\
             end_header\n",
            faces.len()
        )
        .into_bytes();
        for vertex in [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [2.0, 3.0, z], [0.0, 3.0, 0.0]] {
            bytes
                .extend(vertex.iter().flat_map(|value| if is_big { value.to_be_bytes() } else { value.to_le_bytes() }));
            bytes.extend([7, 7]);
        }
        for face in faces {
            bytes.push(face.len() as u8);
            bytes.extend(face.iter().flat_map(|index| if is_big { index.to_be_bytes() } else { index.to_le_bytes() }));
        }
        vantage::formats::read_mesh("a.ply", &bytes, &mut |_| None).map(|file| file.mesh).map_err(|e| e.to_string())
    };
    for is_big in [false, true] {
        let quad = file(is_big, 0.0, &[&[0, 1, 2, 3]]).unwrap();
        assert_eq!(quad.area(), 6.0);
        assert_eq!(file(is_big, 0.0, &[&[0, 1, 2], &[0, 2, 3]]), Ok(quad));
        for (z, last, place) in [(f64::NAN, 3, "vertex 3"), (0.0, 4, "face 2"), (0.0, -1, "face 2")] {
            let error = file(is_big, z, &[&[0, 1, 2], &[0, 2, last]]).unwrap_err();
            assert!(error.contains(place), "{error}");
        }
    }
}

#[test]
fn binary_files_name_the_part_at_fault() {
    let mut stl = binary_stl(&read("a.stl", STL.repeat(2)));
    stl[84 + 50 + 12..][..4].copy_from_slice(&f32::NAN.to_le_bytes());
    assert!(refusal("a.stl", stl).to_string().starts_with("a.stl, triangle 2: a vertex has a coordinate that is NaN"));

    let header = PLY.split_inclusive("end_header\n").next().unwrap();
    let header = header.replace("ascii", "binary_big_endian").replace("float", "uchar").replace(" int", " uchar");
    let ply = [header.as_bytes(), &[0, 0, 0, 2, 0, 0, 0, 3, 0, 3, 0, 1, 7]].concat();
    assert!(refusal("a.ply", ply).to_string().starts_with("a.ply, face 1: a face uses vertex 7"));
}

#[test]
fn flat_blank_and_cut_files_say_so() {
    for (name, text) in TRIANGLES {
        assert_eq!(refusal(name, text.replace("0 3 0", "4 0 0")).problem, MeshError::NoArea.into());
        assert_eq!(refusal(name, " \r\n").problem, MeshProblem::Empty);
    }
    assert!(matches!(refusal("a.obj", format!("{OBJ}f 3 2")).problem, MeshProblem::Truncated(_)));
}

#[test]
fn vertices_without_faces_are_handed_back_without_those_that_were_not_measured() {
    let MeshProblem::OnlyPoints(points) = refusal("a.obj", "v nan nan nan 0 1 0\nv 1 2 3 1 0 0").problem else {
        panic!("there are points")
    };
    assert_eq!((points.positions, points.colours), (vec![[1.0, 2.0, 3.0]], Some(vec![RED])));
}

#[test]
fn binary_stl_has_two_conventions_for_colour() {
    let colour = |header: &[u8], bits: u16| {
        let mut bytes = binary_stl(&read("a.stl", STL));
        bytes[20..][..header.len()].copy_from_slice(header);
        bytes[132..].copy_from_slice(&bits.to_le_bytes());
        read("a.stl", bytes).colours().map(|colours| colours[0][0])
    };
    assert_eq!([colour(b"", 0xfc00), colour(b"COLOR=", 0x001f)], [Some(RED); 2]);
    assert_eq!([colour(b"", 0x2020), colour(b"COLOR=", 0x801f)], [None; 2]);
}

#[test]
fn far_doubled_and_flipped_faces_look_the_same() {
    let view = |shift: f64, faces: &str| {
        let corners = [[0.0, 0.0, 0.0], [0.25, 0.0, 0.0], [0.0, 0.5, 0.0], [0.0, 0.0, 0.125]];
        let vertices = corners.map(|[x, y, z]| format!("v {} {} {}\n", x + shift, y - shift, z + shift)).concat();
        let object = Object::new(&read("a.obj", vertices + faces), UpAxis::Z);
        Frame::render(&object, &Camera::kinect(Viewpoint::new(50.0, 30.0)))
    };
    let clean = view(0.0, "f 1 2 3\nf 2 3 4");
    assert!(clean == view(1e7, "f 1 2 3\nf 2 3 4") && clean == view(0.0, "f 3 2 1\nf 2 3 4\nf 4 3 2\nf 1 2 3"));
}

#[test]
fn the_oddities_of_older_exporters_are_read_or_named() {
    assert_eq!(read("a.ply", PLY.replace("1.0\n", "1.0\nCreated by Blender\ncomment à Zürich\n")).area(), 3.0);
    assert_eq!(read("a.ply", PLY.replace("float z\n", "float z\nproperty list uchar int faces\n")).area(), 3.0);
    assert!(refusal("a.off", format!("4{OFF}")).to_string().contains("other than three dimensions"));
    assert!(refusal("a.gltf", r#"{"meshes": {"box": {}}}"#).to_string().contains("version 1 of glTF"));
}
