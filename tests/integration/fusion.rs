use crate::support::seeded;
use proptest::prelude::*;
use rand::RngExt;
use strum::VariantArray;
use vantage::fusion::{Calibration, Fused, Observation, Scheme, odometry};
use vantage::geometry::Azimuth;
use vantage::observation::Likelihood;
use vantage::random::generator;

const CLASSES: usize = 3;

fn likelihoods(seed: u64, views: usize, viewpoints: usize) -> Vec<Likelihood> {
    let mut random = generator(seed, "");
    let view =
        |_| Likelihood::from_distances(viewpoints, (0..CLASSES * viewpoints).map(|_| random.random_range(1.0..9.0)));
    (0..views).map(view).collect()
}

fn fuse(scheme: Scheme, likelihoods: &[Likelihood], azimuths: &[f32], sigma: f32) -> Option<Fused> {
    let views = likelihoods
        .iter()
        .zip(azimuths)
        .map(|(likelihood, &angle)| Observation { likelihood, azimuth: Azimuth::new(angle) });
    scheme.fuse(&views.collect::<Vec<_>>(), sigma)
}

/// Eq. 6 for one path, straight from the paper, with a wrapped difference. `None` for σ makes moves equiprobable.
fn path_score(likelihoods: &[Likelihood], azimuths: &[f32], sigma: Option<f64>, class: usize, path: &[usize]) -> f64 {
    let viewpoints = likelihoods[0].viewpoints();
    let seen: f64 = likelihoods.iter().zip(path).map(|(view, &state)| f64::from(view.of_class(class)[state])).sum();
    let moved = (1..path.len()).map(|view| {
        let density = |to: usize| {
            let between = 360.0 * (to as f64 - path[view - 1] as f64) / viewpoints as f64;
            let miss = (f64::from(azimuths[view] - azimuths[view - 1]) - between).to_radians();
            sigma.map_or(1.0, |sigma| (-0.5 * (miss.sin().atan2(miss.cos()).to_degrees() / sigma).powi(2)).exp())
        };
        (density(path[view]) / (0..viewpoints).map(density).sum::<f64>()).ln()
    });
    seen + moved.sum::<f64>()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn viterbi_finds_the_best_of_all_paths(
        seed: u64, viewpoints in 1..7_usize, azimuths in prop::collection::vec(0.0_f32..360.0, 1..5), sigma in 10.0_f32..120.0,
    ) {
        let likelihoods = likelihoods(seed, azimuths.len(), viewpoints);
        for (scheme, spread) in [(Scheme::HmmDep, Some(f64::from(sigma))), (Scheme::HmmIndep, None)] {
            let fused = fuse(scheme, &likelihoods, &azimuths, sigma).unwrap();
            for class in 0..CLASSES {
                let score = |path: Vec<usize>| path_score(&likelihoods, &azimuths, spread, class, &path);
                let digits = |number: usize| (0..azimuths.len() as u32).map(|view| number / viewpoints.pow(view) % viewpoints).collect();
                let best = (0..viewpoints.pow(azimuths.len() as u32)).map(digits).map(score).fold(f64::MIN, f64::max);
                prop_assert!((f64::from(fused.scores[class]) - best).abs() < 1e-3);
                prop_assert!((score(fused.trellis.path(class)) - best).abs() < 1e-3);
                prop_assert!(fused.scores[class] <= fused.scores[fused.class]);
            }
        }
    }

    #[test]
    fn bayes_adds_up_all_paths(
        seed: u64, viewpoints in 2..6_usize, azimuths in prop::collection::vec(0.0_f32..360.0, 1..5), sigma in 40.0_f32..120.0,
    ) {
        let likelihoods = likelihoods(seed, azimuths.len(), viewpoints);
        let views = likelihoods.iter().zip(&azimuths).map(|(likelihood, &angle)| Observation { likelihood, azimuth: angle.into() });
        // Views that wholly repeat each other share the sharpness evenly, so each has the power 1.
        let calibration = Calibration { sharpness: azimuths.len() as f32, correlation: 1.0 };
        let fused = Scheme::Bayes.fuse_calibrated(&views.collect::<Vec<_>>(), sigma, calibration).unwrap();
        for class in 0..CLASSES {
            let digits = |number: usize| Vec::from_iter((0..azimuths.len() as u32).map(|view| number / viewpoints.pow(view) % viewpoints));
            let chance = |path: Vec<usize>| path_score(&likelihoods, &azimuths, Some(sigma.into()), class, &path).exp();
            let total: f64 = (0..viewpoints.pow(azimuths.len() as u32)).map(digits).map(chance).sum();
            prop_assert!((f64::from(fused.scores[class]) - total.ln()).abs() < 1e-3);
        }
    }

    #[test]
    fn shifting_every_azimuth_changes_nothing(seed: u64, azimuths in prop::collection::vec(0..360_i16, 1..8), shift in -720..720_i16) {
        let likelihoods = likelihoods(seed, azimuths.len(), 20);
        let [plain, shifted] = [0, shift].map(|shift| azimuths.iter().map(|azimuth| f32::from(azimuth + shift)).collect::<Vec<_>>());
        for &scheme in Scheme::VARIANTS {
            prop_assert_eq!(fuse(scheme, &likelihoods, &plain, 10.0), fuse(scheme, &likelihoods, &shifted, 10.0));
        }
    }

    #[test]
    fn the_hybrid_changes_scheme_after_two_views(seed: u64) {
        for (views, same) in [(2, Scheme::HmmDep), (3, Scheme::HmmIndep)] {
            let (likelihoods, azimuths) = (likelihoods(seed, views, 20), [0.0, 72.0, 198.0]);
            prop_assert_eq!(fuse(Scheme::Hybrid, &likelihoods, &azimuths, 10.0), fuse(same, &likelihoods, &azimuths, 10.0));
        }
    }

    #[test]
    fn shares_sum_to_one_whatever_sigma_is(seed: u64, exponent in -30.0_f32..30.0) {
        let fused = fuse(Scheme::HmmDep, &likelihoods(seed, 3, 20), &[0.0, 47.0, 200.0], exponent.exp()).unwrap();
        prop_assert!((fused.shares().iter().sum::<f32>() - 1.0).abs() < 1e-5);
    }
}

