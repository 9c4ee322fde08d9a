//! Running a program from start to exit.

use std::fmt::Write;

use objlens_core::{Halt, Result, Signal, SourceId, Value, Vm};

use crate::library::{self, UNIT};
use crate::state::{self, State};

pub fn run(vm: &mut Vm, source: SourceId) -> Result<()> {
    let program = state::with_checker(vm, |vm, checker| {
        vm.state_mut::<State>().sources.insert(checker.sources.len() as u32, source);
        Ok(checker.unit(vm.source(source).clone())?.body)
    })?;
    state::execute(vm, program).map(drop)
}

pub fn evaluate(vm: &mut Vm, source: SourceId) -> Result<String> {
    run(vm, source).map(|()| String::new())
}

pub fn at_exit(vm: &mut Vm, error: Option<Value>) -> Result<()> {
    let backtrace = std::mem::take(&mut vm.state_mut::<State>().backtrace);
    match state::call_library(vm, "Stdlib", "do_at_exit", UNIT) {
        // The exception that ended the program is the one to report.
        Ok(_) | Err(Signal::Raise(_)) if error.is_some() => vm.state_mut::<State>().backtrace = backtrace,
        outcome => drop(outcome?),
    }
    Ok(())
}

pub fn uncaught(vm: &mut Vm, error: Value) -> Halt {
    vm.keep_for_ever(error);
    let backtrace = std::mem::take(&mut vm.state_mut::<State>().backtrace);
    let mut message = match state::call_library(vm, "Printexc", "report_uncaught", error) {
        Ok(report) => String::from_utf8_lossy(library::text(vm, report).unwrap_or_default()).into_owned(),
        Err(Signal::Halt(halt)) => return *halt,
        Err(_) => "Fatal error: an exception could not be printed\n".to_owned(),
    };
    for (index, (function, place)) in
        backtrace.into_iter().enumerate().filter(|_| !message.is_empty()).collect::<Vec<_>>()
    {
        let verb = if index == 0 { "Raised at" } else { "Called from" };
        let function = Some(vm.name(function))
            .filter(|name| !name.is_empty())
            .map(|name| format!("{name} in "))
            .unwrap_or_default();
        let _ = writeln!(message, "{verb} {function}file {:?}, line {}", vm.source(place.source).name, place.line);
    }
    Halt::failed(message)
}
