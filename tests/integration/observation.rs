use crate::support::{boxes, fixture, seeded};
use proptest::prelude::*;
use rand::RngExt;
use serde_json::{Value, from_value};
use vantage::geometry::Ring;
use vantage::observation::*;
use vantage::random::generator;

fn decoded(codes: &[u8]) -> Vec<f32> {
    codes.iter().copied().map(decode).collect()
}

#[test]
fn canberra_agrees_with_scipy_and_the_byte_search_stays_close() {
    let mut expected = fixture::<Value>("recognition")["canberra"].take();
    let vectors: Vec<Vec<f32>> = from_value(expected["vectors"].take()).unwrap();
    let distances: Vec<f32> = from_value(expected["distances"].take()).unwrap();
    let codes: Vec<Vec<u8>> = vectors.iter().map(|vector| vector.iter().copied().map(encode).collect()).collect();
    let index = Index::new(codes.len(), 1, 30, codes.iter().map(Vec::as_slice).enumerate());
    for (row, theirs) in distances.chunks(vectors.len()).enumerate() {
        let searched = index.search(&[&codes[row]], &[]).remove(0);
        for (column, theirs) in theirs.iter().enumerate() {
            assert!((canberra(&vectors[row], &vectors[column]) - theirs).abs() < 1e-4);
            assert!((searched[column].distance - theirs).abs() <= 0.01 * theirs);
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_code_is_within_five_percent(exponent in -11.0_f32..0.0, negative: bool) {
        let value = exponent.exp() * if negative { -1.0 } else { 1.0 };
        prop_assert!((decode(encode(value)) / value - 1.0).abs() < 0.05);
    }

    #[test]
    fn the_search_finds_an_allowed_view_about_as_near_as_brute_force(seed: u64, objects in 1..300_usize, length in 1..150_usize, spread in 1..128_u8) {
        let mut random = generator(seed, "");
        let mut codes = |count: usize| -> Vec<u8> {
            let mut code = || {
                let magnitude = 127 - random.random_range(0..=spread);
                if magnitude > 0 && random.random_bool(0.1) { magnitude | 0x80 } else { magnitude }
            };
            (0..count).map(|_| code()).collect()
        };
        let library: Vec<(usize, Vec<u8>)> = (0..objects).map(|object| (object % 7 / 3, codes(2 * length))).collect();
        let (query, left_out) = (codes(length), [0, 3, 64, 129]);
        let index = Index::new(3, 2, length, library.iter().map(|(class, codes)| (*class, codes.as_slice())));

        for (place, found) in index.search(&[&query], &left_out)[0].iter().enumerate() {
            let State { class, viewpoint } = State::at(place, 2);
            let distance = |object: u32| canberra(&decoded(&query), &decoded(&library[object as usize].1[viewpoint * length..]));
            let allowed = |object: &u32| library[*object as usize].0 == class && !left_out.contains(object);
            match (0..objects as u32).filter(allowed).map(distance).reduce(f32::min) {
                Some(least) => {
                    prop_assert!(allowed(&found.object));
                    prop_assert!((found.distance - distance(found.object)).abs() < 0.01 + 1e-3 * found.distance);
                    prop_assert!(found.distance < 1.15 * least + 0.05, "{} against {least}", found.distance);
                }
                None => prop_assert_eq!(found.distance, f32::INFINITY),
            }
        }
    }
}

#[test]
fn the_search_of_the_shipped_library_finds_the_best_state_and_nearly_every_nearest_view() {
    let library = Library::from_bytes(&std::fs::read("static/modelnet10-train.vlib").unwrap()).unwrap();
    let (index, length) = (library.index(), library.setup.descriptor.length());
    let objects = [5, 700, 1500, 2300, 3100, 3900];
    let queries =
        objects.map(|object| &library.objects[object as usize].codes[object as usize % 20 * length..][..length]);
    let together = index.search(&queries, &objects);

    let mut missed = 0;
    for (query, found) in queries.iter().zip(&together) {
        assert_eq!(&index.search(&[query], &objects)[0], found);
        let (query, mut least) = (decoded(query), [f32::INFINITY; 200]);
        for (_, entry) in (0..).zip(&library.objects).filter(|(object, _)| !objects.contains(object)) {
            for (codes, least) in entry.codes.chunks(length).zip(&mut least[20 * entry.class..]) {
                *least = least.min(canberra(&query, &decoded(codes)));
            }
        }
        missed += found.iter().zip(least).filter(|(found, least)| (found.distance - least).abs() > 0.03).count();
        let best = |distances: &mut dyn Iterator<Item = f32>| vantage::first_largest(distances.map(|far| -far)).0;
        assert_eq!(best(&mut found.iter().map(|nearest| nearest.distance)), best(&mut least.into_iter()));
    }
    assert!(missed < 1200 / 25, "{missed} states");

    let own = index.search(&queries, &[]);
    assert!(own.iter().all(|states| states.iter().any(|nearest| nearest.distance == 0.0)));
}

#[test]
fn likelihoods_follow_equation_1_and_stay_finite_at_distance_zero() {
    let shares = |distances: [f32; 4]| {
        Likelihood::from_distances(2, distances).logs().iter().map(|log| log.exp()).collect::<Vec<_>>()
    };
    let expected = [0.5, 0.25, 0.25, 0.0];
    assert!(
        shares([1.0, 2.0, 2.0, f32::INFINITY])
            .iter()
            .zip(expected)
            .all(|(ours, expected)| (ours - expected).abs() < 1e-6)
    );
    let exact = shares([0.0, 10.0, 10.0, 10.0]);
    assert!(exact[0] > 0.99 && exact.iter().all(|share| (f32::MIN_POSITIVE..1.0).contains(share)));
}

fn small_library(order: [usize; 3]) -> Library {
    let setup = Setup { ring: Ring { size: 4, pitch: 30.0 }, ..Setup::default() };
    let objects = [("tall", "b", 3.0), ("flat", "c", 0.2), ("tall", "a", 4.0)];
    let mut builder = LibraryBuilder::default();
    for (class, name, height) in order.map(|index| objects[index]) {
        builder.add(class, name, Scan::new(&boxes(&[[0.0, 0.0, 0.0, 1.0, 1.0, height]]), setup));
    }
    builder.finish(setup, "Ours".into()).unwrap()
}

#[test]
fn a_library_is_the_same_in_any_order_and_survives_its_file() {
    let library = small_library([0, 1, 2]);
    assert_eq!(library, small_library([2, 0, 1]));
    assert_eq!(library.classes, ["flat", "tall"]);
    assert_eq!(Library::from_bytes(&library.to_bytes()), Ok(library));
}

#[test]
fn a_bad_library_file_is_refused_with_the_cause() {
    let mut library = small_library([0, 1, 2]);
    let bytes = library.to_bytes();
    let flipped = |place: usize| {
        let mut bytes = bytes.clone();
        bytes[place] ^= 2;
        Library::from_bytes(&bytes).unwrap_err()
    };
    assert_eq!([0, 8, 500].map(flipped), [LibraryError::NotALibrary, LibraryError::Version(3), LibraryError::Damaged]);
    assert!(
        [10, 14, bytes.len() - 1].iter().all(|&end| Library::from_bytes(&bytes[..end]) == Err(LibraryError::Damaged))
    );
    library.objects[0].class = 2;
    assert_eq!(Library::from_bytes(&library.to_bytes()), Err(LibraryError::Damaged));
}
