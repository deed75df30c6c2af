//! Puts the linked instructions in their final places, with as few jumps as a little copying allows.
//!
//! A jump gives way to a copy of the few instructions that it leads to. A test among those may then have a known outcome:
//!
//! ```text
//! 0  found = 1                        0  found = 1
//! 1  jump to 3                        1  total = total + x
//! 2  found = 0                   →    2  return total
//! 3  jump to 5 if found == 0          3  found = 0
//! 4  total = total + x                4  ...
//! 5  return total
//! ```

use super::shortcuts::{Constants, shortcut};
use crate::instruction::{ANSWER, Bytecode, Copying, Instruction, Slot, Test, Word};

/// The most instructions that take the place of one jump.
const MAX_COPIED: usize = 8;

/// An instruction, and its number as it was emitted.
#[derive(Clone, Copy)]
struct Line {
    instruction: Instruction,
    source: u32,
}

pub(super) fn lay_out(bytecode: &mut Bytecode, constants: &Constants) {
    let (old, entries) = (&bytecode.instructions, &mut bytecode.entries);
    let mut lines = Vec::from_iter((0..).zip(old).map(|(source, &instruction)| Line {
        instruction,
        source,
    }));
    lines = save_jumps(&lines, entries);
    let arrivals = arrivals(&lines, entries);
    lines = rewrite(&lines, entries, |here, new| match lines[here].instruction {
        Instruction::Jump(target) => {
            let known = moved_before(&lines[..here], &arrivals, constants);
            copy_target(&lines, lines[here], target, known, new)
        }
        _ => new.push(lines[here]),
    });
    lines = save_jumps(&lines, entries);
    lines = rewrite(&lines, entries, |here, new| {
        let line = lines[here];
        if let Some(next) = lines.get(here + 1)
            && let Some(instruction) = shortcut(line.instruction, next.instruction, constants)
        {
            new.push(Line {
                instruction,
                ..line
            });
        }
        new.push(line);
    });
    for line in &mut lines {
        if let Instruction::Call { target, .. } | Instruction::TailCall { target, .. } =
            &mut line.instruction
        {
            *target = entries[*target as usize];
        }
    }
    bytecode.instructions = lines.iter().map(|line| line.instruction).collect();
    bytecode.sources = lines.iter().map(|line| line.source).collect();
}

/// Lets `replace` push any number of lines for each old one. Their targets are old positions, and are then brought up to date.
fn rewrite(
    old: &[Line],
    entries: &mut [u32],
    mut replace: impl FnMut(usize, &mut Vec<Line>),
) -> Vec<Line> {
    let (mut new, mut places) = (
        Vec::with_capacity(old.len()),
        Vec::with_capacity(old.len() + 1),
    );
    for here in 0..old.len() {
        places.push(new.len() as u32);
        replace(here, &mut new);
    }
    places.push(new.len() as u32);
    for line in &mut new {
        line.instruction.retarget(|target| places[target as usize]);
    }
    for entry in entries {
        *entry = places[*entry as usize];
    }
    new
}

/// For each line, whether a jump, a call or the return to the program's caller may lead to it.
fn arrivals(lines: &[Line], entries: &[u32]) -> Vec<bool> {
    let mut arrivals = vec![false; lines.len() + 1];
    let targets = lines.iter().filter_map(|line| line.instruction.target());
    for target in targets.chain(entries.iter().copied()).chain([ANSWER]) {
        arrivals[target as usize] = true;
    }
    arrivals
}

/// Drops what cannot be reached, and the jumps that lead to the next line or to another jump, or that a test can make.
fn save_jumps(lines: &[Line], entries: &mut [u32]) -> Vec<Line> {
    let (arrivals, mut falls_in) = (arrivals(lines, entries), false);
    let mut is_taken_over = false;
    rewrite(lines, entries, |here, new| {
        if std::mem::take(&mut is_taken_over) || !(falls_in || arrivals[here]) {
            return;
        }
        let mut line = lines[here];
        if line.instruction.target() == Some(here as u32 + 2)
            && let Instruction::Jump(target) = lines[here + 1].instruction
            && !arrivals[here + 1]
            && let Some(opposite) = opposite(line.instruction, target)
        {
            (line.instruction, is_taken_over) = (opposite, true);
        }
        falls_in = true;
        if matches!(line.instruction, Instruction::Jump(target) if target as usize == here + 1) {
            return;
        }
        line.instruction.retarget(|mut target| {
            while let Instruction::Jump(further) = lines[target as usize].instruction {
                target = further;
            }
            target
        });
        falls_in = line.instruction.falls_through();
        new.push(line);
    })
}

