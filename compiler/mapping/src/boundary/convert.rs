//! Values between their form at the boundary and their form inside the function.

use bils::helper::{ArrayOp, Helper, SeqOp};
use bils::{BinaryOp, Binder, Expr, StepKind, Stop, Type};
use front::ty::Ty;

use super::types::{bils_type, node_type, plain_type, slots};
use crate::lower::{Lowering, Place};
use crate::term::{self, apply, binary, binder, int, pack, part, var};
use crate::{DataShape, Shape, StdKind};

/// A `&mut` parameter's contents, or a parameter that holds a `&mut`.
#[derive(Clone)]
pub struct Written {
    pub shape: Shape,
    pub ty: Ty,
    pub place: Place,
}

/// Which way a value goes, and what is needed on the way.
#[derive(Clone, Copy, Default)]
pub struct Conversion<'a> {
    pub is_inward: bool,
    /// A hand-written side takes the boundary's own form, so only its functions are wrapped.
    pub keeps_form: bool,
    /// Inward, the index of the first node. Outward, the function that writes out a node.
    pub nodes: Option<&'a Expr>,
    pub written: &'a [Written],
}

impl Conversion<'_> {
    pub const INWARD: Conversion<'static> = Conversion {
        is_inward: true,
        keeps_form: false,
        nodes: None,
        written: &[],
    };

    /// A value's type before and after, given those at the boundary and inside the function.
    fn types(self, outside: Type, inside: Type) -> [Type; 2] {
        match self {
            Conversion {
                keeps_form: true, ..
            } => [outside.clone(), outside],
            Conversion {
                is_inward: true, ..
            } => [outside, inside],
            _ => [inside, outside],
        }
    }
}

impl Lowering<'_, '_> {
    pub fn convert(&mut self, conversion: Conversion, shape: &Shape, ty: &Ty, value: Expr) -> Expr {
        let differs = |part: &Shape| match part {
            Shape::Mut(_) | Shape::Place(_) | Shape::Nodes(_) | Shape::Child => {
                !conversion.keeps_form
            }
            Shape::Link(link) => self.link_changes(conversion, *link),
            _ if part.is_cell() => !conversion.keeps_form,
            Shape::Array(..) => part.is_long_array() && !conversion.keeps_form,
            _ => {
                matches!(part, Shape::Function(_))
                    || part.keyed().is_some() && !conversion.keeps_form
            }
        };
        if !shape.any(&differs) {
            return value;
        }
        let value = if matches!(shape, Shape::Ref(_) | Shape::Mut(_) | Shape::Std { .. }) {
            value
        } else {
            self.named("value", value)
        };
        match shape {
            Shape::Ref(inner) => self.convert(conversion, inner, ty.inner(), value),
            Shape::Mut(inner) if conversion.keeps_form => {
                self.convert(conversion, inner, ty.inner(), value)
            }
            Shape::Mut(inner) if !conversion.is_inward => {
                let contents = self.read(Place::Behind(value));
                self.convert(conversion, inner, ty.inner(), contents)
            }
            Shape::Mut(inner) if inner.holds_function() => {
                let callback = self.convert(conversion, inner, ty.inner(), value);
                let (callback, stop) = (
                    self.named("callback", callback),
                    self.bot(
                        Stop::Undefined,
                        "a callback is replaced, which cannot be compared",
                    ),
                );
                pack(vec![
                    term::fun(Binder::Unit, callback),
                    term::fun(Binder::Ignore, stop),
                ])
            }
            Shape::Mut(inner) => {
                let contents = self.convert(conversion, inner, ty.inner(), value);
                let place = self.location("target", contents);
                self.borrow_mutably(place)
            }
            Shape::Place(inner) => self.identified(conversion, inner, value),
            _ if let Some(keyed) = shape.keyed() => {
                self.convert_keyed(conversion, keyed, ty, value)
            }
            Shape::Link(link) => self.convert_link(conversion, *link, value),
            _ if shape.is_cell() => self.convert_cell(conversion, shape, ty, value),
            Shape::Std { kind, inner, .. } => {
                let field = |ty: &Ty| {
                    self.context.layouts.packing(ty).types[0]
                        .clone()
                        .expect("a container has one field")
                };
                let stored = if *kind == StdKind::Deque {
                    field(&field(ty))
                } else {
                    field(ty)
                };
                self.convert(conversion, inner, &stored, value)
            }
            Shape::Tuple(parts) => self.convert_parts(
                conversion,
                parts.iter().zip(ty.arguments()).collect(),
                &value,
            ),
            Shape::Array(item, length) if shape.is_long_array() && !conversion.keeps_form => {
                let (list, outside) = (Shape::Slice(item.clone()), plain_type(item));
                if conversion.is_inward {
                    let items = self.context.call_for(
                        Helper::Array(ArrayOp::ToSeq, *length),
                        outside,
                        vec![value],
                    );
                    self.convert(conversion, &list, ty, items)
                } else {
                    let items = self.convert(conversion, &list, ty, value);
                    self.context.call_for(
                        Helper::Array(ArrayOp::FromSeq, *length),
                        outside,
                        vec![items],
                    )
                }
            }
            Shape::Array(item, length) => {
                self.convert_parts(conversion, vec![(&**item, ty.inner()); *length], &value)
            }
            Shape::Slice(item) => {
                let types =
                    conversion.types(plain_type(item), self.context.layouts.bils_type(ty.inner()));
                self.map_list(value, types, |this, each| {
                    this.convert(conversion, item, ty.inner(), each)
                })
            }
            Shape::Data(data) => self.convert_data(conversion, data, ty, &value),
            Shape::Nodes(data) if conversion.is_inward => {
                self.take_in_nodes(conversion, data, ty, value)
            }
            Shape::Nodes(data) => self.write_out_nodes(conversion, data, ty, value),
            Shape::Child => {
                let nodes = conversion
                    .nodes
                    .expect("a child is within its nodes")
                    .clone();
                if conversion.is_inward {
                    binary(BinaryOp::Add, nodes, value)
                } else {
                    apply(nodes, value)
                }
            }
            Shape::Function(function) if conversion.is_inward => {
                self.callback(conversion.keeps_form, function, ty, value)
            }
            Shape::Function(function) => {
                self.returned_function(conversion.keeps_form, function, ty, value)
            }
            _ => value,
        }
    }

