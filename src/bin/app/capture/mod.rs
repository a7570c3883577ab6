//! A frame from a real sensor, in which the person picks the object and confirms what no file states.

mod calibration;
mod picture;

use crate::download::{blob_of, file_of};
use crate::lane::Lane;
use crate::subject::{ObjectName, Shown, Subject};
use crate::widgets::Choice;
use crate::worker::Worker;
use leptos::prelude::*;
use std::ops::Deref;
use std::sync::Arc;
use vantage::formats::{Calibration, Pick};
use vantage::protocol::{Captured, SimulateCapture};
use vantage::sensor::CapturedView;

/// The capture on show.
#[derive(Clone)]
pub struct ShownCapture(Arc<Shown>);

impl ShownCapture {
    pub fn of(shown: Arc<Shown>) -> Option<Self> {
        shown.opened.capture.is_some().then_some(Self(shown))
    }

    fn calibration(&self) -> Calibration {
        self.0.recipe.calibration
    }
}

impl Deref for ShownCapture {
    type Target = Captured;

    fn deref(&self) -> &Captured {
        self.0.opened.capture.as_ref().expect("`of` has checked")
    }
}

/// The frame with its objects, and what was found in it.
#[component]
pub fn ScenePanel() -> impl IntoView {
    let subject: Subject = expect_context();
    let found = move || {
        let capture = subject.capture()?;
        let Pick { level, thing, .. } = capture.pick;
        let (things, shown, frames) = (&capture.scene.things, capture.views.len(), capture.frames.len());
        let thinned = (capture.listed > frames).then(|| format!(", evenly spaced among {}", capture.listed));
        let poses = if capture.is_posed {
            "Their poses give the odometry."
        } else {
            "They have no poses, so each is an independent view."
        };
        let sequence = format!(" It shows in {shown} of {frames} frames{}. {poses}", thinned.unwrap_or_default());
        Some(view! {
            <p data-testid="picked"><b>{format!("Object {} of {}", thing + 1, things.len())}</b> {format!(" is {}.", things[thing])}</p>
            <p class="note">{capture.scene.describe_support(level)} {(frames > 1).then_some(sequence)} " " {CapturedView::doubt_about_pitch(capture.views.iter().map(|view| view.1))}</p>
        })
    };
    view! {
        <div class="capture" data-testid="capture" aria-busy=move || subject.is_opening().to_string()>
            <div class="capture-frame"><picture::ScenePicture /><ObjectName /></div>
            <div class="capture-facts">
                <div aria-live="polite">{found}</div>
                <calibration::Doubts />
                <div class="row"><FrameChoice /><LevelChoice /></div>
                <calibration::SensorSettings />
            </div>
        </div>
    }
}

/// Another frame keeps the same object, if it shows it.
#[component]
fn FrameChoice() -> impl IntoView {
    let subject: Subject = expect_context();
    let frames = Memo::new(move |_| subject.capture().map(|capture| capture.frames.clone()).unwrap_or_default());
    let choose = move |event| {
        let (capture, frame) = (subject.capture()?, event_target_value(&event).parse().ok()?);
        let same = capture.views.iter().map(|view| view.0).find(|pick| pick.frame == frame);
        subject.repick(capture.calibration(), Pick { level: 0, ..same.unwrap_or(Pick { frame, ..Pick::default() }) });
        Some(())
    };
    let option = move |(frame, name): (usize, String)| {
        let is_shown = move || subject.capture().is_some_and(|capture| capture.pick.frame == frame);
        view! { <option value=frame prop:selected=is_shown>{name}</option> }
    };
    view! {
        <Show when=move || { frames.read().len() > 1 }>
            <label class="field">
                <span>"Frame"</span>
                <select on:change=move |event| { choose(event); }>{move || frames.get().into_iter().enumerate().map(option).collect_view()}</select>
            </label>
        </Show>
    }
}

/// A table on a floor may be the object, or what the objects stand on.
#[component]
fn LevelChoice() -> impl IntoView {
    let subject: Subject = expect_context();
    let levels = Memo::new(move |_| subject.capture().map(|capture| capture.scene.levels.clone()).unwrap_or_default());
    let value = Signal::derive(move || subject.capture().map_or(0, |capture| capture.pick.level));
    let set = move |level| {
        subject
            .capture()
            .inspect(|capture| subject.repick(capture.calibration(), Pick { level, thing: 0, ..capture.pick }));
    };
    move || {
        let options: Vec<_> = levels.read().iter().map(|drop| format!("{drop:.2} m down")).enumerate().collect();
        (options.len() > 1).then(|| view! { <Choice label="Stands on the plane" options value set /> })
    }
}

/// Turns the object on show into a capture.
#[component]
pub fn SimulateButton() -> impl IntoView {
    let (subject, worker, lane): (Subject, Worker, _) = (expect_context(), expect_context(), Lane::new());
    let simulate = move |_| {
        let Some(shown) = subject.shown.get() else { return };
        lane.run_as("Simulating a capture", async move {
            let zip = blob_of(&worker.call(SimulateCapture(shown.opened.id)).await?);
            let name = format!("{} on a floor.zip", shown.opened.name);
            if subject.id.get_untracked() == Some(shown.opened.id) {
                subject.pick_files(vec![file_of(&name, &zip)]);
            }
            Ok(())
        });
    };
    view! {
        <button class="link" disabled=move || lane.is_busy() on:click=simulate title="Twelve noisy depth frames of this object on a floor, opened as a sensor's files are">
            {move || if lane.is_busy() { "Simulating…" } else { "Try it as a real capture" }}
        </button>
    }
}
