//! The shapes of cells, and of the pointers that may share what they point to.
//!
//! A `&T` whose `T` holds a cell is a link into the pool of `T`s, and so is an `Rc<T>` whose identity can show. Two
//! links are the same pointer or lead to separate values. A signature in which one could point *into* the target of
//! another is refused.

use front::ty::{Head, IntTy, Ty};
use front::{Data, LangType, Tracking};

use super::{Crossing, Shaper};
use crate::context::width;
use crate::{FunctionShape, Link, LinkKind, Pool, Shape, StdKind};

/// Where the type in hand stands.
#[derive(Clone, Default)]
pub struct Position {
    /// The pool in whose entry it is.
    pool: Option<usize>,
    /// The cells around it, within that entry or within the parameter.
    cells: Vec<Ty>,
    is_lent: bool,
}

#[derive(Clone)]
pub struct FoundPool {
    ty: Ty,
    pool: Pool,
    /// The other pools that an entry has a strong handle to, outside any cell.
    holds: Vec<usize>,
    /// Whether it is of slices or arrays, and two references may lead to it.
    may_overlap: bool,
}

/// Of the strong pointer, given that or its weak one.
pub fn owner_path(data: &Data) -> String {
    match &*data.path[0] {
        "sync" => "std::sync::Arc".into(),
        _ => "std::rc::Rc".into(),
    }
}

/// Whether a pointer to the type is, inside the function, the index of a cell.
pub fn is_bare(layouts: &crate::layout::Layouts, target: &Ty, pool: &Pool) -> bool {
    let is_allocated = pool.owner.is_some() && layouts.program.needs.allocates(true);
    layouts.is_cell(target) && !is_allocated
}

impl Shaper<'_, '_> {
    fn holds_cell(&self, ty: &Ty) -> bool {
        let parts = self.layouts.inline_parts(ty);
        parts.iter().any(|part| self.layouts.is_cell(part))
    }

    /// Of an `Rc` or a `Weak`.
    pub(in crate::boundary) fn is_link(&self, handle: &Ty) -> bool {
        self.layouts.program.needs.tracking != Tracking::Value || self.holds_cell(handle.inner())
    }

    pub(in crate::boundary) fn shared(&mut self, reference: &Ty) -> Result<Shape, String> {
        if self.holds_cell(reference.inner()) {
            return self.link(reference, LinkKind::Ref, None);
        }
        let outer = std::mem::replace(&mut self.position.is_lent, true);
        let target = self.shape(reference.inner());
        self.position.is_lent = outer;
        Ok(Shape::Ref(Box::new(target?)))
    }

    pub(in crate::boundary) fn handle(&mut self, ty: &Ty, data: &Data) -> Result<Shape, String> {
        let kind = match data.lang {
            Some(LangType::Weak) => LinkKind::Weak,
            _ => LinkKind::Strong,
        };
        self.link(ty, kind, Some(owner_path(data)))
    }

    pub(in crate::boundary) fn cell(&mut self, ty: &Ty, lang: LangType) -> Result<Shape, String> {
        if self.crossing == Crossing::Shown || !self.layouts.program.needs.numbers_cells {
            return Err(format!("`{ty}`"));
        }
        if !self.open.is_empty() || self.position.cells.contains(ty) {
            return Err(format!(
                "`{ty}` in a type that contains itself other than through an `Rc`"
            ));
        }
        self.position.cells.push(ty.clone());
        let outer = std::mem::replace(&mut self.is_held, true);
        let contents = self.shape(ty.inner())?;
        self.is_held = outer;
        self.position.cells.pop();
        let (kind, inner) = if lang == LangType::Cell {
            (StdKind::Cell, contents.clone())
        } else {
            let may_be_borrowed = self.position.pool.is_some();
            let borrows = Shape::Int(width(IntTy::I32));
            (
                StdKind::RefCell { may_be_borrowed },
                Shape::Tuple(vec![contents.clone(), borrows]),
            )
        };
        Ok(Shape::Std {
            kind,
            lang,
            path: format!("std::{}", lang.path()),
            arguments: vec![contents],
            inner: Box::new(inner),
        })
    }

