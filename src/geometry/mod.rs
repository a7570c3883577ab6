//! Meshes, cameras and the places from which an object is seen.
//!
//! The world is right-handed with Z up. Trigonometry goes through `libm`, so that a browser and a native build
//! compute the same bits.

mod camera;
mod mesh;
mod object;
mod ring;
mod simplification;
mod sphere;
mod surface;
mod tessellation;
mod texture;
mod unit;
mod viewpoint;

pub use camera::{Camera, Intrinsics};
pub(crate) use mesh::last_vertex;
pub use mesh::{Bounds, Measures, Mesh, MeshError, Rgb, is_usable};
pub use object::{Object, UpAxis};
pub use ring::Ring;
pub use sphere::ViewSphere;
pub use surface::{Corner, Surface};
pub use texture::{Patch, Sampler, Skin, Texture, TexturePoint, Wrap};
pub use unit::Unit;
pub use viewpoint::{Azimuth, Viewpoint};
