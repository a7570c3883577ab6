//! The built-in objects: sound meshes at any setting.

use strum::VariantArray;
use vantage::shapes::Shape;

#[test]
fn missing_and_wild_values_are_mended() {
    for &shape in Shape::VARIANTS {
        let default = shape.mesh(&shape.defaults());
        assert!(shape.mesh(&[]) == default && shape.mesh(&[f32::NAN; 9]) == default, "{shape}");
        let largest: Vec<f32> = shape.sliders().iter().map(|slider| slider.max).collect();
        assert!(shape.mesh(&[f32::INFINITY; 9]) == shape.mesh(&largest), "{shape}");
    }
}
