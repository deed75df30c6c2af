//! Maps and sets at the boundary: lists of their entries or items, in ascending order of key.

use bils::helper::Helper;
use bils::{BinaryOp, Expr, Name, StepKind, Type};
use front::ty::Ty;

use super::convert::Conversion;
use super::types::plain_type;
use crate::lower::Lowering;
use crate::term::{self, apply, binary, binder, match_list, pack, part, var};
use crate::{Shape, StdKind};

/// The shape of a map or a set.
#[derive(Clone, Copy)]
pub struct Keyed<'s> {
    item: &'s Shape,
    is_map: bool,
    is_hashed: bool,
}

impl Shape {
    pub(super) fn keyed(&self) -> Option<Keyed<'_>> {
        let Shape::Std { kind, inner, .. } = self else {
            return None;
        };
        let Shape::Slice(item) = &**inner else {
            return None;
        };
        let (StdKind::Map { is_hashed } | StdKind::Set { is_hashed }) = *kind else {
            return None;
        };
        Some(Keyed {
            item,
            is_map: matches!(kind, StdKind::Map { .. }),
            is_hashed,
        })
    }

    /// Whether its `Ord` is std's own, and is the order of its bils values, part by part.
    pub(super) fn has_plain_order(&self) -> bool {
        let is_plain = |part: &Shape| match part {
            Shape::Std { kind, .. } => *kind != StdKind::Path && part.keyed().is_none(),
            _ => matches!(
                part,
                Shape::Int(_)
                    | Shape::Bool
                    | Shape::Char
                    | Shape::Str
                    | Shape::Tuple(_)
                    | Shape::Array(..)
                    | Shape::Slice(_)
                    | Shape::Ref(_)
            ),
        };
        !self.any(&|part| !is_plain(part))
    }
}

impl Lowering<'_, '_> {
    /// Defines a recursive function of two values.
    fn of_two(
        &mut self,
        names: [&str; 3],
        body: impl FnOnce(&mut Self, [&Name; 3]) -> Expr,
    ) -> Name {
        let ([function, first, second], pair) = (
            names.map(|name| self.names.fresh(name)),
            self.names.fresh("pair"),
        );
        let unpacking = StepKind::LetTuple(vec![binder(&first), binder(&second)], var(&pair));
        let body = Expr::block(
            vec![unpacking.into()],
            body(self, [&function, &first, &second]),
        );
        self.step(term::let_fun(&function, true, binder(&pair), body));
        function
    }

    fn precedes(&mut self, ty: &Type, one: Expr, other: Expr) -> Expr {
        match ty {
            Type::Unit | Type::Function(..) => term::boolean(false),
            Type::Bool => term::and(term::not(one), other),
            Type::Int => binary(BinaryOp::Less, one, other),
            Type::Tuple(types) => {
                types
                    .iter()
                    .enumerate()
                    .rfold(term::boolean(false), |later, (index, ty)| {
                        let [one, other] =
                            [&one, &other].map(|whole| part(whole.clone(), index, types.len()));
                        self.precedes_or(ty, one, other, later)
                    })
            }
            Type::List(item) => {
                let function = self.of_two(
                    ["precedes", "one", "other"],
                    |this, [function, one, other]| {
                        let [a, a_rest, b, b_rest] =
                            ["a", "a_rest", "b", "b_rest"].map(|name| this.names.fresh(name));
                        let by_items = this.precedes_or(
                            item,
                            var(&a),
                            var(&b),
                            apply(var(function), pack(vec![var(&a_rest), var(&b_rest)])),
                        );
                        let by_one = match_list(
                            var(one),
                            term::boolean(true),
                            binder(&a),
                            binder(&a_rest),
                            by_items,
                        );
                        match_list(
                            var(other),
                            term::boolean(false),
                            binder(&b),
                            binder(&b_rest),
                            by_one,
                        )
                    },
                );
                apply(var(&function), pack(vec![one, other]))
            }
        }
    }

    /// `if_equal` decides between equal values.
    fn precedes_or(&mut self, ty: &Type, one: Expr, other: Expr, if_equal: Expr) -> Expr {
        let is_less = self.precedes(ty, one.clone(), other.clone());
        if if_equal == term::boolean(false) {
            return is_less;
        }
        term::or(
            is_less,
            term::and(term::not(self.precedes(ty, other, one)), if_equal),
        )
    }

