//! Whether an outcome is the expected one.

use objlens::{Error, Outcome};
use objlens_reports::site::Difference;

use super::Case;

pub struct Mismatch {
    pub reason: String,
    pub difference: Difference,
}

impl Case<'_> {
    /// How `outcome` departs from what is expected, if it does. `who` produced it.
    pub fn mismatch(self, who: &str, outcome: &Outcome) -> Option<Mismatch> {
        let Some(expected) = &self.expectation.output else {
            let reason = format!("there is no {}; `check --bless` records it", self.expected_file());
            return Some(Mismatch { reason, difference: Difference::default() });
        };
        let difference = difference(("expected", expected), (who, &outcome.output));
        let reason = match (&self.expectation.provenance.error, &outcome.error) {
            (None, None) => None,
            (Some(wanted), Some(error @ (Error::Failed(_) | Error::Exit(_)))) => {
                let message = words(&error.to_string());
                // OCaml's own heading is `Error:`, where ours is `type error:`.
                let matches = message.contains(words(wanted).trim_start_matches("Error: "));
                (!matches).then(|| format!("{who} should fail with `{wanted}`, but said: {}", error.headline()))
            }
            (Some(wanted), None) => Some(format!("{who} should fail with `{wanted}`, but did not")),
            (_, Some(error @ Error::Failed(_))) => Some(format!("{who} stopped: {}", error.headline())),
            (_, Some(error)) => Some(format!("{who} stopped: {}", error.to_string().lines().next().unwrap_or(""))),
        };
        let differs = (!difference.text().is_empty()).then(|| format!("{who} printed something else"));
        reason.or(differs).map(|reason| Mismatch { reason, difference })
    }
}

/// Compares two outputs, but not their addresses or their kind of line end.
pub fn difference(old: (&str, &str), new: (&str, &str)) -> Difference {
    let [before, after] = [old.1, new.1].map(|text| without_addresses(text).replace("\r\n", "\n"));
    Difference::new((old.0, &before), (new.0, &after))
}

/// Writes each `0x` that six or more hexadecimal digits follow as `0xADDR`.
pub fn without_addresses(text: &str) -> String {
    let mut pieces = text.split("0x");
    let mut out = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c| matches!(c, '0'..='9' | 'a'..='f'));
        out.extend(if piece.len() - rest.len() >= 6 { ["0xADDR", rest] } else { ["0x", piece] });
    }
    out
}

/// Compilers break long messages at different places, and a headline puts a full stop at such a break.
fn words(message: &str) -> String {
    without_addresses(message).split_whitespace().map(|word| word.trim_end_matches('.')).collect::<Vec<_>>().join(" ")
}
