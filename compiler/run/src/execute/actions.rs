//! What each instruction does.
//!
//! The commonest ones have a quick path that makes no call, and leave all other cases to [`rare`].

use super::arithmetic::{natural_product, product, quotient, remainder, signed_product};
use super::processor::{Exit, Flow, Processor, Result};
use crate::Observer;
use crate::instruction::{Changed, Instruction, Object, Slot};
use crate::memory::Memory;
use crate::meter::Trap;
use crate::value::{Value, float_at};
use crate::words::WordBank;

/// A kind of instruction as a type, so that code can be made for that kind alone.
pub(super) trait Action {
    fn covers(instruction: &Instruction) -> bool;
    fn run<O: Observer + ?Sized>(p: &mut Processor<O>, instruction: &Instruction) -> Result<Flow>;
}

/// Something that can be made for any action.
pub(super) trait ForAction {
    fn of<A: Action>() -> Self;
}

/// Makes an action of each arm. An arm gives its [`Flow`], or `()` for the next instruction.
macro_rules! actions {
    ($p:ident; $($name:ident $fields:tt => $body:expr,)*) => {
        pub(super) mod kind {
            $(pub struct $name;)*
        }

        $(impl Action for kind::$name {
            #[inline(always)]
            fn covers(instruction: &Instruction) -> bool {
                matches!(instruction, Instruction::$name { .. })
            }

            #[inline(always)]
            #[allow(unused_variables, clippy::useless_conversion, clippy::unit_arg, clippy::needless_question_mark)]
            fn run<O: Observer + ?Sized>($p: &mut Processor<O>, instruction: &Instruction) -> Result<Flow> {
                match instruction {
                    Instruction::$name $fields => Ok(Flow::from($body)),
                    _ => Err(Trap::Stuck.into()),
                }
            }
        })*

        /// Each arm sets the next instruction by itself, so that it leads straight back to the loop.
        #[inline(always)]
        pub(super) fn step<O: Observer + ?Sized>(p: &mut Processor<O>, instruction: &Instruction) -> Result {
            match instruction {
                $(Instruction::$name { .. } => {
                    let flow = kind::$name::run(p, instruction)?;
                    p.follow(flow)
                })*
            }
        }

        pub(super) fn for_action<T: ForAction>(instruction: &Instruction) -> T {
            match instruction {
                $(Instruction::$name { .. } => T::of::<kind::$name>(),)*
            }
        }
    };
}

#[inline(always)]
fn quick<T>(result: Option<T>) -> Result<T> {
    result.ok_or(Exit::Rare)
}

const SLOW: Result = Err(Exit::Slow);

