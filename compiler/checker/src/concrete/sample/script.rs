//! Scripts, and how a changed one is made to fit what a program does.
//!
//! After a change the program may make other callbacks, or hand over other functions. So a changed script is only a
//! sketch. One side leads a play of it: moves that no longer fit are left out, and answers that are missing are made up.

use std::rc::Rc;

use bils::{Move, Value};
use run::Machine;

use super::draw::Generator;
use super::space::{Node, Signature, size};
use crate::concrete::callers_move;

/// How many callbacks are answered beyond those that the size of a sketch explains.
const SPARE_ANSWERS: usize = 1000;

/// What a move was made for.
#[derive(Clone)]
pub(super) struct Role {
    pub node: Rc<Node>,
    /// How many calls were open.
    depth: usize,
}

#[derive(Clone, Default)]
pub(super) struct Script {
    pub moves: Vec<Move>,
    /// One for each move.
    pub roles: Vec<Role>,
}

impl Script {
    /// A call of the program itself.
    pub fn call(parameter: &Rc<Node>, argument: Value) -> Script {
        Script {
            moves: vec![callers_move(Some(0), argument)],
            roles: vec![Role {
                node: parameter.clone(),
                depth: 0,
            }],
        }
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn size(&self) -> usize {
        self.moves.iter().map(|made| size(made.value())).sum()
    }

    /// The value of each move.
    pub fn values(&mut self) -> impl Iterator<Item = (&Node, &mut Value)> {
        let values = self.moves.iter_mut().map(value_of);
        self.roles.iter().map(|role| &*role.node).zip(values)
    }

    pub fn part(&self, range: std::ops::Range<usize>) -> Script {
        Script {
            moves: self.moves[range.clone()].to_vec(),
            roles: self.roles[range].to_vec(),
        }
    }

    /// Puts `times` copies of another in the place of these moves.
    pub fn splice(&mut self, range: std::ops::Range<usize>, other: &Script, times: usize) {
        let count = other.len() * times;
        self.moves.splice(
            range.clone(),
            other.moves.iter().cycle().take(count).cloned(),
        );
        self.roles
            .splice(range, other.roles.iter().cycle().take(count).cloned());
    }
}

pub(super) fn value_of(made: &mut Move) -> &mut Value {
    let (Move::Call {
        argument: value, ..
    }
    | Move::Return(value)) = made;
    value
}

#[derive(Default)]
pub(super) struct Sketch {
    pub script: Script,
    /// How many calls are to be made up, and before which move.
    pub new_calls: usize,
    pub place: usize,
}

impl From<Script> for Sketch {
    fn from(script: Script) -> Sketch {
        Sketch {
            script,
            ..Sketch::default()
        }
    }
}

/// What the game asks of a script.
pub(super) struct Rules {
    pub program: Rc<Node>,
    /// Whether a second call of the program shows nothing that a first could not.
    pub is_stateless: bool,
    /// Whether a script counts only as far as it leaves no call open.
    pub must_finish: bool,
}

/// The state of a play, as in [`crate::concrete::ledger`].
struct Position {
    programs: Vec<Signature>,
    callers: Vec<Signature>,
    /// For each open call, of either party, the node of its answer.
    open: Vec<Rc<Node>>,
}

impl Position {
    /// Numbers the functions of the move in turn. Fails if it is not allowed.
    fn note(&mut self, made: &mut Move, by_caller: bool) -> Option<()> {
        let (own, others) = if by_caller {
            (&mut self.callers, &self.programs)
        } else {
            (&mut self.programs, &self.callers)
        };
        let node = match made {
            Move::Return(_) => self.open.pop()?,
            Move::Call { function, .. } => {
                let Signature { parameter, result } = others.get(*function)?.clone();
                self.open.push(result);
                parameter
            }
        };
        node.visit_functions(value_of(made), &mut |signature, function| {
            *function = Value::Function(own.len());
            own.push(signature.clone());
        });
        Some(())
    }

    /// The node of the value that the caller would have to give.
    fn node_for(&self, function: Option<usize>) -> Option<&Rc<Node>> {
        match function {
            Some(function) => Some(&self.programs.get(function)?.parameter),
            None => self.open.last(),
        }
    }
}

impl Generator {
    /// Gives as much of the play as can show a difference.
    pub fn lead(
        &mut self,
        rules: &Rules,
        sketch: Sketch,
        leader: &mut Machine,
        fuel: u64,
    ) -> Option<Script> {
        let Sketch {
            script: planned,
            mut new_calls,
            place,
        } = sketch;
        let longest = 4 * planned.size() + SPARE_ANSWERS;
        // Some differences show only when many calls are open at once, or when a callback keeps to one answer.
        let (always_nests, is_steady) = (self.one_in(4), self.one_in(2));
        let mut planned = planned
            .moves
            .into_iter()
            .zip(planned.roles)
            .enumerate()
            .peekable();
        let mut position = Position {
            programs: Vec::new(),
            callers: Vec::new(),
            open: vec![rules.program.clone()],
        };
        let (mut script, mut finished) = (Script::default(), 0);
        let mut reply = leader.start(&[], fuel);
        while let Ok(made) = &mut reply {
            position.note(made, false)?;
            let depth = position.open.len();
            if depth == 0 {
                finished = script.len();
            }
            let first = usize::from(rules.is_stateless && script.len() > 0);
            let is_stale = |(made, role): &(Move, Role)| {
                let function = if let Move::Call { function, .. } = made {
                    Some(*function)
                } else {
                    None
                };
                let fits = position
                    .node_for(function)
                    .is_some_and(|it| Rc::ptr_eq(it, &role.node));
                role.depth >= depth && (!fits || function.is_some_and(|it| it < first))
            };
            let improvises =
                new_calls > 0 && planned.peek().is_none_or(|(index, _)| *index >= place);
            while !improvises && planned.next_if(|(_, step)| is_stale(step)).is_some() {}
            let step = planned.next_if(|(_, (_, role))| !improvises && role.depth >= depth);
            let (mut made, node) = match step {
                Some((_, (made, role))) => (made, role.node),
                None => {
                    let known = first..position.programs.len();
                    let calls = improvises
                        && !known.is_empty()
                        && (depth == 0 || always_nests || self.one_in(2));
                    let function =
                        calls.then(|| self.rng().usize(known.clone()).max(self.rng().usize(known)));
                    new_calls -= usize::from(calls);
                    let Some(node) = position.node_for(function).cloned() else {
                        break;
                    };
                    let earlier = script
                        .roles
                        .iter()
                        .rev()
                        .take(4)
                        .position(|it| Rc::ptr_eq(&it.node, &node));
                    let value = match earlier {
                        Some(age) if is_steady && !calls => {
                            script.moves[script.len() - 1 - age].value().clone()
                        }
                        _ => self.valid(&node),
                    };
                    (callers_move(function, value), node)
                }
            };
            if script.len() >= longest {
                break;
            }
            position.note(&mut made, true)?;
            reply = leader.answer(&made);
            script.moves.push(made);
            script.roles.push(Role { node, depth });
        }
        if rules.must_finish && !reply.is_err_and(|halt| halt.is_undefined()) {
            script.splice(finished..script.len(), &Script::default(), 0);
        }
        Some(script)
    }

    /// A new value that needs no repair.
    pub fn valid(&mut self, node: &Node) -> Value {
        let mut value = self.value(node);
        self.repair(node, &mut value);
        value
    }
}
