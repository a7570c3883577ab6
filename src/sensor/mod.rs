//! A simulated RGB-D camera, and what is done to its frames before they are described.
//!
//! Rendering runs on the CPU so that no result depends on a graphics driver.

mod frame;
mod image;
mod noise;
mod normals;
mod projection;
mod rasteriser;
mod shading;
mod window;

pub use frame::Frame;
pub use image::Image;
pub use noise::{Disturbance, kinect_noise, occlude};
pub use normals::{Normals, normals};
pub use shading::UNPAINTED;
pub use window::Window;
