//! The views that the learned model is trained on. None is shown twice.

use crate::geometry::{Azimuth, Camera, Intrinsics, Object, UpAxis, Viewpoint};
use crate::observation::Classifier;
use crate::random::Generator;
use crate::sensor::{Frame, Window, kinect_noise, occlude};
use crate::shapes::{generated_part, generated_sculpture};
use nalgebra::{Matrix3, Rotation3, Vector3};
use rand::RngExt;
use rand::seq::IndexedRandom;
use strum::VariantArray;

/// The shares of views that show a known class not upright, and an object of no known class.
const TIPPED: f32 = 0.09;
const STRANGE: f32 = 0.09;
/// Each axis is stretched by up to e to this power, so that no proportion is learned by heart.
const STRETCH: f32 = 0.2;
/// The share of views that pass through a simulated sensor's frame, with its noise and occlusions.
const SPOILT: f64 = 0.3;
/// The deviation, in degrees, of the Gaussian that shares a view out among the nearest viewpoints.
const BLUR: f32 = 9.0;

/// How many objects of no class are generated.
const STRANGERS: u64 = 2400;

/// What there is to learn from.
pub struct Stock<'a> {
    pub(super) classes: Vec<Vec<&'a Object>>,
    /// For each class, whether it is X or Y that can be mirrored without turning its front to the back.
    sideways: Vec<usize>,
    strangers: Vec<Object>,
}

/// A view, and the probability that the network should give each output.
pub struct Example {
    pub window: Window,
    pub target: Vec<f32>,
}

impl<'a> Stock<'a> {
    /// Takes objects with their classes' numbers. Within a class all are upright and face the same way.
    pub fn new(objects: impl Iterator<Item = (usize, &'a Object)>) -> Self {
        let mut classes = Vec::new();
        for (class, object) in objects {
            classes.resize(classes.len().max(class + 1), Vec::new());
            classes[class].push(object);
        }
        // Vertices crowd towards a class's front or back, and towards neither of its sides.
        let lean = |objects: &[&Object], axis: usize| {
            let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len() as f32;
            objects.iter().map(|object| mean(&object.coordinates()[axis])).sum::<f32>().abs()
        };
        let sideways = classes.iter().map(|objects| usize::from(lean(objects, 1) < lean(objects, 0))).collect();
        let stranger = |seed| if seed % 3 == 0 { generated_sculpture(seed) } else { generated_part(seed, 0) };
        let strangers = (0..STRANGERS).map(|seed| Object::new(&stranger(seed), UpAxis::Z)).collect();
        Self { classes, sideways, strangers }
    }

    /// Draws a view. Classes are equally likely, however many objects they have.
    pub(super) fn draw(&self, random: &mut Generator) -> Example {
        let (luck, class) = (random.random::<f32>(), random.random_range(0..self.classes.len()));
        let object =
            if luck < STRANGE { self.strangers.choose(random) } else { self.classes[class].choose(random).copied() };
        let object = object.expect("no class is empty");
        let pitches = match random.random_range(0..100_u32) {
            0..48 => 25.0..35.0,
            48..94 => 5.0..65.0,
            _ => -20.0..90.0,
        };
        let viewpoint = Viewpoint::new(random.random_range(0.0..360.0), random.random_range(pitches));

        let mut target = vec![0.0; Classifier::outputs(self.classes.len())];
        let [.., tipped, strange] = target.as_mut_slice() else { unreachable!("there are two further outputs") };
        let turn = if luck < STRANGE {
            *strange = 1.0;
            UpAxis::VARIANTS.choose(random).expect("there are axes").rotation()
        } else if luck < STRANGE + TIPPED {
            *tipped = 1.0;
            tip(random)
        } else {
            let shares = viewpoint_shares(viewpoint.azimuth);
            target[class * shares.len()..][..shares.len()].copy_from_slice(&shares);
            Rotation3::identity()
        };
        Example {
            window: view(object, turn.matrix() * stretch(self.sideways[class], random), viewpoint, random),
            target,
        }
    }
}

/// How a file's object lies when the wrong axis is taken for up.
fn tip(random: &mut Generator) -> Rotation3<f32> {
    let wrong: Vec<_> = UpAxis::VARIANTS.iter().filter(|&&axis| axis != UpAxis::Z).collect();
    let heading: f32 = if random.random_bool(0.4) { random.random_range(0.0..360.0) } else { 0.0 };
    wrong.choose(random).expect("there are axes").rotation() * Azimuth::new(heading).rotation()
}

fn stretch(mirrored: usize, random: &mut Generator) -> Matrix3<f32> {
    let mut factors = Vector3::from_fn(|_, _| libm::expf(random.random_range(-STRETCH..STRETCH)));
    factors /= factors.mean();
    factors[mirrored] *= if random.random() { 1.0 } else { -1.0 };
    Matrix3::from_diagonal(&factors)
}

fn viewpoint_shares(azimuth: Azimuth) -> Vec<f32> {
    let weight = |viewpoint: Viewpoint| libm::expf(-(azimuth.turn_from(viewpoint.azimuth) / BLUR).powi(2) / 2.0);
    let total: f32 = Classifier::ring().viewpoints().map(weight).sum();
    // Vanishing shares would be denormal in the gradient, which is slow.
    Classifier::ring().viewpoints().map(weight).map(|weight| if weight > 1e-6 { weight / total } else { 0.0 }).collect()
}

fn view(object: &Object, shape: Matrix3<f32>, viewpoint: Viewpoint, random: &mut Generator) -> Window {
    let distance = Camera::DISTANCE * libm::expf(random.random_range(-0.15..0.35));
    // Most frames are smaller than a Kinect's, which is quicker, and is how a small or far object looks.
    let side = if random.random_bool(0.08) { 400 } else { random.random_range(80..240) };
    let mut camera = Camera::orbiting(Intrinsics::around_unit_sphere_from(side, 0.9 * distance), viewpoint, distance);
    // Projection only multiplies by this matrix, so folding the shape into it saves copying the mesh.
    let rotation = &mut camera.camera_from_world.rotation;
    *rotation = Rotation3::from_matrix_unchecked(rotation.matrix() * shape);
    if !random.random_bool(SPOILT) {
        return Window::render(object, &camera);
    }
    let mut frame = Frame::render_depth(object, &camera);
    if random.random_bool(0.3) {
        remove_foot(&mut frame, viewpoint, random.random_range(0.0..0.07));
    }
    if random.random_bool(0.45) {
        occlude(&mut frame.depth, random.random_range(0.0..0.45), random);
    }
    if random.random_bool(0.7) {
        let strongest = (side as f32 / 240.0).min(1.3);
        frame.depth = kinect_noise(&frame, random.random_range(0.25..1.0) * strongest, random);
    }
    Window::crop(&frame)
}

/// Removes what lies within `height` of the lowest point in sight, as removing a floor does.
fn remove_foot(frame: &mut Frame, viewpoint: Viewpoint, height: f32) {
    let (sin, cos) = libm::sincosf(viewpoint.elevation.to_radians());
    let rays: Vec<f32> =
        (0..frame.depth.height()).map(|row| frame.intrinsics.ray(0.0, row as f32).y * cos + sin).collect();
    let drop = |row: usize| frame.depth.row(row).iter().fold(0.0_f32, |most, z| most.max(z * rays[row]));
    let lowest = (0..rays.len()).map(drop).fold(0.0, f32::max);
    for (row, ray) in rays.into_iter().enumerate() {
        frame.depth.row_mut(row).iter_mut().filter(|z| **z * ray > lowest - height).for_each(|z| *z = 0.0);
    }
}
