//! Walks through a function once, and pauses at each event.
//!
//! The arms of a branch merge where they join. A jump back ends its path, so what follows a loop is reached from the
//! turn that leaves it.

use std::collections::BTreeMap;

use bils::Int;
use bils::code::{Code, Compute, FunctionId, Op, Operand, Register};
use bils::helper::Helper;
use rustc_hash::FxHashMap;

use super::certificate::Place;
use super::entail::{Fact, Guarded, Reach, Record};
use super::flow::Flow;
use super::subject::Subject;
use super::values::Typed;
use crate::symbolic::Value;
use crate::term::{FALSE, TRUE, Term, Terms, ZERO};

pub(super) type Tables = FxHashMap<Vec<Int>, Value>;

/// Something that both sides must do together.
#[derive(Clone)]
pub(super) struct Event<'a> {
    /// Of its instruction.
    pub index: usize,
    pub kind: Kind,
    pub reach: Reach,
    pub inputs: Vec<Typed<'a>>,
    /// Their values mean nothing.
    pub outputs: Vec<Typed<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// It enters a loop, with the first values of its variables.
    Loop,
    /// The walk has been through all of a loop. It goes on by itself.
    LoopEnd,
    Call(FunctionId),
    /// It makes a closure, with its captures.
    Closure(FunctionId),
    /// The same for a function that captures nothing, and stands in a constant.
    Constant(FunctionId),
    /// It calls a closure, which may be the caller's.
    Apply,
    NewCell,
    /// It needs no twin, and has no number.
    Load,
    /// A helper that is known by its laws. It needs no twin either.
    Law(Helper),
    Store,
    Write,
    Choice,
    /// A hash map gets its seed, or is walked.
    Seed,
}

impl Kind {
    pub fn of(subject: &Subject, op: &Op) -> Option<Kind> {
        Some(match op {
            Op::Call { callee, .. } => subject
                .calls
                .callee(*callee)
                .map_or(Kind::Apply, Kind::Call),
            Op::Let(_, Compute::Closure(function, _)) => Kind::Closure(*function),
            Op::Let(_, Compute::NewCell(_)) => Kind::NewCell,
            Op::Let(_, Compute::Load(_)) => Kind::Load,
            Op::Let(_, Compute::Helper(Helper::OpenChoice, _)) => Kind::Choice,
            Op::Let(_, Compute::Helper(helper @ (Helper::Find(_) | Helper::IsUtf8), _)) => {
                Kind::Law(*helper)
            }
            Op::Let(_, Compute::Helper(Helper::HashSeed, _)) => Kind::Seed,
            Op::Store { .. } => Kind::Store,
            Op::Write(_) => Kind::Write,
            _ => return None,
        })
    }
}

/// Reading an item recurses through the changes to its list.
const MAX_DEPTH: usize = 200;

/// A path that comes to an instruction, with the values that it brings.
#[derive(Clone)]
pub(super) struct Arrival {
    pub path: Vec<Term>,
    pub latest: Term,
    pub values: Vec<Value>,
}

pub(super) struct Walk<'a> {
    pub subject: &'a Subject,
    pub function: FunctionId,
    pub code: &'a Code,
    pub registers: Vec<Value>,
    pub captures: Vec<Value>,
    pub record: Record,
    /// The functions that the current instruction has among its constants, as far as their events have happened.
    pub made: Vec<Value>,
    /// The places at which behaviour is undefined, or the walk cannot go on.
    pub dead_ends: Vec<(usize, Reach)>,
    pub flow: &'a Flow,
    /// For each loop that it has been through: where it jumps back, and with what values.
    pub turns: FxHashMap<usize, (Reach, Vec<Value>)>,
    /// The headers of the loops that it is in.
    open: Vec<usize>,
    /// By the rank and the index of their instruction.
    waiting: BTreeMap<(usize, usize), Vec<Arrival>>,
    /// For each loop, the jumps back to it. For `None`, the returns.
    ends: BTreeMap<Option<usize>, Vec<Arrival>>,
    /// The instruction that it is at, if it is on a path.
    next: Option<usize>,
    path: Vec<Term>,
    latest: Term,
    events: usize,
}

impl<'a> Walk<'a> {
    pub fn new(
        subject: &'a Subject,
        function: FunctionId,
        mut arguments: Vec<Value>,
        captures: Vec<Value>,
    ) -> Self {
        let code = subject.program.code(function);
        arguments.resize(code.register_names.len(), Value::Void);
        Walk {
            subject,
            function,
            code,
            registers: arguments,
            captures,
            record: Record::new(subject.side),
            made: Vec::new(),
            dead_ends: Vec::new(),
            flow: &subject.flows[function.0 as usize],
            turns: FxHashMap::default(),
            open: Vec::new(),
            waiting: BTreeMap::new(),
            ends: BTreeMap::new(),
            next: Some(0),
            path: Vec::new(),
            latest: ZERO,
            events: 0,
        }
    }

    pub fn place(&self, index: usize) -> Place {
        Place {
            side: self.subject.side,
            function: self.function,
            index,
        }
    }

