//! Abstract types: each kind of operation is compared, and what is not keeps a verdict from being `equivalent`.

use std::time::Duration;

use api::{Ints, Report, Source, Sources, Verdict};
use trust::verdict::{check, reproduce};
use trust::{expect_no_faults, is_selected};

const PATIENCE: Duration = Duration::from_secs(60);

/// One text for both sides, in which `⟦a¦b⟧` is `a` on the left and `b` on the right.
fn compare(text: &str, entry: Option<&str>) -> Report {
    let [left, right] = [0, 1].map(|side| {
        let mut own = String::new();
        for (index, piece) in text.split(['⟦', '⟧']).enumerate() {
            own += piece.split('¦').nth(side * (index % 2)).unwrap_or("");
        }
        Source {
            entry: entry.map(String::from),
            ..Source::rust(&own)
        }
    });
    let sources = Sources {
        left,
        right,
        ints: Ints::Checked,
        ..Sources::default()
    };
    check(&sources, PATIENCE)
}

/// A type whose field has another name on each side, with `get` and these items.
fn with_tally(items: &str) -> String {
    let items = items.replace("FIELD", "⟦n¦count⟧");
    format!(
        "pub struct Tally {{ ⟦n¦count⟧: u8 }}
         impl Tally {{
             pub fn new() -> Self {{ Tally {{ ⟦n¦count⟧: 0 }} }}
             pub fn get(&self) -> u8 {{ self.⟦n¦count⟧ }}
         }}
         {items}"
    )
}

/// Each with a part of its witness. `⟦a¦b⟧` is a bug, and with `⟦a¦a⟧` for the last of them there is none.
const OPERATIONS: &[(&str, &str, &str)] = &[
    (
        "by value",
        "impl Tally { pub fn up(self) -> Self { Tally { FIELD: self.FIELD | ⟦1¦2⟧ } } }",
        "let t2 = t.up(); t2.get()",
    ),
    (
        "consuming",
        "impl Tally { pub fn end(self) -> u8 { self.FIELD + ⟦1¦2⟧ } }",
        "t.end()",
    ),
    (
        "optional",
        "impl Tally { pub fn of(k: u8) -> Option<Self> { (k < ⟦9¦10⟧).then_some(Tally { FIELD: k }) } }",
        "Tally::of(9): left returns None",
    ),
    (
        "fallible",
        "impl Tally { pub fn of(k: u8) -> Result<Self, u8> { if k > 9 { Err(k) } else { Ok(Tally { FIELD: k / ⟦1¦2⟧ }) } } }",
        ".unwrap(); t.get()",
    ),
    (
        "constant",
        "impl Tally { pub const TOP: Tally = Tally { FIELD: ⟦9¦8⟧ }; }",
        "let t = Tally::TOP",
    ),
    (
        "free function",
        "pub fn reset(t: &mut Tally, k: u8) { t.FIELD = k / ⟦1¦2⟧; }",
        "reset(&mut t, ",
    ),
    (
        "chain",
        "impl Tally { pub fn set(&mut self) -> &mut Self { self.FIELD = ⟦1¦2⟧; self } }",
        "t.set(); t.get()",
    ),
    (
        "place",
        "impl Tally { pub fn at(&mut self, k: bool) -> Option<&mut u8> { if k || ⟦false¦true⟧ { Some(&mut self.FIELD) } else { None } } }",
        "t.at(false)",
    ),
    (
        "split",
        "impl Tally { pub fn split(&mut self) -> Self { let old = self.FIELD; self.FIELD = ⟦1¦2⟧; Tally { FIELD: old } } }",
        "t.split(); t.get()",
    ),
    (
        "tree",
        "impl std::ops::Add for Tally { type Output = Tally; fn add(self, other: Tally) -> Tally { let n = if self.FIELD == other.FIELD { self.FIELD + 1 } else { 0 }; Tally { FIELD: n.min(⟦2¦1⟧) } } }",
        "t3.add(t6)",
    ),
    (
        "default",
        "impl Default for Tally { fn default() -> Self { Tally { FIELD: ⟦1¦2⟧ } } }",
        "Tally::default()",
    ),
    (
        "from",
        "impl From<u8> for Tally { fn from(k: u8) -> Self { Tally { FIELD: k / ⟦1¦2⟧ } } }",
        "Tally::from(",
    ),
    (
        "clone",
        "impl Clone for Tally { fn clone(&self) -> Self { Tally { FIELD: ⟦1¦2⟧ } } }",
        "t.clone()",
    ),
    (
        "iterator",
        "impl Iterator for Tally { type Item = u8; fn next(&mut self) -> Option<u8> { self.FIELD ^= ⟦1¦2⟧; None } }",
        "t.next()",
    ),
    (
        "own trait",
        "pub trait Grow { fn grow(&mut self); fn twice(&mut self) { self.grow(); ⟦self.grow();¦⟧ } } impl Grow for Tally { fn grow(&mut self) { self.FIELD ^= 1; } }",
        "t.twice()",
    ),
    (
        "items",
        "impl Tally { pub fn all(&self) -> impl Iterator<Item = u8> { [self.FIELD, ⟦1¦2⟧].into_iter() } }",
        "t.all().nth(1)",
    ),
    (
        "callback",
        "impl Tally { pub fn map(&mut self, f: impl Fn(u8) -> u8) { self.FIELD = f(self.FIELD) / ⟦1¦2⟧; } }",
        "answers",
    ),
    (
        "printing",
        "impl Tally { pub fn log(&self) { println!(\"⟦a¦b⟧\"); } }",
        "t.log()",
    ),
    (
        "destructor",
        "impl Drop for Tally { fn drop(&mut self) { println!(\"⟦a¦b⟧\"); } }",
        "drop(t)",
    ),
    (
        "panic",
        "impl Tally { pub fn down(&mut self) { self.FIELD = ⟦self.get().saturating_sub(1)¦self.get() - 1⟧; } }",
        "right panics at line",
    ),
];

