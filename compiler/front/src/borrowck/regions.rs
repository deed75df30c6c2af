//! Types with a region for each lifetime, and the constraints that say which region outlives which.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::CallKind;
use crate::resolve::Items;
use crate::ty::{Head, Ty};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Region(usize);

impl Region {
    pub const STATIC: Region = Region(0);
}

pub(super) type Annotated = Rc<AnnotatedType>;

pub(super) struct AnnotatedType {
    pub erased: Ty,
    /// Those of a reference, a struct or an enum. A closure, a `dyn` or an `impl Trait` has one for all that it holds.
    pub own: Vec<Region>,
    /// One for each argument of the erased type, or none if we do not follow them.
    pub arguments: Vec<Annotated>,
    pub has_regions: bool,
}

impl AnnotatedType {
    pub fn new(erased: Ty, own: Vec<Region>, arguments: Vec<Annotated>) -> Annotated {
        let has_regions = !own.is_empty() || arguments.iter().any(|it| it.has_regions);
        Rc::new(AnnotatedType {
            erased,
            own,
            arguments,
            has_regions,
        })
    }

    /// The erased type is put together from the arguments.
    pub fn of(head: &Head, own: Vec<Region>, arguments: Vec<Annotated>) -> Annotated {
        let erased = arguments.iter().map(|it| it.erased.clone()).collect();
        AnnotatedType::new(Ty::new(head.clone(), erased), own, arguments)
    }

    pub fn is_closure(&self) -> bool {
        matches!(self.erased.head(), Head::Function(_, Some(_)))
    }

    /// Those that a value of the type keeps alive. A closure does not hold its parameters or its result.
    pub fn regions(&self) -> Vec<Region> {
        let mut regions = self.own.clone();
        if self.has_regions && !self.is_closure() {
            regions.extend(self.arguments.iter().flat_map(|it| it.regions()));
        }
        regions
    }
}

pub(super) struct Regions<'a> {
    items: &'a Items,
    /// For each region, those that it must outlive. Its loans flow into them.
    outlives: Vec<Vec<Region>>,
    /// The types that have only one annotation: closures, and those without regions.
    known: FxHashMap<Ty, Annotated>,
}

impl<'a> Regions<'a> {
    pub fn new(items: &'a Items) -> Regions<'a> {
        Regions {
            items,
            outlives: vec![Vec::new()],
            known: FxHashMap::default(),
        }
    }

    pub fn fresh(&mut self) -> Region {
        self.outlives.push(Vec::new());
        Region(self.outlives.len() - 1)
    }

    /// The type with new regions throughout.
    pub fn annotate(&mut self, ty: &Ty) -> Annotated {
        if let Some(known) = self.known.get(ty) {
            return known.clone();
        }
        let own = (0..self.count(ty.head())).map(|_| self.fresh()).collect();
        let mut arguments = Vec::new();
        if has_followed_arguments(ty.head()) {
            arguments.extend(ty.arguments().iter().map(|it| self.annotate(it)));
        }
        let annotated = AnnotatedType::new(ty.clone(), own, arguments);
        if !annotated.has_regions || annotated.is_closure() {
            self.known.insert(ty.clone(), annotated.clone());
        }
        annotated
    }

    /// How many regions a type has of its own.
    pub fn count(&self, head: &Head) -> usize {
        match head {
            Head::Data(id, _) => self.items[*id].syntax.generics.lifetimes.len(),
            Head::Function(CallKind::Pointer, None) => 0,
            Head::Ref(_) | Head::Function(..) | Head::Dyn(..) | Head::Opaque(..) => 1,
            _ => 0,
        }
    }

    pub fn outlive(&mut self, longer: Region, shorter: Region) {
        if longer != shorter && longer != Region::STATIC {
            self.outlives[longer.0].push(shorter);
        }
    }

    /// `T: 'a`
    pub fn outlive_all(&mut self, ty: &Annotated, shorter: Region) {
        for region in ty.regions() {
            self.outlive(region, shorter);
        }
    }

    /// A value of the first type goes into a place of the second.
    pub fn subtype(&mut self, from: &Annotated, to: &Annotated) {
        self.relate(from, to, false);
    }

    pub fn equate(&mut self, first: &Annotated, second: &Annotated) {
        self.relate(first, second, true);
    }

    fn relate(&mut self, from: &Annotated, to: &Annotated, is_invariant: bool) {
        let head = from.erased.head();
        if !from.has_regions || Rc::ptr_eq(from, to) || head != to.erased.head() {
            return;
        }
        for (&longer, &shorter) in from.own.iter().zip(&to.own) {
            self.outlive(longer, shorter);
            if is_invariant {
                self.outlive(shorter, longer);
            }
        }
        let is_cell = self.items.is_cell_or_lock(&from.erased);
        for (from, to) in from.arguments.iter().zip(&to.arguments) {
            // A coercion may shorten the lifetime of a `dyn` even behind a `&mut`.
            let is_object = matches!(from.erased.head(), Head::Dyn(..) | Head::Function(..));
            let is_written = is_cell || *head == Head::Ref(true) && !is_object;
            self.relate(from, to, is_invariant || is_written);
        }
    }

    /// The regions that this one's loans flow into, itself included.
    pub fn outlived_by(&self, region: Region) -> FxHashSet<Region> {
        let (mut reached, mut pending) = (FxHashSet::from_iter([region]), vec![region]);
        while let Some(region) = pending.pop() {
            let next = self.outlives[region.0].iter();
            pending.extend(next.filter(|next| reached.insert(**next)));
        }
        reached
    }
}

/// The lifetimes in the signature of a function value are mostly chosen anew at each call.
pub(super) fn has_followed_arguments(head: &Head) -> bool {
    !matches!(
        head,
        Head::Function(_, None) | Head::Projection(..) | Head::Opaque(..)
    )
}
