//! The primitives that `lib/` names. As in Squeak, one that cannot do its job *fails*, and the Smalltalk code of its
//! method runs instead.

/// A native, from a closure that gives an [`Outcome`].
macro_rules! primitive {
    ($body:expr) => {
        |vm, args| super::attempt(vm, args, $body)
    };
}

pub mod behavior;
pub mod context;
pub mod hashed;
mod method;
mod number;
mod object;
mod reshape;
mod string;
mod system;

use objlens_core::{Args, Invocation, NativeFn, Signal, Value, Vm};

use crate::{compile, model};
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

pub fn named(name: &str) -> Option<NativeFn> {
    let tables = [
        object::named,
        behavior::named,
        reshape::named,
        method::named,
        number::named,
        string::named,
        hashed::named,
        system::named,
    ];
    tables.iter().find_map(|table| table(name))
}

#[inline(always)]
fn attempt(vm: &mut Vm, args: Args, primitive: impl Fn(&mut Vm, Args) -> Outcome) -> objlens_core::Result {
    match primitive(vm, args) {
        Ok(answer) => Ok(answer),
        Err(Failure::Signal(signal)) => Err(signal),
        Err(Failure::Fail) => fall_back(vm, args),
    }
}

#[cold]
fn fall_back(vm: &mut Vm, args: Args) -> objlens_core::Result {
    let code = compile::closure_of(vm, args.function())?;
    vm.tail_call(Invocation::new(code, args.this(), &args))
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
