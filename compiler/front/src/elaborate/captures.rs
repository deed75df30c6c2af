//! Binds what a closure captures at the moment that it is made, wherever sharing the variable could differ.
//!
//! A closure captures places, not variables (RFC 2229), and takes each by value, by `&` or by `&mut`. Sharing is
//! exact if the borrow keeps the whole way to the place from changing. It does not keep a reference on that way from
//! being made to point elsewhere, nor a variable that was moved from being filled again:
//!
//! ```text
//! || self.cur.n += 1        { let cur = self.cur; || cur.n += 1 }      // if `cur` is a reference
//! move || { n += 1; n }     { let mut n2 = n; || { n2 += 1; n2 } }
//! || total += x             || total += x
//! ```

use super::Context;
use super::closure_copies::Owners;
use super::uses::{Access, each_input, each_operand, each_place, route};
use crate::lang::LangTrait;
use crate::tree::{BindBy, CaptureMode, Closure, Expr, ExprKind, Pattern, PatternKind, Statement};
use crate::ty::{Head, Predicate, Ty};
use crate::{Diagnostic, Span};

struct Capture {
    /// A variable, with fields and built-in dereferences after it.
    place: Expr,
    mode: CaptureMode,
    /// Whether the closure changes it.
    is_changed: bool,
    /// Whether a pattern takes it apart, so that the true captures may be only some parts of it.
    is_coarse: bool,
    /// Whether a pattern or a `..` passes over some of its fields, which the true captures then leave behind.
    is_partial: bool,
}

pub(super) fn bind(context: &mut Context, body: &mut Expr) {
    if !body.any(&mut |part| matches!(part.kind, ExprKind::Closure(_))) {
        return;
    }
    let mut owners = Owners::default();
    context.bind_captures(body, &mut owners);
    owners.refuse_copies(context, body);
}

impl Context<'_, '_> {
    /// Each closure is judged by the places as they are written, so it is rewritten only after those inside it.
    fn bind_captures(&mut self, expr: &mut Expr, owners: &mut Owners) {
        let ExprKind::Closure(closure) = &mut expr.kind else {
            return expr.children_mut(|child| self.bind_captures(child, owners));
        };
        let (mut statements, mut copied) = (Vec::new(), Vec::new());
        let is_owning = self.items.owning_closures.contains(&expr.span);
        let mut captures = self.captures(closure, expr.span);
        if is_owning {
            self.order_for_drops(closure, &mut captures, expr.span);
        }
        self.bind_captures(&mut closure.body, owners);
        for capture in captures {
            if capture.mode == CaptureMode::ByValue {
                closure.owned.push(capture.place.ty.clone());
                owners.note(
                    self,
                    &expr.ty,
                    &capture.place,
                    capture.is_changed,
                    expr.span,
                );
            }
            let place = if is_owning && capture.mode == CaptureMode::ByValue {
                Some(&capture.place)
            } else {
                self.part_to_copy(&capture)
            };
            if let Some(place) = place
                && !copied.iter().any(|done| is_same(done, place))
            {
                statements.push(self.copy(place, &capture, &mut closure.body));
                copied.push(place.clone());
            }
        }
        *expr = Expr::block(statements, expr.take());
    }

    /// Sorts what a closure captures as it is dropped, and refuses it where that is not known exactly.
    fn order_for_drops(&mut self, closure: &mut Closure, captures: &mut [Capture], span: Span) {
        let mut uses = Vec::new();
        self.collect_uses(&mut closure.body, Access::Take, false, &mut uses);
        captures.sort_by_cached_key(|it| drop_order(&uses, &it.place));
        let (mut first_uses, mut doubt) = (Vec::new(), None);
        for capture in captures.iter() {
            if capture.mode != CaptureMode::ByValue || !self.solver.is_moved(&capture.place.ty) {
                continue;
            }
            let variable = route(&capture.place).local;
            first_uses.push(
                uses.iter()
                    .position(|it| route(&it.place).local == variable),
            );
            if capture.is_partial {
                doubt = Some(format!("takes `{}` apart", self.name_of(&capture.place)));
            }
        }
        // rustc goes by the text in an assignment, and by the order of evaluation in a format.
        if !first_uses.is_sorted() {
            doubt = Some("uses its variables in another order than it names them".into());
        }
        if let Some(doubt) = doubt {
            let what = format!("a closure that owns a value that needs `Drop`, and {doubt}");
            self.items.error(Diagnostic::unsupported(span, what));
        }
    }

