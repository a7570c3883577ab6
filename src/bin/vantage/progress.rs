//! Signs of life on standard error. They show only on a terminal, and clear themselves.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::Duration;

/// A bar for `length` equal pieces of work.
pub fn bar(title: &'static str, length: usize) -> ProgressBar {
    let template = "{msg} {wide_bar} {percent}%, {eta} left";
    styled(ProgressBar::new(length as u64), template).with_message(title)
}

/// A bar for a study, whose stages have titles of their own and which knows only the share that is done.
pub struct StudyBar(ProgressBar);

impl StudyBar {
    const STEPS: usize = 1000;

    pub fn new() -> Self {
        Self(bar("", Self::STEPS))
    }

    pub fn begin(&self, stage: &'static str) {
        self.0.set_message(stage);
    }

    pub fn show(&self, share: f64) {
        self.0.set_position((share * Self::STEPS as f64) as u64);
    }
}

/// Shows a clock during work of unknown length, which must print nothing itself.
pub fn during<T>(title: &'static str, work: impl FnOnce() -> T) -> T {
    let clock = styled(ProgressBar::new_spinner(), "{msg} {spinner} {elapsed}").with_message(title);
    if !clock.is_hidden() {
        clock.enable_steady_tick(Duration::from_millis(100));
    }
    work()
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
