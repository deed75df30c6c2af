//! Runs the instructions of one function. Jumps go forward, so taking the earliest waiting state first
//! brings the arms of a branch together where they join.

mod schedule;

use std::rc::Rc;

use bils::code::{Compute, Constant, FunctionId, Op, Operand, Register};
use bils::{Program, Stop};

use super::path::{Path, Paths};
use super::{Closure, Heap, Limits, Operation, Output, Response, Value, World};
use crate::Steps;
use crate::clock::{Clock, Exhausted};
use crate::term::{FALSE, TRUE, Term};
use schedule::{Activation, OpenCalls};

/// The price of one, apart from its terms.
const INSTRUCTION: Steps = 100;
/// How deep closures and lists may nest.
const MAX_DEPTH: usize = 200;

#[derive(Clone)]
pub(super) struct State {
    pub path: Path,
    pub heap: Heap,
    pub output: Output,
}

/// A state that waits at an instruction, with the values that it brings for registers.
pub(super) struct Waiting {
    pub next: usize,
    pub state: State,
    pub brings: Vec<(Register, Value)>,
}

pub(super) struct Evaluator<'a, 'h> {
    pub world: &'a mut World,
    pub program: &'a Program,
    pub limits: &'a Limits,
    pub clock: &'a Clock<'h>,
    pub paths: Paths,
    stack: Vec<Activation>,
    open_calls: OpenCalls,
    pub steps: u64,
    pub can_be_undefined: bool,
    /// Until the response ends, `dead` may also hold where an execution was cut or undefined before.
    pub response: Response,
    /// The part of `dead` that is seen to run forever.
    pub diverged: Term,
    /// What the executions in `dead` had printed.
    pub last_output: Output,
    has_printed: bool,
    constants: Vec<Value>,
}

impl<'a, 'h> Evaluator<'a, 'h> {
    pub fn new(
        world: &'a mut World,
        program: &'a Program,
        limits: &'a Limits,
        clock: &'a Clock<'h>,
    ) -> Self {
        let mut constants: Vec<Value> = Vec::new();
        for constant in &program.constants {
            let part = |index: &u32| constants[*index as usize].clone();
            constants.push(match constant {
                Constant::Unit => Value::Unit,
                Constant::Bool(value) => Value::Scalar(if *value { TRUE } else { FALSE }),
                Constant::Int(value) => Value::Scalar(world.terms.int(value.clone())),
                Constant::Tuple(parts) => Value::Tuple(parts.iter().map(part).collect()),
                Constant::List(items) => {
                    Value::Sequence(world.terms.list(items.iter().map(part).collect()))
                }
                Constant::Function(function) => Value::Closure(Closure::new(*function, Vec::new())),
            });
        }
        Evaluator {
            constants,
            world,
            program,
            limits,
            clock,
            paths: Paths::default(),
            stack: Vec::new(),
            open_calls: OpenCalls::new(program),
            steps: 0,
            can_be_undefined: program.can_be_undefined(),
            response: Response::stopped(FALSE),
            diverged: FALSE,
            last_output: Output::default(),
            has_printed: false,
        }
    }

    fn top(&mut self) -> &mut Activation {
        self.stack
            .last_mut()
            .expect("code runs only within an activation")
    }

    /// Where the path is taken, the test holds, and the execution has not stopped before.
    fn still_running(&mut self, path: Path, test: Term) -> Term {
        let terms = &mut self.world.terms;
        let here = terms.and(self.paths.condition(path), test);
        [
            self.response.dead,
            self.response.cut,
            self.response.undefined,
        ]
        .into_iter()
        .fold(here, |here, stopped| terms.unless(here, stopped))
    }

    /// Ends the executions of the state in which the test holds.
    pub fn stop(&mut self, stop: Stop, state: &State, test: Term) {
        if let Stop::Undefined = stop {
            let here = self.still_running(state.path, test);
            self.response.undefined = self.world.terms.or(self.response.undefined, here);
            return;
        }
        let (terms, response) = (&mut self.world.terms, &mut self.response);
        let here = terms.and(self.paths.condition(state.path), test);
        if here == FALSE {
            return;
        }
        // An execution that has stopped before may be met here again, and its first stop counts.
        self.last_output = Output::merge(terms, response.dead, &self.last_output, &state.output);
        response.dead = terms.or(response.dead, here);
        self.paths.rule_out(terms, here);
        if !self.has_printed && [response.cut, response.undefined, self.diverged] == [FALSE; 3] {
            response.soon_dead = response.dead;
        }
    }

