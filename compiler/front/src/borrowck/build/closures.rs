//! A closure is checked as a function of its own. Making it then borrows or moves the places that its body uses.

use super::{Builder, Frame, Value, holders};
use crate::borrowck::faults;
use crate::borrowck::graph::{Access, BorrowKind, Event, Graph, Place, Step, VariableId};
use crate::borrowck::regions::Region;
use crate::tree::{CaptureMode, Closure, Expr, LocalId};
use crate::ty::{Head, Ty};
use crate::{CallKind, Span};

#[derive(Default)]
pub(super) struct ClosureFacts {
    span: Span,
    /// The first captured place that its body moves from, by name.
    consumes: Option<(String, Span)>,
    /// The first that it changes.
    changes: Option<(String, Span, Access)>,
    /// Whether rustc may see a move where we do not.
    pub may_consume: bool,
    /// Whether it is surely not `Copy`.
    pub is_unique: bool,
    /// Whether a bound ties its result to the arguments of each call alone.
    pub is_higher_ranked: bool,
}

impl ClosureFacts {
    pub fn kind(&self) -> CallKind {
        match (&self.consumes, &self.changes) {
            (Some(_), _) => CallKind::FnOnce,
            (None, Some(_)) => CallKind::FnMut,
            (None, None) => CallKind::Fn,
        }
    }
}

/// A place of the function around the closure (RFC 2229).
struct Capture {
    place: Place,
    mode: CaptureMode,
    /// Whether rustc may move it, so that a borrow of it would be our invention.
    may_move: bool,
    /// The regions of the body's own borrows of it.
    reborrows: Vec<Region>,
    span: Span,
}

