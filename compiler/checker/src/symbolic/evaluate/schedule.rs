//! Calls and returns: the evaluator's own stack, the order of tail calls, and the limits on loops.
//!
//! Tail calls wait until their function has no other state to run, and those of one closure merge.
//! The function that begins latest in the text goes first. That finishes an inner loop before an
//! outer one, and a loop before the code after it, so each meets all the states that lead to it.

use std::rc::Rc;

use bils::Program;
use bils::code::{FunctionId, Op, Operand, Register};
use rustc_hash::FxHashSet;

use super::{Evaluator, State, Waiting};
use crate::clock::Exhausted;
use crate::symbolic::path::{Path, ROOT};
use crate::symbolic::{Action, Closure, Ending, Frame, Heap, Response, Thread, Value};
use crate::term::FALSE;

const MAX_STACK: usize = 100_000;
/// For each turn of a loop that tests an unknown, it may make this many that do not.
const IDLE_TURNS: u32 = 256;

struct Call {
    callee: Value,
    argument: Value,
    state: State,
    /// Whether it is made from within the callee's own text.
    goes_back: bool,
}

/// A call in progress, with all the tail calls that it leads to.
#[derive(Default)]
pub(super) struct Activation {
    closure: Option<Rc<Closure>>,
    pub registers: Vec<Value>,
    pub waiting: Vec<Waiting>,
    calls: Vec<Call>,
    result: Option<(State, Value)>,
    /// Where it goes on once the activation above it returns.
    resumes: Option<usize>,
    /// The path that it began on, unless an execution has since left it for the caller.
    entry_path: Option<Path>,
    /// The entries that it has overwritten.
    overwritten: Vec<(FunctionId, Option<Entry>)>,
}

#[derive(Clone, Copy)]
struct Entry {
    path: Path,
    turns: u32,
    idle_turns: u32,
    time: u64,
}

/// For each function, the latest call of it that has not returned.
pub(super) struct OpenCalls {
    latest: Vec<Option<Entry>>,
    time: u64,
    pauses_passed: u32,
}

impl OpenCalls {
    pub fn new(program: &Program) -> OpenCalls {
        OpenCalls {
            latest: vec![None; program.functions.len()],
            time: 0,
            pauses_passed: 0,
        }
    }

    /// A loop starts afresh each time the function around it is called.
    fn open(&self, program: &Program, function: FunctionId) -> Option<Entry> {
        let parent = program
            .code(function)
            .parent
            .and_then(|parent| self.latest[parent.0 as usize]);
        self.latest[function.0 as usize]
            .filter(|entry| parent.is_none_or(|parent| parent.time < entry.time))
    }
}

impl Evaluator<'_, '_> {
    pub fn run(mut self, thread: Thread) -> Result<Response, Exhausted> {
        for Frame {
            closure,
            next,
            registers,
        } in thread.frames
        {
            let function = closure.function;
            let resumes = Some(next);
            self.stack.push(Activation {
                closure: Some(closure),
                registers,
                resumes,
                ..Activation::default()
            });
            self.note_entry(
                function,
                Entry {
                    path: ROOT,
                    turns: 0,
                    idle_turns: 0,
                    time: 0,
                },
            );
        }
        self.stack.push(Activation {
            entry_path: Some(ROOT),
            ..Activation::default()
        });
        let state = State {
            path: ROOT,
            heap: thread.heap,
            output: thread.output,
        };
        match thread.action {
            Action::Return(value) => self.finish_with(state, value),
            Action::Call(Value::Closure(closure), argument) => {
                self.begin(closure, argument, state, None)
            }
            Action::Call(callee, argument) => self.enqueue(None, &callee, argument, state),
            Action::End(_) => unreachable!("a side that has ended gives no response"),
        }
        while let Some(top) = self.stack.last_mut() {
            let earliest = (0..top.waiting.len()).min_by_key(|index| top.waiting[*index].next);
            let latest =
                (0..top.calls.len()).max_by_key(|index| function_of(&top.calls[*index].callee));
            if let Some((index, closure)) = earliest.zip(top.closure.clone()) {
                let waiting = top.waiting.swap_remove(index);
                self.run_block(&closure, waiting)?;
            } else if let Some(index) = latest {
                let call = top.calls.remove(index);
                self.enter(call)?;
            } else {
                self.leave();
            }
        }
        Ok(self.finish())
    }

