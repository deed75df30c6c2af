//! Where each part of a Rust value lies in its bils value.
//!
//! A struct packs its fields. An enum packs its tag and then the fields of every variant.
//! A type that contains itself is an index into a list of nodes, each of which is packed that way.

use std::cell::RefCell;
use std::rc::Rc;

use bils::Type;
use front::ty::{Head, Ty};
use front::{Data, LangType, Program, Tracking, Variant};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::shape::is_list;
use crate::term::pack_types;
use crate::{DataShape, VariantShape};

pub struct Layouts<'p> {
    pub program: &'p Program,
    /// The left side's types. The right side takes its order of variants and fields from them.
    models: Vec<Rc<DataShape>>,
    packings: RefCell<FxHashMap<Ty, Rc<Packing>>>,
    recursive: RefCell<FxHashMap<Ty, bool>>,
    sizes: RefCell<FxHashMap<Ty, usize>>,
    pub fields: RefCell<FxHashMap<Ty, Rc<Fields>>>,
}

pub struct Packing {
    pub has_tag: bool,
    /// By variant, as declared.
    pub tags: Vec<usize>,
    /// By variant and field, as declared: the position in the packed value.
    pub slots: Vec<Vec<usize>>,
    /// The type in each position. The tag has none.
    pub types: Vec<Option<Ty>>,
}

/// The positions of the keys, least key first. Equal keys keep their order.
pub fn ascending(keys: &[usize]) -> Vec<usize> {
    let mut pairs: Vec<_> = keys.iter().copied().zip(0usize..).collect();
    pairs.sort_unstable();
    pairs.into_iter().map(|(_, position)| position).collect()
}

impl<'p> Layouts<'p> {
    pub fn new(program: &'p Program, models: Vec<Rc<DataShape>>) -> Layouts<'p> {
        let (packings, recursive, sizes, fields) = Default::default();
        Layouts {
            program,
            models,
            packings,
            recursive,
            sizes,
            fields,
        }
    }

    pub fn data(&self, ty: &Ty) -> Option<&'p Data> {
        self.program.data.get(ty)
    }

    /// Of a tuple, a struct or an enum.
    pub fn packing(&self, ty: &Ty) -> Rc<Packing> {
        self.packings
            .borrow_mut()
            .entry(ty.clone())
            .or_insert_with(|| Rc::new(self.pack(ty)))
            .clone()
    }

    /// The left side's type with the same variants and fields. Of several, it is the one with the same name.
    fn model(&self, ty: &Ty, data: &Data) -> Option<&DataShape> {
        let is_alike = |own: &Variant, other: &VariantShape| {
            let is_shared = |(name, _): &(front::Name, Ty)| {
                other.fields.iter().any(|(other, _)| **other == **name)
            };
            (!data.is_enum || *own.name == *other.name)
                && own.fields.len() == other.fields.len()
                && own.fields.iter().all(is_shared)
        };
        let fits = |model: &&DataShape| {
            model.is_enum == data.is_enum
                && model.variants.len() == data.variants.len()
                && data
                    .variants
                    .iter()
                    .all(|own| model.variants.iter().any(|other| is_alike(own, other)))
        };
        if data.in_library {
            return None;
        }
        let candidates = self.models.iter().map(Rc::as_ref).filter(fits);
        candidates.min_by_key(|model| model.paths[0].rsplit("::").next() != Some(&ty.short_name()))
    }

    fn pack(&self, ty: &Ty) -> Packing {
        let Some(data) = self.data(ty) else {
            let types: Vec<_> = ty.arguments().iter().cloned().map(Some).collect();
            return Packing {
                has_tag: false,
                tags: vec![0],
                slots: vec![(0..types.len()).collect()],
                types,
            };
        };
        let model = self
            .model(ty, data)
            .map_or(&[][..], |model| &model.variants);
        let counterpart = |own: &Variant| {
            model
                .iter()
                .position(|other| !data.is_enum || *other.name == *own.name)
        };
        let mut slots: Vec<Vec<usize>> = data
            .variants
            .iter()
            .map(|variant| vec![0; variant.fields.len()])
            .collect();
        let (mut tags, mut types) = (vec![0; slots.len()], vec![None; usize::from(data.is_enum)]);
        let ranks: Vec<_> = data
            .variants
            .iter()
            .map(|own| counterpart(own).unwrap_or(0))
            .collect();
        for (tag, variant) in ascending(&ranks).into_iter().enumerate() {
            tags[variant] = tag;
            let fields = &data.variants[variant].fields;
            let others = model
                .get(ranks[variant])
                .map_or(&[][..], |other| &other.fields);
            let rank = |(name, _): &(front::Name, Ty)| {
                others.iter().position(|(other, _)| **other == **name)
            };
            for field in ascending(
                &fields
                    .iter()
                    .map(|own| rank(own).unwrap_or(0))
                    .collect::<Vec<_>>(),
            ) {
                slots[variant][field] = types.len();
                types.push(Some(fields[field].1.clone()));
            }
        }
        Packing {
            has_tag: data.is_enum,
            tags,
            slots,
            types,
        }
    }

