use crate::support::{data, shipped_file};
use std::collections::BTreeMap;
use std::process::Command;
use std::sync::LazyLock;
use strum::VariantArray;
use vantage::formats::{Collection, FileError, Files, NpzReader};
use vantage::fusion::Scheme;
use vantage::observation::Library;
use vantage::shapes::Shape;
use vantage::study::fusion::*;

#[derive(Clone, Default)]
struct Memory(BTreeMap<String, String>);

impl Files for Memory {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        Ok(self.0[path].clone().into())
    }
}

/// A shape with its sliders `along` their ranges, as OFF, with `place` applied to each vertex.
fn off(shape: Shape, along: f32, place: fn([f64; 3]) -> [f64; 3]) -> String {
    let values: Vec<_> = shape.sliders().iter().map(|slider| slider.min + along * (slider.max - slider.min)).collect();
    let mesh = shape.mesh(&values);
    let vertices = mesh.positions().iter().map(|&at| place(at)).map(|[x, y, z]| format!("{x:.5} {y:.5} {z:.5}\n"));
    let faces = mesh.triangles().iter().map(|[a, b, c]| format!("3 {a} {b} {c}\n"));
    format!(
        "OFF\n{} {} 0\n{}",
        mesh.positions().len(),
        mesh.triangles().len(),
        String::from_iter(vertices.chain(faces))
    )
}

/// Three classes of about `each` desks. They are dealt out in pairs, so that verdicts are close and show any change in the
/// views. Every fifth is in the test split.
fn furniture(each: usize) -> Memory {
    let objects = (0..3 * each).map(|n| {
        let (class, split) = (["desk", "stand", "table"][n / 2 % 3], if n % 5 == 0 { "test" } else { "train" });
        (format!("{class}/{split}/{n}.off"), off(Shape::Desk, n as f32 / (3 * each) as f32, |at| at))
    });
    Memory(objects.collect())
}

fn plan(files: &Memory, requests: Vec<Request>) -> Result<Run, StudyError> {
    Run::new(Roster::of_meshes("<test>", Collection::new(files.0.keys().cloned().collect()), None), requests, None)
}

fn finish(mut run: Run, files: &mut Memory) -> Run {
    while let Some(stage) = run.next_stage().unwrap() {
        let bench = Bench::new(stage.gallery);
        stage.tasks.into_iter().rev().for_each(|task| run.accept(bench.perform(task, files)));
    }
    run
}

fn request(experiment: Experiment, protocol: Protocol) -> Request {
    Request { experiment, settings: Settings { protocol, ..Settings::default() } }
}

static REPORTS: LazyLock<Vec<Report>> = LazyLock::new(|| {
    let mut files = furniture(4);
    let requests = [Experiment::Schemes, Experiment::Odometry, Experiment::Turning, Experiment::Levels];
    finish(plan(&files, requests.map(|it| request(it, Protocol::Loo)).into()).unwrap(), &mut files).reports()
});

#[test]
fn no_view_of_a_query_is_ever_matched() {
    // An object that is alone in its class could only be recognised from its own views.
    let shapes = [Shape::Chair, Shape::Gear, Shape::Table];
    let mut files = Memory(shapes.map(|shape| (format!("{shape}/only.off"), off(shape, 0.5, |at| at))).into());
    let run = finish(plan(&files, vec![Request::default()]).unwrap().keeping_likelihoods(), &mut files);
    assert!(run.reports()[0].subject().cells.iter().all(|cell| cell.accuracy.high == 0.0));

    let (shape, scores) = NpzReader::new(&run.likelihoods_npz()).unwrap().numbers("scores").unwrap();
    assert_eq!(shape, [3, 20, 3, 20]);
    for (place, &score) in scores.iter().enumerate() {
        assert_eq!(score == 0.0, place / (20 * 3 * 20) == place / 20 % 3);
    }
}

#[test]
fn a_turned_and_rescaled_copy_is_a_duplicate_whatever_its_class() {
    let mut files = furniture(2);
    files.0.insert("gear/a.off".into(), off(Shape::Gear, 0.5, |at| at.map(|c| 1000.0 * c)));
    files.0.insert("gear/b.off".into(), off(Shape::Gear, 0.5, |[x, y, z]| [-30.0 * y, 30.0 * x + 7.0, 30.0 * z]));
    files.0.insert("table/copy.off".into(), files.0["desk/test/0.off"].clone());
    let requests = [Protocol::Loo, Protocol::LooDistinct].map(|protocol| request(Experiment::Schemes, protocol));
    let reports = finish(plan(&files, requests.into()).unwrap(), &mut files).reports();
    assert_eq!(reports[1].duplicates, Some(Duplicates { objects: 4, across_classes: 2 }));
    let gears = |report: &Report| report.per_class(report.subject().cell(Scheme::HmmDep, 3))[1].unwrap()[0];
    assert_eq!([gears(&reports[0]), gears(&reports[1])], [100.0, 0.0]);
}

