//! What a reader is shown of a few pairs. `UPDATE=1` rewrites the files in `snapshots/`.
#![cfg(test)]

use std::fs;
use std::path::Path;

use api::{Source, Sources, View};
use rust2bils_core as core;

fn check(name: &'static str, [left, right]: [&'static str; 2], show: fn(&Sources) -> String) {
    let thread = std::thread::Builder::new().stack_size(core::STACK_BYTES);
    let shown = thread.spawn(move || {
        show(&Sources {
            left: Source::rust(left),
            right: Source::rust(right),
            ..Sources::default()
        })
    });
    let actual = format!(
        "{left}\n\n{right}\n\n----\n\n{}",
        shown.unwrap().join().unwrap()
    );
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/snapshots/{name}.txt"));
    if std::env::var_os("UPDATE").is_some() {
        fs::write(&path, &actual).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == actual,
        "{name} is now:\n{actual}"
    );
}

fn whole(sources: &Sources) -> String {
    core::pair_file(sources).unwrap()
}

const METHODS: [&str; 2] = [
    "struct Account { balance: u32, is_used: bool }
impl Account {
    fn withdraw(&mut self, n: u32) {
        self.balance -= n;
        self.is_used = true;
    }
}",
    "struct Account { balance: u32, is_used: bool }
impl Account {
    fn withdraw(&mut self, n: u32) {
        *self = Account { balance: self.balance - n, is_used: true };
    }
}",
];

const FIELDS_AND_TEXT: [&str; 2] = [
    r#"struct Point { x: i32, y: i32 }
struct Turtle { at: Point, trail: Vec<i32> }
fn step(turtle: &mut Turtle, name: &str) -> String {
    turtle.trail.push(turtle.at.x);
    turtle.at.x += 1;
    format!("{name} moved to {}.", turtle.at.x)
}"#,
    r#"struct Point { x: i32, y: i32 }
struct Turtle { at: Point, trail: Vec<i32> }
fn step(turtle: &mut Turtle, name: &str) -> String {
    turtle.trail[0] = turtle.at.y;
    String::from(if name.is_empty() { "no name" } else { "2 * \"it\" (*)\n" })
}"#,
];

const SUMS: [&str; 2] = [
    "fn total(v: &[u8]) -> u32 {
    v.iter().filter(|x| **x > 1).map(|x| *x as u32).sum()
}",
    "fn total(v: &[u8]) -> u32 {
    let mut sum = 0;
    for &x in v {
        if x > 1 { sum += x as u32 }
    }
    sum
}",
];

const FEES: [&str; 2] = [
    "fn fee(parcel: Option<u8>) -> u8 {
    match parcel { None => 0, Some(weight) => weight / 2 }
}",
    "fn fee(parcel: Option<u8>) -> u8 {
    let half = |n: u8| n >> 1;
    if let Some(weight) = parcel { half(weight) } else { 0 }
}",
];

#[test]
fn whole_translations() {
    check("methods", METHODS, whole);
    check("enums-and-closures", FEES, whole);
}

#[test]
fn the_users_functions_alone() {
    check("fields-and-text", FIELDS_AND_TEXT, |it| {
        core::list(it).unwrap().own_functions
    });
    check("own-functions", SUMS, |it| {
        core::list(it).unwrap().own_functions
    });
}

#[test]
fn views_open_on_the_users_code() {
    check("diff", FEES, |it| core::view(it, View::Diff));
    check("syntax-tree", [METHODS[0], SUMS[1]], |it| {
        core::view(it, View::SyntaxTree)
    });
}