    /// Every cycle passes through one of the user's types or a `dyn` type, so it is cut there.
    pub fn is_recursive(&self, ty: &Ty) -> bool {
        if self.data(ty).is_none_or(|data| data.in_library) {
            return false;
        }
        *self
            .recursive
            .borrow_mut()
            .entry(ty.clone())
            .or_insert_with(|| self.reached(self.parts(ty), |_| true).contains(ty))
    }

    /// Whether a type that contains itself is among its parts.
    pub fn holds_node(&self, ty: &Ty) -> bool {
        self.mentions(ty, |part| self.is_recursive(part))
    }

    /// Whether the type, or any among its arguments and parts, passes the test.
    pub fn mentions(&self, ty: &Ty, test: impl Fn(&Ty) -> bool) -> bool {
        let (mut seen, mut waiting) = (FxHashSet::default(), vec![ty]);
        while let Some(part) = waiting.pop() {
            if seen.insert(part) {
                waiting.extend(part.arguments().iter().chain(self.parts(part)));
            }
        }
        seen.into_iter().any(test)
    }

    /// Whether it owns a `&mut` or a cell, which two values must never share.
    pub fn owns_location(&self, ty: &Ty) -> bool {
        let owns_parts = |ty: &Ty| !matches!(ty.head(), Head::Ref(_) | Head::Function(..));
        self.reached(vec![ty], owns_parts)
            .iter()
            .any(|part| *part.head() == Head::Ref(true) || self.is_cell(part))
    }

    /// Whether a value of it may lead into a list that each call of the entry function makes anew, or to its code.
    pub fn lives_in_a_call(&self, ty: &Ty) -> bool {
        let needs = self.program.needs;
        let has_stores = needs.numbers_cells || needs.tracking != Tracking::Value;
        let mut types = self.program.data.keys();
        let has_lists = has_stores || types.any(|it| self.is_recursive(it));
        self.reached(vec![ty], |_| true).iter().any(|part| {
            self.is_recursive(part)
                || has_lists && matches!(part.head(), Head::Function(..))
                || has_stores && self.is_cell(part)
                || match self.lang(part) {
                    Some(LangType::ConstPointer | LangType::MutPointer) => true,
                    Some(LangType::Rc | LangType::Weak) => has_stores,
                    _ => false,
                }
        })
    }

    pub fn lang(&self, ty: &Ty) -> Option<LangType> {
        self.data(ty)?.lang
    }

    pub fn is_cell(&self, ty: &Ty) -> bool {
        matches!(self.lang(ty), Some(LangType::Cell | LangType::RefCell))
    }

    /// The type, and those that lie within it with no shared pointer on the way there.
    pub fn inline_parts<'t>(&'t self, ty: &'t Ty) -> FxHashSet<&'t Ty> {
        let (mut seen, mut waiting) = (FxHashSet::default(), vec![ty]);
        while let Some(part) = waiting.pop() {
            let is_shared = matches!(part.head(), Head::Ref(false) | Head::Function(..))
                || matches!(self.lang(part), Some(LangType::Rc | LangType::Weak));
            if !seen.insert(part) || is_shared {
                continue;
            }
            if self.is_cell(part) {
                waiting.push(part.inner());
            } else {
                waiting.extend(self.parts(part));
            }
        }
        seen
    }