    /// Whether the closure moves out of something that it captures, so that it can be called only once.
    pub(super) fn gives_up_a_capture(&mut self, closure: &mut Closure) -> bool {
        let (mut uses, own) = (Vec::new(), closure.variables());
        self.collect_uses(&mut closure.body, Access::Take, false, &mut uses);
        uses.iter().any(|it| {
            it.mode == CaptureMode::ByValue
                && route(&it.place).local.is_some_and(|id| !own.contains(&id))
        })
    }

    /// No capture is a part of another.
    fn captures(&mut self, closure: &mut Closure, span: Span) -> Vec<Capture> {
        let mut uses = Vec::new();
        self.collect_uses(&mut closure.body, Access::Take, false, &mut uses);
        let own = closure.variables();
        uses.retain(|it| route(&it.place).local.is_some_and(|id| !own.contains(&id)));
        if closure.is_move {
            uses.iter_mut().for_each(take_by_value);
        }
        for each in uses.iter_mut().filter(|it| it.mode == CaptureMode::ByValue) {
            each.place = self.movable(&each.place).clone();
        }
        uses.sort_by_key(|it| (route(&it.place).local, depth(&it.place)));
        let mut captures: Vec<Capture> = Vec::new();
        for each in uses {
            let Some(outer) = captures
                .iter_mut()
                .find(|outer| is_part_of(&each.place, &outer.place))
            else {
                captures.push(each);
                continue;
            };
            let is_beyond = derefs(&each.place) > derefs(&outer.place);
            outer.mode = outer.mode.max(each.mode);
            outer.is_partial &= each.is_partial || !is_same(&each.place, &outer.place);
            outer.is_changed |= each.is_changed && !is_beyond;
        }
        let is_mixed = |it: &&Capture| {
            it.is_coarse
                && it.mode != CaptureMode::Shared
                && (it.is_changed || it.mode == CaptureMode::Mutable)
        };
        if !closure.is_move
            && let Some(mixed) = captures.iter().find(is_mixed)
        {
            let name = self.name_of(&mixed.place);
            let what = format!("a closure that captures parts of `{name}` in different ways");
            self.items.error(Diagnostic::unsupported(span, what));
        }
        captures
    }

