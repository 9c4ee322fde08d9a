//! The interpreter's loop. It keeps `pc` and the register base in locals, and has only the common case of each
//! instruction: an arm that does not `continue` falls to [`Vm::step`].

use std::ops::ControlFlow;

use super::arithmetic::is_exact;
use super::cache::{CACHE_WORDS, Entry, Target};
use super::call::Prepared;
use super::stack::Link;
use crate::code::encode::{HAS_EXTRA, Opcode, Word};
use crate::code::{CodeRef, Intrinsic, Operator};
use crate::function::{CAPTURES, FIXED};
use crate::heap::{Flags, Kind};
use crate::shape::ShapeId;
use crate::{Array, Closure, Indexing, Result, Signal, Value, Vm};

/// The length of an instruction with an inline cache.
const CACHED: usize = 1 + CACHE_WORDS;

impl Vm {
    /// Runs the top frame until one returns to Rust, or a signal needs the unwinder.
    #[inline(never)]
    pub(super) fn interpret(&mut self) -> Result {
        // SAFETY: `pc` is always at the first word of an instruction of the top frame's code, since the encoder laid out
        // every width and jump, and code ends with a return. Registers in a word were handed out by the builder, so they
        // lie within the frame, for which room was checked; the builder verified that those read hold values.
        unsafe { self.interpret_unchecked() }
    }

