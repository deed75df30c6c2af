//! Helpers that walk over a list, answered at once for a table of any length.

use bils::helper::{Helper, SeqOp};
use rustc_hash::FxHashSet;

use super::evaluate::Evaluator;
use super::{Action, Content, Heap, Limits, Output, Sequence, Thread, Value, World, respond};
use crate::clock::Exhausted;
use crate::term::{Bounds, Sort, TRUE, Term, ZERO};

/// That every row passes a test: the probes, the offset, the length, and the test on the probes.
pub(crate) type Claim = (Vec<Term>, Term, Term, Term);

#[derive(Clone)]
pub(crate) struct QuantifiedFact {
    pub holds: Term,
    /// The ranges that the columns then have.
    pub columns: Bounds,
}

impl Evaluator<'_, '_> {
    /// Nothing if the call has to run as it is defined.
    pub fn on_whole_table(
        &mut self,
        helper: Option<Helper>,
        argument: &Value,
    ) -> Result<Option<Value>, Exhausted> {
        Ok(match helper {
            Some(Helper::Seq(SeqOp::All)) => self.law(argument)?.map(Value::Scalar),
            Some(Helper::Seq(SeqOp::Map)) => self.unchanged(argument)?,
            Some(Helper::IsUtf8) => self.validity(argument).map(Value::Scalar),
            _ => None,
        })
    }

    /// What the function always returns. One that captures nothing can write no cell and call no callback.
    fn try_on(&mut self, function: &Value, row: &Value) -> Result<Option<Value>, Exhausted> {
        if !matches!(function, Value::Closure(closure) if closure.captures.is_empty()) {
            return Ok(None);
        }
        let thread = Thread::new(Action::Call(function.clone(), row.clone()), Heap::Empty);
        let limits = Limits {
            pauses: FxHashSet::default(),
            ..self.limits.clone()
        };
        Ok(
            match &respond(self.world, self.program, thread, &limits, self.clock)?.threads[..] {
                [
                    (
                        TRUE,
                        Thread {
                            action: Action::Return(result),
                            output: Output(None),
                            ..
                        },
                    ),
                ] => Some(result.clone()),
                _ => None,
            },
        )
    }

    /// For `seq_map (change, table)`: the table, if `change` only copies.
    fn unchanged(&mut self, argument: &Value) -> Result<Option<Value>, Exhausted> {
        let Some([change, whole]) = argument.parts() else {
            return Ok(None);
        };
        let Some(list) = whole.sequence().filter(|list| list.table().is_some()) else {
            return Ok(None);
        };
        let index = self.world.terms.unknown(Sort::Int);
        let row = self.world.terms.item(list, index);
        Ok(self
            .try_on(change, &row)?
            .filter(|result| is_copy(result, &row))
            .map(|_| whole.clone()))
    }

    /// For `is_utf8 table`: an unknown that stands for the answer, and is the same for the same bytes.
    fn validity(&mut self, bytes: &Value) -> Option<Term> {
        let (
            World {
                terms, valid_texts, ..
            },
            bytes,
        ) = (&mut *self.world, bytes.sequence()?);
        let (row, offset) = bytes.table()?;
        Some(
            *valid_texts
                .entry([row.scalar()?, offset, bytes.length])
                .or_insert_with(|| terms.unknown(Sort::Bool)),
        )
    }

    /// For `seq_all (test, table)`: an unknown that stands for the answer, and is the same for the same test.
    fn law(&mut self, argument: &Value) -> Result<Option<Term>, Exhausted> {
        let Some([test, Value::Sequence(sequence)]) = argument.parts() else {
            return Ok(None);
        };
        let Content::Table(row, offset) = &sequence.content else {
            return Ok(None);
        };
        if !row.is_flat() {
            return self.nested_law(test, sequence);
        }
        let World { terms, probes, .. } = &mut *self.world;
        let probe = row.map_scalars(&mut |column| {
            *probes
                .entry(column)
                .or_insert_with(|| terms.unknown(terms.sort(column)))
        });
        let Some(passes) = self
            .try_on(test, &probe)?
            .and_then(|result| result.scalar())
        else {
            return Ok(None);
        };
        let World { terms, laws, .. } = &mut *self.world;
        if terms.value(passes).is_some() {
            let is_empty = terms.at_most(sequence.length, ZERO);
            return Ok(Some(terms.or(passes, is_empty)));
        }
        let bounds = terms.bounds(passes).unwrap_or_default();
        let pairs = row.scalars().into_iter().zip(probe.scalars());
        let mut columns = Bounds::new();
        columns.extend(
            pairs.filter_map(|(column, probe)| Some((column, bounds.get(&probe)?.clone()))),
        );
        let claim = (probe.scalars(), *offset, sequence.length, passes);
        Ok(Some(
            laws.entry(claim)
                .or_insert_with(|| QuantifiedFact {
                    holds: terms.unknown(Sort::Bool),
                    columns,
                })
                .holds,
        ))
    }

    /// The same for a table whose rows hold lists. It gives no ranges.
    fn nested_law(&mut self, test: &Value, list: &Sequence) -> Result<Option<Term>, Exhausted> {
        let Some((row, offset)) = list.table() else {
            return Ok(None);
        };
        let World {
            terms, any_index, ..
        } = &mut *self.world;
        let index = *any_index
            .entry(row.scalars())
            .or_insert_with(|| terms.unknown(Sort::Int));
        let probe = terms.item(list, index);
        let Some(passes) = self
            .try_on(test, &probe)?
            .and_then(|result| result.scalar())
        else {
            return Ok(None);
        };
        let World { terms, laws, .. } = &mut *self.world;
        let law = laws.entry((row.scalars(), offset, list.length, passes));
        Ok(Some(
            law.or_insert_with(|| QuantifiedFact {
                holds: terms.unknown(Sort::Bool),
                columns: Bounds::new(),
            })
            .holds,
        ))
    }
}

fn is_copy(copy: &Value, original: &Value) -> bool {
    match copy.parts().zip(original.parts()) {
        Some((a, b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_copy(a, b)),
        None => copy.is(original),
    }
}
