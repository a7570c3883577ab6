use crate::support::fixture;
use serde_json::{Value, from_value};
use strum::VariantArray;
use vantage::descriptor::{Descriptor, Wavelet, bilateral};
use vantage::geometry::Intrinsics;
use vantage::sensor::{Image, Window};

fn window(depth: impl Fn(f32, f32) -> f32) -> Window {
    Window {
        width: 1.0,
        intrinsics: Intrinsics { width: 128, height: 128, focal: 256.0, centre: [63.5; 2] },
        depth: Image::from_fn(128, 128, |column, row| depth(column as f32 - 63.5, row as f32 - 63.5)),
    }
}

#[test]
fn the_transform_agrees_with_pywavelets() {
    let mut expected = fixture::<Value>("recognition")["wavelets"].take();
    let image =
        Image::new(from_value(expected["width"].take()).unwrap(), from_value(expected["image"].take()).unwrap());
    for wavelet in Wavelet::VARIANTS {
        let levels: Vec<Vec<f32>> = from_value(expected["bands"][wavelet.to_string()].take()).unwrap();
        let mut approximation = image.clone();
        for (level, theirs) in (1..).zip(levels.chunks(4)) {
            let bands = wavelet.split(&approximation);
            for (ours, theirs) in bands.iter().zip(theirs) {
                assert_eq!(ours.pixels().len(), theirs.len());
                let close = |(ours, theirs): (&f32, &f32)| (ours * 2.0_f32.powi(level) - theirs).abs() < 2e-5;
                assert!(ours.pixels().iter().zip(theirs).all(close), "{wavelet}, level {level}");
            }
            approximation = bands[0].clone();
        }
    }
}

#[test]
fn the_descriptor_agrees_with_numpy_scipy_and_pywavelets() {
    let expected: Vec<f32> = from_value(fixture::<Value>("recognition")["descriptor"].take()).unwrap();
    let values = Descriptor::default().describe(&window(|x, y| {
        let dome = (900.0 - (x - 10.0).powi(2) - (y + 6.0).powi(2)).max(0.0).sqrt();
        if x.abs() < 55.0 && y.abs() < 47.0 { 2.0 + 0.002 * x - 0.003 * y - dome / 128.0 } else { 0.0 }
    }));
    assert_eq!((values.len(), expected.len()), (216, 216));
    for (index, (ours, theirs)) in values.iter().zip(&expected).enumerate() {
        // The bilateral filter approximates its Gaussian. This is still finer than the byte that stores a value.
        // A cube root magnifies errors near zero, so a slight skew is compared before it, against the band's spread.
        let slight_skew = index % 3 == 2 && (ours.powi(3) - theirs.powi(3)).abs() < 0.01 * expected[index - 1].powi(3);
        assert!(slight_skew || (ours - theirs).abs() < 0.04 * theirs.abs(), "value {index}: {ours} against {theirs}");
    }
}

#[test]
fn the_filter_calms_noise_and_keeps_steps_and_holes() {
    let clean = |x: f32, y: f32| if x.hypot(y) < 9.0 { 0.0 } else { 2.0 + 0.1 * x.signum() };
    let noisy = window(|x, y| clean(x, y) * (1.0 + 0.002 * ((x + y).rem_euclid(2.0) - 0.5)));
    for (filtered, clean) in bilateral(&noisy).pixels().iter().zip(window(clean).depth.pixels()) {
        assert!((filtered - clean).abs() <= 0.0003 * clean);
    }
}