    fn link(&mut self, ty: &Ty, kind: LinkKind, owner: Option<String>) -> Result<Shape, String> {
        let is_counted = self.layouts.program.needs.tracking == Tracking::Counts;
        let is_fixed = kind == LinkKind::Strong && self.position.cells.is_empty();
        if self.crossing == Crossing::Shown {
            return Err(format!("`{ty}`"));
        }
        // An input's nodes may be shared, so they do not show how many handles there are.
        if !self.open.is_empty() && (is_counted || is_fixed && self.position.pool.is_some()) {
            return Err(format!("`{ty}` in a type that contains itself"));
        }
        let target = ty.inner();
        let known = self.pools.iter().position(|it| it.ty == *target);
        let pool = match known {
            Some(pool) => pool,
            None => self.add_pool(target)?,
        };
        let found = &mut self.pools[pool];
        found.may_overlap |= matches!(target.head(), Head::Array | Head::Slice)
            && (known.is_some() || self.is_held || self.position.pool.is_some());
        if let Some(owner) = owner {
            if *found.pool.owner.get_or_insert(owner.clone()) != owner {
                return Err(format!("both an `Rc` and an `Arc` of `{target}`"));
            }
            found.pool.is_counted = is_counted;
        }
        if let Some(holder) = self.position.pool.filter(|it| is_fixed && *it != pool) {
            self.pools[holder].holds.push(pool);
        }
        Ok(Shape::Link(Link {
            kind,
            pool,
            is_lent: is_counted && (self.position.is_lent || kind == LinkKind::Ref),
            leads_on: is_fixed && self.position.pool == Some(pool),
        }))
    }

    fn add_pool(&mut self, target: &Ty) -> Result<usize, String> {
        let index = self.pools.len();
        self.pools.push(FoundPool {
            ty: target.clone(),
            pool: Pool {
                target: Shape::Never,
                owner: None,
                is_counted: false,
                most_entries: None,
            },
            holds: Vec::new(),
            may_overlap: false,
        });
        let inside = Position {
            pool: Some(index),
            ..Position::default()
        };
        let outer = (
            std::mem::replace(&mut self.position, inside),
            std::mem::take(&mut self.open),
            std::mem::replace(&mut self.is_held, true),
            // The caller both makes an entry and looks at it.
            std::mem::replace(&mut self.crossing, Crossing::Argument),
        );
        let shape = self.shape(target);
        (self.position, self.open, self.is_held, self.crossing) = outer;
        self.pools[index].pool.target = shape?;
        Ok(index)
    }

    /// The pools of a signature whose types have these shapes, each with the type of its entries.
    pub fn into_pools(
        self,
        function: &FunctionShape,
        types: &[&Ty],
    ) -> Result<(Vec<Pool>, Vec<Ty>), String> {
        let targets = self.pools.iter().map(|it| &it.pool.target);
        let mut shapes = function.parameters.iter().chain([&function.result]);
        let has_function =
            shapes.any(Shape::holds_function) || targets.clone().any(Shape::holds_function);
        if has_function && let Some(first) = self.pools.first() {
            return Err(format!(
                "a function beside a shared `{}`, which it could use,",
                first.ty
            ));
        }
        let is_place = |part: &Shape| matches!(part, Shape::Place(_));
        if !self.pools.is_empty() && function.result.any(&is_place) {
            return Err("a returned `&mut` beside shared cells".into());
        }
        for (index, found) in self.pools.iter().enumerate() {
            let is_reference = |part: &Shape| matches!(part, Shape::Link(link) if link.pool == index && link.kind == LinkKind::Ref);
            let written = function.parameters.iter().filter(|it| it.is_written());
            let mut outputs = written.chain([&function.result]).chain(targets.clone());
            let is_given_back = outputs.any(|shape| shape.any(&is_reference));
            let is_taken = function.parameters.iter().any(|it| it.any(&is_reference));
            let (ty, is_bare) = (&found.ty, is_bare(self.layouts, &found.ty, &found.pool));
            let is_owned_too = |whole: &&Ty| self.layouts.inline_parts(whole).contains(ty);
            if is_given_back && (!is_bare || types.iter().any(is_owned_too)) {
                return Err(format!("a `&{ty}` that is returned or stored"));
            }
            if is_taken && found.may_overlap {
                return Err(format!("`&{ty}` more than once, since those may overlap,"));
            }
            let mut others = self.pools.iter().map(|it| &it.ty).filter(|it| *it != ty);
            if (is_taken || is_bare)
                && let Some(whole) = others.find(|whole| self.may_point_into(ty, whole))
            {
                return Err(format!(
                    "a shared `{ty}` beside a shared `{whole}`, of which it may be a part,"
                ));
            }
            if let Some(sized) = self.pools.iter().find(|it| self.unsizes_to(&it.ty, ty)) {
                return Err(format!(
                    "a shared `{ty}` beside a shared `{}`, which it may be,",
                    sized.ty
                ));
            }
            if self.holds_itself(index) {
                return Err(format!(
                    "`{ty}`, which contains itself by way of another shared type,"
                ));
            }
        }
        let (mut pools, types): (Vec<_>, _) =
            self.pools.into_iter().map(|it| (it.pool, it.ty)).unzip();
        bound_entries(&mut pools, &function.parameters);
        Ok((pools, types))
    }

