//! Random chains of iterator adapters whose closures log, as lines of a library case file.

use fastrand::Rng;

pub const PRELUDE: &str = "given a: &[i8], b: &[i8], n: u8, m: u8\nexpect any\n";

const SOURCES: [&str; 5] = [
    "a.iter().map(|v| log(*v))",
    "a.to_vec().into_iter().map(log)",
    "lent.by_ref().copied()",
    "(0..n as i8 + 2).map(log)",
    "a.iter().copied().inspect(|v| { log(*v); })",
];

/// These keep an iterator double-ended and of a known size.
const TWO_WAY: [&str; 12] = [
    "skip(n)",
    "skip(m)",
    "take(n)",
    "take(m)",
    "step_by(n + 1)",
    "step_by(2)",
    "fuse()",
    "peekable()",
    "map(log)",
    "enumerate().map(|p| p.1 ^ p.0 as i8)",
    "zip(b).map(|p| p.0)",
    "zip(b.iter().map(|v| log(*v)).skip(m)).map(|p| p.0)",
];

const ONE_WAY: [&str; 9] = [
    "chain(b.iter().map(|v| log(*v)).take(m))",
    "flat_map(|v| [v, log(v)])",
    "flat_map(|_| b.iter().map(|v| log(*v)).skip(m).take(n))",
    "filter(|v| log(*v) > 0)",
    "take_while(|v| *v > -9)",
    "skip_while(|v| *v < 0)",
    "map_while(|v| (v & 1 == 0).then_some(v))",
    "scan(0, |_, v| (v > 0).then_some(v))",
    "zip(0..m).map(|p| p.0)",
];

/// The last two need a double-ended iterator.
const USES: [&str; 12] = [
    "i.count()",
    "i.last()",
    "i.max()",
    "i.collect::<Vec<_>>()",
    "i.eq(b.iter().copied())",
    "i.for_each(|v| { log(v); })",
    "b.iter().zip(i).count()",
    "{ let mut v = vec![1]; v.extend(i); v }",
    "(i.nth(m), log(0), i.next())",
    "(i.any(|v| v == 2), log(0), i.next(), i.next())",
    "(i.next_back(), log(0), i.next(), i.nth_back(m), i.next())",
    "i.rfold(0, |all, v| all ^ v)",
];

pub fn chain(seed: u64) -> String {
    let rng = &mut Rng::with_seed(seed);
    let pick = |rng: &mut Rng, options: &[&'static str]| options[rng.usize(..options.len())];
    let mut steps = vec![pick(rng, &SOURCES)];
    for _ in 0..rng.usize(1..=3) {
        steps.push(if rng.u8(..6) == 0 {
            "rev()"
        } else {
            pick(rng, &TWO_WAY)
        });
    }
    let mut uses = &USES[..];
    if rng.bool() {
        uses = &USES[..USES.len() - 2];
        steps.push(pick(rng, &ONE_WAY));
        for _ in 0..rng.usize(..=2) {
            steps.push(pick(rng, &TWO_WAY));
        }
    }
    format!(
        "let (n, m) = (n as usize % 4, m as usize % 3); let mut lent = a.iter(); \
         let out = {{ let mut i = {}; {} }}; (out, lent.next().copied(), log(0))\n",
        steps.join("."),
        pick(rng, uses),
    )
}
