//! The proof in lockstep, with no runs before it to hide a false one.

use std::path::Path;
use std::time::Duration;

use api::{Ints, Source, Sources, Verdict};
use fastrand::Rng;
use rust2bils_core::Engines;
use trust::mutate::mutants;
use trust::verdict::{check_audited, check_with};
use trust::{expect_no_faults, is_selected, pairs, seeds};

const PATIENCE: Duration = Duration::from_secs(20);
/// For a pair that should have no proof. A search for lemmas would fill any time that it is given.
const IMPATIENCE: Duration = Duration::from_secs(2);
/// For the search that tries to refute what was proved.
const GLANCE: Duration = Duration::from_millis(200);
const MUTANTS: usize = 3;

fn is_proved(sources: &Sources) -> bool {
    check_with(sources, Engines::Lockstep, IMPATIENCE).verdict == Verdict::Equivalent
}

#[test]
fn no_pair_that_may_differ_is_proved() {
    expect_no_faults(|| {
        let mut pairs = pairs::all();
        pairs.retain(|pair| pair.label.expect != Verdict::Equivalent && is_selected(&pair.name));
        pairs.retain(|pair| is_proved(&pair.sources(Ints::Checked)));
        pairs.into_iter().map(|pair| pair.name).collect()
    });
}

/// Those of the folders in `CASES`, or else the equivalent pairs.
fn originals() -> Vec<(String, Sources)> {
    let read = |path: &Path| std::fs::read_to_string(path).ok();
    let sources = |left: String, right: String, entry: Option<String>| {
        let [left, right] = [left, right].map(|text| Source {
            entry: entry.clone(),
            ..Source::rust(text)
        });
        Sources {
            left,
            right,
            ..Sources::default()
        }
    };
    let files = |folder: &Path| {
        Vec::from_iter(
            folder
                .read_dir()
                .unwrap()
                .map(|entry| entry.unwrap().path()),
        )
    };
    let mut originals = Vec::new();
    if let Some(folder) = std::env::var_os("CASES") {
        for case in files(folder.as_ref()) {
            let left = read(&case.join("left.rs")).unwrap();
            let right = read(&case.join("right.rs")).unwrap_or(left.clone());
            originals.push((
                case.display().to_string(),
                sources(left, right, read(&case.join("entry"))),
            ));
        }
    } else {
        let equivalent = pairs::all()
            .into_iter()
            .filter(|pair| pair.label.expect == Verdict::Equivalent);
        originals.extend(equivalent.map(|pair| (pair.name.clone(), pair.sources(Ints::Checked))));
    }
    originals.retain(|(name, _)| is_selected(name));
    originals.sort_by(|a, b| a.0.cmp(&b.0));
    originals
}

#[test]
fn no_mutant_that_a_run_tells_apart_is_proved() {
    expect_no_faults(|| {
        let (mut faults, mut counts) = (Vec::new(), [0; 3]);
        for (name, original) in originals().into_iter().filter(|(_, sources)| {
            is_proved(sources) && check_audited(sources, PATIENCE).verdict == Verdict::Equivalent
        }) {
            counts[0] += 1;
            let mut variants = vec![("no change".to_owned(), original.right.text.to_string())];
            for seed in seeds(0..1) {
                let mut all = mutants(&original.right.text);
                Rng::with_seed(seed).shuffle(&mut all);
                variants.extend(all.into_iter().take(MUTANTS));
            }
            for (change, text) in variants {
                let mut sources = original.clone();
                sources.right.text = text;
                let is_proved = is_proved(&sources);
                counts[1 + usize::from(is_proved)] += 1;
                if is_proved
                    && let Some(witness) =
                        check_with(&sources, Engines::Runs { shares: 1 }, GLANCE).witness
                {
                    faults.push(format!("{name} with {change} is proved, but {witness}"));
                }
            }
        }
        let [pairs, refused, proved] = counts;
        println!(
            "{pairs} pairs are proved. Of their mutants, {} are and {refused} are not",
            proved - pairs
        );
        assert!(pairs > 0 && refused > 0, "nothing was tested");
        faults
    });
}

/// Each is a signature and two bodies.
pub fn proved(cases: &[[&str; 3]]) -> Vec<bool> {
    let is_proved = |[signature, left, right]: &[&str; 3]| {
        let [left, right] =
            [left, right].map(|body| Source::rust(format!("fn f{signature} {{ {body} }}")));
        let sources = Sources {
            left,
            right,
            ..Sources::default()
        };
        let report = trust::on_a_deep_stack(move || check_audited(&sources, PATIENCE));
        assert_ne!(report.verdict, Verdict::Error, "{report:?}");
        report.verdict == Verdict::Equivalent
    };
    cases.iter().map(is_proved).collect()
}