    pub fn diverge(&mut self, state: &State) {
        if !self.program.meaning.is_contextual() {
            let here = self.still_running(state.path, TRUE);
            self.diverged = self.world.terms.or(self.diverged, here);
        }
        self.stop(Stop::Plain, state, TRUE);
    }

    pub fn cut(&mut self, path: Path, at: Option<FunctionId>) {
        let here = self.still_running(path, TRUE);
        self.response.cut = self.world.terms.or(self.response.cut, here);
        self.response.cut_at.extend(at);
    }

    /// The state that covers both, and a test that in it picks out the first.
    pub fn merge_states(&mut self, first: &State, second: &State) -> (State, Term) {
        let (path, selector) = self
            .paths
            .join(&mut self.world.terms, first.path, second.path);
        (
            State {
                path,
                heap: Heap::merge(&mut self.world.terms, selector, &first.heap, &second.heap),
                output: Output::merge(
                    &mut self.world.terms,
                    selector,
                    &first.output,
                    &second.output,
                ),
            },
            selector,
        )
    }

    fn wait(&mut self, new: Waiting) {
        let Some(index) = self
            .top()
            .waiting
            .iter()
            .position(|waiting| waiting.next == new.next)
        else {
            return self.top().waiting.push(new);
        };
        let old = self.top().waiting.swap_remove(index);
        let (state, selector) = self.merge_states(&old.state, &new.state);
        let brings = old.brings.into_iter().zip(new.brings);
        let brings = brings
            .map(|((into, old), (_, new))| (into, self.world.terms.merge(selector, &old, &new)))
            .collect();
        self.top().waiting.push(Waiting {
            next: new.next,
            state,
            brings,
        });
    }

    fn read(&self, closure: &Rc<Closure>, operand: &Operand) -> Value {
        match *operand {
            Operand::Register(register) => {
                self.stack[self.stack.len() - 1].registers[register.0 as usize].clone()
            }
            Operand::Capture(index) => closure.captures[index as usize].clone(),
            Operand::Constant(index) => self.constants[index as usize].clone(),
            Operand::Myself => Value::Closure(closure.clone()),
        }
    }

    /// Any number of values but one travel as a tuple, or as `()`.
    fn pack(&self, closure: &Rc<Closure>, operands: &[Operand]) -> Value {
        Value::pack(
            operands
                .iter()
                .map(|operand| self.read(closure, operand))
                .collect(),
        )
    }

