//! What a call may come to do: something that can be seen, or a panic.

use rustc_hash::FxHashSet;

use crate::lang::{LangFunction, LangType};
use crate::mono::laws::effects::may_panic;
use crate::mono::laws::{Analysis, Callee};
use crate::tree::{BinaryOp, Expr, ExprKind, Instance, Intrinsic, UnaryOp};
use crate::ty::Ty;

pub(super) struct CallGraph<'a> {
    pub analysis: Analysis<'a>,
    /// Whether anything makes a `fmt::Error`, on which printing panics.
    formatting_may_fail: bool,
}

impl<'a> CallGraph<'a> {
    pub fn new(analysis: Analysis<'a>) -> CallGraph<'a> {
        let items = analysis.instantiator.items;
        let mut makes_error = |expr: &Expr| {
            matches!(expr.kind, ExprKind::Construct { .. })
                && items.lang_of(&expr.ty) == Some(LangType::FmtError)
        };
        let mut functions = analysis.program.functions.iter();
        let formatting_may_fail = functions.any(|it| it.body.value.any(&mut makes_error));
        CallGraph {
            analysis,
            formatting_may_fail,
        }
    }

    pub fn drop_glue(&self, ty: &Ty) -> Option<&'a Instance> {
        let function = self
            .analysis
            .instantiator
            .items
            .lang_function(LangFunction::DropInPlace);
        let mut instances = self.analysis.program.instances();
        instances.find(|it| it.function == function && it.arguments[0] == *ty)
    }

    pub fn is_loud(&self, glue: &'a Instance) -> bool {
        self.reaches(Callee::Function(glue), &|expr, _| match &expr.kind {
            ExprKind::Intrinsic(Intrinsic::Print, ..) => true,
            ExprKind::Loop(..) | ExprKind::While(..) => !expr.span.in_library(),
            _ => self.callees(expr).into_iter().any(|callee| match callee {
                Callee::Unknown => true,
                Callee::Function(it) => {
                    self.analysis.function(it).is_foreign || self.is_recursive(it)
                }
                Callee::Closure(_) => false,
            }),
        })
    }

    /// The library's recursions end.
    fn is_recursive(&self, instance: &'a Instance) -> bool {
        !self.analysis.is_library(instance)
            && self.reaches(Callee::Function(instance), &|expr, _| {
                let mut callees = self.callees(expr).into_iter();
                callees.any(|callee| matches!(callee, Callee::Function(it) if it == instance))
            })
    }

    /// What the expression itself calls.
    pub fn callees(&self, expr: &'a Expr) -> Vec<Callee<'a>> {
        match &expr.kind {
            ExprKind::Call(instance, _) if !self.analysis.function(instance).is_constant => {
                vec![Callee::Function(instance)]
            }
            ExprKind::CallValue(value, _) => self.analysis.values_of(&value.ty),
            _ => Vec::new(),
        }
    }

    /// Whether a call may run an expression that passes the test.
    pub fn reaches(&self, start: Callee<'a>, test: &dyn Fn(&'a Expr, Trust) -> bool) -> bool {
        let (mut seen, mut calls) = (FxHashSet::default(), vec![(start, Trust::None)]);
        while let Some((callee, outer)) = calls.pop() {
            let (body, trust) = match callee {
                Callee::Unknown => continue,
                Callee::Function(it) => (
                    &self.analysis.function(it).body.value,
                    self.trust(it, outer),
                ),
                Callee::Closure(it) if it.body.span.in_library() => (&it.body, outer),
                Callee::Closure(it) => (&it.body, Trust::None),
            };
            if !seen.insert((std::ptr::from_ref(body), trust)) {
                continue;
            }
            let mut waiting = vec![body];
            while let Some(expr) = waiting.pop() {
                if test(expr, trust) {
                    return true;
                }
                calls.extend(self.callees(expr).into_iter().map(|it| (it, trust)));
                if !matches!(expr.kind, ExprKind::Closure(_)) {
                    expr.children(|child| waiting.push(child));
                }
            }
        }
        false
    }

    /// Formatting, and memory as C sees it, count and index only within bounds.
    fn trust(&self, instance: &Instance, outer: Trust) -> Trust {
        let items = self.analysis.instantiator.items;
        if self.analysis.function(instance).is_foreign {
            return Trust::Whole;
        }
        if !self.analysis.is_library(instance) {
            return Trust::None;
        }
        let path = items.module_path(items[instance.function].module);
        let path: Vec<&str> = path.iter().map(|name| &**name).collect();
        match path[..] {
            _ if items[instance.function].lang == Some(LangFunction::CheckWidth) => Trust::None,
            // These run the iterators that they are given.
            ["fmt", "builders"] => Trust::None,
            ["fmt", ..] if self.formatting_may_fail => Trust::Arithmetic,
            ["ffi" | "fmt", ..] => Trust::Whole,
            _ if outer == Trust::None && self.analysis.is_trusted(instance) => Trust::Arithmetic,
            _ => outer,
        }
    }
}

/// Which of the ways to panic in a body of the library are known not to unwind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Trust {
    None,
    /// Its arithmetic and its indexing.
    Arithmetic,
    /// A `panic!` too: it cannot be reached, or stands for a C function that does not return.
    Whole,
}

/// Whether the expression itself, apart from its operands and its callee, may start to unwind.
pub(super) fn unwinds(expr: &Expr, trust: Trust, overflow_panics: bool) -> bool {
    match expr.kind {
        ExprKind::Panic(_) => trust != Trust::Whole,
        _ => trust == Trust::None && may_panic(expr) && (overflow_panics || !overflows(expr)),
    }
}

/// Whether overflow is the operation's only way to panic.
fn overflows(expr: &Expr) -> bool {
    match expr.kind {
        ExprKind::Binary(op, ..) | ExprKind::AssignOp(op, ..) => {
            !matches!(op, BinaryOp::Div | BinaryOp::Rem)
        }
        ExprKind::Unary(UnaryOp::Neg, _) => true,
        _ => false,
    }
}
