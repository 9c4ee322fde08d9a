//! Results in comments: `#=> v`, `# => v`, `//=> v`, `"=> v "` and `(* => v *)`.

use std::ops::Range;

use objlens::Error;
use objlens_reports::site::tokens::{Syntax, Token};

use super::{in_words, reads_as, tells_of};
use crate::session::{Reply, Session, significant};

/// A block of code, after it has run.
#[derive(Default)]
pub struct Refreshed {
    pub text: String,
    pub output: String,
    /// The lines whose result comments follow no whole top-level statement, and so have no one value.
    pub unchecked: Vec<usize>,
}

/// Runs `text` up to each result comment in turn, and makes the comment true.
pub fn refresh(session: &mut Session, text: &str, first_line: usize) -> Result<Refreshed, Error> {
    let syntax = session.syntax;
    let mut block = Block { session, text, ran: 0, line: first_line, done: Refreshed::default() };
    let mut copied = 0;
    for (comment, claim) in result_comments(syntax, text) {
        if let Some(start) = last_statement(syntax, &text[block.ran..comment]) {
            block.run_to(block.ran + start).map_or(Ok(()), |reply| reply.value.map(drop))?;
        }
        let statement = &text[block.ran..comment];
        let Some(mut reply) = block.run_to(comment) else {
            block.done.unchecked.push(block.line + statement.matches('\n').count());
            continue;
        };
        if let (Ok(_), ["const" | "let" | "var", name, "=", ..], Syntax::JavaScript) =
            (&reply.value, &significant(syntax, statement)[..], syntax)
            && text[claim.clone()].trim() != "undefined"
        {
            reply.value = block.session.evaluate(name, block.line).value;
        }
        if let Some(value) = correction(syntax, &text[claim.clone()], &text[claim.end..], reply)? {
            let space = if text[..claim.start].ends_with('>') { " " } else { "" };
            block.done.text.extend([&text[copied..claim.start], space, &value]);
            copied = claim.end;
        }
    }
    if !significant(syntax, &text[block.ran..]).is_empty() {
        let reply = block.session.evaluate(&text[block.ran..], block.line);
        block.done.output += &reply.output;
        reply.value?;
    }
    block.done.text += &text[copied..];
    Ok(block.done)
}

struct Block<'a> {
    session: &'a mut Session,
    text: &'a str,
    /// The offset and the line up to which the text has run.
    ran: usize,
    line: usize,
    done: Refreshed,
}

impl Block<'_> {
    /// `None` if the text up to `end` is not one or more whole statements.
    fn run_to(&mut self, end: usize) -> Option<Reply> {
        let code = Some(&self.text[self.ran..end]).filter(|code| !significant(self.session.syntax, code).is_empty())?;
        let reply = Some(self.session.evaluate(code, self.line)).filter(|reply| !reply.incomplete)?;
        (self.ran, self.line) = (end, self.line + code.matches('\n').count());
        self.done.output += &reply.output;
        Some(reply)
    }
}

/// Where each result comment starts, and where the value that it claims is.
fn result_comments(syntax: Syntax, text: &str) -> Vec<(usize, Range<usize>)> {
    let (open, close) = delimiters(syntax);
    let (mut found, mut end): (Vec<(usize, Range<usize>)>, _) = (Vec::new(), 0);
    for (token, piece) in syntax.tokens(text) {
        let start = end;
        end += piece.len();
        let Some(inside) = piece.strip_prefix(open).filter(|_| token == Token::Comment) else { continue };
        let inside = inside.strip_suffix(close).unwrap_or(inside);
        let claim_end = start + open.len() + inside.trim_end().len();
        if let Some(claim) = inside.trim().strip_prefix("=>") {
            found.push((start, claim_end - claim.trim_start().len()..claim_end));
        } else if let Some((_, claim)) = found.last_mut()
            && syntax == Syntax::Smalltalk
            && text[claim.end..start].trim_start() == close
        {
            // A doubled quote does not end a Smalltalk comment.
            claim.end = claim_end;
        }
    }
    found
}

fn delimiters(syntax: Syntax) -> (&'static str, &'static str) {
    match syntax {
        Syntax::Ruby => ("#", ""),
        Syntax::Smalltalk => ("\"", "\""),
        Syntax::JavaScript => ("//", ""),
        Syntax::OCaml => ("(*", "*)"),
    }
}

/// Where the last statement of `code` seems to start, so that an error before it is not taken for its result.
fn last_statement(syntax: Syntax, code: &str) -> Option<usize> {
    const CONTINUING: &str = "end else elsif when in rescue ensure catch finally and with done then";
    let (mut found, mut offset, mut previous) = (None, 0, "");
    for (token, piece) in syntax.tokens(code) {
        let starts_line = code[..offset].ends_with('\n') && !previous.is_empty();
        if !matches!(token, Token::Space | Token::Comment) {
            let may_start = match syntax {
                Syntax::Smalltalk => previous == ".",
                Syntax::OCaml => code[..offset].trim_end().ends_with(";;") || piece == "let" && previous != "in",
                _ => {
                    !CONTINUING.split(' ').any(|word| word == piece)
                        && !piece.starts_with(['}', ')', ']', '.', '&', '?'])
                }
            };
            found = if starts_line && may_start { Some(offset) } else { found };
            previous = piece;
        }
        offset += piece.len();
    }
    found
}

/// What the comment should say instead of `claim`, unless that is true. `after` is the rest of the block.
fn correction(syntax: Syntax, claim: &str, after: &str, reply: Reply) -> Result<Option<String>, Error> {
    let (open, close) = delimiters(syntax);
    let value = match reply.value {
        Err(error @ Error::Failed(_)) if tells_of(claim, syntax, &error) => return Ok(None),
        Err(error @ Error::Failed(_)) => in_words(syntax, &error),
        Err(error) => return Err(error),
        Ok(value) if syntax == Syntax::OCaml && !claim.contains(" : ") => {
            let joined = one_line(&value);
            joined.rsplit_once(" : ").and_then(|(_, typed)| typed.split_once(" = ")).map_or(value, |(_, it)| it.into())
        }
        Ok(value) => value,
    };
    let truths = [&value, &reply.output].map(|text| match syntax {
        Syntax::Smalltalk => one_line(text).replace('"', "\"\""),
        _ => one_line(text),
    });
    // A remark may follow the value, and a long value may go on in the comments below.
    let remark =
        claim.rfind(&format!(" {open} ")).filter(|_| close.is_empty() && !value.contains(&format!(" {open} ")));
    let (claim, remark) = claim.split_at(remark.map_or(claim.len(), |at| claim[..at].trim_end().len()));
    let below =
        after.lines().skip(1).map_while(|line| line.trim_start().strip_prefix(open).filter(|_| close.is_empty()));
    let mut claimed = claim.to_owned();
    for line in [""].into_iter().chain(below) {
        claimed.extend([" ", line]);
        if truths.iter().any(|truth| !truth.is_empty() && reads_as(&claimed, truth)) {
            return Ok(None);
        }
    }
    // After `puts` or `console.log`, people write what was printed.
    let [value, printed] = truths;
    let says_nothing = matches!(value.as_str(), "nil" | "undefined" | "()") && !printed.is_empty();
    Ok(Some(if says_nothing { printed } else { value } + remark))
}

pub fn one_line(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}
