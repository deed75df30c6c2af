//! Patterns: a test that reads the matched place, and then the variables.

use bils::{BinaryOp, Expr, StepKind};
use front::tree::{self, BindBy, LocalId, Pattern, PatternKind};
use front::ty::{Head, Ty};

use super::Lowering;
use super::place::{Path, Place};
use super::variable::Style;
use crate::{rules, term};

/// The most ways in which one guarded arm may match.
const MOST_ALTERNATIVES: usize = 64;

impl Lowering<'_, '_> {
    /// The matched place, fit to be read again and again.
    pub(super) fn scrutinee<'t>(
        &mut self,
        expr: &tree::Expr,
        patterns: impl IntoIterator<Item = &'t Pattern>,
    ) -> Place {
        let written = patterns
            .into_iter()
            .any(|pattern| pattern.binds_in_place(BindBy::Mut));
        match self.place(expr, written).bare() {
            place if written || matches!(place, Place::Ref(_)) => self.pinned(place),
            place => {
                let value = self.read(place);
                Place::Value(self.held(value, &expr.ty))
            }
        }
    }

    /// Names a value, or the parts of a tuple that is written out.
    fn held(&mut self, value: Expr, ty: &Ty) -> Expr {
        match self.opened(value) {
            pair if *ty.head() == Head::Ref(true) && !super::place::is_unpacked(&pair) => {
                self.unpacked("matched", pair)
            }
            Expr {
                kind: bils::ExprKind::Tuple(parts),
                ..
            } => term::pack(
                parts
                    .into_iter()
                    .map(|part| self.named_for_matching(part))
                    .collect(),
            ),
            value => self.named_for_matching(value),
        }
    }

    fn named_for_matching(&mut self, value: Expr) -> Expr {
        match &value.kind {
            bils::ExprKind::Deref(variable) => self.named(&format!("{variable}__now"), value),
            _ => self.named("matched", value),
        }
    }

    /// Binds a pattern that cannot fail to a value.
    pub(super) fn destructure(&mut self, pattern: &Pattern, value: Expr, style: Style) {
        if let Some(id) = pattern.variable() {
            return self.declare(id, value, style);
        }
        match &pattern.kind {
            PatternKind::Any if term::is_pure(&value) => {}
            PatternKind::Any => self.step(StepKind::Let(bils::Binder::Ignore, value)),
            PatternKind::Deref(inner) if *pattern.ty.head() == Head::Ref(false) => {
                self.destructure(inner, value, style)
            }
            PatternKind::Variant(_, fields)
                if *pattern.ty.head() == Head::Tuple
                    && fields.len() > 1
                    && fields
                        .iter()
                        .map(|(index, _)| *index)
                        .eq(0..pattern.ty.arguments().len()) =>
            {
                let parts: Vec<_> = fields.iter().map(|(_, part)| part).collect();
                match self.opened(value) {
                    Expr {
                        kind: bils::ExprKind::Tuple(values),
                        ..
                    } => {
                        for (part, value) in parts.into_iter().zip(values) {
                            self.destructure(part, value, style);
                        }
                    }
                    value => {
                        let binders: Vec<_> = parts
                            .iter()
                            .map(|part| self.binder_for(part, style))
                            .collect();
                        self.step(StepKind::LetTuple(binders.clone(), value));
                        self.link_last_step(&rules::TUPLE);
                        for (part, binder) in parts.into_iter().zip(binders) {
                            self.take_up(part, &binder, style);
                        }
                    }
                }
            }
            _ => {
                let place = if pattern.binds_in_place(BindBy::Mut) {
                    self.location("temporary", value)
                } else {
                    Place::Value(self.held(value, &pattern.ty))
                };
                self.bind(pattern, place, style);
            }
        }
    }

    /// What to call a value that the pattern is about to take apart.
    pub(super) fn binder_for(&mut self, pattern: &Pattern, style: Style) -> bils::Binder {
        let name = match (pattern.variable(), &pattern.kind) {
            (Some(id), _) if self.is_plain_name(id, style) => self.locals[id.0].name.to_string(),
            (Some(id), _) => format!("{}__prep", self.locals[id.0].name),
            (_, PatternKind::Any) => return bils::Binder::Ignore,
            (_, PatternKind::Deref(inner)) if *pattern.ty.head() == Head::Ref(false) => {
                return self.binder_for(inner, style);
            }
            _ => "matched".into(),
        };
        bils::Binder::Name(self.names.fresh(&name))
    }

    /// Binds the pattern to what [`Self::binder_for`] named.
    pub(super) fn take_up(&mut self, pattern: &Pattern, binder: &bils::Binder, style: Style) {
        let bils::Binder::Name(name) = binder else {
            return;
        };
        match (pattern.variable(), &pattern.kind) {
            (Some(id), _) if self.is_plain_name(id, style) => {
                self.introduce(id, Place::Value(term::var(name)))
            }
            (_, PatternKind::Deref(inner)) if *pattern.ty.head() == Head::Ref(false) => {
                self.take_up(inner, binder, style)
            }
            (variable, _) => {
                if let Some(id) = variable.filter(|id| !self.locals[id.0].span.in_library()) {
                    self.note_local(id, name);
                }
                self.at(pattern.span, |this| {
                    this.destructure(pattern, term::var(name), style)
                })
            }
        }
    }

    fn is_plain_name(&self, id: LocalId, style: Style) -> bool {
        !self.is_location(id, style) && *self.locals[id.0].ty.head() != Head::Ref(true)
    }

    /// The patterns within a pattern, each with the place that it matches.
    fn subpatterns<'t>(
        &mut self,
        pattern: &'t Pattern,
        place: &Place,
    ) -> Vec<(&'t Pattern, Place)> {
        let ty = &pattern.ty;
        match &pattern.kind {
            PatternKind::Bind(_, _, Some(inner)) => vec![(inner, place.clone())],
            PatternKind::Variant(variant, fields) => fields
                .iter()
                .map(|(field, inner)| (inner, self.field(place.clone(), ty, *variant, *field)))
                .collect(),
            PatternKind::Deref(inner) => vec![(inner, Self::target(self.read(place.clone()), ty))],
            PatternKind::Slice { front, rest, back } => {
                let from_end = |this: &mut Self, distance: usize| match ty.array_length() {
                    Some(length) => term::int(length - distance),
                    None if distance == 0 => this.length(place.clone(), ty),
                    None => term::binary(
                        BinaryOp::Subtract,
                        this.length(place.clone(), ty),
                        term::int(distance),
                    ),
                };
                let mut all: Vec<_> = front
                    .iter()
                    .enumerate()
                    .map(|(index, inner)| {
                        (
                            inner,
                            self.element(place.clone(), ty, term::int(index), true),
                        )
                    })
                    .collect();
                if let Some(rest) = rest
                    .as_deref()
                    .filter(|rest| !matches!(rest.kind, PatternKind::Any))
                {
                    let range = Path::Slice {
                        element: ty.inner().clone(),
                        start: term::int(front.len()),
                        end: from_end(self, back.len()),
                        is_in_bounds: true,
                    };
                    all.push((
                        rest,
                        match ty.array_length() {
                            Some(_) => place
                                .clone()
                                .within(Path::Recast(ty.clone(), Ty::slice(ty.inner().clone())))
                                .within(range)
                                .within(Path::Recast(
                                    Ty::slice(ty.inner().clone()),
                                    rest.ty.clone(),
                                )),
                            None => place.clone().within(range),
                        },
                    ));
                }
                all.extend(back.iter().enumerate().map(|(index, inner)| {
                    let index = from_end(self, back.len() - index);
                    (inner, self.element(place.clone(), ty, index, true))
                }));
                all
            }
            _ => Vec::new(),
        }
    }

    /// Whether the place matches. Nothing changes.
    pub(super) fn test(&mut self, pattern: &Pattern, place: &Place) -> Expr {
        if pattern.is_plain() {
            return term::boolean(true);
        }
        let ty = &pattern.ty;
        let own = match &pattern.kind {
            PatternKind::Range(low, high) => {
                let (value, (least, greatest)) = (
                    self.read(place.clone()),
                    ty.scalar_range().unwrap_or_default(),
                );
                let is_bounded = self.context.ints != crate::Ints::Unbounded;
                let mut compare =
                    |op, end| term::binary(op, value.clone(), self.context.literal(end));
                // An end at the type's limit reads as open, but for a written 0, which unbounded integers pass.
                let has_low = *low > least || !is_bounded && *low == bils::Int::ZERO;
                let ends = [
                    (has_low, BinaryOp::GreaterEqual, low),
                    (*high < greatest, BinaryOp::LessEqual, high),
                ];
                let tests = if low == high {
                    vec![compare(BinaryOp::Equal, low)]
                } else {
                    ends.into_iter()
                        .filter(|(is_needed, ..)| *is_needed)
                        .map(|(_, op, end)| compare(op, end))
                        .collect()
                };
                term::all(tests)
            }
            PatternKind::Float(range) => {
                let float = ty.as_float().expect("a float pattern has a float type");
                let value = self.read(place.clone());
                self.float_test(value, range, float)
            }
            PatternKind::Bool(true) => self.read(place.clone()),
            PatternKind::Bool(false) => term::not(self.read(place.clone())),
            PatternKind::Str(text) => {
                let bytes = Ty::slice(Ty::int(
                    front::ty::IntTy::named("u8").expect("`u8` is a type"),
                ));
                let length = term::equal(self.length(place.clone(), &bytes), term::int(text.len()));
                let byte = |(index, byte): (usize, u8)| {
                    term::equal(
                        self.read(self.element(place.clone(), &bytes, term::int(index), true)),
                        term::int(byte),
                    )
                };
                let each = text.bytes().enumerate().map(byte).collect();
                term::and(
                    length,
                    term::joined(each, term::boolean(true), &mut |a, b| {
                        term::binary(BinaryOp::And, a, b)
                    }),
                )
            }
            PatternKind::Variant(variant, _)
                if self
                    .context
                    .layouts
                    .data(ty)
                    .is_some_and(|data| data.variants.len() > 1) =>
            {
                term::equal(self.tag(place.clone(), ty), self.tag_of(ty, *variant))
            }
            PatternKind::Slice { front, rest, back } if ty.array_length().is_none() => {
                let op = if rest.is_some() {
                    BinaryOp::GreaterEqual
                } else {
                    BinaryOp::Equal
                };
                term::binary(
                    op,
                    self.length(place.clone(), ty),
                    term::int(front.len() + back.len()),
                )
            }
            PatternKind::Or(alternatives) => {
                let tests = alternatives
                    .iter()
                    .map(|alternative| self.test(alternative, place))
                    .collect();
                term::joined(tests, term::boolean(false), &mut term::or)
            }
            _ => term::boolean(true),
        };
        let inner = self
            .subpatterns(pattern, place)
            .into_iter()
            .map(|(inner, place)| self.test(inner, &place))
            .collect();
        self.at(pattern.span, |this| {
            this.marked(term::and(own, term::all(inner)), &rules::MATCH)
        })
    }

    /// Binds the variables of a pattern that has matched.
    pub(super) fn bind(&mut self, pattern: &Pattern, place: Place, style: Style) {
        let mut found = Vec::new();
        self.bindings(pattern, &place, &mut found);
        for (id, value) in found {
            self.at(self.locals[id.0].span, |this| {
                this.declare(id, value, style)
            });
        }
    }

    fn bindings(&mut self, pattern: &Pattern, place: &Place, found: &mut Vec<(LocalId, Expr)>) {
        if !has_variables(pattern) {
            return;
        }
        match &pattern.kind {
            PatternKind::Bind(id, BindBy::Mut, _) => {
                found.push((*id, self.closed(|this| this.borrow_mutably(place.clone()))))
            }
            PatternKind::Bind(id, ..) => found.push((*id, self.read(place.clone()))),
            PatternKind::Or(alternatives) => {
                let mut chosen: Vec<(LocalId, Expr)> = Vec::new();
                for alternative in alternatives.iter().rev() {
                    let mut own = Vec::new();
                    self.bindings(alternative, place, &mut own);
                    for (id, other) in chosen {
                        if let Some((_, value)) = own
                            .iter_mut()
                            .find(|(own, value)| *own == id && *value != other)
                        {
                            *value =
                                term::choose(self.test(alternative, place), value.clone(), other);
                        }
                    }
                    chosen = own;
                }
                found.extend(chosen);
            }
            _ => {}
        }
        for (inner, place) in self.subpatterns(pattern, place) {
            self.bindings(inner, &place, found);
        }
    }

    /// Rust runs a guard once for each way in which its pattern matches, so those are tried in turn.
    pub(super) fn guarded_alternatives(&mut self, pattern: &Pattern) -> Vec<Pattern> {
        let (mut done, mut waiting) = (Vec::new(), vec![pattern.clone()]);
        while let Some(pattern) = waiting.pop() {
            let ways: Vec<_> = (0..)
                .map_while(|way| with_alternative(&pattern, way))
                .collect();
            if ways.is_empty() {
                done.push(pattern);
            }
            waiting.extend(ways.into_iter().rev());
            if done.len() + waiting.len() > MOST_ALTERNATIVES {
                self.refuse(format_args!(
                    "a guard on a pattern that may match in over {MOST_ALTERNATIVES} ways"
                ));
                break;
            }
        }
        done
    }
}

