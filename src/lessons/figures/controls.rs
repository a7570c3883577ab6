//! A figure's controls. Asking for a control's value also lays it out, and names the value for the caption.

use super::Fields;
use crate::geometry::{Ring, Viewpoint};
use crate::lessons::error::{Result, named};
use crate::lessons::expression::{Values, short};
use crate::shapes::Shape;
use strum::VariantArray;

/// A slider's least value, greatest value and step.
pub(super) type Range = [f32; 3];

/// The built-in objects that belong to a class of ModelNet10.
pub fn furniture() -> Vec<Shape> {
    Shape::VARIANTS.iter().copied().filter(|shape| shape.is_furniture()).collect()
}

pub struct Sheet<'a> {
    /// The author's starting values, the student's, and the author's fixed ones, whose controls are hidden.
    start: &'a Fields,
    given: &'a Fields,
    fixed: &'a Fields,
    pub values: &'a mut Values,
    /// Whether the next controls are out of sight, while they keep their values.
    pub folded: bool,
    names: Vec<String>,
    html: String,
}

impl<'a> Sheet<'a> {
    pub fn new(start: &'a Fields, given: &'a Fields, fixed: &'a Fields, values: &'a mut Values) -> Self {
        Self { start, given, fixed, values, folded: false, names: Vec::new(), html: String::new() }
    }

    fn setting(&mut self, name: &str) -> Option<&'a str> {
        self.names.push(name.to_owned());
        [self.fixed, self.given, self.start].into_iter().find_map(|fields| fields.get(name)).map(String::as_str)
    }

    fn show(&mut self, name: &str, control: String) {
        if !self.fixed.contains_key(name) {
            self.html += &if self.folded { format!("<div hidden>{control}</div>") } else { control };
        }
    }

    /// Whatever a hand-in claims, the value is one that the slider can take.
    pub fn slider(&mut self, name: &str, label: &str, [min, max, step]: Range, usual: f32, unit: &str) -> f32 {
        let asked = self.setting(name).and_then(|text| text.parse().ok()).filter(|value: &f32| value.is_finite());
        let value = min + ((asked.unwrap_or(usual).clamp(min, max) - min) / step).round() * step;
        let shown = short(value.into());
        self.values.set(name, value);
        self.show(
            name,
            format!(
                "<label class=\"slider\"><span>{label}</span><span class=\"number\" aria-hidden=\"true\">{shown}{unit}</span>\
                 <input type=\"range\" name=\"{name}\" min=\"{min}\" max=\"{max}\" step=\"{step}\" value=\"{}\"></label>",
                shown.replace('−', "-")
            ),
        );
        value
    }

    /// A slider from 1 to `most`, as a place counted from 0.
    pub fn counter(&mut self, name: &str, label: &str, most: usize, usual: usize) -> usize {
        self.slider(name, label, [1.0, most as f32, 1.0], usual as f32, "") as usize - 1
    }

    /// A counter called `step`, with buttons that move it by one.
    pub fn stepper(&mut self, steps: usize) -> usize {
        let step = self.counter("step", "Step", steps, 1);
        let button = |by: i8, label: &str| format!("<button type=\"button\" data-step=\"{by}\">{label}</button>");
        self.show("step", format!("<div class=\"row\">{}{}</div>", button(-1, "Back"), button(1, "Next")));
        step
    }

    /// A button that sets a slider.
    pub fn shortcut(&mut self, name: &str, value: usize, label: &str) {
        self.show(name, format!("<button type=\"button\" data-set=\"{name}={value}\">{label}</button>"));
    }

    /// A place on the paper's ring, chosen by its azimuth.
    pub fn place(&mut self, name: &str, label: &str, usual: f32) -> (usize, Viewpoint) {
        let (ring, step) = (Ring::default(), 360.0 / Ring::default().size as f32);
        let place = (self.slider(name, label, [0.0, 360.0 - step, step], usual, "°") / step) as usize;
        (place, ring.viewpoint(place))
    }

    /// One of some options, each with its key in Markdown and its label. The first is the usual one.
    pub fn choice<T: Copy>(&mut self, name: &str, label: &str, options: &[(&str, &str, T)]) -> Result<T> {
        // An author's mistake is reported, while a student's form can only be stale or forged.
        let keyed: Vec<_> = options.iter().map(|option| (option.0, ())).collect();
        for key in [self.start, self.fixed].into_iter().filter_map(|fields| fields.get(name)) {
            named(&keyed, key, name)?;
        }
        let key = self.setting(name);
        let chosen = options.iter().find(|option| Some(option.0) == key).unwrap_or(&options[0]);
        let item = |&(key, text, _): &(&str, &str, T)| match (options.len() > 4, key == chosen.0) {
            (true, on) => format!("<option value=\"{key}\"{}>{text}</option>", if on { " selected" } else { "" }),
            (false, on) => format!(
                "<label><input type=\"radio\" name=\"{name}\" value=\"{key}\"{}>{text}</label>",
                if on { " checked" } else { "" }
            ),
        };
        let items: String = options.iter().map(item).collect();
        let control = match options.len() > 4 {
            true => {
                format!("<label class=\"menu\"><span>{label}</span><select name=\"{name}\">{items}</select></label>")
            }
            false => format!("<fieldset class=\"switch\"><legend>{label}</legend><div>{items}</div></fieldset>"),
        };
        self.values.set_text(name, chosen.1);
        self.show(name, control);
        Ok(chosen.2)
    }

    /// A built-in object of the same family as the usual one: furniture, or parts.
    pub fn shape(&mut self, name: &str, label: &str, usual: Shape) -> Result<Shape> {
        let others =
            Shape::VARIANTS.iter().filter(|&&shape| shape != usual && shape.is_furniture() == usual.is_furniture());
        let options: Vec<_> =
            [&usual].into_iter().chain(others).map(|&shape| (shape.into(), shape.label(), shape)).collect();
        let shape = self.choice(name, label, &options)?;
        self.values.set_text(name, shape.label().to_lowercase());
        Ok(shape)
    }

    /// The controls' HTML, once it is clear that the author has set none that the figure lacks.
    pub fn finish(self) -> Result<String> {
        let controls: Vec<_> = self.names.iter().map(|name| (name.as_str(), ())).collect();
        self.start.keys().chain(self.fixed.keys()).try_for_each(|name| named(&controls, name, "control"))?;
        Ok(self.html)
    }
}
