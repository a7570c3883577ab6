//! A lesson's Markdown, cut into prose and the blocks between `:::` lines.

use super::error::{LessonError, Result, fault, named};

/// What a block is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Text between blocks.
    Prose,
    /// What the student will be able to do.
    Goal,
    /// A guess to make before the answer and the next figure show.
    Predict,
    /// A live figure with its caption.
    Figure,
    /// A marked question.
    Exercise,
}

/// Each kind's name, and the settings that it takes.
const KINDS: [(&str, (Kind, &[&str])); 4] = [
    ("goal", (Kind::Goal, &["minutes", "cover"])),
    ("predict", (Kind::Predict, &[])),
    ("figure", (Kind::Figure, &["figure", "start", "fix", "let"])),
    (
        "exercise",
        (
            Kind::Exercise,
            &[
                "generator",
                "let",
                "answer",
                "within",
                "unit",
                "slip",
                "figure",
                "start",
                "fix",
                "example",
                "code",
                "goal",
            ],
        ),
    ),
];

/// One of a question's options.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Choice {
    pub text: String,
    pub right: bool,
    /// What a student who picks it is told.
    pub remark: String,
}

/// A part of a lesson. Its texts are Markdown with `[[expressions]]`.
#[derive(Debug, Clone, PartialEq)]
pub struct Block {
    /// What it is.
    pub kind: Kind,
    /// `lesson/name`, under which answers are kept.
    pub id: String,
    /// Its file and line.
    pub(super) place: String,
    settings: Vec<(String, String)>,
    pub(super) text: String,
    pub(super) choices: Vec<Choice>,
    pub(super) hints: Vec<String>,
    /// An exercise's worked solution, or what a prediction reveals.
    pub(super) solution: String,
}

impl Block {
    /// The values of the `key: value` lines with this key.
    pub(super) fn all<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        self.settings.iter().filter(move |setting| setting.0 == key).map(|setting| setting.1.as_str())
    }

    pub(super) fn get<'a>(&'a self, key: &'a str) -> Option<&'a str> {
        self.all(key).next()
    }

    fn new(kind: Kind, id: String, place: String) -> Self {
        let (settings, text, choices, hints, solution) = Default::default();
        Self { kind, id, place, settings, text, choices, hints, solution }
    }

    /// Settings stand before the first blank line. Headings start each hint and the solution.
    fn read(mut self, keys: &[&str], lines: &[&str]) -> Result<Self> {
        let is_setting =
            |line: &&&str| line.split_once(':').is_some_and(|(key, _)| key.bytes().all(|c| c.is_ascii_lowercase()));
        for (key, value) in lines.iter().take_while(is_setting).filter_map(|line| line.split_once(':')) {
            named(&keys.iter().map(|&key| (key, ())).collect::<Vec<_>>(), key, "setting")?;
            self.settings.push((key.to_owned(), value.trim().to_owned()));
        }
        let mut solved = false;
        for line in &lines[self.settings.len()..] {
            let lower = line.trim_end().to_ascii_lowercase();
            let asking = !solved && self.hints.is_empty();
            if lower == "### hint" && !solved {
                self.hints.push(String::new());
            } else if lower == "### solution" || lower == "### reveal" {
                solved = true;
            } else if asking && (lower.starts_with("- [ ] ") || lower.starts_with("- [x] ")) {
                let right = lower.starts_with("- [x]");
                self.choices.push(Choice { text: line["- [x] ".len()..].to_owned(), right, remark: String::new() });
            } else if let (true, Some(choice), Some(remark)) =
                (asking, self.choices.last_mut(), line.strip_prefix("  >"))
            {
                choice.remark += remark;
            } else {
                let text = if solved { &mut self.solution } else { self.hints.last_mut().unwrap_or(&mut self.text) };
                text.extend([line, "\n"]);
            }
        }
        self.check().map(|()| self)
    }

    fn check(&self) -> Result<()> {
        let has = |key| self.get(key).is_some();
        let asks = matches!(self.kind, Kind::Predict | Kind::Exercise);
        let ways = [has("answer"), !self.choices.is_empty(), has("goal")].into_iter().filter(|&way| way).count();
        let complaint = if self.kind == Kind::Figure && !has("figure") {
            "a figure needs a line such as \"figure: depth\""
        } else if asks && ways != 1 {
            "a question needs just one of an answer line, a goal line and a list of \"- [ ]\" options"
        } else if !self.choices.is_empty() && self.choices.iter().filter(|choice| choice.right).count() != 1 {
            "mark just one option with [x]"
        } else if has("goal") && has("code") == has("example") {
            "a goal needs either a code line, or a figure and an example line"
        } else if (has("code") || has("example")) && !has("goal") {
            "a code or example line needs a goal line"
        } else if asks && self.solution.trim().is_empty() {
            "a question needs a \"### Solution\" or \"### Reveal\" section"
        } else {
            return Ok(());
        };
        Err(fault(complaint))
    }
}

