//! What one instruction means to a walk: an event, or a value.

use bils::Int;
use bils::code::{Compute, Constant, FunctionId, Op, Operand, Register};
use bils::helper::{ArrayOp, Helper, SeqOp, SizedOp};
use ir::Type;

use super::bounds::Bounds;
use super::subject::Subject;
use super::values::{LONGEST_TUPLE, Typed, as_long_array, fresh, parts, with_length};
use super::walk::{Event, Kind, Tables, Walk};
use crate::symbolic::{Content, Operation, Sequence, Value};
use crate::term::{FALSE, Range, TRUE, Terms, ZERO};

/// A longer constant list of integers is an unknown table, which is the same for the same items.
const LONGEST_LITERAL: usize = 48;

impl<'a> Walk<'a> {
    pub(super) fn event(&self, index: usize, kind: Kind, values: Vec<Value>) -> Event<'a> {
        let (op, subject) = (&self.code.ops[index], self.subject);
        let mut inputs = Vec::new();
        for (position, (operand, value)) in op.operands().into_iter().zip(values).enumerate() {
            let ty = subject
                .types
                .operand(self.function, index, position, operand);
            inputs.push(Typed {
                value,
                ty,
                bounds: subject.bounds.of(self.function, operand),
            });
        }
        let outputs = match (kind, op) {
            (Kind::Call(callee), _) => {
                inputs.remove(0);
                subject.results(callee)
            }
            (_, Op::Call { into: None, .. }) => vec![Typed {
                value: Value::Void,
                ty: subject.types.result(self.function, 0),
                bounds: &Bounds::Any,
            }],
            _ => op
                .results()
                .into_iter()
                .map(|register| self.typed(register, Value::Void))
                .collect(),
        };
        Event {
            index,
            kind,
            reach: self.reach(),
            inputs,
            outputs,
        }
    }

    /// The values of an instruction's operands, unless one of them first needs an event.
    pub(super) fn operands(
        &mut self,
        terms: &mut Terms,
        tables: &mut Tables,
        index: usize,
    ) -> Result<Vec<Value>, Box<Event<'a>>> {
        let mut reader = Reader {
            terms,
            tables,
            subject: self.subject,
            made: self.made.iter(),
        };
        let mut values = Vec::new();
        for (position, operand) in self.code.ops[index].operands().into_iter().enumerate() {
            values.push(match operand {
                _ if self.subject.calls.callee(operand).is_some() => Value::Unit,
                Operand::Register(register) => self.registers[register.0 as usize].clone(),
                Operand::Capture(capture) => self.captures[capture as usize].clone(),
                Operand::Constant(constant) => {
                    let ty = self
                        .subject
                        .types
                        .operand(self.function, index, position, operand);
                    reader.constant(constant, ty).map_err(|function| {
                        let outputs = vec![Typed {
                            value: Value::Void,
                            ty: &Type::Function,
                            bounds: &Bounds::Any,
                        }];
                        Box::new(Event {
                            index,
                            kind: Kind::Constant(function),
                            reach: self.reach(),
                            inputs: Vec::new(),
                            outputs,
                        })
                    })?
                }
                Operand::Myself => unreachable!("a subject has been specialised"),
            });
        }
        self.made.clear();
        Ok(values)
    }

    /// Nothing if no run gets past it.
    pub(super) fn compute(
        &mut self,
        terms: &mut Terms,
        into: Register,
        compute: &Compute,
        values: &[Value],
    ) -> Option<Value> {
        let types = &self.subject.types;
        let is_long = as_long_array(types.register(self.function, into)).is_some();
        let is_list = values
            .first()
            .is_some_and(|value| value.sequence().is_some());
        let mut operation = Operation {
            terms,
            requirements: Vec::new(),
        };
        let [a, b, c] = [0, 1, 2].map(|position| &values[position.min(values.len() - 1)]);
        let on_list = |operation: &mut Operation, op, index: &Value, item| {
            operation.helper(Helper::Seq(op), [a, index, item])
        };
        let result = match *compute {
            Compute::Tuple(_) if is_long => {
                Some(Value::Sequence(operation.terms.list(values.to_vec())))
            }
            Compute::Project(_, index) if is_list => {
                let index = Value::Scalar(operation.terms.int(index));
                on_list(&mut operation, SeqOp::Get, &index, b)
            }
            Compute::Update(_, index, _) if is_long => {
                let index = Value::Scalar(operation.terms.int(index));
                on_list(&mut operation, SeqOp::Set, &index, b)
            }
            Compute::Helper(Helper::Array(op, length), _) if length > LONGEST_TUPLE => {
                let length = operation.terms.int(length);
                match op {
                    ArrayOp::Get => on_list(&mut operation, SeqOp::Get, b, c),
                    ArrayOp::Set => on_list(&mut operation, SeqOp::Set, b, c),
                    ArrayOp::Repeat => Some(Value::Sequence(Sequence::new(
                        length,
                        Content::Repeated(a.clone()),
                    ))),
                    _ => {
                        let list = a.sequence()?;
                        operation
                            .requirements
                            .push(operation.terms.equal(list.length, length));
                        Some(with_length(list, length))
                    }
                }
            }
            // Written out item by item, it would make each later write as long as the list.
            Compute::Helper(Helper::Seq(SeqOp::Repeat), _) => {
                let (terms, count) = (&mut *operation.terms, b.scalar()?);
                let is_negative = if self.is_within(compute, 1, &Range::NATURAL) {
                    FALSE
                } else {
                    terms.is_negative(count)
                };
                let length = terms.ite(is_negative, ZERO, count);
                Some(Value::Sequence(Sequence::new(
                    length,
                    Content::Repeated(a.clone()),
                )))
            }
            Compute::Helper(Helper::Sized(SizedOp::Wrap, width), _)
                if self.is_within(compute, 0, &Range::new(width.least(), width.greatest())) =>
            {
                Some(a.clone())
            }
            _ => operation.pure(compute, values),
        };
        let requirements = operation.requirements;
        requirements
            .into_iter()
            .all(|requirement| self.check(terms, requirement))
            .then_some(result?)
    }

    fn is_within(&self, compute: &Compute, position: usize, range: &Range) -> bool {
        let known = self
            .subject
            .bounds
            .of(self.function, compute.operands()[position])
            .range();
        known.meet(range) == known
    }
}

