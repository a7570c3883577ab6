//! The formats that Vantage itself writes, and those in which researchers give it their results.

use serde_json::Value;
use std::io::Cursor;
use std::sync::LazyLock;
use strum::VariantArray;
use vantage::detection::Network;
use vantage::formats::{Archive, ArchiveWriter, Files, NpzWriter};
use vantage::fusion::{DEFAULT_SIGMA, Observation, Scheme};
use vantage::geometry::{Camera, Object, Unit, UpAxis, Viewpoint};
use vantage::observation::{Entry, Library, Scale, Setup, Specimen, Taught};
use vantage::recognition::{LearnedModel, Recogniser};
use vantage::sensor::Window;
use vantage::shapes::Shape;
use vantage::study::{fusion, olive};

/// The input is the `.npy` file of the scores, since a zip's checksums would turn away nearly every mutation.
pub fn npz(bytes: &[u8]) -> bool {
    let names = ["a".to_owned(), "b".to_owned()];
    let npy = npy_of(NpzWriter::default().strings("a", &names));
    let accepted = [("scores", "objects"), ("descriptors", "objects"), ("objects", "scores")].map(|(fuzzed, other)| {
        let mut archive = ArchiveWriter::default();
        for (name, bytes) in [(fuzzed, bytes), (other, &npy), ("classes", &npy)] {
            archive.add(&format!("{name}.npy"), bytes);
        }
        fusion::OwnModel::from_npz("a.npz", &archive.finish()).is_ok()
    });
    accepted.contains(&true)
}

fn npy_of(writer: NpzWriter) -> Vec<u8> {
    Archive::new(Cursor::new(writer.finish())).unwrap().read("a.npy").unwrap()
}

pub fn npz_seeds() -> Vec<Vec<u8>> {
    vec![npy_of(NpzWriter::default().numbers("a", &[2, 3, 2], [0.5; 12]))]
}

/// Mends the checksum that follows a header of `header` bytes, so that mutations reach what lies behind it.
fn with_checksum(bytes: &[u8], header: usize) -> Vec<u8> {
    let Some(body) = bytes.get(header + 4..) else { return bytes.to_vec() };
    [&bytes[..header], &crc32fast::hash(body).to_le_bytes(), body].concat()
}

static CHAIR: LazyLock<Object> = LazyLock::new(|| Object::new(&Shape::Chair.mesh(&[]), UpAxis::Z));

/// A view library, a taught library or a learned model, which then has to give a verdict.
pub fn model(bytes: &[u8]) -> bool {
    static WINDOW: LazyLock<Window> =
        LazyLock::new(|| Window::render(&CHAIR, &Camera::kinect(Viewpoint::new(20.0, 30.0))));
    let Ok(recogniser) = Recogniser::from_bytes(&with_checksum(bytes, 12)) else { return false };
    let sighting = recogniser.sight(WINDOW.clone(), Scale::METRES, Viewpoint::new(20.0, 30.0));
    let views = [0.0, 90.0]
        .map(|degrees| Observation { likelihood: &sighting.likelihood, azimuth: Viewpoint::new(degrees, 0.0).azimuth });
    for &scheme in Scheme::VARIANTS {
        recogniser.profile().verdict(scheme, DEFAULT_SIGMA, &views, sighting.strangeness.as_slice());
    }
    recogniser.profile().best_place(&views);
    recogniser.neighbours(&WINDOW, 2);
    true
}

pub fn learned_seeds() -> Vec<Vec<u8>> {
    vec![LearnedModel::shipped().to_bytes()]
}

pub fn taught_seeds() -> Vec<Vec<u8>> {
    let specimens = vec![Specimen::new("a.off".to_owned(), "chair".to_owned(), &CHAIR, Scale::METRES)];
    vec![Taught { specimens, kept_size: Some(Unit::Millimetre) }.to_bytes()]
}

pub fn library_seeds() -> Vec<Vec<u8>> {
    let mut setup = Setup::default();
    setup.ring.size = 2;
    let objects = vec![Entry { name: "a".to_owned(), class: 0, codes: vec![7; 2 * setup.descriptor.length()] }];
    vec![
        Library { setup, credit: "c".to_owned(), classes: vec!["chair".to_owned()], objects, pictures: vec![] }
            .to_bytes(),
    ]
}

pub fn detector(bytes: &[u8]) -> bool {
    Network::from_bytes(bytes).is_ok()
}

pub fn detector_seeds() -> Vec<Vec<u8>> {
    vec![include_bytes!("../../static/detector.vdet").to_vec()]
}

pub fn plan(bytes: &[u8]) -> bool {
    olive::OwnPlan::from_json(bytes).is_ok()
}

pub fn plan_seeds() -> Vec<Vec<u8>> {
    let by_part = r#"{"gear": {"views": [{"azimuth": -1e3, "elevation": 85}], "captures": 12}}"#;
    vec![r#"[{"azimuth": 30, "elevation": 45}]"#.into(), by_part.into()]
}

pub fn report(bytes: &[u8]) -> bool {
    fusion::Report::from_json(bytes).map(|report| report.to_json()).is_ok()
        | olive::Report::from_json(bytes).map(|report| report.to_json()).is_ok()
        | olive::CrossCheck::from_json(bytes).is_ok()
}

/// The shipped reports, with every long list cut short.
pub fn report_seeds() -> Vec<Vec<u8>> {
    fn shorten(value: &mut Value) {
        match value {
            Value::Array(items) => {
                if items.len() > 4 {
                    items.truncate(1);
                }
                items.iter_mut().for_each(shorten);
            }
            Value::Object(fields) => fields.values_mut().for_each(shorten),
            _ => {}
        }
    }
    let shipped = [
        include_str!("../../static/studies/fusion-wavelet-split.json"),
        include_str!("../../static/studies/olive-tless.json"),
        include_str!("../../static/studies/olive-faster-rcnn.json"),
    ];
    let shortened = |text| {
        let mut report = serde_json::from_str(text).unwrap();
        shorten(&mut report);
        report.to_string().into()
    };
    shipped.into_iter().map(shortened).collect()
}