actions! { p;
    MoveWord(copying) => p.bank.copy(copying),
    MoveWords([first, second]) => {
        p.bank.copy(first);
        p.bank.copy(second)
    },
    Add(words) => p.bank.checked(words, u64::checked_add)?,
    Sub(words) => p.bank.checked(words, u64::checked_sub)?,
    Mul(words) => p.bank.checked(words, natural_product)?,
    Div(words) => p.bank.checked(words, u64::checked_div)?,
    Rem(words) => p.bank.remainder(words, u64::checked_rem)?,
    SignedAdd(words) => p.bank.signed(words, i64::checked_add)?,
    SignedSub(words) => p.bank.signed(words, i64::checked_sub)?,
    SignedMul(words) => p.bank.signed(words, signed_product)?,
    SignedDiv(words) => p.bank.signed(words, i64::checked_div)?,
    SignedRem(words) => p.bank.signed_remainder(words)?,
    DivByPower(words) => p.bank.checked(words, |a, power| Some(a >> (power.trailing_zeros() % 64)))?,
    RemByPower(words) => p.bank.remainder(words, |a, power| Some(a & power.wrapping_sub(1)))?,
    AddFits(words) => p.bank.fits(words, i128::checked_add)?,
    SubFits(words) => p.bank.fits(words, i128::checked_sub)?,
    MulFits(words) => p.bank.fits(words, product)?,
    WrappingAdd(words) => p.bank.unsigned(words, u64::wrapping_add),
    WrappingSub(words) => p.bank.unsigned(words, u64::wrapping_sub),
    WrappingMul(words) => p.bank.unsigned(words, u64::wrapping_mul),
    And(words) => p.bank.unsigned(words, |a, b| a & b),
    Or(words) => p.bank.unsigned(words, |a, b| a | b),
    Xor(words) => p.bank.unsigned(words, |a, b| a ^ b),
    SignExtend(words) => p.bank.sign_extend(words),
    Shl(words) => p.bank.shift_left(words)?,
    Shr(words) => p.bank.shift_right(words)?,
    CountOnes(words) => p.bank.count(words, u64::count_ones),
    LeadingZeros(words) => p.bank.count(words, |bits| bits.leading_zeros() + words.bounds.bits() - 64),
    TrailingZeros(words) => p.bank.count(words, |bits| bits.trailing_zeros().min(words.bounds.bits())),
    Less(words) => p.compare(words, i128::lt),
    LessEqual(words) => p.compare(words, i128::le),
    Equal(words) => p.compare(words, i128::eq),
    NotEqual(words) => p.compare(words, i128::ne),
    FloatAdd(words) => p.bank.on_floats(words, |x, y| x + y),
    FloatSub(words) => p.bank.on_floats(words, |x, y| x - y),
    FloatMul(words) => p.bank.on_floats(words, |x, y| x * y),
    FloatDiv(words) => p.bank.on_floats(words, |x, y| x / y),
    FloatSqrt(words) => p.bank.on_floats(words, |x, _| x.sqrt()),
    FloatNarrow(word) => p.bank.set_float(*word, (p.bank.float(*word) as f32).into()),
    FloatLess(words) => p.bank.compare_floats(words, |x, y| x < y),
    FloatLessEqual(words) => p.bank.compare_floats(words, |x, y| x <= y),
    FloatEqual(words) => p.bank.compare_floats(words, |x, y| x == y),
    Float { into, operands, number } => p.bank.on_ranks(*into, *operands, &p.bytecode.floats[usize::from(*number)])?,

    Jump(target) => Flow::Jump(*target),
    JumpIfLess(test) => p.jump_if(test, i128::lt),
    JumpIfLessEqual(test) => p.jump_if(test, i128::le),
    JumpIfEqual(test) => p.jump_if(test, i128::eq),
    JumpIfNotEqual(test) => p.jump_if(test, i128::ne),
    Loop { cost, target } => p.go(*target, *cost),
    LoopIfLess(cost, test) => p.loop_if(*cost, test, i128::lt),
    LoopIfLessEqual(cost, test) => p.loop_if(*cost, test, i128::le),
    LoopIfEqual(cost, test) => p.loop_if(*cost, test, i128::eq),
    LoopIfNotEqual(cost, test) => p.loop_if(*cost, test, i128::ne),

    Call { saved, first, target } => p.call(*saved, first, *target)?,
    TailCall { first, target } => p.tail_call(first, *target),
    CallClosure { is_tail } => p.call_closure(*is_tail)?,
    Access { closure, argument, into, target } => {
        match p.memory.access(p.bank, &p.bytecode.accessors, *closure, *argument, *into)? {
            true => Flow::Jump(*target),
            false => Flow::Next,
        }
    },
    Return(first) => p.leave(first)?,
    SaveWord(word) => p.save_word(*word)?,
    SaveWords(saved) => p.save_words(saved)?,
    RestoreWord(word, first) => p.restore_words(std::iter::once(*word), first)?,
    RestoreWords(saved, first) => p.restore_words(saved.words().rev(), first)?,
    SaveObject(from) => p.memory.save_object(*from, false)?,
    SaveLast(from) => p.memory.save_object(*from, true)?,
    RestoreObject(into) => quick(p.memory.restore_object(*into))?,

    Move { from, into } => p.memory.transfer(p.bank, *from, *into)?,
    MoveLast { from, into } => quick(p.memory.move_object(*from, *into))?,
    Drop(register) => quick(p.memory.objects.get_mut(usize::from(*register)).and_then(Value::let_go))?,
    Pair { into, parts } => quick(p.memory.make_pair(p.bank, *parts, *into))?,
    Tuple { into, parts } => p.memory.tuple(p.bank, &p.bytecode.lists[*parts as usize], *into)?,
    Closure { into, function, captures } => {
        p.memory.closure(p.bank, *function, &p.bytecode.lists[*captures as usize], *into)?
    },
    Capture { index, into } => p.memory.capture(p.bank, *index, *into)?,

    Read { route, into } => p.memory.read_part(p.bank, route, *into)?,
    ReadWord { route, into } => p.bank.set(*into, quick(p.memory.get_word(p.bank, route, p.shape(route)))?),
    ReadFloat { route, format, into } => {
        let rank = quick(p.memory.get_word(p.bank, route, p.shape(route)))?;
        p.bank.set_float(*into, float_at(*format, rank)?)
    },
    ReadObject { route, into } => quick(p.memory.get_object(p.bank, route, p.shape(route), *into))?,
    ReadLength { route, into } => p.bank.set(*into, quick(p.memory.get_length(p.bank, route, p.shape(route)))?),
    WriteWord { route, value } => quick(p.memory.set_word(p.bank, route, p.shape(route), *value))?,
    WriteObject { route, value } => quick(p.memory.set_part(p.bank, route, p.shape(route), *value))?,

    ReadAndRelease { route, into } => match p.memory.take_object(p.bank, route, p.shape(route), *into) {
        Some(()) => Flow::Skip,
        None => Flow::Next,
    },
    ReadAndJump(tested) => {
        let route = tested.route();
        p.jump_on(tested, p.memory.get_word(p.bank, &route, p.shape(&route)))
    },
    LenAndJump(tested) => p.jump_on(tested, p.memory.length_word(tested.operands[0])),
    LessAndJump(tested) => {
        let is_less = p.holds(tested.operands[0], tested.operands[1], i128::lt);
        p.jump_on(tested, Some(is_less.into()))
    },
    FloatLessAndJump(tested) => {
        let is_less = p.bank.float(tested.operands[0]) < p.bank.float(tested.operands[1]);
        p.jump_on(tested, Some(is_less.into()))
    },
    CountAndLoop { cost, limit, test } => p.count_and_loop(*cost, *limit, test),
    MoveAndLoop { cost, copying, test } => p.move_and_loop(*cost, copying, test),

    ArrayRepeat { into, length, value } => p.memory.array_repeat(p.bank, *value, *length, *into)?,
    ArrayToList { array, into } => p.memory.array_to_list(*array, *into)?,
    ListToArray { list, length, into } => p.memory.list_to_array(*list, *length, *into)?,
    Box { value, into } => p.memory.make_box(p.bank, *value, *into),
    Unbox { pointer, into } => p.memory.unbox(p.bank, *pointer, *into)?,
    NewCell { value, into } => p.memory.new_cell(p.bank, *value, *into)?,
    Load { cell, into } => p.memory.load(p.bank, *cell, *into)?,
    Store { cell, value } => p.memory.store(p.bank, *cell, *value)?,

    Len { list, into } => p.bank.set(*into, p.memory.length_word(*list).ok_or(Trap::Stuck)?),
    Push { list, value } => p.memory.push(p.bank, list, *value)?,
    PushWord { list, value } => quick(p.memory.push_word(p.bank, *list, *value))?,
    PushLast { list, value } => quick(p.memory.push_last(*list, *value))?,
    Cons { list, value } => p.memory.cons(p.bank, list, *value)?,
    Append { list, back } => p.memory.append(p.bank, list, *back)?,
    Slice { list, start, end } => p.memory.slice(p.bank, list, *start, *end)?,
    Splice { list, start, part } => p.memory.splice(p.bank, list, *start, *part)?,
    Insert { list, index, value } => quick(p.memory.prepend_byte(p.bank, list, *index, *value))?,
    Remove { list, start, end } => p.memory.remove(p.bank, list, *start, *end)?,
    Find { list, key, into } => p.memory.find(p.bank, *list, *key, *into)?,
    Repeat { value, count, into } => p.memory.repeat(p.bank, *value, *count, *into)?,
    Compact(list) => p.memory.compact(p.bank, list)?,

    Release(route) => p.memory.release(p.bank, route)?,
    ReleaseCell(cell) => p.memory.store(p.bank, *cell, Slot::Nowhere)?,

    Evaluate {} => SLOW?,
    Choose(_) => SLOW?,
    Print(_) => SLOW?,
    Output(_) => SLOW?,
    Stop(_) => SLOW?,
    Answer {} => SLOW?,
}