    /// The place, or else the outermost value around it that implements `Drop`, out of which nothing may move.
    fn movable<'p>(&mut self, place: &'p Expr) -> &'p Expr {
        if !self.solver.is_moved(&place.ty) {
            return place;
        }
        let drop = self.items.lang_trait(LangTrait::Drop);
        let around = prefixes(place).filter(|it| {
            let bound = Predicate::Implements(drop, vec![it.ty.clone()]);
            matches!(it.ty.head(), Head::Data(..)) && self.solver.may_hold(&[bound])
        });
        around.last().unwrap_or(place)
    }

    fn collect_uses(
        &mut self,
        expr: &mut Expr,
        access: Access,
        in_move: bool,
        uses: &mut Vec<Capture>,
    ) {
        if !expr.is_place() {
            let in_move =
                in_move || matches!(&expr.kind, ExprKind::Closure(inner) if inner.is_move);
            return each_operand(expr, access, &mut |operand, access| {
                self.collect_uses(operand, access, in_move, uses)
            });
        }
        each_input(expr, &mut |input| {
            self.collect_uses(input, Access::Take, in_move, uses)
        });
        let is_ignored =
            matches!(access, Access::Match(patterns) if !patterns.iter().any(|it| self.reads(it)));
        if route(expr).local.is_none() || is_ignored && is_same(until_index(expr), expr) {
            return;
        }
        let mut found = self.use_of(expr, access);
        // To the closure around it, a `move` closure is a place where the value is taken.
        if in_move {
            let place = until_dereference(&found.place).clone();
            let mode = if self.solver.is_moved(&place.ty) || *place.ty.head() == Head::Ref(true) {
                CaptureMode::ByValue
            } else {
                CaptureMode::Shared
            };
            found = Capture {
                place,
                mode,
                is_changed: false,
                is_coarse: false,
                is_partial: found.is_partial,
            };
        }
        uses.push(found);
    }

    fn use_of(&mut self, used: &Expr, access: Access) -> Capture {
        let (mut place, mut is_changed, mut is_coarse, mut moves) =
            (used.clone(), access.changes(), false, false);
        match access {
            Access::Take if *used.ty.head() == Head::Ref(true) => {
                (place, is_changed) = (place.deref(used.ty.inner().clone()), true);
            }
            Access::Take => moves = self.solver.is_moved(&used.ty),
            Access::TakeFields => {
                moves = self.solver.is_moved(&used.ty);
                is_coarse = moves;
            }
            Access::Match(patterns) => {
                if patterns
                    .iter()
                    .any(|it| matches!(it.kind, PatternKind::Deref(_)))
                {
                    place = place.deref(used.ty.inner().clone());
                }
                let any = |test: &mut dyn FnMut(&Pattern) -> bool| {
                    patterns.iter().any(|it| it.any(&mut |part| test(part)))
                };
                is_changed =
                    any(&mut |part| matches!(part.kind, PatternKind::Bind(_, BindBy::Mut, _)));
                moves = any(&mut |part| {
                    matches!(part.kind, PatternKind::Bind(_, BindBy::Value, _))
                        && (*part.ty.head() == Head::Ref(true) || self.solver.is_moved(&part.ty))
                });
                is_coarse = any(&mut |part| self.splits_capture(part, moves));
            }
            Access::Read | Access::Call | Access::Assign | Access::BorrowMut => {}
        }
        let mode = match (
            moves && !route(&place).behind_reference,
            is_changed || moves,
        ) {
            (true, _) => CaptureMode::ByValue,
            (false, true) => CaptureMode::Mutable,
            (false, false) => CaptureMode::Shared,
        };
        Capture {
            place: until_index(&place).clone(),
            mode,
            is_changed,
            is_coarse,
            is_partial: match access {
                Access::Match(patterns) => patterns.iter().any(|it| self.skips_a_field(it)),
                _ => matches!(access, Access::TakeFields),
            },
        }
    }

    fn is_enum(&self, ty: &Ty) -> bool {
        self.items
            .declaration(ty)
            .is_some_and(|data| data.variants.len() > 1)
    }

    /// A closure captures nothing for `let _ = x` or `let (_, _) = x`.
    fn reads(&self, pattern: &Pattern) -> bool {
        match &pattern.kind {
            PatternKind::Any => false,
            PatternKind::Variant(_, fields) if !self.is_enum(&pattern.ty) => {
                fields.iter().any(|(_, field)| self.reads(field))
            }
            PatternKind::Slice { front, rest, back } if *pattern.ty.head() == Head::Array => {
                let mut parts = front.iter().chain(rest.as_deref()).chain(back);
                parts.any(|part| self.reads(part))
            }
            _ => true,
        }
    }

    fn skips_a_field(&self, pattern: &Pattern) -> bool {
        match &pattern.kind {
            PatternKind::Variant(_, fields) if !self.is_enum(&pattern.ty) => {
                let count = match self.items.declaration(&pattern.ty) {
                    Some(data) => data.variants[0].fields.len(),
                    None => pattern.ty.arguments().len(),
                };
                let is_skipped = |field| !self.reads(field) || self.skips_a_field(field);
                fields.len() < count || fields.iter().any(|(_, field)| is_skipped(field))
            }
            PatternKind::Or(cases) => cases.iter().any(|it| self.skips_a_field(it)),
            _ => false,
        }
    }

    /// Whether the parts that a struct or a tuple pattern captures could differ from the whole: they could
    /// if some are moved and not others, or if some lie behind a reference.
    fn splits_capture(&self, pattern: &Pattern, moves: bool) -> bool {
        let follows = |part: &Pattern| matches!(part.kind, PatternKind::Deref(_));
        matches!(pattern.kind, PatternKind::Variant(..))
            && !self.is_enum(&pattern.ty)
            && (moves || pattern.any(&mut { follows }))
    }

    /// What must be read when the closure is made: the captured place, or the last reference on the way to it.
    fn part_to_copy<'c>(&self, capture: &'c Capture) -> Option<&'c Expr> {
        let (place, route) = (&capture.place, route(&capture.place));
        let is_variable_changed = self.locals[route.local?.0].changes;
        if capture.mode == CaptureMode::Shared && capture.is_coarse {
            return (!self.is_constant(place)).then_some(place);
        }
        match last_reference(place) {
            Some(pointer) => (!self.is_constant(pointer)).then_some(pointer),
            None if capture.mode == CaptureMode::Mutable => None,
            None => (is_variable_changed || capture.is_changed).then_some(place),
        }
    }

    /// Makes the body use a new variable for a place, and gives the `let` that fills it.
    fn copy(&mut self, place: &Expr, capture: &Capture, body: &mut Expr) -> Statement {
        let is_whole = is_same(place, &capture.place);
        let is_borrowed = is_whole && capture.mode == CaptureMode::Shared;
        let value = if is_borrowed {
            place.clone().borrow(false)
        } else {
            place.clone()
        };
        let (statement, id) = self.keep(self.name_of(place), value);
        self.locals[id.0].changes = is_whole && capture.is_changed;
        each_place(body, Access::Take, &mut |used, _| {
            if let Some(part) = find_part(used, place) {
                let variable = self.read(id, part.span);
                *part = if is_borrowed {
                    variable.deref(place.ty.clone())
                } else {
                    variable
                };
            }
        });
        statement
    }

    fn name_of(&self, place: &Expr) -> String {
        match &place.kind {
            ExprKind::Local(id) => self.locals[id.0].name.to_string(),
            ExprKind::Field(base, index) => match self.items.declaration(&base.ty) {
                Some(data) => format!(
                    "{}_{}",
                    self.name_of(base),
                    data.variants[0].fields[*index].name
                ),
                None => format!("{}_{index}", self.name_of(base)),
            },
            _ => base_of(place).map_or_else(String::new, |base| self.name_of(base)),
        }
    }
}

