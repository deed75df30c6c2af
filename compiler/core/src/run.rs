//! Runs both sides on arguments that the user chose, recording each statement.

use api::{Run, Sources, Step, Trace};
use bils::run::{MAX_PRINTS, Play};
use bils::{Move, Type, Value};
use mapping::Role;

use crate::subject::Subject;
use crate::witness;

/// About a second's worth of instructions.
pub const FUEL: u64 = 50_000_000;

const MAX_STEPS: usize = 2_000;
const _: () = assert!(MAX_STEPS < MAX_PRINTS);

pub fn run(sources: &Sources, arguments: &[String]) -> Result<Run, String> {
    let subject = Subject::traced(sources)
        .map_err(|errors| errors.iter().map(ToString::to_string).collect::<String>())?;
    let argument = match subject.translation() {
        Some(translation) => witness::read_arguments(&translation.boundary, arguments)?,
        None => read_literal(&subject, &arguments.join(", "))?,
    };
    let played = checker::replay(
        subject.pair(),
        vec![Move::Call {
            function: 0,
            argument,
        }],
        FUEL,
    );
    let traces = played.plays.each_ref().map(|play| trace(&subject, play));
    Ok(Run {
        witness: subject.tell(&played),
        differs: played.differs(),
        traces,
    })
}

/// An argument for the pair, written in bils.
pub fn read_literal(subject: &Subject, text: &str) -> Result<Value, String> {
    let Ok(Type::Function(parameter, _)) = bils::check_pair(subject.pair()) else {
        return Err("the sides are not functions".into());
    };
    let parsed = bils::parse_expr(text, 0).map_err(|error| error.message)?;
    let value = Value::from_literal(&parsed.tree).filter(|value| value.has_type(&parameter));
    value.ok_or_else(|| format!("expected a literal of type `{parameter}`"))
}

fn trace(subject: &Subject, play: &Play) -> Trace {
    let steps = play.prints.iter().filter_map(|(origin, packed)| {
        let Role::Trace(variables) = &subject
            .translation()?
            .origins
            .get((*origin)?.0 as usize)?
            .role
        else {
            return None;
        };
        let (side, span) = subject.locate((*origin)?)?;
        let values = variables
            .iter()
            .zip(witness::unpack(packed, variables.len()));
        let variables =
            values.map(|((name, shape), value)| (name.to_string(), witness::show(shape, value)));
        Some(Step {
            place: subject.place(side, span),
            variables: variables.collect(),
        })
    });
    Trace {
        steps: steps.take(MAX_STEPS).collect(),
        truncated: play.prints.len() > MAX_STEPS,
    }
}
