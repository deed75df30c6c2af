//! Fuses a chain of reads, or of writes, into one access along a path.
//!
//! `t[i].1 += x` reaches the machine as a chain, in which each part is copied to a register and back:
//!
//! ```text
//! item = seq_get(t, i)            check(t, [i])
//! old = project 1(item)           old = read(t, [i, 1])
//! new = add(old, x)          →    new = add(old, x)
//! changed = update 1(item, new)
//! u = seq_set(t, i, changed)      u = write(t, [i, 1], new)
//! ```
//!
//! The check is then left out as well, since the read after it fails in the same way.

use bils::BinaryOp;
use bils::code::{Code, Compute, Op, Operand, Register};
use bils::helper::{ArrayOp, Helper, SeqOp};
use ir::Liveness;

use crate::instruction::MAX_DEPTH;

/// A part that is used further from its read than this stays in a register.
const MAX_DISTANCE: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    Field(usize),
    /// Of a list or an array.
    Item(Operand),
    /// Of a box.
    Target,
}

#[derive(Clone)]
pub(super) struct Path {
    pub root: Operand,
    pub steps: Vec<Step>,
    /// For each step, the instruction that is blamed if it fails.
    pub sources: Vec<usize>,
}

#[derive(Clone)]
pub(super) enum Access {
    Read(Path),
    Length(Path),
    /// A read whose result is not needed.
    Check(Path),
    Write(Path, Operand),
    /// Other instructions do its work.
    Absorbed,
}

impl Path {
    /// The machine goes through a box without a step.
    pub fn depth(&self) -> usize {
        let steps = self.steps.iter();
        steps.filter(|step| **step != Step::Target).count()
    }

    /// The way to where `rest` leads, which starts at the end of this one.
    fn then(&self, rest: &Path) -> Path {
        Path {
            root: self.root,
            steps: [&self.steps[..], &rest.steps].concat(),
            sources: [&self.sources[..], &rest.sources].concat(),
        }
    }
}

impl Access {
    fn of(index: usize, op: &Op) -> Option<Access> {
        let Op::Let(_, compute) = op else { return None };
        let path = |root: &Operand, steps: &[Step]| Path {
            root: *root,
            steps: steps.to_vec(),
            sources: vec![index; steps.len()],
        };
        Some(match compute {
            Compute::Project(tuple, at) => Access::Read(path(tuple, &[Step::Field(*at)])),
            Compute::Head(list) => Access::Read(path(list, &[Step::Field(0)])),
            Compute::Unbox(pointer) => Access::Read(path(pointer, &[Step::Target])),
            Compute::Update(tuple, at, value) => {
                Access::Write(path(tuple, &[Step::Field(*at)]), *value)
            }
            Compute::Helper(helper, operands) => match (helper, &operands[..]) {
                (Helper::Seq(SeqOp::Len), [list]) => Access::Length(path(list, &[])),
                (Helper::Seq(SeqOp::Get) | Helper::Array(ArrayOp::Get, 2..), [items, at]) => {
                    Access::Read(path(items, &[Step::Item(*at)]))
                }
                (
                    Helper::Seq(SeqOp::Set) | Helper::Array(ArrayOp::Set, 2..),
                    [items, at, value],
                ) => Access::Write(path(items, &[Step::Item(*at)]), *value),
                _ => return None,
            },
            _ => return None,
        })
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Access::Read(path)
            | Access::Length(path)
            | Access::Check(path)
            | Access::Write(path, _) => Some(path),
            Access::Absorbed => None,
        }
    }

    pub fn operands(&self) -> Vec<Operand> {
        let Some(path) = self.path() else {
            return Vec::new();
        };
        let mut operands = vec![path.root];
        for step in &path.steps {
            if let Step::Item(index) = step {
                operands.push(*index);
            }
        }
        if let Access::Write(_, value) = self {
            operands.push(*value);
        }
        operands
    }
}

