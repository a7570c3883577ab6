//! The matrix product, convolutions and their gradients, against plain loops and finite differences.

use crate::support::seeded;
use nalgebra::DMatrix;
use proptest::prelude::*;
use rand::RngExt;
use vantage::detection::Network;
use vantage::network::{Layer, Matrix};
use vantage::random::generator;
use vantage::training::{Pretraining, Tape};

fn noise(rows: usize, columns: usize, seed: u64) -> Matrix {
    let mut random = generator(seed, "test");
    Matrix::new(columns, (0..rows * columns).map(|_| random.random_range(-1.0..1.0)).collect())
}

fn dense(matrix: &Matrix) -> DMatrix<f32> {
    DMatrix::from_row_slice(matrix.height(), matrix.width(), matrix.values())
}

fn layer(side: usize, inputs: usize, [kernel, stride, dilation]: [usize; 3]) -> Layer {
    Layer { side, inputs, outputs: 16, kernel, stride, dilation, rectified: false }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn products_match_nalgebra(rows in 1..11_usize, terms in 1..220_usize, vectors in 1..7_usize) {
        let (left, right) = (noise(rows, terms, 1), noise(terms, 16 * vectors, 2));
        prop_assert!((dense(&left.times(&right)) - dense(&left) * dense(&right)).amax() < 1e-4);
        let (tall, mut sum) = (noise(terms, rows, 3), noise(rows, 16 * vectors, 4));
        let expected = dense(&sum) + dense(&tall).transpose() * dense(&right);
        sum.add_transposed_product(&tall, &right);
        prop_assert!((dense(&sum) - expected).amax() < 1e-4);
    }
}

#[test]
fn a_product_has_the_bits_of_a_plain_loop() {
    let (left, right) = (noise(7, 200, 1), noise(200, 64, 2));
    for (row, product) in left.rows().zip(left.times(&right).rows()) {
        for (column, &value) in product.iter().enumerate() {
            assert_eq!(value, row.iter().zip(right.rows()).fold(0.0, |sum, (a, b)| sum + a * b[column]));
        }
    }
}

#[test]
fn convolutions_match_their_definition() {
    for shape @ [kernel, stride, dilation] in [[1, 1, 1], [3, 1, 1], [3, 2, 1], [4, 2, 1], [3, 1, 3]] {
        let layer = layer(8, 3, shape);
        let (maps, weights) = (noise(2 * 64, 3, 1), noise(layer.patch_length() + 1, 16, 2));
        let (outputs, across) = (layer.apply(&weights, &layer.patches(&maps)), 8 / stride);
        assert_eq!(outputs.height(), 2 * across * across);
        for (cell, output) in outputs.rows().enumerate() {
            let place = |index: usize, tap: usize| {
                (index * stride + tap * dilation).checked_sub((kernel - 1) / 2 * dilation).filter(|&place| place < 8)
            };
            let term = |index: usize| {
                let (y, x) =
                    (place(cell / across % across, index / 3 / kernel)?, place(cell % across, index / 3 % kernel)?);
                Some(maps.row(cell / (across * across) * 64 + y * 8 + x)[index % 3] * weights.row(index)[5])
            };
            let expected =
                weights.row(layer.patch_length())[5] + (0..layer.patch_length()).filter_map(term).sum::<f32>();
            assert!((output[5] - expected).abs() < 1e-5, "{shape:?}, cell {cell}");
        }
    }
}

#[test]
fn gradients_match_finite_differences() {
    let layers = [Layer { rectified: true, ..layer(8, 16, [3, 2, 1]) }, layer(4, 16, [3, 1, 2])];
    let variables = [noise(145, 16, 1), noise(145, 16, 2), noise(64, 16, 3)];
    let by_outputs = noise(16, 16, 4);
    let record = |variables: &[Matrix; 3]| Tape::record(&layers, &variables[..2], &variables[2]);
    let mut gradients = vec![Matrix::zeros(145, 16); 2];
    let transposed: Vec<_> = variables[..2].iter().map(Tape::transpose).collect();
    let by_input = record(&variables).backward(by_outputs.clone(), &transposed, &mut gradients);
    gradients.extend(by_input);
    for (which, gradient) in gradients.iter().enumerate() {
        let direction = noise(gradient.height(), 16, 5);
        let loss = |step: f32| {
            let mut moved = variables.clone();
            moved[which].add_scaled(step, &direction);
            dense(record(&moved).outputs()).dot(&dense(&by_outputs))
        };
        let (measured, claimed) = ((loss(1e-3) - loss(-1e-3)) / 2e-3, dense(gradient).dot(&dense(&direction)));
        assert!((measured - claimed).abs() < 0.01 * claimed.abs() + 0.2, "{which}: {measured} against {claimed}");
    }
}

#[test]
fn pretraining_repeats_from_its_seed_and_writes_weights_that_load() {
    let weights_after = |steps: usize| {
        let mut training = Pretraining::new(3);
        for step in 0..steps {
            assert!(training.step(step, 100, |shards, work| shards.map(work).collect()).identity.is_finite());
        }
        training.network().to_bytes()
    };
    let trained = weights_after(1);
    assert!(trained == weights_after(1) && trained != weights_after(0));
    assert_eq!(Network::from_bytes(&trained).unwrap().to_bytes().len(), trained.len());
}
