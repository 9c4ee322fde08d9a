//! How two outputs differ, line by line.

use serde::Serialize;
use similar::TextDiff;

/// Past this many lines, a side is compared only from its first difference, which bounds the quadratic search.
const MAX_COMPARED: usize = 2000;
const MAX_SHOWN: usize = 200;
const CONTEXT: usize = 2;

/// A unified diff. It is empty if the two are the same.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(transparent)]
pub struct Difference(String);

impl Difference {
    /// Each side is a name and its text.
    pub fn new(old: (&str, &str), new: (&str, &str)) -> Difference {
        if old.1 == new.1 {
            return Difference::default();
        }
        let [before, after] = [old.1, new.1].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
        let same = before.iter().zip(&after).take_while(|(old, new)| old == new).count();
        let [before, after] = [before, after].map(|lines| lines[..lines.len().min(same + MAX_COMPARED)].concat());
        let diff = TextDiff::from_lines(&before, &after);
        let text = diff.unified_diff().context_radius(CONTEXT).header(old.0, new.0).to_string();
        match text.match_indices('\n').nth(MAX_SHOWN) {
            Some((cut, _)) => Difference(format!("{}\n… and more\n", &text[..cut])),
            None => Difference(text),
        }
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    /// Each line, after its kind: `heading`, `removed`, `added` or `same`.
    pub fn lines(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.0.lines().enumerate().map(|(index, line)| match line.chars().next() {
            Some('-') if index > 1 => ("removed", line),
            Some('+') if index > 1 => ("added", line),
            Some(' ') => ("same", line),
            _ => ("heading", line),
        })
    }
}
