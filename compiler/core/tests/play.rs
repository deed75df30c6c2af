//! Stepping through a run, and making calls one at a time.
#![cfg(test)]

use api::calls::Call;
use api::{Moment, Source, Sources};
use rust2bils_core as core;

fn on_large_stack<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let thread = std::thread::Builder::new().stack_size(core::STACK_BYTES);
    thread.spawn(work).unwrap().join().unwrap()
}

/// The first part of the plan, as the page asks about it.
fn pair(left: &str, right: &str) -> Sources {
    let sources = Sources {
        left: Source::rust(left),
        right: Source::rust(right),
        ..Sources::default()
    };
    core::plan(&sources, core::Purpose::Check).unwrap().parts[0].sources(&sources)
}

fn bindings(variables: &[(String, String)]) -> String {
    let texts = variables
        .iter()
        .map(|(name, value)| format!("{name} = {value}"));
    texts.collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn assert_lines(actual: &[String], expected: &str) {
    let expected: Vec<_> = expected.trim().lines().map(str::trim).collect();
    let actual: Vec<_> = actual.iter().map(|line| line.trim()).collect();
    assert!(actual == expected, "\n{}\n", actual.join("\n"));
}

/// Each line that is expected has a step's line, its moment unless that is before a statement, and its variables.
#[track_caller]
fn check_steps(code: &'static str, arguments: &'static [&str], expected: &str) {
    let run = on_large_stack(move || {
        let arguments: Vec<_> = arguments.iter().map(ToString::to_string).collect();
        core::run(&pair(code, code), &arguments).unwrap()
    });
    assert!(!run.traces[0].truncated);
    let lines = run.traces[0].steps.iter().map(|step| {
        let moment = match step.moment {
            Moment::BeforeStatement => "",
            Moment::StartOfTurn => " turn",
            Moment::EndOfFunction => " end",
        };
        format!("{}{moment}: {}", step.place.line, bindings(&step.variables))
    });
    assert_lines(&lines.collect::<Vec<_>>(), expected);
}

#[test]
fn each_kind_of_for_stops_once_a_turn() {
    check_steps(
        "fn f(v: &mut Vec<u8>) {
            for i in 0..2 { }
            for x in v.iter_mut() {
                *x += 1;
            }
            for (a, b) in v.iter().zip(\"ab\".chars()) { }
        }",
        &["vec![5, 7]"],
        "2 turn: v = &mut vec![5, 7], i = 0
        2 turn: v = &mut vec![5, 7], i = 1
        3 turn: v = &mut vec![5, 7], x = &mut 5
        4: v = &mut vec![5, 7], x = &mut 5
        3 turn: v = &mut vec![6, 7], x = &mut 7
        4: v = &mut vec![6, 7], x = &mut 7
        6 turn: v = &mut vec![6, 8], a = &6, b = 'a'
        6 turn: v = &mut vec![6, 8], a = &8, b = 'b'
        7 end: v = &mut vec![6, 8]",
    );
}

#[test]
fn maps_and_sets_are_shown() {
    check_steps(
        "use std::collections::{BTreeSet, HashMap};
        fn f(word: &str) -> usize {
            let (mut counts, set) = (HashMap::new(), BTreeSet::from([2, 1]));
            let count = counts.entry(word).or_insert(0);
            *count += set.len();
            counts[word]
        }",
        &["\"a\""],
        r#"3: word = "a"
        4: word = "a", counts = {}, set = {1, 2}
        5: word = "a", counts = {"a": 0}, set = {1, 2}, count = &mut 0
        6: word = "a", counts = {"a": 2}, set = {1, 2}
        7 end: word = "a", counts = {"a": 2}, set = {1, 2}"#,
    );
}

#[test]
fn a_variable_is_left_out_until_it_has_a_value_and_a_borrow_once_it_has_ended() {
    check_steps(
        "fn f(n: u8) -> Option<u8> {
            let (text, mut v);
            v = vec![n];
            let first = &mut v[0];
            *first = first.checked_add(1)?;
            v.clear();
            if matches!(n, 1) { text = format!(\"{n}\") } else { return None }
            assert_eq!(text.len(), 1);
            Some(n)
        }",
        &["1"],
        r#"2: n = 1
        3: n = 1
        4: n = 1, v = vec![1]
        5: n = 1, v = vec![1], first = &mut 1
        6: n = 1, v = vec![2]
        7: n = 1, v = vec![]
        7: n = 1, v = vec![]
        8: n = 1, text = String::from("1"), v = vec![]
        9: n = 1, text = String::from("1"), v = vec![]
        10 end: n = 1, text = String::from("1"), v = vec![]"#,
    );
}

#[test]
fn closures_are_entered_with_what_they_capture() {
    check_steps(
        "fn f(mut n: u8) -> u8 {
            let step = 2;
            let mut add = |k: u8| n += k * step;
            add(3);
            [1].iter().map(move |x| x + n).sum()
        }",
        &["1"],
        "2: n = 1
        3: n = 1, step = 2
        4: n = 1, step = 2, add = <fn(u8)>
        3: step = 2, n = 1, k = 3
        5: n = 7, step = 2, add = <fn(u8)>
        5: n = 7, x = &1
        6 end: n = 7, step = 2, add = <fn(u8)>",
    );
}

#[test]
fn drops_make_no_steps_and_an_early_return_ends_on_the_state() {
    check_steps(
        "struct Loud(std::cell::Cell<u8>);
        impl Drop for Loud { fn drop(&mut self) {} }
        fn f(n: u8) -> u8 {
            let loud = Loud(n.into());
            match n {
                0 => return loud.0.replace(9),
                _ => n,
            }
        }",
        &["0"],
        "4: n = 0
        5: n = 0, loud = Loud(Cell::new(0))
        6: n = 0, loud = Loud(Cell::new(0))
        9 end: n = 0, loud = Loud(Cell::new(9))",
    );
}

#[test]
fn each_example_of_an_argument_can_be_run() {
    let code = "use std::collections::HashMap;
        enum Tree { Leaf(i8), Fork(Box<Tree>, Box<Tree>) }
        struct P { x: f32, name: String }
        fn f(a: &[Option<char>], b: &mut HashMap<u8, bool>, c: Tree, d: (P, [u8; 40]), e: std::time::Duration) {}";
    let examples = on_large_stack(move || {
        let parameters = core::list(&pair(code, code)).unwrap().parameters;
        let examples: Vec<_> = parameters.into_iter().map(|it| it.example).collect();
        core::run(&pair(code, code), &examples).unwrap();
        examples
    });
    assert_lines(
        &examples,
        r#"&[Some('a'), Some('b')]
        &mut HashMap::from([(1, false), (2, true)])
        Tree::Leaf(1)
        (P { x: 1.5, name: String::from("a") }, [1; 40])
        Duration::new(1, 1)"#,
    );
}

/// Each call is its label and its arguments. A round is expected on a line, and then what is on offer or the verdict.
#[track_caller]
fn check_calls(left: &str, right: &str, calls: &[&[&str]], expected: &str) {
    let calls = calls.iter().map(|call| Call {
        callee: call[0].to_owned(),
        arguments: call[1..].iter().map(ToString::to_string).collect(),
    });
    let (calls, left, right): (Vec<_>, _, _) = (calls.collect(), left.to_owned(), right.to_owned());
    let session = on_large_stack(move || core::call(&pair(&left, &right), &calls).unwrap());
    let mut lines = Vec::new();
    for round in &session.rounds {
        let [left, right] = [0, 1].map(|side| {
            format!(
                "{} [{}]",
                round.outcomes[side],
                bindings(&round.states[side])
            )
        });
        lines.push(format!("{}: {left} | {right}", round.call));
    }
    lines.extend(session.fault);
    lines.extend(session.offers.into_iter().map(|offer| offer.label));
    lines.extend(
        session
            .report
            .and_then(|it| it.witness)
            .map(|it| it.to_string()),
    );
    assert_lines(&lines, expected);
}

#[test]
fn methods_are_called_until_the_sides_part() {
    let counter = |ty| {
        format!(
            "pub struct Counter {{ n: {ty} }}
            impl Counter {{
                pub fn new(n: u8) -> Self {{ Counter {{ n: n.into() }} }}
                pub fn add(&mut self, k: u8) {{ self.n += k as {ty} }}
            }}"
        )
    };
    let calls: [&[&str]; 4] = [
        &["Counter::new(n)", "1"],
        &["c.add(k)", "2"],
        &["c.add(k)", "255"],
        &["c.add(k)", "0"],
    ];
    check_calls(&counter("u8"), &counter("u16"), &calls, "Counter::new(1): returns a value [c = Counter { n: 1 }] | returns a value [c = Counter { n: 1 }]
        c.add(2): returns () [c = Counter { n: 3 }] | returns () [c = Counter { n: 3 }]
        c.add(255): panics at line 4 (attempt to add with overflow) [] | returns () [c = Counter { n: 258 }]
        let mut c = Counter::new(1); c.add(2); c.add(255): left panics at line 4 (attempt to add with overflow); right returns ()");
}

#[test]
fn what_is_on_offer_follows_whether_there_is_a_value() {
    let code = "pub struct Pile(Vec<u8>);
        impl Pile {
            pub fn of(n: u8) -> Option<Pile> { (n > 0).then(|| Pile(vec![n, n])) }
            pub fn split(&mut self) -> Pile { Pile(self.0.split_off(1)) }
            pub fn each(&self, f: fn(u8)) { f(self.0[0]) }
            pub fn end(self) -> usize { self.0.len() }
        }";
    let calls: [&[&str]; 5] = [
        &["Pile::of(n)", "0"],
        &["Pile::of(n)", "4"],
        &["p.split()"],
        &["p.end()"],
        &["p.end()"],
    ];
    let other = &code.replace("n > 0", "n != 0");
    check_calls(code, other, &calls, "Pile::of(0): returns None [] | returns None []
        Pile::of(4): returns Some(..) [p = Pile(vec![4, 4])] | returns Some(..) [p = Pile(vec![4, 4])]
        p.split(): returns a value [p = Pile(vec![4])] | returns a value [p = Pile(vec![4])]
        p.end(): returns 1 [] | returns 1 []
        `p.end()` cannot be called here
        Pile::of(n)");
    check_calls(
        code,
        other,
        &[&["Pile::of(n)", "4"], &["p.split()", "1"]],
        "Pile::of(4): returns Some(..) [p = Pile(vec![4, 4])] | returns Some(..) [p = Pile(vec![4, 4])]
        expected 0 arguments, found 1
        p.split()
        p.end()",
    );
}

#[test]
fn returned_closures_show_what_they_capture() {
    check_calls(
        "fn make(mut total: u8) -> impl FnMut(u8) -> u8 { move |n| { total += n; total } }",
        "fn make(start: u8) -> impl FnMut(u8) -> u8 {
            let seen = std::rc::Rc::new(std::cell::RefCell::new(vec![start]));
            move |n| { seen.borrow_mut().push(n); seen.borrow().iter().sum() }
        }",
        &[
            &["make(total)", "1"],
            &["result(arg0)", "2"],
            &["result(arg0)", "256"],
        ],
        "make(1): returns <closure> [total = 1] | returns <closure> [start = 1, seen = Rc::new(RefCell::new(vec![1]))]
        result(2): returns 3 [total = 3] | returns 3 [seen = Rc::new(RefCell::new(vec![1, 2]))]
        `arg0`: 256 does not fit in `u8`
        result(arg0)",
    );
}

#[test]
fn a_hidden_type_shows_in_its_methods() {
    let code = "struct Down(u8);
        impl Iterator for Down {
            type Item = u8;
            fn next(&mut self) -> Option<u8> { self.0 = self.0.checked_sub(1)?; Some(self.0) }
        }
        pub fn down(n: u8) -> impl Iterator<Item = u8> { Down(n) }";
    check_calls(
        code,
        code,
        &[&["down(n)", "2"], &["i.next()"]],
        "down(2): returns a value [i = Down(2)] | returns a value [i = Down(2)]
        i.next(): returns Some(1) [i = Down(1)] | returns Some(1) [i = Down(1)]
        i.next()",
    );
}
