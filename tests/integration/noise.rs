use vantage::geometry::Intrinsics;
use vantage::random::generator;
use vantage::sensor::{Frame, Image, kinect_noise, occlude};
use vantage::study::statistics::{mean, standard_deviation};

fn frame(depth: impl Fn(usize, usize) -> f32) -> Frame {
    Frame { intrinsics: Intrinsics::KINECT, depth: Image::from_fn(640, 480, depth), colour: None }
}

#[test]
fn a_wall_has_the_axial_noise_of_nguyens_model() {
    for (z, strength, sigma) in [(1.0, 1.0, 0.001_884), (2.6, 1.0, 0.010_396), (2.6, 0.5, 0.005_198)] {
        let noisy = kinect_noise(&frame(|_, _| z), strength, &mut generator(1, "test"));
        let errors: Vec<f64> = noisy.pixels().iter().map(|depth| f64::from(depth - z)).collect();
        assert!(mean(&errors).abs() < 0.01 * sigma);
        assert!((standard_deviation(&errors) / sigma - 1.0).abs() < 0.01, "at {z} m");
    }
}

#[test]
fn an_edge_frays_by_the_lateral_noise_on_both_sides() {
    let noisy = kinect_noise(&frame(|_, row| if row < 240 { 2.0 } else { 0.0 }), 1.0, &mut generator(1, "test"));
    let seen = |row| noisy.row(row).iter().filter(|&&z| z > 0.0).count() as f32 / 640.0;
    // Φ(d / 0.8) for a pixel d inside the edge.
    for (row, expected) in [(230, 1.0), (238, 0.970), (239, 0.734), (240, 0.266), (241, 0.030), (250, 0.0)] {
        assert!((seen(row) - expected).abs() < 0.05, "row {row} has {}", seen(row));
    }
}

#[test]
fn occlusion_hides_its_share_from_one_side() {
    let disc = Image::from_fn(100, 100, |x, y| f32::from((x as f32 - 49.5).hypot(y as f32 - 49.5) < 40.0));
    let total = disc.pixels().iter().sum::<f32>();
    for seed in 0..8 {
        let mut half = disc.clone();
        occlude(&mut half, 0.5, &mut generator(seed, "test"));
        let left: Vec<_> = (0..10_000).filter(|&pixel| half.pixels()[pixel] > 0.0).collect();
        assert_eq!(left.len() as f32, total / 2.0);
        // A half disc's centroid lies 4r/3π from the centre.
        let centroid = |of: fn(usize) -> usize| left.iter().map(|&pixel| of(pixel) as f32).sum::<f32>() / (total / 2.0);
        let away = (centroid(|pixel| pixel % 100) - 49.5).hypot(centroid(|pixel| pixel / 100) - 49.5);
        assert!((away - 16.98).abs() < 0.2, "{away}");
    }
}
