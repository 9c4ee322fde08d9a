//! One self-contained page that steps through a run.
//!
//! Neighbouring steps share nearly everything, so the page holds each distinct line of SVG and each distinct frame
//! once. A picture is a list of runs of those lines, and a stack is its innermost frame, which names its caller.

use askama::Template;
use indexmap::IndexSet;
use serde::Serialize;

use super::highlight::highlight;
use super::tokens::Syntax;
use super::{STYLE, THEME_SCRIPT, render};

#[derive(Debug, Template)]
#[template(path = "stepper.html")]
pub struct Stepper {
    language: Syntax,
    profile: String,
    /// Each file's name and text. The program comes first.
    files: Vec<(String, String)>,
    /// The address and the words of a link to the page that this one belongs to.
    pub parent: Option<(String, String)>,
    data: Data,
}

/// A routine that is running, and the line that it has reached.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Frame {
    pub name: String,
    /// An index into the stepper's files, if the page shows that file.
    pub file: Option<usize>,
    pub line: i32,
    /// As [`Stepper::add_frame`] numbered it.
    pub caller: Option<usize>,
}

/// The state before a line runs, or at the end.
#[derive(Debug, Serialize)]
pub struct Step {
    /// The innermost frame. There is none at the end.
    pub frame: Option<usize>,
    /// How many bytes of the output have been written.
    pub written: usize,
    /// As [`Stepper::add_picture`] numbered it.
    pub picture: usize,
    /// What happened to the object model since the step before.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<String>,
}

/// What `stepper.js` reads.
#[derive(Debug, Default, Serialize)]
struct Data {
    steps: Vec<Step>,
    #[serde(serialize_with = "in_order")]
    frames: IndexSet<Frame>,
    #[serde(serialize_with = "in_order")]
    lines: IndexSet<String>,
    /// Each is runs of `lines`: a first index, and the index after the last.
    pictures: Vec<Vec<[usize; 2]>>,
    output: String,
    ending: String,
}

fn in_order<T: Serialize, S: serde::Serializer>(set: &IndexSet<T>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(set)
}

impl Stepper {
    pub fn new(language: Syntax, profile: &str, files: Vec<(String, String)>) -> Stepper {
        Stepper { language, profile: profile.into(), files, parent: None, data: Data::default() }
    }

    pub fn add_frame(&mut self, frame: Frame) -> usize {
        self.data.frames.insert_full(frame).0
    }

    pub fn add_picture(&mut self, svg: &str) -> usize {
        let mut runs: Vec<[usize; 2]> = Vec::new();
        for line in svg.split_inclusive("</g>\n").flat_map(|group| group.split_inclusive("</text>\n")) {
            let lines = &mut self.data.lines;
            let index = lines.get_index_of(line).unwrap_or_else(|| lines.insert_full(line.into()).0);
            match runs.last_mut() {
                Some([_, end]) if *end == index => *end += 1,
                _ => runs.push([index, index + 1]),
            }
        }
        self.data.pictures.push(runs);
        self.data.pictures.len() - 1
    }

    pub fn add_step(&mut self, step: Step) {
        self.data.steps.push(step);
    }

    /// The page. `ending` is shown at the last step: an error, or why the recording stopped.
    pub fn html(mut self, output: &str, ending: &str) -> String {
        (self.data.output, self.data.ending) = (output.into(), ending.into());
        render(&self)
    }

    /// With no `<` in it, nothing in it can close its `<script>` element.
    fn json(&self) -> String {
        serde_json::to_string(&self.data).expect("the data has no maps").replace('<', "\\u003c")
    }
}
