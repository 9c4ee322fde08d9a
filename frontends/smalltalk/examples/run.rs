//! Runs one Smalltalk file without building the rest of the workspace: `run FILE [PROFILE]`.

use std::io::Write;
use std::process::ExitCode;
use std::time::{Duration, UNIX_EPOCH};

use objlens_core::{Host, Language, Options, Source, Stream, THREAD_STACK, Vm};
use objlens_smalltalk::Smalltalk;

struct Terminal;

impl Host for Terminal {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> bool {
        match stream {
            Stream::Out => std::io::stdout().write_all(bytes).is_ok(),
            Stream::Err => std::io::stderr().write_all(bytes).is_ok(),
        }
    }

    fn now(&self) -> Duration {
        UNIX_EPOCH.elapsed().unwrap_or_default()
    }
}

fn run() -> u8 {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let path = arguments.first().expect("usage: run FILE [PROFILE]");
    let source = Source::saved(path, &std::fs::read_to_string(path).expect("the file cannot be read"));
    let profile = Smalltalk.profiles().into_iter().find(|name| arguments.get(1).is_some_and(|wanted| wanted == name));
    let machine = Vm::new(&Smalltalk, Box::new(Terminal), Options { profile, ..Options::default() });
    let halt = machine.map_or_else(|halt| halt, |mut vm| vm.run(source));
    eprint!("{}", halt.message);
    halt.status() as u8
}

fn main() -> ExitCode {
    let thread = std::thread::Builder::new().stack_size(THREAD_STACK).spawn(run).expect("no thread");
    thread.join().map_or(ExitCode::FAILURE, ExitCode::from)
}
