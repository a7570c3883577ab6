//! What a supplement holds, and what an anonymous one leaves out.

use vantage::formats::read_mesh;
use vantage::project::{FileMark, Origin, Panel, Project, Selection, Supplement, without_remarks, without_source};

fn names_the_author(bytes: &[u8]) -> bool {
    bytes.array_windows().any(|word| word == b"Smith")
}

#[test]
fn a_mesh_loses_its_remarks_and_nothing_else() {
    let ply = |format| {
        format!(
            "ply\r\nformat {format} 1.0\r\ncomment Smith\r\nobj_info Smith\r\nelement vertex 3\r\nproperty float x\r\n\
             property float y\r\nproperty float z\r\nelement face 1\r\nproperty list uchar uchar vertex_indices\r\nend_header\r\n"
        )
    };
    let corners = [0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 3.0, 1.0].map(f32::to_le_bytes).concat();
    let stl_header = format!("{:80}", "Smith COLOR=abcd");
    let files = [
        ("off", "\u{feff}# Smith\rOFF\r3 1 0 # Smith\r0 0 0\r2 0 0\r0 3 1\r3 0 1 2\r".into()),
        ("OBJ", "# Smith\nmtllib Smith.mtl\no Smith\n g Smith\nusemtl Smith\nv 0 0 0\nv 2 0 0\nv 0 3 1\nf 1 2 3".into()),
        ("ply", (ply("ascii") + "0 0 0\n2 0 0\n0 3 1\n3 0 1 2\n").into()),
        ("ply", [ply("binary_little_endian").as_bytes(), &corners, &[3, 0, 1, 2]].concat()),
        ("stl", "solid Smith\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3 1\nendloop\nendfacet\nendsolid Smith".into()),
        ("stl", [stl_header.as_bytes(), &[1, 0, 0, 0], &[0; 12], &corners, &[31, 0]].concat()),
    ];
    for (extension, bytes) in files {
        let mesh = |bytes: &[u8]| read_mesh(&format!("a.{extension}"), bytes, &mut |_| None).unwrap().mesh;
        let bare = without_remarks(extension, &bytes).unwrap();
        assert!(!names_the_author(&bare), "{extension}");
        assert_eq!(mesh(&bare), mesh(&bytes), "{extension}");
    }
    assert_eq!(without_remarks("glb", b"glTF"), None);
    assert_eq!(without_remarks("obj", b"\xff\xfe#\0S\0"), None);
}

#[test]
fn a_report_loses_the_name_of_its_data() {
    let mut report =
        vantage::study::olive::Report::from_json(include_bytes!("../../static/studies/olive-tless.json")).unwrap();
    report.provenance.data = "Smith.zip".into();
    let bare = without_source(report.to_json().as_bytes()).unwrap();
    assert!(!names_the_author(&bare));
    assert_eq!(vantage::study::olive::Report::from_json(&bare).unwrap().cells, report.cells);
}

#[test]
fn a_supplement_holds_only_its_panels_files() {
    let mut project = Project::default();
    let [mesh, photograph] = ["mesh.off", "photograph.png"].map(|name| FileMark::of(name, name.as_bytes()));
    project.object.origin = Origin::Files(vec![mesh.clone()]);
    project.explore.photographs = vec![photograph.clone()];
    let of = |panel| Supplement::new(&project, Selection::new([panel]));
    assert_eq!(of(Panel::Detector).project().files(), [mesh.clone(), photograph]);
    assert_eq!(of(Panel::Kept).project().files(), [mesh]);
    assert_eq!(of(Panel::Schemes).project().files(), []);
    assert!(of(Panel::Detector).needs("static/detector.vdet") && !of(Panel::Kept).needs("static/detector.vdet"));
}