    /// These types, and the parts of each type reached that passes the test.
    fn reached<'t>(
        &'t self,
        mut waiting: Vec<&'t Ty>,
        enters: fn(&Ty) -> bool,
    ) -> FxHashSet<&'t Ty> {
        let mut seen = FxHashSet::default();
        while let Some(part) = waiting.pop() {
            if seen.insert(part) && enters(part) {
                waiting.extend(self.parts(part));
            }
        }
        seen
    }

    fn parts<'t>(&'t self, ty: &'t Ty) -> Vec<&'t Ty> {
        match self.data(ty) {
            Some(data) => data
                .variants
                .iter()
                .flat_map(|variant| &variant.fields)
                .map(|(_, field)| field)
                .collect(),
            None => ty.arguments().iter().collect(),
        }
    }

    /// The length of an array that is a tuple. A long one is a list.
    pub fn tuple_length(&self, ty: &Ty) -> Option<usize> {
        let lengths = std::iter::successors(Some(ty), |ty| ty.arguments().first())
            .map_while(Ty::array_length);
        let lengths: Vec<usize> = lengths.collect();
        let outermost = *lengths.first()?;
        if is_list(&lengths) {
            None
        } else {
            Some(outermost)
        }
    }

    /// Whether it holds an array that is a list, other than in a list or behind a function.
    pub fn holds_long_array(&self, ty: &Ty) -> bool {
        let reached = self.reached(vec![ty], |ty| {
            !matches!(ty.head(), Head::Slice | Head::Function(..))
        });
        reached
            .iter()
            .any(|part| *part.head() == Head::Array && self.tuple_length(part).is_none())
    }

    /// How many constructors its bils type has, found without building that.
    pub fn size(&self, ty: &Ty) -> usize {
        if ty.is_scalar() || self.is_recursive(ty) {
            return 1;
        }
        if let Some(known) = self.sizes.borrow().get(ty) {
            return *known;
        }
        let parts = self
            .parts(ty)
            .into_iter()
            .fold(0, |sum: usize, part| sum.saturating_add(self.size(part)));
        let size = match ty.head() {
            Head::Const(_) => 0,
            _ => parts
                .saturating_mul(self.tuple_length(ty).unwrap_or(1))
                .max(1),
        };
        self.sizes.borrow_mut().insert(ty.clone(), size);
        size
    }

    pub fn bils_type(&self, ty: &Ty) -> Type {
        let function = |from, to| Type::Function(Box::new(from), Box::new(to));
        match ty.head() {
            Head::Bool => Type::Bool,
            Head::Int(_) | Head::Float(_) | Head::Char => Type::Int,
            Head::Array if let Some(length) = self.tuple_length(ty) => {
                pack_types(vec![self.bils_type(ty.inner()); length])
            }
            Head::Array | Head::Slice => Type::List(Box::new(self.bils_type(ty.inner()))),
            Head::Ref(false) => self.bils_type(ty.inner()),
            Head::Ref(true) => {
                let target = self.bils_type(ty.inner());
                Type::Tuple(vec![
                    function(Type::Unit, target.clone()),
                    function(target, Type::Unit),
                ])
            }
            Head::Function(..) => {
                let (parameters, result) = ty.signature();
                function(
                    pack_types(parameters.iter().map(|ty| self.bils_type(ty)).collect()),
                    self.bils_type(result),
                )
            }
            _ if self.is_recursive(ty) => Type::Int,
            Head::Tuple | Head::Data(..) | Head::Dyn(..) => self.packed_type(ty),
            _ => Type::Unit,
        }
    }

    /// The type of a struct's or an enum's parts together, even where a value of it is an index.
    pub fn packed_type(&self, ty: &Ty) -> Type {
        pack_types(
            self.packing(ty)
                .types
                .iter()
                .map(|slot| slot.as_ref().map_or(Type::Int, |ty| self.bils_type(ty)))
                .collect(),
        )
    }
}

/// What the parts of a bils value stand for.
#[derive(Debug, PartialEq)]
pub enum Fields {
    Integer,
    Bool,
    List,
    /// It is equal just if its Rust value is. Its parts are not the user's to know.
    Whole,
    /// An index, a function or the like, which means nothing to the other side.
    Hidden,
    /// A struct or a tuple. With one field, it is that field.
    Record(Vec<(Rc<str>, Rc<Fields>)>),
    Array(Rc<Fields>, usize),
    Enum {
        is_std: bool,
        /// By their tags.
        variants: Vec<Rc<str>>,
        /// Those that follow the tag: each field's variant, name and parts.
        slots: Vec<(usize, Rc<str>, Rc<Fields>)>,
    },
    /// Its first part, or that part's first, is a function that captures the contents.
    Cell(Rc<Fields>),
}
