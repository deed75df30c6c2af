//! Builds the graph of a body, with the constraints among its regions, and checks it.

mod calls;
mod closures;
mod control;
mod patterns;
mod places;

use rustc_hash::{FxHashMap, FxHashSet};
use syntax::ast::FunctionKind;

use self::closures::ClosureFacts;
use self::control::{Jumps, Scope, Target};
use super::faults::{self, Describer};
use super::graph::{Access, Event, Graph, Place, Point, PointId, Variable, VariableId};
use super::regions::{Annotated, AnnotatedType, Region, Regions};
use super::signatures::Types;
use super::{loans, moves};
use crate::resolve::{FunctionId, Owner};
use crate::solve::Solver;
use crate::tree::{Body, Expr, ExprKind, Label, Local, LocalId, Pattern};
use crate::ty::{ClosureId, Head, Ty};
use crate::{Diagnostic, Span};

/// The body's `for` loops call `next`, its temporaries have their scopes, and its operators are built in.
pub(crate) fn check(solver: &mut Solver, id: FunctionId, body: &Body) -> Vec<Diagnostic> {
    let items = solver.items;
    let mut builder = Builder {
        types: Types {
            items,
            solver,
            regions: Regions::new(items),
            depth: 0,
        },
        locals: &body.locals,
        is_constant: items[id].syntax.kind != FunctionKind::Plain,
        frame: Frame::default(),
        outer_frames: Vec::new(),
        closures: FxHashMap::default(),
        errors: Vec::new(),
    };
    if let Some(error) = builder.missing_lifetime(id) {
        return vec![error];
    }
    let parameters: Vec<_> = body
        .parameters
        .iter()
        .map(|it| builder.annotate(&it.ty))
        .collect();
    let result = builder.annotate(&body.result);
    builder.function(&body.parameters, &parameters, &body.value, &result);
    builder.errors
}

struct Builder<'b, 's, 'a> {
    types: Types<'s, 'a>,
    locals: &'b [Local],
    /// The temporaries of a `const` or a `static` may live for ever.
    is_constant: bool,
    frame: Frame,
    /// Those of the function and of the closures around the current one.
    outer_frames: Vec<Frame>,
    closures: FxHashMap<ClosureId, ClosureFacts>,
    errors: Vec<Diagnostic>,
}

/// The function or the closure whose graph is being built.
#[derive(Default)]
struct Frame {
    graph: Graph,
    /// The points that the next one follows. Code that cannot be reached has none, and is not checked.
    cursor: Vec<PointId>,
    variables: FxHashMap<LocalId, VariableId>,
    scopes: Vec<Scope>,
    targets: Vec<Target>,
    labels: FxHashMap<Label, Jumps>,
    /// The points at which a destructor reads a variable, unless its value is moved away somewhere.
    destructors: Vec<(VariableId, PointId)>,
    /// The expressions whose values a `;` throws away. Nothing reads those, so they may borrow what ends with them.
    unused: FxHashSet<Span>,
    is_move_closure: bool,
}

/// The result of an expression. One that has regions waits in a temporary until it is used.
struct Value {
    ty: Annotated,
    holder: Option<VariableId>,
}

/// In each graph the first variable holds the result.
const RESULT: VariableId = VariableId(0);

