//! The bodies that `derive` stands for, and those of the same traits on tuples.

use super::Instantiator;
use crate::Span;
use crate::lang::LangTrait;
use crate::lang::{LangFunction, LangType, Operator};
use crate::resolve::Owner;
use crate::solve::Candidate;
use crate::tree::{
    Arm, BinaryOp, BindBy, Body, Expr, ExprKind, Instance, Local, LocalId, Pattern, PatternKind,
};
use crate::ty::{Head, IntTy, Ty};

/// Gathers the variables of a body that we make.
pub(super) struct Builder {
    locals: Vec<Local>,
    parameters: Vec<Pattern>,
    pub span: Span,
}

impl Builder {
    pub fn new(parameters: &[Ty], span: Span) -> Builder {
        Builder::named(
            ["self"]
                .into_iter()
                .chain(std::iter::repeat("other"))
                .zip(parameters),
            span,
        )
    }

    pub fn named<'p>(parameters: impl Iterator<Item = (&'p str, &'p Ty)>, span: Span) -> Builder {
        let mut builder = Builder {
            locals: Vec::new(),
            parameters: Vec::new(),
            span,
        };
        for (name, ty) in parameters {
            let (pattern, _) = builder.bind(name, ty, BindBy::Value);
            builder.parameters.push(pattern);
        }
        builder
    }

    /// A pattern that binds a value of the type, and the variable bound.
    pub fn bind(&mut self, name: &str, ty: &Ty, by: BindBy) -> (Pattern, Expr) {
        let bound = if by == BindBy::Value {
            ty.clone()
        } else {
            Ty::reference(by == BindBy::Mut, ty.clone())
        };
        let (id, span) = (LocalId(self.locals.len()), self.span);
        self.locals.push(Local::hidden(name, bound, span));
        (
            Pattern::new(PatternKind::Bind(id, by, None), ty.clone(), span),
            self.parameter(id.0),
        )
    }

    pub fn parameter(&self, index: usize) -> Expr {
        Expr::new(
            ExprKind::Local(LocalId(index)),
            self.locals[index].ty.clone(),
            self.span,
        )
    }

    pub fn last_parameter(&self) -> Expr {
        self.parameter(self.parameters.len() - 1)
    }

    pub fn finish(self, value: Expr) -> Body {
        Body {
            breakpoints: Vec::new(),
            locals: self.locals,
            parameters: self.parameters,
            result: value.ty.clone(),
            value,
        }
    }
}

pub(super) fn arm(pattern: Pattern, body: Expr) -> Arm {
    Arm {
        pattern,
        guard: None,
        body,
    }
}

fn binary(op: BinaryOp, left: Expr, right: Expr) -> Expr {
    left.wrap(Head::Bool.into(), |left| {
        ExprKind::Binary(op, left, Box::new(right))
    })
}

