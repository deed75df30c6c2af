//! Rust expressions for the parts of a value whose layout is known.

use api::Side;
use bils::Value;
use mapping::{DataShape, Shape, StdKind};

use super::layout::{items, unpack, variant};
use super::text::{Length, Writer, constructor, field_name};

#[derive(Clone)]
pub(super) struct Part<'a> {
    pub shape: &'a Shape,
    pub value: &'a Value,
    /// The way to it for a reader, as `a.0[2]`. References, boxes and variants do not show in it.
    pub name: String,
    /// A place expression, through shared references only.
    pub place: String,
    /// Within a type that contains itself: that type, and the nodes that a child may be.
    nodes: Option<(&'a DataShape, &'a [Value])>,
}

impl<'a> Part<'a> {
    /// The whole of a variable.
    pub fn new(shape: &'a Shape, value: &'a Value, variable: &str) -> Self {
        Part {
            shape,
            value,
            name: variable.to_owned(),
            place: variable.to_owned(),
            nodes: None,
        }
    }

    /// The outermost parts that pass the test, in order.
    pub fn find(self, side: Side, test: &impl Fn(&Shape) -> bool) -> Vec<Part<'a>> {
        if test(self.shape) {
            return vec![self];
        }
        // Nodes hold no function and no `&mut`, and there may be very many.
        if matches!(self.shape, Shape::Nodes(_)) {
            return Vec::new();
        }
        let children = self.children(side).into_iter();
        children.flat_map(|child| child.find(side, test)).collect()
    }

    pub fn children(&self, side: Side) -> Vec<Part<'a>> {
        let (value, mut children) = (self.value, Vec::new());
        match self.shape {
            Shape::Tuple(parts) => {
                for (index, (shape, value)) in
                    parts.iter().zip(unpack(value, parts.len())).enumerate()
                {
                    children.push(self.step(shape, value, &format!(".{index}")));
                }
            }
            Shape::Array(item, _) | Shape::Slice(item) => {
                for (index, value) in items(self.shape, value).iter().enumerate() {
                    children.push(self.step(item, value, &format!("[{index}]")));
                }
            }
            Shape::Std {
                kind: StdKind::Map { .. },
                inner,
                arguments,
                ..
            } => {
                for entry in items(inner, value) {
                    if let ([key_shape, shape], [key, value]) = (&arguments[..], unpack(entry, 2)) {
                        let key = Writer::new(Some(side), Length::Full, &mut |_, _| None)
                            .write(key_shape, key);
                        children.push(self.step(shape, value, &format!("[&{key}]")));
                    }
                }
            }
            Shape::Std {
                kind, arguments, ..
            } if self.shape.is_cell() => {
                let count = if *kind == StdKind::Cell { 1 } else { 2 };
                children.extend(unpack(value, count).first().map(|contents| Part {
                    place: format!("(*{}.as_ptr())", self.place),
                    ..self.step(&arguments[0], contents, "")
                }));
            }
            Shape::Std { inner, .. } if matches!(**inner, Shape::Slice(_)) => {
                children = self.step(inner, value, "").children(side);
            }
            Shape::Ref(inner) | Shape::Mut(inner) | Shape::Std { inner, .. } => {
                children.push(Part {
                    place: format!("(*{})", self.place),
                    ..self.step(inner, value, "")
                })
            }
            Shape::Data(data) => children = self.fields(side, data),
            Shape::Nodes(data) => {
                children = self.fields_of_last(side, data, items(self.shape, value))
            }
            Shape::Child => {
                if let (Some((data, nodes)), Value::Int(index)) = (self.nodes, value)
                    && let Ok(index) = usize::try_from(index)
                {
                    children =
                        self.fields_of_last(side, data, nodes.get(..=index).unwrap_or_default());
                }
            }
            _ => {}
        }
        children
    }

    /// A child is only an index, so equal ones may stand for different nodes.
    pub fn differs_from(&self, side: Side, other: &Part) -> bool {
        if self.value != other.value || self.nodes.is_none() {
            return self.value != other.value;
        }
        let mut pairs = self.children(side).into_iter().zip(other.children(side));
        pairs.any(|(own, others)| own.differs_from(side, &others))
    }

    fn fields_of_last(&self, side: Side, data: &'a DataShape, nodes: &'a [Value]) -> Vec<Part<'a>> {
        let Some((value, earlier)) = nodes.split_last() else {
            return Vec::new();
        };
        let node = Part {
            value,
            nodes: Some((data, earlier)),
            ..self.clone()
        };
        node.fields(side, data)
    }

    fn fields(&self, side: Side, data: &'a DataShape) -> Vec<Part<'a>> {
        let Some((variant, values)) = variant(data, self.value) else {
            return Vec::new();
        };
        let mut fields = Vec::new();
        for (index, ((name, shape), value)) in variant.fields.iter().zip(values).enumerate() {
            let mut field = self.step(shape, value, &format!(".{}", field_name(name)));
            if data.is_enum {
                let mut binders = vec!["_".to_owned(); values.len()];
                "field".clone_into(&mut binders[index]);
                let pattern = constructor(data, variant, Some(side), binders);
                field.place = format!(
                    "(*match &{} {{ {pattern} => field, _ => crate::stop() }})",
                    self.place
                );
            }
            fields.push(field);
        }
        fields
    }

    fn step(&self, shape: &'a Shape, value: &'a Value, suffix: &str) -> Part<'a> {
        Part {
            shape,
            value,
            name: format!("{}{suffix}", self.name),
            place: format!("{}{suffix}", self.place),
            nodes: self.nodes,
        }
    }
}

/// Whether a value of it is called as it is: a function, or a pointer to one.
pub(super) fn is_callable(shape: &Shape) -> bool {
    match shape {
        Shape::Function(_) => true,
        Shape::Ref(inner) | Shape::Mut(inner) | Shape::Std { inner, .. } => is_callable(inner),
        _ => false,
    }
}
