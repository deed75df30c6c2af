//! What ties a program to the library's model of C: the bodies of `extern` functions, an entry function that
//! takes C as one more parameter, and the ends of the variables whose addresses are taken.

use rustc_hash::FxHashMap;
use syntax::ast::{self, FunctionKind};

use super::Instantiator;
use super::derive::Builder;

use crate::lang::{LangFunction, LangType};
use crate::tree::{
    Body, Expr, ExprKind, Instance, Local, LocalId, Pattern, PatternKind, Statement,
};
use crate::ty::{Head, Ty};
use crate::{C_PARAMETER, Diagnostic};

impl Instantiator<'_> {
    /// A body whose parameters have the function's names and these types, with one more if it is given.
    pub(super) fn like(
        &mut self,
        instance: &Instance,
        types: &[Ty],
        more: Option<(&str, &Ty)>,
    ) -> (Builder, Vec<Expr>) {
        let syntax = &self.items[instance.function].syntax;
        let names = syntax
            .parameters
            .iter()
            .map(|(pattern, _)| match &pattern.kind {
                ast::PatternKind::Name { ident, .. } => &*ident.name,
                _ => "argument",
            });
        let builder = Builder::named(names.zip(types).chain(more), syntax.span);
        let values = (0..types.len())
            .map(|index| builder.parameter(index))
            .collect();
        (builder, values)
    }

    pub(super) fn foreign_body(&mut self, instance: &Instance) -> Option<Body> {
        let (items, syntax) = (self.items, &self.items[instance.function].syntax);
        if syntax.kind != FunctionKind::Foreign {
            return self.entry_body(instance);
        }
        let span = syntax.span;
        let (types, result) = self.signature(instance, span);
        let (builder, values) = self.like(instance, &types, None);
        let is_pointer = |ty: &Ty| {
            matches!(
                items.lang_of(ty),
                Some(LangType::ConstPointer | LangType::MutPointer)
            )
        };
        let is_word = |ty: &Ty| ty.is_scalar() && ty.as_float().is_none() || is_pointer(ty);
        let words = items.lang_type(
            LangType::Vec,
            vec![items.lang_type(LangType::Word, Vec::new())],
        );
        let mut arguments = self.lang_call(
            LangFunction::NoArguments,
            Vec::new(),
            Vec::new(),
            words.clone(),
            span,
        );
        let mut unfit =
            Some(result.clone()).filter(|ty| !is_word(ty) && !ty.is_unit() && !ty.is_never());
        for value in values {
            let (path, ty) = match value.ty.head() {
                Head::Ref(false) => (LangFunction::WithReference, value.ty.inner()),
                Head::Ref(true) => (LangFunction::WithPlace, value.ty.inner()),
                _ if items.lang_of(&value.ty) == Some(LangType::MutPointer) => {
                    (LangFunction::WithPointer, value.ty.inner())
                }
                _ => (LangFunction::WithValue, &value.ty),
            };
            unfit = unfit.or(Some(value.ty.clone()).filter(|own| own == ty && !is_word(own)));
            arguments = self.lang_call(
                path,
                vec![ty.clone()],
                vec![arguments, value],
                words.clone(),
                span,
            );
        }
        if let Some(ty) = unfit {
            items.error(Diagnostic::unsupported(
                syntax.ident.span,
                format!("`{ty}` in the signature of a C function"),
            ));
            return None;
        }
        self.calls_c = true;
        let text = Ty::reference(false, items.lang_type(LangType::Str, Vec::new()));
        let name = Expr::new(ExprKind::Str(syntax.name.clone()), text, span);
        let (path, types) = if result.is_never() {
            (LangFunction::CallForGood, Vec::new())
        } else {
            (LangFunction::Call, vec![result.clone()])
        };
        Some(builder.finish(self.lang_call(path, types, vec![name, arguments], result, span)))
    }

    fn entry_body(&mut self, instance: &Instance) -> Option<Body> {
        if instance.function != self.items.lang_function(LangFunction::Entry) {
            return None;
        }
        let span = self.items[instance.function].syntax.span;
        let c = self.signature(instance, span).0.remove(0);
        let (builder, call) = self.call_of_entry(Some((C_PARAMETER, &c)), span)?;
        let result = call.ty.clone();
        let begin = self.lang_call(
            LangFunction::Begin,
            Vec::new(),
            vec![builder.last_parameter()],
            Ty::unit(),
            span,
        );
        let end = self.lang_call(
            LangFunction::End,
            vec![result.clone()],
            vec![call],
            result,
            span,
        );
        Some(builder.finish(Expr::sequence(vec![begin], end)))
    }

    /// The variable that the expression makes a raw pointer into, and whether that owns heap memory.
    fn pointed_into(&self, expr: &Expr) -> Option<(LocalId, bool)> {
        let (_, place) = self.addressed(expr).filter(|(mutable, _)| *mutable)?;

        let is_heap = place.any(&mut |part| {
            matches!(
                self.items.lang_of(&part.ty),
                Some(LangType::Vec | LangType::Box)
            )
        });
        Some((self.owner(place)?, is_heap))
    }

    /// The variable in whose own storage, or in whose vector or box, a place lies.
    fn owner(&self, place: &Expr) -> Option<LocalId> {
        match &place.kind {
            ExprKind::Local(id) => Some(*id),
            _ if let Some((base, _)) = self.overloaded_base(place) => self.owner(base),
            ExprKind::Deref(base) if matches!(base.ty.head(), Head::Ref(_)) => None,
            ExprKind::Field(base, _) | ExprKind::Index(base, _) | ExprKind::Deref(base) => {
                self.owner(base)
            }
            _ => None,
        }
    }

    /// Declares a `Scope` before each such variable, to be dropped after it.
    pub(super) fn insert_scopes(&mut self, body: &mut Body) {
        self.widen_pointers(&mut body.value);
        let mut roots: FxHashMap<LocalId, bool> = FxHashMap::default();
        body.value.any(&mut |expr| {
            self.pointed_into(expr)
                .into_iter()
                .for_each(|(id, is_heap)| *roots.entry(id).or_default() |= is_heap);
            false
        });
        if roots.is_empty() {
            return;
        }
        let mut scoper = Scoper {
            instantiator: self,
            locals: &mut body.locals,
            roots,
            scopes: FxHashMap::default(),
        };
        let opening = body
            .parameters
            .iter()
            .flat_map(|pattern| scoper.declare(pattern))
            .collect();
        scoper.visit(&mut body.value);
        body.value = Expr::block(opening, body.value.take());
    }
}

