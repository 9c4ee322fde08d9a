//! Runs one program without the rest of objlens: `run FILE [PROFILE]`.

use std::io::{BufWriter, Stdout, Write};
use std::process::ExitCode;

use objlens_core::{Host, Language, Options, Source, Stream, THREAD_STACK, Vm};
use objlens_ocaml::Ocaml;

struct Terminal(BufWriter<Stdout>);

impl Host for Terminal {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> bool {
        if stream == Stream::Out { self.0.write_all(bytes) } else { std::io::stderr().write_all(bytes) }.is_ok()
    }
}

fn run() -> std::io::Result<u8> {
    let mut args = std::env::args().skip(1);
    let (path, profile) = (args.next().unwrap_or_default(), args.next());
    let source = Source::saved(&path, &String::from_utf8_lossy(&std::fs::read(&path)?));
    let profile = Ocaml.profiles().into_iter().find(|name| profile.as_deref() == Some(name));
    let host = Box::new(Terminal(BufWriter::new(std::io::stdout())));
    let halt = Vm::new(&Ocaml, host, Options { profile, ..Options::default() })
        .map_or_else(|halt| halt, |mut vm| vm.run(source));
    eprint!("{}", halt.message);
    Ok(halt.status() as u8)
}

fn main() -> std::io::Result<ExitCode> {
    let thread = std::thread::Builder::new().stack_size(THREAD_STACK).spawn(run)?;
    thread.join().map_or(Ok(ExitCode::from(101)), |status| status.map(ExitCode::from))
}
