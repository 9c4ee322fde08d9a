//! Runs Graphviz, embedded or installed, within a time limit.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fmt, thread};

/// Graphviz recurses along chains of nodes.
const STACK_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub engine: Engine,
    pub time_limit: Duration,
}

impl Default for Layout {
    fn default() -> Layout {
        Layout { engine: Engine::Embedded, time_limit: Duration::from_secs(20) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// graphviz-pure, which gives the same bytes on every machine.
    Embedded,
    /// The `dot` on the search path.
    Dot,
}

/// Why a diagram could not be drawn.
#[derive(Debug, PartialEq, Eq)]
pub enum Error {
    TimeLimit(Duration),
    /// `dot` could not be started, for this reason.
    NoDot(String),
    Failed(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::TimeLimit(limit) => write!(
                f,
                "limit reached: the layout took more than {} s. Raise it with --max-layout-time, or draw less with \
                 --root or --max-nodes",
                limit.as_secs_f64()
            ),
            Error::NoDot(reason) => write!(f, "--engine dot needs Graphviz's `dot` on the search path: {reason}"),
            Error::Failed(reason) => write!(f, "the diagram could not be drawn: {reason}"),
        }
    }
}

impl std::error::Error for Error {}

impl Layout {
    /// Where each node and edge goes, as Graphviz's JSON.
    pub(super) fn place(&self, dot: String) -> Result<String, Error> {
        match self.engine {
            Engine::Embedded => {
                self.in_time(move || Ok(graphviz_pure::render_dot(&dot, "dot", "json0").map_err(failed)?.into_output()))
            }
            Engine::Dot => self.installed(dot),
        }
    }

    /// A thread cannot be stopped, so one that overruns is left to finish unheard.
    fn in_time(&self, work: impl FnOnce() -> Result<String, Error> + Send + 'static) -> Result<String, Error> {
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(work())).map_err(failed)?;
        match receiver.recv_timeout(self.time_limit) {
            Ok(result) => result,
            Err(RecvTimeoutError::Timeout) => Err(Error::TimeLimit(self.time_limit)),
            Err(RecvTimeoutError::Disconnected) => Err(failed("the layout engine stopped")),
        }
    }

    fn installed(&self, dot: String) -> Result<String, Error> {
        let mut child = Command::new("dot")
            .args(["-Tjson0", "-q"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| Error::NoDot(error.to_string()))?;
        let (mut input, mut output) = child.stdin.take().zip(child.stdout.take()).expect("both were piped");
        let result = self.in_time(move || {
            input.write_all(dot.as_bytes()).map_err(failed)?;
            drop(input);
            let mut text = String::new();
            output.read_to_string(&mut text).map_err(failed)?;
            Ok(text)
        });
        if result.is_err() {
            child.kill().map_err(failed)?;
        }
        let status = child.wait().map_err(failed)?;
        result
            .and_then(|text| if status.success() { Ok(text) } else { Err(failed(format!("dot ended with {status}"))) })
    }
}

pub(super) fn failed(reason: impl fmt::Display) -> Error {
    Error::Failed(reason.to_string())
}
