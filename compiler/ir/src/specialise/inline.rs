//! Control flow: runs the source's instructions on states, and inlines calls.
//!
//! Several states may wait at one instruction. Each goes on alone while that needs no code, and they merge at the first
//! instruction that does. So the `None` and the `Some` of an inlined `next` each go straight to their arm of a `match`,
//! and yet no code is emitted twice. Only the few instructions after a call of different closures may be.

use std::collections::BTreeMap;
use std::rc::Rc;

use bils::UnaryOp;
use bils::code::{Compute, FunctionId, Op, Operand, Register, Site};
use bils::helper::{ArrayOp, Helper, SeqOp};

use super::state::State;
use super::value::{Kind, Partial};
use super::{Context, Derivation, Result, Specialiser};

/// More states than this are merged at once.
const MAX_APART: usize = 16;
/// Where states call different closures, so many instructions are then emitted for each. A change through a `&mut` is mostly at
/// its setter by then. A phi of what the getters give would be a second owner, and the change would copy it.
const APART_FOR: u8 = 12;
/// Inlining recurses, and wasm's stack is small.
const MAX_DEPTH: usize = 120;
/// A function that takes more instructions is inlined in one place only.
const MAX_COPIED: usize = 120;

/// An inlined copy of a function. Its slots hold its closure, and then its registers. The first takes its result.
#[derive(Clone)]
pub(super) struct Frame {
    pub function: FunctionId,
    pub context: Context,
    pub base: u32,
    /// Where the functions begin on the stack that have led to it by tail calls.
    pub first_in_chain: usize,
    pub caller: Option<Rc<Site>>,
}

impl Frame {
    pub fn slot(&self, register: Register) -> u32 {
        self.base + 1 + register.0
    }
}

/// The states that leave a function.
#[derive(Default)]
pub(super) struct Exits {
    pub returns: Vec<State>,
    /// Those that make a tail call, which a function further out handles. The frame holds the callee and the argument.
    pub calls: Vec<State>,
}

/// A function's body in progress.
struct Body<'f> {
    frame: &'f Frame,
    waiting: BTreeMap<usize, Vec<State>>,
    exits: Exits,
}

impl Body<'_> {
    fn go(&mut self, index: usize, state: State) {
        self.waiting.entry(index).or_default().push(state);
    }
}

/// Takes out the states whose frame at `base` holds a closure of this function, or with none an unknown one.
pub(super) fn calls_of(
    states: &mut Vec<State>,
    base: u32,
    function: Option<FunctionId>,
) -> Vec<State> {
    states
        .extract_if(.., |state| state.slots.get(base).function() == function)
        .collect()
}

/// The code of the one known closure among a call's arguments. A `&mut` is two.
fn only_callback(argument: &Partial) -> Option<FunctionId> {
    let parts = argument.parts(Kind::Tuple)?.iter();
    match Vec::from_iter(parts.filter_map(Partial::function))[..] {
        [only] => Some(only),
        _ => None,
    }
}

