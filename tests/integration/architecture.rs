//! The library's modules against the table in `docs/architecture.md`.

use crate::support::in_checkout;
use std::fs;
use std::path::{Path, PathBuf};

/// The modules of the table, from the top.
fn documented() -> Vec<String> {
    let page = fs::read_to_string(in_checkout("docs/architecture.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with("The library")).unwrap();
    let cells = section.lines().filter_map(|row| row.split('|').nth(1));
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(String::from).collect()
}

/// The first name of every path that starts at `crate::`, outside comments.
fn roots_named(source: &str) -> Vec<String> {
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths
        .map(|path| path.trim().chars().take_while(|&letter| letter.is_alphanumeric() || letter == '_').collect())
        .collect()
}

fn sources_under(path: &Path) -> impl Iterator<Item = PathBuf> {
    let files = walkdir::WalkDir::new(path).into_iter().map(|entry| entry.unwrap().into_path());
    files.filter(|file| file.extension().is_some_and(|extension| extension == "rs"))
}

#[test]
fn every_path_from_the_crates_root_is_found() {
    let source = "use crate::{a, b::C};\n/// [`crate::d`]\nfn f() { crate::e_f::g(); }";
    assert_eq!(roots_named(source), ["a", "b", "e_f"]);
}

#[test]
fn a_module_uses_only_those_above_it() {
    let (modules, root) = (documented(), in_checkout("src"));
    let mut unseen = modules.clone();
    for file in sources_under(&root) {
        let module = file.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        if ["bin", "lib"].contains(&module) {
            continue;
        }
        let row = modules.iter().position(|name| name == module).unwrap_or_else(|| panic!("the table lacks {module}"));
        for used in roots_named(&fs::read_to_string(&file).unwrap()) {
            assert!(!modules[row + 1..].contains(&used), "{} uses {used}, which stands below it", file.display());
        }
        unseen.retain(|name| name != module);
    }
    assert!(unseen.is_empty(), "the table lists {unseen:?}, which the library lacks");
}
