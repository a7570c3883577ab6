//! The OLIVE study: its statistics, its work units and its command.

use crate::command_line::{error_of, json_and_warnings_of, json_of};
use crate::detection::STUDIO;
use crate::fuzz_targets::captures::Folder;
use crate::support::{data, fixture, shipped_file};
use serde::Deserialize;
use serde_json::{Value, json};
use vantage::detection::Gov;
use vantage::geometry::{ViewSphere, Viewpoint};
use vantage::planning::{Criterion, Method, Rig, Simulator};
use vantage::study::olive::*;
use vantage::study::statistics::Test;

const TETRAHEDRON: &str = "v 0 0 0\nv 9 0 0\nv 0 7 0\nv 0 0 8\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n";

fn two_parts() -> PartSet {
    let mut set = PartSet::builtin(BuiltinSet::Generated);
    set.parts = vec![set.parts[3].clone(), set.parts[21].clone()];
    set
}

fn settings(methods: &[Method], budgets: &[usize]) -> Settings {
    let (methods, budgets) = (methods.iter().copied().collect(), budgets.iter().copied().collect());
    Settings { hypothesis: false, methods, govs: [Gov::S1].into(), budgets, runs: 1, seed: 5 }
}

/// As a pool of workers would, last task first and with every message as bytes, or else plainly.
fn study(set: &PartSet, settings: Settings, own: Option<&OwnPlan>, as_pool: bool) -> Report {
    fn sent<T: serde::Serialize + serde::de::DeserializeOwned>(message: T) -> T {
        postcard::from_bytes(&postcard::to_stdvec(&message).unwrap()).unwrap()
    }
    let (mut run, bench) = (Run::new(set, settings, own).unwrap(), Bench::new(STUDIO.clone(), set.clone()));
    while let Some(stage) = run.next_stage() {
        if as_pool {
            (0..stage.tasks).rev().for_each(|index| run.accept(sent(bench.perform(sent(run.task(index))))));
        } else {
            (0..stage.tasks).for_each(|index| run.accept(bench.perform(run.task(index))));
        }
    }
    assert_eq!(run.progress(), 1.0);
    run.report()
}

#[test]
fn table_1_statistics_match_scipy() {
    #[derive(Deserialize)]
    struct Case {
        goodness: [Vec<f64>; 2],
        precisions: [Vec<f64>; 2],
        t: Test,
        r: Test,
        line: [f64; 2],
        interval: [f64; 2],
    }
    for case in fixture::<Vec<Case>>("olive") {
        let [low, high] = [0, 1].map(|level| Cell {
            arm: Arm { planner: Planner::Own, views: 1 },
            precisions: case.precisions[level].clone(),
            goodness: case.goodness[level].clone(),
            maps: Vec::new(),
            captures: 0.0,
            travel: 0.0,
            first_plan: Vec::new(),
        });
        let contrast = Contrast { low: &low, high: &high };
        for (ours, theirs) in [(contrast.t_test().unwrap(), case.t), (contrast.correlation().unwrap(), case.r)] {
            assert!((ours.statistic - theirs.statistic).abs() < 1e-10 && (ours.p - theirs.p).abs() < 1e-10);
        }
        let line = contrast.regression(&[0.0, 1.0]);
        assert!((line[0].value - case.line[0]).abs() < 1e-10 && (line[1].value - case.line[1]).abs() < 1e-10);
        let (lead, [from, to]) = (high.lead_over(&low), case.interval);
        assert!((lead.low - from).abs().max((lead.high - to).abs()) < 0.08 * (to - from), "{lead:?}");
    }
}

