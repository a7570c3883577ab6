//! The command line as a whole, and what other tests need to run it.

use crate::support::in_checkout;
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use tempfile::tempdir;

/// Runs outside the checkout, as an installed copy would.
pub fn run(folder: &Path, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_vantage")).current_dir(folder).args(arguments.split(' ')).output().unwrap()
}

pub fn json_of(folder: &Path, arguments: &str) -> Value {
    json_and_warnings_of(folder, arguments).0
}

pub fn json_and_warnings_of(folder: &Path, arguments: &str) -> (Value, String) {
    let output = run(folder, &format!("{arguments} --json"));
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{warnings}");
    (serde_json::from_slice(&output.stdout).unwrap(), warnings)
}

pub fn error_of(folder: &Path, arguments: &str) -> String {
    let output = run(folder, arguments);
    assert!(matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(), "{arguments}");
    String::from_utf8(output.stderr).unwrap()
}

/// A pyramid on a 2 × 2 base.
pub fn write_pyramid(path: &Path, height: f64) {
    let faces = "4 0 1 2 3\n3 0 1 4\n3 1 2 4\n3 2 3 4\n3 3 0 4\n";
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, format!("OFF\n5 5 0\n0 0 0\n2 0 0\n2 2 0\n0 2 0\n1 1 {height}\n{faces}")).unwrap();
}

#[test]
fn inspect_reports_the_files_own_coordinates() {
    let folder = tempdir().unwrap();
    write_pyramid(&folder.path().join("p.off"), 0.75);
    let expected = json!({ "triangles": 6, "area": 9.0, "min": [0.0, 0.0, 0.0], "max": [2.0, 2.0, 0.75] });
    assert_eq!(json_of(folder.path(), "inspect p.off"), expected);
}

#[test]
fn render_writes_depth_in_millimetres() {
    let folder = tempdir().unwrap();
    write_pyramid(&folder.path().join("p.off"), 2.0);
    json_of(folder.path(), "render p.off --elevation -90 -o below");
    let file = fs::read(folder.path().join("below-depth.png")).unwrap();
    let mut pixels = vec![0; 2 * 640 * 480];
    png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap().next_frame(&mut pixels).unwrap();
    let middle = u16::from_be_bytes(pixels.as_chunks().0[240 * 640 + 320]);
    assert_eq!(f32::from(middle), (2600.0 - 1000.0 / 3.0_f32.sqrt()).round());
    assert!(folder.path().join("below-colour.png").exists());
}

#[test]
fn classify_uses_the_embedded_library_under_every_scheme_and_policy() {
    let folder = tempdir().unwrap();
    for (scheme, policy) in
        ["hmm-dep", "hmm-indep", "maxs", "maxc", "hybrid"].iter().zip(["random", "spread"].iter().cycle())
    {
        let verdict = json_of(
            folder.path(),
            &format!("classify builtin:sofa --views 4 --model wavelet --scheme {scheme} --policy {policy}"),
        );
        let total: f64 =
            verdict["probabilities"].as_object().unwrap().values().map(|share| share.as_f64().unwrap()).sum();
        assert_eq!((&verdict["class"], verdict["views"].as_array().unwrap().len()), (&json!("sofa"), 4));
        assert!((total - 1.0).abs() < 1e-5 && verdict["views"][0]["elevation"] == 30.0);
    }
}

#[test]
fn a_built_library_leaves_out_test_meshes_and_classifies_them() {
    let folder = tempdir().unwrap();
    for (path, height) in [("flat/train/a", 0.4), ("flat/test/b", 0.5), ("spire/train/c", 6.0), ("spire/test/d", 5.0)] {
        write_pyramid(&folder.path().join(format!("set/{path}.off")), height);
    }
    assert_eq!(json_of(folder.path(), "library build set -o own.vlib --ring 8")["objects"], 2);
    assert_eq!(json_of(folder.path(), "classify set/spire/test/d.off --library own.vlib")["class"], "spire");
    assert_eq!(json_of(folder.path(), "classify set/flat/test/b.off --library own.vlib")["class"], "flat");
}

#[test]
fn bad_input_exits_with_a_message_that_names_the_cause() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("cut.off"), "OFF\n3 1 0\n0 0 0\n").unwrap();
    for (arguments, cause) in [
        ("inspect missing.off", "cannot read missing.off"),
        ("classify cut.off", "cut.off"),
        ("classify builtin:spoon", "bathtub, bed"),
        ("classify builtin:chair --views 21", "from 1 to 20"),
        ("classify builtin:chair --sigma NaN", "expected a number"),
        ("classify builtin:chair --model esf", "library build --model esf"),
        ("classify builtin:chair --library cut.off", "not a Vantage view library"),
        ("explore builtin:chair --budget 0", "from 1 to"),
        ("explore builtin:chair --weights 1,1", "four numbers"),
        ("library build absent -o no/a.vlib", "cannot write no/a.vlib: no such folder"),
        ("library teach absent -o .", "it is a folder"),
        ("study recognition absent --protocol loo", "split, validation"),
        ("train detector -o no/a.vdet", "no such folder"),
    ] {
        let message = error_of(folder.path(), arguments);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

/// A second name for the earlier file shows whether any of its bytes were touched.
#[cfg(unix)]
#[test]
fn a_file_is_replaced_whole_and_a_link_is_written_through() {
    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("earlier"), "earlier").unwrap();
    fs::hard_link(path("earlier"), path("a-depth.png")).unwrap();
    std::os::unix::fs::symlink("elsewhere", path("a-colour.png")).unwrap();
    json_of(folder.path(), "render builtin:chair -o a");
    assert_eq!(fs::read(path("earlier")).unwrap(), b"earlier");
    assert!(["a-depth.png", "elsewhere"].iter().all(|name| fs::read(path(name)).unwrap().starts_with(b"\x89PNG")));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
}

#[test]
fn every_mesh_that_takes_no_part_is_warned_of() {
    let folder = tempdir().unwrap();
    for name in ["chair/test/a.off", "loose.off"] {
        write_pyramid(&folder.path().join("set").join(name), 1.0);
    }
    fs::write(folder.path().join("set/chair/test/cut.off"), "OFF\n3").unwrap();
    for command in ["library build set --split test -o a.vlib", "study views set -o views", "study captures set"] {
        let (printed, warnings) = json_and_warnings_of(folder.path(), command);
        assert_eq!(printed["objects"], 1);
        assert!(warnings.contains("cut.off") && warnings.contains("loose.off"), "{command}: {warnings}");
    }
}

#[test]
fn the_manual_lists_only_commands_and_options_that_exist() {
    let page = fs::read_to_string(in_checkout("docs/command-line.md")).unwrap();
    let usages: Vec<_> = page.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    assert!(usages.len() > 10);
    for usage in usages {
        let command: Vec<_> = usage.split(' ').take_while(|word| word.starts_with(char::is_lowercase)).collect();
        let help = run(&std::env::temp_dir(), &format!("{} --help", command.join(" ")));
        assert!(help.status.success(), "{usage}");
        let help = String::from_utf8(help.stdout).unwrap();
        let mut options = usage.split([' ', '[', ']']).filter(|word| word.starts_with('-'));
        assert!(options.all(|option| help.split([' ', ',']).any(|word| word == option)), "{usage}");
    }
}
