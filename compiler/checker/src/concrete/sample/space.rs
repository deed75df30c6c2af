//! The values that the caller may give, as a tree that follows their type.
//!
//! It joins three sources: the type, the [`Domain`] among the hints, and the ranges that the guards leave to a
//! symbolic argument whose lists have any length.

use std::ops::RangeInclusive;
use std::rc::Rc;

use bils::{Int, Type, Value};

use crate::term::{Range, Terms};
use crate::{Domain, symbolic};

/// No list is drawn with more items.
pub(super) const LONGEST: usize = (1 << 20) - 1;

pub(super) struct Node {
    /// A number of its own, under which [`super::facts`] keeps what it learns.
    pub slot: usize,
    pub kind: Kind,
    pub holds_function: bool,
}

pub(super) enum Kind {
    Unit,
    Bool,
    Number(Range, Number),
    Tuple(Vec<Node>),
    /// A tuple of two or more parts that are alike.
    Array(Box<Node>, usize),
    /// A tuple of a tag and fields, with the variant that each field is of.
    Sum(Vec<Node>, Vec<usize>),
    List(Box<Node>, Rule, RangeInclusive<usize>),
    Function(Signature),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Number {
    Integer,
    /// A float's rank, or a number of which nothing is known.
    Other,
    Character,
    /// One of a text.
    Byte,
    /// Of a sum.
    Tag,
    Child,
}

/// What a list must be besides.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rule {
    Free,
    Text,
    Set,
    Map,
    Tree,
}

#[derive(Clone)]
pub(super) struct Signature {
    pub parameter: Rc<Node>,
    pub result: Rc<Node>,
}

/// Builds nodes, and counts their slots.
pub(super) struct Builder<'a> {
    pub slots: usize,
    /// Those of the templates.
    pub terms: Option<&'a Terms>,
}

impl Builder<'_> {
    /// The template of a function is that of its argument.
    pub fn node(&mut self, ty: &Type, domain: &Domain, template: Option<&symbolic::Value>) -> Node {
        let kind = match (ty, domain) {
            (_, Domain::Product(parts)) if parts.len() == 1 => {
                return self.node(ty, &parts[0], template);
            }
            (_, Domain::Array(item, 1)) => return self.node(ty, item, template),
            (Type::Unit, _) => Kind::Unit,
            (Type::Bool, _) => Kind::Bool,
            (Type::Int, _) => self.number(domain, template),
            (Type::Tuple(types), _) => self.tuple(types, domain, template),
            (Type::List(item), _) => self.list(item, domain, template),
            (Type::Function(parameter, result), _) => {
                let (takes, gives) = match domain {
                    Domain::Function(takes, gives) => (&**takes, &**gives),
                    _ => (&Domain::Any, &Domain::Any),
                };
                Kind::Function(Signature {
                    parameter: Rc::new(self.node(parameter, takes, template)),
                    result: Rc::new(self.node(result, gives, None)),
                })
            }
        };
        self.slots += 1;
        Node {
            slot: self.slots - 1,
            kind,
            holds_function: ty.holds_function(),
        }
    }

    fn range(&self, template: Option<&symbolic::Value>) -> Range {
        match (self.terms, template.and_then(symbolic::Value::scalar)) {
            (Some(terms), Some(term)) => terms.range(term).clone(),
            _ => Range::ALL,
        }
    }

    fn number(&self, domain: &Domain, template: Option<&symbolic::Value>) -> Kind {
        let (range, number) = match domain {
            Domain::Integer(width) => {
                (Range::new(width.least(), width.greatest()), Number::Integer)
            }
            Domain::Between(low, high) => (Range::new(*low, *high), Number::Integer),
            Domain::Sum(variants) => (Range::new(0, variants.len().max(1) - 1), Number::Tag),
            Domain::Float(format) => (Range::ranks(*format), Number::Other),
            Domain::Character => (Range::new(0, u32::from(char::MAX)), Number::Character),
            Domain::Text => (Range::new(0, u8::MAX), Number::Byte),
            Domain::Child => (Range::NATURAL, Number::Child),
            _ => (Range::ALL, Number::Other),
        };
        let narrowed = range.meet(&self.range(template));
        Kind::Number(if narrowed.is_empty() { range } else { narrowed }, number)
    }

    fn tuple(
        &mut self,
        types: &[Type],
        domain: &Domain,
        template: Option<&symbolic::Value>,
    ) -> Kind {
        let templates = template
            .and_then(symbolic::Value::parts)
            .unwrap_or_default();
        let (mut domains, mut owners, tag) = (Vec::new(), Vec::new(), domain);
        match domain {
            Domain::Array(item, length) if *length == types.len() => {
                let first = self.range(templates.first());
                let is_alike = |it| self.range(Some(it)) == first && it.scalar().is_some();
                let shared = if templates.iter().all(is_alike) {
                    templates.first()
                } else {
                    None
                };
                // An assumption about one item would be lost in a node for all of them.
                if shared.is_some() || types[0] != Type::Int || templates.is_empty() {
                    return Kind::Array(Box::new(self.node(&types[0], item, shared)), *length);
                }
                domains = vec![&**item; *length];
            }
            Domain::Product(parts) => domains.extend(parts),
            Domain::Sum(variants) => {
                domains.push(tag);
                for (variant, fields) in variants.iter().enumerate() {
                    domains.extend(fields);
                    owners.extend(fields.iter().map(|_| variant));
                }
            }
            _ => {}
        }
        if domains.len() != types.len() {
            (domains, owners) = (vec![&Domain::Any; types.len()], Vec::new());
        }
        let parts = (0..types.len())
            .map(|index| self.node(&types[index], domains[index], templates.get(index)));
        let parts: Vec<_> = parts.collect();
        if owners.is_empty() || types[0] != Type::Int {
            Kind::Tuple(parts)
        } else {
            Kind::Sum(parts, owners)
        }
    }

    fn list(&mut self, item: &Type, domain: &Domain, template: Option<&symbolic::Value>) -> Kind {
        let (domain, rule) = match domain {
            Domain::Text if *item == Type::Int => (domain, Rule::Text),
            Domain::List(item) => (&**item, Rule::Free),
            Domain::Set(item) => (&**item, Rule::Set),
            Domain::Map(entry) => (&**entry, Rule::Map),
            Domain::Tree(node) => (&**node, Rule::Tree),
            _ => (&Domain::Any, Rule::Free),
        };
        let table = template.and_then(symbolic::Value::sequence);
        let row = table.and_then(|table| Some(table.table()?.0));
        let length = table.map(|table| symbolic::Value::Scalar(table.length));
        let lengths = self.range(length.as_ref());
        let [least, most] = [0, LONGEST].map(|end| {
            let end = lengths.nearest(end.into());
            usize::try_from(&end).map_or(LONGEST, |end| end.min(LONGEST))
        });
        Kind::List(Box::new(self.node(item, domain, row)), rule, least..=most)
    }
}

