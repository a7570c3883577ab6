//! The lessons' Markdown, exercises, progress and marking.

use crate::support::in_checkout;
use serde_json::{Value, json};
use vantage::formats::NpzReader;
use vantage::lessons::{
    Action, Bench, Classroom, Kind, Lesson, Posed, Reaction, Sample, Student, Values, Verb, Verdict,
};
use vantage::observation::Library;

fn site_file(path: &str) -> Vec<u8> {
    let folder = if path.starts_with("static/") { "" } else { "www" };
    std::fs::read(in_checkout(folder).join(path)).unwrap()
}

fn text_of(path: &str) -> String {
    String::from_utf8(site_file(path)).unwrap()
}

fn shipped() -> Vec<Lesson> {
    let index = text_of("lessons/index.md");
    let names = index.lines().filter_map(|line| line.split_once("](")?.1.strip_suffix(".md)"));
    names.map(|name| Lesson::parse(name, &text_of(&format!("lessons/{name}.md"))).unwrap()).collect()
}

fn bench() -> Bench {
    let mut bench = Bench::default();
    bench.load_sample(&site_file(&format!("static/{}", Sample::FILE))).unwrap();
    bench
}

fn student(class: &str, name: &str) -> Student {
    Student { class: class.to_owned(), name: name.to_owned() }
}

/// A browser's part: it fetches files, keeps progress, and remembers whose page it shows.
#[derive(Default)]
struct Browser {
    classroom: Classroom,
    /// Stands in for the shipped lessons, as `own.md`.
    own: Option<String>,
    kept: Option<String>,
    address: String,
    student: String,
}

impl Browser {
    fn with_lesson(markdown: &str) -> Self {
        Self { own: Some(markdown.to_owned()), ..Self::default() }
    }

    fn send(&mut self, action: Action, files: &[Vec<u8>]) -> Result<Reaction, String> {
        let action = Action { address: self.address.clone(), student: self.student.clone(), ..action };
        loop {
            let reaction = self.classroom.act(&action, self.kept.as_deref().map(str::as_bytes), files);
            let reaction = reaction.map_err(|error| error.to_string())?;
            if reaction.missing.is_empty() {
                self.kept = reaction.progress.clone().or(self.kept.take());
                if let Some((_, rest)) = html(&reaction).split_once("data-student=\"") {
                    self.student = rest.split('"').next().unwrap().to_owned();
                }
                return Ok(reaction);
            }
            for path in reaction.missing {
                let bytes = match (&self.own, path.as_str()) {
                    (Some(_), "lessons/index.md") => b"# Ours\n\n1. [Own](own.md)".to_vec(),
                    (Some(own), "lessons/own.md") => own.clone().into_bytes(),
                    _ => site_file(&path),
                };
                self.classroom.supply(&path, &bytes).unwrap();
            }
        }
    }

    fn open(&mut self, address: &str) -> Result<String, String> {
        self.address = address.to_owned();
        self.send(Action::default(), &[]).map(|reaction| html(&reaction))
    }

    fn act(&mut self, verb: Verb, block: &str, fields: &[(&str, &str)]) -> Reaction {
        let fields = fields.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
        self.send(Action { verb, block: block.to_owned(), fields, ..Action::default() }, &[]).unwrap()
    }

    fn answer(&mut self, block: &str, answer: &str) -> String {
        html(&self.act(Verb::Answer, block, &[("answer", answer)]))
    }

    fn give(&mut self, verb: Verb, files: &[(&str, String)]) -> Result<Reaction, String> {
        let bytes: Vec<_> = files.iter().map(|file| file.1.clone().into_bytes()).collect();
        self.send(
            Action { verb, paths: files.iter().map(|file| file.0.to_owned()).collect(), ..Action::default() },
            &bytes,
        )
    }

    fn save(&mut self, verb: Verb) -> String {
        String::from_utf8(self.act(verb, "", &[]).download.unwrap().1.into_vec()).unwrap()
    }
}

fn html(reaction: &Reaction) -> String {
    reaction.patches.iter().map(|patch| patch.1.as_str()).collect()
}

/// The lesson that the teacher's guide gives as its example.
fn guide_example() -> String {
    text_of("../docs/teaching.md").split("````").nth(1).unwrap().trim_start_matches("markdown").to_owned()
}