/// A lesson, read from `www/lessons/NAME.md`.
#[derive(Debug, Clone, PartialEq)]
pub struct Lesson {
    /// Its file's name without the extension, which is also its address.
    pub name: String,
    /// Its first heading.
    pub title: String,
    /// All that follows.
    pub blocks: Vec<Block>,
}

impl Lesson {
    /// Reads a lesson. A fault names its line.
    pub fn parse(name: &str, markdown: &str) -> Result<Self> {
        let place = |line: usize| format!("{name}.md, line {}", line + 1);
        let lines: Vec<&str> = markdown.trim_start_matches('\u{feff}').lines().collect();
        let first = lines.iter().position(|line| !line.trim().is_empty()).unwrap_or(0);
        let title = lines.get(first).and_then(|line| line.strip_prefix("# "));
        let title = title.ok_or_else(|| fault("a lesson starts with \"# Its title\"").at(&place(first)))?;

        let (mut blocks, mut at) = (Vec::<Block>::new(), first + 1);
        let next_fence = |from: usize| (from..lines.len()).find(|&line| lines[line].starts_with(":::"));
        loop {
            let open = next_fence(at);
            let text = lines[at..open.unwrap_or(lines.len())].join("\n");
            if !text.trim().is_empty() {
                blocks.push(Block { text, ..Block::new(Kind::Prose, String::new(), place(at)) });
            }
            let Some(open) = open else { break };
            let read = || {
                let mut words = lines[open].trim_start_matches(':').split_whitespace();
                let word = words.next().unwrap_or_default();
                let (kind, keys) = named(&KINDS, word, "kind of block")?;
                let id = format!("{name}/{}", words.next().unwrap_or(word));
                if blocks.iter().any(|block| block.id == id) {
                    return Err(fault(format!("give this block a name of its own, as in \"::: {word} second\"")));
                }
                let close = next_fence(open + 1).filter(|&close| lines[close].trim() == ":::");
                let close = close.ok_or_else(|| fault("this block is not closed by a line of \":::\""))?;
                Ok((Block::new(kind, id, place(open)).read(keys, &lines[open + 1..close])?, close))
            };
            let (block, close) = read().map_err(|error: LessonError| error.at(&place(open)))?;
            blocks.push(block);
            at = close + 1;
        }
        Ok(Self { name: name.to_owned(), title: title.trim().to_owned(), blocks })
    }

    /// Its blocks of one kind.
    pub fn each(&self, kind: Kind) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| block.kind == kind)
    }
}

/// The lessons that the index lists, each on a line such as `1. [Depth](depth.md)`.
pub(super) fn listed(index: &str) -> Vec<&str> {
    index.lines().filter_map(|line| line.split_once("](")?.1.trim_end().strip_suffix(".md)")).collect()
}

/// The contents of the first fenced block of code in some Markdown, and the text around it.
pub(super) fn split_code(markdown: &str) -> Option<(&str, String)> {
    let (before, rest) = markdown.split_once("```")?;
    let (code, after) = rest.split_once('\n')?.1.split_once("```")?;
    Some((code, format!("{before}{after}")))
}