    pub fn reach(&self) -> Reach {
        self.reach_of(self.path.clone(), self.latest)
    }

    fn reach_of(&self, path: Vec<Term>, latest: Term) -> Reach {
        Reach {
            path,
            checks: self.record.checks.len(),
            events: self.events,
            latest,
        }
    }

    /// Nothing once the walk is over. Each event must be given its outputs before the next is asked for.
    pub fn next_event(&mut self, terms: &mut Terms, tables: &mut Tables) -> Option<Event<'a>> {
        loop {
            let first = self.waiting.keys().next().copied();
            if let Some(index) = self.next
                && first.is_some_and(|(rank, _)| rank < self.flow.ranks[index])
            {
                self.wait(index, self.here(Vec::new()));
                self.next = None;
            }
            let upcoming = self.next.or(first.map(|(_, index)| index));
            let is_left =
                |header: &mut usize| upcoming.is_none_or(|it| !self.flow.is_within(it, *header));
            if let Some(header) = self.open.pop_if(is_left) {
                return Some(self.end_loop(terms, header));
            }
            let event = match self.next.take() {
                Some(index) => self.step(terms, tables, index),
                None => {
                    let ((_, index), arrivals) = self.waiting.pop_first()?;
                    self.arrive(terms, index, arrivals)
                }
            };
            if event.is_some() {
                return event;
            }
        }
    }

    /// Goes on after an event. Its twin on the other side has the same number.
    pub fn resume(&mut self, event: &Event, number: Term, outputs: Vec<Value>) {
        (self.latest, self.next) = (number, Some(event.index));
        self.events += 1;
        let op = &self.code.ops[event.index];
        let registers = match event.kind {
            Kind::Constant(_) => return self.made.extend(outputs),
            Kind::Loop => self.phis(event.index),
            _ if let Op::Call { into: None, .. } = op => {
                self.next = None;
                return self.end(None, outputs);
            }
            _ => {
                self.next = Some(event.index + 1);
                op.results()
            }
        };
        self.set(&registers, outputs);
    }

    fn end_loop(&mut self, terms: &mut Terms, header: usize) -> Event<'a> {
        if let Some(turn) = self.ending(terms, Some(header)) {
            self.turns.insert(header, turn);
        }
        self.events += 1;
        Event {
            index: header,
            kind: Kind::LoopEnd,
            reach: self.reach(),
            inputs: Vec::new(),
            outputs: Vec::new(),
        }
    }

    /// Notes what holds at the start of each turn of a loop.
    pub fn assume(&mut self, entry: &Reach, invariants: &[Term]) {
        for holds in invariants {
            self.add_fact(entry, entry.events + 1, *holds);
        }
    }

    /// Notes what holds in the last turn of the pure loop that it has just been through.
    pub fn conclude(&mut self, entry: &Reach, holds: Term) {
        self.add_fact(entry, self.events, holds);
        self.record.has_conclusions = true;
    }

    fn add_fact(&mut self, entry: &Reach, events: usize, holds: Term) {
        let path = entry.path.clone();
        self.record.facts.push(Fact {
            checks: entry.checks,
            events,
            claim: Guarded { path, holds },
        });
    }

    /// Once the walk is over: where it returns, and with what values.
    pub fn returning(&mut self, terms: &mut Terms) -> Option<(Reach, Vec<Value>)> {
        self.ending(terms, None)
    }

    fn ending(&mut self, terms: &mut Terms, header: Option<usize>) -> Option<(Reach, Vec<Value>)> {
        let arrival = merge(terms, self.ends.remove(&header)?);
        Some((self.reach_of(arrival.path, arrival.latest), arrival.values))
    }

    fn wait(&mut self, index: usize, arrival: Arrival) {
        let key = (self.flow.ranks[index], index);
        self.waiting.entry(key).or_default().push(arrival);
    }

    /// The registers that a jump to the instruction sets.
    pub fn phis(&self, index: usize) -> Vec<Register> {
        let join = self.code.ops[..index]
            .iter()
            .rfind(|op| matches!(op, Op::Join { target, .. } if *target == index));
        join.map_or(Vec::new(), Op::results)
    }

    pub fn typed(&self, register: Register, value: Value) -> Typed<'a> {
        Typed {
            value,
            ty: self.subject.types.register(self.function, register),
            bounds: self
                .subject
                .bounds
                .of(self.function, Operand::Register(register)),
        }
    }

    fn set(&mut self, registers: &[Register], values: Vec<Value>) {
        for (register, value) in registers.iter().zip(values) {
            self.registers[register.0 as usize] = value;
        }
    }

    fn arrive(
        &mut self,
        terms: &mut Terms,
        index: usize,
        arrivals: Vec<Arrival>,
    ) -> Option<Event<'a>> {
        let Arrival {
            path,
            latest,
            values,
        } = merge(terms, arrivals);
        (self.path, self.latest, self.next) = (path, latest, Some(index));
        let phis = if values.is_empty() {
            Vec::new()
        } else {
            self.phis(index)
        };
        if !self.flow.is_header(index) {
            self.set(&phis, values);
            return None;
        }
        self.open.push(index);
        let inputs: Vec<_> = phis
            .into_iter()
            .zip(values)
            .map(|(phi, value)| self.typed(phi, value))
            .collect();
        Some(Event {
            index,
            kind: Kind::Loop,
            reach: self.reach(),
            outputs: inputs.clone(),
            inputs,
        })
    }

    fn here(&self, values: Vec<Value>) -> Arrival {
        Arrival {
            path: self.path.clone(),
            latest: self.latest,
            values,
        }
    }

    fn end(&mut self, header: Option<usize>, values: Vec<Value>) {
        let arrival = self.here(values);
        self.ends.entry(header).or_default().push(arrival);
    }

    /// Whether a run may get past it.
    pub fn check(&mut self, terms: &Terms, condition: Term) -> bool {
        for holds in terms.conjuncts(condition) {
            match self.decided(terms, holds) {
                TRUE => {}
                FALSE => return false,
                _ => self.record.checks.push(Guarded {
                    path: self.path.clone(),
                    holds,
                }),
            }
        }
        true
    }

    /// The condition, or its value if a test on the path shows it at a glance.
    fn decided(&self, terms: &Terms, condition: Term) -> Term {
        match self
            .path
            .iter()
            .rev()
            .find_map(|test| terms.glance(*test, condition))
        {
            Some(true) => TRUE,
            Some(false) => FALSE,
            None => condition,
        }
    }

    /// No run that is still going reads a `Void`. A path ends at one, and must be shown not to be taken.
    fn step(&mut self, terms: &mut Terms, tables: &mut Tables, index: usize) -> Option<Event<'a>> {
        let op = &self.code.ops[index];
        if self.flow.is_doomed[index] {
            return None;
        }
        let values = match self.operands(terms, tables, index) {
            Ok(values) => values,
            Err(event) => return Some(*event),
        };
        if values.iter().any(|value| matches!(value, Value::Void)) {
            self.dead_ends.push((index, self.reach()));
            return None;
        }
        if let Some(kind) = Kind::of(self.subject, op) {
            return Some(self.event(index, kind, values));
        }
        match op {
            Op::Let(into, compute) => {
                let value = self.compute(terms, *into, compute, &values)?;
                if value.depth() > MAX_DEPTH || terms.is_full() {
                    self.dead_ends.push((index, self.reach()));
                    return None;
                }
                self.registers[into.0 as usize] = value;
                self.next = Some(index + 1);
            }
            Op::Branch { otherwise, .. } => {
                self.branch(terms, values[0].scalar()?, [index + 1, *otherwise])
            }
            Op::Join { target, .. } if *target <= index => self.end(Some(*target), values),
            Op::Join { target, .. } => self.wait(*target, self.here(values)),
            Op::Return(_) => self.end(None, values),
            Op::Print(_) => self.next = Some(index + 1),
            _ => self.dead_ends.push((index, self.reach())),
        }
        None
    }

    fn branch(&mut self, terms: &mut Terms, condition: Term, arms: [usize; 2]) {
        let condition = self.decided(terms, condition);
        let tests = [condition, terms.not(condition)];
        for (arm, other) in [(0, 1), (1, 0)] {
            if tests[arm] == TRUE || self.flow.is_doomed[arms[other]] {
                self.next = self.check(terms, tests[arm]).then_some(arms[arm]);
                return;
            }
        }
        let mut otherwise = self.here(Vec::new());
        otherwise.path.push(tests[1]);
        self.wait(arms[1], otherwise);
        self.path.push(tests[0]);
        self.next = Some(arms[0]);
    }
}

