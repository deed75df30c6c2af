//! The operations on which the library is built.

use bils::helper::{ArrayOp, Helper, Key, SeqOp, SizedOp, Table};
use bils::{BinaryOp, Expr, ExprKind, Stop};
use front::tree::{self, ExprKind as Rust, Intrinsic, UnicodeTable};
use front::ty::Ty;

use super::place::Path;
use super::{Lowering, Place};
use crate::context::texts::Texts;
use crate::context::{format, note, width};
use crate::{Chooser, Role, rules, term};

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

fn is_written_out(list: &Expr, texts: &Texts) -> bool {
    match &list.kind {
        ExprKind::Binary(BinaryOp::Cons, _, rest) => is_written_out(rest, texts),
        ExprKind::Var(name) => texts.has(name),
        kind => *kind == ExprKind::Nil,
    }
}

fn unicode(table: UnicodeTable) -> Table {
    match table {
        UnicodeTable::Alphabetic => Table::Alphabetic,
        UnicodeTable::Numeric => Table::Numeric,
        UnicodeTable::Lowercase => Table::Lowercase,
        UnicodeTable::Uppercase => Table::Uppercase,
        UnicodeTable::Cased => Table::Cased,
        UnicodeTable::CaseIgnorable => Table::CaseIgnorable,
        UnicodeTable::Printable => Table::Printable,
        UnicodeTable::PrintableAlone => Table::PrintableAlone,
        UnicodeTable::Lower1 => Table::Lower1,
        UnicodeTable::Lower2 => Table::Lower2,
        UnicodeTable::Upper1 => Table::Upper1,
        UnicodeTable::Upper2 => Table::Upper2,
        UnicodeTable::Upper3 => Table::Upper3,
    }
}

