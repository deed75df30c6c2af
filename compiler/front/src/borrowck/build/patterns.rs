//! What a pattern reads to see whether it matches, and what it then moves or borrows.

use super::Builder;
use super::places::deref_step;
use crate::Span;
use crate::borrowck::graph::{Access, BorrowKind, Event, Place, Step, VariableId};
use crate::tree::{BindBy, Pattern, PatternKind};

impl Builder<'_, '_, '_> {
    /// Puts the pattern's variables in the scope at this position.
    pub(super) fn declare_all(&mut self, pattern: &Pattern, scope: usize) -> Vec<VariableId> {
        let mut declared = Vec::new();
        for id in pattern.variables() {
            // Each case of an or-pattern names it.
            if !self.frame.variables.contains_key(&id) {
                let ty = self.annotate(&self.locals[id.0].ty);
                declared.push(self.variable(Some(id), ty, self.locals[id.0].span));
            }
        }
        self.frame.scopes[scope].variables.extend(&declared);
        declared
    }

    /// Gives the variables values that come from no place.
    pub(super) fn fill_all(&mut self, pattern: &Pattern) {
        for id in pattern.variables() {
            self.define(self.frame.variables[&id], &[], pattern.span);
        }
    }

    pub(super) fn test(&mut self, pattern: &Pattern, place: &Place) {
        let is_read = match pattern.kind {
            PatternKind::Variant(..) => self
                .types
                .items
                .declaration(&pattern.ty)
                .is_some_and(|data| data.variants.len() > 1),
            PatternKind::Range(..) | PatternKind::Bool(_) => true,
            _ => false,
        };
        if is_read {
            self.access(Event::new(place, Access::Inspect), None, pattern.span);
        }
        for (part, place) in parts(pattern, place) {
            self.test(part, &place);
        }
    }

    pub(super) fn bind(&mut self, pattern: &Pattern, place: &Place) {
        self.bind_at(pattern, place, None);
    }

    /// `span` is where the value is taken, if not at each variable.
    pub(super) fn bind_at(&mut self, pattern: &Pattern, place: &Place, span: Option<Span>) {
        if let PatternKind::Or(cases) = &pattern.kind {
            let (start, mut ends) = (self.frame.cursor.clone(), Vec::new());
            for case in cases {
                self.frame.cursor.clone_from(&start);
                self.bind(case, place);
                ends.append(&mut self.frame.cursor);
            }
            self.frame.cursor = ends;
            self.point(pattern.span);
            return;
        }
        for (part, place) in parts(pattern, place) {
            self.bind(part, &place);
        }
        if let PatternKind::Bind(id, by, _) = pattern.kind {
            let span = span.unwrap_or(pattern.span);
            let value = match by {
                BindBy::Value => self.take(place, span),
                BindBy::Ref => self.borrow(place, BorrowKind::Shared, span),
                BindBy::Mut => self.borrow(place, BorrowKind::Mutable, span),
            };
            let variable = self.frame.variables[&id];
            self.types
                .regions
                .subtype(&value.ty, &self.frame.graph[variable].ty);
            self.define(variable, &[value.holder], span);
        }
    }
}

/// The patterns directly inside, each with the place that it matches.
fn parts<'p>(pattern: &'p Pattern, place: &Place) -> Vec<(&'p Pattern, Place)> {
    let mut parts = Vec::new();
    let mut add = |part: &'p Pattern, step| parts.push((part, place.then(step, &part.ty)));
    match &pattern.kind {
        PatternKind::Variant(variant, fields) => {
            for (index, field) in fields {
                add(
                    field,
                    Step::Field {
                        variant: *variant,
                        index: *index,
                    },
                );
            }
        }
        PatternKind::Deref(target) => add(target, deref_step(&pattern.ty)),
        PatternKind::Slice { front, rest, back } => {
            (0..)
                .zip(front)
                .for_each(|(position, part)| add(part, Step::Element(position)));
            rest.iter()
                .for_each(|rest| add(rest, Step::Rest(front.len(), back.len())));
            (1..)
                .zip(back.iter().rev())
                .for_each(|(count, part): (isize, _)| add(part, Step::Element(-count)));
        }
        _ => pattern.children(|part| parts.push((part, place.clone()))),
    }
    parts
}