    /// Makes the conditions of the response's ends exclude each other.
    fn finish(mut self) -> Response {
        let (terms, response) = (&mut self.world.terms, &mut self.response);
        let unknown = terms.or(response.cut, response.undefined);
        let stopped = terms.or(response.dead, unknown);
        response.dead = terms.unless(response.dead, unknown);
        response
            .threads
            .iter_mut()
            .for_each(|(condition, _)| *condition = terms.unless(*condition, stopped));
        if !self.program.meaning.is_contextual() {
            let stops = terms.unless(response.dead, self.diverged);
            for (condition, ending) in [(stops, Ending::Stops), (self.diverged, Ending::Diverges)] {
                let mut thread = Thread::new(Action::End(ending), Heap::Empty);
                thread.output = self.last_output.clone();
                response.threads.push((condition, thread));
            }
            response.dead = FALSE;
        }
        response
            .threads
            .retain(|(condition, _)| *condition != FALSE);
        self.response
    }

    pub fn call(
        &mut self,
        caller: FunctionId,
        resumes: Option<usize>,
        callee: Value,
        argument: Value,
        state: State,
    ) {
        if resumes.is_some() {
            self.top().resumes = resumes;
            self.stack.push(Activation {
                entry_path: Some(state.path),
                ..Activation::default()
            });
        }
        self.enqueue(Some(caller), &callee, argument, state);
    }

    fn enqueue(
        &mut self,
        caller: Option<FunctionId>,
        callee: &Value,
        argument: Value,
        state: State,
    ) {
        for (guard, callee) in callee.options() {
            let guard = self.paths.simplify(&self.world.terms, state.path, guard);
            if guard == FALSE {
                continue;
            }
            let path = self.paths.extend(&mut self.world.terms, state.path, guard);
            let pair = function_of(&callee).zip(caller);
            let goes_back =
                pair.is_some_and(|(callee, caller)| self.program.encloses(callee, caller));
            let state = State {
                path,
                ..state.clone()
            };
            let mut call = Call {
                callee,
                argument: argument.clone(),
                state,
                goes_back,
            };
            let alike = self
                .top()
                .calls
                .iter()
                .position(|known| known.callee.merges_with(&call.callee));
            if let Some(index) = alike {
                let known = self.top().calls.remove(index);
                let (state, selector) = self.merge_states(&known.state, &call.state);
                let callee = self
                    .world
                    .terms
                    .merge(selector, &known.callee, &call.callee);
                let argument = self
                    .world
                    .terms
                    .merge(selector, &known.argument, &call.argument);
                call = Call {
                    callee,
                    argument,
                    state,
                    goes_back: goes_back || known.goes_back,
                };
            }
            self.top().calls.push(call);
        }
    }

    fn enter(&mut self, call: Call) -> Result<(), Exhausted> {
        let closure = match &call.callee {
            Value::Closure(closure) => closure.clone(),
            Value::Foreign(_) => {
                self.suspend(call);
                return Ok(());
            }
            _ => return Ok(()),
        };
        let (function, code) = (closure.function, self.program.code(closure.function));
        if let Some(result) = self.on_whole_table(code.helper, &call.argument)? {
            self.finish_with(call.state, result);
            return Ok(());
        }
        let open = self.open_calls.open(self.program, function);
        if self.limits.pauses.contains(&function)
            && (self.limits.pauses_at_entry || call.goes_back || open.is_some())
        {
            self.open_calls.pauses_passed += 1;
            if self.open_calls.pauses_passed > self.limits.skipped_pauses {
                self.suspend(call);
                return Ok(());
            }
        }
        self.begin(closure, call.argument, call.state, open);
        Ok(())
    }

    fn begin(&mut self, closure: Rc<Closure>, argument: Value, state: State, open: Option<Entry>) {
        let (function, code) = (closure.function, self.program.code(closure.function));
        if code.diverges && !self.can_be_undefined {
            return self.diverge(&state);
        }
        let (turns, idle_turns) = match open {
            Some(open) if open.path == state.path => (open.turns, open.idle_turns + 1),
            Some(open) => (open.turns + 1, open.idle_turns),
            None => (0, 0),
        };
        if turns > self.limits.turns || idle_turns / IDLE_TURNS > self.limits.turns {
            return self.cut(state.path, Some(function));
        } else if self.steps > self.limits.steps || self.stack.len() > MAX_STACK {
            self.response.is_overgrown = true;
            return self.cut(state.path, open.map(|_| function));
        }
        self.note_entry(
            function,
            Entry {
                path: state.path,
                turns,
                idle_turns,
                time: 0,
            },
        );
        let top = self.top();
        top.registers.clear();
        top.registers
            .extend(argument.unpack(code.parameters as usize));
        top.registers.resize(code.register_names.len(), Value::Void);
        top.closure = Some(closure);
        top.waiting.push(Waiting {
            next: 0,
            state,
            brings: Vec::new(),
        });
    }

