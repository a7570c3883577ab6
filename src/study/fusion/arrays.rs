//! Views, descriptors and likelihoods for NumPy. The last two read back in as an own model.

use super::Run;
use crate::formats::{Label, NpzWriter};
use crate::geometry::Ring;
use crate::observation::decode;
use crate::sensor::Window;
use crate::study::Provenance;

/// Rises with any change to the arrays.
const FORMAT: f32 = 1.0;

fn begin(ring: Ring, provenance: &Provenance) -> NpzWriter {
    NpzWriter::default().numbers("format", &[], [FORMAT]).text("provenance", provenance.to_string()).numbers(
        "azimuths",
        &[ring.size],
        ring.viewpoints().map(|viewpoint| viewpoint.azimuth.degrees()),
    )
}

/// One object's `depth` (views, 128, 128) in window widths, with each window's `focal` length and `centre`.
pub fn views_npz(label: &Label, ring: Ring, windows: &[Window], provenance: &Provenance) -> Vec<u8> {
    let depth = windows.iter().flat_map(|window| window.depth.pixels()).copied();
    begin(ring, provenance)
        .text("object", label.to_string())
        .numbers("depth", &[windows.len(), Window::SIDE, Window::SIDE], depth)
        .numbers("focal", &[windows.len()], windows.iter().map(|window| window.intrinsics.focal))
        .numbers("centre", &[windows.len(), 2], windows.iter().flat_map(|window| window.intrinsics.centre))
        .finish()
}

impl Run {
    /// After the last stage: the library's and the queries' `descriptors` (objects, views, values) under the first
    /// request's settings. An object that is both is given as the library saw it.
    pub fn descriptors_npz(&self) -> Vec<u8> {
        let settings = self.requests[0].settings;
        let described = self.roster.subjects.iter().filter_map(|subject| {
            let codes = subject.codes(settings.library_capture()).or(subject.codes(settings.query_capture()))?;
            Some((subject.member.label.to_string(), codes))
        });
        let (objects, codes): (Vec<_>, Vec<_>) = described.unzip();
        let shape = [objects.len(), settings.setup.ring.size, settings.setup.descriptor.length()];
        self.begin_npz(&objects)
            .numbers("descriptors", &shape, codes.into_iter().flatten().copied().map(decode))
            .finish()
    }

    /// After the last stage of a run that keeps them: Eq. 1 under the first request's settings, as `scores`
    /// (queries, views, classes, viewpoints).
    pub fn likelihoods_npz(&self) -> Vec<u8> {
        let (search, labels) = (&self.searches[0], self.roster.labels());
        let objects: Vec<_> = search.queries.iter().map(|&object| labels[object].to_string()).collect();
        let viewpoints = self.requests[0].settings.setup.ring.size;
        let shape = [objects.len(), viewpoints, self.roster.classes().0.len(), viewpoints];
        let scores = search.scored.iter().flatten().flat_map(|scored| &scored.likelihoods).copied();
        self.begin_npz(&objects).numbers("scores", &shape, scores).finish()
    }

    fn begin_npz(&self, objects: &[String]) -> NpzWriter {
        begin(self.requests[0].settings.setup.ring, &self.provenance(self.requests[0]))
            .strings("objects", objects)
            .strings("classes", &self.roster.classes().0)
    }
}
