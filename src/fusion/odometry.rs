//! What a moving sensor believes about its own place (section 2.2).

use crate::geometry::Azimuth;
use crate::random::Generator;
use rand::RngExt;
use rand_distr::StandardNormal;

/// The azimuths that a sensor reports when each move is measured with a Gaussian error of `noise` degrees.
/// It starts at zero, since it does not know where the object's front is.
pub fn odometry(path: &[Azimuth], noise: f32, generator: &mut Generator) -> Vec<Azimuth> {
    let mut drift = 0.0;
    let reported = path.iter().map(|azimuth| {
        let reported = Azimuth::new(azimuth.turn_from(path[0]) + drift);
        drift += noise * generator.sample::<f32, _>(StandardNormal);
        reported
    });
    reported.collect()
}
