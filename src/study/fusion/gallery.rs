//! The views that queries are matched with, and the duplicates among them.

use crate::observation::{Index, canberra, decode};
use serde::{Deserialize, Serialize};

/// Two views look the same if their Canberra distance, divided by the number of values, is under this. It is about
/// what one step of the byte code in every value would give.
const SAME_VIEW: f32 = 0.05;

/// The library's descriptors, as they are sent to each worker once for a whole stage.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Gallery {
    pub(super) classes: usize,
    pub(super) viewpoints: usize,
    /// Each object's class.
    pub(super) members: Vec<usize>,
    /// Their descriptors, object by object and viewpoint by viewpoint.
    #[serde(with = "serde_bytes")]
    pub(super) codes: Vec<u8>,
}

impl Gallery {
    /// Values a view.
    fn length(&self) -> usize {
        self.codes.len() / (self.members.len() * self.viewpoints).max(1)
    }

    fn object(&self, object: u32) -> &[u8] {
        let size = self.length() * self.viewpoints;
        &self.codes[object as usize * size..][..size]
    }

    pub(super) fn index(&self) -> Index {
        let objects = (0..).zip(&self.members).map(|(object, &class)| (class, self.object(object)));
        Index::new(self.classes, self.viewpoints, self.length(), objects)
    }

    /// The other objects, of any class, that look the same as `object` from the whole ring after some turn. That holds
    /// for a copy whatever its name, format, scale, heading or triangulation, and needs no mesh.
    pub(super) fn duplicates(&self, index: &Index, object: u32) -> Vec<u32> {
        let limit = SAME_VIEW * self.length() as f32;
        // A search gives one view a state, so it is repeated without the finds until it has no more.
        let mut alike = vec![object];
        loop {
            let nearest = index.search(&[&self.object(object)[..self.length()]], &alike).remove(0);
            let before = alike.len();
            alike.extend(nearest.iter().filter(|view| view.distance < limit).map(|view| view.object));
            if alike.len() == before {
                break;
            }
        }
        alike.sort_unstable();
        alike.dedup();
        alike.retain(|&other| other != object);
        if alike.is_empty() {
            return alike;
        }

        let values = |object| self.object(object).iter().copied().map(decode).collect::<Vec<f32>>();
        let ours = values(object);
        alike.retain(|&other| {
            let theirs = values(other);
            (0..self.viewpoints).any(|turn| {
                let turned = theirs.chunks(self.length()).cycle().skip(turn);
                ours.chunks(self.length()).zip(turned).all(|(a, b)| canberra(a, b) < limit)
            })
        });
        alike
    }
}