#[test]
fn results_depend_neither_on_the_order_of_work_nor_on_the_other_arms() {
    let set = two_parts();
    let all = study(&set, settings(&[Method::Random, Method::Olive, Method::Coverage], &[1, 3]), None, true);
    let alone = study(&set, settings(&[Method::Olive], &[3]), None, false);
    assert_eq!(all.cell(Planner::Method(Method::Olive, Some(Gov::S1)), 3), alone.cells.first());
    assert_eq!(Report::from_json(all.to_json().as_bytes()).unwrap(), all);

    let sphere = ViewSphere::default();
    for row in all.rows() {
        assert!(row[1].map().value > 0.4, "{:?}", row[1]);
        for Cell { arm, first_plan, captures, .. } in row {
            assert!(first_plan.iter().all(|views| views.len() == arm.views) && *captures >= arm.views as f64);
            assert!(sphere.queries().all(|query| !first_plan.concat().contains(&query)));
        }
    }
    assert_ne!(all.cells[0].first_plan[0], all.cells[0].first_plan[1], "each part has its own draw");
}

#[test]
fn an_outside_planner_with_the_same_views_gets_the_same_score() {
    let (set, settings) = (two_parts(), settings(&[Method::Random], &[2, 3]));
    let random = study(&set, settings.clone(), None, false).cells.remove(0);
    let list = |part: usize| -> Vec<Viewpoint> {
        random.first_plan[part].iter().map(|&view| ViewSphere::viewpoint(view)).collect()
    };
    let plan = json!({ &set.parts[0].name: list(0), &set.parts[1].name: { "views": list(1), "captures": 10 } });
    let own = OwnPlan::from_json(plan.to_string().as_bytes()).unwrap();
    let report = study(&set, Settings { methods: [].into(), ..settings }, Some(&own), false);
    assert_eq!(report.cells.len(), 1, "two views are too few for a budget of three");
    assert_eq!((&report.cells[0].precisions, report.cells[0].captures), (&random.precisions, 6.0));
}

#[test]
fn table_1_draws_from_the_ends_of_the_ranking_and_no_plan_gets_a_query_view() {
    let (mut set, sphere) = (two_parts(), ViewSphere::default());
    set.parts.truncate(1);
    let query = sphere.queries().nth(80).unwrap();
    let own = OwnPlan::from_json(json!([ViewSphere::viewpoint(query)]).to_string().as_bytes()).unwrap();
    let report = study(&set, Settings { hypothesis: true, ..settings(&[], &[1]) }, Some(&own), false);
    let moved = report.cell(Planner::Own, 1).unwrap().first_plan[0][0];
    assert!(moved != query && sphere.cosine(moved, query) > 0.99);

    let mut simulator = Simulator::alone(set.parts[0].object.clone());
    let mut rig = simulator.rig(Criterion::default(), None);
    let all: Vec<f64> = sphere.candidates().map(|view| rig.goodness(view).into()).collect();
    let below = |cell: &Cell| all.iter().filter(|&&other| other < cell.goodness[0]).count() as f64 / all.len() as f64;
    let (one, three) = (report.contrast(1).unwrap(), report.contrast(3).unwrap());
    assert!(below(one.low) < 0.3 && below(one.high) > 0.69);
    assert_eq!(three.low.first_plan[0][..2], three.high.first_plan[0][..2]);
    assert!(three.low.goodness[0] < three.high.goodness[0]);
    assert!(report.figures().iter().all(|figure| !figure.to_svg(600.0, &report.provenance).contains("NaN")));
}

/// A part's name seeds its scenes.
#[test]
fn parts_have_the_same_names_whichever_system_packed_them() {
    for separator in ["/", "\\"] {
        let paths = ["set/a.obj", "set/b.obj", "set/old/b.obj"].map(|path| path.replace('/', separator));
        let mut files = paths.iter().fold(Folder::default(), |folder, path| folder.with(path, TETRAHEDRON));
        assert_eq!(
            PartSet::load("set", paths.into(), &mut files, None).unwrap().names(),
            ["a", "set/b.obj", "set/old/b.obj"]
        );
    }
}

