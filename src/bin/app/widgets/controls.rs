//! Inputs, and the timer behind a play button.

use super::Icon;
use leptos::prelude::*;
use std::ops::RangeInclusive;
use std::time::Duration;

#[component]
pub fn Slider(
    label: &'static str,
    #[prop(optional)] unit: &'static str,
    range: RangeInclusive<f32>,
    #[prop(default = 1.0)] step: f32,
    #[prop(into)] value: Signal<f32>,
    set: impl Fn(f32) + 'static,
) -> impl IntoView {
    let gap = if unit.starts_with(char::is_alphabetic) { " " } else { "" };
    view! {
        <label class="slider">
            <span>{label}</span>
            <span class="number">{move || format!("{}{gap}{unit}", value.get())}</span>
            <input type="range" aria-label=label min=*range.start() max=*range.end() step=step prop:value=value
                on:input=move |event| set(event_target::<web_sys::HtmlInputElement>(&event).value_as_number() as f32) />
        </label>
    }
}

/// A row of buttons of which one is pressed.
#[component]
pub fn Choice<T: Copy + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    options: Vec<(T, String)>,
    #[prop(into)] value: Signal<T>,
    set: impl Fn(T) + Copy + 'static,
) -> impl IntoView {
    let button = move |(option, name): (T, String)| {
        view! { <button aria-pressed=move || (value.get() == option).to_string() on:click=move |_| set(option)>{name}</button> }
    };
    view! {
        <div class="choice" role="group" aria-label=label>
            <span>{label}</span>
            <div>{options.into_iter().map(button).collect_view()}</div>
        </div>
    }
}

#[component]
pub fn SeedInput(#[prop(into)] value: Signal<u32>, set: impl Fn(u32) + 'static) -> impl IntoView {
    let change = move |event| set(event_target_value(&event).trim().parse().unwrap_or_else(|_| value.get_untracked()));
    view! {
        <label class="field">
            <span>"Seed"</span>
            <input type="number" min="0" step="1" prop:value=value on:change=change />
        </label>
    }
}

#[component]
pub fn Progress(#[prop(into)] label: Signal<String>, #[prop(into)] fraction: Signal<f32>) -> impl IntoView {
    view! { <label class="progress"><span>{label}</span><progress max="1" value=fraction></progress></label> }
}

/// Repeats an action until it has nothing left to do, or is paused.
#[derive(Clone, Copy, Default)]
pub struct Player(RwSignal<Option<IntervalHandle>>);

impl Player {
    /// `advance` runs at once and then every `period`, for as long as it returns true.
    pub fn play(self, period: Duration, advance: impl Fn() -> bool + 'static) {
        self.pause();
        if advance() {
            let tick = move || {
                if !advance() {
                    self.pause();
                }
            };
            self.0.set(set_interval_with_handle(tick, period).ok());
        }
    }

    pub fn pause(self) {
        if let Some(timer) = self.0.try_update(Option::take).flatten() {
            timer.clear();
        }
    }

    /// Reactive.
    pub fn is_playing(self) -> bool {
        self.0.read().is_some()
    }

    /// A button that pauses, or calls `start`.
    pub fn button(self, start: impl Fn() + 'static) -> impl IntoView {
        view! {
            <button class="play" on:click=move |_| if self.is_playing() { self.pause() } else { start() }>
                {move || if self.is_playing() { (Icon::Pause.view(), "Pause") } else { (Icon::Play.view(), "Play") }}
            </button>
        }
    }
}
