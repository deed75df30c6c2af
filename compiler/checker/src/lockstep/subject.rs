//! A side as the proof reads it: simplified, with its types and ranges.

use bils::code::{Code, Compute, Constant, FunctionId, Op, Operand, Register, Site};
use bils::helper::Helper;
use bils::{Program, Type};
use ir::{DirectCalls, Types};
use side::Side;

use super::bounds::{Analysis, Bounds};
use super::flow::Flow;
use super::masks::Mask;
use super::values::Typed;
use crate::choices::Choices;
use crate::clock::{Clock, Steps};
use crate::game::{Game, Lists, Opening};
use crate::symbolic::Value;

/// The price of all the passes, for each instruction of the source.
const PREPARING: Steps = 3000;

pub(super) struct Subject {
    pub side: Side,
    pub program: Program,
    pub calls: DirectCalls,
    pub flows: Vec<Flow>,
    pub masks: Vec<Option<Mask>>,
    pub types: Types,
    pub bounds: Analysis,
    /// For each function, whether its calls must have like routes: it makes a choice with none of the user's code between.
    pub may_choose: Vec<bool>,
}

/// Nothing if one is too large.
pub(super) fn simplified(
    game: &Game,
    sources: &[Program; 2],
    clock: &Clock,
) -> Option<[Program; 2]> {
    let needs_seeds = needs_seeds(game);
    let is_collapsed = |helper| match helper {
        Helper::HashSeed => needs_seeds,
        _ => matches!(helper, Helper::Find(_) | Helper::IsUtf8),
    };
    let simplified = |source: &Program| {
        clock.spend(PREPARING * source.ops().count() as Steps);
        let program = ir::simplify(&ir::collapse(source, is_collapsed), &ir::FOR_PROVING);
        let is_specialised = !program.functions.iter().any(Code::names_itself);
        is_specialised.then_some(program)
    };
    Some([simplified(&sources[0])?, simplified(&sources[1])?])
}

impl Subject {
    /// `input` holds the bounds within which the argument matters.
    pub fn both(
        [left, right]: [Program; 2],
        ty: &Type,
        input: Option<&Bounds>,
        choices: &Choices,
    ) -> Option<[Subject; 2]> {
        let subject = |side: Side, program: Program| {
            let calls = DirectCalls::new(&program);
            let bounds = Analysis::new(&program, &calls, entry(&program).zip(input));
            let functions = (0..program.functions.len() as u32).map(FunctionId);
            Some(Subject {
                side,
                may_choose: may_choose(&program, &calls, choices),
                types: Types::new(&program, ty)?,
                flows: program.functions.iter().map(Flow::new).collect(),
                masks: functions
                    .map(|it| Mask::of(&program, &bounds, it))
                    .collect(),
                program,
                calls,
                bounds,
            })
        };
        Some([subject(Side::Left, left)?, subject(Side::Right, right)?])
    }

    /// Whether it is a function that keeps nothing from one call to the next.
    pub fn is_stateless(&self) -> bool {
        entry(&self.program).is_some()
    }

    pub fn parameters(&self, function: FunctionId) -> Vec<Typed<'_>> {
        let typed = |register: Register| Typed {
            value: Value::Void,
            ty: self.types.register(function, register),
            bounds: match &self.masks[function.0 as usize] {
                Some(mask) if mask.parameter == register.0 as usize => &mask.bounds,
                _ => self.bounds.of(function, Operand::Register(register)),
            },
        };
        (0..self.program.code(function).parameters)
            .map(Register)
            .map(typed)
            .collect()
    }

    pub fn results(&self, function: FunctionId) -> Vec<Typed<'_>> {
        let typed = |position| Typed {
            value: Value::Void,
            ty: self.types.result(function, position),
            bounds: self.bounds.of_result(function, position),
        };
        (0..self.calls.results(function)).map(typed).collect()
    }
}

fn may_choose(program: &Program, calls: &DirectCalls, choices: &Choices) -> Vec<bool> {
    let mut found = vec![false; program.functions.len()];
    loop {
        let chooses = |(op, site): (&Op, &Site)| {
            let is_choice = match op {
                Op::Let(_, Compute::Helper(helper, _)) => *helper == Helper::OpenChoice,
                Op::Call { callee, .. } => {
                    calls.callee(*callee).is_some_and(|it| found[it.0 as usize])
                }
                _ => false,
            };
            is_choice && !choices.route(site).is_whole
        };
        let functions = program.functions.iter();
        let next: Vec<_> = functions
            .map(|code| code.ops.iter().zip(&code.sites).any(chooses))
            .collect();
        if next == found {
            return found;
        }
        found = next;
    }
}

/// A map is walked in the same order each time, which the library forgets. So where orders are matched, seeds must be too.
fn needs_seeds(game: &Game) -> bool {
    let functions = game.programs.iter().flat_map(|program| &program.functions);
    let mut sites = functions.flat_map(|code| &code.sites);
    !game.choices.frames.is_empty() && sites.any(|site| game.choices.route(site).is_local())
}

/// Outside them the sides' guards stop both, or the input is set aside.
pub(super) fn input_bounds(game: &Game, clock: &Clock) -> Option<Bounds> {
    let mut opening = Opening::new(game, clock).filter(|opening| !opening.has_cells)?;
    let argument = opening.argument(&mut Lists::Tables, clock)?;
    Some(Bounds::of(&opening.world.terms, &argument))
}

/// The function that the program is, if it does nothing else.
fn entry(program: &Program) -> Option<FunctionId> {
    let [Op::Return(values)] = program.functions[0].ops.as_slice() else {
        return None;
    };
    match program.constants[values[0].constant()? as usize] {
        Constant::Function(function) => Some(function),
        _ => None,
    }
}