const SUMS: &str = "# Sums\n::: exercise sum\nlet: a = between(1, 100000, 1)\nanswer: a + 1\nwithin: 0\n\n\
                    Add 1 to <[[a]]>.\n### Hint\nCount on.\n### Solution\nIt is [[answer]].\n:::\n\
                    ::: exercise pick\nWhich?\n- [ ] No\n- [x] Yes\n### Solution\nYes.\n:::\n\
                    ::: exercise code\ncode: fuse\ngoal: score > 5\n\nWrite.\n```js\nstart\n```\n### Solution\n```js\nend\n```\n:::";

/// Joins a class under a name, and returns the right answer to the sum as read from the question.
fn sit_down(browser: &mut Browser, class: &str, name: &str) -> String {
    browser.open(&format!("#/learn/own?class={class}")).unwrap();
    let page = html(&browser.act(Verb::Name, "identity", &[("name", name)]));
    let number = page.split("Add 1 to &lt;").nth(1).unwrap().split('&').next().unwrap();
    (number.parse::<u32>().unwrap() + 1).to_string()
}

#[test]
fn every_lesson_has_all_its_parts_and_shows_them() {
    let (lessons, mut browser) = (shipped(), Browser::default());
    assert_eq!(lessons.len(), 8);
    for lesson in &lessons {
        assert_eq!(lesson.each(Kind::Goal).count(), 1, "{}", lesson.name);
        assert!(lesson.each(Kind::Predict).count() >= 1 && lesson.each(Kind::Exercise).count() >= 3);
        let mut page = browser.open(&format!("#/learn/{}", lesson.name)).unwrap();
        assert_eq!(page.matches("value=\"hint\"").count(), lesson.each(Kind::Exercise).count());
        assert!(page.contains("veiled") && !page.contains("you predicted") && !page.contains("data-answer"));
        for prediction in lesson.each(Kind::Predict) {
            page += &browser.answer(&prediction.id, "1");
        }
        for exercise in lesson.each(Kind::Exercise) {
            for verb in [Verb::Hint, Verb::Hint, Verb::Solution] {
                page += &html(&browser.act(verb, &exercise.id, &[]));
            }
        }
        assert!(page.contains("<math") && page.contains("you predicted"));
        for fault in ["[[", "$", "merror", "\\"] {
            assert!(!page.contains(fault), "{} shows {fault}", lesson.name);
        }
    }
}

