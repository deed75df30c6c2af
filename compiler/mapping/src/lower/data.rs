//! Tuples, structs, enums and `dyn` values: making them, and finding their parts.

use bils::helper::{ArrayOp, SeqOp};
use bils::{Expr, Name};
use front::tree;
use front::ty::{Head, Ty};

use super::Lowering;
use super::place::{Path, Place};
use crate::term::{self, apply, var};

impl Lowering<'_, '_> {
    /// The packed parts of a value.
    fn parts(&self, whole: Place, ty: &Ty) -> Place {
        if self.context.layouts.is_recursive(ty) {
            whole.within(Path::Node(ty.clone()))
        } else {
            whole
        }
    }

    pub fn field(&self, whole: Place, ty: &Ty, variant: usize, field: usize) -> Place {
        let packing = self.context.layouts.packing(ty);
        let data = self
            .context
            .layouts
            .data(ty)
            .filter(|data| !data.in_library && self.span.is_some());
        let name = data
            .map(|data| &data.variants[variant])
            .filter(|variant| variant.form == front::Form::Named)
            .map(|variant| plain(&variant.fields[field].0));
        self.parts(whole, ty).within(Path::Part {
            index: packing.slots[variant][field],
            arity: packing.types.len(),
            name,
        })
    }

    pub fn tag(&mut self, whole: Place, ty: &Ty) -> Expr {
        let arity = self.context.layouts.packing(ty).types.len();
        self.read(self.parts(whole, ty).within(Path::Part {
            index: 0,
            arity,
            name: None,
        }))
    }

    pub fn tag_of(&self, ty: &Ty, variant: usize) -> Expr {
        let name = self
            .context
            .layouts
            .data(ty)
            .map(|data| plain(&data.variants[variant].name));
        term::commented(
            term::int(self.context.layouts.packing(ty).tags[variant]),
            name.as_deref(),
        )
    }

    /// The fields are in the order declared. They must be free to run in any order.
    pub fn construct(&mut self, ty: &Ty, variant: usize, fields: Vec<Expr>) -> Expr {
        let packed = self.packed(ty, variant, fields);
        if self.context.layouts.is_recursive(ty) {
            apply(var(&self.context.arena(ty).add), packed)
        } else {
            packed
        }
    }

    pub fn packed(&mut self, ty: &Ty, variant: usize, fields: Vec<Expr>) -> Expr {
        let packing = self.context.layouts.packing(ty);
        let mut slots: Vec<Option<Expr>> = vec![None; packing.types.len()];
        for (slot, field) in packing.slots[variant].iter().zip(fields) {
            slots[*slot] = Some(field);
        }
        let fill = |(slot, own): (Option<Expr>, &Option<Ty>)| {
            slot.unwrap_or_else(|| {
                own.as_ref()
                    .map_or_else(|| self.tag_of(ty, variant), |own| self.filler(own))
            })
        };
        term::pack(slots.into_iter().zip(&packing.types).map(fill).collect())
    }

    pub(super) fn array(&mut self, ty: &Ty, items: Vec<Expr>) -> Expr {
        match self.context.layouts.tuple_length(ty) {
            Some(_) => term::pack(items),
            None => self
                .context
                .list(self.context.layouts.bils_type(ty.inner()), items),
        }
    }

    /// A filler that may be read, so that each long array in it has its length.
    pub(super) fn zero(&mut self, ty: &Ty) -> Expr {
        if !self.context.layouts.holds_long_array(ty) || self.context.layouts.is_recursive(ty) {
            return self.filler(ty);
        }
        match ty.head() {
            Head::Array => {
                let item = self.zero(ty.inner());
                self.on_array(ty, ArrayOp::Repeat, vec![item])
            }
            Head::Tuple | Head::Data(..) => {
                let packing = self.context.layouts.packing(ty);
                let parts = packing
                    .types
                    .iter()
                    .map(|part| part.as_ref().map_or(term::int(0), |ty| self.zero(ty)));
                term::pack(parts.collect())
            }
            _ => self.filler(ty),
        }
    }

    pub fn filler(&self, ty: &Ty) -> Expr {
        term::filler(&self.context.layouts.bils_type(ty))
    }

    pub(super) fn construction(
        &mut self,
        ty: &Ty,
        variant: usize,
        fields: &[(usize, tree::Expr)],
        base: Option<&tree::Expr>,
    ) -> Expr {
        let packing = self.context.layouts.packing(ty);
        let mut values = self.operands(fields.iter().map(|(_, field)| field).chain(base));
        let keeps_order =
            base.is_none() && fields.is_sorted_by_key(|(field, _)| packing.slots[variant][*field]);
        let effect_count = values.iter().filter(|value| !term::is_pure(value)).count();
        if !keeps_order
            && (effect_count > 1 || !values.iter().all(|value| self.context.is_quiet(value)))
        {
            values = values
                .into_iter()
                .map(|value| self.named("field", value))
                .collect();
        }
        let base = base
            .and_then(|_| values.pop())
            .map(|base| self.settled(Place::Value(base), false));
        let mut declared: Vec<Option<Expr>> = vec![None; packing.slots[variant].len()];
        for ((field, _), value) in fields.iter().zip(values) {
            declared[*field] = Some(value);
        }
        let inherited = |this: &mut Self, field| {
            this.read(this.field(
                base.clone().expect("a base gives the other fields"),
                ty,
                variant,
                field,
            ))
        };
        let declared = declared
            .into_iter()
            .enumerate()
            .map(|(field, value)| value.unwrap_or_else(|| inherited(self, field)))
            .collect();
        self.construct(ty, variant, declared)
    }

    /// The discriminant of an enum, and the least and the greatest that it may be.
    pub(super) fn discriminant(&mut self, value: Expr, ty: &Ty) -> (Expr, (bils::Int, bils::Int)) {
        let variants = self
            .context
            .layouts
            .data(ty)
            .map_or(&[][..], |data| &data.variants);
        let all = || variants.iter().map(|variant| variant.discriminant.clone());
        let range = (
            all().min().unwrap_or_default(),
            all().max().unwrap_or_default(),
        );
        let packing = self.context.layouts.packing(ty);
        if !packing.has_tag {
            self.named("value", value);
            return (term::int(0), range);
        }
        let tag = self.tag(Place::Value(value), ty);
        if all()
            .zip(&packing.tags)
            .all(|(discriminant, tag)| discriminant == (*tag).into())
        {
            return (tag, range);
        }
        let tag = self.named("tag", tag);
        let mut choice = None;
        for (variant, discriminant) in all().enumerate().rev() {
            let own = self.context.literal(&discriminant);
            choice = Some(match choice {
                Some(others) => term::choose(
                    term::equal(tag.clone(), self.tag_of(ty, variant)),
                    own,
                    others,
                ),
                None => own,
            });
        }
        (choice.unwrap_or(tag), range)
    }

    /// Of an array or a sequence.
    pub fn length(&mut self, whole: Place, container: &Ty) -> Expr {
        if let Some(length) = container.array_length() {
            return term::int(length);
        }
        let items = self.read(whole);
        self.context.seq(SeqOp::Len, container.inner(), vec![items])
    }
}

/// Text that is safe in a comment.
pub fn plain(text: &str) -> Name {
    let is_safe = |character: char| {
        character.is_ascii_alphanumeric() || " _.,:;!?+-=<>[]{}/&#%@".contains(character)
    };
    text.chars()
        .map(|character| if is_safe(character) { character } else { '?' })
        .collect::<String>()
        .into()
}