/// A closure drops its variables in the order in which it first uses them, and the parts of one in their own.
fn drop_order(uses: &[Capture], place: &Expr) -> (Option<u32>, Vec<usize>) {
    let variable = route(place).local;
    let own = uses.iter().filter(|it| route(&it.place).local == variable);
    let first = own.map(|it| it.place.span.start).min();
    let mut fields = Vec::new();
    for prefix in prefixes(place) {
        if let ExprKind::Field(_, index) = prefix.kind {
            fields.insert(0, index);
        }
    }
    (first, fields)
}

/// A `move` closure takes a reference itself, and not what it refers to.
fn take_by_value(capture: &mut Capture) {
    capture.is_changed &= !route(&capture.place).behind_reference;
    capture.place = until_dereference(&capture.place).clone();
    capture.mode = CaptureMode::ByValue;
}

fn base_of(place: &Expr) -> Option<&Expr> {
    match &place.kind {
        ExprKind::Field(base, _) | ExprKind::Deref(base) | ExprKind::Index(base, _) => Some(base),
        _ => None,
    }
}

/// The place, and then each place that it is a part of, down to the variable.
fn prefixes(place: &Expr) -> impl Iterator<Item = &Expr> {
    std::iter::successors(Some(place), |place| base_of(place))
}

fn depth(place: &Expr) -> usize {
    prefixes(place).count()
}

fn pointers(place: &Expr) -> impl Iterator<Item = &Expr> {
    prefixes(place)
        .filter(|it| matches!(it.kind, ExprKind::Deref(_)))
        .filter_map(base_of)
}

fn is_reference(ty: &Ty) -> bool {
    matches!(ty.head(), Head::Ref(_))
}

/// How many references lie on the way to it.
fn derefs(place: &Expr) -> usize {
    pointers(place)
        .filter(|pointer| is_reference(&pointer.ty))
        .count()
}

fn last_reference(place: &Expr) -> Option<&Expr> {
    pointers(place).find(|pointer| is_reference(&pointer.ty))
}

fn until_dereference(place: &Expr) -> &Expr {
    pointers(place).last().unwrap_or(place)
}

/// An element cannot be captured apart from its list.
fn until_index(place: &Expr) -> &Expr {
    let lists = prefixes(place).filter(|it| matches!(it.kind, ExprKind::Index(..)));
    lists.filter_map(base_of).last().unwrap_or(place)
}

fn is_same(first: &Expr, second: &Expr) -> bool {
    match (&first.kind, &second.kind) {
        (ExprKind::Local(first), ExprKind::Local(second)) => first == second,
        (ExprKind::Field(first, own), ExprKind::Field(second, other)) => {
            own == other && is_same(first, second)
        }
        (ExprKind::Deref(first), ExprKind::Deref(second)) => is_same(first, second),
        _ => false,
    }
}

fn is_part_of(place: &Expr, whole: &Expr) -> bool {
    prefixes(place).any(|prefix| is_same(prefix, whole))
}

fn find_part<'e>(place: &'e mut Expr, wanted: &Expr) -> Option<&'e mut Expr> {
    if is_same(place, wanted) {
        return Some(place);
    }
    match &mut place.kind {
        ExprKind::Field(base, _) | ExprKind::Deref(base) | ExprKind::Index(base, _) => {
            find_part(base, wanted)
        }
        _ => None,
    }
}