    /// Runs a state up to a join, a call or its end.
    pub fn run_block(&mut self, closure: &Rc<Closure>, waiting: Waiting) -> Result<(), Exhausted> {
        let Waiting {
            mut next,
            mut state,
            brings,
        } = waiting;
        for (into, value) in brings {
            self.top().registers[into.0 as usize] = value;
        }
        let ops = &self.program.code(closure.function).ops;
        loop {
            self.steps += 1;
            self.clock.spend(INSTRUCTION);
            if self.steps.is_multiple_of(64) {
                self.world.check(self.clock)?;
            }
            next += 1;
            match &ops[next - 1] {
                Op::Let(into, compute) => {
                    let Some(value) = self.compute(closure, compute, &mut state) else {
                        return Ok(());
                    };
                    if !matches!(value, Value::Tuple(_)) && value.depth() > MAX_DEPTH {
                        self.response.is_overgrown = true;
                        self.cut(state.path, None);
                        return Ok(());
                    }
                    self.top().registers[into.0 as usize] = value;
                }
                Op::Store { cell, value } => {
                    if let Value::Cell(cell) = self.read(closure, cell) {
                        state.heap.set(cell, self.read(closure, value));
                    }
                }
                Op::Print(_) => {}
                Op::Write(text) => {
                    let Value::Sequence(text) = self.read(closure, text) else {
                        return Ok(());
                    };
                    self.has_printed = true;
                    state.output.append(&mut self.world.terms, &text);
                    if state.output.depth() > MAX_DEPTH {
                        self.response.is_overgrown = true;
                        self.cut(state.path, None);
                        return Ok(());
                    }
                }
                Op::Branch {
                    condition,
                    otherwise,
                } => {
                    match self.branch(
                        self.read(closure, condition),
                        [next, *otherwise],
                        ops,
                        &mut state,
                    ) {
                        Some(target) => next = target,
                        None => return Ok(()),
                    }
                }
                Op::Call {
                    into,
                    callee,
                    arguments,
                } => {
                    let (callee, argument) =
                        (self.read(closure, callee), self.pack(closure, arguments));
                    let resumes = into.as_ref().map(|_| next);
                    self.call(closure.function, resumes, callee, argument, state);
                    return Ok(());
                }
                Op::Return(values) => {
                    self.finish_with(state, self.pack(closure, values));
                    return Ok(());
                }
                Op::Join { moves, target } => {
                    let brings = moves
                        .iter()
                        .map(|(into, value)| (*into, self.read(closure, value)))
                        .collect();
                    self.wait(Waiting {
                        next: *target,
                        state,
                        brings,
                    });
                    return Ok(());
                }
                Op::Stop(stop) => {
                    self.stop(*stop, &state, TRUE);
                    return Ok(());
                }
            }
        }
    }

    /// Where this state goes on. The other arm, if it can be taken, waits or stops.
    fn branch(
        &mut self,
        condition: Value,
        targets: [usize; 2],
        ops: &[Op],
        state: &mut State,
    ) -> Option<usize> {
        let condition = self
            .paths
            .simplify(&self.world.terms, state.path, condition.scalar()?);
        let tests = [condition, self.world.terms.not(condition)];
        if let Some(taken) = tests.iter().position(|test| *test == TRUE) {
            return Some(targets[taken]);
        }
        for arm in [1, 0] {
            if let Op::Stop(stop) = ops[targets[arm]] {
                self.stop(stop, state, tests[arm]);
                return Some(targets[1 - arm]);
            }
        }
        let [then, otherwise] =
            tests.map(|test| self.paths.extend(&mut self.world.terms, state.path, test));
        self.wait(Waiting {
            next: targets[1],
            state: State {
                path: otherwise,
                ..state.clone()
            },
            brings: Vec::new(),
        });
        state.path = then;
        Some(targets[0])
    }

    /// Nothing if no execution gets past it: an operand is `Void`, or the operation always panics.
    fn compute(
        &mut self,
        closure: &Rc<Closure>,
        compute: &Compute,
        state: &mut State,
    ) -> Option<Value> {
        let read = |operand| self.read(closure, operand);
        Some(match compute {
            Compute::NewCell(value) => {
                let (value, cell) = (read(value), self.world.new_cell());
                state.heap.set(cell, value);
                Value::Cell(cell)
            }
            Compute::Load(cell) => {
                let Value::Cell(cell) = read(cell) else {
                    return None;
                };
                state.heap.get(cell)
            }
            Compute::Closure(function, captures) => {
                Value::Closure(Closure::new(*function, captures.iter().map(read).collect()))
            }
            _ => {
                let values: Vec<_> = compute
                    .operands()
                    .iter()
                    .map(|operand| self.read(closure, operand))
                    .collect();
                self.operate(state, |operation| operation.pure(compute, &values))?
            }
        })
    }

    fn operate(
        &mut self,
        state: &State,
        work: impl FnOnce(&mut Operation) -> Option<Value>,
    ) -> Option<Value> {
        let mut operation = Operation {
            terms: &mut self.world.terms,
            requirements: Vec::new(),
        };
        let mut result = work(&mut operation);
        for requirement in operation.requirements {
            let requirement = self
                .paths
                .simplify(&self.world.terms, state.path, requirement);
            let fails = self.world.terms.not(requirement);
            self.stop(Stop::Panic, state, fails);
            if requirement == FALSE {
                result = None;
            }
        }
        result
    }
}