    #[inline(always)]
    #[allow(unsafe_op_in_unsafe_fn, reason = "the one argument in `interpret` covers the whole loop")]
    unsafe fn interpret_unchecked(&mut self) -> Result {
        use Opcode as O;
        let (mut pc, mut regs): (*const Word, *mut Value);
        'reload: loop {
            self.safepoint()?;
            (pc, regs) = ((*self.stack.top).pc, (*self.stack.top).regs);
            let mut word = *pc;
            'dispatch: loop {
                macro_rules! reg {
                    ($index:expr) => {
                        *regs.add($index)
                    };
                }
                macro_rules! inline {
                    ($index:expr) => {
                        Value::from_bits((*pc.add($index)).0)
                    };
                }
                // The register whose number is at `$index` in the list that starts at word `$start`.
                macro_rules! listed {
                    ($start:expr, $index:expr) => {
                        reg!(*pc.add($start).cast::<u16>().add($index) as usize)
                    };
                }
                macro_rules! save_pc {
                    () => {
                        (*self.stack.top).pc = pc
                    };
                }
                macro_rules! next {
                    ($width:expr) => {{
                        pc = pc.add($width);
                        word = *pc;
                        continue 'dispatch;
                    }};
                }
                macro_rules! give {
                    ($value:expr, $width:expr) => {{
                        reg!(word.a()) = $value;
                        next!($width)
                    }};
                }
                macro_rules! give_some {
                    ($value:expr, $width:expr) => {
                        if let Some(value) = $value {
                            give!(value, $width)
                        }
                    };
                }
                macro_rules! safepoint {
                    () => {
                        self.heap.fuel -= 1;
                        if self.heap.fuel < 0 {
                            std::hint::cold_path();
                            save_pc!();
                            continue 'reload;
                        }
                    };
                }
                // Takes the jump in word `$at` if the condition is the instruction's `x`.
                macro_rules! branch {
                    ($condition:expr, $at:expr, $width:expr) => {{
                        if ($condition) == (word.x() != 0) {
                            let offset = (*pc.add($at)).offset();
                            pc = pc.add($at).offset(offset);
                            if offset <= 0 {
                                safepoint!();
                            }
                            next!(0)
                        }
                        next!($width)
                    }};
                }
                macro_rules! arithmetic {
                    ($right:expr, $width:expr, $op:tt, |$a:ident, $b:ident| $ints:expr) => {{
                        let (left, right) = (reg!(word.b()), $right);
                        if left.bits() & right.bits() & 1 == 1 {
                            let ($a, $b) = (left.bits() as i64, right.bits() as i64);
                            give_some!($ints.map(|bits: i64| Value::from_bits(bits as u64)), $width);
                        } else if left.is_small_float() && right.is_small_float() {
                            give!(self.float(left.untag_float() $op right.untag_float()), $width);
                        } else if let (Some(left), Some(right)) = (left.quick_float(), right.quick_float()) {
                            give!(self.float(left $op right), $width);
                        }
                    }};
                }
                macro_rules! wrapping {
                    ($right:expr, $width:expr, |$a:ident, $b:ident| $bits:expr) => {{
                        let ($a, $b) = (reg!(word.b()).bits(), $right.bits());
                        give!(Value::from_bits($bits | 1), $width)
                    }};
                }
                macro_rules! binary {
                    ($right:expr, $width:expr) => {{
                        let (operator, left, right) =
                            (std::mem::transmute::<u8, Operator>(word.x()), reg!(word.b()), $right);
                        match (left.as_int(), right.as_int()) {
                            (Some(left), Some(right)) => give_some!(self.compute_ints(operator, left, right), $width),
                            _ => give_some!(self.compute_others(operator, left, right), $width),
                        }
                    }};
                }
                macro_rules! compare {
                    ($right:expr, $width:expr, $op:tt $(, |$a:ident, $b:ident| $others:expr)?) => {{
                        let (left, right) = (reg!(word.b()), $right);
                        if left.bits() & right.bits() & 1 == 1 {
                            branch!((left.bits() as i64) $op (right.bits() as i64), $width, $width + 1);
                        } else if let (Some(left), Some(right)) = (left.quick_float(), right.quick_float()) {
                            branch!(left $op right, $width, $width + 1);
                        } $(else if let Some(truth) = { let ($a, $b) = (left, right); $others } {
                            branch!(truth, $width, $width + 1);
                        })?
                    }};
                }
                macro_rules! get_element {
                    ($index:expr, $width:expr) => {{
                        let element = self.element(reg!(word.b()), $index).copied();
                        give_some!(element.filter(|&element| element != Value::HOLE), $width)
                    }};
                }
                macro_rules! get_indexed {
                    ($index:expr, $width:expr) => {{
                        let block = reg!(word.b());
                        give_some!(self.slot_index(block, $index, word.x()).and_then(|at| block.try_slot(at)), $width)
                    }};
                }
                macro_rules! probe {
                    ($guard:expr) => {
                        self.caches.probe(&*pc.add(1).cast::<Entry>(), $guard).copied()
                    };
                }
                // Calls with the window at `$window`, whose arguments and `extra` are in place.
                macro_rules! call {
                    ($function:expr, $this:expr, $window:expr, $argc:expr, $link:expr) => {{
                        let (function, window, argc, link): (Value, *mut Value, usize, Link) =
                            ($function, $window, $argc, $link);
                        (*window, *window.add(1)) = (function, $this);
                        save_pc!();
                        let call = Prepared { window, argc, flags: 0 };
                        if let Some(closure) = function.as_closure() {
                            let code = closure.code();
                            if code.exact as usize == argc
                                && self.stack.has_room(window.wrapping_add(code.registers as usize))
                            {
                                self.push_frame(window, closure, code, link);
                                (pc, regs) = (code.start(), window);
                                safepoint!();
                                next!(0)
                            }
                        } else if link.mode == 0 {
                            let Some(result) = self.native_from_code(call, link)? else { continue 'reload };
                            give!(result, link.skip as usize)
                        }
                        self.call_from_code(call, link)?;
                        continue 'reload;
                    }};
                }
                // Calls with the instruction's own window.
                macro_rules! call_here {
                    ($function:expr, $this:expr, $extra:expr, $width:expr, $mode:expr) => {{
                        let window = regs.add(word.b());
                        if word.x() & HAS_EXTRA == 0 {
                            *window.add(2) = $extra;
                        }
                        let link = Link { dst: word.a() as u16, skip: $width as u8, mode: $mode };
                        call!($function, $this, window, (word.x() & !HAS_EXTRA).into(), link)
                    }};
                }

                match word.opcode() {
                    O::Slow => {}
                    O::Trap => {
                        save_pc!();
                        word = word.with_opcode(self.trap()?);
                        continue;
                    }
                    O::Nop => next!(1),
                    O::Move => give!(reg!(word.b()), 1),
                    O::Const => give!(inline!(1), 2),
                    O::FrameId => give!(Value::int(self.stack.id_of(self.stack.top).into()), 1),
                    O::Intrinsic => {
                        save_pc!();
                        let body = std::mem::transmute::<usize, Intrinsic>((*pc.add(2)).0 as usize);
                        give!(body(self, reg!(word.b()), reg!(word.c()), reg!((*pc.add(1)).0 as usize))?, 3)
                    }

                    O::GetSlot => give_some!(reg!(word.b()).try_slot(word.c()), 1),
                    O::GetBoxed => give_some!(inline!(1).try_slot(word.c()), 2),
                    O::GetOuter => give_some!(outer_env(reg!(0), word.b()).and_then(|env| env.try_slot(word.c())), 1),
                    O::GetCapture => give_some!(capture(reg!(0), word.b()), 1),
                    O::SetSlot if reg!(word.b()).try_set_slot(word.c(), reg!(word.a())) => next!(1),
                    O::SetBoxed if inline!(1).try_set_slot(word.c(), reg!(word.a())) => next!(2),
                    O::SetOuter
                        if outer_env(reg!(0), word.b())
                            .is_some_and(|env| env.try_set_slot(word.c(), reg!(word.a()))) =>
                    {
                        next!(1)
                    }
                    O::SetSlot | O::SetBoxed | O::SetOuter => {}

                    O::NewEnv => {
                        let (layout, filler) = ((*pc.add(1)).0, inline!(2));
                        let env =
                            self.heap
                                .filled(Kind::Env, ShapeId(layout as u32), ((layout >> 32) as usize, 0), |_| filler);
                        *env.word_ptr(0) = if word.x() != 0 { reg!(word.b()) } else { Value::NIL };
                        give!(env, 3)
                    }
                    O::NewBlock => {
                        let block =
                            self.heap.block(ShapeId((*pc.add(1)).0 as u32), word.b(), |index| listed!(2, index));
                        (*block.header_ptr()).tag = word.x();
                        give!(block, 2 + word.b().div_ceil(4))
                    }
                    O::NewObject => {
                        let object = self.object(ShapeId((*pc.add(1)).0 as u32));
                        (0..word.b()).for_each(|index| *object.word_ptr(index) = listed!(2, index));
                        give!(object, 2 + word.b().div_ceil(4))
                    }
                    O::NewArray => {
                        let items = (0..word.b()).map(|index| listed!(1, index)).collect();
                        give!(self.new_array(items), 1 + word.b().div_ceil(4))
                    }
                    O::NewClosure => {
                        let (shape, code) = (ShapeId((*pc.add(1)).0 as u32), CodeRef::from_word(inline!(2)));
                        let context = if code.lexical { [reg!(1), Closure(reg!(0)).home()] } else { [Value::NIL; 2] };
                        let closure = self.closure_of(shape, code, context, word.b(), |index| listed!(3, index));
                        (*closure.header_ptr()).tag = word.x();
                        give!(closure, 3 + word.b().div_ceil(4))
                    }
                    O::Push if reg!(word.b()).is(Kind::Array) => {
                        self.push(reg!(word.b()), reg!(word.a()));
                        next!(1)
                    }
                    O::Push => {}

                    O::Add => arithmetic!(reg!(word.c()), 1, +, |a, b| a.checked_add(b - 1)),
                    O::AddK => arithmetic!(inline!(1), 2, +, |a, b| a.checked_add(b - 1)),
                    O::Sub => arithmetic!(reg!(word.c()), 1, -, |a, b| a.checked_sub(b - 1)),
                    O::SubK => arithmetic!(inline!(1), 2, -, |a, b| a.checked_sub(b - 1)),
                    O::Mul => arithmetic!(reg!(word.c()), 1, *, |a, b| multiply(a, b)),
                    O::MulK => arithmetic!(inline!(1), 2, *, |a, b| multiply(a, b)),
                    O::AddExact => arithmetic!(reg!(word.c()), 1, +, |a, b| exact(a.wrapping_add(b - 1))),
                    O::AddExactK => arithmetic!(inline!(1), 2, +, |a, b| exact(a.wrapping_add(b - 1))),
                    O::SubExact => arithmetic!(reg!(word.c()), 1, -, |a, b| exact(a.wrapping_sub(b - 1))),
                    O::SubExactK => arithmetic!(inline!(1), 2, -, |a, b| exact(a.wrapping_sub(b - 1))),
                    O::MulExact => arithmetic!(reg!(word.c()), 1, *, |a, b| multiply_exactly(a, b)),
                    O::MulExactK => arithmetic!(inline!(1), 2, *, |a, b| multiply_exactly(a, b)),
                    O::AddWrap => wrapping!(reg!(word.c()), 1, |a, b| a.wrapping_add(b).wrapping_sub(1)),
                    O::AddWrapK => wrapping!(inline!(1), 2, |a, b| a.wrapping_add(b).wrapping_sub(1)),
                    O::SubWrap => wrapping!(reg!(word.c()), 1, |a, b| a.wrapping_sub(b)),
                    O::SubWrapK => wrapping!(inline!(1), 2, |a, b| a.wrapping_sub(b)),
                    O::MulWrap => wrapping!(reg!(word.c()), 1, |a, b| (a >> 1).wrapping_mul(b & !1)),
                    O::MulWrapK => wrapping!(inline!(1), 2, |a, b| (a >> 1).wrapping_mul(b & !1)),
                    O::Binary => binary!(reg!(word.c()), 1),
                    O::BinaryK => binary!(inline!(1), 2),
                    O::Length => give_some!(self.length(reg!(word.b())).map(|length| Value::int(length as i64)), 1),

                    O::IfLt => compare!(reg!(word.c()), 1, <),
                    O::IfLtK => compare!(inline!(1), 2, <),
                    O::IfLe => compare!(reg!(word.c()), 1, <=),
                    O::IfLeK => compare!(inline!(1), 2, <=),
                    O::IfGt => compare!(reg!(word.c()), 1, >),
                    O::IfGtK => compare!(inline!(1), 2, >),
                    O::IfGe => compare!(reg!(word.c()), 1, >=),
                    O::IfGeK => compare!(inline!(1), 2, >=),
                    O::IfEq => compare!(reg!(word.c()), 1, ==, |a, b| self.atoms_equal(a, b)),
                    O::IfEqK => compare!(inline!(1), 2, ==, |a, b| self.atoms_equal(a, b)),
                    O::IfStrictEq => compare!(reg!(word.c()), 1, ==, |a, b| Some(self.quickly_equal(a, b))),
                    O::IfStrictEqK => compare!(inline!(1), 2, ==, |a, b| Some(self.quickly_equal(a, b))),
                    O::IfSame => branch!(reg!(word.b()) == reg!(word.c()), 1, 2),
                    O::IfSameK => branch!(reg!(word.b()) == inline!(1), 2, 3),

                    O::GetElement => get_element!(reg!(word.c()), 1),
                    O::GetElementK => get_element!(inline!(1), 2),
                    O::GetIndexed => get_indexed!(reg!(word.c()), 1),
                    O::GetIndexedK => get_indexed!(inline!(1), 2),
                    O::SetElement if !reg!(word.b()).has(Flags::FROZEN) => {
                        if let Some(element) =
                            self.element(reg!(word.b()), reg!(word.c())).filter(|old| **old != Value::HOLE)
                        {
                            *element = reg!(word.a());
                            next!(1)
                        }
                    }
                    O::SetIndexed if !reg!(word.b()).has(Flags::FROZEN) => {
                        let (block, value) = (reg!(word.b()), reg!(word.a()));
                        if self
                            .slot_index(block, reg!(word.c()), word.x())
                            .is_some_and(|at| block.try_set_slot(at, value))
                        {
                            next!(1)
                        }
                    }
                    O::SetElement | O::SetIndexed => {}

                    O::Jump => {
                        pc = pc.offset(word.offset());
                        if word.offset() <= 0 {
                            safepoint!();
                        }
                        next!(0)
                    }
                    O::IfTruthy => branch!(!reg!(word.a()).is_nil_or_false(), 0, 1),
                    O::IfBoolean => {
                        if let Some(truth) = reg!(word.a()).as_bool() {
                            branch!(truth, 0, 1)
                        }
                    }
                    O::IfCoerced => branch!(self.coerce_truth(reg!(word.a())), 0, 1),
                    O::IfNonZero => branch!(reg!(word.a()) != Value::int(0), 0, 1),
                    O::IfIs => branch!(reg!(word.a()) == inline!(1), 0, 2),
                    O::IfNullish => branch!(reg!(word.a()).is_nullish(), 0, 1),
                    O::IfInt => branch!(reg!(word.a()).is_int(), 0, 1),
                    O::IfObject => branch!(reg!(word.a()).is_object(), 0, 1),
                    O::Switch => {
                        let (value, cases) = (reg!(word.a()), word.offset() as usize);
                        let case =
                            if word.x() != 0 { value.header(|header| header.tag.into()) } else { value.as_int() };
                        let Some(case) = case.map(|case| case as usize).filter(|&case| case < cases) else {
                            next!(1 + cases)
                        };
                        branch!(word.x() != 0, 1 + case, 0)
                    }

                    O::GetField => {
                        let object = reg!(word.b());
                        match probe!(self.shape_of(object).0) {
                            Some(Target::Field(index)) => give_some!(object.field_at(index as usize), CACHED),
                            Some(Target::Held { index, holder }) => give_some!(holder.field_at(index as usize), CACHED),
                            Some(Target::Constant(value)) => give!(value, CACHED),
                            Some(Target::Length) => give_some!(self.apply(Target::Length, object, object), CACHED),
                            _ => {}
                        }
                    }
                    O::SetField => {
                        let (object, value) = (reg!(word.b()), reg!(word.a()));
                        match probe!(self.shape_of(object).0) {
                            Some(store @ Target::Store(_))
                                if store.applies_to(object) && self.apply(store, object, value).is_some() =>
                            {
                                next!(CACHED)
                            }
                            Some(add @ Target::Add { .. })
                                if add.applies_to(object) && self.apply(add, object, value).is_some() =>
                            {
                                next!(CACHED)
                            }
                            _ => {}
                        }
                    }
                    O::GetName => match probe!(!Closure(reg!(0)).home().serial()) {
                        Some(Target::Constant(value)) => give!(value, CACHED),
                        Some(Target::Held { index, holder }) => give_some!(holder.field_at(index as usize), CACHED),
                        _ => {}
                    },

                    O::Call => call_here!(reg!(word.c()), self.dialect.absent, self.dialect.absent, 1, 0),
                    O::CallOn => call_here!(reg!(word.c()), reg!((*pc.add(1)).0 as usize), self.dialect.absent, 2, 0),
                    O::Send => {
                        let receiver = reg!(word.c());
                        match probe!(self.shape_of(receiver).0) {
                            Some(Target::Call(function)) => {
                                call_here!(function, receiver, self.dialect.absent, CACHED, 0)
                            }
                            Some(Target::Field(index)) => give_some!(receiver.field_at(index as usize), CACHED),
                            Some(Target::Construct { shape, initializer }) if !initializer.is_nil() => {
                                call_here!(initializer, self.object(shape), self.dialect.absent, CACHED, Link::THIS)
                            }
                            Some(target) if target.applies_to(receiver) => {
                                let argument =
                                    if word.x() & !HAS_EXTRA == 0 { Value::NIL } else { reg!(word.b() + FIXED) };
                                give_some!(self.apply(target, receiver, argument), CACHED)
                            }
                            _ => {}
                        }
                    }
                    O::New => {
                        let function = reg!(word.c());
                        let extra = if word.x() & HAS_EXTRA == 0 { function } else { reg!(word.b() + 2) };
                        let (callee, this, mode) = match probe!(!extra.serial()) {
                            Some(Target::Construct { shape, initializer }) if initializer == function => {
                                (function, self.object(shape), Link::THIS_OR_OBJECT)
                            }
                            Some(Target::Call(callee)) if callee == function || extra == function => {
                                (callee, Value::HOLE, 0)
                            }
                            _ => (Value::NIL, Value::NIL, 0),
                        };
                        if !callee.is_nil() {
                            call_here!(callee, this, extra, CACHED, mode)
                        }
                    }
                    O::TailCall => {
                        let (function, argc) = (reg!(word.c()), word.x() as usize);
                        if let Some(code) = function.as_closure().map(Closure::code)
                            && code.exact as usize == argc
                            && !code.lexical
                            && regs.wrapping_add(code.registers as usize) < self.stack.registers_limit
                        {
                            // Volatile keeps this from becoming a call to `memmove`, which costs more than a few moves.
                            (FIXED..FIXED + argc)
                                .for_each(|index| regs.add(index).write_volatile(reg!(word.b() + index)));
                            (reg!(0), reg!(1), reg!(2)) = (function, self.dialect.absent, self.dialect.absent);
                            ((*self.stack.top).code, (*self.stack.top).id, pc) = (Some(code), 0, code.start());
                            safepoint!();
                            next!(0)
                        }
                    }
                    O::Return => {
                        let (mut result, link) = (reg!(word.a()), self.stack.pop().link);
                        if link.mode != 0 {
                            result = link.result(result, reg!(1));
                            if link.mode & (Link::TO_RUST | Link::DISCARD) != 0 {
                                let Some(result) = self.deliver(link, result) else { continue 'reload };
                                return Ok(result);
                            }
                        }
                        (pc, regs) = ((*self.stack.top).pc, (*self.stack.top).regs);
                        reg!(link.dst as usize) = result;
                        next!(link.skip as usize)
                    }
                }
                save_pc!();
                self.step()?;
                continue 'reload;
            }
        }
    }

