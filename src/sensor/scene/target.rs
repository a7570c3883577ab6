//! The object that the person has picked in one frame, found again in the others.

use super::view::surface;
use super::{CapturedView, Scene, upright};
use crate::first_largest;
use crate::geometry::{Azimuth, Mesh};
use crate::sensor::Exposure;
use nalgebra::{IsometryMatrix3, Point3, Rotation3, Vector3};

/// Another view shows sides that the first did not, up to this many of the first's radii from its centre.
const UNSEEN_REACH: f32 = 2.0;
/// Without poses, the same object is expected to measure the same height to within this share.
const HEIGHT_TOLERANCE: f32 = 0.15;

/// A thing that has been picked.
#[derive(Debug, Clone, PartialEq)]
pub struct Target {
    height: f32,
    place: Option<Place>,
}

/// A ball around what the first view shows, and the way up, in the world of the poses.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Place {
    centre: Point3<f32>,
    radius: f32,
    up: Vector3<f32>,
}

impl Target {
    /// Picks a thing by its place in [`Scene::things`].
    pub fn new(exposure: &Exposure, scene: &Scene, thing: usize) -> Self {
        let place = |world_from_camera: IsometryMatrix3<f32>| {
            let points = || scene.pixels_of(thing).map(|pixel| exposure.point(pixel));
            let centre = points().sum::<Vector3<f32>>() / scene.things[thing].pixels as f32;
            let radius = first_largest(points().map(|point| (point - centre).norm())).1;
            let up = world_from_camera * Vector3::from(scene.up);
            Place { centre: world_from_camera * Point3::from(centre), radius, up }
        };
        Self { height: scene.things[thing].height, place: exposure.world_from_camera.map(place) }
    }

    /// Segments another frame, and gives the thing that is the target, with its view. `None` if there is none.
    pub fn view_in(&self, exposure: &Exposure, level: usize) -> Option<(usize, CapturedView)> {
        let posed = self.place.zip(exposure.world_from_camera);
        let scene = Scene::new(exposure, posed.map(|(place, pose)| pose.inverse_transform_vector(&place.up)), level);
        let thing = self.find(exposure, &scene)?;
        Some((thing, self.view_of(self.pixels_within(UNSEEN_REACH, exposure, &scene, thing), exposure, &scene)))
    }

    /// Which thing of another frame it is: with poses the one that most fills its place, and without them the most
    /// prominent one of about its height.
    fn find(&self, exposure: &Exposure, scene: &Scene) -> Option<usize> {
        let merit = |thing: usize| {
            if self.place.is_some() {
                return self.pixels_within(1.0, exposure, scene, thing).count() as f32;
            }
            let misfit = (scene.things[thing].height / self.height - 1.0) / HEIGHT_TOLERANCE;
            if misfit.abs() < 3.0 { scene.things[thing].prominence * libm::expf(-misfit * misfit) } else { 0.0 }
        };
        let (thing, merit) = first_largest((0..scene.things.len()).map(merit));
        (merit > 0.0).then_some(thing)
    }

    /// The view of it, in the frame where it was picked. Without poses the azimuth is unknown, and given as zero.
    pub fn view(&self, exposure: &Exposure, scene: &Scene, thing: usize) -> CapturedView {
        self.view_of(scene.pixels_of(thing), exposure, scene)
    }

    /// The side of it that the same frame shows, in metres from the camera and with Z up.
    pub fn surface(&self, exposure: &Exposure, scene: &Scene, thing: usize) -> Mesh {
        surface(exposure, scene.pixels_of(thing), self.upright_from_camera(exposure, scene))
    }

    fn view_of(&self, pixels: impl Iterator<Item = usize>, exposure: &Exposure, scene: &Scene) -> CapturedView {
        let mut view = CapturedView::new(exposure, pixels, self.upright_from_camera(exposure, scene));
        if self.place.is_none() {
            view.viewpoint.azimuth = Azimuth::default();
        }
        view
    }

    fn upright_from_camera(&self, exposure: &Exposure, scene: &Scene) -> Rotation3<f32> {
        let posed = self.place.zip(exposure.world_from_camera);
        posed.map_or_else(|| upright(scene.up.into()), |(place, pose)| upright(place.up) * pose.rotation)
    }

    /// The pixels of a thing that lie within some radii of the target's place: all of them, without poses.
    fn pixels_within(
        &self,
        radii: f32,
        exposure: &Exposure,
        scene: &Scene,
        thing: usize,
    ) -> impl Iterator<Item = usize> {
        let in_camera = |(place, pose): (Place, IsometryMatrix3<f32>)| {
            (pose.inverse_transform_point(&place.centre).coords, radii * place.radius)
        };
        let ball = self.place.zip(exposure.world_from_camera).map(in_camera);
        let is_inside =
            move |&pixel: &usize| ball.is_none_or(|(at, reach)| (exposure.point(pixel) - at).norm() <= reach);
        scene.pixels_of(thing).filter(is_inside)
    }
}
