//! Code as people write it in articles: with its results in comments, or as a transcript. `docs/articles.md` has the forms.

pub mod comments;
pub mod markdown;
pub mod transcript;

use objlens::Error;
use objlens_reports::site::tokens::Syntax;

use crate::corpus::without_addresses;

/// Whether `written` says `truth`, apart from addresses and where the lines are broken.
fn reads_as(written: &str, truth: &str) -> bool {
    one_line(&without_addresses(written)) == one_line(&without_addresses(truth))
}

/// Whether `written` is the output `truth`, apart from addresses and what an editor trims.
pub fn prints_as(written: &str, truth: &str) -> bool {
    let [written, truth] = [written, truth].map(without_addresses);
    written.trim_end().lines().map(str::trim_end).eq(truth.trim_end().lines().map(str::trim_end))
}

fn one_line(text: &str) -> String {
    text.trim().lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

/// An error as a REPL of the language would put it, in one line.
pub fn in_words(syntax: Syntax, error: &Error) -> String {
    let headline = error.headline();
    match (syntax, headline.strip_prefix("type error: ")) {
        (Syntax::OCaml, Some(message)) => format!("Error: {message}"),
        (Syntax::JavaScript, _) if headline.starts_with("syntax error") || headline == "interrupted" => headline,
        (Syntax::JavaScript, _) if !headline.starts_with("Uncaught") => format!("Uncaught {headline}"),
        _ => headline,
    }
}

/// Whether `written` reports `error`. Authors keep or cut the backtrace, and put the error's class first or last.
fn tells_of(written: &str, syntax: Syntax, error: &Error) -> bool {
    let words = |text: &str| -> Vec<String> {
        let text = without_addresses(text);
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !["", "Uncaught"].contains(word));
        words.map(String::from).collect()
    };
    let (written, truth) = (words(written), words(&in_words(syntax, error)));
    let names_only_the_class = matches!(&written[..], [class] if class.ends_with("Error") && truth.contains(class));
    names_only_the_class || truth.iter().all(|word| written.contains(word))
}