impl Lowering<'_, '_> {
    pub(super) fn intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        types: &[Ty],
        arguments: &[tree::Expr],
        result: &Ty,
    ) -> Expr {
        match intrinsic {
            Intrinsic::OpenChoice | Intrinsic::LocalChoice | Intrinsic::Forgotten => {
                note(
                    &mut self.context.findings.open_choices,
                    literal_text(&arguments[0]),
                );
                note(
                    &mut self.context.findings.hobbit_limits,
                    "Hobbit sees one of the behaviours that std leaves open",
                );
                let chooser = match intrinsic {
                    Intrinsic::LocalChoice => Chooser::Local,
                    Intrinsic::Forgotten => Chooser::History,
                    _ => Chooser::Code,
                };
                let role = Role::OpenChoice(literal_text(&arguments[0]).into(), chooser);
                return Expr {
                    mark: self.context.mark(None, role, &rules::LIBRARY),
                    ..self.context.call(Helper::OpenChoice, Vec::new())
                };
            }
            Intrinsic::Undefined => {
                note(
                    &mut self.context.findings.hobbit_limits,
                    "Hobbit takes undefined behaviour for a panic",
                );
                return self.bot(Stop::Undefined, literal_text(&arguments[0]));
            }
            Intrinsic::StaticPlace => {
                let place = self.static_place(&arguments[0]);
                return self.borrow_mutably(place);
            }
            Intrinsic::SeqLen
                if let Some(array) = whole_array(&arguments[0])
                    && let Some(length) = array.ty.inner().array_length() =>
            {
                self.effect(array);
                return term::int(length);
            }
            _ => {}
        }
        let mut operands = self.operands(arguments);
        let mut sized = |op| {
            let int = types[0].as_int().expect("the operands are integers");
            self.context
                .sized(op, width(int), std::mem::take(&mut operands))
        };
        let op = match intrinsic {
            Intrinsic::WrappingAdd => return sized(SizedOp::WrappingAdd),
            Intrinsic::WrappingSub => return sized(SizedOp::WrappingSub),
            Intrinsic::WrappingMul => return sized(SizedOp::WrappingMul),
            Intrinsic::WrappingShl => return sized(SizedOp::WrappingShl),
            Intrinsic::WrappingShr => return sized(SizedOp::WrappingShr),
            Intrinsic::AddFits => return sized(SizedOp::AddFits),
            Intrinsic::SubFits => return sized(SizedOp::SubFits),
            Intrinsic::MulFits => return sized(SizedOp::MulFits),
            Intrinsic::CountOnes => return sized(SizedOp::CountOnes),
            Intrinsic::LeadingZeros => return sized(SizedOp::LeadingZeros),
            Intrinsic::TrailingZeros => return sized(SizedOp::TrailingZeros),
            Intrinsic::Float(function) => {
                let float = types[0].as_float().expect("the first type is a float");
                return self.on_floats(super::float::operation(function), format(float), operands);
            }
            Intrinsic::Unicode(table) => {
                note(
                    &mut self.context.findings.hobbit_limits,
                    "Hobbit has no tables of Unicode, and takes a look-up past U+00FF for a panic",
                );
                return self.context.call(Helper::Unicode(unicode(table)), operands);
            }
            Intrinsic::WithDigit => {
                let [number, digit] = operands.try_into().expect("it has two operands");
                let shifted = term::binary(BinaryOp::Multiply, number, term::int(10));
                return term::binary(BinaryOp::Add, shifted, digit);
            }
            Intrinsic::Retype => return term::pack(operands),
            Intrinsic::Filler => return self.zero(result),
            Intrinsic::Alloc => {
                let place = self.location("cell", term::pack(operands));
                return self.borrow_mutably(place);
            }
            Intrinsic::Shared => {
                self.context.shared.1 = Some(self.filler(&types[0]));
                return self.borrow_mutably(Place::Ref(self.context.shared.0.clone()));
            }
            Intrinsic::AllCells
            | Intrinsic::AddCell
            | Intrinsic::AllRefCells
            | Intrinsic::AddRefCell
            | Intrinsic::AllAllocations
            | Intrinsic::AddAllocation
            | Intrinsic::AllCounts
            | Intrinsic::AddCounts => return self.on_store(intrinsic, types, operands),
            Intrinsic::Print => {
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
            Intrinsic::OpenLength => return self.declared_length(&types[0]),
            Intrinsic::SeqEmpty => return term::nil(),
            Intrinsic::SeqToArray => return self.on_array(result, ArrayOp::FromSeq, operands),
            Intrinsic::SeqSliceMut => {
                let whole = self.pinned(Place::Behind(operands.remove(0)));
                let [start, end] = operands.try_into().expect("a slice has two ends");
                return self.borrow_mutably(whole.within(Path::Slice {
                    element: types[0].clone(),
                    start,
                    end,
                    is_in_bounds: false,
                }));
            }
            Intrinsic::SeqFind => {
                let layouts = &self.context.layouts;
                let key =
                    Key::new(&layouts.bils_type(&types[0])).expect("a plain key holds no function");
                let value = layouts.bils_type(&types[1]);
                return self.context.call_for(Helper::Find(key), value, operands);
            }
            Intrinsic::HashSeed => {
                let seed = self.context.layouts.bils_type(&types[0]);
                return self.context.call_for(Helper::HashSeed, seed, operands);
            }
            Intrinsic::FastPath => return self.context.call(Helper::FastPath, operands),
            Intrinsic::AreAlike => return self.are_alike(&types[0], operands),
            Intrinsic::SeqInsert => SeqOp::Insert,
            Intrinsic::SeqRemove => SeqOp::Remove,
            // A literal is no window on another list.
            Intrinsic::SeqCopy if is_written_out(&operands[0], &self.context.texts) => {
                return term::pack(operands);
            }
            Intrinsic::SeqCopy => SeqOp::Copy,
            Intrinsic::SeqLen => SeqOp::Len,
            Intrinsic::SeqPush => SeqOp::Push,
            Intrinsic::SeqAppend => SeqOp::Append,
            Intrinsic::SeqRepeat => SeqOp::Repeat,
            Intrinsic::SeqSlice => SeqOp::Slice,
            Intrinsic::OpenChoice
            | Intrinsic::LocalChoice
            | Intrinsic::Forgotten
            | Intrinsic::Undefined
            | Intrinsic::StaticPlace => {
                unreachable!("those do not evaluate their operands, and are done above")
            }
        };
        self.context.seq(op, &types[0], operands)
    }

    fn are_alike(&mut self, ty: &Ty, operands: Vec<Expr>) -> Expr {
        let layouts = &self.context.layouts;
        match Key::new(&layouts.bils_type(ty)) {
            Some(key) if !ty.is_scalar() && !layouts.holds_node(ty) => {
                self.context.call(Helper::Alike(key), operands)
            }
            _ if ty.is_scalar() => {
                let [one, other] = operands.try_into().expect("it has two operands");
                term::equal(one, other)
            }
            _ => term::boolean(false),
        }
    }
}
