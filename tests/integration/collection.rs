//! Labelled meshes in folders and archives.

use std::io::{Cursor, Write};
use vantage::formats::{Archive, Collection, Files};
use zip::write::SimpleFileOptions;

fn sorted_out(paths: &[&str]) -> (Vec<String>, Vec<String>) {
    let collection = Collection::new(paths.iter().map(|&path| path.to_owned()).collect());
    let labels = collection.members.iter().map(|member| member.label.to_string()).collect();
    (labels, collection.skipped.into_iter().map(|skipped| skipped.path).collect())
}

#[test]
fn system_files_are_ignored_and_meshes_without_a_label_are_listed() {
    let (labels, skipped) = sorted_out(&[
        "Set/table/TEST/b.OFF",
        "Set/.DS_Store",
        "Set/README.txt",
        "Set/chair/",
        "__MACOSX/Set/chair/train/._a.off",
        "Set/chair/train/a.off",
        "Set/chair/train/a.stl",
        "Set/lamp\\c.obj",
        "Set/loose.off",
    ]);
    assert_eq!(labels, ["chair/train/a", "lamp/c", "table/test/b"]);
    assert_eq!(skipped, ["Set/loose.off", "Set/chair/train/a.stl"]);
}

#[test]
fn a_single_class_keeps_its_name() {
    assert_eq!(sorted_out(&["x/chair/train/a.off", "x/chair/test/b.off"]).0, ["chair/train/a", "chair/test/b"]);
    assert_eq!(sorted_out(&["chair/a.off"]).0, ["chair/a"]);
}

#[test]
fn a_damaged_archive_or_entry_is_refused() {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    writer.start_file("a", SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored)).unwrap();
    writer.write_all(b"contents").unwrap();
    let mut bytes = writer.finish().unwrap().into_inner();
    assert_eq!(Archive::new(Cursor::new(&bytes)).unwrap().read("a").unwrap(), b"contents");
    assert!(Archive::new(Cursor::new(&bytes[..bytes.len() / 2])).is_err());

    let start = bytes.windows(8).position(|window| window == b"contents").unwrap();
    bytes[start] = b'k';
    let error = Archive::new(Cursor::new(&bytes)).unwrap().read("a").unwrap_err();
    assert!(error.to_string().starts_with("cannot read a: "), "{error}");
}
