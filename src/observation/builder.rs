//! Making a library from labelled objects.

use super::{Entry, Library, Setup};
use crate::geometry::{Camera, Object};
use crate::sensor::{Image, Window, normals};
use std::collections::BTreeMap;

/// An object seen from the whole ring. Scans are the heavy part, and independent of each other.
pub struct Scan {
    codes: Vec<u8>,
    pictures: Vec<u8>,
}

impl Scan {
    /// Takes, describes and pictures every view.
    pub fn new(object: &Object, setup: Setup) -> Self {
        let mut scan = Self { codes: Vec::new(), pictures: Vec::new() };
        for viewpoint in setup.ring.viewpoints() {
            let window = Window::render(object, &Camera::kinect(viewpoint));
            scan.codes.extend(setup.codes(&window));
            scan.pictures.extend(picture(&window).pixels());
        }
        scan
    }
}

/// The window lit from its upper left, at every other pixel.
fn picture(window: &Window) -> Image<u8> {
    let normals = normals(&window.depth, &window.intrinsics);
    let step = Window::SIDE / Library::PICTURE_SIDE;
    Image::from_fn(Library::PICTURE_SIDE, Library::PICTURE_SIDE, |column, row| {
        let [x, y, z] = normals.each_ref().map(|channel| channel.at(column * step, row * step));
        let seen = window.depth.at(column * step, row * step) > 0.0;
        if seen { (95.0 - 60.0 * x - 120.0 * y - 85.0 * z).max(40.0) as u8 } else { 0 }
    })
}

#[derive(Default)]
struct Class {
    objects: Vec<(String, Vec<u8>)>,
    picture_sums: Vec<u32>,
}

/// Collects scans in any order; the library is the same.
#[derive(Default)]
pub struct LibraryBuilder {
    classes: BTreeMap<String, Class>,
}

impl LibraryBuilder {
    /// Adds an object.
    pub fn add(&mut self, class: &str, name: &str, scan: Scan) {
        let class = self.classes.entry(class.to_owned()).or_default();
        class.objects.push((name.to_owned(), scan.codes));
        class.picture_sums.resize(scan.pictures.len(), 0);
        class.picture_sums.iter_mut().zip(scan.pictures).for_each(|(sum, pixel)| *sum += u32::from(pixel));
    }

    /// The library of scans made with `setup`, or `None` if none was added.
    pub fn finish(self, setup: Setup, credit: String) -> Option<Library> {
        let mut library = Library { setup, credit, classes: Vec::new(), objects: Vec::new(), pictures: Vec::new() };
        for (class, (name, mut members)) in self.classes.into_iter().enumerate() {
            let count = members.objects.len() as u32;
            members.objects.sort();
            library.classes.push(name);
            library.pictures.extend(members.picture_sums.iter().map(|sum| (sum / count) as u8));
            library.objects.extend(members.objects.into_iter().map(|(name, codes)| Entry { name, class, codes }));
        }
        (!library.objects.is_empty()).then_some(library)
    }
}