    fn convert_parts(
        &mut self,
        conversion: Conversion,
        parts: Vec<(&Shape, &Ty)>,
        value: &Expr,
    ) -> Expr {
        let arity = parts.len();
        pack(
            parts
                .into_iter()
                .enumerate()
                .map(|(index, (shape, ty))| {
                    self.closed(|this| {
                        this.convert(conversion, shape, ty, part(value.clone(), index, arity))
                    })
                })
                .collect(),
        )
    }

    fn convert_data(
        &mut self,
        conversion: Conversion,
        data: &DataShape,
        ty: &Ty,
        value: &Expr,
    ) -> Expr {
        let packing = self.context.layouts.packing(ty);
        let (arity, first) = (packing.types.len(), usize::from(data.is_enum));
        let tag = part(value.clone(), 0, arity);
        let mut parts = Vec::from_iter(data.is_enum.then(|| tag.clone()));
        for (position, ((variant, shape), ty)) in
            slots(data).zip(packing.types.iter().flatten()).enumerate()
        {
            let slot = part(value.clone(), first + position, arity);
            let converted = self.closed(|this| this.convert(conversion, shape, ty, slot.clone()));
            parts.push(if data.variants.len() == 1 || converted == slot {
                converted
            } else {
                let filler = if conversion.is_inward && !conversion.keeps_form {
                    self.filler(ty)
                } else {
                    term::filler(&bils_type(shape, &finals_type(conversion.written)))
                };
                term::choose(term::equal(tag.clone(), int(variant)), converted, filler)
            });
        }
        pack(parts)
    }

    /// `types` are those of an item before and after the change.
    pub(super) fn map_list(
        &mut self,
        list: Expr,
        types: [Type; 2],
        change: impl FnOnce(&mut Self, Expr) -> Expr,
    ) -> Expr {
        let item = self.names.fresh("item");
        let change = term::fun(binder(&item), self.closed(|this| change(this, var(&item))));
        self.context.call_for(
            Helper::Seq(SeqOp::Map),
            Type::Tuple(types.into()),
            vec![change, list],
        )
    }

    /// Rebuilds each list in an atomic value, since Hobbit misreads an unknown list that is matched twice.
    pub fn copied(&mut self, value: Expr, ty: &Type) -> Expr {
        match ty {
            Type::List(item) if holds_list(item) => {
                self.map_list(value, [(**item).clone(), (**item).clone()], |this, each| {
                    this.copied(each, item)
                })
            }
            Type::List(item) => {
                self.context
                    .call_for(Helper::Seq(SeqOp::Copy), (**item).clone(), vec![value])
            }
            Type::Tuple(types) if holds_list(ty) => pack(
                types
                    .iter()
                    .enumerate()
                    .map(|(index, ty)| self.copied(part(value.clone(), index, types.len()), ty))
                    .collect(),
            ),
            _ => value,
        }
    }

