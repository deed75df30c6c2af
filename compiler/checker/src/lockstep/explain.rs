//! What a proof has shown of the loops, in the names of their variables, or where it stuck.

use bils::Origin;
use bils::code::{Compute, Op};
use bils::helper::Helper;

use super::certificate::Place;
use super::kernel::Findings;
use super::loops::{Loop, Variable};
use super::subject::{Side, Subject};
use super::walk::Walk;
use crate::{Cause, Proof, Stuck};

/// Twin loops.
pub(super) struct Match {
    pub places: [Place; 2],
    /// A variable of each side that are equal at the start of each turn.
    equal: Vec<[String; 2]>,
    /// The variables that change, and go with none of the other side. Nothing for one that has no name.
    alone: Vec<(Side, Option<String>)>,
}

impl Match {
    pub fn new(cycle: &Loop, walks: [&Walk; 2]) -> Match {
        let events = [0, 1].map(|side| &cycle.parties[side].entry);
        let name = |variable: &Variable| {
            let (side, path) = (variable.member.side as usize, &variable.leaf.path);
            let register = walks[side].phis(events[side].index)[path[0]];
            let mut name = walks[side].code.register_names[register.0 as usize]
                .as_ref()?
                .to_string();
            for index in &path[1..] {
                name += &format!(".{index}");
            }
            Some(name)
        };
        let mut found = Match {
            places: [0, 1].map(|side| walks[side].place(events[side].index)),
            equal: Vec::new(),
            alone: Vec::new(),
        };
        for own in cycle
            .variables
            .iter()
            .filter(|it| !it.current.is(&it.leaf.value))
        {
            let side = own.member.side;
            let mut others = cycle.variables.iter().filter(|it| it.member.side != side);
            let twins = others.clone().filter(|it| it.current.is(&own.current));
            if side == Side::Right
                && let Some(names) = twins.filter_map(name).next().zip(name(own))
            {
                found.equal.push(names.into());
            }
            if own.leader.is_some() && !others.any(|it| it.leader == own.leader) {
                found.alone.push((side, name(own)));
            }
        }
        found
    }
}

pub(super) fn proof(findings: &Findings) -> Proof {
    let mut invariants = Vec::new();
    for [left, right] in findings.matches.iter().flat_map(|it| &it.equal) {
        let equation = format!("left.{left} = right.{right}");
        if !invariants.contains(&equation) {
            invariants.push(equation);
        }
    }
    let proof = if findings.has_loops {
        Proof::by_induction(invariants)
    } else {
        Proof::by_evaluation()
    };
    Proof {
        matches_choices: findings.has_choices,
        ..proof
    }
}

/// The first obstacle, or else an earlier loop whose variables may have led to it.
pub(super) fn stuck(subjects: &[Subject; 2], findings: &Findings) -> Option<Stuck> {
    let code = |place: Place| subjects[place.side as usize].program.code(place.function);
    // A jump has no site of its own.
    let origins = |place: Place| {
        let mut sites = code(place).sites[place.index..].iter();
        let site = sites.find(|site| site.origins().next().is_some());
        Vec::<Origin>::from_iter(site.into_iter().flat_map(|site| site.origins()))
    };
    let obstacle = *findings.obstacles.first()?;
    let mut matched = Vec::new();
    for found in &findings.matches {
        let own = found.places[obstacle.side as usize];
        if own.function != obstacle.function || own.index >= obstacle.index {
            continue;
        }
        if let Some((side, _)) = found.alone.first() {
            let own = found.alone.iter().filter(|it| it.0 == *side);
            return Some(Stuck {
                matched,
                at: origins(found.places[*side as usize]),
                cause: Cause::Variables(own.filter_map(|it| it.1.clone()).collect()),
            });
        }
        matched.push(origins(found.places[0]));
    }
    let ops = &code(obstacle).ops;
    let goes_back = |op: &Op| matches!(op, Op::Join { target, .. } if *target == obstacle.index);
    let cause = match &ops[obstacle.index] {
        _ if ops[obstacle.index..].iter().any(goes_back) => Cause::Loop,
        _ if obstacle.index + 1 == ops.len() => Cause::Result,
        Op::Let(_, Compute::Helper(Helper::OpenChoice, _)) | Op::Stop(_) => Cause::Choice,
        _ => Cause::Effect,
    };
    Some(Stuck {
        matched,
        at: origins(obstacle),
        cause,
    })
}