    fn note_entry(&mut self, function: FunctionId, entry: Entry) {
        self.open_calls.time += 1;
        let old = self.open_calls.latest[function.0 as usize].replace(Entry {
            time: self.open_calls.time,
            ..entry
        });
        let overwritten = &mut self.top().overwritten;
        if overwritten.iter().all(|(known, _)| *known != function) {
            overwritten.push((function, old));
        }
    }

    pub fn finish_with(&mut self, state: State, value: Value) {
        let result = match self.top().result.take() {
            None => (state, value),
            Some((known_state, known)) => {
                let (state, selector) = self.merge_states(&known_state, &state);
                (state, self.world.terms.merge(selector, &known, &value))
            }
        };
        self.top().result = Some(result);
    }

    fn leave(&mut self) {
        let Some(left) = self.stack.pop() else { return };
        for (function, old) in left.overwritten {
            self.open_calls.latest[function.0 as usize] = old;
        }
        let Some((mut state, value)) = left.result else {
            return;
        };
        // Every execution that entered and is not here has stopped, so the path may as well cover it.
        state.path = left.entry_path.unwrap_or(state.path);
        let waits = |caller: &mut Activation| {
            Some((caller.resumes.take()?, caller.closure.as_ref()?.function))
        };
        match self.stack.last_mut().and_then(waits) {
            Some((next, caller)) => {
                let into = self.program.code(caller).ops[next - 1].results();
                let values = value.unpack(into.len());
                let brings = into.into_iter().zip(values).collect();
                self.top().waiting.push(Waiting {
                    next,
                    state,
                    brings,
                });
            }
            None => {
                let thread = Thread {
                    action: Action::Return(value),
                    frames: Vec::new(),
                    heap: state.heap,
                    output: state.output,
                };
                self.response
                    .threads
                    .push((self.paths.condition(state.path), thread));
            }
        }
    }

    fn suspend(&mut self, call: Call) {
        self.stack
            .iter_mut()
            .for_each(|activation| activation.entry_path = None);
        let below = &self.stack[..self.stack.len() - 1];
        let frames = below
            .iter()
            .filter_map(|activation| self.frame(activation))
            .collect();
        let thread = Thread {
            action: Action::Call(call.callee, call.argument),
            frames,
            heap: call.state.heap,
            output: call.state.output,
        };
        self.response
            .threads
            .push((self.paths.condition(call.state.path), thread));
    }

    fn frame(&self, activation: &Activation) -> Option<Frame> {
        let (closure, next) = activation.closure.as_ref().zip(activation.resumes)?;
        let live = live_operands(&self.program.code(closure.function).ops, next);
        let keep = |values: &[Value], operand: fn(u32) -> Operand| {
            let values = (0..).zip(values);
            values
                .map(|(index, value)| {
                    if live.contains(&operand(index)) {
                        value.clone()
                    } else {
                        Value::Void
                    }
                })
                .collect()
        };
        let registers = keep(&activation.registers, |index| {
            Operand::Register(Register(index))
        });
        let closure = if live.contains(&Operand::Myself) {
            closure.clone()
        } else {
            Closure::new(closure.function, keep(&closure.captures, Operand::Capture))
        };
        Some(Frame {
            closure,
            next,
            registers,
        })
    }
}

fn function_of(callee: &Value) -> Option<FunctionId> {
    if let Value::Closure(closure) = callee {
        Some(closure.function)
    } else {
        None
    }
}

/// What is read from `next` on, and was written before the call that precedes it.
fn live_operands(ops: &[Op], next: usize) -> FxHashSet<Operand> {
    let mut reached = vec![false; ops.len() + 1];
    reached[next] = true;
    let (mut live, mut written) = (FxHashSet::default(), ops[next - 1].results());
    for (index, op) in ops.iter().enumerate().skip(next) {
        if reached[index] {
            live.extend(op.operands());
            written.extend(op.results());
            op.successors(index)
                .into_iter()
                .for_each(|later| reached[later] = true);
        }
    }
    for register in written {
        live.remove(&Operand::Register(register));
    }
    live
}
