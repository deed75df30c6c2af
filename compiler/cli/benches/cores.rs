//! Times checks that run every input of 32 bits, which is work that is spread over the cores.
//!
//! `ONLY=root` picks pairs by name.
#![allow(clippy::unwrap_used)]

mod common;

use std::{env, fs};

use common::check;

/// Each is a name, a signature, and two bodies that no solver matches within the time.
const PAIRS: [(&str, &str, [&str; 2]); 5] = [
    (
        "a hash finaliser, with its products taken in halves",
        "(mut x: u32) -> u32",
        [
            "x ^= x >> 16; x = x.wrapping_mul(0x7feb_352d); x ^= x >> 15; x = x.wrapping_mul(0x846c_a68b); x ^ x >> 16",
            "fn times(a: u32, b: u32) -> u32 {
                let cross = ((a >> 16) * (b & 0xffff)).wrapping_add((a & 0xffff) * (b >> 16));
                ((a & 0xffff) * (b & 0xffff)).wrapping_add(cross << 16)
            }
            x = times((x | x >> 16) - (x & x >> 16), 0x7feb_352d); x = times(x ^ x >> 15, 0x846c_a68b); x ^ x >> 16",
        ],
    ),
    (
        "a hash that folds products of 128 bits, and one that has only 64",
        "(x: u32) -> u64",
        [
            "fn fold(a: u64, b: u64) -> u64 { let p = u128::from(a) * u128::from(b); p as u64 ^ (p >> 64) as u64 }
            let h = fold(x.into(), 0x9e37_79b9_7f4a_7c15); fold(h, h >> 29 | 1)",
            "fn fold(a: u64, b: u64) -> u64 {
                let (a0, a1, b0, b1) = (a & 0xffff_ffff, a >> 32, b & 0xffff_ffff, b >> 32);
                let (cross, carry) = (a1 * b0 + ((a0 * b0) >> 32)).overflowing_add(a0 * b1);
                a.wrapping_mul(b) ^ (a1 * b1 + (u64::from(carry) << 32 | cross >> 32))
            }
            let h = fold(x.into(), 0x9e37_79b9_7f4a_7c15); fold(h, h >> 29 | 1)",
        ],
    ),
    (
        "an integer square root, by Newton's steps and by a float",
        "(x: u32) -> u32",
        [
            "if x == 0 { return 0; }
            let mut r = 1 << (if x >> 16 == 0 { 4 } else { 12 });
            if x / r / r >= 16 { r <<= 3; } else if x / r < r { r >>= 1; }
            r = (r + x / r) / 2; r = (r + x / r) / 2; r = (r + x / r) / 2;
            r = (r + x / r) / 2; r = (r + x / r) / 2; r = (r + x / r) / 2;
            r.min(x / r)",
            "f64::from(x).sqrt() as u32",
        ],
    ),
    (
        "a quotient of two `u16`, by a reciprocal",
        "(a: u16, b: u16) -> u16",
        [
            "a / b",
            "((u64::from(a) * (u64::from(u32::MAX) / u64::from(b) + 1)) >> 32) as u16",
        ],
    ),
    (
        "the square root of an `f32`, through an `f64`",
        "(x: f32) -> f32",
        ["x.sqrt()", "f64::from(x).sqrt() as f32"],
    ),
];

fn main() {
    let only = env::var("ONLY").unwrap_or_default();
    for (name, signature, bodies) in PAIRS.into_iter().filter(|it| it.0.contains(&only)) {
        let folder = tempfile::tempdir().unwrap();
        for (file, body) in ["left.rs", "right.rs"].into_iter().zip(bodies) {
            fs::write(
                folder.path().join(file),
                format!("pub fn f{signature} {{ {body} }}"),
            )
            .unwrap();
        }
        let (report, time) = check(folder.path(), &["--timeout", "60"]);
        println!(
            "{name}: {} in {time:.1} s. {}",
            report["verdict"], report["reason"]
        );
    }
}
