//! Dragging, pinching, the wheel and the arrow keys.

use super::Orbit;
use crate::sharing::Embedding;
use leptos::prelude::*;
use nalgebra::Vector2;
use std::collections::BTreeMap;
use vantage::project::Control;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent, PointerEvent, WheelEvent};

const DEGREES_PER_PIXEL: f32 = 0.45;
/// A pointer that moves less than this is clicking, not dragging.
const CLICK_SLACK: f32 = 4.0;
pub const ZOOM_STEP: f32 = 1.25;

#[derive(Clone, Copy)]
pub struct Gestures {
    orbit: RwSignal<Orbit>,
    pointers: StoredValue<BTreeMap<i32, Vector2<f32>>>,
    /// An embed's author may fix the camera.
    is_free: bool,
}

fn place(event: &PointerEvent) -> Vector2<f32> {
    Vector2::new(event.client_x() as f32, event.client_y() as f32)
}

impl Gestures {
    pub fn new(orbit: RwSignal<Orbit>) -> Self {
        Self { orbit, pointers: StoredValue::default(), is_free: expect_context::<Embedding>().allows(Control::Orbit) }
    }

    pub fn change(self, change: impl FnOnce(Orbit) -> Orbit) {
        if self.is_free {
            self.orbit.update(|orbit| *orbit = change(*orbit));
        }
    }

    pub fn press(self, event: &PointerEvent) {
        self.pointers.write_value().insert(event.pointer_id(), place(event));
    }

    pub fn release(self, event: &PointerEvent) {
        self.pointers.write_value().remove(&event.pointer_id());
    }

    pub fn drag(self, event: &PointerEvent) -> Option<()> {
        let (id, now) = (event.pointer_id(), place(event));
        let mut pointers = self.pointers.write_value();
        let before = *pointers.get(&id).filter(|_| event.buttons() != 0)?;
        let stage: Element = event.current_target()?.unchecked_into();
        if !stage.has_pointer_capture(id) && (now - before).norm() < CLICK_SLACK {
            return None;
        }
        stage.set_pointer_capture(id).ok()?;
        pointers.insert(id, now);
        match pointers.iter().find(|&(&other, _)| other != id) {
            Some((_, other)) => {
                self.change(|orbit| orbit.zoomed((now - other).norm() / (before - other).norm().max(1.0)))
            }
            None => self.change(|orbit| {
                orbit.turned((before.x - now.x) * DEGREES_PER_PIXEL, (now.y - before.y) * DEGREES_PER_PIXEL)
            }),
        }
        Some(())
    }

    /// At the end of its range the wheel scrolls the page again.
    pub fn wheel(self, event: &WheelEvent) {
        let before = self.orbit.get_untracked();
        self.change(|orbit| orbit.zoomed((-event.delta_y().clamp(-100.0, 100.0) as f32 / 600.0).exp()));
        if self.orbit.get_untracked() != before {
            event.prevent_default();
        }
    }

    pub fn key(self, event: &KeyboardEvent) {
        let (azimuth, elevation) = match event.key().as_str() {
            "ArrowLeft" => (10.0, 0.0),
            "ArrowRight" => (-10.0, 0.0),
            "ArrowUp" => (0.0, -10.0),
            "ArrowDown" => (0.0, 10.0),
            _ => return,
        };
        event.prevent_default();
        self.change(|orbit| orbit.turned(azimuth, elevation));
    }
}
