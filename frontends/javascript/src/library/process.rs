//! What Node adds to the language, as far as it is native: output, clocks, queues and loading. The rest is
//! `lib/node.js`.

use std::path::{Component, Path, PathBuf};

use objlens_core::{Halt, SourceId, Stream};

use super::{Library, helper};
use crate::ast::FunctionKind;
use crate::inspect::{self, Options};
use crate::prelude::*;
use crate::profile::PROFILES;
use crate::runtime::event_loop::queues;
use crate::runtime::{compile, top_level};

pub fn install(library: &mut Library) {
    library.on("globalThis").method("print", 1, |vm, args| {
        let texts = args.iter().map(|&value| to_text(vm, value)).collect::<Result<Vec<_>>>()?;
        vm.write(Stream::Out, (texts.join(" ") + "\n").as_bytes());
        Ok(UNDEFINED)
    });
    library.on("console");
    ["log", "info", "debug", "dirxml"]
        .iter()
        .for_each(|name| library.method(name, 0, |vm, args| log(vm, Stream::Out, &args)));
    ["warn", "error"].iter().for_each(|name| library.method(name, 0, |vm, args| log(vm, Stream::Err, &args)));
    library.on("process.stdout").method("write", 1, |vm, args| write(vm, Stream::Out, args.at(0)));
    library.on("process.stderr").method("write", 1, |vm, args| write(vm, Stream::Err, args.at(0)));
    library.on("process");
    library.method("cwd", 0, |vm, _| {
        let folder = vm.host().working_directory();
        Ok(string(vm, &folder))
    });
    library.getter("version", |vm, _| Ok(string(vm, PROFILES[0].version)));
    library.on("Date").method("now", 0, current_time);
    library.on("performance").method("now", 0, |vm, _| {
        let waited = queues(vm).now as f64 / 1e3;
        Ok(vm.number(vm.elapsed().as_secs_f64() * 1e3 + waited))
    });
    library.intrinsic("currentTime", current_time);
    library.intrinsic("heapBytes", |vm, _| Ok(count(vm.live_bytes())));
    library.intrinsic("programArguments", |vm, _| {
        let main = realm(vm).top_level.main.as_closure().map(|main| vm.source(main.code().source).name.to_string());
        let main = main.map(|main| absolute(vm, &main));
        let texts: Vec<String> =
            std::iter::once("node".to_owned()).chain(main).chain(vm.program_args().to_vec()).collect();
        let values = texts.iter().map(|text| string(vm, text)).collect();
        Ok(vm.new_array(values))
    });
    library.intrinsic("halt", |vm, args| {
        top_level::remember(vm, UNDEFINED, UNDEFINED, UNDEFINED)?;
        Err(Halt::exit(to_int32(vm, args.at(0))? & 0xff).into())
    });
    library.intrinsic("textWidth", |vm, args| {
        Ok(count(unicode_width::UnicodeWidthStr::width(show(vm, args.at(0)).as_str())))
    });
    library.intrinsic("inspect", |vm, args| {
        let (depth, most_items, width) = (to_number(vm, args.at(1))?, args.index(2), args.index(3));
        let options = Options { depth, most_items, width, hidden: vm.coerce_truth(args.at(4)) };
        inspect::inspect(vm, args.at(0), options).map(|text| string(vm, &text))
    });
    scheduling(library);
    loading(library);
}

fn scheduling(library: &mut Library) {
    library.intrinsic("enqueueJob", |vm, args| {
        queues(vm).microtasks.push_back([0, 1, 2, 3].map(|index| args.at(index)));
        Ok(UNDEFINED)
    });
    library.intrinsic("enqueueTick", |vm, args| {
        queues(vm).ticks.push_back([0, 1, 2, 3].map(|index| args.at(index)));
        Ok(UNDEFINED)
    });
    library.intrinsic("enqueueImmediate", |vm, args| {
        queues(vm).immediates.push_back(args.at(0));
        Ok(args.at(0))
    });
    library.intrinsic("trackRejection", |vm, args| {
        queues(vm).rejected.push_back(args.at(0));
        Ok(UNDEFINED)
    });
    // A ticket is a block of when the timer is due and of its number, which together are its place in the queue.
    library.intrinsic("scheduleTimer", |vm, args| {
        let queues = queues(vm);
        queues.scheduled += 1;
        let place = (queues.now / 1000 * 1000 + args.index(1) as u64 * 1000, queues.scheduled);
        queues.timers.insert(place, (args.at(0), args.at(2) == Value::TRUE));
        Ok(vm.block(ShapeId::PLAIN, 0, &[count(place.0 as usize), count(place.1 as usize)]))
    });
    library.intrinsic("cancelTicket", |vm, args| {
        Ok(Value::bool(queues(vm).timers.remove(&place_of(args.at(0))).is_some()))
    });
    library.intrinsic("countTicket", |vm, args| {
        queues(vm).timers.entry(place_of(args.at(0))).and_modify(|(_, counts)| *counts = args.at(1) == Value::TRUE);
        Ok(UNDEFINED)
    });
}