/// Neighbours that part latest merge first, so that the two arms of a branch give back the path that led to it.
fn merge(terms: &mut Terms, mut arrivals: Vec<Arrival>) -> Arrival {
    let shared = |a: &Arrival, b: &Arrival| {
        a.path
            .iter()
            .zip(&b.path)
            .take_while(|(a, b)| a == b)
            .count()
    };
    arrivals.sort_by_cached_key(|arrival| {
        Vec::from_iter(arrival.path.iter().map(|test| terms.literal(*test)))
    });
    while let Some(index) =
        (1..arrivals.len()).max_by_key(|index| shared(&arrivals[index - 1], &arrivals[*index]))
    {
        let second = arrivals.remove(index);
        let first = &mut arrivals[index - 1];
        let shared = shared(first, &second);
        let (own, other) = (first.path.split_off(shared), &second.path[shared..]);
        let (here, there) = (
            terms.all(own.iter().copied()),
            terms.all(other.iter().copied()),
        );
        let is_fork = own
            .first()
            .zip(other.first())
            .is_some_and(|(a, b)| terms.not(*a) == *b);
        let selector = if is_fork { own[0] } else { here };
        first
            .path
            .extend(Some(terms.or(here, there)).filter(|either| *either != TRUE));
        first.latest = terms.ite(selector, first.latest, second.latest);
        for (value, other) in first.values.iter_mut().zip(&second.values) {
            *value = terms.merge(selector, value, other);
        }
    }
    arrivals.remove(0)
}
