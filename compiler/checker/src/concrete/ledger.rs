//! Follows a play by its types, to know which moves the caller may make.

use bils::run::Play;
use bils::{Move, Type, Value};

/// A parameter's type and a result's.
type Signature<'a> = (&'a Type, &'a Type);

pub(super) struct Ledger<'a> {
    /// The functions that the program has handed over, and those that the caller has.
    pub programs: Vec<Signature<'a>>,
    pub callers: Vec<Signature<'a>>,
    /// For each open call, of either party, the type of its answer.
    pub open: Vec<&'a Type>,
}

/// Fails unless the functions are numbered in turn.
fn note_functions<'a>(
    value: &Value,
    ty: &'a Type,
    functions: &mut Vec<Signature<'a>>,
) -> Option<()> {
    match (value, ty) {
        (Value::Function(number), Type::Function(parameter, result)) => {
            (*number == functions.len()).then(|| functions.push((parameter, result)))
        }
        (Value::Tuple(parts), Type::Tuple(types)) => parts
            .iter()
            .zip(types)
            .try_for_each(|(part, ty)| note_functions(part, ty, functions)),
        (Value::List(items), Type::List(ty)) => items
            .iter()
            .try_for_each(|item| note_functions(item, ty, functions)),
        _ => Some(()),
    }
}

impl<'a> Ledger<'a> {
    pub fn new(ty: &'a Type) -> Self {
        Ledger {
            programs: Vec::new(),
            callers: Vec::new(),
            open: vec![ty],
        }
    }

    /// Fails if the move is not allowed.
    pub fn note(&mut self, made: &Move, by_caller: bool) -> Option<()> {
        let (own, others) = if by_caller {
            (&mut self.callers, &self.programs)
        } else {
            (&mut self.programs, &self.callers)
        };
        let ty = match made {
            Move::Return(_) => self.open.pop()?,
            Move::Call { function, .. } => {
                let (parameter, result) = others.get(*function)?;
                self.open.push(result);
                parameter
            }
        };
        made.value()
            .has_type(ty)
            .then(|| note_functions(made.value(), ty, own))?
    }
}

/// Whether each move of the script that the program got to see was allowed.
pub(super) fn is_fair(ty: &Type, script: &[Move], play: &Play) -> bool {
    let mut ledger = Ledger::new(ty);
    play.moves.iter().zip(script).all(|(programs, callers)| {
        ledger
            .note(programs, false)
            .and_then(|()| ledger.note(callers, true))
            .is_some()
    })
}