/// Carries out an instruction that has given [`Exit::Rare`], and gives the one to go on with.
#[inline(never)]
pub(super) fn rare(
    memory: &mut Memory,
    bank: &mut WordBank,
    instruction: &Instruction,
    next: u32,
) -> Result<u32> {
    let in_place = |list: Object| Changed {
        from: Slot::Last(list),
        into: list,
    };
    match *instruction {
        Instruction::Add(ref words) => bank.exact(words, i128::checked_add)?,
        Instruction::Sub(ref words) => bank.exact(words, i128::checked_sub)?,
        Instruction::Mul(ref words) => bank.exact(words, product)?,
        Instruction::Div(ref words) | Instruction::DivByPower(ref words) => {
            bank.exact(words, quotient)?
        }
        Instruction::Rem(ref words) | Instruction::RemByPower(ref words) => {
            bank.exact(words, |a, b| remainder(a, b, words.bounds))?
        }

        Instruction::RestoreObject(into) => {
            let value = memory.saved_objects.pop().ok_or(Trap::Stuck)?;
            memory.set_object(into, value);
        }
        Instruction::Call { .. }
        | Instruction::CallClosure { .. }
        | Instruction::SaveWord(_)
        | Instruction::SaveWords(_)
        | Instruction::SaveObject(_)
        | Instruction::SaveLast(_) => {
            memory.grow_stacks();
            return Ok(next - 1);
        }

        Instruction::MoveLast { from, into } => {
            memory.transfer(bank, Slot::Last(from), Slot::Object(into))?
        }
        Instruction::Drop(register) => memory.set_object(register, Value::Unit),
        Instruction::Pair { into, parts } => memory.tuple(bank, &parts.map(Slot::Int), into)?,
        Instruction::Insert {
            ref list,
            index,
            value,
        } => memory.insert(bank, list, index, value)?,
        Instruction::PushWord { list, value } => memory.push(bank, &in_place(list), value)?,
        Instruction::PushLast { list, value } => {
            memory.push(bank, &in_place(list), Slot::Last(value))?
        }

        Instruction::ReadWord { ref route, into } => {
            memory.read_part(bank, route, Slot::Int(into))?
        }
        Instruction::ReadFloat {
            ref route,
            format,
            into,
        } => memory.read_part(bank, route, Slot::Float(format, into))?,
        Instruction::ReadObject { ref route, into } => {
            memory.read_part(bank, route, Slot::Object(into))?
        }
        Instruction::ReadLength { ref route, into } => memory.read_length(bank, route, into)?,
        Instruction::WriteWord { ref route, value }
        | Instruction::WriteObject { ref route, value } => memory.write_part(bank, route, value)?,
        _ => return Err(Trap::Stuck.into()),
    }
    Ok(next)
}
