//! Links and project files.

use crate::support::seeded;
use proptest::collection::{btree_set, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use strum::VariantArray;
use vantage::descriptor::{Descriptor, Wavelet, WaveletMoments};
use vantage::detection::Gov;
use vantage::fusion::Scheme;
use vantage::geometry::{UpAxis, Viewpoint};
use vantage::planning::Method;
use vantage::project::*;
use vantage::shapes::Shape;
use vantage::study::fusion::{Experiment, Protocol};

fn one_of<T: VariantArray + Clone + std::fmt::Debug>() -> impl Strategy<Value = T> {
    select(T::VARIANTS)
}

fn mark() -> impl Strategy<Value = FileMark> {
    (".+", any::<u32>(), any::<u32>()).prop_map(|(name, size, checksum)| FileMark { name, size: size.into(), checksum })
}

fn eye() -> impl Strategy<Value = Option<Eye>> {
    option::of([0.0..360.0_f32, -89.0..89.0_f32, 0.8..3.0_f32])
}

fn object() -> impl Strategy<Value = ObjectState> {
    let reshaped = |shape: Shape| {
        let values: Vec<_> = shape.sliders().iter().map(|slider| slider.min..=slider.max).collect();
        prop_oneof![Just(shape.defaults()), values].prop_map(move |values| Origin::BuiltIn(shape, values))
    };
    let origin = prop_oneof![one_of::<Shape>().prop_flat_map(reshaped), vec(mark(), 1..4).prop_map(Origin::Files)];
    (origin, option::of(one_of::<UpAxis>())).prop_map(|(origin, up)| ObjectState {
        origin,
        up,
        ..ObjectState::default()
    })
}

prop_compose! {
    fn recognise()(
        seed: u32, judge in one_of::<vantage::recognition::Judge>(), scheme in one_of::<Scheme>(), sigma in 0.1..360.0_f32, library in option::of(mark()), camera in eye(),
        views in option::of(vec((-720.0..720.0_f32, -90.0..=90.0_f32), 0..8)),
    ) -> RecogniseState {
        let views = views.map(|views| views.into_iter().map(|(azimuth, elevation)| Viewpoint::new(azimuth, elevation)).collect());
        let mut state = RecogniseState { judge, views, library, camera, ..RecogniseState::default() };
        (state.settings.seed, state.settings.scheme, state.settings.sigma) = (seed.into(), scheme, sigma);
        state
    }
}

prop_compose! {
    fn explore()(
        seed: u32, budget in 1..=20_usize, step in 0..999_usize, revealed: bool, gov in one_of::<Gov>(),
        weights in proptest::array::uniform4(0.0..=4.0_f32), goal in one_of::<Goal>(), detector in one_of::<Method>(),
        photographs in vec(mark(), 0..3), distance in option::of(0.0..9.0_f32), camera in eye(),
    ) -> ExploreState {
        let mut state = ExploreState { seed, budget, step, revealed, goal, detector, photographs, camera, ..ExploreState::default() };
        (state.criterion.gov, state.criterion.weights.0, state.robot.distance) = (gov, weights, distance);
        state
    }
}

prop_compose! {
    fn fusion()(
        protocol in one_of::<Protocol>(), tilt in -90.0..90.0_f32, wavelet in one_of::<Wavelet>(), levels in 1..=5_usize,
        model in option::of(one_of::<vantage::descriptor::Model>()), shown in vec(one_of::<Experiment>(), 0..3),
        collection in option::of(".+"), reports in vec(mark(), 0..3),
    ) -> FusionState {
        let mut state = FusionState { shown, runs: Runs { collection, up: None, reports }, ..FusionState::default() };
        (state.settings.protocol, state.settings.disturbance.tilt) = (protocol, tilt);
        state.settings.setup.descriptor = model.map_or(Descriptor::Wavelet(WaveletMoments { wavelet, levels }), |model| model.descriptor());
        state
    }
}

prop_compose! {
    fn olive()(methods in btree_set(one_of::<Method>(), 1..3), hypothesis: bool, plan in option::of(mark())) -> OliveState {
        let mut state = OliveState { plan, ..OliveState::default() };
        (state.settings.methods, state.settings.hypothesis) = (methods, hypothesis);
        state
    }
}

prop_compose! {
    fn selection()(panels in btree_set(one_of::<Panel>(), 1..4), controls in btree_set(one_of::<Control>(), 0..4)) -> Selection {
        Selection { panels, controls }
    }
}

prop_compose! {
    fn project()(
        page in one_of::<Page>(), object in object(), recognise in recognise(), explore in explore(), fusion in fusion(),
        olive in olive(), selection in option::of(selection()),
    ) -> Project {
        Project { page, object, recognise, explore, fusion, olive, selection }
    }
}

fn followed(link: &str) -> (Project, Result<(), Damage>) {
    let mut project = Project::default();
    let outcome = project.follow(&Address::parse(link));
    (project, outcome)
}

fn file_of(project: &Project, files: &[Vec<u8>]) -> Vec<u8> {
    let marks: Vec<_> = files.iter().map(|bytes| FileMark::of("part.stl", bytes)).collect();
    [project.header(&marks).into_bytes(), files.concat()].concat()
}

fn read(bytes: &[u8]) -> Result<Contents, ProjectError> {
    Contents::read(bytes, bytes.len() as u64)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_text_comes_back_from_an_address(path in vec(".+", 0..3), query in vec((".*", ".*"), 0..4)) {
        let address = Address { path, query };
        let text = address.to_string();
        prop_assert!(text.chars().all(|letter| letter.is_ascii_graphic() && !"<>\"'`()\\".contains(letter)), "{text}");
        prop_assert_eq!(Address::parse(&text), address);
    }

    #[test]
    fn links_replace_whatever_was_there_before(sent in project(), mut received in project()) {
        for &page in Page::VARIANTS.iter().chain([&sent.page]) {
            prop_assert_eq!(received.follow(&Address::parse(&sent.link(page).to_string())), Ok(()));
        }
        prop_assert_eq!(received, sent);
    }

    #[test]
    fn a_link_that_is_cut_anywhere_in_its_parameters_says_so(sent in project(), cut: proptest::sample::Index) {
        let link = sent.link(sent.page).to_string();
        let first = link.find('?').unwrap() + 2;
        prop_assert!(followed(&link[..first + cut.index(link.len() - first)]).1.is_err());
    }

    /// The page relies on this: what it takes from a link is a state that it could have written itself.
    #[test]
    fn any_values_give_a_valid_state(
        sent in project(), place: proptest::sample::Index, value in "(-?[0-9]{0,12}[,:.e]?){0,5}|NaN|inf|none|.*",
    ) {
        let (mut link, mut received) = (sent.link(sent.page), Project::default());
        place.get_mut(&mut link.query).1 = value;
        drop(received.follow(&link));
        let (again, outcome) = followed(&received.link(sent.page).to_string());
        prop_assert_eq!((again.link(sent.page), outcome), (received.link(sent.page), Ok(())));
    }

    #[test]
    fn a_project_file_gives_back_the_project_and_each_file(sent in project(), files in vec(vec(any::<u8>(), 0..40), 0..4)) {
        let bytes = file_of(&sent, &files);
        let Contents { project, damage, files: places } = read(&bytes).unwrap();
        prop_assert_eq!((project, damage), (sent, None));
        let found: Vec<_> = places.into_iter().map(|(_, place)| bytes[place.start as usize..place.end as usize].to_vec()).collect();
        prop_assert_eq!(found, files);
    }

    #[test]
    fn a_project_file_that_is_cut_short_is_refused(sent in project(), cut: proptest::sample::Index) {
        let bytes = file_of(&sent, &[vec![7; 2000]]);
        prop_assert!(read(&bytes[..cut.index(bytes.len() - 1)]).is_err());
    }

    #[test]
    fn a_narrowed_project_keeps_its_pages_and_nothing_else(whole in project(), selection in selection()) {
        let (pages, narrowed) = (selection.pages(), whole.narrowed(selection.clone()));
        prop_assert!(pages.contains(&narrowed.page));
        let whole = Project { selection: Some(selection), ..whole };
        prop_assert!(pages.iter().all(|&page| narrowed.link(page) == whole.link(page)));
        let links: String = pages.iter().map(|&page| whole.link(page).to_string()).collect();
        prop_assert!(narrowed.files().iter().all(|file| links.contains(&file.content())));
    }
}

/// These are the examples of `docs/sharing.md`. If one fails, links that people have published no longer hold.
#[test]
fn version_1_keeps_its_meaning() {
    let (project, outcome) = followed("#/explore?object=valve&seed=3&budget=3&gov=s1+s2&step=12&camera=40,20,1.5&v=1");
    assert_eq!(outcome, Ok(()));
    assert_eq!(project.object.origin, Origin::BuiltIn(Shape::Valve, Shape::Valve.defaults()));
    let ExploreState { seed, budget, criterion, step, camera, .. } = project.explore;
    assert_eq!((seed, budget, step, camera), (3, 3, 12, Some([40.0, 20.0, 1.5])));
    assert_eq!((criterion.gov, criterion.weights.0), (Gov::S1AndS2, [1.0; 4]));

    let (project, outcome) = followed("#/recognise?file=my%20desk.off:9:cbf43926&up=y&seed=0&views=18:30,162:30&v=1");
    assert_eq!(outcome, Ok(()));
    // The standard check value of CRC-32.
    assert_eq!(project.object.files(), [FileMark::of("my desk.off", b"123456789")]);
    assert_eq!(project.recognise.views, Some(vec![Viewpoint::new(18.0, 30.0), Viewpoint::new(162.0, 30.0)]));
}

#[test]
fn damage_is_named_and_the_rest_is_read() {
    let (project, outcome) = followed("#/Explore?OBJECT=Gear&budget=9999&seed=4&colour=red&sliders=1&v=1");
    assert_eq!(outcome, Err(Damage::Unreadable("budget=9999, colour=red, sliders=1".into())));
    assert_eq!(project.object.origin, Origin::BuiltIn(Shape::Gear, Shape::Gear.defaults()));
    assert_eq!(project.explore, ExploreState { seed: 4, ..ExploreState::default() });
    assert_eq!(followed("#/explore?seed=4&future=1&v=2").1, Err(Damage::Newer));
    let long = followed(&format!("#/explore?v=1{}", format!("&x={}", "é".repeat(999)).repeat(99))).1.unwrap_err();
    assert!(long.to_string().chars().count() < 300 && long.to_string().contains("and 95 more"), "{long}");
}

#[test]
fn a_header_may_be_laid_out_anew_but_not_of_another_version() {
    let project = followed("#/explore?object=gear&seed=5&v=1").0;
    let header: serde_json::Value = serde_json::from_slice(&file_of(&project, &[])).unwrap();
    let edited = format!("\u{feff}{header:#}\n\n").replace('\n', "\r\n");
    assert_eq!(read(edited.as_bytes()).unwrap().project, project);
    assert_eq!(read(br#"{"format": "vantage-project", "version": 2, "links": 7}"#), Err(ProjectError::Version(2)));
    assert_eq!(read(b"solid part"), Err(ProjectError::NoProject));
    let huge = FileMark { size: u64::MAX, ..FileMark::of("a", b"") };
    assert_eq!(read(project.header(&[huge.clone(), huge]).as_bytes()), Err(ProjectError::CutShort));
}
