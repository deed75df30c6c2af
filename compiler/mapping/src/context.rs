//! What all the functions of one side share: helpers, node lists, origins and errors.

pub(crate) mod texts;

pub(crate) mod stores;

use std::cell::OnceCell;

use bils::helper::{Format, Helper, SeqOp, SizedOp, Width};
use bils::{Binder, Expr, Int, Mark, Name, Origin, Step, StepKind, Type};
use front::ty::{FloatTy, IntTy, Ty};
use front::{Diagnostic, Program, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::layout::Layouts;
use crate::names::Names;
use crate::term::{self, apply, pack, var};
use crate::{Ints, OriginInfo, Role, Rule, Side, rules};
use stores::{Static, Store};
use texts::Texts;

/// Hobbit's known integers have 63 bits. One more is kept spare, for a sum of two literals.
const LITERAL_BITS: usize = 61;

/// A longer list is written in halves, so that it does not nest too deeply.
pub const LONGEST_CHAIN: usize = 64;

/// The location that collects what a side prints. No other binder gets this name.
pub const PRINTED: &str = "printed__text";

/// What the two sides of a pair gather together.
#[derive(Default)]
pub struct Findings {
    pub origins: Vec<OriginInfo>,
    pub variables: Vec<crate::Variable>,
    pub open_choices: Vec<String>,
    pub number_types: [Vec<Ty>; 2],
    pub hobbit_limits: Vec<String>,
    pub may_be_undefined: bool,
    pub has_statics: bool,
}

pub struct Context<'p> {
    pub program: &'p Program,
    pub layouts: Layouts<'p>,
    pub ints: Ints,
    pub is_traced: bool,
    pub side: Side,
    pub findings: &'p mut Findings,
    pub errors: Vec<Diagnostic>,
    /// The names at the top of the wrapper.
    pub names: Names,
    pub functions: Vec<Name>,
    pub printed: Name,
    /// The inputs that are the entry's open lengths.
    pub lengths: Vec<Name>,
    /// The location behind the intrinsic `shared`, and its first value if it is used.
    pub shared: (Name, Option<Expr>),
    /// In the order of their definitions. bils has no generics, so each type of element has its own.
    pub helpers: Vec<(Helper, Option<Type>, Name)>,
    pub texts: Texts,
    pub stores: Vec<Store>,
    pub statics: Vec<Static>,
    arenas: FxHashMap<Ty, Arena>,
    used_arenas: Vec<Ty>,
    /// Functions whose calls change nothing that other code reads.
    pub quiet: FxHashSet<Name>,
    /// See `lower/lending.rs`.
    pub has_other_ways_in: OnceCell<bool>,
}

/// The list that holds the nodes of a type that contains itself.
#[derive(Clone)]
pub struct Arena {
    pub nodes: Name,
    pub add: Name,
    pub get: Name,
}

pub fn width(int: IntTy) -> Width {
    Width::named(int.name).expect("every integer type has a width")
}

pub fn format(float: FloatTy) -> Format {
    match float {
        FloatTy::F32 => Format::F32,
        FloatTy::F64 => Format::F64,
    }
}

pub fn note(list: &mut Vec<String>, text: &str) {
    if !list.iter().any(|known| known == text) {
        list.push(text.into());
    }
}