impl Instantiator<'_> {
    pub(super) fn derive(&mut self, instance: &Instance) -> Option<Body> {
        let function = &self.items[instance.function];
        let Some(Owner::Trait(id)) = function.parent else {
            return None;
        };
        let inherited = &instance.arguments[..self.items.parameter_count(Owner::Trait(id))];
        let (ty, span, method) = (&inherited[0], function.syntax.ident.span, function.lang?);
        let is_own = function.syntax.body.is_none()
            || *ty.head() == Head::Tuple && Operator::of_method(method).is_some();
        if !is_own
            || !matches!(
                self.solver.implementation(id, inherited)?,
                Candidate::Derived
            )
        {
            return None;
        }
        let (parameters, result) = self.signature(instance, span);
        let mut builder = Builder::new(&parameters, span);
        let value = match method {
            LangFunction::Clone => self.derive_clone(&mut builder, ty),
            LangFunction::DebugFmt => self.derive_debug(&mut builder, ty, &result),
            LangFunction::Hash => self.derive_hash(&mut builder, ty),
            LangFunction::Default => {
                let variants = self
                    .items
                    .declaration(ty)
                    .map_or(&[][..], |data| &data.variants);
                let variant = variants
                    .iter()
                    .position(|variant| variant.is_default)
                    .unwrap_or(0);
                let default = |this: &Self, field: Ty| {
                    this.lang_call(
                        LangFunction::Default,
                        vec![field.clone()],
                        Vec::new(),
                        field,
                        span,
                    )
                };
                let fields = self
                    .field_types(ty, variant, span)
                    .into_iter()
                    .map(|field| default(self, field))
                    .collect();
                Expr::construct(ty.clone(), variant, fields, span)
            }
            _ => self.derive_comparison(&mut builder, ty, method, &result),
        };
        Some(builder.finish(value))
    }

    fn variant_count(&self, ty: &Ty) -> Option<usize> {
        self.items
            .declaration(ty)
            .filter(|data| data.is_enum)
            .map(|data| data.variants.len())
    }

    /// A pattern for one variant, and its fields.
    pub(super) fn open(
        &mut self,
        builder: &mut Builder,
        ty: &Ty,
        variant: usize,
        name: &str,
    ) -> (Pattern, Vec<Expr>) {
        let span = builder.span;
        let (patterns, fields) = self
            .field_types(ty, variant, span)
            .iter()
            .map(|field| builder.bind(name, field, BindBy::Value))
            .unzip();
        (
            Pattern::variant(ty.clone(), variant, patterns, span),
            fields,
        )
    }

    fn project(&mut self, value: &Expr) -> Vec<Expr> {
        let types = self
            .field_types(&value.ty, 0, value.span)
            .into_iter()
            .enumerate();
        types
            .map(|(index, ty)| value.clone().field(index, ty))
            .collect()
    }

    fn derive_clone(&mut self, builder: &mut Builder, ty: &Ty) -> Expr {
        let (value, span) = (builder.parameter(0).deref(ty.clone()), builder.span);
        let is_copied = match ty.head() {
            Head::Data(id, _) => {
                ty.arguments().is_empty() && self.items[*id].derives.contains(&LangTrait::Copy)
            }
            head => *head != Head::Tuple,
        };
        let count = self.variant_count(ty);
        if is_copied
            || (0..count.unwrap_or(1)).all(|variant| {
                self.field_types(ty, variant, span)
                    .iter()
                    .all(Ty::is_scalar)
            })
        {
            return value;
        }
        let rebuild = |this: &Self, variant, fields: Vec<Expr>| {
            let clone = |field: Expr| {
                this.lang_call(
                    LangFunction::Clone,
                    vec![field.ty.clone()],
                    vec![field.clone().borrow(false)],
                    field.ty,
                    span,
                )
            };
            Expr::construct(
                ty.clone(),
                variant,
                fields.into_iter().map(clone).collect(),
                span,
            )
        };
        let Some(count) = count else {
            let fields = self.project(&value);
            return rebuild(self, 0, fields);
        };
        let arms = (0..count).map(|variant| {
            let (pattern, fields) = self.open(builder, ty, variant, "field");
            arm(pattern, rebuild(self, variant, fields))
        });
        let arms = arms.collect();
        value.wrap(ty.clone(), |value| ExprKind::Match(value, arms))
    }

    /// An enum's discriminant, and then each field.
    fn derive_hash(&mut self, builder: &mut Builder, ty: &Ty) -> Expr {
        let (value, state, span) = (
            builder.parameter(0).deref(ty.clone()),
            builder.parameter(1),
            builder.span,
        );
        let count = self.variant_count(ty);
        let mut arms = Vec::new();
        for variant in 0..count.unwrap_or(1) {
            let (pattern, mut parts) = self.open(builder, ty, variant, "field");
            if count.is_some() {
                parts.insert(0, value.clone().wrap(Ty::int(IntTy::I128), ExprKind::Cast));
            }
            let steps = parts.into_iter().map(|part| {
                let types = vec![part.ty.clone(), state.ty.inner().clone()];
                let arguments = vec![part.borrow(false), state.clone()];
                self.lang_call(LangFunction::Hash, types, arguments, Ty::unit(), span)
            });
            arms.push(arm(
                pattern,
                Expr::sequence(steps.collect(), Expr::unit(span)),
            ));
        }
        value.wrap(Ty::unit(), |value| ExprKind::Match(value, arms))
    }

    fn derive_comparison(
        &mut self,
        builder: &mut Builder,
        ty: &Ty,
        method: LangFunction,
        result: &Ty,
    ) -> Expr {
        let span = builder.span;
        let [left, right] = [0, 1].map(|index| builder.parameter(index).deref(ty.clone()));
        let Some(count) = self.variant_count(ty) else {
            let (left, right) = (self.project(&left), self.project(&right));
            return self.in_order(builder, method, left, right, result);
        };
        let pair = Ty::tuple(vec![ty.clone(); 2]);
        let mut arms = Vec::new();
        for variant in 0..count {
            let ((a, lefts), (b, rights)) = (
                self.open(builder, ty, variant, "left"),
                self.open(builder, ty, variant, "right"),
            );
            if !lefts.is_empty() {
                arms.push(arm(
                    Pattern::variant(pair.clone(), 0, vec![a, b], span),
                    self.in_order(builder, method, lefts, rights, result),
                ));
            }
        }
        // Only this type holds every discriminant.
        let is_u128 = self
            .items
            .declaration(ty)
            .is_some_and(|data| data.repr.iter().any(|word| &*word.name == "u128"));
        let discriminant = if is_u128 { IntTy::U128 } else { IntTy::I128 };
        let [a, b] = [&left, &right]
            .map(|side| vec![side.clone().wrap(Ty::int(discriminant), ExprKind::Cast)]);
        let by_variant = self.in_order(builder, method, a, b, result);
        if arms.is_empty() {
            return by_variant;
        }
        arms.push(arm(
            Pattern::new(PatternKind::Any, pair.clone(), span),
            by_variant,
        ));
        Expr::new(ExprKind::Tuple(vec![left, right]), pair, span)
            .wrap(result.clone(), |both| ExprKind::Match(both, arms))
    }

    /// Compares field by field, and stops at the first pair that decides.
    fn in_order(
        &mut self,
        builder: &mut Builder,
        method: LangFunction,
        left: Vec<Expr>,
        right: Vec<Expr>,
        result: &Ty,
    ) -> Expr {
        let span = builder.span;
        let ordering = self.items.lang_type(LangType::Ordering, Vec::new());
        let option = self
            .items
            .lang_type(LangType::Option, vec![ordering.clone()]);
        let some = self.items.library_variant(&option, "Some");
        let is = |variant: &str, is_partial: bool| {
            let pattern = Pattern::variant(
                ordering.clone(),
                self.items.library_variant(&ordering, variant),
                Vec::new(),
                span,
            );
            if is_partial {
                Pattern::variant(option.clone(), some, vec![pattern], span)
            } else {
                pattern
            }
        };
        let order = |a: Expr, b: Expr, is_partial: bool| match is_partial {
            true => self.lang_call(
                LangFunction::PartialCmp,
                vec![a.ty.clone(); 2],
                vec![a.borrow(false), b.borrow(false)],
                option.clone(),
                span,
            ),
            false => self.lang_call(
                LangFunction::Cmp,
                vec![a.ty.clone()],
                vec![a.borrow(false), b.borrow(false)],
                ordering.clone(),
                span,
            ),
        };
        let truth = |holds| Expr::new(ExprKind::Bool(holds), Head::Bool.into(), span);
        let op = match Operator::of_method(method) {
            Some(Operator::Binary(op)) => Some(op),
            _ => None,
        };
        let is_partial = method != LangFunction::Cmp;
        let mut pairs = left.into_iter().zip(right).rev();
        let last = match (pairs.next(), op) {
            (Some((a, b)), Some(op)) => binary(op, a, b),
            (Some((a, b)), None) => order(a, b, is_partial),
            (None, Some(op)) => truth(matches!(op, BinaryOp::Eq | BinaryOp::Le | BinaryOp::Ge)),
            (None, None) => {
                let equal = Expr::construct(
                    ordering.clone(),
                    self.items.library_variant(&ordering, "Equal"),
                    Vec::new(),
                    span,
                );
                if is_partial {
                    Expr::construct(option.clone(), some, vec![equal], span)
                } else {
                    equal
                }
            }
        };
        pairs.fold(last, |rest, (a, b)| match op {
            Some(BinaryOp::Eq) => binary(BinaryOp::And, binary(BinaryOp::Eq, a, b), rest),
            Some(BinaryOp::Ne) => binary(BinaryOp::Or, binary(BinaryOp::Ne, a, b), rest),
            Some(op) if a.ty.is_scalar() => {
                let decided = Box::new(binary(op, a.clone(), b.clone()));
                binary(BinaryOp::Eq, a, b).wrap(result.clone(), |same| {
                    ExprKind::If(same, Box::new(rest), decided)
                })
            }
            _ => {
                let first = order(a, b, is_partial);
                let (other, value) = builder.bind("order", &first.ty, BindBy::Value);
                let mut arms = vec![arm(is("Equal", is_partial), rest)];
                if let Some(op) = op {
                    arms.push(arm(
                        is(
                            if matches!(op, BinaryOp::Lt | BinaryOp::Le) {
                                "Less"
                            } else {
                                "Greater"
                            },
                            true,
                        ),
                        truth(true),
                    ));
                }
                arms.push(arm(other, if op.is_some() { truth(false) } else { value }));
                first.wrap(result.clone(), |first| ExprKind::Match(first, arms))
            }
        })
    }
}
