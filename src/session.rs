//! A machine that runs one entry at a time and keeps its variables: for the REPL, transcripts and articles.

use objlens::{Error, Outcome, Program, Settings, Streams};
use objlens_core::source::Source;
use objlens_core::{Ending, Halt, Vm};
use objlens_reports::site::tokens::{Syntax, Token};

pub struct Session {
    pub vm: Vm,
    pub syntax: Syntax,
    name: String,
    streams: Streams,
}

/// What became of an entry.
pub struct Reply {
    /// What it printed, if the session's streams keep that.
    pub output: String,
    /// The result as the language's own REPL words it, without an arrow.
    pub value: Result<String, Error>,
    /// The entry stops in the middle of a construct, so none of it ran.
    pub incomplete: bool,
}

impl Session {
    /// Takes the language, profile, name and sandbox of `program`, and does not run it.
    pub fn new(program: &Program, settings: &Settings, streams: Streams) -> Result<Session, Error> {
        let vm = program.machine(settings, &streams)?;
        Ok(Session { vm, syntax: program.syntax(), name: program.name.clone(), streams })
    }

    /// `line` is the number of the entry's first line.
    pub fn evaluate(&mut self, code: &str, line: usize) -> Reply {
        let result = self.vm.evaluate(Source::new(&self.name, code).starting_at(line as i32));
        let incomplete = result.as_ref().is_err_and(|halt| halt.ending == Ending::Incomplete);
        let Outcome { output, warnings, error } = self.streams.conclude(Halt::exit(0));
        if !warnings.is_empty() {
            crate::output::warn(warnings.trim_end());
        }
        Reply { output, value: error.map_or(result.map_err(Error::from), Err), incomplete }
    }

    /// Whether `code` is worth evaluating yet. The OCaml toplevel waits for `;;`.
    pub fn is_terminated(&self, code: &str) -> bool {
        self.syntax != Syntax::OCaml || significant(self.syntax, code).ends_with(&[";", ";"])
    }

    /// A result as the language's REPL prints it, with its line end.
    pub fn show(&self, value: &str) -> String {
        match self.syntax {
            _ if value.is_empty() => String::new(),
            Syntax::Ruby => format!("=> {value}\n"),
            _ => format!("{value}\n"),
        }
    }

    /// Runs what runs at exit.
    pub fn finish(mut self) -> Outcome {
        self.streams.conclude(self.vm.finish(None))
    }
}

/// The pieces of `code` that are neither space nor comment.
pub fn significant(syntax: Syntax, code: &str) -> Vec<&str> {
    let pieces = syntax.tokens(code).filter(|(token, _)| !matches!(token, Token::Space | Token::Comment));
    pieces.map(|(_, piece)| piece).collect()
}