fn without_last_bug(text: &str) -> String {
    let (before, rest) = text.rsplit_once('⟦').expect("it has a bug");
    let (choice, after) = rest.split_once('⟧').expect("the bug has an end");
    format!("{before}{}{after}", choice.split('¦').next().unwrap_or(""))
}

fn refutation_fault(name: &str, report: &Report, part: &str) -> Option<String> {
    let fault = match &report.witness {
        Some(witness) if witness.to_string().contains(part) => reproduce(witness).err()?,
        Some(witness) => format!("no `{part}` in {witness}"),
        None => format!("{}: {:?}", report.verdict.name(), report.reason),
    };
    Some(format!("{name}: {fault}"))
}

#[test]
fn a_bug_in_each_kind_of_operation_has_a_client_that_shows_it() {
    expect_no_faults(|| {
        let mut faults = Vec::new();
        for (name, items, part) in OPERATIONS.iter().filter(|it| is_selected(it.0)) {
            faults.extend(refutation_fault(
                name,
                &compare(&with_tally(items), None),
                part,
            ));
            let report = compare(&with_tally(&without_last_bug(items)), None);
            if report.verdict != Verdict::Equivalent {
                faults.push(format!("{name} without its bug: {:?}", report.reason));
            }
        }
        faults
    });
}

