//! The answer, the classes' scores, and the models and schemes side by side.

use super::Recognise;
use super::watcher::Watcher;
use crate::widgets::class_colour;
use leptos::prelude::*;
use strum::VariantArray;
use vantage::fusion::Scheme;
use vantage::protocol::Judge;
use vantage::recognition::{self, Settings};

/// No validation set is large enough to bear out 100%.
fn percent(share: f32) -> String {
    match (100.0 * share).round() {
        100.0.. => ">99%".to_owned(),
        ..=0.0 => "<1%".to_owned(),
        whole => format!("{whole}%"),
    }
}

/// The class's name, or that it is none of them.
fn answer(watcher: Watcher, verdict: &recognition::Verdict) -> String {
    verdict.class().map_or("none of these".to_owned(), |class| watcher.class_name(class))
}

#[component]
pub fn Verdict() -> impl IntoView {
    let state: Recognise = expect_context();
    let verdict = state.verdict;
    let settled_class = move || {
        let class = verdict.read().as_ref().filter(|_| state.is_settled())?.class();
        state.with_seen(|seen| {
            class.map_or(Some("unknown".to_owned()), |class| seen.model.profile.classes.get(class).cloned())
        })
    };
    let caption = move || {
        let views = match state.shots().len() {
            1 => "From 1 view".to_owned(),
            views => format!("From {views} views"),
        };
        match verdict.read().as_ref() {
            None if state.models.chosen().is_none() => "No verdict yet".to_owned(),
            None if state.shots().is_empty() => "Click a camera to take a view".to_owned(),
            None => "These views see nothing; take another".to_owned(),
            Some(verdict) if verdict.unknown => format!("{views}, it is"),
            Some(_) => format!("{views}, it is most like"),
        }
    };
    let confidence = move || {
        Some(view! { <em data-testid="confidence">{percent(verdict.read().as_ref()?.confidence()?)} " sure"</em> })
    };
    let classes = Memo::new(move |_| state.with_seen(|seen| Some(seen.model.profile.classes.len())).unwrap_or(0));
    view! {
        <section class="card verdict-card" aria-label="The verdict">
            <div class="judges" role="group" aria-label="Model">{Judge::VARIANTS.iter().filter(|&&judge| state.models.is_on_offer(judge)).map(|&judge| view! { <JudgeButton judge /> }).collect_view()}</div>
            <div class="verdict" data-testid="verdict" data-class=settled_class aria-live="polite" style=("--class", move || verdict.read().as_ref()?.class().map(class_colour))>
                <span>{caption}</span>
                <strong>{move || verdict.read().as_ref().map_or("?".to_owned(), |verdict| answer(state.chosen, verdict))}</strong>
                {confidence}
            </div>
            <Alongside />
            <Show when=move || state.models.chosen().is_some() fallback=move || state.models.status()>
                <div class="bars" class:percent=move || verdict.read().as_ref().is_some_and(|verdict| verdict.confidence().is_some())>
                    {move || (0..classes.get()).map(|class| view! { <ClassBar class /> }).collect_view()}
                </div>
                <p class="note meaning">{move || meaning(state)}</p>
                <div class="schemes" role="group" aria-label="Fusion scheme">
                    {[Scheme::Bayes].into_iter().chain(Scheme::PAPER).map(|scheme| view! { <SchemeButton scheme /> }).collect_view()}
                </div>
                <p class="note">{move || explanation(state.settings.get().scheme)}</p>
            </Show>
        </section>
    }
}

/// What the bars can be taken to mean. Reactive.
fn meaning(state: Recognise) -> Option<&'static str> {
    let validated = state.with_seen(|seen| Some(seen.model.profile.experience.is_some()))?;
    Some(match state.verdict.read().as_ref()? {
        verdict if verdict.unknown => {
            "It is unlike anything that the model has learned. The bars rank the nearest classes."
        }
        verdict if verdict.calibrated => {
            "Checked on held-out objects: of the verdicts given 90%, about nine in ten are right."
        }
        _ if state.shots().iter().skip(1).any(|shot| !shot.is_posed) => {
            "Bars compare each class with the best one. Frames without poses give no confidence."
        }
        _ if validated && state.settings.get().scheme == Scheme::Bayes => {
            "Bars compare each class with the best one. Confidence was not checked for such views or odometry."
        }
        _ if validated => "Bars compare each class with the best one. Only Bayes turns them into confidence.",
        _ => "Bars compare each class with the best one. They are not confidence, and one class always wins.",
    })
}