#[test]
fn results_do_not_depend_on_the_workers_the_order_or_the_packaging() {
    let (mut files, folder) = (furniture(9), tempfile::tempdir().unwrap());
    files.0.insert("desk/train/broken.off".into(), "OFF\n3 1".into());
    let mut archive = zip::ZipWriter::new(std::fs::File::create(folder.path().join("set.zip")).unwrap());
    for (path, text) in files.0.iter().rev() {
        let file = folder.path().join("set").join(path);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, text).unwrap();
        archive.start_file(format!("set/{path}"), zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut archive, text.as_bytes()).unwrap();
    }
    archive.finish().unwrap();

    let settings = Settings { odometry_noise: 20.0, turning: 10.0, seed: 7, ..Settings::default() };
    let backwards = finish(plan(&files, vec![Request { settings, ..Request::default() }]).unwrap(), &mut files);
    let expected = backwards.reports().remove(0);
    assert!(expected.subject().cells.iter().any(|cell| !cell.mistakes.is_empty()));
    for (source, workers) in [("set", "1"), ("set.zip", "5")] {
        // The command that a report states is the one that repeats it.
        let words =
            expected.provenance.command.split(' ').skip(1).map(|word| if word == "DIR" { source } else { word });
        let mut command = Command::new(env!("CARGO_BIN_EXE_vantage"));
        command.current_dir(&folder).env("RAYON_NUM_THREADS", workers).args(words).args(["--json", "--export", "out"]);
        let printed: serde_json::Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
        assert_eq!((&printed["objects"], printed["skipped"].as_array().unwrap().len()), (&27.into(), 1));
        assert_eq!(printed["results"][5]["recall"], expected.subject().cell(Scheme::HmmDep, 6).recall.value);
        let exported = std::fs::read(folder.path().join("out/fusion-schemes-loo.json")).unwrap();
        assert_eq!(Report::from_json(&exported).unwrap().summaries, expected.summaries);
    }
}

#[test]
fn schemes_and_conditions_share_their_draws() {
    let [schemes, odometry, turning, _] = &REPORTS[..] else { panic!() };
    let mistakes = |scheme, views| &schemes.subject().cell(scheme, views).mistakes;
    assert!(!mistakes(Scheme::HmmDep, 1).is_empty());
    assert!(Scheme::VARIANTS.iter().all(|&scheme| mistakes(scheme, 1) == mistakes(Scheme::HmmDep, 1)));
    assert_eq!(mistakes(Scheme::Hybrid, 2), mistakes(Scheme::HmmDep, 2));
    assert_eq!(mistakes(Scheme::Hybrid, 5), mistakes(Scheme::HmmIndep, 5));

    // From three views the hybrid is HMM-indep, and it is computed afresh under every condition.
    for summary in odometry.summaries.iter().chain(&turning.summaries) {
        assert_eq!(summary.lead(RIVALS[2], 4), 0.0.into(), "{}", summary.condition.label);
    }
    let changes = |scheme| odometry.summaries.iter().any(|summary| summary.cell(scheme, 6).change != 0.0.into());
    assert!(changes(Scheme::HmmDep) && !changes(Scheme::Hybrid));
    assert_eq!(turning.summaries[0].leads, schemes.subject().leads);
}

#[test]
fn every_figure_follows_from_the_confusion_matrix() {
    let report = &REPORTS[0];
    for cell in &report.subject().cells {
        let matrix = report.confusion(cell);
        let count = |row: usize, column: usize| f64::from(matrix.get(&[row, column]).copied().unwrap_or(0));
        let mean = |of: &dyn Fn(usize) -> f64| 100.0 * (0..3).map(of).sum::<f64>() / 3.0;
        let recall = mean(&|class| count(class, class) / 16.0);
        let precision = mean(&|class| count(class, class) / (0..3).map(|row| count(row, class)).sum::<f64>().max(1.0));
        assert!((cell.recall.value - recall).abs() < 1e-3 && (cell.precision.value - precision).abs() < 1e-3);
        for (&entry, &verdicts) in &matrix {
            assert_eq!(report.confused(cell, entry).iter().map(|object| object.1).sum::<u32>(), verdicts);
        }
    }
}

#[test]
fn every_report_has_whole_tables_and_figures_that_say_how_they_were_made() {
    for report in REPORTS.iter() {
        assert_eq!(&Report::from_json(report.to_json().as_bytes()).unwrap(), report);
        assert!(report.findings().iter().all(|finding| finding.ends_with('.')));
        assert!(report.tables().iter().all(|table| table.rows.iter().all(|row| row.len() == table.columns.len())));
        for figure in report.figures() {
            let svg = figure.to_svg(320.0, &report.provenance);
            assert!(svg.contains("--seed 0") && svg.contains("&lt;test&gt;") && !svg.contains("NaN"), "{svg}");
        }
    }
}

