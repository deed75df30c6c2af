//! Arguments that a user typed as Rust expressions, as bils values.

mod links;
mod sequence;

use std::rc::Rc;

use bils::helper::{Format, Width};
use bils::{Int, Value};
use mapping::{Boundary, DataShape, Parameter, Shape, StdKind};
use syn::ext::IdentExt;
use syn::{Expr, Lit, Member, RangeLimits, UnOp};

use super::graph::Graph;
use super::layout::{construct, pack};
use super::text::{is_range, last_segment};
use crate::scan;
use sequence::{sequence, text};

/// The parser recurses on brackets and on operators.
const MAX_DEPTH: usize = 128;

type Reading = Result<Value, String>;

/// What has been read so far, apart from the value in hand.
struct Reader<'a> {
    /// Inside a type that contains itself: that type, and its nodes.
    tree: Option<(Rc<DataShape>, Vec<Value>)>,
    graph: Graph<'a>,
    /// The paths that stand for entries. Until they are resolved, a link has -2 for the first, -3 for the next.
    paths: Vec<String>,
}

impl<'a> Reader<'a> {
    fn new(boundary: &'a Boundary) -> Self {
        Reader {
            tree: None,
            graph: Graph {
                boundary,
                parameters: Vec::new(),
                pools: vec![Vec::new(); boundary.pools.len()],
            },
            paths: Vec::new(),
        }
    }
}

/// For each parameter, whether the text can be read as its argument.
pub fn fits(boundary: &Boundary, text: &str) -> Vec<bool> {
    let expr = parse(text).ok();
    let reads = |parameter: &Parameter| match &expr {
        Some(expr) => read(&mut Reader::new(boundary), &parameter.shape, expr).is_ok(),
        None => false,
    };
    boundary.parameters.iter().map(reads).collect()
}

/// The argument of the entry wrapper. `&`, `vec!` and the like may be left out.
pub fn read_arguments(boundary: &Boundary, texts: &[String]) -> Reading {
    if texts.len() != boundary.parameters.len() {
        return Err(format!(
            "expected {} arguments, found {}",
            boundary.parameters.len(),
            texts.len()
        ));
    }
    let mut reader = Reader::new(boundary);
    for (parameter, text) in boundary.parameters.iter().zip(texts) {
        let value = parse(text).and_then(|expr| read(&mut reader, &parameter.shape, &expr));
        let value = value.map_err(|problem| format!("`{}`: {problem}", parameter.name))?;
        reader.graph.parameters.push(value);
    }
    links::resolve(reader.graph, &reader.paths)
}

fn parse(text: &str) -> Result<Expr, String> {
    if depth(text) > MAX_DEPTH {
        return Err(format!("nested more than {MAX_DEPTH} deep"));
    }
    syn::parse_str(text).map_err(|error| format!("not a Rust expression ({error})"))
}

/// The most brackets, and signs since the last comma, that are open at once.
fn depth(text: &str) -> usize {
    let (mut open, mut signs, mut deepest) = (Vec::new(), 0, 0);
    for (_, byte) in scan::code(text) {
        match byte {
            b'(' | b'[' | b'{' => {
                open.push(signs);
                signs += 1;
            }
            b')' | b']' | b'}' => signs = open.pop().unwrap_or(0),
            b',' => signs = open.last().map_or(0, |outer| outer + 1),
            b'&' | b'-' | b'!' | b'*' | b'|' | b'<' | b'=' | b'+' => signs += 1,
            _ => {}
        }
        deepest = deepest.max(signs);
    }
    deepest
}

