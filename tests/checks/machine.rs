//! The fast machine: that it changes nested parts as the interpreter does, and at the cost that std has.

use api::Ints;
use fastrand::Rng;
use trust::trial::Trial;
use trust::{expect_no_faults, seeds};

/// Each is the body of a function of `n`, which does about `n` things.
const LINEAR: &str = "
let mut t = vec![vec![0; n]; 3]; for i in 1..3 { for j in 1..n { t[i][j] = if j % 3 == 0 { t[i - 1][j] + 1 } else { t[i][j - 1].max(1) }; } } t[2][7]
let mut t = vec![(0, Vec::new()); 2]; for i in 0..n { t[i % 2].1.push(i); t[i % 2].0 += t[0].1.len(); } t[1].0
let mut t = Some(Box::new((0, vec![0; n]))); for i in 0..n { if let Some(b) = &mut t { b.1[i] = b.0; b.0 += 1; } } t.unwrap().1[7]
let mut t = vec![Vec::new(); 4]; for i in 0..n { t[1..][i % 3].push(i); } t[1].len()
fn add(v: &mut Vec<usize>, depth: u8) { if depth == 0 { v.push(1) } else { add(v, depth - 1) } } let mut t = (Vec::new(), 0); for _ in 0..n { add(&mut t.0, 2); } t.0.len()
let mut t = vec![0; n]; for item in t.iter_mut() { *item += 1; } for i in 1..n { t.swap(i, i / 2); } t[7]
let mut t: HashMap<usize, Vec<usize>> = HashMap::new(); for i in 0..n { t.entry(i % (n / 2)).or_default().push(i); t.entry(0).or_default().push(i); } t.len()
let mut t = HashMap::new(); for i in 0..n { *t.entry(i % (n / 2)).or_insert(if i % 3 == 0 { i + 1 } else { i / 2 }) += 1; } t.len()
let (mut a, mut b) = (Vec::new(), Vec::new()); for i in 0..n { let t = if i % 3 == 0 { &mut a } else { &mut b }; t.push(i); t[0] += 1; } a.len() * b[0]
let mut t = HashSet::new(); for i in 0..n { t.insert(i.to_string()); if i % 3 == 0 { t.remove(&(i / 2).to_string()); } } t.len()
let mut t = BTreeMap::new(); for i in 0..n { *t.entry(i * 7919 % n).or_insert(0) += 1; } t.len()
let mut t = BinaryHeap::new(); for i in 0..n { t.push(i * 7919 % n); if i % 3 == 0 { t.pop(); } } t.len()
let mut t = VecDeque::new(); for i in 0..n { t.push_front(i); t.push_back(i); t.pop_front(); } t.len()
let mut t: Vec<_> = (0..n).map(|i| i * 7919 % n).collect(); t.sort(); t.dedup(); t.retain(|i| i % 2 == 0); t.len()
let mut t = String::new(); for i in 0..n { t += &format!(\"{i}, \"); t.pop(); } t.replace(\"1\", \"one\").split(\",\").count()
";

/// Four times the work may cost this many times the fuel, which leaves room for a logarithm and none for a square.
const MOST_GROWTH: u64 = 7;

#[test]
fn collections_change_in_place() {
    expect_no_faults(|| {
        let mut faults = Vec::new();
        for body in LINEAR.trim().lines() {
            let text = format!("use std::collections::*; fn f(n: usize) -> usize {{ {body} }}");
            let trial = Trial::new(body, &text, Ints::Checked).unwrap();
            let [less, more] = ["20000", "80000"].map(|n| trial.fuel_for(&[n.into()]));
            if more > less * MOST_GROWTH {
                faults.push(format!("{body}: the fuel grows from {less} to {more}"));
            }
        }
        faults
    });
}

const NESTED: &str = "
#[derive(Clone)] struct Node { key: u8, list: Vec<u8>, next: Option<Box<Node>> }
#[derive(Clone)] struct All { grid: [[u8; 2]; 3], rows: Vec<Vec<u8>>, pairs: Vec<(u8, u8)>, deep: Vec<(u8, Vec<[Vec<u8>; 2]>)>, node: Node }
fn f(i: u8, j: u8, x: u8) -> (All, All) {
    fn grow(list: &mut Vec<u8>, depth: u8) { if depth % 3 == 0 { list.push(depth) } else { grow(list, depth - 1) } }
    let (i, j) = (usize::from(i % 16 / 7), usize::from(j % 16 / 7));
    let last = Node { key: x, list: vec![1, 2], next: None };
    let mut a = All {
        grid: [[x, 1], [2, 3], [4, 5]],
        rows: vec![vec![x, 6], vec![7, 8, 9]],
        pairs: vec![(x, 10), (11, 12)],
        deep: vec![(13, vec![[vec![14, x], vec![15, 16]]; 2]); 3],
        node: Node { key: 17, list: vec![18, 19, 20], next: Some(Box::new(last)) },
    };
    let mut b = a.clone();";

/// In each, `#` stands for an index.
const LISTS: [&str; 5] = [
    "rows[#]",
    "rows[1..][0]",
    "deep[#].1[#][#]",
    "node.list",
    "node.next.as_mut().unwrap().list",
];
const NUMBERS: [&str; 6] = [
    "grid[#][#]",
    "pairs[#].0",
    "pairs[#].1",
    "deep[#].0",
    "node.key",
    "node.next.as_mut().unwrap().key",
];

fn place(rng: &mut Rng, paths: &[&str]) -> String {
    let mut place = format!(
        "{}.{}",
        rng.choice(["a", "a", "b"]).unwrap(),
        rng.choice(paths).unwrap()
    );
    while place.contains('#') {
        place = place.replacen(
            '#',
            rng.choice(["i", "j", "0", "1", "1 - i % 2"]).unwrap(),
            1,
        );
    }
    place
}

fn number(rng: &mut Rng) -> String {
    if rng.bool() {
        place(rng, &NUMBERS)
    } else {
        format!(
            "{}[{}]",
            place(rng, &LISTS),
            rng.choice(["j", "0"]).unwrap()
        )
    }
}

fn statement(rng: &mut Rng, depth: u8) -> String {
    let (one, other, list) = (number(rng), number(rng), place(rng, &LISTS));
    match rng.u8(0..if depth == 0 { 8 } else { 11 }) {
        0 => format!("let n = {other}; {one} = n;"),
        1 => format!("let n = {other}; {one} ^= n;"),
        2 => format!("let n = {other}; {list}.push(n);"),
        3 => format!("let n = {other}; grow(&mut {list}, n);"),
        4 => format!("let n = {list}.len() as u8; {one} += n;"),
        5 => format!("let old = {list}.clone(); {one} ^= 1; {other} ^= old[j];"),
        6 => format!("let old = {}.clone(); {list} = old;", place(rng, &LISTS)),
        7 => rng
            .choice(["b = a.clone();", "std::mem::swap(&mut a, &mut b);"])
            .unwrap()
            .into(),
        8 => format!("for i in 0..2 {{ {} }}", block(rng, depth - 1)),
        _ => format!(
            "let (m, n) = ({one}, {other}); if m < n || !(x > 9 && i != j) {{ {} }} else {{ {} }}",
            block(rng, depth - 1),
            block(rng, depth - 1)
        ),
    }
}

fn block(rng: &mut Rng, depth: u8) -> String {
    let count = rng.u8(1..3) + 2 * depth;
    (0..count).map(|_| statement(rng, depth) + "\n").collect()
}

/// An index may be out of bounds, and the machine must then blame the same one.
#[test]
fn nested_parts_are_read_and_written_as_in_the_interpreter() {
    expect_no_faults(|| {
        let (mut faults, mut returning, mut all) = (Vec::new(), 0, 0);
        for seed in seeds(0..40) {
            let text = format!("{NESTED}\n{}(a, b) }}", block(&mut Rng::with_seed(seed), 1));
            let mut trial = Trial::new(&format!("seed {seed}"), &text, Ints::Checked).unwrap();
            trial.add_samples(seed, 16);
            faults.extend(trial.departure().map(|fault| format!("{text}\n{fault}")));
            let (returns, runs) = trial.tally();
            (returning, all) = (returning + returns, all + runs);
        }
        assert!(
            returning > all / 4 && returning < all,
            "{returning} of {all} runs return"
        );
        faults
    });
}