#[test]
fn everyday_edits_are_proved() {
    let cases = [
        [
            "(v: &[u8]) -> u32",
            "let mut s = 0; for i in 0..v.len() { if v[i] > 3 { s += v[i] as u32 } } s",
            "v.iter().filter(|x| **x > 3).map(|x| *x as u32).sum()",
        ],
        [
            "(v: &[i32], w: &[i32]) -> i32",
            "let a: i32 = v.iter().sum(); let b: i32 = w.iter().sum(); a - b",
            "let b: i32 = w.iter().sum(); let a: i32 = v.iter().sum(); a - b",
        ],
        [
            "(v: &[i32], n: i32) -> i32",
            "let d = 100 / n; v.iter().sum::<i32>() + d",
            "v.iter().sum::<i32>() + 100 / n",
        ],
        [
            "(v: &[u8]) -> usize",
            "if v.is_empty() { return 0 } v.iter().filter(|x| **x > 3).count()",
            "v.iter().filter(|x| **x > 3).count()",
        ],
        [
            "(v: &[u8]) -> usize",
            "let _unused = v.iter().max(); v.len()",
            "v.len()",
        ],
        [
            "(v: &[u8], w: &[u8]) -> usize",
            "v.iter().filter(|x| Some(*x) == w.iter().max()).count()",
            "let most = w.iter().max(); v.iter().filter(|x| Some(*x) == most).count()",
        ],
        [
            "(v: &[u8], x: u8) -> usize",
            "let (mut l, mut r) = (0, v.len()); while l < r { let m = (l + r) / 2; if v[m] < x { l = m + 1 } else { r = m } } l",
            "let (mut l, mut r) = (0, v.len()); while l != r { let m = l.midpoint(r); if v[m] < x { l = m + 1 } else { r = m } } r",
        ],
        [
            "(m: &std::collections::HashMap<u8, u8>) -> Vec<u8>",
            "let mut v = vec![]; for (k, _) in m { v.push(*k) } v",
            "let mut v = Vec::new(); for k in m.keys() { v.push(*k) } v",
        ],
    ];
    assert_eq!(proved(&cases), [true; 8]);
}

#[test]
fn a_loop_keeps_its_place_unless_it_is_silent_and_ends() {
    let cases = [
        [
            "(mut n: u8) -> u8",
            "while n != 0 { n = n.wrapping_sub(2) } 0",
            "0",
        ],
        [
            "(mut v: Vec<u8>) -> u8",
            "let mut i = 0; while i < v.len() { if v[i] == 0 { v.push(0) } i += 1 } 0",
            "0",
        ],
        ["(v: &[u8]) -> u8", "let _: u8 = v.iter().sum(); 0", "0"],
        [
            "(v: &[u8], n: u8) -> u8",
            "let d = 100 / n; for x in v { print!(\"{x}\") } d",
            "for x in v { print!(\"{x}\") } 100 / n",
        ],
        [
            "(v: &[u8], p: u8, q: u8) -> u8",
            "assert!(p == q); let mut a = p; for x in v { a ^= x } a",
            "let (mut a, mut b) = (p, q); for x in v { a ^= x; b ^= x } assert!(a ^ b == p ^ q); a",
        ],
        [
            "(v: &[u8], w: &[u8]) -> u8",
            "let a = v.iter().fold(0, |a, x| a ^ x); let b = w.iter().fold(0, |a, x| a ^ x); a / b",
            "let a = w.iter().fold(0, |a, x| a ^ x); let b = v.iter().fold(0, |a, x| a ^ x); a / b",
        ],
    ];
    assert_eq!(proved(&cases), [false; 6]);
}

#[test]
fn every_turn_of_a_twin_is_checked_and_not_only_the_last() {
    let count = |fault: &str| {
        format!("let (mut i, mut s) = (0, 0); while i < n {{ s ^= i; {fault} i += 1 }}")
    };
    let (sound, faulty) = (count(""), count("if i == 77_777 { s = 0 }"));
    let shared = "let c = std::rc::Rc::new(std::cell::Cell::new(0)); let d = c.clone();
        let k = move || { d.set(d.get() ^ 1); d.get() };";
    let (a, b) = ("j < n && i.wrapping_add(j) < p", "i < m && i ^ j < q");
    let cases = [
        [
            "(n: u32) -> u32",
            &format!("{sound} for _ in 0..i {{ print!(\"a\") }} s"),
            &format!("for _ in 0..n {{ print!(\"a\") }} {faulty} s"),
        ],
        [
            "(n: u32) -> (u32, impl Fn() -> u32)",
            &format!("{shared} {sound} c.set(i); (s, k)"),
            &format!("{shared} c.set(n); assert!(c.get() == n); {faulty} (s, k)"),
        ],
        [
            "(n: u32, m: u32, p: u32, q: u32) -> (u64, u64)",
            &format!(
                "let (n, m, p, q) = (n as u64, m as u64, p as u64, q as u64); let mut i = 0u64;
                 loop {{ let mut j = 0u64; while {a} {{ j += 1 }} if !({b}) {{ return (i, j) }} i += 1 }}"
            ),
            &format!(
                "let (n, m, p, q) = (n as u64, m as u64, p as u64, q as u64); let mut j = 0u64;
                 loop {{ let mut i = 0u64; while {b} {{ i += 1 }} if !({a}) {{ return (i, j) }} j += 1 }}"
            ),
        ],
    ];
    assert_eq!(proved(&cases), [false; 3]);
}