    fn key_precedes(&mut self, keyed: Keyed, one: &Name, other: &Name) -> Expr {
        let [one, other] = [one, other].map(|item| {
            if keyed.is_map {
                part(var(item), 0, 2)
            } else {
                var(item)
            }
        });
        self.precedes(
            &plain_type(if keyed.is_map {
                keyed.item.parts()[0]
            } else {
                keyed.item
            }),
            one,
            other,
        )
    }

    pub(super) fn keys_ascend(&mut self, keyed: Keyed, items: &Expr) -> Expr {
        let [next, rest] = ["next", "rest"].map(|name| self.names.fresh(name));
        let on_rest = |list: Expr, test| {
            match_list(
                list,
                term::boolean(true),
                binder(&next),
                binder(&rest),
                test,
            )
        };
        let onward = |function: &Name| apply(var(function), pack(vec![var(&next), var(&rest)]));
        let function = self.of_two(
            ["ascends", "last", "items"],
            |this, [function, last, items]| {
                on_rest(
                    var(items),
                    binary(
                        BinaryOp::And,
                        this.key_precedes(keyed, last, &next),
                        onward(function),
                    ),
                )
            },
        );
        on_rest(items.clone(), onward(&function))
    }

    fn sorted(&mut self, keyed: Keyed, items: Expr) -> Expr {
        let [next, rest, sort, unsorted] =
            ["next", "rest", "sort", "unsorted"].map(|name| self.names.fresh(name));
        let cons = |item: &Name, list| binary(BinaryOp::Cons, var(item), list);
        let insert = self.of_two(
            ["insert", "item", "items"],
            |this, [insert, item, items]| {
                let later = cons(&next, apply(var(insert), pack(vec![var(item), var(&rest)])));
                let placed = term::choose(
                    this.key_precedes(keyed, item, &next),
                    cons(item, var(items)),
                    later,
                );
                match_list(
                    var(items),
                    cons(item, term::nil()),
                    binder(&next),
                    binder(&rest),
                    placed,
                )
            },
        );
        let placed = apply(
            var(&insert),
            pack(vec![var(&next), apply(var(&sort), var(&rest))]),
        );
        self.step(term::let_fun(
            &sort,
            true,
            binder(&unsorted),
            match_list(
                var(&unsorted),
                term::nil(),
                binder(&next),
                binder(&rest),
                placed,
            ),
        ));
        apply(var(&sort), items)
    }

    /// The library's map is its entries beside a seed or a marker, and its set is a map whose values are `()`.
    pub(super) fn convert_keyed(
        &mut self,
        conversion: Conversion,
        keyed: Keyed,
        ty: &Ty,
        value: Expr,
    ) -> Expr {
        let item_type = if keyed.is_map {
            Ty::tuple(ty.arguments()[..2].to_vec())
        } else {
            ty.inner().clone()
        };
        let item = self.context.layouts.bils_type(&item_type);
        let entry = Type::Tuple(vec![item.clone(), Type::Unit]);
        let items = Shape::Slice(Box::new(keyed.item.clone()));
        let convert =
            |this: &mut Self, list| this.convert(conversion, &items, &Ty::slice(item_type), list);
        if conversion.keeps_form {
            return convert(self, value);
        }
        if conversion.is_inward {
            let items = convert(self, value);
            let entries = if keyed.is_map {
                items
            } else {
                self.map_list(items, [item, entry], |_, item| {
                    pack(vec![item, term::unit()])
                })
            };
            let seed = if keyed.is_hashed {
                self.context
                    .call_for(Helper::HashSeed, Type::Bool, vec![term::boolean(false)])
            } else {
                term::unit()
            };
            return pack(vec![entries, seed]);
        }
        let entries = part(value, 0, 2);
        let items = if keyed.is_map {
            entries
        } else {
            self.map_list(entries, [entry, item], |_, entry| part(entry, 0, 2))
        };
        // Nodes are numbered as they are met, so the order must be settled first.
        let items = if keyed.is_hashed {
            self.sorted(keyed, items)
        } else {
            items
        };
        convert(self, items)
    }
}
