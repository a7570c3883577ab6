//! The answer, the classes' scores, and the five schemes side by side.

use super::Recognise;
use crate::widgets::class_colour;
use leptos::prelude::*;
use strum::VariantArray;
use vantage::fusion::Scheme;
use vantage::recognition::Settings;

#[component]
pub fn Verdict() -> impl IntoView {
    let state: Recognise = expect_context();
    let winner = Memo::new(move |_| Some(state.fused.read().as_ref()?.class));
    let settled_class = move || {
        let class = winner.get().filter(|_| state.is_settled())?;
        state.library.summary.get()?.classes.get(class).cloned()
    };
    let caption = move || match (winner.get(), state.shots.read().len()) {
        (None, 0) if state.library.summary.read().is_none() => "Getting ready".to_owned(),
        (None, 0) => "Click a camera to take a view".to_owned(),
        (None, _) => "These views see nothing; take another".to_owned(),
        (Some(_), 1) => "From 1 view, it is most like a".to_owned(),
        (Some(_), views) => format!("From {views} views, it is most like a"),
    };
    let classes = move || state.library.summary.get().map_or(0, |summary| summary.classes.len());
    view! {
        <section class="card verdict-card" aria-label="The verdict">
            <div class="verdict" data-testid="verdict" data-class=settled_class aria-live="polite" style=("--class", move || winner.get().map(class_colour))>
                <span>{caption}</span>
                <strong>{move || winner.get().map_or("?".to_owned(), |class| state.library.class_name(class))}</strong>
            </div>
            <Show when=move || { classes() > 0 } fallback=move || state.library.status()>
                <div class="bars">{move || (0..classes()).map(|class| view! { <ClassBar class winner /> }).collect_view()}</div>
                <p class="note">
                    "Bars compare each class with the best one. They rank; they are not confidence, and one of these "
                    {classes} " classes always wins."
                </p>
                <div class="schemes" role="group" aria-label="Fusion scheme">
                    {Scheme::VARIANTS.iter().map(|&scheme| view! { <SchemeButton scheme /> }).collect_view()}
                </div>
                <p class="note">{move || explanation(state.settings.get().scheme)}</p>
            </Show>
        </section>
    }
}

/// The answer over the stage, for screens on which the verdict's card is out of sight.
#[component]
pub fn Headline() -> impl IntoView {
    let state: Recognise = expect_context();
    let text = move || {
        match (state.fused.get(), state.library.summary.get()) {
        (Some(fused), _) => view! { "Most like a " <b class="tag" style=("--class", class_colour(fused.class))>{state.library.class_name(fused.class)}</b> }.into_any(),
        (None, Some(_)) => "Tap a camera to take a view".into_any(),
        (None, None) => state.library.status().into_any(),
    }
    };
    view! { <div class="headline" aria-hidden="true">{text}</div> }
}

#[component]
fn ClassBar(class: usize, winner: Memo<Option<usize>>) -> impl IntoView {
    let state: Recognise = expect_context();
    let relative = Memo::new(move |_| {
        state.fused.with(|fused| {
            fused.as_ref().and_then(|fused| Some((fused.scores.get(class)? - fused.scores[fused.class]).exp()))
        })
    });
    view! {
        <button class="bar" class:best=move || winner.get() == Some(class) style=("--class", class_colour(class))
            aria-pressed=move || (state.followed.get() == Some(class)).to_string() title="Show this class's trellis"
            on:click=move |_| state.followed.update(|followed| *followed = (*followed != Some(class)).then_some(class))
        >
            <span>{move || state.library.class_name(class)}</span>
            <span class="track"><i style:width=move || format!("{:.1}%", 100.0 * relative.get().unwrap_or(0.0))></i></span>
            <span class="number">{move || relative.get().map(|relative| format!("×{relative:.2}"))}</span>
        </button>
    }
}

#[component]
fn SchemeButton(scheme: Scheme) -> impl IntoView {
    let state: Recognise = expect_context();
    let class = Memo::new(move |_| {
        let settings = Settings { scheme, ..state.settings.get() };
        Some(settings.fuse(state.shots.read().iter().map(|shot| &*shot.sighting))?.class)
    });
    view! {
        <button data-scheme=scheme.to_string() style=("--class", move || class.get().map(class_colour)) title=explanation(scheme)
            aria-pressed=move || (state.settings.get().scheme == scheme).to_string()
            on:click=move |_| state.settings.write().scheme = scheme
        >
            <small>{scheme.label()}</small>
            <span>{move || class.get().map_or("–".to_owned(), |class| state.library.class_name(class))}</span>
        </button>
    }
}

fn explanation(scheme: Scheme) -> &'static str {
    match scheme {
        Scheme::HmmDep => "HMM-dep uses every view, and their poses must agree with how the camera moved.",
        Scheme::HmmIndep => "HMM-indep uses every view, and lets each pick its own pose.",
        Scheme::Maxs => "MAXS trusts only the view with the single best match.",
        Scheme::Maxc => "MAXC trusts only the view that is least undecided.",
        Scheme::Hybrid => "The hybrid is HMM-dep for two views, and HMM-indep for more.",
    }
}
