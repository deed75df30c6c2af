//! The operations on which the library is built.

use bils::helper::{ArrayOp, Helper, SeqOp, SizedOp};
use bils::{Expr, Stop};
use front::tree::{self, ExprKind as Rust};
use front::ty::Ty;

use super::place::Path;
use super::{Lowering, Place};
use crate::context::{note, width};
use crate::term;

/// The text of an argument that is a string literal.
fn literal_text(mut expr: &tree::Expr) -> &str {
    loop {
        match &expr.kind {
            Rust::Str(text) => return text,
            Rust::Borrow(_, inner) | Rust::Deref(inner) => expr = inner,
            _ => return "something that std does not specify",
        }
    }
}

/// The array that an argument is a slice of.
fn whole_array(expr: &tree::Expr) -> Option<&tree::Expr> {
    match &expr.kind {
        Rust::Unsize(array) => Some(array),
        Rust::Borrow(false, inner) | Rust::Deref(inner) => whole_array(inner),
        _ => None,
    }
}

impl Lowering<'_, '_> {
    pub(super) fn intrinsic(
        &mut self,
        name: &str,
        types: &[Ty],
        arguments: &[tree::Expr],
        result: &Ty,
    ) -> Expr {
        match name {
            "open_choice" => {
                note(
                    &mut self.context.findings.open_choices,
                    literal_text(&arguments[0]),
                );
                note(
                    &mut self.context.findings.hobbit_limits,
                    "Hobbit sees one of the behaviours that std leaves open",
                );
                return self.context.call(Helper::OpenChoice, Vec::new());
            }
            "undefined" => {
                note(
                    &mut self.context.findings.hobbit_limits,
                    "Hobbit takes undefined behaviour for a panic",
                );
                return self.bot(Stop::Undefined, literal_text(&arguments[0]));
            }
            "seq_len"
                if let Some(array) = whole_array(&arguments[0])
                    && let Some(length) = array.ty.inner().array_length() =>
            {
                self.effect(array);
                return term::int(length);
            }
            _ => {}
        }
        let mut operands = self.operands(arguments);
        if let Some((op, _)) = SizedOp::NAMES.into_iter().find(|(_, own)| *own == name)
            && let Some(int) = types[0].as_int()
        {
            return self.context.sized(op, width(int), operands);
        }
        let op = match name {
            "retype" => return term::pack(operands),
            "filler" => return self.filler(result),
            "alloc" => {
                let place = self.location("cell", term::pack(operands));
                return self.borrow_mutably(place);
            }
            "shared" => {
                self.context.shared.1 = Some(self.filler(&types[0]));
                return self.borrow_mutably(Place::Ref(self.context.shared.0.clone()));
            }
            "print" => {
                let (text, printed) = (
                    self.named("text", term::pack(operands)),
                    self.context.printed.clone(),
                );
                return term::assign(
                    &printed,
                    self.context.call_for(
                        Helper::Seq(SeqOp::Append),
                        bils::Type::Int,
                        vec![term::deref(&printed), text],
                    ),
                );
            }
            "seq_empty" => return term::nil(),
            "seq_to_array" => return self.on_array(result, ArrayOp::FromSeq, operands),
            "seq_slice_mut" => {
                let whole = self.pinned(Place::Behind(operands.remove(0)));
                let [start, end] = operands.try_into().expect("a slice has two ends");
                return self.borrow_mutably(whole.within(Path::Slice {
                    element: types[0].clone(),
                    start,
                    end,
                    is_in_bounds: false,
                }));
            }
            "seq_len" => SeqOp::Len,
            "seq_push" => SeqOp::Push,
            "seq_append" => SeqOp::Append,
            "seq_repeat" => SeqOp::Repeat,
            "seq_slice" => SeqOp::Slice,
            _ => {
                self.refuse(format_args!("the intrinsic `{name}`"));
                return term::unit();
            }
        };
        self.context.seq(op, &types[0], operands)
    }
}