fn place_of(ticket: Value) -> (u64, u64) {
    [0, 1].map(|slot| ticket.try_slot(slot).and_then(Value::as_int).unwrap_or(0) as u64).into()
}

fn loading(library: &mut Library) {
    library.intrinsic("joinPath", |vm, args| {
        let joined = Path::new(&show(vm, args.at(0))).join(show(vm, args.at(1)));
        let path = absolute(vm, &joined.to_string_lossy());
        Ok(string(vm, &path))
    });
    // A JSON file's text, any other file as a function, or undefined if there is no such file.
    library.intrinsic("loadFile", |vm, args| {
        let path = show(vm, args.at(0));
        match vm.load(&path)? {
            None => Ok(UNDEFINED),
            Some(source) if path.ends_with(".json") => Ok(string(vm, &vm.source(source).clone().text)),
            Some(source) => compile::program(vm, source, FunctionKind::Module),
        }
    });
}

fn absolute(vm: &mut Vm, path: &str) -> String {
    let mut normal = PathBuf::new();
    for part in Path::new(&vm.host().working_directory()).join(path).components() {
        if part == Component::ParentDir { _ = normal.pop() } else { normal.push(part) }
    }
    normal.to_string_lossy().into_owned()
}

fn current_time(vm: &mut Vm, _: Args) -> Result {
    Ok(Value::int(vm.host().now().as_millis() as i64 + (queues(vm).now / 1000) as i64))
}

fn write(vm: &mut Vm, stream: Stream, text: Value) -> Result {
    if !text.is(Kind::Str) {
        return type_error(
            vm,
            "The \"chunk\" argument must be of type string or an instance of Buffer, TypedArray, or DataView",
        );
    }
    vm.write(stream, show(vm, text).as_bytes());
    Ok(Value::TRUE)
}

fn log(vm: &mut Vm, stream: Stream, values: &[Value]) -> Result {
    let mut text = inspect::format(vm, values)?;
    let indent = get_named(vm, realm(vm).library_state, "indent")?;
    if indent.is(Kind::Str) {
        let indent = show(vm, indent);
        text = format!("{indent}{}", text.replace('\n', &format!("\n{indent}")));
    }
    vm.write(stream, (text + "\n").as_bytes());
    Ok(UNDEFINED)
}

/// The `this` and the arguments of the main file's function. Most files never look at them, and then no module is made.
pub fn main_module(vm: &mut Vm, source: SourceId, main: Value) -> Result<(Value, Vec<Value>)> {
    let file = vm.source(source).clone();
    if function::info(main, |info| info.is_async) == Some(true) {
        return Ok((UNDEFINED, Vec::new()));
    } else if !crate::scope::MODULE_PARAMETERS.iter().chain(&["arguments", "eval"]).any(|name| file.text.contains(name))
    {
        return Ok((new_object(vm), Vec::new()));
    }
    let path = absolute(vm, &file.name);
    let (path, make) = (string(vm, &path), helper(vm, "mainModule")?);
    let arguments = call(vm, make, UNDEFINED, &[path])?;
    Ok((vm.array(arguments)[0], vm.array(arguments).to_vec()))
}

/// Tells the listeners for `exit`, and gives `process.exitCode` its effect.
pub fn at_exit(vm: &mut Vm, failed: bool) -> Result<()> {
    let has_listeners = get_named(vm, realm(vm).library_state, "listeners")? != UNDEFINED;
    if has_listeners || get_named(vm, original(vm, "process"), "exitCode")? != UNDEFINED {
        let (place, finish) = (realm(vm).thrown_at, helper(vm, "finishProcess")?);
        call(vm, finish, UNDEFINED, &[Value::bool(failed)])?;
        realm_mut(vm).thrown_at = place;
    }
    Ok(())
}