impl<'p> Context<'p> {
    pub fn new(
        layouts: Layouts<'p>,
        side: Side,
        ints: Ints,
        is_traced: bool,
        findings: &'p mut Findings,
    ) -> Context<'p> {
        let (program, mut names) = (layouts.program, Names::default());
        let printed = names.fresh(PRINTED);
        let lengths = program
            .open_lengths()
            .map(|it| names.fresh(&format!("{}__length", it.parameter)))
            .collect();
        // The user's functions choose their names before the library's.
        let mut functions = vec![Name::default(); program.functions.len()];
        for in_library in [false, true] {
            for (name, function) in functions.iter_mut().zip(&program.functions) {
                if function.span.in_library() == in_library {
                    *name = names
                        .fresh(&function.path[function.path.len().saturating_sub(2)..].join("_"));
                }
            }
        }
        // By name, so that the output does not depend on the order of a hash map.
        let mut recursive: Vec<(String, &Ty)> = Vec::new();
        for ty in program.data.keys().filter(|ty| layouts.is_recursive(ty)) {
            let name = ty.to_string();
            recursive.insert(
                recursive.partition_point(|(other, _)| *other <= name),
                (name, ty),
            );
        }
        let (mut arenas, mut quiet) = (FxHashMap::default(), FxHashSet::default());
        for (_, ty) in recursive {
            let [nodes, add, get] = ["nodes", "add", "node"]
                .map(|role| names.fresh(&format!("{}__{role}", ty.short_name())));
            quiet.extend([add.clone(), get.clone()]);
            arenas.insert(ty.clone(), Arena { nodes, add, get });
        }
        let shared = (names.fresh("c__world"), None);
        let (errors, helpers, used_arenas) = Default::default();
        Context {
            program,
            layouts,
            ints,
            is_traced,
            side,
            findings,
            errors,
            names: names.into_outer(),
            functions,
            printed,
            lengths,
            shared,
            helpers,
            texts: Texts::default(),
            stores: Vec::new(),
            statics: Vec::new(),
            arenas,
            used_arenas,
            quiet,
            has_other_ways_in: OnceCell::new(),
        }
    }

    pub fn mark(&mut self, span: Option<Span>, role: Role, rule: &'static Rule) -> Mark {
        self.findings.origins.push(OriginInfo {
            side: self.side,
            span,
            role,
            rule,
        });
        Mark {
            origin: Some(Origin(self.findings.origins.len() as u32 - 1)),
            comment: None,
        }
    }

    pub fn refuse(&mut self, span: Span, what: impl std::fmt::Display) {
        let error = Diagnostic::unsupported(span, what);
        if self.errors.len() < front::limits::ERRORS
            && !self
                .errors
                .iter()
                .any(|known| known.message == error.message)
        {
            self.errors.push(error);
        }
    }

    fn helper_name(&mut self, helper: Helper, element: Option<Type>) -> Name {
        if let Some((.., name)) = self
            .helpers
            .iter()
            .find(|(known, ty, _)| (known, ty) == (&helper, &element))
        {
            return name.clone();
        }
        for needed in helper.needs() {
            self.helper_name(needed, None);
        }
        let name: Name = match self
            .helpers
            .iter()
            .filter(|(known, ..)| *known == helper)
            .count()
        {
            0 => helper.name().into(),
            copies => format!("{}__{}", helper.name(), copies + 1).into(),
        };
        // `seq_map` does whatever the function that it is given does.
        if helper != Helper::Seq(SeqOp::Map) {
            self.quiet.insert(name.clone());
        }
        self.helpers.push((helper, element, name.clone()));
        name
    }

    pub fn call(&mut self, helper: Helper, operands: Vec<Expr>) -> Expr {
        apply(var(&self.helper_name(helper, None)), pack(operands))
    }

    pub fn sized(&mut self, op: SizedOp, width: Width, operands: Vec<Expr>) -> Expr {
        self.call(Helper::Sized(op, width), operands)
    }

    /// Calls a helper of arrays or of sequences.
    pub fn call_for(&mut self, helper: Helper, element: Type, operands: Vec<Expr>) -> Expr {
        apply(
            var(&self.helper_name(helper, Some(element))),
            pack(operands),
        )
    }

    pub fn seq(&mut self, op: SeqOp, element: &Ty, operands: Vec<Expr>) -> Expr {
        self.call_for(Helper::Seq(op), self.layouts.bils_type(element), operands)
    }

    pub fn literal(&mut self, value: &Int) -> Expr {
        if *value < Int::ZERO {
            return term::unary(bils::UnaryOp::Negate, self.literal(&-value));
        }
        if value >> LITERAL_BITS == Int::ZERO {
            return term::int(value.clone());
        }
        let parts = vec![
            self.literal(&(value >> 32)),
            term::int(value & Int::from(u32::MAX)),
        ];
        term::commented(self.call(Helper::Big, parts), Some(&value.to_string()))
    }

    pub fn list(&mut self, element: Type, mut items: Vec<Expr>) -> Expr {
        if items.len() <= LONGEST_CHAIN {
            return items.into_iter().rfold(term::nil(), |rest, item| {
                term::binary(bils::BinaryOp::Cons, item, rest)
            });
        }
        let back = items.split_off(items.len() / 2);
        let halves = vec![
            self.list(element.clone(), items),
            self.list(element.clone(), back),
        ];
        self.call_for(Helper::Seq(SeqOp::Append), element, halves)
    }

    pub fn arena(&mut self, ty: &Ty) -> Arena {
        if !self.used_arenas.contains(ty) {
            self.used_arenas.push(ty.clone());
        }
        self.arenas[ty].clone()
    }

    /// A node is never changed or removed, so its index is as good as a value.
    pub fn arena_steps(&mut self) -> Vec<Step> {
        let mut steps = Vec::new();
        for ty in self.used_arenas.clone() {
            let (Arena { nodes, add, get }, node_type) =
                (self.arena(&ty), self.layouts.packed_type(&ty));
            let [node, index] = ["node", "index"].map(|name| self.names.sibling().fresh(name));
            let mut on_nodes = |op, more: Option<&Name>| {
                self.call_for(
                    Helper::Seq(op),
                    node_type.clone(),
                    [term::deref(&nodes)]
                        .into_iter()
                        .chain(more.map(var))
                        .collect(),
                )
            };
            let adding = vec![
                StepKind::Let(Binder::Name(index.clone()), on_nodes(SeqOp::Len, None)).into(),
                StepKind::Do(term::assign(&nodes, on_nodes(SeqOp::Push, Some(&node)))).into(),
            ];
            let definitions = [
                StepKind::Ref(nodes.clone(), term::nil()).into(),
                term::let_fun(
                    &add,
                    false,
                    term::binder(&node),
                    Expr::block(adding, var(&index)),
                ),
                term::let_fun(
                    &get,
                    false,
                    term::binder(&index),
                    on_nodes(SeqOp::Get, Some(&index)),
                ),
            ];
            steps.extend(definitions.map(|step| Step {
                mark: self.mark(None, Role::Support, &rules::RECURSIVE_TYPE),
                ..step
            }));
        }
        steps
    }

    pub fn helper_steps(&mut self) -> Vec<Step> {
        let helpers = self.helpers.clone();
        let define = |(helper, _, name): (Helper, _, Name)| {
            let mut step = helper.definition();
            if let StepKind::LetFun { name: own, .. } = &mut step.kind {
                *own = name;
            }
            Step {
                mark: self.mark(None, Role::Support, &rules::HELPER),
                ..step
            }
        };
        helpers.into_iter().map(define).collect()
    }

    /// Whether evaluating it changes nothing that other code reads. It may still panic.
    pub fn is_quiet(&self, expr: &Expr) -> bool {
        match &expr.kind {
            bils::ExprKind::Apply(function, argument) => {
                matches!(&function.kind, bils::ExprKind::Var(name) if self.quiet.contains(name))
                    && self.is_quiet(argument)
            }
            bils::ExprKind::Assign(..)
            | bils::ExprKind::Unary(bils::UnaryOp::Print, _)
            | bils::ExprKind::Bot(bils::Stop::Undefined) => false,
            bils::ExprKind::Fun(..) => true,
            _ => term::all_children(expr, &mut |child| self.is_quiet(child)),
        }
    }
}
