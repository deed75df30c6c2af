//! The machine's loop. It holds the instructions on words. All others are calls, which keeps its own state in the
//! processor's registers.

mod arithmetic;
mod lists;
mod objects;
mod parts;

use bils::helper::Fault;

use crate::Observer;
use crate::instruction::{Bytecode, CLOSURE, Instruction, Slot};
use crate::memory::Memory;
use crate::meter::Trap;
use crate::value::Value;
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
pub(crate) fn execute<const OBSERVES: bool>(
    bytecode: &Bytecode,
    memory: &mut Memory,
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
        ($function:expr, $is_tail:expr) => {{
            if !$is_tail {
                memory.returns.push(next as u32);
            }
            go!(bytecode.entries[$function as usize], CALL_COST)
        }};
    }
    macro_rules! holds {
        ($operands:expr, $test:tt) => {{
            let (a, b) = (memory.words.get($operands.a), memory.words.get($operands.b));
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

    loop {
        let instruction = &instructions[next & mask];
        next += 1;
        match instruction {
            Instruction::MoveWord(copying) => memory.words.copy(copying),
            Instruction::MoveWords([first, second]) => {
                memory.words.copy(first);
                memory.words.copy(second);
            }
            Instruction::Add(words) => {
                attempt!(
                    memory
                        .words
                        .checked(words, u64::checked_add, i128::checked_add)
                )
            }
            Instruction::Sub(words) => {
                attempt!(
                    memory
                        .words
                        .checked(words, u64::checked_sub, i128::checked_sub)
                )
            }
            Instruction::Mul(words) => {
                attempt!(memory.words.checked(words, u64::checked_mul, product))
            }
            Instruction::Div(words) => {
                attempt!(memory.words.checked(words, u64::checked_div, quotient))
            }
            Instruction::Rem(words) => attempt!(memory.words.remainder(words, u64::checked_rem)),
            Instruction::DivByPower(words) => attempt!(memory.words.checked(
                words,
                |a, power| Some(a >> (power.trailing_zeros() % 64)),
                quotient
            )),
            Instruction::RemByPower(words) => {
                attempt!(
                    memory
                        .words
                        .remainder(words, |a, power| Some(a & power.wrapping_sub(1)))
                )
            }
            Instruction::AddFits(words) => attempt!(memory.words.fits(words, i128::checked_add)),
            Instruction::SubFits(words) => attempt!(memory.words.fits(words, i128::checked_sub)),
            Instruction::MulFits(words) => attempt!(memory.words.fits(words, product)),
            Instruction::WrappingAdd(words) => memory.words.unsigned(words, u64::wrapping_add),
            Instruction::WrappingSub(words) => memory.words.unsigned(words, u64::wrapping_sub),
            Instruction::WrappingMul(words) => memory.words.unsigned(words, u64::wrapping_mul),
            Instruction::And(words) => memory.words.unsigned(words, |a, b| a & b),
            Instruction::Or(words) => memory.words.unsigned(words, |a, b| a | b),
            Instruction::Xor(words) => memory.words.unsigned(words, |a, b| a ^ b),
            Instruction::SignExtend(words) => memory.words.sign_extend(words),
            Instruction::Shl(words) => attempt!(memory.words.shift_left(words)),
            Instruction::Shr(words) => attempt!(memory.words.shift_right(words)),
            Instruction::CountOnes(words) => memory.words.count(words, u64::count_ones),
            Instruction::LeadingZeros(words) => memory.words.count(words, |bits| {
                bits.leading_zeros() + words.bounds.bits() - 64
            }),
            Instruction::TrailingZeros(words) => memory
                .words
                .count(words, |bits| bits.trailing_zeros().min(words.bounds.bits())),
            Instruction::Less(words) => memory.words.set(words.into, holds!(words, <).into()),
            Instruction::LessEqual(words) => memory.words.set(words.into, holds!(words, <=).into()),
            Instruction::Equal(words) => memory.words.set(words.into, holds!(words, ==).into()),
            Instruction::NotEqual(words) => memory.words.set(words.into, holds!(words, !=).into()),
            Instruction::FloatAdd(words) => memory.words.on_floats(words, |x, y| x + y),
            Instruction::FloatSub(words) => memory.words.on_floats(words, |x, y| x - y),
            Instruction::FloatMul(words) => memory.words.on_floats(words, |x, y| x * y),
            Instruction::FloatDiv(words) => memory.words.on_floats(words, |x, y| x / y),
            Instruction::FloatSqrt(words) => memory.words.on_floats(words, |x, _| x.sqrt()),
            Instruction::FloatNarrow(word) => memory
                .words
                .set_float(*word, (memory.words.float(*word) as f32).into()),
            Instruction::FloatLess(words) => memory.words.compare_floats(words, |x, y| x < y),
            Instruction::FloatLessEqual(words) => memory.words.compare_floats(words, |x, y| x <= y),
            Instruction::FloatEqual(words) => memory.words.compare_floats(words, |x, y| x == y),
            Instruction::Float {
                into,
                operands,
                number,
            } => attempt!(memory.words.on_ranks(
                *into,
                *operands,
                &bytecode.floats[usize::from(*number)]
            )),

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
                function,
            } => {
                memory.words.copy(first);
                call!(*function, is_tail)
            }
            Instruction::CallClosure { is_tail } => match *memory.object(CLOSURE) {
                Value::Closure(_, function) => call!(function, is_tail),
                _ => return leave(Exit::Slow, next),
            },
            Instruction::Return(first) => {
                memory.words.copy(first);
                next = attempt!(memory.returns.pop().ok_or(Trap::Stuck)) as usize
            }
            Instruction::SaveWord(word) => memory.saved_words.push(memory.words.halves(*word)),
            Instruction::SaveWords(saved) => memory.save_words(saved),
            Instruction::RestoreWord(word, first) => {
                memory.words.copy(first);
                attempt!(memory.restore_word(*word))
            }
            Instruction::RestoreWords(saved, first) => {
                memory.words.copy(first);
                attempt!(memory.restore_words(saved))
            }
            Instruction::SaveObject(from) => memory.save(*from),
            Instruction::RestoreObject(into) => attempt!(memory.restore(*into)),

            Instruction::Move { from, into } => attempt!(memory.transfer(*from, *into)),
            Instruction::Drop(register) => memory.set_object(*register, Value::Unit),
            Instruction::Tuple { into, parts } => {
                attempt!(memory.tuple(&bytecode.lists[*parts as usize], *into))
            }
            Instruction::Closure {
                into,
                function,
                captures,
            } => attempt!(memory.closure(*function, &bytecode.lists[*captures as usize], *into)),
            Instruction::Capture { index, into } => attempt!(memory.capture(*index, *into)),

            Instruction::Read { route, into } => attempt!(memory.read_part(route, *into)),
            Instruction::ReadWord { route, into } => attempt!(memory.read_word(route, *into)),
            Instruction::ReadObject { route, into } => attempt!(memory.read_object(route, *into)),
            Instruction::ReadLength { route, into } => attempt!(memory.read_length(route, *into)),
            Instruction::Write { route, value } => attempt!(memory.write_part(route, *value)),
            Instruction::GetWord { route, into } => {
                if let Value::List(list) = &memory.objects[usize::from(route.root)]
                    && let Some(item) = list.word(memory.words.get(route.index(0)))
                {
                    memory.words.set(*into, item)
                } else {
                    attempt!(memory.read_word(route, *into))
                }
            }
            Instruction::SetWord { route, value } => attempt!(memory.set_word(route, *value)),

            Instruction::ArrayRepeat {
                into,
                length,
                value,
            } => attempt!(memory.array_repeat(*value, *length, *into)),
            Instruction::ArrayToList { array, into } => {
                attempt!(memory.array_to_list(*array, *into))
            }
            Instruction::ListToArray { list, length, into } => {
                attempt!(memory.list_to_array(*list, *length, *into))
            }
            Instruction::Box { value, into } => memory.make_box(*value, *into),
            Instruction::Unbox { pointer, into } => attempt!(memory.unbox(*pointer, *into)),
            Instruction::NewCell { value, into } => attempt!(memory.new_cell(*value, *into)),
            Instruction::Load { cell, into } => attempt!(memory.load(*cell, *into)),
            Instruction::Store { cell, value } => attempt!(memory.store(*cell, *value)),

            Instruction::Len { list, into } => {
                let length = attempt!(memory.object(*list).list()).len();
                memory.words.set(*into, length as i128)
            }
            Instruction::Push { list, value } => attempt!(memory.push(list, *value)),
            Instruction::Cons { list, value } => attempt!(memory.cons(list, *value)),
            Instruction::Append { list, back } => attempt!(memory.append(list, *back)),
            Instruction::Slice { list, start, end } => attempt!(memory.slice(list, *start, *end)),
            Instruction::Splice { list, start, part } => {
                attempt!(memory.splice(list, *start, *part))
            }
            Instruction::Insert { list, index, value } => {
                attempt!(memory.insert(list, *index, *value))
            }
            Instruction::Remove { list, start, end } => attempt!(memory.remove(list, *start, *end)),
            Instruction::Find { list, key, into } => attempt!(memory.find(*list, *key, *into)),
            Instruction::Repeat { value, count, into } => {
                attempt!(memory.repeat(*value, *count, *into))
            }
            Instruction::Compact(list) => attempt!(memory.compact(list)),

            Instruction::Release(route) => attempt!(memory.release(route)),
            Instruction::ReleaseCell(cell) => attempt!(memory.store(*cell, Slot::Nowhere)),

            Instruction::Evaluate
            | Instruction::Choose(_)
            | Instruction::Print(_)
            | Instruction::Output(_)
            | Instruction::Stop(_)
            | Instruction::Answer => return leave(Exit::Slow, next),
        }
    }
}