#[component]
fn JudgeButton(judge: Judge) -> impl IntoView {
    let state: Recognise = expect_context();
    view! {
        <button data-model=judge.to_string() aria-pressed=move || (state.models.judge.get() == judge).to_string() on:click=move |_| state.choose(judge)>
            <span>{move || state.models.name(judge)}</span>{move || state.models.cost(judge).map(|cost| view! { <small>{cost}</small> })}
        </button>
    }
}

/// The other model's verdict on the same views, with its own scheme.
#[component]
fn Alongside() -> impl IntoView {
    let state: Recognise = expect_context();
    move || {
        let seen = state.alongside.seen.get()?;
        let verdict = seen.verdict(state.settings.get().suiting(&seen.model.profile))?;
        Some(view! {
            <p class="alongside" data-testid="alongside">
                {state.models.name(seen.model.judge)} ", on the same views: "
                <b class="tag" style=("--class", verdict.class().map(class_colour))>{answer(state.alongside, &verdict)}</b>
            </p>
        })
    }
}

/// The answer over the stage, for screens on which the verdict's card is out of sight.
#[component]
pub fn Headline() -> impl IntoView {
    let state: Recognise = expect_context();
    let text = move || match (state.verdict.get(), state.models.chosen()) {
        (Some(verdict), _) => view! {
            {if verdict.unknown { "It is " } else { "Most like " }}
            <b class="tag" style=("--class", verdict.class().map(class_colour))>{answer(state.chosen, &verdict)}</b>
            {verdict.confidence().map(percent)}
        }
        .into_any(),
        (None, Some(_)) => "Tap a camera to take a view".into_any(),
        (None, None) => "No verdict yet".into_any(),
    };
    view! { <div class="headline" aria-hidden="true">{text}</div> }
}

#[component]
fn ClassBar(class: usize) -> impl IntoView {
    let state: Recognise = expect_context();
    let bar = Memo::new(move |_| {
        let verdict = state.verdict.read();
        let verdict = verdict.as_ref()?;
        let share = *verdict.shares.get(class)?;
        let relative = share / verdict.shares[verdict.nearest];
        Some(if verdict.confidence().is_some() {
            (share, percent(share))
        } else {
            (relative, format!("×{relative:.2}"))
        })
    });
    view! {
        <button class="bar" class:best=move || state.verdict.read().as_ref().is_some_and(|verdict| verdict.nearest == class) style=("--class", class_colour(class))
            aria-pressed=move || (state.followed.get() == Some(class)).to_string() title="Show this class's trellis"
            on:click=move |_| state.followed.update(|followed| *followed = (*followed != Some(class)).then_some(class))
        >
            <span>{move || state.class_name(class)}</span>
            <span class="track"><i style:width=move || format!("{:.1}%", 100.0 * bar.get().map_or(0.0, |bar| bar.0))></i></span>
            <span class="number">{move || bar.get().map(|bar| bar.1)}</span>
        </button>
    }
}

#[component]
fn SchemeButton(scheme: Scheme) -> impl IntoView {
    let state: Recognise = expect_context();
    let class =
        Memo::new(move |_| state.with_seen(|seen| seen.verdict(Settings { scheme, ..state.settings.get() })?.class()));
    view! {
        <button data-scheme=scheme.to_string() style=("--class", move || class.get().map(class_colour)) title=explanation(scheme)
            aria-pressed=move || (state.settings.get().scheme == scheme).to_string()
            on:click=move |_| state.settings.write().scheme = scheme
        >
            <small>{scheme.label()}</small>
            <span>{move || class.get().map_or("–".to_owned(), |class| state.class_name(class))}</span>
        </button>
    }
}

fn explanation(scheme: Scheme) -> &'static str {
    match scheme {
        Scheme::Bayes => {
            "Bayes adds up all poses that agree with how the camera moved, and discounts views that repeat each other."
        }
        Scheme::HmmDep => "HMM-dep uses every view, and their poses must agree with how the camera moved.",
        Scheme::HmmIndep => "HMM-indep uses every view, and lets each pick its own pose.",
        Scheme::Maxs => "MAXS trusts only the view with the single best match.",
        Scheme::Maxc => "MAXC trusts only the view that is least undecided.",
        Scheme::Hybrid => "The hybrid is HMM-dep for two views, and HMM-indep for more.",
    }
}
