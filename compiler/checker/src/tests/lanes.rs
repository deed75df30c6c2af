//! Seeded programs of helpers: the lanes that compute them agree with the interpreter, input by input.

use bils::helper::{FloatOp, Format, Rounding, Width};
use bils::{Int, Meaning};
use fastrand::Rng;

use super::{TestHost, parse};
use crate::clock::Clock;
use crate::concrete::concretise;
use crate::game::{Lists, Opening};
use crate::prepare;
use crate::symbolic::{Limits, respond};
use crate::term::{FALSE, Lanes, Numbering};

const PROGRAMS: u64 = 400;
const INPUTS: usize = 24;
const FLOAT_OPS: [FloatOp; 13] = [
    FloatOp::Add,
    FloatOp::Sub,
    FloatOp::Mul,
    FloatOp::Div,
    FloatOp::Rem,
    FloatOp::Sqrt,
    FloatOp::MulAdd,
    FloatOp::Abs,
    FloatOp::Round(Rounding::Floor),
    FloatOp::Round(Rounding::Ceil),
    FloatOp::Round(Rounding::Trunc),
    FloatOp::Round(Rounding::TiesAway),
    FloatOp::Round(Rounding::TiesEven),
];

/// An expression of this width, over the integers `a`, `b` and `c`.
fn integer(rng: &mut Rng, width: Width, depth: u32) -> String {
    let name = width.name;
    if depth == 0 {
        let leaf = match rng.u8(..6) {
            0 => format!("{}", rng.u32(..70)),
            1 => format!("(big ({}, {}))", rng.u32(..), rng.u32(..)),
            2 => format!("(a * big ({}, {}) - c)", rng.u32(..), rng.u32(..)),
            other => ["a", "b", "c"][other as usize - 3].into(),
        };
        return format!("(wrap_{name} {leaf})");
    }
    let [x, y] = [0, 1].map(|_| {
        let depth = rng.u32(..depth);
        integer(rng, width, depth)
    });
    match rng.u8(..12) {
        0 | 1 => format!(
            "(wrap_{name} ({x} {} {y}))",
            ["+", "-", "*"][rng.usize(..3)]
        ),
        2 => format!(
            "({}_{name} ({x}, {y}))",
            ["add", "sub", "mul"][rng.usize(..3)]
        ),
        3 | 4 => format!("({}_{name} ({x}, {y}))", ["div", "rem"][rng.usize(..2)]),
        5 | 6 => format!(
            "({}_{name} ({x}, {y}))",
            ["and", "or", "xor"][rng.usize(..3)]
        ),
        7 => format!(
            "({}_{name} ({x}, {}))",
            ["shl", "shr"][rng.usize(..2)],
            rng.u32(..width.bits)
        ),
        8 => format!("(if {x} < {y} then {y} else {x})"),
        9 => {
            let format = Format::ALL[rng.usize(..2)];
            let rank = float(rng, format, depth - 1);
            format!("({} {rank})", FloatOp::ToInt(width).name(format))
        }
        _ => {
            let other = Width::ALL[rng.usize(..Width::ALL.len())];
            format!("(wrap_{name} {})", integer(rng, other, depth - 1))
        }
    }
}

fn float(rng: &mut Rng, format: Format, depth: u32) -> String {
    if depth == 0 {
        return match rng.u8(..4) {
            0 if format == Format::F32 => "a".into(),
            0 => format!("({} a)", FloatOp::Convert.name(format)),
            1 => format!(
                "({} {})",
                FloatOp::Convert.name(format),
                float(rng, format.other(), 0)
            ),
            _ => format!(
                "({} {})",
                FloatOp::FromInt.name(format),
                ["a", "b", "c"][rng.usize(..3)]
            ),
        };
    }
    let op = FLOAT_OPS[rng.usize(..FLOAT_OPS.len())];
    let operands: Vec<_> = op
        .operands()
        .iter()
        .map(|_| float(rng, format, depth - 1))
        .collect();
    format!("({} ({}))", op.name(format), operands.join(", "))
}

#[test]
fn lanes_agree_with_the_interpreter() {
    let host = TestHost::new(3_600_000);
    let (clock, mut compared) = (Clock::new(&host), [0; 2]);
    for seed in 0..PROGRAMS {
        let rng = &mut Rng::with_seed(seed);
        let width = Width::ALL[rng.usize(..Width::ALL.len())];
        let body = match seed % 5 {
            0 => float(rng, Format::ALL[seed as usize % 2], 2),
            _ => integer(rng, width, 4),
        };
        let guard = format!(
            "is_{} a && is_i8 b && 5 <= c && c <= 7",
            ["u32", "i32"][rng.usize(..2)]
        );
        let side = format!("fun p -> let (a, b, c) = p in if {guard} then {body} else _bot_");
        let game = prepare(&parse(&format!("{side} ||| {side}")), &Meaning::Contextual).unwrap();
        let mut opening = Opening::new(&game, &clock).unwrap();
        let Some(argument) = opening.argument(&mut Lists::Tables, &clock) else {
            continue;
        };
        let call = opening.calls[0].as_ref().unwrap().with_payload(&argument);
        let limits = Limits {
            steps: 100_000,
            ..Limits::default()
        };
        let turn = respond(&mut opening.world, &game.programs[0], call, &limits, &clock).unwrap();
        let terms = &mut opening.world.terms;
        let ranges = argument
            .scalars()
            .into_iter()
            .map(|it| (it, terms.range(it).clone()));
        let numbering = Numbering::new(ranges).unwrap();
        for _ in 0..INPUTS {
            let edge = rng.u64(..numbering.count) >> 31 << 31;
            let number =
                [rng.u64(..numbering.count), edge, edge.max(1) - 1, edge + 3][rng.usize(..4)];
            let number = number.min(numbering.count - 1);
            let model = numbering.model(number);
            let input = concretise(terms, &argument, &mut |it| terms.value_in(&model, it));
            // The formula says that the side does as the interpreter does, or else that it gives one more.
            let is_off = rng.bool();
            let formula = match bils::run::call(&game.programs[0], input, 1_000_000) {
                Ok(bils::Value::Int(result)) => {
                    let result = terms.int(result + Int::from(is_off));
                    turn.threads.iter().fold(FALSE, |any, (when, thread)| {
                        let same = terms.equal(thread.payload().scalar().unwrap(), result);
                        let both = terms.and(*when, same);
                        terms.or(any, both)
                    })
                }
                _ if is_off => terms.not(turn.dead),
                _ => turn.dead,
            };
            let reach = 1 << rng.u32(..34);
            let region = number.saturating_sub(rng.u64(..reach))
                ..numbering.count.min(number + 1 + rng.u64(..reach));
            let (formula, numbering) = match rng.bool() {
                true => numbering.within(terms, formula, region),
                false => (formula, numbering.clone()),
            };
            let Some(mut lanes) = Lanes::new(terms, formula, &numbering) else {
                break;
            };
            let holds = lanes.find(number..number + 1, &clock).is_some();
            assert_eq!(holds, !is_off, "seed {seed}, input {number}: {side}");
            compared[usize::from(seed % 5 == 0)] += 1;
        }
    }
    let all = PROGRAMS as usize * INPUTS;
    assert!(
        compared[0] > all / 2 && compared[1] > all / 6,
        "{compared:?}"
    );
}
