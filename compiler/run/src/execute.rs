//! The machine's loop. It holds the instructions on words. All others are calls, which keeps its own state in the
//! processor's registers.

mod arithmetic;
mod lists;
mod near;
mod objects;
mod parts;

use bils::helper::Fault;

use crate::Observer;
use crate::instruction::{Bytecode, CLOSURE, Instruction, Slot, Words};
use crate::memory::Memory;
use crate::meter::Trap;
use crate::value::Value;
use crate::words::WordBank;
use arithmetic::{product, quotient};

const CALL_COST: u8 = 16;

/// Why the loop has ended.
#[derive(Clone, Copy)]
pub(crate) enum Exit {
    /// The fuel has run out before the next instruction.
    Pause,
    /// The last instruction is for the session to carry out.
    Slow,
    /// It panics with the fault that the memory holds.
    Fault,
    Trap(Trap),
}

impl From<Trap> for Exit {
    fn from(trap: Trap) -> Exit {
        Exit::Trap(trap)
    }
}

type Result<T = ()> = std::result::Result<T, Exit>;

impl Memory {
    #[cold]
    fn panic(&mut self, fault: Fault) -> Exit {
        self.fault = Some(fault);
        Exit::Fault
    }
}

/// Inlined, it would have each instruction prepare a way out that it seldom takes.
#[cold]
#[inline(never)]
fn leave(exit: Exit, next: usize) -> (Exit, usize) {
    std::hint::black_box((exit, next))
}