impl Builder<'_, '_, '_> {
    fn missing_lifetime(&mut self, id: FunctionId) -> Option<Diagnostic> {
        let items = self.types.items;
        let types = items.parameters(Owner::Function(id));
        let types = types.iter().map(|ty| self.annotate(ty)).collect();
        let signature = self.types.signature(id, types);
        // The library may lack a lifetime that std's type has.
        let mut may_hide_one = |ty: &Ty| {
            items.is_library_type(ty) && items.lang_of(ty).is_none()
                || matches!(ty.head(), Head::Projection(..))
        };
        let is_counted = signature.input_count > 1
            || !items
                .signature(id)
                .parameters
                .iter()
                .any(|ty| ty.any(&mut may_hide_one));
        let is_plain = !self.is_constant && !items[id].syntax.has_self;
        if !is_plain || !is_counted {
            return None;
        }
        signature.unnamed.map(faults::missing_lifetime)
    }

    /// Builds and checks the graph of the function, or of a closure.
    fn function(
        &mut self,
        patterns: &[Pattern],
        parameters: &[Annotated],
        body: &Expr,
        result: &Annotated,
    ) {
        let span = body.span;
        self.variable(None, result.clone(), span);
        self.push_point(span);
        let exit = self.open_target(Some(RESULT));
        self.open_scope(None);
        for (pattern, ty) in patterns.iter().zip(parameters) {
            let argument = self.variable(None, ty.clone(), pattern.span);
            self.define(argument, &[], pattern.span);
            self.declare_all(pattern, 0);
            self.bind(pattern, &argument.into());
        }
        let value = self.value(body);
        self.jump_with(exit, value, end_of(span));
        self.land(exit);

        // The caller may go on using all that it has given and got.
        let captured = self
            .frame
            .graph
            .variables
            .iter()
            .filter(|it| it.is_captured)
            .map(|it| &it.ty);
        let mut outside: Vec<Region> = vec![Region::STATIC];
        outside.extend(
            parameters
                .iter()
                .chain([result])
                .chain(captured)
                .flat_map(|ty| ty.regions()),
        );
        let caller = self.variable(
            None,
            AnnotatedType::new(Ty::unit(), outside, Vec::new()),
            span,
        );
        self.consume(&[Some(caller)], end_of(span));
        self.report();
    }

    fn report(&mut self) {
        let Frame {
            graph, destructors, ..
        } = &mut self.frame;
        let moved = graph
            .events()
            .filter(|(_, event)| event.access == Access::Move);
        let moved: Vec<VariableId> = moved.map(|(_, event)| event.place.root).collect();
        for (variable, point) in destructors.drain(..).filter(|(it, _)| !moved.contains(it)) {
            graph.variables[variable.0].uses.push(point);
        }
        let mut faults = moves::check(graph, self.locals);
        faults.extend(loans::check(graph, &self.types.regions, RESULT));
        let describer = self.describer();
        let errors: Vec<_> = faults
            .iter()
            .map(|fault| describer.diagnostic(fault))
            .collect();
        self.errors.extend(errors);
    }

    fn describer(&self) -> Describer<'_> {
        Describer {
            items: self.types.items,
            locals: self.locals,
            graph: &self.frame.graph,
        }
    }

    fn annotate(&mut self, ty: &Ty) -> Annotated {
        self.types.regions.annotate(ty)
    }

    fn variable(&mut self, local: Option<LocalId>, ty: Annotated, span: Span) -> VariableId {
        self.frame.variable(local, ty, span)
    }

    fn is_reachable(&self) -> bool {
        !self.frame.cursor.is_empty()
    }

    /// Adds a point after the cursor, if that can be reached.
    fn point(&mut self, span: Span) -> Option<PointId> {
        self.is_reachable().then(|| self.push_point(span))
    }

    fn push_point(&mut self, span: Span) -> PointId {
        let Frame { graph, cursor, .. } = &mut self.frame;
        let id = PointId(graph.points.len());
        graph.points.push(Point {
            event: None,
            defines: None,
            span,
            predecessors: Vec::new(),
            successors: Vec::new(),
        });
        for before in std::mem::replace(cursor, vec![id]) {
            graph.connect(before, id);
        }
        id
    }

    /// A point that uses these temporaries.
    fn consume(&mut self, holders: &[Option<VariableId>], span: Span) -> Option<PointId> {
        let point = self.point(span)?;
        for holder in holders.iter().flatten() {
            self.frame.graph.variables[holder.0].uses.push(point);
        }
        Some(point)
    }

    fn define(&mut self, variable: VariableId, holders: &[Option<VariableId>], span: Span) {
        if let Some(point) = self.consume(holders, span) {
            self.frame.graph.points[point.0].defines = Some(variable);
        }
    }

    /// A value that is made from others.
    fn produce(&mut self, ty: Annotated, holders: &[Option<VariableId>], span: Span) -> Value {
        let holder = ty
            .has_regions
            .then(|| self.variable(None, ty.clone(), span));
        match holder {
            Some(holder) => self.define(holder, holders, span),
            None if holders.iter().any(Option::is_some) => {
                self.consume(holders, span);
            }
            None => {}
        }
        Value { ty, holder }
    }

    /// A point with this access. It defines or uses `holder`, as the access gives a value or takes one.
    fn access(&mut self, event: Event, holder: Option<VariableId>, span: Span) {
        let Place { root, path } = &event.place;
        let (used, defines) = match event.access {
            Access::Declare => ([None, None], Some(*root)),
            Access::Drop => ([None, None], None),
            Access::Assign if path.is_empty() => ([holder, None], Some(*root)),
            Access::Assign => (
                [holder, event.place.is_behind_reference().then_some(*root)],
                None,
            ),
            _ => ([Some(*root), None], holder),
        };
        if matches!(event.access, Access::Borrow(..)) && !event.place.is_behind_reference() {
            self.frame.graph.variables[root.0].is_lent = true;
        }
        if let Some(point) = self.consume(&used, span) {
            let point = &mut self.frame.graph.points[point.0];
            (point.event, point.defines) = (Some(event), defines);
        }
    }

    fn value(&mut self, expr: &Expr) -> Value {
        if !self.is_reachable() {
            return self.unrelated(expr, &[]);
        }
        let value = self.evaluate(expr);
        if expr.ty.is_never() {
            self.frame.cursor.clear();
        }
        value
    }

    fn discard(&mut self, expr: &Expr) {
        let value = self.value(expr);
        if value.holder.is_some() {
            self.consume(&[value.holder], expr.span);
        }
    }

    /// A value whose regions have nothing to do with those of the operands.
    fn unrelated(&mut self, expr: &Expr, holders: &[Option<VariableId>]) -> Value {
        let ty = self.annotate(&expr.ty);
        self.produce(ty, holders, expr.span)
    }

    fn evaluate(&mut self, expr: &Expr) -> Value {
        use ExprKind as E;
        match &expr.kind {
            E::Temporary(_, value) if self.frame.unused.contains(&expr.span) => self.value(value),
            E::Local(_) | E::Field(..) | E::Deref(_) | E::Index(..) | E::Temporary(..) => {
                let place = self.place(expr);
                self.take(&place, expr.span)
            }
            E::Borrow(mutable, target) => {
                let place = self.place(target);
                self.borrow(&place, (*mutable).into(), expr.span)
            }
            E::Assign(target, value) | E::AssignOp(_, target, value) => {
                let (value, place) = (self.value(value), self.place(target));
                if matches!(expr.kind, E::AssignOp(..)) {
                    self.access(Event::new(&place, Access::Copy), None, expr.span);
                }
                let (ty, _) = self.type_of(&place);
                self.types.regions.subtype(&value.ty, &ty);
                self.access(Event::new(&place, Access::Assign), value.holder, expr.span);
                self.unrelated(expr, &[])
            }
            E::Tuple(_) | E::Array(_) | E::Repeat(_) => self.aggregate(expr),
            E::Construct {
                variant,
                fields,
                base,
            } => self.construct(expr, *variant, fields, base.as_deref()),
            E::Unsize(pointer) => self.unsize(expr, pointer),
            E::Cast(operand) if operand.ty == expr.ty => self.value(operand),
            E::Call(instance, arguments) => self.call(expr, instance, arguments),
            E::CallValue(callee, arguments) => self.call_value(expr, callee, arguments),
            E::Closure(closure) => self.closure(expr, closure),
            _ => self.control(expr),
        }
    }

    /// Evaluates the operands in order, and gives their values.
    fn operands(&mut self, expr: &Expr) -> Vec<Value> {
        let mut values = Vec::new();
        expr.children(|operand| values.push(self.value(operand)));
        values
    }

    fn aggregate(&mut self, expr: &Expr) -> Value {
        let (values, ty) = (self.operands(expr), self.annotate(&expr.ty));
        for (index, value) in values.iter().enumerate() {
            let index = if matches!(expr.kind, ExprKind::Tuple(_)) {
                index
            } else {
                0
            };
            if let Some(part) = ty.arguments.get(index) {
                self.types.regions.subtype(&value.ty, part);
            }
        }
        self.produce(ty, &holders(&values), expr.span)
    }

    fn construct(
        &mut self,
        expr: &Expr,
        variant: usize,
        fields: &[(usize, Expr)],
        base: Option<&Expr>,
    ) -> Value {
        let mut values: Vec<_> = fields
            .iter()
            .map(|(index, field)| (*index, self.value(field)))
            .collect();
        if let Some(base) = base {
            let place = self.place(base);
            for (index, ty) in self
                .types
                .items
                .field_types(&expr.ty, variant)
                .iter()
                .enumerate()
            {
                if fields.iter().all(|(given, _)| *given != index) {
                    let ty = self
                        .types
                        .solver
                        .probe(|solver| solver.normal_form(ty))
                        .unwrap_or(ty.clone());
                    let field = place.then(super::graph::Step::Field { variant, index }, &ty);
                    values.push((index, self.take(&field, base.span)));
                }
            }
        }
        let ty = self.annotate(&expr.ty);
        for (index, value) in values.iter().filter(|(_, value)| value.ty.has_regions) {
            if let Some(field) = self.types.field(&ty, variant, *index) {
                self.types.regions.subtype(&value.ty, &field);
            }
        }
        let holders: Vec<_> = values.iter().map(|(_, value)| value.holder).collect();
        self.produce(ty, &holders, expr.span)
    }

    fn unsize(&mut self, expr: &Expr, pointer: &Expr) -> Value {
        let (value, ty) = (self.value(pointer), self.annotate(&expr.ty));
        let regions = &mut self.types.regions;
        // This relates all but the part that loses its size, whose head differs.
        regions.subtype(&value.ty, &ty);
        if let (Some(from), Some(to)) = (value.ty.arguments.first(), ty.arguments.first()) {
            match to.erased.head() {
                Head::Slice => regions.subtype(&from.arguments[0], &to.arguments[0]),
                Head::Data(..) => {}
                _ => to
                    .own
                    .iter()
                    .for_each(|object| regions.outlive_all(from, *object)),
            }
        }
        self.produce(ty, &[value.holder], expr.span)
    }
}

impl Frame {
    fn variable(&mut self, local: Option<LocalId>, ty: Annotated, span: Span) -> VariableId {
        let id = VariableId(self.graph.variables.len());
        self.graph.variables.push(Variable {
            local,
            ty,
            span,
            is_captured: false,
            is_lent: false,
            uses: Vec::new(),
        });
        self.variables.extend(local.map(|local| (local, id)));
        id
    }
}

impl Event {
    fn new(place: &Place, access: Access) -> Event {
        Event {
            place: place.clone(),
            access,
            may_move: false,
            closure: None,
        }
    }
}

fn holders(values: &[Value]) -> Vec<Option<VariableId>> {
    values.iter().map(|value| value.holder).collect()
}

/// The last byte, which is a block's brace.
fn end_of(span: Span) -> Span {
    Span {
        start: span.end.saturating_sub(1).max(span.start),
        ..span
    }
}
