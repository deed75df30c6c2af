//! Which bindings of the bils are variables of the Rust, and where their fields lie. A proof is told by these.

use std::rc::Rc;

use bils::Binding;
use front::ty::{Head, Ty};
use front::{LangType, Span, Tracking};

use crate::Side;
use crate::layout::{Fields, Layouts};

#[derive(Clone, Debug)]
pub struct Variable {
    pub side: Side,
    pub binding: Binding,
    pub holder: Holder,
    pub fields: Rc<Fields>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Holder {
    /// A variable of the user's, and where it is declared.
    User(Rc<str>, Span),
    /// The variable in which the library's function of this name gathers its result.
    Result(Rc<str>),
    /// A function of the user's. The fields are those of its result.
    Function(Rc<str>),
    /// The value of an abstract type that its client holds.
    Client,
}

impl Layouts<'_> {
    pub fn fields(&self, ty: &Ty) -> Rc<Fields> {
        if let Some(known) = self.fields.borrow().get(ty) {
            return known.clone();
        }
        let fields = self.new_fields(ty);
        self.fields.borrow_mut().insert(ty.clone(), fields.clone());
        fields
    }

    fn new_fields(&self, ty: &Ty) -> Rc<Fields> {
        use LangType as L;
        let (needs, lang) = (self.program.needs, self.lang(ty));
        let is_hidden = |part: &Ty| {
            matches!(part.head(), Head::Ref(true) | Head::Function(..))
                || self.is_cell(part)
                || self.is_recursive(part)
                || matches!(self.lang(part), Some(L::Rc | L::Weak))
                    && needs.tracking != Tracking::Value
        };
        Rc::new(match (ty.head(), lang) {
            (Head::Int(_), _) => Fields::Integer,
            (Head::Bool, _) => Fields::Bool,
            (Head::Ref(false), _) if !needs.numbers_cells => return self.fields(ty.inner()),
            (_, Some(L::Cell | L::RefCell)) if !needs.numbers_cells => {
                Fields::Cell(self.fields(ty.inner()))
            }
            _ if is_hidden(ty) => Fields::Hidden,
            (Head::Ref(false), _) if !self.mentions(ty, is_hidden) => {
                return self.fields(ty.inner());
            }
            (_, Some(L::Box | L::Rc)) => return self.fields(ty.inner()),
            (Head::Array, _) if let Some(length) = self.tuple_length(ty) => {
                Fields::Array(self.fields(ty.inner()), length)
            }
            (Head::Tuple, _) => {
                let parts = ty.arguments().iter().enumerate();
                Fields::Record(
                    parts
                        .map(|(index, part)| (index.to_string().into(), self.fields(part)))
                        .collect(),
                )
            }
            _ if let Some(data) = self.data(ty)
                && (!data.in_library
                    || matches!(lang, Some(L::Option | L::Result | L::Wrapping))) =>
            {
                self.fields_of_data(ty, data)
            }
            _ if self.mentions(ty, is_hidden) => Fields::Hidden,
            (Head::Array | Head::Slice, _)
            | (_, Some(L::Vec | L::VecDeque | L::String | L::Str)) => Fields::List,
            (Head::Float(_) | Head::Char, _) | (_, Some(L::Map | L::Set | L::Ordering)) => {
                Fields::Whole
            }
            _ => Fields::Hidden,
        })
    }

    fn fields_of_data(&self, ty: &Ty, data: &front::Data) -> Fields {
        let packing = self.packing(ty);
        let (mut variants, mut slots) = (Vec::new(), Vec::new());
        for (index, variant) in data.variants.iter().enumerate() {
            let tag = packing.tags[index];
            variants.push((tag, variant.name.clone()));
            for (slot, (name, ty)) in packing.slots[index].iter().zip(&variant.fields) {
                slots.push((*slot, (tag, name.clone(), self.fields(ty))));
            }
        }
        variants.sort_by_key(|(tag, _)| *tag);
        slots.sort_by_key(|(slot, _)| *slot);
        let slots = slots.into_iter().map(|(_, field)| field);
        if !data.is_enum {
            return Fields::Record(slots.map(|(_, name, fields)| (name, fields)).collect());
        }
        Fields::Enum {
            is_std: data.in_library,
            variants: variants.into_iter().map(|(_, name)| name).collect(),
            slots: slots.collect(),
        }
    }
}
