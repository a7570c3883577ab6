//! Markdown with LaTeX, as HTML with MathML.

use super::error::{Result, fault};
use pulldown_cmark::{Event, Options, Parser, html};
use pulldown_latex::config::{DisplayMode, RenderConfig};

/// Paragraphs, lists, tables and equations. Markup in the source stays text.
pub(super) fn blocks(markdown: &str) -> Result<String> {
    let events =
        Parser::new_ext(markdown, Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION);
    let (mut events, mut set) = (events.peekable(), Vec::new());
    while let Some(event) = events.next() {
        set.push(match event {
            Event::InlineMath(latex) => {
                // A browser would break the line between an equation and the stop after it.
                let mut stop = String::new();
                if let Some(Event::Text(next)) = events.peek_mut() {
                    let rest = next.trim_start_matches(['.', ',', ':', '?', ')']).to_owned();
                    stop = next[..next.len() - rest.len()].to_owned();
                    *next = rest.into();
                }
                Event::InlineHtml(
                    format!("<span class=\"inline\">{}{stop}</span>", mathml(&latex, DisplayMode::Inline)?).into(),
                )
            }
            Event::DisplayMath(latex) => {
                // On a narrow screen a line breaks at each \qquad, since browsers do not break MathML.
                let parts: Result<String> =
                    latex.split("\\qquad").map(|part| mathml(part, DisplayMode::Block)).collect();
                Event::InlineHtml(format!("<span class=\"display\">{}</span>", parts?).into())
            }
            Event::Text(text) => Event::Text(text.replace("Eq. ", "Eq.\u{a0}").replace(" × ", "\u{a0}×\u{a0}").into()),
            Event::Html(markup) | Event::InlineHtml(markup) => Event::Text(markup),
            other => other,
        });
    }
    let mut page = String::new();
    html::push_html(&mut page, set.into_iter());
    Ok(page)
}

/// One line, without a paragraph around it.
pub(super) fn line(markdown: &str) -> Result<String> {
    Ok(blocks(markdown.trim())?.trim().trim_start_matches("<p>").trim_end_matches("</p>").to_owned())
}

fn mathml(latex: &str, display_mode: DisplayMode) -> Result<String> {
    let (storage, latex) = (pulldown_latex::Storage::new(), latex.replace('−', "-"));
    let events: std::result::Result<Vec<_>, _> = pulldown_latex::Parser::new(&latex, &storage).collect();
    let events = events.map_err(|error| fault(format!("in the equation ${latex}$: {error}")))?;
    let (mut markup, config) = (String::new(), RenderConfig { display_mode, ..RenderConfig::default() });
    pulldown_latex::push_mathml(&mut markup, events.into_iter().map(Ok::<_, std::fmt::Error>), config)
        .expect("a string takes any text");
    Ok(markup)
}