impl Specialiser<'_> {
    pub(super) fn run(&mut self, frame: &Frame, states: Vec<State>) -> Result<Exits> {
        self.stack.push(frame.function);
        let mut exits = if self.names_itself[frame.function.0 as usize] {
            self.run_loop(frame, states)?
        } else {
            self.run_body(frame, states)?
        };
        self.stack.pop();
        // These call another closure of the same function.
        let others = calls_of(&mut exits.calls, frame.base, Some(frame.function));
        exits
            .returns
            .extend(self.residual_call(frame.base, others)?);
        Ok(exits)
    }

    pub(super) fn run_body(&mut self, frame: &Frame, states: Vec<State>) -> Result<Exits> {
        let code = self.source.code(frame.function);
        let mut body = Body {
            frame,
            waiting: BTreeMap::from([(0, states)]),
            exits: Exits::default(),
        };
        while let Some((index, mut states)) = body.waiting.pop_first() {
            self.spend(states.len())?;
            if states.len() > MAX_APART {
                states = Vec::from_iter(State::merge(&mut self.graph, states));
            }
            self.graph.site = Site {
                origin: code.sites[index].origin,
                caller: frame.caller.clone(),
            };
            let op = &code.ops[index];
            if let Op::Call {
                into,
                callee,
                arguments,
            } = op
            {
                let into = into.as_ref().map(|into| into[0]);
                self.call(&mut body, index, into, [*callee, arguments[0]], states)?;
                continue;
            }
            let apart = Vec::from_iter(states.extract_if(.., |state| state.apart_for > 0));
            let readers = self.readers(frame, op, &mut states);
            states.extend(State::merge(&mut self.graph, readers));
            let mut rest = Vec::new();
            for state in states {
                rest.extend(self.run_without_code(&mut body, index, op, state));
            }
            if let Some(state) = State::merge(&mut self.graph, rest) {
                self.run_with_code(&mut body, index, op, state)?;
            }
            for state in apart {
                if let Some(mut state) = self.run_without_code(&mut body, index, op, state) {
                    state.apart_for -= 1;
                    self.run_with_code(&mut body, index, op, state)?;
                }
            }
        }
        self.run_local_functions(frame, body.exits)
    }

    /// Takes out the states that read a part of an unknown value, if there are several. Each might reuse an earlier
    /// read, but a phi of those would hide where the part came from, and it could then not be changed in place.
    fn readers(&self, frame: &Frame, op: &Op, states: &mut Vec<State>) -> Vec<State> {
        let Op::Let(_, compute) = op else {
            return Vec::new();
        };
        let whole = match compute {
            Compute::Project(whole, _) | Compute::Unbox(whole) => *whole,
            Compute::Helper(Helper::Seq(SeqOp::Get) | Helper::Array(ArrayOp::Get, _), operands) => {
                operands[0]
            }
            _ => return Vec::new(),
        };
        let reads = |state: &State| {
            matches!(
                self.read(frame, state, whole),
                Partial::Dynamic(Operand::Register(_))
            )
        };
        if states.iter().filter(|state| reads(state)).count() < 2 {
            return Vec::new();
        }
        states.extract_if(.., |state| reads(state)).collect()
    }

    /// The one that begins latest goes first. That is a loop before the code after it, so each meets all its callers.
    fn run_local_functions(&mut self, frame: &Frame, mut exits: Exits) -> Result<Exits> {
        let mut done = Vec::new();
        loop {
            let callees = exits
                .calls
                .iter()
                .filter_map(|state| state.slots.get(frame.base).function());
            let locals =
                callees.filter(|callee| self.source.code(*callee).parent == Some(frame.function));
            let Some(function) = locals.max() else {
                return Ok(exits);
            };
            let states = calls_of(&mut exits.calls, frame.base, Some(function));
            if done.contains(&function) || !self.may_inline(function) {
                exits
                    .returns
                    .extend(self.residual_call(frame.base, states)?);
                continue;
            }
            done.push(function);
            let context = self.context(Derivation::Local(frame.context, function));
            let more = self.run(
                &Frame {
                    function,
                    context,
                    ..frame.clone()
                },
                states,
            )?;
            exits.returns.extend(more.returns);
            exits.calls.extend(more.calls);
        }
    }

    pub(super) fn read(&self, frame: &Frame, state: &State, operand: Operand) -> Partial {
        match operand {
            Operand::Register(register) => state.slots.get(frame.slot(register)),
            Operand::Constant(index) => self.given[index as usize].clone(),
            Operand::Myself => state.slots.get(frame.base),
            Operand::Capture(index) => {
                let closure = state.slots.get(frame.base);
                let closure = closure
                    .as_aggregate()
                    .expect("only a known closure is inlined");
                closure.parts[index as usize].clone()
            }
        }
    }

    fn read_all(&self, frame: &Frame, state: &State, op: &Op) -> Vec<Partial> {
        op.operands()
            .into_iter()
            .map(|operand| self.read(frame, state, operand))
            .collect()
    }

    fn write(&mut self, frame: &Frame, state: &mut State, into: Register, value: Partial) {
        if let Some(name) = &self.source.code(frame.function).register_names[into.0 as usize] {
            self.name(&value, name);
        }
        state.slots.set(frame.slot(into), value);
    }

    /// Gives the state back if the instruction needs code there.
    fn run_without_code(
        &mut self,
        body: &mut Body,
        index: usize,
        op: &Op,
        mut state: State,
    ) -> Option<State> {
        let frame = body.frame;
        let mut values = self.read_all(frame, &state, op);
        let mut next = index + 1;
        match (op, values.as_slice()) {
            (Op::Let(into, Compute::NewCell(_)), [content]) => {
                let Some(cell) = self.known_cell(frame, index, *into, &mut state, content) else {
                    return Some(state);
                };
                self.write(frame, &mut state, *into, cell);
            }
            (Op::Let(into, compute), _) => {
                let Some(value) = self.fold(&state, compute, &values) else {
                    return Some(state);
                };
                self.write(frame, &mut state, *into, value);
            }
            (Op::Store { .. }, [Partial::Cell(cell), value]) => {
                state.set_cell(*cell, value.clone())
            }
            (Op::Branch { otherwise, .. }, [condition]) => match self.truth(&state, condition) {
                Some(true) => {}
                Some(false) => next = *otherwise,
                None => return Some(state),
            },
            (Op::Join { moves, target }, _) => {
                for ((into, _), value) in moves.iter().zip(values) {
                    self.write(frame, &mut state, *into, value);
                }
                next = *target;
            }
            (Op::Return(_), _) => {
                state.slots.set(frame.base, values.remove(0));
                body.exits.returns.push(state);
                return None;
            }
            (Op::Stop(_), _) => {
                self.graph.emit(state.block, op.clone());
                return None;
            }
            _ => return Some(state),
        }
        body.go(next, state);
        None
    }

    fn run_with_code(
        &mut self,
        body: &mut Body,
        index: usize,
        op: &Op,
        mut state: State,
    ) -> Result<()> {
        let values = self.read_all(body.frame, &state, op);
        match op {
            Op::Let(into, compute) => {
                let value = self.emit(&mut state, compute, &values)?;
                self.write(body.frame, &mut state, *into, value);
            }
            Op::Branch { otherwise, .. } => {
                let condition = self.materialise(state.block, &values[0])?;
                let [then, other] = match self.graph.definition(condition) {
                    Some(&Compute::Unary(UnaryOp::Not, opposite)) => {
                        let [holds, fails] = self.graph.branch(state.block, opposite);
                        [fails, holds]
                    }
                    _ => self.graph.branch(state.block, condition),
                };
                state.block = other;
                body.go(*otherwise, state.clone());
                state.block = then;
            }
            _ => {
                let mut op = op.clone();
                for (operand, value) in op.operands_mut().into_iter().zip(&values) {
                    *operand = self.materialise(state.block, value)?;
                }
                if let Op::Store { .. } = op {
                    state.loads.clear();
                }
                self.graph.emit(state.block, op);
            }
        }
        body.go(index + 1, state);
        Ok(())
    }

    fn call(
        &mut self,
        body: &mut Body,
        index: usize,
        into: Option<Register>,
        operands: [Operand; 2],
        mut states: Vec<State>,
    ) -> Result<()> {
        let frame = body.frame;
        let registers = self.source.code(frame.function).register_names.len() as u32;
        // A tail call takes over the frame.
        let base = if into.is_some() {
            frame.slot(Register(registers))
        } else {
            frame.base
        };
        for state in &mut states {
            let [callee, argument] = operands.map(|operand| self.read(frame, state, operand));
            state.slots.set(base, callee);
            state.slots.set(base + 1, argument);
        }
        states = self.choose(base, states);
        let function_of = |state: &State| state.slots.get(base).function();
        if self.graph.choices.is_some()
            && states
                .iter()
                .any(|it| function_of(it) != function_of(&states[0]))
        {
            states
                .iter_mut()
                .for_each(|state| state.apart_for = APART_FOR);
        }
        let site = self.graph.site.clone();
        while let Some(first) = states.first() {
            let function = function_of(first);
            let group = calls_of(&mut states, base, function);
            self.graph.site = site.clone();
            let results = match function {
                Some(function) if into.is_none() && self.is_jump(frame, function) => {
                    body.exits.calls.extend(group);
                    continue;
                }
                Some(function) => {
                    let context = self.context(Derivation::Call(frame.context, index, function));
                    self.call_known(function, context, base, group)?
                }
                None => self.residual_call(base, group)?,
            };
            for mut state in results {
                let Some(into) = into else {
                    body.exits.returns.push(state);
                    continue;
                };
                let result = state.slots.get(base);
                self.write(frame, &mut state, into, result);
                body.go(index + 1, state);
            }
        }
        Ok(())
    }

    /// Whether a tail call goes round a loop, or to code that several paths share.
    fn is_jump(&self, frame: &Frame, callee: FunctionId) -> bool {
        let chain = &self.stack[frame.first_in_chain..];
        let Some(parent) = self.source.code(callee).parent else {
            return false;
        };
        // The program's own functions are inlined for each call, so that a panic in one has the right caller.
        let scope = self.source.code(parent);
        let is_top_level = scope.name.is_none() && scope.parent.is_none_or(|outer| outer.0 == 0);
        chain.contains(&callee) || (chain.contains(&parent) && !is_top_level)
    }

    fn may_inline(&mut self, function: FunctionId) -> bool {
        // Each copy of a function has local functions of its own.
        let parent = self.source.code(function).parent;
        let start = self.stack.iter().rposition(|it| Some(*it) == parent);
        if self.stack[start.unwrap_or(0)..].contains(&function) {
            if self.names_itself[function.0 as usize] && self.lessons.recursive.insert(function) {
                self.lessons.is_refuted = true;
            }
            return false;
        }
        self.stack.len() < MAX_DEPTH && !self.lessons.recursive.contains(&function)
    }

    fn call_known(
        &mut self,
        function: FunctionId,
        context: Context,
        base: u32,
        states: Vec<State>,
    ) -> Result<Vec<State>> {
        let first_copy = self.first_copies.get(&function);
        let is_too_large =
            first_copy.is_some_and(|(first, size)| *first != context && *size > MAX_COPIED);
        let call = (
            function,
            states
                .first()
                .and_then(|it| only_callback(&it.slots.get(base + 1))),
        );
        // `a.and_then(|a| b.and_then(..))` is no recursion, since the two are given different code.
        let is_nested = call.1.is_some()
            && !self.names_itself[function.0 as usize]
            && !self.calls.contains(&call)
            && self.stack.len() < MAX_DEPTH;
        if is_too_large || !(is_nested || self.may_inline(function)) {
            return self.residual_call(base, states);
        }
        let frame = Frame {
            function,
            context,
            base,
            first_in_chain: self.stack.len(),
            caller: Some(Rc::new(self.graph.site.clone())),
        };
        let before = self.graph.size;
        self.calls.push(call);
        let exits = self.run(&frame, states)?;
        self.calls.pop();
        let size = self.graph.size - before;
        let first_copy = self.first_copies.entry(function).or_insert((context, size));
        if size > first_copy.1 {
            *first_copy = (context, size);
        }
        Ok(exits.returns)
    }
}
