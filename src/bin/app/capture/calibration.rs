//! The unit of depth and the lens: where each comes from, and a question wherever it is only a guess.

use crate::subject::Subject;
use leptos::prelude::*;
use strum::VariantArray;
use vantage::formats::{Calibration, GivenLens, Origin, Sensor};
use vantage::sensor::Lens;

/// Metres in one unit of depth, as sensors and data sets have it.
const UNITS: [(f32, &str); 6] = [
    (0.0001, "0.1 mm"),
    (0.0002, "0.2 mm (TUM)"),
    (0.00025, "0.25 mm (L515)"),
    (0.001, "1 mm"),
    (0.01, "1 cm"),
    (1.0, "1 m"),
];

fn is_near(one: f32, other: f32) -> bool {
    (one / other - 1.0).abs() < 1e-4
}

fn unit_name(metres: f32) -> String {
    let known = UNITS.iter().find(|unit| is_near(unit.0, metres));
    known.map_or_else(|| format!("{} mm", metres * 1000.0), |unit| unit.1.to_owned())
}

fn source(origin: &Origin) -> String {
    match origin {
        Origin::Given => "as you set it".to_owned(),
        Origin::File(name) => format!("from {name}"),
        Origin::Guessed => "guessed".to_owned(),
    }
}

fn recalibrate(subject: Subject, change: impl FnOnce(&mut Calibration)) {
    if let Some(capture) = subject.capture() {
        let mut calibration = capture.calibration();
        change(&mut calibration);
        subject.repick(calibration, capture.pick);
    }
}

#[component]
pub fn Doubts() -> impl IntoView {
    let subject: Subject = expect_context();
    let unit = move || {
        let capture = subject.capture().filter(|capture| capture.calibrated.unit.1 == Origin::Guessed)?;
        let (metres, thing) = (capture.calibrated.unit.0, capture.scene.things[capture.pick.thing]);
        Some(view! {
            <div class="doubt" role="status" data-testid="unit-doubt">
                <p><b>"Is this size right? "</b> {format!("No file states the unit of depth. In units of {} the object is {thing}.", unit_name(metres))}</p>
                <button class="primary" on:click=move |_| recalibrate(subject, |given| given.unit = Some(metres))>"Yes"</button>
                <UnitChoice label="No, the unit is" />
            </div>
        })
    };
    let lens = move || {
        let capture = subject.capture().filter(|capture| capture.calibrated.lens.1 == Origin::Guessed)?;
        let focal = capture.calibrated.lens.0.focal[0];
        Some(view! {
            <div class="doubt" role="status" data-testid="lens-doubt">
                <p><b>"Which sensor is it? "</b> {format!("No camera file came with it, so a focal length of {focal:.0} pixels is guessed from its size.")}</p>
                <SensorChoice />
            </div>
        })
    };
    (unit, lens)
}

#[component]
fn UnitChoice(label: &'static str) -> impl IntoView {
    let subject: Subject = expect_context();
    let current = Memo::new(move |_| subject.capture().map_or(1.0, |capture| capture.calibrated.unit.0));
    let options = move || {
        let other = UNITS.iter().all(|unit| !is_near(unit.0, current.get())).then(|| current.get());
        let option = |metres: f32| view! { <option value=metres prop:selected=is_near(metres, current.get())>{unit_name(metres)}</option> };
        UNITS.iter().map(|unit| unit.0).chain(other).map(option).collect_view()
    };
    let choose = move |event| recalibrate(subject, |given| given.unit = event_target_value(&event).parse().ok());
    view! { <label class="field"><span>{label}</span><select on:change=choose>{options}</select></label> }
}

/// Offers the sensors whose images have the frame's shape.
#[component]
fn SensorChoice() -> impl IntoView {
    let subject: Subject = expect_context();
    let options = move || {
        let capture = subject.capture()?;
        let (given, size) = (capture.calibration().lens, capture.calibrated.size);
        let option = |&sensor: &Sensor| {
            let is_given = given == Some(GivenLens::Preset(sensor));
            view! { <option value=sensor.to_string() disabled=sensor.lens(size).is_none() prop:selected=is_given>{sensor.label()}</option> }
        };
        let none =
            view! { <option value="" prop:selected=!matches!(given, Some(GivenLens::Preset(_)))>"Not named"</option> };
        Some((none, Sensor::VARIANTS.iter().map(option).collect_view()))
    };
    let choose = move |event| {
        recalibrate(subject, |given| given.lens = event_target_value(&event).parse().ok().map(GivenLens::Preset))
    };
    view! { <label class="field"><span>"Sensor"</span><select on:change=choose>{options}</select></label> }
}

#[component]
pub fn SensorSettings() -> impl IntoView {
    let subject: Subject = expect_context();
    let numbers =
        move || subject.capture().map(|capture| capture.calibrated.lens.0).map(|lens| [lens.focal, lens.centre]);
    let field = move |(place, name): (usize, &'static str)| {
        let set = move |event| {
            let mut numbers = numbers()?;
            numbers.as_flattened_mut()[place] = event_target_value(&event).parse().ok()?;
            recalibrate(subject, |given| {
                given.lens = Some(GivenLens::Exact(Lens { focal: numbers[0], centre: numbers[1] }))
            });
            Some(())
        };
        let value = move || numbers().map(|numbers| numbers.as_flattened()[place].to_string()).unwrap_or_default();
        view! { <label class="field"><span>{name}</span><input type="number" step="any" prop:value=value on:change=move |event| { set(event); } /></label> }
    };
    let summary = move || {
        let calibrated = &subject.capture()?.calibrated;
        let ([width, height], (metres, unit), (_, lens)) = (calibrated.size, &calibrated.unit, &calibrated.lens);
        Some(format!(
            "{width} × {height} pixels. Unit of depth: {}, {}. Intrinsics: {}.",
            unit_name(*metres),
            source(unit),
            source(lens)
        ))
    };
    let has_own_lens = Memo::new(move |_| subject.capture().is_some_and(|capture| capture.calibrated.is_cloud));
    view! {
        <details class="sensor-settings">
            <summary>"Sensor and units"</summary>
            <p class="note" data-testid="calibration">{summary}</p>
            <div class="row"><UnitChoice label="Unit of depth" /><Show when=move || !has_own_lens.get()><SensorChoice /></Show></div>
            <Show when=move || !has_own_lens.get()>
                <div class="row">{["fx", "fy", "cx", "cy"].into_iter().enumerate().map(field).collect_view()}</div>
            </Show>
        </details>
    }
}
