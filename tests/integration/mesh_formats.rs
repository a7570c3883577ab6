//! Mesh files as people have them.

use vantage::formats::read_mesh;

#[test]
fn off_counts_may_run_into_the_keyword() {
    let file = read_mesh("a.OFF", b"OFF3 1 0\n0 0 0\n2 0 0\n0 3 0\n3 0 1 2\n", &mut |_| None).unwrap();
    assert_eq!(file.mesh.area(), 3.0);
}
