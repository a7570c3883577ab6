use crate::support::fixture;
use serde::Deserialize;
use vantage::study::Provenance;
use vantage::study::statistics::{Interval, bootstrap, paired_t_test, pearson, standard_deviation};
use vantage::study::table::{Table, Value};

#[derive(Deserialize)]
struct Case {
    a: Vec<f64>,
    b: Vec<f64>,
    deviation: f64,
    paired: [f64; 2],
    pearson: [f64; 2],
    interval: [f64; 2],
}

#[test]
fn tests_and_intervals_agree_with_scipy() {
    for case in fixture::<Vec<Case>>("statistics") {
        let Case { a, b, .. } = &case;
        assert!((standard_deviation(a) - case.deviation).abs() < 1e-12);
        for (ours, [statistic, p]) in [(paired_t_test(a, b), case.paired), (pearson(a, b), case.pearson)] {
            let ours = ours.unwrap();
            assert!((ours.statistic - statistic).abs() < 1e-10 && (ours.p - p).abs() < 1e-10, "{ours:?}, not {p}");
        }
        let mean =
            |drawn: &[u32]| vec![a.iter().zip(drawn).map(|(a, &n)| a * f64::from(n)).sum::<f64>() / a.len() as f64];
        let (ours, [low, high]) = (bootstrap(&vec![0; a.len()], 20_000, 1, mean)[0], case.interval);
        assert!((ours.low - low).abs().max((ours.high - high).abs()) < 0.04 * (high - low), "{ours:?}");
    }
    assert_eq!((paired_t_test(&[1.0, 2.0], &[0.0, 1.0]), pearson(&[1.0; 3], &[1.0, 2.0, 3.0])), (None, None));
}

#[test]
fn a_resample_keeps_the_size_of_each_group() {
    let intervals = bootstrap(&[0, 2, 2, 0, 2], 200, 1, |drawn| vec![f64::from(drawn[0] + drawn[3]), drawn[0].into()]);
    assert_eq!(intervals, [Interval::from(2.0), Interval { value: 1.0, low: 0.0, high: 2.0 }]);
}

#[test]
fn names_stay_text_in_every_export() {
    let interval = Value::Interval(Interval { value: -0.04, low: -1.25, high: 1.0 });
    let table = Table {
        name: "t".into(),
        title: "100% & more".into(),
        columns: vec!["Class".into(), "Lead".into()],
        rows: vec![vec!["=1+\"a\",b".into(), interval], vec!["[x]_\\y".into(), Value::Number(2.0)]],
        decimals: 1,
    };
    let provenance = Provenance { software: "V".into(), command: "c".into(), data: "two\nlines".into() };
    let csv = [
        r#""Class","Lead","Lead low","Lead high","provenance""#,
        r#""'=1+""a"",b",-0.04,-1.25,1,"V: c | Data: two lines""#,
        r#""[x]_\y",2,,,"#,
    ];
    assert_eq!(table.to_csv(&provenance), csv.join("\r\n") + "\r\n");

    let latex = table.to_latex(&provenance);
    assert!(latex.starts_with("% V: c | Data: two lines\n"));
    for part in [r"\caption{100\% \& more}", r"{[}x]\_\textbackslash{}y & 2.0 \\", r"b & 0.0 \\", "$-$1.2, 1.0]"] {
        assert!(latex.contains(part), "{part} is not in {latex}");
    }
    let json: serde_json::Value = serde_json::from_str(&table.to_json(&provenance)).unwrap();
    assert_eq!((&json["rows"][0][1]["low"], &json["provenance"]["command"]), (&(-1.25).into(), &"c".into()));
}