    fn may_point_into(&self, target: &Ty, whole: &Ty) -> bool {
        // A cell of an array gives a cell of each element, and any value gives a slice of one.
        let element = |mut ty: &Ty| {
            while matches!(ty.head(), Head::Array | Head::Slice)
                || self.layouts.lang(ty) == Some(LangType::Cell)
            {
                ty = ty.inner();
            }
            ty.clone()
        };
        let parts = self.layouts.inline_parts(whole);
        let mut with_cells = parts.into_iter().filter(|part| self.holds_cell(part));
        with_cells.any(|part| element(part) == element(target) || self.unsizes_to(part, target))
    }

    /// Whether a pointer to the one type can become a pointer to the other.
    fn unsizes_to(&self, from: &Ty, to: &Ty) -> bool {
        match (from.head(), to.head()) {
            (Head::Array, Head::Slice) => from.inner() == to.inner(),
            (_, Head::Slice) if self.layouts.lang(from) == Some(LangType::Str) => {
                *to.inner() == Ty::int(IntTy::U8)
            }
            (Head::Data(..), Head::Data(..)) if from.head() == to.head() => {
                let is_pointer = matches!(
                    self.layouts.lang(from),
                    Some(LangType::Box | LangType::Rc | LangType::Weak)
                );
                let mut pairs = from.arguments().iter().zip(to.arguments());
                !is_pointer && pairs.any(|(from, to)| self.unsizes_to(from, to))
            }
            _ => false,
        }
    }

    fn holds_itself(&self, pool: usize) -> bool {
        let (mut seen, mut waiting) = (Vec::new(), self.pools[pool].holds.clone());
        while let Some(next) = waiting.pop() {
            if !seen.contains(&next) {
                seen.push(next);
                waiting.extend(&self.pools[next].holds);
            }
        }
        seen.contains(&pool)
    }
}

/// More entries than this count as any number.
const FEW: usize = 16;

/// An entry that nothing leads to changes no outcome, and without those a proof may need only a few cases.
fn bound_entries(pools: &mut [Pool], parameters: &[Shape]) {
    let mut most = vec![0; pools.len()];
    loop {
        let reached = |pool: usize| {
            let direct: usize = parameters.iter().map(|it| links(it, pool)).sum();
            let holders = pools.iter().zip(&most);
            let further: usize = holders
                .map(|(holder, count)| count * links(&holder.target, pool))
                .sum();
            (direct + further).min(FEW + 1)
        };
        let next: Vec<_> = (0..pools.len()).map(reached).collect();
        if next == most {
            break;
        }
        most = next;
    }
    for (pool, most) in pools.iter_mut().zip(most) {
        pool.most_entries = (most <= FEW).then_some(most);
    }
}

/// How many links to the pool a value may have.
fn links(shape: &Shape, pool: usize) -> usize {
    let within: usize = shape.parts().into_iter().map(|it| links(it, pool)).sum();
    let count = match shape {
        Shape::Link(link) => usize::from(link.pool == pool),
        Shape::Array(_, length) => within * length,
        Shape::Slice(_) | Shape::Nodes(_) => within * (FEW + 1),
        _ => within,
    };
    count.min(FEW + 1)
}
