//! A simulated RGB-D camera, and what is done to its frames before they are described.
//!
//! Rendering runs on the CPU so that no result depends on a graphics driver.

mod exposure;
mod floor;
mod frame;
mod image;
mod noise;
mod normals;
mod projection;
mod rasteriser;
mod scene;
mod shading;
mod splat;
mod window;

pub use exposure::{Exposure, Lens};
pub use floor::capture_on_floor;
pub use frame::Frame;
pub use image::Image;
pub use noise::{Disturbance, kinect_noise, occlude};
pub use normals::{Normals, normals};
pub(crate) use scene::median;
pub use scene::{CapturedView, Region, Scene, Target, Thing};
pub use shading::UNPAINTED;
pub use splat::{FEWEST_POINTS, splat};
pub use window::Window;
