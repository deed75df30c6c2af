//! Holds what the interpreter does for each helper to the helper's definition in plain bils.

use bils::helper::{ArrayOp, FloatOp, Format, Helper, Key, SeqOp, SizedOp, Width};
use bils::run::{Halt, call};
use bils::*;
use fastrand::Rng;

const FUEL: u64 = 10_000_000;

fn source(helper: Helper) -> String {
    let steps = helper
        .needs()
        .into_iter()
        .chain([helper])
        .map(Helper::definition)
        .collect();
    let definitions = print_expr(&Expr::block(
        steps,
        ExprKind::Var(helper.name().into()).into(),
    ))
    .text;
    format!(
        "{} {definitions}",
        if helper.needs_zero() {
            "let zero = 0 in"
        } else {
            ""
        }
    )
}

fn program(text: &str) -> Program {
    let expr = parse_expr(text, 0).expect("it parses").tree;
    let typed = parse_expr(&format!("let unused = ({text}) in 0"), 0)
        .expect("it parses")
        .tree;
    assert_eq!(check_expr(&typed, None), Ok(Type::Int), "{text}");
    Program::new(&expr)
}

fn is_recognised(program: &Program, helper: Helper) -> bool {
    program
        .functions
        .iter()
        .any(|code| code.helper == Some(helper))
}

fn hold_to_definition(helper: Helper, mut operand: impl FnMut(&str) -> Value) {
    let text = source(helper);
    let native = program(&text);
    let rename =
        |text: String, helper: Helper| text.replace(&helper.name(), &(helper.name() + "'"));
    let plain = program(
        &helper
            .needs()
            .into_iter()
            .chain([helper])
            .fold(text, rename),
    );
    assert!(is_recognised(&native, helper), "{helper:?}");
    assert!(plain.functions.iter().all(|code| code.helper.is_none()));
    for _ in 0..60 {
        let mut operands: Vec<_> = helper.operands().iter().map(|name| operand(name)).collect();
        let argument = if operands.len() == 1 {
            operands.remove(0)
        } else {
            Value::Tuple(operands)
        };
        let [native, plain] = [&native, &plain].map(|program| {
            call(program, argument.clone(), FUEL)
                .map_err(|halt| assert!(matches!(halt, Halt::Stopped { .. })))
        });
        assert_eq!(native, plain, "{helper:?} on {argument}");
    }
}

fn integer(rng: &mut Rng, width: Width) -> Value {
    let near = match rng.u8(..6) {
        0 => width.least(),
        1 => width.greatest(),
        2 => Int::ZERO,
        3 => rng.u32(..width.bits + 2).into(),
        4 => width.wrap(&rng.u128(..).into()),
        _ => Int::from(rng.i128(..)) << 8 >> rng.usize(..136),
    };
    Value::Int(near + rng.i8(-1..=1))
}

#[test]
fn integer_helpers() {
    let mut rng = Rng::with_seed(1);
    for width in Width::ALL {
        let sized = SizedOp::NAMES.map(|(op, _)| Helper::Sized(op, width));
        for helper in sized
            .into_iter()
            .chain([Helper::Quotient, Helper::Remainder, Helper::Big])
        {
            hold_to_definition(helper, |_| integer(&mut rng, width));
        }
    }
}

/// A rank, or now and then an integer just outside them.
fn float(rng: &mut Rng, format: Format) -> Int {
    let magnitude = match rng.u8(..8) {
        0 => Int::ZERO,
        1 => format.infinity().into(),
        2 => Int::from(rng.u32(..1 << format.exponent_bits())) << format.fraction_bits(),
        3 => rng.i64(0..format.infinity()).into(),
        4 => format.rank(10f64.powi(rng.i32(-6..24))),
        5 => format.rank(rng.f64() * 300.0),
        _ => format.rank(f64::from(rng.u8(..40)) / 8.0),
    };
    let near = magnitude + rng.i8(-1..=1) * i8::from(rng.bool());
    if rng.bool() { near } else { -1 - near }
}

#[test]
fn float_helpers() {
    let mut rng = Rng::with_seed(3);
    for format in Format::ALL {
        for op in FloatOp::all() {
            if matches!(op, FloatOp::Inexact(_) | FloatOp::Support(_)) {
                continue;
            }
            hold_to_definition(Helper::Float(op, format), |name| match name {
                "n" | "digits" => integer(&mut rng, Width::ALL[10]),
                "exponent" => Value::Int((rng.i16(-370..330) >> rng.u8(..4)).into()),
                "precision" => Value::Int(rng.i8(-12..20).into()),
                _ if op == FloatOp::Convert => Value::Int(float(&mut rng, format.other())),
                _ => Value::Int(float(&mut rng, format)),
            });
        }
    }
}

#[test]
fn array_and_sequence_helpers() {
    let mut rng = Rng::with_seed(2);
    for length in [0, 1, 2, 5, 40] {
        let arrays = ArrayOp::NAMES.map(|(op, _)| Helper::Array(op, length));
        let helpers = arrays
            .into_iter()
            .chain(SeqOp::NAMES.map(|(op, _)| Helper::Seq(op)));
        for helper in helpers.filter(|helper| !["test", "change"].contains(&helper.operands()[0])) {
            hold_to_definition(helper, |name| {
                let mut items: Vec<_> = (0..=length)
                    .map(|_| Value::Int(rng.u8(..).into()))
                    .collect();
                match (name, length) {
                    ("a", 0) => Value::Unit,
                    ("a", 1) | ("v", _) => items.remove(0),
                    ("a", _) => Value::Tuple(items.split_off(1)),
                    ("seq" | "front" | "back", _) => Value::List(items.split_off(rng.usize(..2))),
                    ("part", _) => Value::List(items.split_off(rng.usize(..=length + 1))),
                    _ => Value::Int((rng.usize(..length + 3) as i64 - 1).into()),
                }
            });
        }
    }
}