#[test]
fn the_answer_follows_the_intervals() {
    let answer = |leads: [f64; 6]| {
        let mut report = REPORTS[0].clone();
        for lead in &mut report.summaries[0].leads {
            let dep_over_indep = leads[lead.views - 1];
            let value = if lead.rivals == RIVALS[1] { -dep_over_indep } else { dep_over_indep };
            lead.recall = vantage::study::statistics::Interval { value, low: value - 0.5, high: value + 0.5 };
        }
        format!("{} {}", report.findings().join(" "), report.answer())
    };
    let papers = answer([0.0, 1.0, -1.5, -1.4, -1.3, -0.2]);
    assert!(papers.starts_with(
        "With 2 views, HMM-dep beats HMM-indep by 1.0 points [0.5, 1.5]. With 3 to 5 views, HMM-indep beats HMM-dep by \
         up to 1.5 points [1.0, 2.0]. With 6 views, HMM-dep and HMM-indep cannot be told apart."
    ));
    assert!(papers.contains("is worth having") && papers.ends_with("It depends on the number of views."));
    assert!(answer([1.0; 6]).contains("is not worth having") && answer([1.0; 6]).ends_with("Yes, a little."));
}

#[test]
fn what_cannot_run_is_refused_before_any_work() {
    let unsplit = Memory(["a/1.off", "b/1.off"].map(|path| (path.to_owned(), String::new())).into());
    let refusal = |request| plan(&unsplit, vec![request]).err().unwrap();
    assert_eq!(refusal(request(Experiment::Schemes, Protocol::Split)), StudyError::EmptySplit(Protocol::Split));
    assert_eq!(refusal(request(Experiment::Own, Protocol::Loo)), StudyError::NoOwnModel);
    let settings = Settings { sigma: f32::NAN, ..Settings::default() };
    assert_eq!(
        refusal(Request { settings, ..Request::default() }).to_string(),
        "sigma must be a number from 0.1 to 360"
    );
    let noise = Run::new(shipped_roster(), vec![request(Experiment::Noise, Protocol::Split)], None);
    assert_eq!(noise.err(), Some(StudyError::NeedsMeshes));
}

fn shipped_report(request: Request) -> Report {
    Report::from_json(&shipped_file(&request.shipped_path())).unwrap()
}

fn shipped_roster() -> Roster {
    let [train, test] =
        ["train", "test"].map(|split| Library::from_bytes(&shipped_file(&format!("modelnet10-{split}.vlib"))));
    Roster::of_libraries("ModelNet10", train.unwrap(), test.unwrap())
}

#[test]
fn the_shipped_descriptors_give_the_shipped_split_and_validation_list() {
    let [split, validation] = [Protocol::Split, Protocol::Validation].map(|it| request(Experiment::Schemes, it));
    let validation = Request { settings: Settings { runs: 1, ..validation.settings }, ..validation };
    let run = Run::new(shipped_roster(), vec![split, validation], None).unwrap();
    let reports = finish(run, &mut Memory::default()).reports();
    assert!(reports[0] == shipped_report(split), "run `./run assets DATA fusion`");
    let recall = |views| reports[0].subject().cell(Scheme::HmmDep, views).recall.value;
    assert!(recall(1) >= 78.0 && recall(6) >= 85.5);

    let listed = String::from_utf8(shipped_file("modelnet10-validation.txt")).unwrap();
    assert!(listed.lines().eq(reports[1].queries.iter().map(|query| &query.0)));
    assert!(listed.lines().all(|id| id.contains("/train/")));
    assert_eq!((reports[1].verdicts_by_class(), reports[1].library_objects), (vec![40; 10], 3934 - 400));
}

#[test]
fn the_shipped_results_are_complete_and_reach_the_papers() {
    let reports: Vec<_> = shipped().into_iter().map(shipped_report).collect();
    for (report, request) in reports.iter().zip(shipped()) {
        let conditions = report.summaries.iter().map(|summary| summary.condition.clone());
        assert!(report.request == request && conditions.eq(request.experiment.conditions(request.settings)));
    }
    let table = reports[0].subject();
    assert!(table.cell(Scheme::HmmDep, 1).recall.value >= 81.0 && table.cell(Scheme::HmmDep, 6).recall.value >= 89.0);
    for cell in table.cells.iter().filter(|cell| Scheme::PAPER.contains(&cell.scheme)) {
        let [recall, precision] = paper::table_2(cell.scheme, cell.views).unwrap();
        assert!(cell.recall.value >= recall && cell.precision.value >= precision, "{} {}", cell.scheme, cell.views);
    }
}

#[test]
#[ignore = "needs the data sets in VANTAGE_DATA"]
fn the_meshes_give_the_shipped_test_descriptors() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_vantage"));
    command.arg("assets").arg(data("")).args(["modelnet10-test", "--output"]);
    assert!(command.arg(folder.path()).output().unwrap().status.success());
    let name = "modelnet10-test.vlib";
    assert!(std::fs::read(folder.path().join(name)).unwrap() == shipped_file(name));
}