#[test]
fn maxs_trusts_the_highest_peak_and_maxc_the_lowest_entropy() {
    let peaked = Likelihood::from_weights(2, [0.55, 0.09, 0.09, 0.09, 0.09, 0.09]);
    let narrow = Likelihood::from_weights(2, [0.0, 0.0, 0.0, 0.0, 0.51, 0.49]);
    let decide = |scheme| {
        let fused = fuse(scheme, &[peaked.clone(), narrow.clone()], &[0.0, 180.0], 10.0).unwrap();
        (fused.class, fused.deciding_view)
    };
    assert_eq!([Scheme::Maxs, Scheme::Maxc].map(decide), [(0, Some(0)), (2, Some(1))]);
}

#[test]
fn a_view_that_sees_nothing_adds_no_evidence() {
    let (blank, seen) = (Likelihood::from_distances(20, [1.0; 60]), likelihoods(5, 1, 20).remove(0));
    for &scheme in Scheme::VARIANTS {
        assert_eq!(fuse(scheme, std::slice::from_ref(&blank), &[0.0], 10.0), None);
        let alone = fuse(scheme, std::slice::from_ref(&seen), &[0.0], 10.0).unwrap().shares();
        let both = fuse(scheme, &[blank.clone(), seen.clone()], &[0.0, 90.0], 10.0).unwrap().shares();
        assert!(alone.iter().zip(both).all(|(alone, both)| (alone - both).abs() < 1e-5));
    }
}

#[test]
fn odometry_errs_on_each_move_by_the_given_deviation() {
    let path: Vec<_> = (0..4000).map(|view| Azimuth::new(100.0 + 18.0 * view as f32)).collect();
    let reported = odometry(&path, 7.0, &mut generator(1, ""));
    let squares: f32 = reported.array_windows().map(|[from, to]| (to.turn_from(*from) - 18.0).powi(2)).sum();
    assert_eq!(reported[0].degrees(), 0.0);
    assert!(((squares / 3999.0).sqrt() - 7.0).abs() < 0.3);
}
