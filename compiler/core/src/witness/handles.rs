//! The part of a driver that builds an input whose pointers may share, and tells what becomes of it.
//!
//! Each entry is first an `Rc` with nothing in it, so that they can be filled in any order and lead to each other.

use api::Side;
use mapping::{Link, LinkKind, Pool, Shape};

use super::graph::Node;
use super::printer::Printer;
use super::shared::{DROPPED, Given};
use super::types::owner;

/// The functions that the statements below and the printer's code use.
pub(super) const SUPPORT: &str = r#"fn borrowed<T>(cell: std::cell::RefCell<T>, mutably: bool) -> std::cell::RefCell<T> {
    if mutably { std::mem::forget(std::cell::RefCell::borrow_mut(&cell)) } else { std::mem::forget(std::cell::RefCell::borrow(&cell)) }
    cell
}
fn borrows<T>(cell: &std::cell::RefCell<T>) -> &'static str {
    if cell.try_borrow_mut().is_ok() { "" } else if cell.try_borrow().is_ok() { ".borrowed()" } else { ".borrowed_mut()" }
}"#;

/// Those for pools. `known` gives the name of what has been met, and names the rest.
const POOL_SUPPORT: &str = r#"unsafe fn lent<H>(handle: H) -> H { std::ptr::read(&handle) }
fn counts(strong: usize, weak: usize) -> String { format!(" /* {strong} strong, {weak} weak */") }
fn leaving(cells: Vec<(&str, &str, String)>) -> String {
    let changes: Vec<_> = cells.iter().filter(|it| it.1 != it.2).map(|it| format!("{} = {}", it.0, it.2)).collect();
    if changes.is_empty() { String::new() } else { format!(", leaving {}", changes.join(", ")) }
}
let names = std::cell::RefCell::new((0, Vec::<(usize, *const (), String)>::new()));
let known = |pool: usize, address: *const ()| {
    let (count, names) = &mut *std::cell::RefCell::borrow_mut(&names);
    let name = names.iter().find(|it| (it.0, it.1) == (pool, address)).map(|it| it.2.clone());
    if name.is_none() { *count += 1; names.push((pool, address, format!("new{count}"))); }
    name
};"#;

fn variable((pool, index): Node) -> String {
    format!("shared{pool}_{index}")
}

fn is_sized(pool: &Pool) -> bool {
    !matches!(pool.target, Shape::Slice(_) | Shape::Str)
}

/// An expression for a link of the input.
pub(super) fn handle(pool: &Pool, link: Link, index: Option<usize>) -> String {
    let rc = owner(pool);
    let Some(index) = index else {
        return format!(
            "{}::Weak::new()",
            rc.rsplit_once("::").map_or("", |it| it.0)
        );
    };
    let entry = variable((link.pool, index));
    let made = match link.kind {
        LinkKind::Ref => return format!("&*{rc}::as_ptr(&*{entry})"),
        LinkKind::Strong => format!("{rc}::clone(&*{entry})"),
        LinkKind::Weak => format!("{rc}::downgrade(&*{entry})"),
    };
    if link.is_lent {
        format!("lent({made})")
    } else {
        made
    }
}

fn nodes(given: &Given) -> Vec<Node> {
    let pools = given.entries.iter().enumerate();
    pools
        .flat_map(|(pool, entries)| (0..entries.len()).map(move |index| (pool, index)))
        .collect()
}

/// The statements that make the entries. `contents` gives the expression for one.
pub(super) fn build(given: &Given, contents: &mut dyn FnMut(Node) -> String) -> Vec<String> {
    let (mut empty, mut whole, mut fills) = (vec![POOL_SUPPORT.to_owned()], Vec::new(), Vec::new());
    for node in nodes(given) {
        let (pool, name) = (&given.pools[node.0], variable(node));
        let (rc, value) = (owner(pool), contents(node));
        let declare = |made: String| format!("let {name} = std::mem::ManuallyDrop::new({made});");
        if is_sized(pool) {
            empty.push(declare(format!("{rc}::new_uninit().assume_init()")));
            fills.push(format!(
                "std::ptr::write(<*const _>::cast_mut({rc}::as_ptr(&*{name})), {value});"
            ));
        } else {
            // It cannot be filled later, and what it leads to comes after it in the lists.
            let ty = if let Shape::Str = pool.target {
                "str"
            } else {
                "[_]"
            };
            whole.insert(0, declare(format!("{rc}::<{ty}>::from({value})")));
        }
    }
    [empty, whole, fills].concat()
}

/// The statements that leave the caller with the handles that it keeps, once the arguments have theirs.
pub(super) fn keep(given: &Given) -> Vec<String> {
    let mut lines = Vec::new();
    for (node, name) in given.kept() {
        let (rc, entry) = (owner(&given.pools[node.0]), variable(*node));
        lines.push(format!(
            "std::cell::RefCell::borrow_mut(&names).1.push(({}, {rc}::as_ptr(&*{entry}) as *const (), {name:?}.to_owned()));",
            node.0
        ));
    }
    for node in nodes(given) {
        let (pool, entry) = (&given.pools[node.0], variable(node));
        if !pool.is_counted {
            continue;
        }
        let (rc, [strong, weak]) = (owner(pool), given.entries[node.0][node.1].counts);
        lines.push(format!(
            "for _ in 0..{strong}u32 {{ std::mem::forget({rc}::clone(&*{entry})) }} \
             for _ in 0..{weak}u32 {{ std::mem::forget({rc}::downgrade(&*{entry})) }} \
             drop(std::ptr::read(&*{entry}));"
        ));
    }
    lines
}

/// An expression for what [`super::shared::Teller::leaving`] says.
pub(super) fn leaving(side: Side, given: &Given) -> String {
    let mut cells = Vec::new();
    for (node, name) in given.kept() {
        let (pool, entry) = (&given.pools[node.0], variable(*node));
        let mut text =
            Printer::new(side, &given.pools).print(&pool.target, &format!("(**{entry})"));
        if pool.is_counted {
            let [strong, weak] =
                ["strong", "weak"].map(|it| format!("{}::{it}_count(&*{entry})", owner(pool)));
            text = format!(
                "if {strong} == 0 {{ {DROPPED:?}.to_owned() }} else {{ ({text}) + &counts({strong}, {weak}) }}"
            );
        }
        cells.push(format!("({name:?}, {:?}, {text})", given.unchanged(*node)));
    }
    format!("leaving(vec![{}])", cells.join(", "))
}