    /// Adds the nodes to those that exist, and gives the index of the last.
    fn take_in_nodes(
        &mut self,
        conversion: Conversion,
        data: &DataShape,
        ty: &Ty,
        list: Expr,
    ) -> Expr {
        let (arena, packed) = (self.context.arena(ty), self.context.layouts.packed_type(ty));
        let count = |this: &mut Self| {
            this.context.call_for(
                Helper::Seq(SeqOp::Len),
                packed.clone(),
                vec![term::deref(&arena.nodes)],
            )
        };
        let first = count(self);
        let first = self.named("first", first);
        let add_each = self.closed(|this| {
            let added = this.map_list(
                list.clone(),
                [node_type(data, &Type::Unit), Type::Int],
                |this, node| {
                    apply(
                        var(&arena.add),
                        this.convert_data(
                            Conversion {
                                nodes: Some(&first),
                                ..conversion
                            },
                            data,
                            ty,
                            &node,
                        ),
                    )
                },
            );
            this.step(StepKind::Let(Binder::Ignore, added));
            term::unit()
        });
        // The first nodes keep their indices. Taking them whole lets a proof for any size keep their ranges.
        let changes = |part: &Shape| {
            matches!(
                part,
                Shape::Mut(_)
                    | Shape::Place(_)
                    | Shape::Nodes(_)
                    | Shape::Function(_)
                    | Shape::Link(_)
            ) || part.keyed().is_some()
        };
        if slots(data).any(|(_, shape)| shape.any(&changes)) {
            self.perform(add_each);
        } else {
            self.perform(term::choose(
                term::equal(first, int(0)),
                term::assign(&arena.nodes, list),
                add_each,
            ));
        }
        let root = binary(BinaryOp::Subtract, count(self), int(1));
        self.named("root", root)
    }

    /// Children go before their parents, left to right, so that equal values give equal lists.
    fn write_out_nodes(
        &mut self,
        conversion: Conversion,
        data: &DataShape,
        ty: &Ty,
        root: Expr,
    ) -> Expr {
        let [list, visit, index] =
            ["nodes", "write_out", "index"].map(|name| self.names.fresh(name));
        let (arena, flat) = (self.context.arena(ty), node_type(data, &Type::Unit));
        self.step(StepKind::Ref(list.clone(), term::nil()));
        let body = self.closed(|this| {
            let node = this.named("node", apply(var(&arena.get), var(&index)));
            let node = this.convert_data(
                Conversion {
                    nodes: Some(&var(&visit)),
                    ..conversion
                },
                data,
                ty,
                &node,
            );
            let node = this.named("flat", node);
            let longer = this.context.call_for(
                Helper::Seq(SeqOp::Push),
                flat.clone(),
                vec![term::deref(&list), node],
            );
            this.perform(term::assign(&list, longer));
            binary(
                BinaryOp::Subtract,
                this.context
                    .call_for(Helper::Seq(SeqOp::Len), flat, vec![term::deref(&list)]),
                int(1),
            )
        });
        self.step(term::let_fun(&visit, true, binder(&index), body));
        self.step(StepKind::Let(Binder::Ignore, apply(var(&visit), root)));
        term::deref(&list)
    }

    pub fn finals(&mut self, written: &[Written]) -> Vec<Expr> {
        let last = |Written { shape, ty, place }: &Written| {
            self.closed(|this| {
                let contents = this.read(place.clone());
                this.convert(Conversion::default(), shape, ty, contents)
            })
        };
        written.iter().map(last).collect()
    }

    /// A returned `&mut`: its contents, and what the parameters hold while those are changed.
    fn identified(&mut self, conversion: Conversion, shape: &Shape, pair: Expr) -> Expr {
        let place = Place::Behind(pair);
        let contents = self.read(place.clone());
        let contents = self.named("contents", contents);
        let other = match (shape, plain_type(shape)) {
            (Shape::Slice(_) | Shape::Str, Type::List(item)) => {
                let [first, rest] = ["first", "rest"].map(|name| self.names.fresh(name));
                term::match_list(
                    contents.clone(),
                    term::nil(),
                    binder(&first),
                    binder(&rest),
                    binary(BinaryOp::Cons, changed(var(&first), &item), var(&rest)),
                )
            }
            (_, ty) => changed(contents.clone(), &ty),
        };
        let probe = term::commented(
            self.write(place.clone(), other),
            Some("shows which place was returned"),
        );
        self.perform(probe);
        let finals = pack(self.finals(conversion.written));
        let finals = self.named("place", finals);
        let restore = self.write(place, contents.clone());
        self.perform(restore);
        pack(vec![contents, finals])
    }
}

fn finals_type(written: &[Written]) -> Type {
    term::pack_types(
        written
            .iter()
            .map(|written| plain_type(&written.shape))
            .collect(),
    )
}

fn holds_list(ty: &Type) -> bool {
    match ty {
        Type::Tuple(parts) => parts.iter().any(holds_list),
        _ => matches!(ty, Type::List(_)),
    }
}

/// Another value of the type, if it has one.
fn changed(value: Expr, ty: &Type) -> Expr {
    match ty {
        Type::Unit | Type::Function(..) => value,
        Type::Bool => term::not(value),
        Type::Int => binary(BinaryOp::Add, value, int(1)),
        Type::List(item) => binary(BinaryOp::Cons, term::filler(item), value),
        Type::Tuple(types) => pack(
            types
                .iter()
                .enumerate()
                .map(|(index, ty)| changed(part(value.clone(), index, types.len()), ty))
                .collect(),
        ),
    }
}