#[test]
fn every_figure_takes_the_ends_of_its_controls() {
    let mut browser = Browser::default();
    for lesson in shipped() {
        browser.open(&format!("#/learn/{}", lesson.name)).unwrap();
        lesson.each(Kind::Predict).for_each(|prediction| drop(browser.answer(&prediction.id, "1")));
        for figure in lesson.each(Kind::Figure) {
            let usual = html(&browser.act(Verb::Adjust, &figure.id, &[]));
            let names: Vec<_> = usual.split(" name=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
            let mut with = |value| {
                html(&browser.act(
                    Verb::Adjust,
                    &figure.id,
                    &names.iter().map(|&name| (name, value)).collect::<Vec<_>>(),
                ))
            };
            let (low, high) = (with("-1e9"), with("1e9"));
            assert!(low != high && !(low + &high).contains(">NaN"), "{}", figure.id);
            assert!(!with("<b>").contains("=\"<b>"));
        }
    }
}

#[test]
fn each_student_gets_numbers_of_their_own_that_the_solution_fits() {
    let bench = bench();
    for lesson in shipped() {
        let mut varied = 0;
        for block in lesson.each(Kind::Exercise) {
            let pose = |class: &str, name: &str| Posed::new(block, &student(class, name), &bench).unwrap();
            let class: Vec<_> = (0..12).map(|number| pose("Robots", &format!("Student {number}"))).collect();
            for posed in &class {
                let verdict = posed.mark(&posed.solution().unwrap(), &bench).unwrap();
                assert!(matches!(verdict, Verdict::Right | Verdict::Code(_)), "{}: {:?}", block.id, posed.values);
                // For a figure this is an untouched form.
                assert_ne!(posed.mark("77777", &bench).unwrap(), Verdict::Right, "{}", block.id);
            }
            assert_eq!(pose(" robots", "STUDENT   0 ").values, class[0].values);
            varied += usize::from(class.iter().any(|posed| posed.values != class[0].values));
        }
        assert!(varied >= 2, "{}", lesson.name);
    }
}

#[test]
fn the_engines_answers_are_those_of_the_printed_formulas() {
    let (lessons, bench) = (shipped(), bench());
    let best_path = "max(d21 + max(t0 + l31, t1 + l32, t2 + l33, t3 + l34), d22 + max(t3 + l31, t0 + l32, t1 + l33, t2 + l34), \
                     d23 + max(t2 + l31, t3 + l32, t0 + l33, t1 + l34), d24 + max(t1 + l31, t2 + l32, t3 + l33, t0 + l34))";
    let formulas = [
        ("depth/point", "(u - 319.5) * z / 525"),
        ("wavelets/coefficient", "(a + c - b - d) / 4"),
        ("canberra/by-hand", "abs(a1 - b1) / (a1 + b1) + abs(a2 - b2) / (a2 + b2) + abs(a3 - b3) / (a3 + b3)"),
        // With the rounded numbers that the student sees, and the moves as the lesson's table prints them.
        (
            "viterbi/step",
            "max(round(l11, 2) - 1.63, round(l12, 2) - 0.51, round(l13, 2) - 1.63, round(l14, 2) - 5.01) + round(l23, 2)",
        ),
        ("viterbi/finish", best_path),
        ("olive/together", "(g1 + g2) / (1 + cos(angle))"),
    ];
    for (id, formula) in formulas {
        let block = lessons.iter().flat_map(|lesson| &lesson.blocks).find(|block| block.id == id).unwrap();
        for name in 0..20 {
            let posed = Posed::new(block, &student("", &name.to_string()), &bench).unwrap();
            assert_eq!(
                posed.mark(&posed.values.evaluate(formula).unwrap().to_string(), &bench).unwrap(),
                Verdict::Right,
                "{id}"
            );
        }
    }
}

#[test]
fn a_number_may_be_typed_as_people_write_it() {
    let mark = |answer: &str, unit: &str, typed: &str| {
        let markdown = format!("# T\n::: exercise\nanswer: {answer}\nunit: {unit}\n\nQ\n### Solution\nS\n:::");
        let (lesson, bench) = (Lesson::parse("t", &markdown).unwrap(), Bench::default());
        Posed::new(&lesson.blocks[0], &Student::default(), &bench).unwrap().mark(typed, &bench).unwrap()
    };
    let right = [
        (
            "0.25",
            "",
            &["0.25", " 0,25 ", ".25", ",25", "25%", "25 %", "2 5,0 %", "1/4", "+0.251", "2.5E-1", "0,250"][..],
        ),
        ("45.5", "%", &["45.5", "45,5 %", "45.5%"]),
        ("-1.5", "m", &["−1,5", "- 1.5 m", "-1.5M"]),
        ("1296", "", &["1296", "1,296", "1 296", "1\u{202f}296", "1.296,0", "1,296.0"]),
        ("1.296", "", &["1,296", "1.296"]),
    ];
    for (answer, unit, forms) in right {
        forms.iter().for_each(|typed| assert_eq!(mark(answer, unit, typed), Verdict::Right, "{typed}"));
    }
    for (answer, typed) in
        [("0.25", "25"), ("0.25", "0.26"), ("125", "0,125"), ("1296", "1.296"), ("15", "1,5"), ("1.5", "-1.5")]
    {
        assert!(matches!(mark(answer, "", typed), Verdict::Wrong(_)), "{typed}");
    }
    for typed in ["", "%", "NaN", "inf", "1/0", "1,2,3", "0.25 or 0.5", "1.5 mm"] {
        assert!(matches!(mark("1.5", "m", typed), Verdict::Unreadable(_)), "{typed}");
    }
}

#[test]
fn expressions_read_as_on_paper() {
    let cases = [
        ("2 + 3 * 4 ^ 2", 50.0),
        ("8 / 4 / 2", 1.0),
        ("1 - 2 - 3", -4.0),
        ("2 ^ 3 ^ 2", 512.0),
        ("2 ^ -1 * -3", -1.5),
        ("1 < 2 and 2 <= 1 or 3 == 3", 1.0),
    ];
    for (expression, value) in cases {
        assert_eq!(Values::default().evaluate(expression), Ok(value), "{expression}");
    }
    for expression in ["", "2 3", "(1", "1 / 0", "x", "sqrt(1, 2)", "one_of(1, 2)"] {
        assert!(Values::default().evaluate(expression).is_err(), "{expression}");
    }
}

#[test]
fn the_guides_example_works_however_it_is_saved() {
    let open = |markdown: &str| {
        let mut browser = Browser::with_lesson(markdown);
        browser.open("#/learn/own").unwrap() + &browser.answer("own/guess", "1")
    };
    let page = open(&guide_example());
    assert!(page.contains("<svg") && page.contains("<math") && page.contains("Exercise 2"));
    assert_eq!(open(&format!("\u{feff}{}", guide_example().replace('\n', "\r\n"))), page);
}

#[test]
fn an_authors_mistake_is_named_with_its_line() {
    let cases = [
        ("::: figure\nfigure: dept\n:::", "use one of depth, normals"),
        ("::: figure\nfigure: term\nfix: c = 1\n:::", "no control \"c\"; use one of a, b"),
        ("::: figure\nfigure: depth\nstart: shape = cat\n:::", "no shape \"cat\""),
        ("::: figure\nfigure: term\n\n[[size]]\n:::", "names here (a, b, term)"),
        ("::: exercise\nanswr: 1\n:::", "no setting \"answr\""),
        ("::: exercise\nanswer: 1\n\nQ\n:::", "### Solution"),
        ("::: exercise\n- [ ] A\n- [ ] B\n### Solution\nS\n:::", "one option with [x]"),
        ("::: exercise\ngenerator: dice\nanswer: 1\n### Solution\nS\n:::", "no generator \"dice\""),
        ("::: goal\nUnclosed", "not closed"),
        ("$\\nonsense$", "in the equation"),
    ];
    for (block, cause) in cases {
        let message = Browser::with_lesson(&format!("# Title\n{block}")).open("#/learn/own").unwrap_err();
        assert!(message.starts_with("own.md, line 2: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn progress_is_kept_for_each_name_and_class() {
    let mut browser = Browser::with_lesson(SUMS);
    assert!(!browser.open("#/learn/own?class=A").unwrap().contains("Exercise 1"));
    let sum = sit_down(&mut browser, "A", "Ada");
    assert!(browser.answer("own/sum", "ten").contains("does not read as a number"));
    assert!(browser.answer("own/sum", "0").contains("That was try 1."));
    assert!(browser.answer("own/sum", &sum).contains("✓ Solved"));
    assert!(browser.answer("own/sum", "0").contains("still counts"));
    let hand_in = browser.save(Verb::HandIn);

    for (class, name) in [("A", "Bo"), ("B", "Ada")] {
        assert_ne!(sit_down(&mut browser, class, name), sum);
        assert!(browser.open("#/learn").unwrap().contains("0 of 3 solved"));
    }
    let mut reloaded = Browser { kept: browser.kept.clone(), ..Browser::with_lesson(SUMS) };
    assert_eq!(sit_down(&mut reloaded, "a", " ada"), sum);
    assert!(reloaded.open("#/learn").unwrap().contains("1 of 3 solved"));

    // The first tab still shows another student's numbers, so its answer is not marked.
    browser.kept = reloaded.kept;
    assert_eq!(browser.act(Verb::Answer, "own/pick", &[("answer", "2")]).patches[0].0, "learn");

    let mut elsewhere =
        Browser { kept: Some("{\"format\":\"vantage-progress\",\"version\":2}".into()), ..Browser::with_lesson(SUMS) };
    assert!(elsewhere.act(Verb::Open, "", &[]).unreadable);
    assert!(
        elsewhere
            .give(Verb::Resume, &[("notes.txt", "Dear".into())])
            .unwrap_err()
            .starts_with("notes.txt: it is damaged")
    );
    assert!(html(&elsewhere.give(Verb::Resume, &[("ada.json", hand_in)]).unwrap()).contains("1 of 3 solved"));
}

#[test]
fn a_teacher_gets_a_row_for_every_file_and_believes_no_claims() {
    let hand_in = |class: &str, name: &str, peek: bool| {
        let mut browser = Browser::with_lesson(SUMS);
        let sum = sit_down(&mut browser, class, name);
        if peek {
            browser.act(Verb::Solution, "own/sum", &[]);
        }
        browser.answer("own/sum", &sum);
        browser.answer("own/pick", "1");
        browser.answer("own/pick", "2");
        browser.save(Verb::HandIn)
    };
    let ada = hand_in("A", "Ada", false);
    let mut coder: Value = serde_json::from_str(&hand_in("A", "=1+1 <img src=x>", false)).unwrap();
    coder["work"]["own/code"] = json!({ "answer": "mine", "right": true, "tries": 1 });
    let files = [
        ("in/ada.json", ada.clone()),
        ("in/ada (1).json", format!("\u{feff}{}", ada.replace('\n', "\r\n"))),
        ("in/bo.json", ada.replace("Ada", "Bo")),
        ("in/cy.json", hand_in("A", "Cy", true)),
        ("in/di.json", hand_in("B", "Di", false)),
        ("in/coder.json", coder.to_string()),
        ("in/cut.json", ada[..40].to_owned()),
        ("in/new.json", ada.replace("\"version\": 1", "\"version\": 7")),
        ("in/.DS_Store", String::new()),
    ];
    let mut teacher = Browser::with_lesson(SUMS);
    teacher.open("#/learn/teacher").unwrap();
    let marked = teacher.give(Verb::Mark, &files).unwrap();
    assert!(marked.job.is_none() && html(&marked).contains("&lt;img src=x&gt;") && !html(&marked).contains("<img"));

    let csv = teacher.save(Verb::Csv);
    let expected = [
        "\"'=1+1 <img src=x>\",\"A\",2,3,2,1,0,\"in/coder.json\",\"The code for own/code has not been run.\"",
        "\"Ada\",\"A\",2,3,2,1,0,\"in/ada (1).json\",\"Duplicate: in/ada.json has this name and the same work.\"",
        "\"Ada\",\"A\",2,3,2,1,0,\"in/ada.json\",\"Duplicate: in/ada (1).json",
        "\"Bo\",\"A\",1,3,1,0,0,\"in/bo.json\",\"The file calls own/sum right, and it is not.\"",
        "\"Cy\",\"A\",1,3,1,0,1,\"in/cy.json\",\"\"",
        "\"Di\",\"B\",2,3,2,1,0,\"in/di.json\",\"Another class",
        ",,,,,,,\"in/cut.json\",\"Not marked: it is damaged",
        ",,,,,,,\"in/new.json\",\"Not marked: it has format 7",
    ];
    assert_eq!(csv.lines().count(), 1 + expected.len());
    csv.lines().skip(1).zip(expected).for_each(|(row, start)| assert!(row.starts_with(start), "{row}"));

    let job = teacher.act(Verb::RunCode, "teacher", &[]).job.unwrap();
    assert_eq!((job.code.as_str(), job.numbers.len() as u32), ("mine", job.shape.iter().product()));
    // Always naming the first class is right for a tenth of the visits.
    let outcome = json!({ "decisions": vec![0; job.shape[0] as usize] }).to_string();
    assert!(
        teacher.act(Verb::Ran, "teacher", &[("answer", "mine"), ("task", "fuse"), ("outcome", &outcome)]).job.is_none()
    );
    assert!(teacher.save(Verb::Csv).contains("\"A\",3,3,3,2,0,\"in/coder.json\",\"\""));
}

#[test]
fn the_sample_is_the_shipped_librarys_and_exports_for_numpy() {
    let sample = Sample::cut(Library::from_bytes(&site_file("static/modelnet10-train.vlib")).unwrap());
    assert!(sample.to_bytes() == site_file(&format!("static/{}", Sample::FILE)), "run ./run assets DATA lessons");
    let arrays = Browser::default().act(Verb::Arrays, "", &[]).download.unwrap().1;
    let mut arrays = NpzReader::new(&arrays).unwrap();
    assert_eq!(arrays.numbers("descriptors").unwrap().0, [150, 20, 216]);
    assert!(arrays.strings("objects").unwrap()[149].starts_with("toilet/"));
}