impl Builder<'_, '_, '_> {
    pub(super) fn is_declared(&self, id: LocalId) -> bool {
        let mut frames = self.outer_frames.iter().chain([&self.frame]);
        frames.any(|frame| frame.variables.contains_key(&id))
    }

    /// The variable, which a closure captures on its first use, and so do the closures between.
    pub(super) fn local(&mut self, id: LocalId) -> VariableId {
        if let Some(known) = self.frame.variables.get(&id) {
            return *known;
        }
        let local = &self.locals[id.0];
        let mut ty = self.annotate(&local.ty);
        if let Some(outer) = self.outer_frames.pop() {
            let own = std::mem::replace(&mut self.frame, outer);
            let captured = self.local(id);
            let outer_type = self.frame.graph[captured].ty.clone();
            self.outer_frames
                .push(std::mem::replace(&mut self.frame, own));
            if self.frame.is_move_closure {
                self.types.regions.subtype(&outer_type, &ty);
            } else {
                ty = outer_type;
            }
        }
        let variable = self.variable(Some(id), ty, local.span);
        self.frame.graph.variables[variable.0].is_captured = true;
        variable
    }

    pub(super) fn closure(&mut self, expr: &Expr, closure: &Closure) -> Value {
        let ty = self.annotate(&expr.ty);
        let (Head::Function(_, Some(id)), Some((result, parameters))) =
            (expr.ty.head(), ty.arguments.split_last())
        else {
            return self.unrelated(expr, &[]);
        };
        let own = Frame {
            is_move_closure: closure.is_move,
            ..Frame::default()
        };
        self.outer_frames
            .push(std::mem::replace(&mut self.frame, own));
        self.function(&closure.parameters, parameters, &closure.body, result);
        let mut facts = self.facts(expr.span);
        let outer = self.outer_frames.pop().expect("it was pushed above");
        let graph = std::mem::replace(&mut self.frame, outer).graph;

        let mut values = Vec::new();
        for capture in self.captures(&graph, closure.is_move) {
            let (event, captured) = match capture.mode {
                CaptureMode::ByValue => self.taking(&capture.place),
                _ if capture.may_move => continue,
                mode => self.loan(&capture.place, (mode == CaptureMode::Mutable).into()),
            };
            facts.is_unique |= matches!(
                event.access,
                Access::Move | Access::Borrow(BorrowKind::Mutable, _)
            );
            if capture.mode != CaptureMode::ByValue {
                for region in capture.reborrows {
                    self.types.regions.outlive(captured.own[0], region);
                }
            }
            self.types.regions.outlive_all(&captured, ty.own[0]);
            values.push(self.read(
                Event {
                    closure: Some(expr.span),
                    ..event
                },
                captured,
                capture.span,
            ));
        }
        self.closures.insert(*id, facts);
        self.produce(ty, &holders(&values), expr.span)
    }

    /// Of the closure whose graph has just been built.
    fn facts(&self, span: Span) -> ClosureFacts {
        let (graph, mut facts) = (
            &self.frame.graph,
            ClosureFacts {
                span,
                ..ClosureFacts::default()
            },
        );
        for (point, event) in graph
            .events()
            .filter(|(_, it)| graph[it.place.root].is_captured)
        {
            let (name, span) = (|| self.describer().name(&event.place), graph[point].span);
            facts.may_consume |= event.may_move;
            match mode(event.access) {
                CaptureMode::ByValue if facts.consumes.is_none() => {
                    facts.consumes = Some((name(), span))
                }
                CaptureMode::Mutable if facts.changes.is_none() => {
                    facts.changes = Some((name(), span, event.access))
                }
                _ => {}
            }
        }
        facts
    }

    /// No capture is a part of another.
    fn captures(&self, graph: &Graph, is_move: bool) -> Vec<Capture> {
        let mut uses = Vec::new();
        for (point, event) in graph
            .events()
            .filter(|(_, it)| graph[it.place.root].is_captured)
        {
            let local = graph[event.place.root]
                .local
                .expect("only a variable is captured");
            let mut place = Place {
                root: self.frame.variables[&local],
                ..event.place.clone()
            };
            let mode = if is_move {
                CaptureMode::ByValue
            } else {
                mode(event.access)
            };
            place.truncate(Step::is_in_list);
            if mode == CaptureMode::ByValue {
                place.truncate(Step::is_pointer);
            }
            let reborrows = match event.access {
                Access::Borrow(_, region) if !event.place.is_behind_shared() => vec![region],
                _ => Vec::new(),
            };
            // To reborrow a `&mut` itself is safe whether rustc moves it or not.
            let is_reborrow = matches!(event.access, Access::Borrow(..))
                && place.path.len() == event.place.path.len();
            let capture = Capture {
                place,
                mode,
                may_move: event.may_move && !is_reborrow,
                reborrows,
                span: graph[point].span,
            };
            uses.push((capture, event.may_move));
        }
        uses.sort_by_key(|(it, _)| it.place.path.len());
        let mut captures: Vec<Capture> = Vec::new();
        for (part, may_move) in uses {
            let Some(whole) = captures
                .iter_mut()
                .find(|whole| whole.place.is_prefix_of(&part.place))
            else {
                captures.push(part);
                continue;
            };
            whole.mode = whole.mode.max(part.mode);
            whole.may_move |=
                part.may_move || may_move && whole.place.path.len() < part.place.path.len();
            whole.reborrows.extend(part.reborrows);
        }
        captures
    }

    /// A function that is called at `call` wants the type to be callable in this way.
    pub(super) fn meet_bound(&mut self, callee: &Ty, wanted: &Ty, call: Span) {
        let (Head::Function(_, Some(id)), Head::Function(kind, _)) = (callee.head(), wanted.head())
        else {
            return;
        };
        let Some(facts) = self.closures.get_mut(id) else {
            return;
        };
        let regions = &self.types.regions;
        facts.is_higher_ranked |= wanted
            .signature()
            .1
            .any(&mut |part| regions.count(part.head()) > 0);
        let is_argument = call.start <= facts.span.start && facts.span.end <= call.end;
        let (name, span, access) = match (&facts.consumes, &facts.changes) {
            (Some((name, span)), _) if *kind < CallKind::FnOnce => (name, *span, Access::Move),
            (None, Some((name, span, access))) if *kind < CallKind::FnMut => (name, *span, *access),
            _ => return,
        };
        let closure = (!is_argument).then_some(facts.span);
        self.errors.push(faults::wrong_closure_kind(
            *kind, name, access, span, closure,
        ));
    }
}

fn mode(access: Access) -> CaptureMode {
    match access {
        Access::Move => CaptureMode::ByValue,
        Access::Assign | Access::Borrow(BorrowKind::Mutable | BorrowKind::Reserved, _) => {
            CaptureMode::Mutable
        }
        _ => CaptureMode::Shared,
    }
}
