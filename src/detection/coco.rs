//! Scenes in the COCO format, for training any other detector.

use super::{BoundingBox, Scene};
use crate::formats::{ArchiveWriter, colour_png};
use serde_json::json;

/// A zip of `annotations.json` and `images/000001.png` onwards. Each scene comes with its part's place in `names`.
/// Images and categories are numbered from 1.
pub fn coco_archive(names: &[&str], scenes: impl IntoIterator<Item = (usize, Scene)>) -> Vec<u8> {
    let mut archive = ArchiveWriter::default();
    let (mut images, mut annotations) = (Vec::new(), Vec::new());
    for (id, (class, Scene { image, truth })) in (1_u32..).zip(scenes) {
        let (name, BoundingBox { x, y, width, height }) = (format!("{id:06}.png"), truth);
        archive.add(&format!("images/{name}"), &colour_png(&image));
        images.push(json!({ "id": id, "file_name": name, "width": image.width(), "height": image.height() }));
        annotations.push(json!({
            "id": id, "image_id": id, "category_id": class + 1,
            "bbox": [x, y, width, height], "area": truth.area(), "iscrowd": 0,
        }));
    }
    let categories: Vec<_> = (1_u32..).zip(names).map(|(id, name)| json!({ "id": id, "name": name })).collect();
    let info = json!({ "description": "Rendered views on cluttered backgrounds, made by Vantage", "version": "1" });
    let index =
        json!({ "info": info, "licenses": [], "images": images, "annotations": annotations, "categories": categories });
    archive.add("annotations.json", index.to_string().as_bytes());
    archive.finish()
}