struct Reader<'a> {
    terms: &'a mut Terms,
    tables: &'a mut Tables,
    subject: &'a Subject,
    made: std::slice::Iter<'a, Value>,
}

impl Reader<'_> {
    /// The error is the first function in it that has not been made yet.
    fn constant(&mut self, index: u32, ty: &Type) -> Result<Value, FunctionId> {
        let constants = &self.subject.program.constants;
        Ok(match (&constants[index as usize], ty) {
            (Constant::Unit, _) => Value::Unit,
            (Constant::Bool(value), _) => Value::Scalar(if *value { TRUE } else { FALSE }),
            (Constant::Int(value), _) => Value::Scalar(self.terms.int(value.clone())),
            (Constant::Function(function), _) => self.made.next().cloned().ok_or(*function)?,
            (Constant::Tuple(all), _) if let Some(types) = parts(ty) => Value::Tuple(
                all.iter()
                    .zip(types)
                    .map(|(part, ty)| self.constant(*part, ty))
                    .collect::<Result<_, _>>()?,
            ),
            (
                Constant::Tuple(all) | Constant::List(all),
                Type::List(item) | Type::Array(item, _),
            ) => {
                let number = |item: &u32| {
                    if let Constant::Int(value) = &constants[*item as usize] {
                        Some(value.clone())
                    } else {
                        None
                    }
                };
                match all.iter().map(number).collect::<Option<Vec<_>>>() {
                    Some(numbers) if numbers.len() > LONGEST_LITERAL => self.table(numbers),
                    _ => {
                        let items = all
                            .iter()
                            .map(|part| self.constant(*part, item))
                            .collect::<Result<_, _>>()?;
                        Value::Sequence(self.terms.list(items))
                    }
                }
            }
            _ => unreachable!("a constant has the type of its form"),
        })
    }

    fn table(&mut self, numbers: Vec<Int>) -> Value {
        let terms = &mut *self.terms;
        let table = self.tables.entry(numbers).or_insert_with_key(|numbers| {
            let range = Range {
                low: numbers.iter().min().cloned(),
                high: numbers.iter().max().cloned(),
            };
            fresh(
                terms,
                &Type::Array(Type::Int.into(), numbers.len()),
                &Bounds::Items(Bounds::Int(range).into()),
            )
        });
        table.clone()
    }
}