fn read(reader: &mut Reader, shape: &Shape, expr: &Expr) -> Reading {
    match (shape, expr) {
        (Shape::Tuple(parts), Expr::Tuple(tuple)) => {
            all(reader, parts.iter(), tuple.elems.iter()).map(pack)
        }
        (_, Expr::Paren(inner)) => read(reader, shape, &inner.expr),
        (_, Expr::Cast(cast)) if matches!(*cast.ty, syn::Type::Reference(_)) => {
            read(reader, shape, &cast.expr)
        }
        (Shape::Ref(inner) | Shape::Mut(inner), Expr::Reference(borrow)) => {
            read(reader, inner, &borrow.expr)
        }
        (Shape::Ref(inner) | Shape::Mut(inner), _) => read(reader, inner, expr),
        (Shape::Int(width), _) => integer(*width, expr),
        (Shape::Float(format), _) => match float(*format, expr) {
            Some(value) => Ok(Value::Int(format.rank(value))),
            None => Err(format!(
                "expected a number of type `{0}`, such as `1.5` or `{0}::NAN`",
                format.name()
            )),
        },
        (Shape::Bool, _) => match literal(expr) {
            Some(Lit::Bool(truth)) => Ok(Value::Bool(truth.value)),
            _ => Err("expected `true` or `false`".into()),
        },
        (Shape::Char, _) => match literal(expr) {
            Some(Lit::Char(only)) => Ok(Value::Int(u32::from(only.value()).into())),
            _ => Err("expected a character, such as `'a'`".into()),
        },
        (Shape::Str, _) => text(expr).map(|text| Value::List(bytes(text.as_bytes()))),
        (Shape::Tuple(parts), _) => Err(format!("expected a tuple of {} values", parts.len())),
        (Shape::Slice(item), _) => sequence(reader, item, expr).map(Value::List),
        (Shape::Array(item, length), _) => match sequence(reader, item, expr)? {
            items if items.len() == *length => Ok(pack(items)),
            items => Err(format!("expected {length} items, found {}", items.len())),
        },
        (
            Shape::Std {
                kind: StdKind::RefCell { may_be_borrowed },
                arguments,
                ..
            },
            _,
        ) => links::ref_cell(reader, &arguments[0], *may_be_borrowed, expr),
        (Shape::Std { path, inner, .. }, _) => match expr {
            Expr::Call(call)
                if segments(&call.func)
                    .iter()
                    .any(|name| name == last_segment(path)) =>
            {
                match (call.args.first(), &**inner) {
                    (None, Shape::Slice(_) | Shape::Str) => Ok(Value::List(Vec::new())),
                    (None, _) => Err("expected a value between the parentheses".into()),
                    (Some(_), Shape::Tuple(parts)) if call.args.len() > 1 => {
                        all(reader, parts.iter(), call.args.iter()).map(pack)
                    }
                    (Some(contents), _) => read(reader, inner, contents),
                }
            }
            Expr::MethodCall(call) if is_conversion(&call.method) => {
                read(reader, inner, &call.receiver)
            }
            _ => read(reader, inner, expr),
        },
        (Shape::Data(data), _) => structure(reader, data, expr),
        (Shape::Nodes(data), _) => {
            let outer = reader.tree.replace((data.clone(), Vec::new()));
            read(reader, &Shape::Child, expr)?;
            let tree = std::mem::replace(&mut reader.tree, outer);
            Ok(Value::List(
                tree.map(|(_, nodes)| nodes).unwrap_or_default(),
            ))
        }
        (Shape::Child, _) => {
            let data = reader.tree.as_ref().map(|(data, _)| data.clone());
            let node = structure(reader, &data.expect("a child stands in a node"), expr)?;
            let (_, nodes) = reader.tree.as_mut().expect("a child stands in a node");
            nodes.push(node);
            Ok(Value::Int((nodes.len() - 1).into()))
        }
        (Shape::Link(link), _) => links::link(reader, *link, expr),
        (Shape::Function(_), _) => Err("a function cannot be typed in here".into()),
        (Shape::Never | Shape::Place(_) | Shape::Opaque(_), _) => {
            Err("no value has this type".into())
        }
    }
}

fn all<'a>(
    reader: &mut Reader,
    shapes: impl ExactSizeIterator<Item = &'a Shape>,
    exprs: impl ExactSizeIterator<Item = &'a Expr>,
) -> Result<Vec<Value>, String> {
    if shapes.len() != exprs.len() {
        return Err(format!(
            "expected {} values, found {}",
            shapes.len(),
            exprs.len()
        ));
    }
    shapes
        .zip(exprs)
        .map(|(shape, expr)| read(reader, shape, expr))
        .collect()
}

fn is_conversion(method: &syn::Ident) -> bool {
    ["into", "into_iter", "to_owned", "to_string", "to_vec"]
        .iter()
        .any(|name| method == name)
}

fn literal(expr: &Expr) -> Option<&Lit> {
    if let Expr::Lit(literal) = expr {
        Some(&literal.lit)
    } else {
        None
    }
}

fn segments(expr: &Expr) -> Vec<String> {
    let path = match expr {
        Expr::Path(path) => &path.path,
        Expr::Struct(fields) => &fields.path,
        Expr::Call(call) => return segments(&call.func),
        _ => return Vec::new(),
    };
    path.segments
        .iter()
        .map(|segment| segment.ident.to_string())
        .collect()
}

fn bytes(bytes: &[u8]) -> Vec<Value> {
    bytes.iter().map(|&byte| Value::Int(byte.into())).collect()
}

