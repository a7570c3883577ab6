//! The small modelling kit that every shape is made from. Angles are degrees.
//!
//! A [`Model`] is a heap of closed [`Solid`]s that may overlap. A solid shares its vertices between neighbouring
//! faces, so a viewer can shade curves smoothly and find edges by their angle.

mod model;
mod outline;
mod solid;
mod stock;

pub use model::Model;
pub use outline::{Outline, arc, circle, fillet, fillet_loop, inset, level, polar, rounded_rectangle, shifted, steps};
pub use solid::{Solid, extrude, lathe, lathe_loop, loft, loft_loop, sweep};
pub use stock::{board, cushion, cylinder, pillow, rounded_box, slab, tapered_leg, tube};
