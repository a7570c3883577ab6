//! Small parts that every page uses.

mod bitmap;
mod controls;
mod dialog;
mod icon;
mod later;
mod notice;
mod scale;
mod text;

pub use bitmap::{Bitmap, Picture};
pub use controls::{Choice, Player, Progress, SeedInput, Slider};
pub use dialog::{CopyField, Dialog};
pub use icon::Icon;
pub use later::{Later, later};
pub use notice::Notice;
pub use scale::{Legend, class_colour, value_colour};
pub use text::{class_name, degrees, grouped, megabytes};