/// Runs from `start`, and gives the instruction after the last one.
#[inline(never)]
pub(crate) fn execute<const OBSERVES: bool>(
    bytecode: &Bytecode,
    memory: &mut Memory,
    bank: &mut WordBank,
    start: usize,
    observer: &mut dyn Observer,
) -> (Exit, usize) {
    // Their number is a power of two, so that a mask does for a check of the bounds.
    let mask = bytecode.instructions.len() - 1;
    let instructions = &bytecode.instructions[..=mask];
    let mut next = start;

    // These are macros so that each way out is one jump.
    macro_rules! attempt {
        ($result:expr) => {
            match $result {
                Ok(value) => value,
                Err(exit) => return leave(exit.into(), next),
            }
        };
    }
    macro_rules! go {
        ($target:expr, $cost:expr) => {{
            next = $target as usize;
            memory.meter.fuel -= i64::from($cost);
            attempt!(if memory.meter.fuel > 0 {
                Ok(())
            } else {
                Err(Exit::Pause)
            })
        }};
    }
    macro_rules! call {
        ($target:expr, $is_tail:expr) => {{
            if !$is_tail {
                memory.returns.push(next as u32);
            }
            go!($target, CALL_COST)
        }};
    }
    macro_rules! holds {
        ($operands:expr, $test:tt) => {{
            let (a, b) = (bank.get($operands.a), bank.get($operands.b));
            if OBSERVES {
                observer.compare(next as u32, a, b);
            }
            a $test b
        }};
    }
    macro_rules! jump_if {
        ($test:expr, $operator:tt) => {
            if holds!($test, $operator) {
                // This keeps it a branch. A conditional move would make the next instruction wait for the comparison.
                std::hint::black_box(());
                next = $test.target as usize;
            }
        };
    }
    macro_rules! loop_if {
        ($test:expr, $operator:tt, $cost:expr) => {
            if holds!($test, $operator) {
                go!($test.target, *$cost)
            }
        };
    }
    // With no word, the two instructions after the shortcut do the work.
    macro_rules! jump_on {
        ($tested:expr, $word:expr) => {
            if let Some(word) = $word {
                bank.set($tested.into, word);
                let other = bank.get($tested.other);
                if OBSERVES {
                    observer.compare(next as u32 + 2, word, other);
                }
                next += 2;
                if $tested.outcomes >> (word.cmp(&other) as i8 + 1) & 1 == 1 {
                    std::hint::black_box(());
                    next = $tested.target as usize;
                }
            }
        };
    }
    macro_rules! get {
        ($method:ident, $route:expr, $into:expr) => {
            match memory.$method(bank, $route.operands()) {
                Some(word) => bank.set(*$into, word),
                None => attempt!(memory.read_word(bank, $route, *$into)),
            }
        };
    }

    loop {
        let instruction = &instructions[next & mask];
        next += 1;
        match instruction {
            Instruction::MoveWord(copying) => bank.copy(copying),
            Instruction::MoveWords([first, second]) => {
                bank.copy(first);
                bank.copy(second);
            }
            Instruction::Add(words) => {
                attempt!(bank.checked(words, u64::checked_add, i128::checked_add))
            }
            Instruction::Sub(words) => {
                attempt!(bank.checked(words, u64::checked_sub, i128::checked_sub))
            }
            Instruction::Mul(words) => {
                attempt!(bank.checked(words, u64::checked_mul, product))
            }
            Instruction::Div(words) => {
                attempt!(bank.checked(words, u64::checked_div, quotient))
            }
            Instruction::Rem(words) => attempt!(bank.remainder(words, u64::checked_rem)),
            Instruction::SignedAdd(words) => attempt!(bank.signed(words, i64::checked_add)),
            Instruction::SignedSub(words) => attempt!(bank.signed(words, i64::checked_sub)),
            Instruction::SignedMul(words) => attempt!(bank.signed(words, i64::checked_mul)),
            Instruction::SignedDiv(words) => attempt!(bank.signed(words, i64::checked_div)),
            Instruction::SignedRem(words) => attempt!(bank.signed_remainder(words)),
            Instruction::DivByPower(words) => attempt!(bank.checked(
                words,
                |a, power| Some(a >> (power.trailing_zeros() % 64)),
                quotient
            )),
            Instruction::RemByPower(words) => {
                attempt!(bank.remainder(words, |a, power| Some(a & power.wrapping_sub(1))))
            }
            Instruction::AddFits(words) => attempt!(bank.fits(words, i128::checked_add)),
            Instruction::SubFits(words) => attempt!(bank.fits(words, i128::checked_sub)),
            Instruction::MulFits(words) => attempt!(bank.fits(words, product)),
            Instruction::WrappingAdd(words) => bank.unsigned(words, u64::wrapping_add),
            Instruction::WrappingSub(words) => bank.unsigned(words, u64::wrapping_sub),
            Instruction::WrappingMul(words) => bank.unsigned(words, u64::wrapping_mul),
            Instruction::And(words) => bank.unsigned(words, |a, b| a & b),
            Instruction::Or(words) => bank.unsigned(words, |a, b| a | b),
            Instruction::Xor(words) => bank.unsigned(words, |a, b| a ^ b),
            Instruction::SignExtend(words) => bank.sign_extend(words),
            Instruction::Shl(words) => attempt!(bank.shift_left(words)),
            Instruction::Shr(words) => attempt!(bank.shift_right(words)),
            Instruction::CountOnes(words) => bank.count(words, u64::count_ones),
            Instruction::LeadingZeros(words) => bank.count(words, |bits| {
                bits.leading_zeros() + words.bounds.bits() - 64
            }),
            Instruction::TrailingZeros(words) => {
                bank.count(words, |bits| bits.trailing_zeros().min(words.bounds.bits()))
            }
            Instruction::Less(words) => bank.set(words.into, holds!(words, <).into()),
            Instruction::LessEqual(words) => bank.set(words.into, holds!(words, <=).into()),
            Instruction::Equal(words) => bank.set(words.into, holds!(words, ==).into()),
            Instruction::NotEqual(words) => bank.set(words.into, holds!(words, !=).into()),
            Instruction::FloatAdd(words) => bank.on_floats(words, |x, y| x + y),
            Instruction::FloatSub(words) => bank.on_floats(words, |x, y| x - y),
            Instruction::FloatMul(words) => bank.on_floats(words, |x, y| x * y),
            Instruction::FloatDiv(words) => bank.on_floats(words, |x, y| x / y),
            Instruction::FloatSqrt(words) => bank.on_floats(words, |x, _| x.sqrt()),
            Instruction::FloatNarrow(word) => {
                bank.set_float(*word, (bank.float(*word) as f32).into())
            }
            Instruction::FloatLess(words) => bank.compare_floats(words, |x, y| x < y),
            Instruction::FloatLessEqual(words) => bank.compare_floats(words, |x, y| x <= y),
            Instruction::FloatEqual(words) => bank.compare_floats(words, |x, y| x == y),
            Instruction::Float {
                into,
                operands,
                number,
            } => attempt!(bank.on_ranks(*into, *operands, &bytecode.floats[usize::from(*number)])),

            Instruction::Jump(target) => next = *target as usize,
            Instruction::JumpIfLess(test) => jump_if!(test, <),
            Instruction::JumpIfLessEqual(test) => jump_if!(test, <=),
            Instruction::JumpIfEqual(test) => jump_if!(test, ==),
            Instruction::JumpIfNotEqual(test) => jump_if!(test, !=),
            Instruction::Loop { cost, target } => go!(*target, *cost),
            Instruction::LoopIfLess(cost, test) => loop_if!(test, <, cost),
            Instruction::LoopIfLessEqual(cost, test) => loop_if!(test, <=, cost),
            Instruction::LoopIfEqual(cost, test) => loop_if!(test, ==, cost),
            Instruction::LoopIfNotEqual(cost, test) => loop_if!(test, !=, cost),
            Instruction::Call {
                is_tail,
                first,
                target,
            } => {
                bank.copy(first);
                call!(*target, is_tail)
            }
            Instruction::SaveAndCall {
                saved,
                first,
                target,
            } => {
                memory.saved_words.push(bank.halves(*saved));
                bank.copy(first);
                call!(*target, false)
            }
            Instruction::CallClosure { is_tail } => match *memory.object(CLOSURE) {
                Value::Closure(_, function) => call!(bytecode.entries[function as usize], is_tail),
                _ => return leave(Exit::Slow, next),
            },
            Instruction::Return(first) => {
                bank.copy(first);
                next = attempt!(memory.returns.pop().ok_or(Trap::Stuck)) as usize
            }
            Instruction::SaveWord(word) => memory.saved_words.push(bank.halves(*word)),
            Instruction::SaveWords(saved) => memory.save_words(bank, saved),
            Instruction::RestoreWord(word, first) => {
                bank.copy(first);
                attempt!(memory.restore_word(bank, *word))
            }
            Instruction::RestoreWords(saved, first) => {
                bank.copy(first);
                attempt!(memory.restore_words(bank, saved))
            }
            Instruction::SaveObject(from) => memory.save(*from),
            Instruction::SaveLast(from) => memory.save_last(*from),
            Instruction::RestoreObject(into) => attempt!(memory.restore(*into)),

            Instruction::Move { from, into } => attempt!(memory.transfer(bank, *from, *into)),
            Instruction::MoveLast { from, into } => memory.move_last(*from, *into),
            Instruction::Drop(register) => memory.set_object(*register, Value::Unit),
            Instruction::Tuple { into, parts } => {
                attempt!(memory.tuple(bank, &bytecode.lists[*parts as usize], *into))
            }
            Instruction::Closure {
                into,
                function,
                captures,
            } => attempt!(memory.closure(
                bank,
                *function,
                &bytecode.lists[*captures as usize],
                *into
            )),
            Instruction::Capture { index, into } => attempt!(memory.capture(bank, *index, *into)),

            Instruction::Read { route, into } => attempt!(memory.read_part(bank, route, *into)),
            Instruction::ReadWord { route, into } => attempt!(memory.read_word(bank, route, *into)),
            Instruction::ReadObject { route, into } => {
                attempt!(memory.read_object(bank, route, *into))
            }
            Instruction::ReadLength { route, into } => {
                attempt!(memory.read_length(bank, route, *into))
            }
            Instruction::Write { route, value } => attempt!(memory.write_part(bank, route, *value)),
            Instruction::GetWord { route, into } => get!(item_word, route, into),
            Instruction::GetField { route, into } => get!(field_word, route, into),
            Instruction::GetNested { route, into } => get!(nested_word, route, into),
            Instruction::SetWord { route, value } => attempt!(memory.set_word(bank, route, *value)),

            Instruction::GetWordAndJump(tested) => {
                jump_on!(tested, memory.item_word(bank, tested.operands))
            }
            Instruction::GetFieldAndJump(tested) => {
                jump_on!(tested, memory.field_word(bank, tested.operands))
            }
            Instruction::GetNestedAndJump(tested) => {
                jump_on!(tested, memory.nested_word(bank, tested.operands))
            }
            Instruction::LenAndJump(tested) => {
                let list = memory.object(tested.operands[0]).list().ok();
                jump_on!(tested, list.map(|list| list.len() as i128))
            }
            Instruction::LessAndJump(tested) => {
                let [a, b, _] = tested.operands;
                let words = Words::new(tested.into, a, b);
                jump_on!(tested, Some(holds!(words, <).into()))
            }
            Instruction::FloatLessAndJump(tested) => {
                let [a, b, _] = tested.operands;
                jump_on!(tested, Some((bank.float(a) < bank.float(b)).into()))
            }
            Instruction::CountAndLoop { cost, limit, test } => {
                if let ([count, 0], [end, 0]) = (bank.halves(test.a), bank.halves(test.b))
                    && count < u64::from(*limit)
                    && count + 1 < end
                {
                    bank.set_halves(test.a, [count + 1, 0]);
                    if OBSERVES {
                        observer.compare(next as u32 + 2, (count + 1).into(), end.into());
                    }
                    go!(test.target, *cost)
                }
            }
            Instruction::MoveAndLoop {
                cost,
                copying,
                test,
            } => {
                bank.copy(copying);
                next += 2;
                loop_if!(test, <, cost)
            }

            Instruction::ArrayRepeat {
                into,
                length,
                value,
            } => attempt!(memory.array_repeat(bank, *value, *length, *into)),
            Instruction::ArrayToList { array, into } => {
                attempt!(memory.array_to_list(*array, *into))
            }
            Instruction::ListToArray { list, length, into } => {
                attempt!(memory.list_to_array(*list, *length, *into))
            }
            Instruction::Box { value, into } => memory.make_box(bank, *value, *into),
            Instruction::Unbox { pointer, into } => attempt!(memory.unbox(bank, *pointer, *into)),
            Instruction::NewCell { value, into } => attempt!(memory.new_cell(bank, *value, *into)),
            Instruction::Load { cell, into } => attempt!(memory.load(bank, *cell, *into)),
            Instruction::Store { cell, value } => attempt!(memory.store(bank, *cell, *value)),

            Instruction::Len { list, into } => {
                let length = attempt!(memory.object(*list).list()).len();
                bank.set(*into, length as i128)
            }
            Instruction::Push { list, value } => attempt!(memory.push(bank, list, *value)),
            Instruction::Cons { list, value } => attempt!(memory.cons(bank, list, *value)),
            Instruction::Append { list, back } => attempt!(memory.append(bank, list, *back)),
            Instruction::Slice { list, start, end } => {
                attempt!(memory.slice(bank, list, *start, *end))
            }
            Instruction::Splice { list, start, part } => {
                attempt!(memory.splice(bank, list, *start, *part))
            }
            Instruction::Insert { list, index, value } => {
                attempt!(memory.insert(bank, list, *index, *value))
            }
            Instruction::Remove { list, start, end } => {
                attempt!(memory.remove(bank, list, *start, *end))
            }
            Instruction::Find { list, key, into } => {
                attempt!(memory.find(bank, *list, *key, *into))
            }
            Instruction::Repeat { value, count, into } => {
                attempt!(memory.repeat(bank, *value, *count, *into))
            }
            Instruction::Compact(list) => attempt!(memory.compact(bank, list)),

            Instruction::Release(route) => attempt!(memory.release(bank, route)),
            Instruction::ReleaseCell(cell) => attempt!(memory.store(bank, *cell, Slot::Nowhere)),

            Instruction::Evaluate
            | Instruction::Choose(_)
            | Instruction::Print(_)
            | Instruction::Output(_)
            | Instruction::Stop(_)
            | Instruction::Answer => return leave(Exit::Slow, next),
        }
    }
}
