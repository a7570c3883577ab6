//! Every parser and stored format, for libFuzzer and for the seeded tests. A target reads some bytes, uses what it
//! read as the app would, and panics only on a bug.

pub mod captures;
pub mod meshes;
mod pages;
mod stored;

/// One reader.
pub struct Target {
    /// What `./run fuzz` calls it.
    pub name: &'static str,
    /// Inputs that it accepts.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Whether the bytes gave a result and not a message.
    pub accepts: fn(&[u8]) -> bool,
}

pub const TARGETS: &[Target] = &[
    Target { name: "off", seeds: meshes::off_seeds, accepts: |bytes| meshes::mesh("a.off", bytes) },
    Target { name: "obj", seeds: || vec![meshes::OBJ.into()], accepts: |bytes| meshes::mesh("a.obj", bytes) },
    Target { name: "stl", seeds: meshes::stl_seeds, accepts: |bytes| meshes::mesh("a.stl", bytes) },
    Target { name: "ply", seeds: meshes::ply_seeds, accepts: |bytes| meshes::mesh("a.ply", bytes) },
    Target { name: "gltf", seeds: meshes::gltf_seeds, accepts: |bytes| meshes::mesh("a.gltf", bytes) },
    Target { name: "mtl", seeds: || vec![meshes::MTL.into()], accepts: meshes::materials },
    Target { name: "texture", seeds: meshes::texture_seeds, accepts: meshes::texture },
    Target { name: "zip", seeds: meshes::zip_seeds, accepts: meshes::zip },
    Target { name: "pcd", seeds: captures::pcd_seeds, accepts: |bytes| captures::frame("a.pcd", bytes) },
    Target { name: "npy", seeds: captures::npy_seeds, accepts: |bytes| captures::frame("a.npy", bytes) },
    Target { name: "depth-png", seeds: captures::png_seeds, accepts: |bytes| captures::frame("a.png", bytes) },
    Target { name: "bop", seeds: captures::folder_seeds, accepts: captures::folder },
    Target { name: "camera", seeds: captures::camera_seeds, accepts: captures::camera },
    Target { name: "npz", seeds: stored::npz_seeds, accepts: stored::npz },
    Target { name: "vlib", seeds: stored::library_seeds, accepts: stored::model },
    Target { name: "taught", seeds: stored::taught_seeds, accepts: stored::model },
    Target { name: "vnet", seeds: stored::learned_seeds, accepts: stored::model },
    Target { name: "vdet", seeds: stored::detector_seeds, accepts: stored::detector },
    Target { name: "plan", seeds: stored::plan_seeds, accepts: stored::plan },
    Target { name: "report", seeds: stored::report_seeds, accepts: stored::report },
    Target { name: "link", seeds: pages::link_seeds, accepts: pages::link },
    Target { name: "project", seeds: pages::project_seeds, accepts: pages::project },
    Target { name: "lesson", seeds: pages::lesson_seeds, accepts: pages::lesson },
    Target { name: "hand-in", seeds: pages::hand_in_seeds, accepts: pages::hand_in },
];
