//! Runs one JavaScript file with nothing but this crate: `run [--stress] FILE [ARGS…]`.

use std::io::Write;
use std::time::{Duration, SystemTime};

use objlens_core::{GcMode, Host, LoadError, Options, Source, Stream, THREAD_STACK, Vm};
use objlens_javascript::JavaScript;

struct Terminal;

impl Host for Terminal {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> bool {
        if stream == Stream::Out { std::io::stdout().write_all(bytes) } else { std::io::stderr().write_all(bytes) }
            .is_ok()
    }

    fn load(&mut self, path: &str) -> Result<Source, LoadError> {
        std::fs::read_to_string(path).map(|text| Source::saved(path, &text)).map_err(|_| LoadError::Missing)
    }

    fn working_directory(&self) -> String {
        std::env::current_dir().map(|folder| folder.display().to_string()).unwrap_or_default()
    }

    fn now(&self) -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }
}

fn run() -> i32 {
    let mut args = std::env::args().skip(1).peekable();
    let gc = args.next_if_eq("--stress").map_or(GcMode::Normal, |_| GcMode::Stress);
    let Some(Ok(source)) = args.next().map(|path| Terminal.load(&path)) else {
        eprintln!("usage: run [--stress] FILE [ARGS…]");
        return 2;
    };
    let options = Options { gc, args: args.collect(), ..Options::default() };
    let halt = Vm::new(&JavaScript, Box::new(Terminal), options).map_or_else(|halt| halt, |mut vm| vm.run(source));
    eprint!("{}", halt.message);
    halt.status()
}

fn main() -> std::io::Result<()> {
    let thread = std::thread::Builder::new().stack_size(THREAD_STACK).spawn(run)?;
    std::process::exit(thread.join().unwrap_or(101))
}