#[test]
fn a_call_may_have_a_twin_on_each_path() {
    let signature = "(g: impl Fn(u8) -> u8, a: u8) -> u8";
    let merged = "if a > 9 { g(1); } g(a) / 2";
    let with = |split| proved(&[[signature, merged, split], [signature, split, merged]]);
    assert_eq!(
        with("if a > 9 { g(1); g(a) / 2 } else { g(a) >> 1 }"),
        [true; 2]
    );
    for other in [
        "if a > 9 { g(1); g(a) / 2 } else if a != 7 { g(a) / 2 } else { panic!() }",
        "if a > 9 { g(1); g(a) / 2 } else { assert!(a != 7); g(a) / 2 }",
        "if a > 9 { g(1); g(a) / 2 } else { g(a); g(a) / 2 }",
        "if a > 9 { let first = g(1); g(a); first / 2 } else { g(a) / 2 }",
        "if a > 9 { g(1); g(a) / 2 } else { g(a.min(8)) / 2 }",
        "if a > 8 { g(1); g(a) / 2 } else { g(a) / 2 }",
    ] {
        assert_eq!(with(other), [false; 2], "{other}");
    }
}

#[test]
fn texts_are_compared_piece_by_piece() {
    let signature = "(a: &str, b: &str, c: &str, n: u8) -> String";
    let whole =
        r#"if n > 0 { format!("{a}:{b}, {c}-{a}.{b}") } else { format!("{b}, {c}-{a}.{b}") }"#;
    let with = |test: &str, rest: &str| {
        let parts = format!(
            r#"let mut s = String::new(); if {test} {{ s += a; s += ":" }} s + &format!("{rest}")"#
        );
        proved(&[[signature, whole, &parts], [signature, &parts, whole]])
    };
    assert_eq!(with("n != 0", "{b}, {c}-{a}.{b}"), [true; 2]);
    assert_eq!(with("n > 1", "{b}, {c}-{a}.{b}"), [false; 2]);
    for rest in [
        "{b}, {c}-{a}.",
        "{b}, {c}-{a}.{b}{c}",
        "{b}, {a}-{c}.{b}",
        "{b} ,{c}-{a}.{b}",
    ] {
        assert_eq!(with("n != 0", rest), [false; 2], "{rest}");
    }
}

#[test]
fn choices_are_twins_only_if_std_makes_them_alike() {
    let maps = "let [a, b] = [0; 2].map(|_| std::collections::HashSet::from([1, 2]));";
    let heap = "type Heap = std::collections::BinaryHeap<u8>;";
    let cases = [
        [
            "() -> bool",
            &format!("{maps} a.iter().eq(a.iter())"),
            &format!("{maps} a.iter().eq(b.iter())"),
        ],
        [
            "() -> Vec<u8>",
            &format!("{heap} Heap::from([1, 2, 3]).into_vec()"),
            &format!("{heap} Heap::from([2, 1, 3]).into_vec()"),
        ],
        [
            "() -> usize",
            "Vec::<u8>::with_capacity(1).capacity()",
            "Vec::<u8>::with_capacity(2).capacity()",
        ],
    ];
    assert_eq!(proved(&cases), [false; 3]);
}

#[test]
fn an_inconclusive_verdict_says_where_the_proof_stuck() {
    let side = |second: &str| {
        let first = "let least = v.iter().fold(0u64, |s, x| s.rotate_left(7) ^ x);";
        Source::rust(format!("fn f(v: &[u64]) -> u64 {{\n{first}\n{second}\n}}"))
    };
    let sources = Sources {
        left: side("v.iter().fold(least, |p, x| p.wrapping_mul(*x))"),
        right: side("v.iter().rev().fold(least, |p, x| p.wrapping_mul(*x))"),
        ..Sources::default()
    };
    let report =
        trust::on_a_deep_stack(move || check_with(&sources, Engines::All, Duration::from_secs(3)));
    let note = report.notes.concat();
    assert!(
        note.contains("The loop at line 2 of the left side keeps in step"),
        "{report:?}"
    );
    assert!(note.contains("stuck at line 3"), "{report:?}");
    let mark = report.account.last().unwrap();
    assert_eq!(
        (mark.kind, mark.excerpts[0].place.line),
        (api::RemarkKind::Stuck, 3)
    );
}