/// For each instruction the access that takes its place, if any, and the liveness that results.
pub(super) fn fuse(code: &Code, definitions: &[Option<usize>]) -> (Vec<Option<Access>>, Liveness) {
    let ops = code.ops.iter().enumerate();
    let mut fusion = Fusion {
        code,
        accesses: ops.map(|(index, op)| Access::of(index, op)).collect(),
        definitions,
    };
    fusion.fuse_writes();
    fusion.fuse_reads();
    fusion.drop_checks();
    let liveness = Liveness::new(&fusion.fused_code());
    (fusion.accesses, liveness)
}

struct Fusion<'a> {
    code: &'a Code,
    accesses: Vec<Option<Access>>,
    /// The instruction that computes each register.
    definitions: &'a [Option<usize>],
}

impl Fusion<'_> {
    fn definition(&self, operand: Operand) -> Option<(usize, &Access)> {
        let index = self.definitions[operand.register()?.0 as usize]?;
        Some((index, self.accesses[index].as_ref()?))
    }

    /// Code that reads and sets the same registers as the accesses do.
    fn fused_code(&self) -> Code {
        let mut ops = self.code.ops.clone();
        for (op, access) in ops.iter_mut().zip(&self.accesses) {
            if let (Op::Let(_, compute), Some(access)) = (op, access) {
                *compute = Compute::Tuple(access.operands());
            }
        }
        Code {
            ops,
            register_names: vec![None; self.definitions.len()],
            ..Code::default()
        }
    }

    /// Whether a check may be put off until after the instruction.
    fn is_quiet(&self, index: usize) -> bool {
        match (&self.accesses[index], &self.code.ops[index]) {
            (Some(Access::Absorbed), _) => true,
            (Some(Access::Write(..)), _) => false,
            (_, Op::Let(_, Compute::Helper(Helper::OpenChoice, _))) => false,
            (_, Op::Let(_, compute)) => compute.is_total(),
            _ => false,
        }
    }

    fn fuse_writes(&mut self) {
        let uses = uses(self.code);
        for outer in 0..self.accesses.len() {
            if let Some((inner, fused)) = self.write_back(outer, &uses) {
                self.accesses[inner] = Some(Access::Absorbed);
                self.accesses[outer] = Some(fused);
            }
        }
    }

    /// If the instruction puts a changed part back where it came from: the one that changed it, and both as one write.
    fn write_back(&self, outer: usize, uses: &[Vec<usize>]) -> Option<(usize, Access)> {
        let (place, changed) = match (&self.accesses[outer], &self.code.ops[outer]) {
            (Some(Access::Write(place, changed)), _) => (Some(place), *changed),
            (_, Op::Let(_, Compute::Box(changed))) => (None, *changed),
            _ => return None,
        };
        let (inner, Access::Write(within, value)) = self.definition(changed)? else {
            return None;
        };
        let (_, Access::Read(origin)) = self.definition(within.root)? else {
            return None;
        };
        let is_same_place = match place {
            Some(place) => place.root == origin.root && place.steps == origin.steps,
            None => origin.steps == [Step::Target],
        };
        let path = origin.then(within);
        let may_fuse = is_same_place
            && uses[changed.register()?.0 as usize] == [outer]
            && path.depth() <= MAX_DEPTH
            && (inner + 1..outer).all(|between| self.is_quiet(between));
        may_fuse.then_some((inner, Access::Write(path, *value)))
    }

    fn fuse_reads(&mut self) {
        let code = self.fused_code();
        let (uses, liveness) = (uses(&code), Liveness::new(&code));
        for (index, op) in code.ops.iter().enumerate() {
            let (Op::Let(part, _), Some(Access::Read(path))) = (op, &self.accesses[index]) else {
                continue;
            };
            let (uses, path) = (&uses[part.0 as usize], path.clone());
            if !uses.iter().all(|user| self.extends(*user, *part, &path))
                || !self.may_wait(index, uses, *part, path.root, &liveness)
            {
                continue;
            }
            for user in uses {
                if let Some(Access::Read(rest) | Access::Length(rest)) = &mut self.accesses[*user] {
                    *rest = path.then(rest);
                }
            }
            self.accesses[index] = Some(match &self.code.ops[index] {
                Op::Let(_, Compute::Project(..)) => Access::Absorbed,
                _ => Access::Check(path),
            });
        }
    }

    /// Whether the instruction only reads within the part, and could do so from the root of its path.
    fn extends(&self, user: usize, part: Register, path: &Path) -> bool {
        let Some(Access::Read(rest) | Access::Length(rest)) = &self.accesses[user] else {
            return false;
        };
        rest.root == Operand::Register(part)
            && path.depth() + rest.depth() <= MAX_DEPTH
            && (rest.depth() > 0 || path.steps.last() != Some(&Step::Target))
    }

    /// Whether the root may be kept in place of the part. It must not make a change copy what had one owner, and a read
    /// must not move into a loop.
    fn may_wait(
        &self,
        read: usize,
        uses: &[usize],
        part: Register,
        root: Operand,
        liveness: &Liveness,
    ) -> bool {
        let last = uses.last().copied().unwrap_or(read);
        if last.saturating_sub(read) > MAX_DISTANCE || uses.iter().any(|user| *user < read) {
            return false;
        }
        for index in (read + 1..=last).filter(|index| liveness.is_live_before(*index, part)) {
            let op = &self.code.ops[index];
            let leaves = |next: usize| next <= index || next > last;
            let mut successors = op.successors(index).into_iter();
            if successors.any(|next| leaves(next) && liveness.is_live_before(next, part)) {
                return false;
            }
            let may_change = match (&self.accesses[index], op) {
                (Some(access), _) => matches!(access, Access::Write(..)),
                (None, Op::Let(_, compute)) => changed_operand(compute).is_some(),
                (None, _) => matches!(op, Op::Call { .. } | Op::Store { .. }),
            };
            let is_kept_anyway = root
                .register()
                .is_none_or(|root| liveness.is_live_after(index, root));
            if may_change && !is_kept_anyway {
                return false;
            }
        }
        true
    }

    fn drop_checks(&mut self) {
        for index in (0..self.accesses.len()).rev() {
            if let Some(Access::Check(path)) = &self.accesses[index]
                && self.is_checked_next(index, path)
            {
                self.accesses[index] = Some(Access::Absorbed);
            }
        }
    }

    fn is_checked_next(&self, index: usize, path: &Path) -> bool {
        for next in (index + 1..self.accesses.len()).take(MAX_DISTANCE) {
            if let Some(longer) = self.accesses[next].as_ref().and_then(Access::path)
                && longer.root == path.root
                && longer.steps.starts_with(&path.steps)
                && longer.sources.starts_with(&path.sources)
            {
                return true;
            }
            // An access that can only fail in its first steps may have taken over another check.
            if !self.is_quiet(next) || self.accesses[next].as_ref().is_some_and(is_fused) {
                return false;
            }
        }
        false
    }
}

fn is_fused(access: &Access) -> bool {
    let own = usize::from(!matches!(access, Access::Length(_)));
    access.path().is_some_and(|path| path.steps.len() > own)
}

/// For each register, the instructions that read it, in order.
fn uses(code: &Code) -> Vec<Vec<usize>> {
    let mut uses = vec![Vec::new(); code.register_names.len()];
    for (index, op) in code.ops.iter().enumerate() {
        for register in op.operands().into_iter().filter_map(Operand::register) {
            uses[register.0 as usize].push(index);
        }
    }
    uses
}

/// The operand that a computation other than an access changes in place, if it is that operand's last use.
pub(super) fn changed_operand(compute: &Compute) -> Option<Operand> {
    match compute {
        Compute::Binary(BinaryOp::Cons, _, list) | Compute::Tail(list) => Some(*list),
        Compute::Helper(Helper::Seq(SeqOp::Repeat), _) => None,
        Compute::Helper(Helper::Seq(_), operands) => Some(operands[0]),
        _ => None,
    }
}