/// One of few values of the type, so that two are often equal.
fn key(rng: &mut Rng, ty: &Type) -> Value {
    match ty {
        Type::Bool => Value::Bool(rng.bool()),
        Type::Int => Value::Int(Int::from(rng.i8(-1..=1)) << 70),
        Type::Tuple(parts) => Value::Tuple(parts.iter().map(|part| key(rng, part)).collect()),
        Type::List(item) => Value::List((0..rng.u8(..3)).map(|_| key(rng, item)).collect()),
        Type::Unit | Type::Function(..) => Value::Unit,
    }
}

#[test]
fn helpers_that_are_named_for_a_type() {
    let mut rng = Rng::with_seed(4);
    let list = |item| Type::List(Box::new(item));
    for ty in [
        Type::Unit,
        Type::Int,
        list(list(Type::Int)),
        Type::Tuple(vec![Type::Int; 4]),
        Type::Tuple(vec![
            Type::Bool,
            list(Type::Tuple(vec![Type::Int, Type::Unit])),
        ]),
    ] {
        let [find, alike] = [Helper::Find, Helper::Alike].map(|it| it(Key::new(&ty).unwrap()));
        let entry = Type::Tuple(vec![ty.clone(), Type::Int]);
        hold_to_definition(find, |name| match name {
            "key" => key(&mut rng, &ty),
            _ => Value::List((0..rng.u8(..80)).map(|_| key(&mut rng, &entry)).collect()),
        });
        let alike = program(&source(alike));
        for _ in 0..200 {
            let pair = vec![key(&mut rng, &ty), key(&mut rng, &ty)];
            let expected = Value::Bool(pair[0] == pair[1]);
            assert_eq!(call(&alike, Value::Tuple(pair), FUEL), Ok(expected));
        }
    }
    for name in [
        "list",
        "int_int",
        "tuple2_int",
        "array1_int",
        "array99999_int",
    ] {
        assert_eq!(Helper::named(&format!("seq_find_{name}")), None);
    }
}

#[test]
fn is_utf8_agrees_with_std() {
    const EDGES: [u8; 22] = [
        0, 127, 128, 143, 144, 159, 160, 191, 192, 193, 194, 223, 224, 225, 236, 237, 238, 239,
        240, 243, 244, 245,
    ];
    let program = Program::new(&parse_expr(&source(Helper::IsUtf8), 0).unwrap().tree);
    let mut rng = Rng::with_seed(3);
    for _ in 0..20_000 {
        let bytes: Vec<_> = (0..rng.usize(..5))
            .map(|_| {
                if rng.bool() {
                    EDGES[rng.usize(2..8)]
                } else {
                    EDGES[rng.usize(..22)]
                }
            })
            .collect();
        let list = Value::List(
            bytes
                .iter()
                .map(|byte| Value::Int((*byte).into()))
                .collect(),
        );
        assert_eq!(
            call(&program, list, FUEL).ok(),
            Some(Value::Bool(str::from_utf8(&bytes).is_ok())),
            "{bytes:?}"
        );
    }
}

#[test]
fn zero_may_come_from_a_part_of_the_input() {
    let helper = Helper::named("wrapping_mul_u64").unwrap();
    let text = source(helper).replace(
        "let zero = 0",
        "let p = ((1, 2), 3) in let zero = (p[0/2])[1/2] - (p[0/2])[1/2]",
    );
    assert!(is_recognised(&program(&text), helper));
}

#[test]
fn a_name_alone_is_not_a_helper() {
    let helper = Helper::named("mul_u32").unwrap();
    let genuine = source(helper);
    for (from, to) in [
        ("zero = 0", "zero = 1"),
        ("4294967295", "7"),
        ("then r", "then 0"),
        ("let mul", "let rec mul"),
    ] {
        assert!(genuine.contains(from));
        assert!(
            !is_recognised(&program(&genuine.replace(from, to)), helper),
            "{to}"
        );
    }
    assert!(is_recognised(
        &program(&genuine.replace("mul_u32", "mul_u32__2")),
        helper
    ));
}

#[test]
fn a_helper_is_recognised_only_if_all_that_it_needs_are() {
    for width in Width::ALL {
        for helper in SizedOp::NAMES.map(|(op, _)| Helper::Sized(op, width)) {
            let text = source(helper);
            for needed in helper.needs() {
                let (own, name) = (format!("let {} ", helper.name()), needed.name());
                let hidden =
                    program(&text.replace(&own, &format!("let {name} _ = _bot_ in {own}")));
                let own_text = &text[text.find(&own).unwrap()..];
                let calls_it = own_text.split([' ', '(', '\n']).any(|word| word == name);
                assert_eq!(
                    is_recognised(&hidden, helper),
                    !calls_it,
                    "{helper:?} and {name}"
                );
            }
        }
    }
}

#[test]
fn hobbit_can_read_every_literal() {
    for width in Width::ALL {
        for (op, _) in SizedOp::NAMES {
            let text = source(Helper::Sized(op, width));
            assert!(
                text.split(|c: char| !c.is_ascii_digit())
                    .all(|digits| digits.len() < 19),
                "{text}"
            );
        }
    }
}
