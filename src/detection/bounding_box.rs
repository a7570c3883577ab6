//! Boxes in an image, and non-maximum suppression.

use serde::{Deserialize, Serialize};

/// An upright box in pixels. As in COCO, the image's upper left corner is (0, 0) and its first pixel ends at (1, 1).
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct BoundingBox {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// Pixels across.
    pub width: f32,
    /// Pixels down.
    pub height: f32,
}

impl BoundingBox {
    /// A box of a width and height about a point.
    pub fn around([x, y]: [f32; 2], [width, height]: [f32; 2]) -> Self {
        Self { x: x - width / 2.0, y: y - height / 2.0, width, height }
    }

    /// The middle.
    pub fn centre(self) -> [f32; 2] {
        [self.x + self.width / 2.0, self.y + self.height / 2.0]
    }

    /// Width times height.
    pub fn area(self) -> f32 {
        self.width * self.height
    }

    /// The area that two boxes share.
    pub fn intersection(self, other: Self) -> f32 {
        let across = (self.x + self.width).min(other.x + other.width) - self.x.max(other.x);
        let down = (self.y + self.height).min(other.y + other.height) - self.y.max(other.y);
        across.max(0.0) * down.max(0.0)
    }

    /// Intersection over union.
    ///
    /// ```
    /// use vantage::detection::BoundingBox;
    /// let square = |x| BoundingBox { x, y: 0.0, width: 3.0, height: 3.0 };
    /// assert_eq!(square(0.0).iou(square(1.0)), 0.5);
    /// ```
    pub fn iou(self, other: Self) -> f32 {
        let shared = self.intersection(other);
        shared / (self.area() + other.area() - shared).max(f32::MIN_POSITIVE)
    }

    /// What takes this box to `target`, as R-CNN puts it: shifts in its own sides, and logarithms of growth.
    pub fn offsets_to(self, target: Self) -> [f32; 4] {
        let ([x, y], [to_x, to_y]) = (self.centre(), target.centre());
        let growth = [target.width / self.width, target.height / self.height].map(libm::logf);
        [(to_x - x) / self.width, (to_y - y) / self.height, growth[0], growth[1]]
    }

    /// The inverse of [`Self::offsets_to`], for growth of up to twentyfold either way.
    pub fn moved_by(self, [right, down, wider, taller]: [f32; 4]) -> Self {
        let ([x, y], growth) = (self.centre(), [wider, taller].map(|log| libm::expf(log.clamp(-3.0, 3.0))));
        let centre = [x + right * self.width, y + down * self.height];
        Self::around(centre, [self.width * growth[0], self.height * growth[1]])
    }
}

/// Non-maximum suppression: from the highest score down, keeps what overlaps nothing kept by more than `most_iou`.
pub fn suppress<T>(mut items: Vec<T>, most_iou: f32, scored_box: impl Fn(&T) -> (f32, BoundingBox)) -> Vec<T> {
    items.sort_by(|a, b| scored_box(b).0.total_cmp(&scored_box(a).0));
    let mut kept: Vec<T> = Vec::new();
    for item in items {
        if kept.iter().all(|other| scored_box(other).1.iou(scored_box(&item).1) <= most_iou) {
            kept.push(item);
        }
    }
    kept
}
