//! Reads cells and the pointers that may share them, as `shared.rs` writes them.

use bils::Value;
use mapping::{Link, LinkKind, Shape};
use syn::{Expr, Lit, Member};

use super::{Reader, Reading, number, read, segments};
use crate::witness::graph::{Entry, Graph, least_counts};
use crate::witness::layout::{pack, unpack};
use crate::witness::shared::Given;

/// The argument, if the expression is a call such as `Rc::new(x)` of a type with one of these names.
fn argument_of<'e>(expr: &'e Expr, types: &[&str]) -> Option<&'e Expr> {
    match (expr, &segments(expr)[..]) {
        (Expr::Call(call), [.., ty, _]) if types.contains(&ty.as_str()) => call.args.first(),
        _ => None,
    }
}

pub(super) fn ref_cell(
    reader: &mut Reader,
    contents: &Shape,
    may_be_borrowed: bool,
    expr: &Expr,
) -> Reading {
    let (cell, borrows) = match expr {
        Expr::MethodCall(call) if call.method == "borrowed" => (&*call.receiver, 1),
        Expr::MethodCall(call) if call.method == "borrowed_mut" => (&*call.receiver, -1),
        _ => (expr, 0),
    };
    if borrows != 0 && !may_be_borrowed {
        return Err("only a cell that is shared can be borrowed".into());
    }
    let value = argument_of(cell, &["RefCell"]).unwrap_or(cell);
    let value = read(reader, contents, value)?;
    Ok(pack(vec![value, Value::Int(borrows.into())]))
}

pub(super) fn link(reader: &mut Reader, link: Link, expr: &Expr) -> Reading {
    let pool = &reader.graph.boundary.pools[link.pool];
    let (mut expr, mut counts) = (expr, least_counts(link));
    loop {
        expr = match expr {
            Expr::Reference(borrow) => &borrow.expr,
            Expr::Paren(inner) => &inner.expr,
            Expr::MethodCall(call) if call.method == "clone" => &call.receiver,
            Expr::MethodCall(call) if call.method == "held" => {
                let given = call.args.iter().map(|it| u16::try_from(number(it)?).ok());
                let Some(&[strong, weak]) = given.collect::<Option<Vec<_>>>().as_deref() else {
                    return Err("expected two small numbers, as in `.held(1, 0)`".into());
                };
                counts = [strong.into(), weak.into()];
                &call.receiver
            }
            _ if let Some(inner) = argument_of(expr, &["Rc", "Arc"]) => {
                if segments(expr)
                    .last()
                    .is_some_and(|it| it == "new" || it == "from")
                {
                    expr = inner;
                    break;
                }
                inner
            }
            _ if link.kind == LinkKind::Weak && segments(expr).iter().any(|it| it == "Weak") => {
                return Ok(Value::Int((-1).into()));
            }
            _ if let Some(path) = path(reader, expr) => {
                reader.paths.push(path);
                return Ok(Value::Int((-1 - reader.paths.len() as isize).into()));
            }
            _ => break,
        };
    }
    // It has its index before what it leads to.
    let index = reader.graph.pools[link.pool].len();
    let value = Value::Unit;
    reader.graph.pools[link.pool].push(Entry { value, counts });
    reader.graph.pools[link.pool][index].value = read(reader, &pool.target, expr)?;
    Ok(Value::Int(index.into()))
}

/// Its text, if it is a parameter with fields and indices after it.
fn path(reader: &Reader, expr: &Expr) -> Option<String> {
    Some(match expr {
        Expr::Path(only) => {
            let name = only.path.get_ident()?;
            let mut parameters = reader.graph.boundary.parameters.iter();
            parameters.find(|it| name == &it.name)?.name.clone()
        }
        Expr::Field(field) => match &field.member {
            Member::Named(name) => format!("{}.{name}", path(reader, &field.base)?),
            Member::Unnamed(at) => format!("{}.{}", path(reader, &field.base)?, at.index),
        },
        Expr::Index(element) => {
            format!("{}[{}]", path(reader, &element.expr)?, key(&element.index)?)
        }
        _ => return None,
    })
}

fn key(expr: &Expr) -> Option<String> {
    match (expr, super::literal(expr)) {
        (Expr::Reference(borrow), _) => Some(format!("&{}", key(&borrow.expr)?)),
        (_, Some(Lit::Str(text))) => Some(format!("{:?}", text.value())),
        (_, Some(Lit::Char(only))) => Some(format!("{:?}", only.value())),
        _ => number(expr).map(|it| it.to_string()),
    }
}

/// The entry's argument, with an index in place of each path.
pub(super) fn resolve(mut graph: Graph, paths: &[String]) -> Reading {
    let (boundary, unresolved) = (graph.boundary, graph.clone().into_argument());
    if boundary.pools.is_empty() {
        return Ok(unresolved);
    }
    let values = unpack(&unresolved, boundary.input_count());
    let names = Given::new(&boundary.parameters, &boundary.pools, values).names;
    let mut unknown = None;
    for holder in graph.holders() {
        graph.relink(holder, &mut |link: Link, index: &Value| {
            let position = match index {
                Value::Int(index) => usize::try_from(-2 - index).ok(),
                _ => None,
            };
            let Some(path) = position.map(|it| &paths[it]) else {
                return Some(index.clone());
            };
            let found = (names.iter()).find(|(node, name)| name == path && node.0 == link.pool);
            if found.is_none() {
                unknown = Some(path);
            }
            found.map(|(node, _)| Value::Int(node.1.into()))
        });
    }
    if let Some(path) = unknown {
        return Err(format!(
            "`{path}` is not a place where such a pointer is made"
        ));
    }
    Ok(graph.with_lent_handles().into_argument())
}
