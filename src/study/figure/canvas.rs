//! The few SVG elements that figures are made of.

/// Where a text's given point lies along it.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Default)]
pub struct Canvas(String);

impl Canvas {
    pub fn markup(&mut self, markup: &str) {
        self.0.push_str(markup);
    }

    /// Text centred on the height of its point, turned anticlockwise by `turn` degrees.
    pub fn turned_text(&mut self, [x, y]: [f64; 2], anchor: Anchor, turn: f64, text: &str, attributes: &str) {
        self.markup(&format!(
            "<text transform=\"translate({x:.1} {y:.1}) rotate({})\" y=\"4\" text-anchor=\"{anchor}\" {attributes}>{}</text>",
            0.0 - turn,
            escape(text)
        ));
    }

    pub fn text(&mut self, at: [f64; 2], anchor: Anchor, text: &str, attributes: &str) {
        self.turned_text(at, anchor, 0.0, text, attributes);
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = [f64; 2]>, attributes: &str) {
        let points: Vec<_> = points.into_iter().map(|[x, y]| format!("{x:.1} {y:.1}")).collect();
        if !points.is_empty() {
            self.markup(&format!("<path d=\"M{}\" {attributes}/>", points.join("L")));
        }
    }

    pub fn rectangle(&mut self, [x, y]: [f64; 2], [width, height]: [f64; 2], attributes: &str) {
        self.markup(&format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" {attributes}/>"
        ));
    }

    /// Groups what `draw` draws under a note that shows on hover.
    pub fn noted(&mut self, note: &str, attributes: &str, draw: impl FnOnce(&mut Self)) {
        self.markup(&format!("<g {attributes}><title>{}</title>", escape(note)));
        draw(self);
        self.markup("</g>");
    }

    pub fn finish(self) -> String {
        self.0
    }
}

/// About how wide a text is, in pixels.
pub fn text_width(text: &str) -> f64 {
    text.chars().map(|letter| if letter.is_uppercase() { 9.0 } else { 6.4 }).sum()
}

pub fn escape(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
