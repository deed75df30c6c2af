//! Recognises a helper by its definition, and makes it one instruction where it can be.

use super::{Bound, Lowering};
use crate::code::{Compute, Constant, Op, Operand};
use crate::helper::{ArrayOp, FloatOp, Helper, SeqOp, ZERO};
use crate::{Function, Int, Name, StepKind};

/// Longer arrays are handled by their helpers' definitions, which are not worth generating to compare.
const LONGEST_RECOGNISED_ARRAY: usize = 1 << 16;

impl Lowering {
    /// The helper that this function is: the same text, in which each free name means what it should.
    pub(super) fn recognise(&self, name: &str, function: &Function) -> Option<Helper> {
        let helper = Helper::named(name)?;
        if matches!(helper, Helper::Array(_, length) if length > LONGEST_RECOGNISED_ARRAY) {
            return None;
        }
        let meaning = |free: &str| match self.scopes.get(free)? {
            Bound::Operand(_, operand) => Some(operand),
            Bound::Literal(_) => None,
        };
        let is_genuine = |callee: Helper| {
            meaning(&callee.name()).and_then(|operand| self.helper_of(operand)) == Some(callee)
        };
        let has_zero = meaning(ZERO).and_then(|operand| self.constant_of(operand))
            == Some(&Constant::Int(Int::ZERO));
        let means_the_same =
            helper.callees().into_iter().all(is_genuine) && (has_zero || !helper.reads_zero());
        let StepKind::LetFun {
            function: defined, ..
        } = helper.definition().kind
        else {
            return None;
        };
        (means_the_same && *function == defined).then_some(helper)
    }

    pub(super) fn helper(&mut self, name: &Name, helper: Helper, function: &Function) -> Operand {
        let id = self.functions.len();
        let operand = if runs_in_one_step(helper) {
            let argument = self.open(Some(name));
            let operands = self.unpack(helper, argument);
            let result = self.compute(Compute::Helper(helper, operands));
            self.emit(Op::Return(vec![result]));
            self.close()
        } else {
            self.function(Some(name), false, function)
        };
        self.functions[id].helper = Some(helper);
        operand
    }
}

pub(super) fn runs_in_one_step(helper: Helper) -> bool {
    !matches!(
        helper,
        Helper::Array(ArrayOp::All, _)
            | Helper::Seq(SeqOp::All | SeqOp::Map)
            | Helper::Find(_)
            | Helper::Alike(_)
            | Helper::HashSeed
            | Helper::FastPath
            | Helper::IsUtf8
            | Helper::Float(FloatOp::Support(_), _)
    )
}
