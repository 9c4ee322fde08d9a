//! Runs a Ruby program without building the rest of objlens: `run [--stress] [--as PROFILE] FILE [ARGS…]`.

use std::io::{BufRead, Write};
use std::process::ExitCode;
use std::time::{Duration, SystemTime};

use objlens_core::{GcMode, Halt, Host, Language, LoadError, Options, Source, Stream, THREAD_STACK, Vm};
use objlens_ruby::Ruby;

struct Terminal;

impl Host for Terminal {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> bool {
        match stream {
            Stream::Out => std::io::stdout().write_all(bytes).is_ok(),
            Stream::Err => std::io::stderr().write_all(bytes).is_ok(),
        }
    }

    fn read_line(&mut self) -> Option<Vec<u8>> {
        let mut line = Vec::new();
        (std::io::stdin().lock().read_until(b'\n', &mut line).ok()? > 0).then_some(line)
    }

    fn load(&mut self, path: &str) -> Result<Source, LoadError> {
        let bytes = std::fs::read(path).map_err(|_| LoadError::Missing)?;
        Ok(Source::saved(path, &String::from_utf8_lossy(&bytes)))
    }

    fn exists(&mut self, path: &str) -> Option<bool> {
        std::fs::exists(path).ok()
    }

    fn working_directory(&self) -> String {
        std::env::current_dir().unwrap_or_default().display().to_string()
    }

    fn now(&self) -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }
}

fn run() -> Halt {
    let (mut args, mut options) = (std::env::args().skip(1), Options::default());
    let path = loop {
        match args.next().expect("give a file to run") {
            flag if flag == "--stress" => options.gc = GcMode::Stress,
            flag if flag == "--as" => {
                options.profile = args.next().and_then(|wanted| Ruby.profiles().into_iter().find(|&it| it == wanted));
            }
            path => break path,
        }
    };
    options.args = args.collect();
    let Ok(source) = Terminal.load(&path) else { return Halt::failed(format!("cannot read {path}\n")) };
    Vm::new(&Ruby, Box::new(Terminal), options).map_or_else(|halt| halt, |mut vm| vm.run(source))
}

fn main() -> ExitCode {
    let thread = std::thread::Builder::new().stack_size(THREAD_STACK).spawn(run).expect("a thread starts");
    let Ok(halt) = thread.join() else { return ExitCode::from(101) };
    eprint!("{}", halt.message);
    ExitCode::from(halt.status() as u8)
}
