//! The primitives that `lib/` names. As in Squeak, one that cannot do its job *fails*, and the Smalltalk code of its
//! method runs instead.

pub mod behavior;
pub mod context;
pub mod hashed;
mod method;
mod number;
mod object;
mod reshape;
mod string;
mod system;

use objlens_core::{Args, Closure, Invocation, Native, Signal, Value, Vm};

use crate::model;
use crate::system::{system, system_mut};
pub use number::print_float;

pub enum Failure {
    /// Run the method's Smalltalk code.
    Fail,
    Signal(Signal),
}

impl From<Signal> for Failure {
    fn from(signal: Signal) -> Failure {
        Failure::Signal(signal)
    }
}

pub type Outcome<T = Value> = Result<T, Failure>;
pub type Primitive = fn(&mut Vm, Args) -> Outcome;

pub fn named(name: &str) -> Option<Primitive> {
    let tables = [
        object::primitive,
        behavior::primitive,
        reshape::primitive,
        method::primitive,
        number::primitive,
        string::primitive,
        hashed::primitive,
        system::primitive,
    ];
    tables.iter().find_map(|table| table(name))
}

/// The function of a method that has a primitive. Its data is the primitive's number and the method's own code.
pub fn with_fallback(vm: &mut Vm, primitive: Primitive, fallback: Value) -> Value {
    let code = fallback.as_closure().expect("a method is a closure").code();
    let (primitives, arity) = (&mut system_mut(vm).primitives, code.params.count.into());
    primitives.push(primitive);
    let number = Value::int(primitives.len() as i64 - 1);
    let data = vm.block(Default::default(), 0, &[number, fallback]);
    vm.native(Native::new(code.name, arity..=arity, run).with_data(data))
}

fn run(vm: &mut Vm, args: Args) -> objlens_core::Result {
    let data = vm.native_data(args);
    match system(vm).primitives[data.slot(0).as_int().unwrap_or_default() as usize](vm, args) {
        Ok(answer) => Ok(answer),
        Err(Failure::Signal(signal)) => Err(signal),
        Err(Failure::Fail) => vm.tail_call(Invocation::new(data.slot(1), args.this(), &args)),
    }
}

/// The compiled code of a method's function, whether or not it has a primitive.
pub fn code_of(vm: &Vm, function: Value) -> Option<Closure> {
    function.as_closure().or_else(|| vm.get::<Native>(function)?.data.try_slot(1)?.as_closure())
}

/// Turns a missing value or an unmet condition into failure.
trait OrFail<T> {
    fn or_fail(self) -> Outcome<T>;
}

impl<T> OrFail<T> for Option<T> {
    #[inline]
    fn or_fail(self) -> Outcome<T> {
        self.ok_or(Failure::Fail)
    }
}

impl OrFail<()> for bool {
    #[inline]
    fn or_fail(self) -> Outcome<()> {
        if self { Ok(()) } else { Err(Failure::Fail) }
    }
}

fn natural(value: Value) -> Outcome<usize> {
    value.as_int().and_then(|n| usize::try_from(n).ok()).or_fail()
}

/// An index from 1, as one from 0.
fn offset(index: Value) -> Outcome<usize> {
    natural(index)?.checked_sub(1).or_fail()
}

fn count(n: usize) -> Outcome {
    Ok(Value::int(n as i64))
}

/// The elements of an `Array`.
fn elements(vm: &Vm, array: Value) -> Outcome<Vec<Value>> {
    (vm.shape_of(array) == vm.builtin_shapes().array).then(|| array.slots().collect()).or_fail()
}

fn layout(vm: &Vm, class: Value) -> Outcome<model::Layout> {
    model::layout(vm, class).or_fail()
}