/// The parts of a tuple or the items of a list.
pub(super) fn parts(value: &mut Value) -> &mut [Value] {
    match value {
        Value::Tuple(parts) | Value::List(parts) => parts,
        _ => &mut [],
    }
}

/// A number itself, or the length of a list. Comparisons see these.
pub(super) fn measure(value: &Value) -> Option<i128> {
    match value {
        Value::Int(number) => Some(saturated(number)),
        Value::List(items) => Some(items.len() as i128),
        _ => None,
    }
}

pub(super) fn saturated(number: &Int) -> i128 {
    match i128::try_from(number) {
        Ok(small) => small,
        Err(_) if *number < Int::ZERO => i128::MIN,
        Err(_) => i128::MAX,
    }
}

/// How many scalars and lists it is made of.
pub(crate) fn size(value: &Value) -> usize {
    match value {
        Value::List(items) if matches!(items.first(), Some(Value::Int(_))) => 1 + items.len(),
        Value::Tuple(parts) | Value::List(parts) => 1 + parts.iter().map(size).sum::<usize>(),
        _ => 1,
    }
}

impl Node {
    /// The node for a part of one of its values.
    pub fn part(&self, index: usize) -> &Node {
        match &self.kind {
            Kind::Tuple(parts) | Kind::Sum(parts, _) => &parts[index],
            Kind::Array(item, _) | Kind::List(item, ..) => item,
            _ => self,
        }
    }

    /// The node for the items, if it has any.
    pub fn item(&self) -> Option<&Node> {
        match &self.kind {
            Kind::Array(item, _) | Kind::List(item, ..) => Some(item),
            _ => None,
        }
    }

    pub fn is(&self, wanted: Number) -> bool {
        matches!(self.kind, Kind::Number(_, number) if number == wanted)
    }

    pub fn follows(&self, wanted: Rule) -> bool {
        matches!(self.kind, Kind::List(_, rule, _) if rule == wanted)
    }

    /// Whether it is a character, or a byte that may be read as one.
    pub fn is_letter(&self) -> bool {
        match &self.kind {
            Kind::Number(_, Number::Character | Number::Byte) => true,
            Kind::Number(range, _) => range.is_natural() && range.high == Some(u8::MAX.into()),
            _ => false,
        }
    }

    /// Whether the part is in use, and no field of another variant.
    pub fn uses(&self, parts: &[Value], index: usize) -> bool {
        match &self.kind {
            Kind::Sum(_, owners) if index > 0 => {
                measure(&parts[0]) == Some(owners[index - 1] as i128)
            }
            _ => true,
        }
    }

    /// Visits the value, and then each part that it uses after that visit.
    pub fn visit(&self, value: &mut Value, visitor: &mut dyn FnMut(&Node, &mut Value)) {
        visitor(self, value);
        let parts = parts(value);
        for index in 0..parts.len() {
            if self.uses(parts, index) {
                self.part(index).visit(&mut parts[index], visitor);
            }
        }
    }

    /// Visits the functions in the order in which a party numbers them, also those in fields that are not in use.
    pub fn visit_functions(
        &self,
        value: &mut Value,
        visitor: &mut dyn FnMut(&Signature, &mut Value),
    ) {
        if let Kind::Function(signature) = &self.kind {
            visitor(signature, value);
        } else if self.holds_function {
            for (index, part) in parts(value).iter_mut().enumerate() {
                self.part(index).visit_functions(part, visitor);
            }
        }
    }

    /// What stands in a field that is not in use.
    pub fn filler(&self) -> Value {
        match &self.kind {
            Kind::Unit => Value::Unit,
            Kind::Bool => Value::Bool(false),
            Kind::Number(..) => Value::Int(Int::ZERO),
            Kind::Tuple(parts) | Kind::Sum(parts, _) => {
                Value::Tuple(parts.iter().map(Node::filler).collect())
            }
            Kind::Array(item, length) => Value::Tuple(vec![item.filler(); *length]),
            Kind::List(..) => Value::List(Vec::new()),
            Kind::Function(_) => Value::Function(0),
        }
    }
}