/// The jump to the target for when this conditional one is not taken.
fn opposite(jump: Instruction, target: u32) -> Option<Instruction> {
    let swapped = |Test { a, b, .. }| Test { a: b, b: a, target };
    Some(match jump {
        Instruction::JumpIfLess(test) => Instruction::JumpIfLessEqual(swapped(test)),
        Instruction::JumpIfLessEqual(test) => Instruction::JumpIfLess(swapped(test)),
        Instruction::JumpIfEqual(test) => Instruction::JumpIfNotEqual(swapped(test)),
        Instruction::JumpIfNotEqual(test) => Instruction::JumpIfEqual(swapped(test)),
        _ => return None,
    })
}

/// The values of words at one point.
struct Known<'a> {
    constants: &'a Constants,
    /// Those that the latest moves have given a constant.
    moved: Constants,
}

/// What is known after these lines, from the moves at their end that no jump leads past.
fn moved_before<'a>(lines: &[Line], arrivals: &[bool], constants: &'a Constants) -> Known<'a> {
    let mut start = lines.len();
    while !arrivals[start] && lines.len() - start < MAX_COPIED {
        start -= 1;
    }
    let mut known = Known {
        constants,
        moved: Constants::default(),
    };
    for line in &lines[start..] {
        known.pass(line.instruction);
    }
    known
}

impl Known<'_> {
    fn value(&self, word: Word) -> Option<i128> {
        self.constants.get(&word).or(self.moved.get(&word)).copied()
    }

    fn pass(&mut self, instruction: Instruction) {
        match instruction {
            Instruction::MoveWord(copying) => self.copy(copying),
            Instruction::MoveWords(both) => both.into_iter().for_each(|it| self.copy(it)),
            Instruction::Drop(_)
            | Instruction::MoveLast { .. }
            | Instruction::ReadObject { .. }
            | Instruction::Move {
                into: Slot::Object(_),
                ..
            } => {}
            _ => self.moved.clear(),
        }
    }

    fn copy(&mut self, Copying { from, into }: Copying) {
        match self.value(from) {
            Some(value) => self.moved.insert(into, value),
            None => self.moved.remove(&into),
        };
    }

    /// Where a forward jump at this position leads, if that is certain.
    fn successor(&self, jump: Instruction, position: u32) -> Option<u32> {
        let order = |test: Test| Some(self.value(test.a)?.cmp(&self.value(test.b)?));
        let is_taken = match jump {
            Instruction::Jump(_) => true,
            Instruction::JumpIfLess(test) => order(test)?.is_lt(),
            Instruction::JumpIfLessEqual(test) => order(test)?.is_le(),
            Instruction::JumpIfEqual(test) => order(test)?.is_eq(),
            Instruction::JumpIfNotEqual(test) => order(test)?.is_ne(),
            _ => return None,
        };
        if is_taken {
            jump.target()
        } else {
            Some(position + 1)
        }
    }
}

/// Pushes what a jump leads to, as far as the first test whose outcome is not known, and a jump to the rest.
fn copy_target(lines: &[Line], jump: Line, mut next: u32, mut known: Known, new: &mut Vec<Line>) {
    // Copies pay only if they spare the run a jump.
    let (mut kept, mut rest) = (new.len(), next);
    for _ in 0..MAX_COPIED {
        let line = lines[next as usize];
        if let Some(successor) = known.successor(line.instruction, next) {
            (next, kept, rest) = (successor, new.len(), successor);
            continue;
        }
        new.push(line);
        next += 1;
        if !line.instruction.falls_through() {
            return;
        }
        if line.instruction.target().is_some() {
            (kept, rest) = (new.len(), next);
            break;
        }
        known.pass(line.instruction);
    }
    new.truncate(kept);
    new.push(Line {
        instruction: Instruction::Jump(rest),
        ..jump
    });
}
