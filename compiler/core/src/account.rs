//! Tells a proof in the user's terms: what changed, which loops were matched, and what holds at each.

mod cases;
mod changes;
mod facts;
mod formula;
mod names;
mod places;
mod stuck;

use api::{Remark, RemarkKind, Side};
use bils::Origin;
use checker::{Alignment, Fact, Moment, Proof, Variable};
use mapping::{Holder, Shape};

use crate::subject::Subject;
use names::Names;
use places::LoopSite;

pub(crate) use stuck::with_obstacle;

/// More than a reader would go through.
const MOST_PLACES: usize = 12;
const MOST_INVARIANTS: usize = 8;

/// Alignments at one place of the user's text. A function that is inlined twice has its loops aligned twice.
struct Group {
    moment: Moment,
    origins: [Vec<Origin>; 2],
    sites: [Option<LoopSite>; 2],
    invariants: Vec<String>,
}

pub(crate) fn of_proof(subject: &Subject, proof: &Proof) -> Vec<Remark> {
    let mut remarks = changes::between_sides(subject);
    let mut alignments = proof.alignments.clone();
    if alignments.is_empty() {
        alignments.extend(same_states(subject));
    }
    let mut told = Vec::from_iter(
        groups(subject, &alignments)
            .into_iter()
            .filter_map(|it| remark(subject, it)),
    );
    // std may have several loops behind one call. Those that there is nothing to say of add nothing.
    let all = told.clone();
    told.retain(|own| {
        let says_more =
            |other: &Remark| other.excerpts == own.excerpts && !other.invariants.is_empty();
        !own.invariants.is_empty() || !all.iter().any(says_more)
    });
    told.sort_by_key(|it| {
        it.excerpts
            .first()
            .map(|excerpt| (excerpt.side, excerpt.place.start))
    });
    if proof.is_by_evaluation && told.is_empty() && !remarks.is_empty() {
        told.push(Remark {
            kind: RemarkKind::Paths,
            text: "With the input left unknown, every path through the two sides was followed, and they always do the same.".into(),
            excerpts: Vec::new(),
            invariants: Vec::new(),
        });
    }
    remarks.extend(told.into_iter().take(MOST_PLACES));
    remarks
}

/// Two types whose clients have the same bils hold the same, whatever their fields are called.
fn same_states(subject: &Subject) -> Option<Alignment> {
    let translation = subject
        .translation()
        .filter(|it| it.client.is_some() && it.is_same_program())?;
    let mut states = translation
        .variables
        .iter()
        .filter(|it| it.holder == Holder::Client);
    let mut state = |side| Some(Variable::new(side, &states.next()?.binding.0));
    Some(Alignment {
        moment: Moment::Caller,
        places: Default::default(),
        facts: vec![Fact::Equal([state(0)?, state(1)?])],
    })
}

fn groups(subject: &Subject, alignments: &[Alignment]) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for alignment in alignments {
        let origins = alignment
            .places
            .each_ref()
            .map(|it| places::up_to_the_user(subject, it).to_vec());
        let known = groups
            .iter()
            .position(|it| it.moment == alignment.moment && it.origins == origins);
        let sites = origins.each_ref().map(|it| LoopSite::new(subject, it));
        let is_placed = alignment.moment == Moment::Caller || sites.iter().any(Option::is_some);
        if !is_placed || known.is_none() && groups.len() > 4 * MOST_PLACES {
            continue;
        }
        let invariants = facts::sentences(&Names::new(subject, &sites), &alignment.facts);
        match known {
            Some(index) => groups[index]
                .invariants
                .retain(|it| invariants.contains(it)),
            None => groups.push(Group {
                moment: alignment.moment,
                origins,
                sites,
                invariants,
            }),
        }
    }
    groups
}

fn remark(subject: &Subject, mut group: Group) -> Option<Remark> {
    let [left, right] = group.sites.each_ref().map(|it| match it {
        Some(site) => site.words.as_str(),
        None => "a loop of std's",
    });
    let mut excerpts = Vec::from_iter(group.sites.iter().flatten().map(|it| it.excerpt));
    let right = if left == right {
        "its namesake on the right"
    } else {
        right
    };
    let is_alone = group.origins.iter().any(Vec::is_empty);
    let only = if group.origins[0].is_empty() {
        right
    } else {
        left
    };
    let (kind, lead, when) = match group.moment {
        Moment::SameTurn => (
            RemarkKind::Loop,
            Some(format!("{left} and {right} go round together.")),
            "After the same number of turns:".to_owned(),
        ),
        Moment::Turn => (
            RemarkKind::Loop,
            Some(format!("{left} is matched with {right}.")),
            "Where they begin a turn together:".to_owned(),
        ),
        Moment::LoneTurn(side) => {
            let own = group.sites[side].as_ref()?;
            excerpts = vec![own.excerpt];
            let when = format!(
                "at each turn that {} takes while the other side waits:",
                own.words
            );
            (RemarkKind::Loop, None, when)
        }
        Moment::Call if is_alone => (
            RemarkKind::Recursion,
            None,
            format!("as {only} calls itself while the other side waits:"),
        ),
        Moment::Call => (
            RemarkKind::Recursion,
            Some(format!(
                "the recursion of {left} is matched with that of {right}."
            )),
            "As two such calls begin:".to_owned(),
        ),
        Moment::Return if is_alone => (
            RemarkKind::Recursion,
            None,
            format!("as a call of {only} returns, with the other side kept level:"),
        ),
        Moment::Return => (
            RemarkKind::Recursion,
            None,
            format!("as matched calls of {left} and {right} return:"),
        ),
        Moment::Caller => (
            RemarkKind::State,
            None,
            between_calls(subject, &mut excerpts)?.to_owned(),
        ),
    };
    let text = match (lead, group.invariants.is_empty()) {
        (Some(lead), true) => lead,
        (Some(lead), false) => format!("{lead} {when}"),
        (None, true) => return None,
        (None, false) => when,
    };
    group.invariants.truncate(MOST_INVARIANTS);
    Some(Remark {
        kind,
        text: text[..1].to_uppercase() + &text[1..],
        excerpts,
        invariants: group.invariants,
    })
}

/// Words for the moments at which a state lasts, if there are any. A type's definitions are added to the excerpts.
fn between_calls(subject: &Subject, excerpts: &mut Vec<api::Excerpt>) -> Option<&'static str> {
    const ANY_CALL: &str = "Whenever the caller may make a call:";
    let Some(translation) = subject.translation() else {
        return Some(ANY_CALL);
    };
    let Some(client) = &translation.client else {
        let boundary = &translation.boundary;
        let mut shapes = boundary
            .parameters
            .iter()
            .map(|it| &it.shape)
            .chain([&boundary.result]);
        return shapes.any(Shape::holds_function).then_some(ANY_CALL);
    };
    for side in Side::BOTH {
        let span = subject.locate_span(side, client.types[side].entry.span);
        excerpts.extend(span.map(|span| places::excerpt(subject, side, span)));
    }
    Some("After the same calls on both sides, whichever they are:")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split(|it: char| !it.is_alphanumeric() && it != '_');
    pieces.filter(|word| !word.is_empty())
}