#[test]
fn the_command_studies_a_folder_and_exports_it() {
    let folder = tempfile::tempdir().unwrap();
    let speck = TETRAHEDRON.replace(['9', '8', '7'], "0.1");
    std::fs::create_dir(folder.path().join("set")).unwrap();
    for (name, text) in [("a.obj", TETRAHEDRON), ("speck.OBJ", &speck), ("broken.off", "OFF\n3"), ("notes.txt", "")] {
        std::fs::write(folder.path().join("set").join(name), text).unwrap();
    }
    let arguments = "study olive set --method random,evs-pi --budget 1 --runs 2 --export out --coco coco";
    let (printed, warnings) = json_and_warnings_of(folder.path(), arguments);
    assert!(warnings.contains("broken.off") && warnings.contains("largest part's size: speck"), "{warnings}");

    let results = printed["results"].as_array().unwrap();
    let arms: Vec<Value> =
        results.iter().map(|result| json!([result["method"], result["gov"], result["views"]])).collect();
    assert_eq!(json!(arms), json!([["random", null, 1], ["evs-pi", "s1", 1], ["evs-pi", "s1+s2", 1]]));
    assert_eq!(printed["objects"], 2);
    assert!(
        results
            .iter()
            .all(|result| ["map", "std"].iter().all(|key| (0.0..=1.0).contains(&result[key].as_f64().unwrap())))
    );
    for name in ["out/olive-table-2.csv", "out/olive-captures.svg", "out/olive.json"] {
        assert!(std::fs::read_to_string(folder.path().join(name)).unwrap().contains("--runs 2 --seed 0"), "{name}");
    }
    for (name, images) in [("coco/queries.zip", 2 * 162), ("coco/evs-pi-s1+s2-1.zip", 2 * 20)] {
        assert_eq!(
            zip::ZipArchive::new(std::fs::File::open(folder.path().join(name)).unwrap()).unwrap().len(),
            images + 1
        );
    }
}

#[test]
fn the_command_names_what_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    ["empty", "many"].iter().for_each(|name| std::fs::create_dir(folder.path().join(name)).unwrap());
    (0..=MAX_PARTS).for_each(|index| write(&format!("many/{index}.obj"), TETRAHEDRON));
    write("words.json", "[\"top\"]");
    write("steep.json", r#"[{"azimuth": 0, "elevation": 120}]"#);
    write("gear.json", r#"{"gear": [{"azimuth": 0, "elevation": 20}]}"#);
    write("none.json", "[]");
    for (arguments, cause) in [
        ("empty", "at least one readable mesh"),
        ("absent", "cannot read absent"),
        ("many", "at most 100"),
        ("builtin:chairs", "builtin:parts"),
        ("builtin:parts --budget 0", "from 1 to 50"),
        ("builtin:generated --budget 40", "from 1 to 36"),
        ("builtin:parts --runs 0", "runs must be from 1"),
        ("builtin:parts --method best", "coverage"),
        ("builtin:parts --table 1 --budget 3", "--table 2"),
        ("builtin:parts --plan words.json", "no list of views"),
        ("builtin:parts --plan steep.json", "-90 to 90"),
        ("builtin:parts --plan gear.json", "\"bracket\""),
        ("builtin:parts --plan none.json", "fewer views"),
    ] {
        let message = error_of(folder.path(), &format!("study olive {arguments}"));
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn the_shipped_results_are_whole() {
    let report = Report::from_json(&shipped_file(SHIPPED_REPORT)).unwrap();
    assert_eq!((report.parts.len(), report.enlarged.len(), &report.settings), (30, 0, &Settings::default()));
    assert_eq!((report.rows().count(), report.tables().len(), report.figures().len()), (7, 7, 3));
    assert_eq!(CrossCheck::from_json(&shipped_file(SHIPPED_CROSS_CHECK)).unwrap().table(&report).rows.len(), 3);
}

/// Fails when a change to the renderer, the scenes, the weights or coverage leaves the shipped results behind.
#[test]
#[ignore = "needs the data sets in VANTAGE_DATA"]
fn a_shipped_cell_comes_out_again() {
    let printed = json_of(&data("tless"), "study olive models_cad --method coverage --budget 1 --runs 1");
    let report = Report::from_json(&shipped_file(SHIPPED_REPORT)).unwrap();
    let expected = report.cell(Planner::Method(Method::Coverage, None), 1).unwrap().maps[0];
    assert_eq!(printed["results"][0]["map"], expected, "run `./run assets DATA olive`");
}