struct Scoper<'i, 'a> {
    instantiator: &'i mut Instantiator<'a>,
    locals: &'i mut Vec<Local>,
    roots: FxHashMap<LocalId, bool>,

    /// A reference to each variable's scope.
    scopes: FxHashMap<LocalId, Expr>,
}

impl Scoper<'_, '_> {
    fn declare(&mut self, pattern: &Pattern) -> Vec<Statement> {
        let (mut statements, span) = (Vec::new(), pattern.span);
        pattern.any(&mut |part| {
            if let PatternKind::Bind(root, ..) = part.kind
                && self.roots.contains_key(&root)
                && !self.instantiator.needs_drop(&part.ty, span)
            {
                let (id, ty) = (
                    LocalId(self.locals.len()),
                    self.instantiator
                        .items
                        .lang_type(LangType::Scope, Vec::new()),
                );
                let name = format!("{}__scope", self.locals[root.0].name);
                self.locals.push(Local::hidden(name, ty.clone(), span));
                self.scopes.insert(
                    root,
                    Expr::new(ExprKind::Local(id), ty.clone(), span).borrow(false),
                );
                let value = Some(self.instantiator.lang_call(
                    LangFunction::NewScope,
                    Vec::new(),
                    Vec::new(),
                    ty.clone(),
                    span,
                ));
                statements.push(Statement::Let {
                    pattern: Pattern::bind(id, ty, span),
                    value,
                    otherwise: None,
                    span,
                });
            }
            false
        });
        statements
    }

    fn visit(&mut self, expr: &mut Expr) {
        let (ty, span) = (expr.ty.clone(), expr.span);
        let mut declarations = Vec::new();
        if let ExprKind::Block(statements, _) = &expr.kind {
            declarations.extend(statements.iter().map(|statement| match statement {
                Statement::Let { pattern, .. } => self.declare(pattern),
                Statement::Expr(_) => Vec::new(),
            }));
        }
        // What it owns on the heap goes with it.
        let moved = match &expr.kind {
            ExprKind::Move(place) if matches!(ty.head(), Head::Data(..)) => self
                .instantiator
                .owner(place)
                .filter(|id| self.roots.get(id) == Some(&true)),
            _ => None,
        };
        expr.children_mut(|child| self.visit(child));
        let scope = |root: Option<LocalId>| self.scopes.get(&root?).cloned();
        if let Some(scope) = scope(moved) {
            let leave = self.instantiator.lang_call(
                LangFunction::LeaveScope,
                Vec::new(),
                vec![scope],
                Ty::unit(),
                span,
            );
            *expr = Expr::sequence(vec![leave], expr.take());
        } else if let Some(scope) =
            scope(self.instantiator.pointed_into(expr).map(|(root, _)| root))
        {
            *expr = self.instantiator.lang_call(
                LangFunction::HeldBy,
                vec![ty.clone()],
                vec![expr.take(), scope],
                ty,
                span,
            );
        } else if let ExprKind::Block(statements, _) = &mut expr.kind {
            let each = declarations.into_iter().zip(std::mem::take(statements));
            *statements = each
                .flat_map(|(before, statement)| before.into_iter().chain([statement]))
                .collect();
        }
    }
}
