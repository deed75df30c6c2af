//! What a function cannot see of an argument.
//!
//! One that begins `let Some(node) = link else { return }` reads nothing more of a `None`. So two calls need not agree on the
//! place of its payload, where `as_deref` puts a 0 and the caller's own `None` may hold anything.

use bils::code::{Compute, Constant, FunctionId, Op, Operand};
use bils::{BinaryOp, Int, Program};
use ir::Liveness;

use super::bounds::{Analysis, Bounds};
use crate::symbolic::Value;
use crate::term::{FALSE, ONE, Range, Sort, Terms, ZERO};

/// A test of a parameter's first part, in one arm of which that parameter is dead.
pub(super) struct Mask {
    pub parameter: usize,
    tag: Int,
    /// Whether that is the arm in which the part equals the tag.
    is_dead_if_equal: bool,
    /// Of the parameter, and of what stands in for it.
    pub bounds: Bounds,
}

impl Mask {
    /// If the function begins with such a test.
    pub fn of(program: &Program, analysis: &Analysis, function: FunctionId) -> Option<Mask> {
        let code = program.code(function);
        let [
            Op::Join {
                target: 1,
                ref moves,
            },
            Op::Let(part, Compute::Project(Operand::Register(whole), 0)),
            Op::Let(test, Compute::Binary(BinaryOp::Equal, tested, Operand::Constant(tag))),
            Op::Branch {
                condition,
                otherwise,
            },
            ..,
        ] = code.ops[..]
        else {
            return None;
        };
        let Constant::Int(tag) = &program.constants[tag as usize] else {
            return None;
        };
        let is_loop = code.ops[1..]
            .iter()
            .any(|op| matches!(op, Op::Join { target: 1, .. }));
        if is_loop
            || !moves.is_empty()
            || whole.0 >= code.parameters
            || [tested, condition] != [part, test].map(Operand::Register)
        {
            return None;
        }
        let liveness = Liveness::new(code);
        let is_dead =
            |arm| !liveness.is_live_before(arm, whole) && !liveness.is_live_before(arm, part);
        let is_dead_if_equal = is_dead(4);
        let blank = Range::new(0, 1).hull(&Range::point(tag.clone()));
        (is_dead_if_equal || is_dead(otherwise)).then(|| Mask {
            bounds: analysis
                .of(function, Operand::Register(whole))
                .widened(&blank),
            parameter: whole.0 as usize,
            tag: tag.clone(),
            is_dead_if_equal,
        })
    }

    /// An argument for which the function does the same. All that take the dead arm become one.
    pub fn apply(&self, terms: &mut Terms, argument: &Value) -> Option<Value> {
        let (actual, tag) = (argument.parts()?[0].scalar()?, terms.int(self.tag.clone()));
        if !argument.is_flat() {
            return None;
        }
        let blank = argument.map_scalars(&mut |it| {
            if terms.sort(it) == Sort::Bool {
                FALSE
            } else {
                ZERO
            }
        });
        let (mut parts, is_equal) = (blank.parts()?.to_vec(), terms.equal(actual, tag));
        let another_tag = if self.tag.is_zero() { ONE } else { ZERO };
        let (is_dead, dead_tag) = if self.is_dead_if_equal {
            (is_equal, tag)
        } else {
            (terms.not(is_equal), another_tag)
        };
        parts[0] = Value::Scalar(dead_tag);
        Some(terms.merge(is_dead, &Value::pack(parts), argument))
    }
}