fn has_variables(pattern: &Pattern) -> bool {
    pattern.any(&mut |part| matches!(part.kind, PatternKind::Bind(..)))
}

/// The pattern with one alternative for its first `|` whose alternatives may overlap.
fn with_alternative(pattern: &Pattern, way: usize) -> Option<Pattern> {
    fn replace(pattern: &mut Pattern, way: usize, outcome: &mut Option<bool>) {
        match &pattern.kind {
            _ if outcome.is_some() => {}
            PatternKind::Or(ways)
                if ways.iter().enumerate().any(|(index, one)| {
                    ways[..index].iter().any(|other| !are_disjoint(one, other))
                }) =>
            {
                *outcome = Some(way < ways.len());
                *pattern = ways[way.min(ways.len() - 1)].clone();
            }
            _ => pattern.children_mut(|child| replace(child, way, outcome)),
        }
    }
    let (mut pattern, mut outcome) = (pattern.clone(), None);
    replace(&mut pattern, way, &mut outcome);
    outcome?.then_some(pattern)
}

/// True only if no value matches both.
fn are_disjoint(one: &Pattern, other: &Pattern) -> bool {
    use PatternKind::*;
    match (&one.kind, &other.kind) {
        (Range(low, high), Range(other_low, other_high)) => high < other_low || other_high < low,
        (Bool(a), Bool(b)) => a != b,
        (Str(a), Str(b)) => a != b,
        (Deref(a), Deref(b)) => are_disjoint(a, b),
        (Variant(a, fields), Variant(b, others)) => {
            a != b
                || fields.iter().any(|(field, a)| {
                    others
                        .iter()
                        .any(|(other, b)| field == other && are_disjoint(a, b))
                })
        }
        _ => false,
    }
}