    #[inline(always)]
    fn safepoint(&mut self) -> Result<()> {
        self.heap.fuel -= 1;
        if self.heap.fuel < 0 { self.poll() } else { Ok(()) }
    }

    /// Calls a native for the top frame. `None` means that it asked for another call, which has been made.
    #[inline(never)]
    fn native_from_code(&mut self, call: Prepared, link: Link) -> Result<Option<Value>> {
        match self.call_native(call) {
            Err(Signal::TailCall) => match self.take_request(call, link)? {
                ControlFlow::Continue((call, link)) => self.call_from_code(call, link).map(|()| None),
                ControlFlow::Break(result) => Ok(Some(result)),
            },
            result => result.map(Some),
        }
    }

    #[inline(always)]
    fn quickly_equal(&self, a: Value, b: Value) -> bool {
        if a.is_atom() || b.is_atom() || a.is_object() { a == b } else { self.strictly_equal(a, b) }
    }

    #[inline(always)]
    fn element(&mut self, array: Value, index: Value) -> Option<&mut Value> {
        array.header(|header| header.shape == self.builtin.array).filter(|&plain| plain)?;
        self.get_mut::<Array>(array)?.at_mut(index.as_int()? as usize)
    }

    #[inline(always)]
    fn slot_index(&self, block: Value, index: Value, origin: u8) -> Option<usize> {
        debug_assert_eq!(origin == 1, self.dialect.indexing == Indexing::BlocksFromOne);
        let plain = origin == 0 || block.header(|header| header.shape == self.builtin.array)?;
        Some((index.as_int().filter(|_| plain)? - i64::from(origin)) as usize)
    }
}

#[inline(always)]
fn capture(closure: Value, index: usize) -> Option<Value> {
    // SAFETY: a frame's first register holds its closure, which is a cell, and the index is checked.
    unsafe { (CAPTURES + index < (*closure.header_ptr()).len as usize).then(|| *closure.word_ptr(CAPTURES + index)) }
}

#[inline(always)]
fn outer_env(closure: Value, depth: usize) -> Option<Value> {
    (0..depth).try_fold(capture(closure, 0)?, |env, _| env.try_slot(0))
}

/// These three take and give tagged integers.
#[inline(always)]
fn multiply(a: i64, b: i64) -> Option<i64> {
    (a >> 1).checked_mul(b - 1).map(|product| product | 1)
}

#[inline(always)]
fn exact(tagged: i64) -> Option<i64> {
    is_exact(tagged >> 1).then_some(tagged)
}

/// A product of zero may be negative zero, which only a float can be.
#[inline(always)]
fn multiply_exactly(a: i64, b: i64) -> Option<i64> {
    multiply(a, b).filter(|&product| product != 1 || (a | b) > 0).and_then(exact)
}