fn integer(width: Width, expr: &Expr) -> Reading {
    match number(expr) {
        Some(value) if (width.least()..=width.greatest()).contains(&value) => Ok(Value::Int(value)),
        Some(value) => Err(format!("{value} does not fit in `{}`", width.name)),
        None => Err(format!("expected a number of type `{}`", width.name)),
    }
}

fn float(format: Format, expr: &Expr) -> Option<f64> {
    let parse = |digits| Some(format.value(&format.parse(digits)?));
    let of_rank = |rank: i64| Some(format.value(&rank.into()));
    match (expr, literal(expr)) {
        (_, Some(Lit::Float(number))) => parse(number.base10_digits()),
        (_, Some(Lit::Int(number))) => parse(number.base10_digits()),
        (Expr::Paren(inner), _) => float(format, &inner.expr),
        (Expr::Unary(unary), _) if matches!(unary.op, UnOp::Neg(_)) => {
            Some(-float(format, &unary.expr)?)
        }
        (Expr::Path(_), _) => match segments(expr).last()?.as_str() {
            "NAN" | "NaN" => Some(f64::NAN),
            "INFINITY" | "inf" => Some(f64::INFINITY),
            "NEG_INFINITY" => Some(f64::NEG_INFINITY),
            "MAX" => of_rank(format.infinity() - 1),
            "MIN" => of_rank(format.least() + 1),
            "MIN_POSITIVE" => of_rank(1 << format.fraction_bits()),
            "EPSILON" => Some(1.0 / (1u64 << format.fraction_bits()) as f64),
            "PI" => Some(std::f64::consts::PI),
            "TAU" => Some(std::f64::consts::TAU),
            "E" => Some(std::f64::consts::E),
            _ => None,
        },
        _ => None,
    }
}

fn number(expr: &Expr) -> Option<Int> {
    match (expr, literal(expr), segments(expr).as_slice()) {
        (_, Some(Lit::Int(digits)), _) => digits.base10_digits().parse().ok(),
        (_, Some(Lit::Byte(byte)), _) => Some(byte.value().into()),
        (Expr::Path(_), _, [.., ty, limit]) if limit == "MIN" => Some(Width::named(ty)?.least()),
        (Expr::Path(_), _, [.., ty, limit]) if limit == "MAX" => Some(Width::named(ty)?.greatest()),
        (Expr::Paren(inner), ..) => number(&inner.expr),
        (Expr::Unary(unary), ..) if matches!(unary.op, UnOp::Neg(_)) => Some(-number(&unary.expr)?),
        (Expr::Binary(sum), ..) => match sum.op {
            syn::BinOp::Add(_) => Some(number(&sum.left)? + number(&sum.right)?),
            syn::BinOp::Sub(_) => Some(number(&sum.left)? - number(&sum.right)?),
            _ => None,
        },
        _ => None,
    }
}

fn structure(reader: &mut Reader, data: &DataShape, expr: &Expr) -> Reading {
    if let Expr::Range(range) = expr
        && let (Some(start), RangeLimits::HalfOpen(_), Some(end)) =
            (&range.start, range.limits, &range.end)
        && is_range(data)
    {
        let shapes = data.variants[0].fields.iter().map(|(_, shape)| shape);
        return all(reader, shapes, [&**start, &**end].into_iter()).map(pack);
    }
    let name = segments(expr).pop().unwrap_or_default();
    let is_named = |variant: &mapping::VariantShape| {
        variant.name == name || !data.is_enum && last_segment(&data.paths[1]) == name
    };
    let Some(index) = data.variants.iter().position(is_named) else {
        let names: Vec<_> = data
            .variants
            .iter()
            .map(|variant| format!("`{}`", variant.name))
            .collect();
        return Err(format!("expected {}", names.join(" or ")));
    };
    let fields = &data.variants[index].fields;
    let exprs: Vec<&Expr> = match expr {
        Expr::Call(call) => call.args.iter().collect(),
        Expr::Struct(given) if given.fields.len() <= fields.len() => {
            let find = |(wanted, _): &(String, Shape)| {
                let found = given.fields.iter().find(|field| match &field.member {
                    Member::Named(name) => name.unraw() == wanted,
                    Member::Unnamed(position) => position.index.to_string() == *wanted,
                });
                found
                    .map(|field| &field.expr)
                    .ok_or_else(|| format!("the field `{wanted}` is missing"))
            };
            fields.iter().map(find).collect::<Result<_, _>>()?
        }
        Expr::Struct(given) => given.fields.iter().map(|field| &field.expr).collect(),
        _ => Vec::new(),
    };
    Ok(construct(
        data,
        index,
        all(
            reader,
            fields.iter().map(|(_, shape)| shape),
            exprs.into_iter(),
        )?,
    ))
}
