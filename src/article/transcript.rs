//! Sessions copied from irb, Node or the OCaml toplevel: what was typed after each prompt, and the replies.

use objlens::Error;
use objlens_reports::site::tokens::Syntax;

use super::{reads_as, tells_of};
use crate::session::{Reply, Session};

/// Whether the first line of `text` that is not blank or a comment has a prompt.
pub fn is_transcript(syntax: Syntax, text: &str) -> bool {
    let is_remark = |line: &str| line.trim().is_empty() || syntax == Syntax::Ruby && line.starts_with('#');
    let prompted = text.lines().find(|line| !is_remark(line)).is_some_and(|line| typed(syntax, line).is_some());
    // `# 1 "file.ml"` is a line directive.
    prompted && (syntax != Syntax::OCaml || text.contains(";;"))
}

/// The code on a line that has a prompt.
fn typed(syntax: Syntax, line: &str) -> Option<&str> {
    let (prompt, code) = line.split_once(' ').unwrap_or((line.trim_end(), &line[line.trim_end().len()..]));
    let is_prompt = match syntax {
        Syntax::Ruby => {
            matches!(prompt, ">>" | "?>" | "\">" | "'>")
                || prompt.starts_with("irb(") && prompt.ends_with(['>', '*', '"'])
        }
        Syntax::JavaScript => matches!(prompt, ">" | "..." | "|"),
        Syntax::OCaml => prompt == "#",
        Syntax::Smalltalk => false,
    };
    is_prompt.then_some(code)
}

/// The code alone, each line where it was, for the commands that look at a whole program.
pub fn code_only(syntax: Syntax, text: &str) -> String {
    let mut previous = None::<&str>;
    let line = |line| {
        let continues = |previous: &str| match syntax {
            Syntax::OCaml => !previous.contains(";;"),
            _ => str::starts_with(line, [' ', '\t', '}', ')', ']']) || line == "end",
        };
        previous = typed(syntax, line).or(previous.is_some_and(continues).then_some(line));
        format!("{}\n", previous.unwrap_or(""))
    };
    text.lines().map(line).collect()
}

/// One entry of a transcript, run again.
pub struct Exchange<'a> {
    /// As it was written, with its prompts.
    pub entry: String,
    /// The lines between it and the next prompt.
    pub recorded: &'a [&'a str],
    pub reply: Reply,
}

/// Runs each entry in `lines`, the first of which has the number `first_line`.
pub fn replay<'a>(
    session: &mut Session,
    lines: &'a [&'a str],
    first_line: usize,
    mut each: impl FnMut(&Session, Exchange<'a>) -> Result<(), Error>,
) -> Result<(), Error> {
    let syntax = session.syntax;
    let next_prompt = |from| (from..lines.len()).find(|&at| typed(syntax, lines[at]).is_some()).unwrap_or(lines.len());
    let (mut written, mut start) = (0, next_prompt(0));
    while start < lines.len() {
        let (mut code, mut end) = (String::new(), start);
        let reply = loop {
            // Inside an OCaml phrase, a `#` is a method call.
            code += typed(syntax, lines[end]).filter(|_| end == start || syntax != Syntax::OCaml).unwrap_or(lines[end]);
            end += 1;
            if session.is_terminated(&code) || end == lines.len() {
                let reply = session.evaluate(&code, first_line + start);
                if !reply.incomplete || end == lines.len() {
                    break reply;
                }
            }
        };
        if let Some(error) =
            reply.value.as_ref().err().filter(|error| reply.incomplete || !matches!(error, Error::Failed(_)))
        {
            return Err(error.clone());
        }
        let entry = ended(lines[written..end].concat());
        (written, start) = (next_prompt(end), next_prompt(end));
        each(session, Exchange { entry, recorded: &lines[end..start], reply })?;
    }
    Ok(())
}

impl Exchange<'_> {
    /// What the entry printed, then its result.
    pub fn printed(&self, session: &Session) -> String {
        let result = match &self.reply.value {
            // irb keeps quiet after a semicolon.
            Ok(_) if session.syntax == Syntax::Ruby && self.entry.trim_end().ends_with(';') => String::new(),
            Ok(value) => session.show(value),
            Err(error) => super::in_words(session.syntax, error) + "\n",
        };
        self.reply.output.clone() + &result
    }
}

/// `text` with each reply made true. One that is true already stays as it was written.
pub fn refresh(session: &mut Session, text: &str, first_line: usize) -> Result<String, Error> {
    let (lines, mut fresh): (Vec<_>, _) = (text.split_inclusive('\n').collect(), String::new());
    replay(session, &lines, first_line, |session, exchange| {
        let (recorded, printed) = (exchange.recorded.concat(), exchange.printed(session));
        let is_true = match &exchange.reply.value {
            Ok(_) => reads_as(&recorded, &printed),
            Err(error) => recorded.starts_with(&exchange.reply.output) && tells_of(&recorded, session.syntax, error),
        };
        let gap = exchange.recorded.iter().rev().take_while(|line| line.trim().is_empty()).count();
        fresh += &exchange.entry;
        fresh += &if is_true { recorded } else { ended(printed) + &"\n".repeat(gap) };
        Ok(())
    })?;
    Ok(fresh)
}

pub fn ended(text: String) -> String {
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}