/// Each with its entry and a part of its witness.
const TYPES: &[(&str, &str, Option<&str>, &str)] = &[
    ("shared cell", "use std::{cell::Cell, rc::Rc};
      pub struct Flag { on: Rc<Cell<bool>> }
      impl Flag {
          pub fn new() -> Self { Flag { on: Rc::new(Cell::new(false)) } }
          pub fn raise(&self) { self.on.set(true) }
          pub fn get(&self) -> bool { self.on.get() }
          pub fn copy(&self) -> Self { Flag { on: ⟦self.on.clone()¦Rc::new(Cell::new(self.get()))⟧ } }
      }", None, "f2.raise(); f.get()"),
    ("public field", "pub struct Pin { pub x: u8, ⟦a¦b⟧: u8 }
      impl Pin { pub fn new() -> Self { Pin { x: 0, ⟦a¦b⟧: 0 } } pub fn get(&self) -> u8 { ⟦self.x¦self.b⟧ } }", None, "p.x = "),
    ("private type", "struct Up(u8);
      impl Up { fn new() -> Up { Up(0) } fn inc(&mut self) { self.0 += ⟦1¦2⟧ } fn get(&self) -> u8 { self.0 } }", Some("Up"), "u.inc(); u.get()"),
    ("generic type in a module", "pub mod m { #[derive(Default)] pub struct Stack<T> { items: Vec<T> }
      impl<T> Stack<T> {
          pub fn push(&mut self, item: T) { ⟦self.items.push(item)¦self.items.insert(0, item)⟧ }
          pub fn top(&self) -> Option<&T> { self.items.last() }
      } }", None, "s.top()"),
    ("derived debug", "#[derive(Debug, Default)] pub struct Id { ⟦a¦b⟧: u8 }", None, "format!(\"{i:?}\")"),
    ("trait object", "pub trait Dial { fn turn(&mut self) -> u8; } struct D(u8);
      impl Dial for D { fn turn(&mut self) -> u8 { self.0 = (self.0 + 1) % ⟦3¦4⟧; self.0 } }
      pub fn make() -> Box<dyn Dial> { Box::new(D(0)) }", None, "let mut d = make(); d.turn(); d.turn(); d.turn()"),
    ("opaque iterator", "pub fn upto(n: u8) -> impl Iterator<Item = u8> { ⟦0..n¦0..=n⟧ }", None, "upto(0); i.next()"),
    ("display", "pub struct Price(u8); impl Price { pub fn new(n: u8) -> Price { Price(n) } }
      impl std::fmt::Display for Price {
          fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { write!(f, \"{}\", self.0.to_string().len()⟦¦.min(2)⟧) }
      }", None, "format!(\"{p}\")"),
    ("own iterator", "pub struct Two(u8); pub struct Iter<'a> { of: &'a Two, at: u8 }
      impl Two { pub fn new() -> Two { Two(2) } pub fn iter(&self) -> Iter<'_> { Iter { of: self, at: 0 } } }
      impl Iterator for Iter<'_> {
          type Item = u8;
          fn next(&mut self) -> Option<u8> { self.at += 1; (self.at ⟦<¦<=⟧ self.of.0).then_some(0) }
      }", None, "t.iter().nth(1)"),
    ("associated function", "pub struct Cap(u8); impl Cap { pub fn new() -> Cap { Cap(0) } pub fn most() -> u8 { ⟦1¦2⟧ } }", Some("Cap"), "Cap::most()"),
    ("lent closure", "pub fn f(client: impl Fn(&dyn Fn())) -> bool {
          let x = std::cell::Cell::new(0u8);
          client(&|| x.set(x.get().wrapping_add(⟦2¦1⟧)));
          x.get() % 2 == 0
      }", None, "call arg0()"),
    ("closure lent twice", "pub fn f(client: fn(&mut dyn FnMut(u8) -> u8)) {
          client(&mut |n| n);
          client(&mut |n| n / ⟦1¦2⟧);
      }", None, "call arg0("),
    ("constructor that panics", "pub struct N(u8); impl N { pub fn new(n: u8) -> N { ⟦¦assert!(n != 7);⟧ N(n) } }", None, "N::new(7): left returns a value"),
];

#[test]
fn each_kind_of_type_has_a_client() {
    expect_no_faults(|| {
        let cases = TYPES.iter().filter(|it| is_selected(it.0));
        let fault = |(name, text, entry, part): &(&str, &str, Option<&str>, &str)| {
            refutation_fault(name, &compare(text, *entry), part)
        };
        cases.filter_map(fault).collect()
    });
}

/// Each hides a bug from the client, and is named in the reason.
const GAPS: &[(&str, &str)] = &[
    ("Ticks", "pub struct Ticks(u8); impl Iterator for Ticks { type Item = u8; fn next(&mut self) -> Option<u8> { None } }
      impl Ticks { pub fn rest(&self) -> u8 { self.0 } }
      impl Tally { pub fn ticks(&self) -> Ticks { Ticks(⟦1¦2⟧) } }"),
    ("size_hint", "struct Empty; impl Iterator for Empty { type Item = u8; fn next(&mut self) -> Option<u8> { None }
      fn size_hint(&self) -> (usize, Option<usize>) { (0, ⟦None¦Some(0)⟧) } }
      impl Tally { pub fn none(&self) -> impl Iterator<Item = u8> { Empty } }"),
    (
        "Tally::two",
        "impl Tally { pub fn two() -> (Tally, u8) { (Tally { FIELD: ⟦1¦2⟧ }, 0) } }",
    ),
    (
        "Tally::any",
        "impl Tally { pub fn any<T>(&mut self, _: T) { self.FIELD = ⟦1¦2⟧ } }",
    ),
    (
        "Tally::real",
        "impl Tally { pub fn real(&self) -> u8 { std::thread::yield_now(); ⟦1¦2⟧ } }",
    ),
    ("Tally::gone", "impl Tally { ⟦pub fn gone(&self) {}¦⟧ }"),
    (
        "Tally::hidden",
        "impl Tally { ⟦pub¦⟧ fn hidden(&self) {} pub fn user(&self) { self.hidden() } }",
    ),
    (
        "Tally::wide",
        "impl Tally { pub fn wide(&self) -> ⟦u8¦u16⟧ { 0 } }",
    ),
    (
        "Tally::later",
        "impl Tally { pub fn later(&self) -> impl Fn() -> u8 { || ⟦1¦2⟧ } }",
    ),
    (
        "Tally::adopt",
        "pub struct Key(u8); impl Key { pub fn new() -> Key { Key(0) } }
      impl Tally { pub fn adopt(&mut self, key: Key) { self.FIELD = key.0 / ⟦1¦2⟧ } }",
    ),
];

#[test]
fn what_no_client_covers_is_named() {
    expect_no_faults(|| {
        let mut faults = Vec::new();
        for (name, items) in GAPS.iter().filter(|it| is_selected(it.0)) {
            let report = compare(&with_tally(items), Some("Tally"));
            let is_named = report.reason.as_ref().is_some_and(|it| it.contains(name));
            if report.verdict != Verdict::Inconclusive || !is_named {
                faults.push(format!(
                    "{name}: {}: {:?}",
                    report.verdict.name(),
                    report.reason
                ));
            }
        }
        faults
    });
}

#[test]
fn the_same_fields_need_no_invariant() {
    let text = "#[derive(Hash)] pub struct Bag { items: Vec<u8> }
        impl Bag {
            pub fn two() -> (Bag, Bag) { (Bag { items: vec![] }, Bag { items: vec![1] }) }
            pub fn is_empty(&self) -> bool { ⟦self.items.len() == 0¦self.items.is_empty()⟧ }
        }";
    let report = trust::on_a_deep_stack(|| compare(text, None));
    assert_eq!(report.verdict, Verdict::Equivalent, "{:?}", report.reason);
}

#[test]
fn a_loan_ends_with_its_callback() {
    let text = "pub fn f(client: impl Fn(&dyn Fn() -> u8), after: impl Fn()) {
        let x = std::cell::Cell::new(0);
        client(&|| x.get());
        x.set(⟦1¦2⟧);
        after();
    }";
    let verdict = |text: String| trust::on_a_deep_stack(move || compare(&text, None).verdict);
    assert_eq!(verdict(text.to_owned()), Verdict::Equivalent);
    assert_eq!(
        verdict(text.replace("&dyn", "&'static dyn")),
        Verdict::Error
    );
}

#[test]
fn a_proof_relates_the_fields() {
    let text = "pub struct Span { start: u8, ⟦end¦length⟧: u8 }
        impl Span {
            pub fn new(start: u8) -> Span { Span { start, ⟦end: start¦length: 0⟧ } }
            pub fn end(&self) -> u8 { ⟦self.end¦self.start + self.length⟧ }
            pub fn grow(&mut self) { if self.end() < 255 { self.⟦end¦length⟧ += 1 } }
        }";
    let report = trust::on_a_deep_stack(|| compare(text, None));
    let names_both =
        |line: &String| line.contains("left `self.end`") && line.contains("right `self.length`");
    assert!(report.invariants.iter().any(names_both), "{report:?}");
}
