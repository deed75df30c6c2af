//! What the Rust tells the search for a witness: the values of its types, and inputs that someone has thought of.

mod tests_inputs;

use api::Side;
use checker::{Domain, Hints};
use mapping::{Boundary, Shape, StdKind};

use crate::subject::Subject;
use crate::{run, witness};

pub fn of(subject: &Subject) -> Hints {
    let given = subject.sources.examples.iter();
    let Some(translation) = subject.translation() else {
        let read = |texts: &Vec<String>| run::read_literal(subject, &texts.join(", ")).ok();
        return Hints {
            examples: given.filter_map(read).collect(),
            ..Hints::default()
        };
    };
    let boundary = &translation.boundary;
    let mut texts: Vec<Vec<String>> = given.cloned().collect();
    for side in Side::BOTH {
        if let Some(entry) = &translation.entries[side] {
            texts.extend(tests_inputs::find(
                &subject.sources[side],
                &entry.name,
                boundary,
            ));
        }
    }
    let mut examples = Vec::new();
    for texts in &texts {
        if let Ok(argument) = witness::read_arguments(boundary, texts)
            && !examples.contains(&argument)
        {
            examples.push(argument);
        }
    }
    Hints {
        domain: entry(boundary),
        examples,
        guide: witness::guide(boundary),
    }
}

fn entry(boundary: &Boundary) -> Domain {
    let shapes = boundary.parameters.iter().map(|it| &it.shape);
    let pools = boundary.pools.iter().map(|pool| domain(&pool.list()));
    let mut inputs: Vec<_> = shapes.clone().map(domain).chain(pools.clone()).collect();
    inputs.extend(boundary.spare_input.then_some(Domain::Between(0, 0)));
    let mut outputs = answer(&boundary.result, shapes);
    outputs.extend(pools);
    outputs.extend(boundary.prints.then_some(Domain::Any));
    function(inputs, outputs)
}

/// The result, and the final value of each parameter that is written.
fn answer<'a>(result: &Shape, parameters: impl Iterator<Item = &'a Shape>) -> Vec<Domain> {
    let written = parameters.filter(|shape| shape.is_written()).map(domain);
    [domain(result)].into_iter().chain(written).collect()
}

fn function(inputs: Vec<Domain>, outputs: Vec<Domain>) -> Domain {
    Domain::Function(
        Box::new(Domain::Product(inputs)),
        Box::new(Domain::Product(outputs)),
    )
}

fn domain(shape: &Shape) -> Domain {
    let boxed = |shape: &Shape| Box::new(domain(shape));
    match shape {
        Shape::Int(width) => Domain::Integer(*width),
        Shape::Float(format) => Domain::Float(*format),
        Shape::Char => Domain::Character,
        Shape::Str => Domain::Text,
        Shape::Tuple(parts) => Domain::Product(parts.iter().map(domain).collect()),
        Shape::Array(item, length) => Domain::Array(boxed(item), *length),
        Shape::Slice(item) => Domain::List(boxed(item)),
        Shape::Ref(inner) | Shape::Mut(inner) => domain(inner),
        Shape::Std {
            kind,
            inner,
            arguments,
            ..
        } => match (kind, domain(inner)) {
            (StdKind::Set { .. }, Domain::List(item)) => Domain::Set(item),
            (StdKind::Map { .. }, Domain::List(entry)) => Domain::Map(entry),
            (StdKind::RefCell { may_be_borrowed }, _) => {
                let most = i64::from(*may_be_borrowed);
                Domain::Product(vec![domain(&arguments[0]), Domain::Between(-most, most)])
            }
            (StdKind::Duration, Domain::Product(mut parts)) => {
                parts[1] = Domain::Between(0, 999_999_999);
                Domain::Product(parts)
            }
            (_, inner) => inner,
        },
        Shape::Data(data) => {
            let variants = data.variants.iter();
            let fields = variants.map(|it| it.fields.iter().map(|(_, shape)| domain(shape)));
            if data.is_enum {
                Domain::Sum(fields.map(Iterator::collect).collect())
            } else {
                Domain::Product(fields.flatten().collect())
            }
        }
        Shape::Nodes(data) => Domain::Tree(boxed(&Shape::Data(data.clone()))),
        Shape::Child => Domain::Child,
        // The guide decides where it leads.
        Shape::Link(_) => Domain::Between(0, 0),
        Shape::Function(it) => function(
            it.parameters.iter().map(domain).collect(),
            answer(&it.result, it.parameters.iter()),
        ),
        Shape::Bool | Shape::Never | Shape::Place(_) | Shape::Opaque(_) => Domain::Any,
    }
}
