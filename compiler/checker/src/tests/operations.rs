//! Holds each helper's symbolic result to the interpreter, which `bils` holds to the definition.

use bils::helper::{ArrayOp, FloatOp, Format, Helper, SeqOp, SizedOp, Width};
use bils::{Expr, ExprKind, Int, Program};

use super::TestHost;
use crate::clock::Clock;
use crate::concrete::concretise;
use crate::game::Game;
use crate::sampler::Sampler;
use crate::symbolic::*;
use crate::term::*;

fn program(helper: Helper) -> Program {
    let steps = helper
        .needs()
        .into_iter()
        .chain([helper])
        .map(Helper::definition)
        .collect();
    let text = bils::print_expr(&Expr::block(
        steps,
        ExprKind::Var(helper.name().into()).into(),
    ))
    .text;
    Program::new(
        &bils::parse_expr(&format!("let zero = 0 in {text}"), 0)
            .unwrap()
            .tree,
    )
}

/// The value in a model. A list keeps as many items as its length there says.
fn read(terms: &mut Terms, value: &Value, model: &Model) -> bils::Value {
    let number = |terms: &Terms, term| terms.evaluate(&[term], model).unwrap().remove(0);
    match value {
        Value::Tuple(parts) => {
            bils::Value::Tuple(parts.iter().map(|part| read(terms, part, model)).collect())
        }
        Value::Sequence(list) => {
            let places = 0..usize::try_from(number(terms, list.length)).unwrap();
            let item = |place| {
                let index = terms.int(place);
                let item = terms.item(list, index);
                read(terms, &item, model)
            };
            bils::Value::List(places.map(item).collect())
        }
        _ => concretise(terms, value, &mut |term| number(terms, term)),
    }
}

fn hold_to_interpreter(
    helper: Helper,
    sampler: &mut Sampler,
    mut operand: impl FnMut(&mut Terms, &mut Sampler, &str) -> Value,
) {
    let (program, host) = (program(helper), TestHost::new(3_600_000));
    let (clock, limits) = (
        Clock::new(&host),
        Limits {
            turns: 1,
            steps: 10_000,
            ..Limits::default()
        },
    );
    for _ in 0..12 {
        let world = &mut World::default();
        let [start, _] = Game::start();
        let function = respond(world, &program, start.unwrap(), &limits, &clock)
            .unwrap()
            .threads
            .remove(0)
            .1;
        let operands = helper
            .operands()
            .iter()
            .map(|name| operand(&mut world.terms, sampler, name));
        let argument = Value::pack(operands.collect());
        let call = Thread {
            action: Action::Call(function.payload().clone(), argument.clone()),
            ..function
        };
        let turn = respond(world, &program, call, &limits, &clock).unwrap();
        let terms = &mut world.terms;
        for _ in 0..12 {
            sampler.begin();
            let model: Model = argument
                .scalars()
                .into_iter()
                .map(|term| (term, sampler.draw(terms.range(term))))
                .collect();
            let input = read(terms, &argument, &model);
            let is_dead = terms.evaluate(&[turn.dead], &model).unwrap()[0].is_one();
            let result = (!is_dead).then(|| read(terms, turn.threads[0].1.payload(), &model));
            assert_eq!(
                result,
                bils::run::call(&program, input.clone(), 100_000).ok(),
                "{helper:?} on {input}"
            );
        }
    }
}

/// A constant, or an unknown whose range is the width's, a part of it, or wider.
fn integer(terms: &mut Terms, sampler: &mut Sampler, width: Width) -> Value {
    sampler.begin();
    let whole = Range::new(width.least(), width.greatest());
    let [a, b] = [(); 2].map(|()| sampler.draw(&whole));
    let ranges = [
        Range::point(a.clone()),
        Range::new(a.clone().min(b.clone()), a.max(b)),
        whole,
        Range::ALL,
    ];
    Value::Scalar(terms.variable(Sort::Int, sampler.rng.choice(ranges).unwrap()))
}

#[test]
fn helpers_on_floats() {
    let sampler = &mut Sampler::new(Vec::new());
    for format in Format::ALL {
        sampler.formats = vec![format];
        for op in FloatOp::all().filter(|op| !matches!(op, FloatOp::Text(_) | FloatOp::Support(_)))
        {
            // Several rounds, so that each identity meets its constant.
            for known in [-0.0, 0.0, 1.0, -1.0, 2.0, 0.25, 3.0, f64::MIN_POSITIVE] {
                hold_to_interpreter(Helper::Float(op, format), sampler, |terms, sampler, _| {
                    let ranges = [
                        Range::point(format.rank(known)),
                        Range::new(format.rank(-2.5), format.rank(300.0)),
                        Range::ranks(format),
                        Range::ALL,
                    ];
                    Value::Scalar(terms.variable(Sort::Int, sampler.rng.choice(ranges).unwrap()))
                });
            }
        }
    }
}

#[test]
fn helpers_on_integers() {
    let sampler = &mut Sampler::new([7, 8, 31, 32, 255].map(Int::from).into());
    for width in ["u8", "i8", "i32", "u64", "i128"].map(|name| Width::named(name).unwrap()) {
        let sized = SizedOp::NAMES.map(|(op, _)| Helper::Sized(op, width));
        for helper in sized
            .into_iter()
            .chain([Helper::Quotient, Helper::Remainder, Helper::Big])
        {
            hold_to_interpreter(helper, sampler, |terms, sampler, _| {
                integer(terms, sampler, width)
            });
        }
    }
}

#[test]
fn helpers_on_arrays_and_lists() {
    let sampler = &mut Sampler::new(Vec::new());
    let small = |terms: &mut Terms, sampler: &mut Sampler, low: i32, high: i32| {
        let start = sampler.rng.i32(low..=high);
        terms.variable(Sort::Int, Range::new(start, sampler.rng.i32(start..=high)))
    };
    let arrays =
        (0..4).flat_map(|length| ArrayOp::NAMES.map(|(op, _)| (Helper::Array(op, length), length)));
    let helpers = arrays.chain(SeqOp::NAMES.map(|(op, _)| (Helper::Seq(op), 0)));
    for (helper, length) in
        helpers.filter(|(helper, _)| !["test", "change"].contains(&helper.operands()[0]))
    {
        hold_to_interpreter(helper, sampler, |terms, sampler, name| {
            let mut items = |count| {
                (0..count)
                    .map(|_| Value::Scalar(terms.unknown(Sort::Int)))
                    .collect::<Vec<_>>()
            };
            match name {
                "a" => Value::pack(items(length)),
                "seq" | "part" | "front" | "back" => {
                    let items = Content::Items(items(4));
                    Value::Sequence(Sequence::new(small(terms, sampler, 0, 4), items))
                }
                _ => Value::Scalar(small(terms, sampler, -1, 5)),
            }
        });
    }
}
