//! What a proof has shown of the loops and the cells, or where it stuck.

use bils::code::{Code, Compute, Op};
use bils::helper::Helper;
use bils::{Int, Origin};
use ir::Type;
use side::Side;

use super::certificate::{Certificate, Motion, Place, Relation};
use super::kernel::{Findings, Match};
use super::loops::{self, Loop};
use super::subject::Subject;
use super::walk::Walk;
use crate::game::Session;
use crate::{Access, Alignment, Cause, Fact, Moment, Proof, Stuck, Variable};

impl Match {
    pub fn new(cycle: &Loop, walks: [&Walk; 2]) -> Match {
        let headers = [0, 1].map(|side| cycle.parties[side].entry.index);
        let phis = [0, 1].map(|side| walks[side].phis(headers[side]));
        let source = |own: &loops::Variable| {
            let (side, path) = (own.member.side as usize, &own.leaf.path);
            let carried = walks[side].code.carried.get(&phis[side][path[0]])?;
            let (binding, start) = carried.part.as_ref()?;
            let indices = start.iter().chain(&path[1..]);
            Some(Variable {
                path: indices.copied().map(Access::Part).collect(),
                ..Variable::new(side, &binding.0)
            })
        };
        let changing = cycle
            .variables
            .iter()
            .filter(|it| !it.current.is(&it.leaf.value));
        let changing = Vec::from_iter(changing.map(|it| (it, source(it))));
        let (mut facts, mut steps, mut alone) = (Vec::new(), Vec::new(), Vec::new());
        for (own, variable) in &changing {
            let side = own.member.side;
            let mut others = cycle.variables.iter().filter(|it| it.member.side != side);
            if own.leader.is_some() && !others.any(|it| it.leader == own.leader) {
                alone.push((side, variable.clone()));
            }
            let Some(variable) = variable else { continue };
            if let Some(Motion::Step(step)) = &own.motion {
                steps.push(Fact::Step(measure(variable, &own.leaf.ty), step.clone()));
            }
            for (other, twin) in &changing {
                let (Side::Left, Side::Right, Some(twin)) = (side, other.member.side, twin) else {
                    continue;
                };
                if own.current.is(&other.current) {
                    facts.push(Fact::Equal([variable.clone(), twin.clone()]));
                } else if own.leader.is_some()
                    && own.leader == other.leader
                    && own.leaf.ty == Type::Int
                {
                    facts.push(Fact::Gains([variable.clone(), twin.clone()], Int::ONE));
                }
            }
        }
        facts.extend(steps);
        Match {
            places: [0, 1].map(|side| walks[side].place(headers[side])),
            is_pure: cycle.is_pure,
            facts,
            leaves: Side::BOTH.map(|side| {
                let own = cycle.variables_of(side);
                own.map(|it| Some((source(it)?, it.leaf.ty.clone())))
                    .collect()
            }),
            alone,
        }
    }

    /// Nothing if it speaks of a leaf that is no variable, or of only a part of each item.
    fn fact(&self, relation: &Relation) -> Option<Fact> {
        let leaf = |side: Side, number: usize| self.leaves[side].get(number)?.as_ref();
        match relation {
            Relation::Gains { leaves, ratio } => {
                let [left, right] = Side::BOTH.map(|side| {
                    let (variable, ty) = leaf(side, leaves[side])?;
                    Some(measure(variable, ty))
                });
                Some(Fact::Gains([left?, right?], ratio.clone()))
            }
            Relation::View(view) if view.column == 0 => {
                let ((whole, ty), mut parts) = (leaf(view.side, view.whole)?, Vec::new());
                for part in &view.parts {
                    let (variable, _) =
                        leaf(view.side.other(), part.leaf).filter(|it| it.1 == *ty)?;
                    parts.push((variable.clone(), part.is_reversed));
                }
                Some(Fact::Concatenation(whole.clone(), parts))
            }
            _ => None,
        }
    }
}

fn measure(variable: &Variable, ty: &Type) -> Variable {
    match ty {
        Type::Int => variable.clone(),
        _ => variable.then(Access::Length),
    }
}

pub(super) fn proof(
    subjects: &[Subject; 2],
    certificate: &Certificate,
    findings: &Findings,
) -> Proof {
    let mut alignments = Vec::new();
    for found in &findings.matches {
        let relations = certificate
            .relations
            .get(&found.places)
            .into_iter()
            .flatten();
        let mut facts = found.facts.clone();
        if !found.is_pure {
            facts.extend(relations.filter_map(|it| found.fact(it)));
        }
        let places = found.places.map(|place| origins(subjects, place));
        let serves_caller = places[0]
            .first()
            .is_some_and(|it| it.0 >= Session::FIRST_ORIGIN);
        let (moment, places) = if serves_caller {
            (Moment::Caller, Default::default())
        } else {
            (Moment::SameTurn, places)
        };
        alignments.push(Alignment {
            moment,
            places,
            facts,
        });
    }
    let mut facts = Vec::new();
    for twins in &findings.cells {
        // A cell that has several twins, on different paths, equals none of them always.
        let is_rival = |other: &[Place; 2]| (other[0] == twins[0]) != (other[1] == twins[1]);
        if !findings.cells.iter().any(is_rival)
            && let [Some(left), Some(right)] = twins.map(|place| new_cell(subjects, place))
        {
            facts.push(Fact::Equal([left, right]));
        }
    }
    if let Some(served) = alignments.iter_mut().find(|it| it.moment == Moment::Caller) {
        served.facts.extend(facts);
    } else if !facts.is_empty() {
        alignments.push(Alignment {
            moment: Moment::Caller,
            places: Default::default(),
            facts,
        });
    }
    let proof = if findings.has_loops {
        Proof::by_induction(Vec::new())
    } else {
        Proof::by_evaluation()
    };
    Proof {
        matches_choices: findings.has_choices,
        alignments,
        ..proof
    }
}

fn code(subjects: &[Subject; 2], place: Place) -> &Code {
    subjects[place.side].program.code(place.function)
}

fn new_cell(subjects: &[Subject; 2], place: Place) -> Option<Variable> {
    let code = code(subjects, place);
    let register = *code.ops[place.index].results().first()?;
    let name = code.register_names[register.0 as usize].as_ref()?;
    Some(Variable::new(place.side as usize, name))
}

/// Of the loop that begins there, or else of the next instruction that has any.
fn origins(subjects: &[Subject; 2], place: Place) -> Vec<Origin> {
    let code = code(subjects, place);
    // A variable of an outer loop may be passed round unchanged.
    let mut changed = Vec::new();
    for op in &code.ops[place.index..] {
        if let Op::Join { moves, target } = op
            && *target == place.index
        {
            changed.extend(
                moves
                    .iter()
                    .filter(|(into, value)| value.register() != Some(*into)),
            );
        }
    }
    let of_loop = changed.iter().find_map(|(phi, _)| code.carried.get(phi));
    let mut sites = of_loop
        .map(|it| &it.site)
        .into_iter()
        .chain(&code.sites[place.index..]);
    let site = sites.find(|site| site.origins().next().is_some());
    site.map_or(Vec::new(), |site| site.origins().collect())
}

/// The first obstacle, or else an earlier loop whose variables may have led to it.
pub(super) fn stuck(subjects: &[Subject; 2], findings: &Findings) -> Option<Stuck> {
    let origins = |place| origins(subjects, place);
    let obstacle = *findings.obstacles.first()?;
    let mut matched = Vec::new();
    for found in &findings.matches {
        let own = found.places[obstacle.side];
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
    let ops = &code(subjects, obstacle).ops;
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
