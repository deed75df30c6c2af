//! Guesses the motions of a loop that has a flag for its first turn, by computing three turns.

use bils::Int;

use crate::lockstep::certificate::Motion;
use crate::lockstep::values::Leaf;
use crate::term::{Model, Postorder, Sort, Term, Terms};

/// What the loop reads is given this value, so that no limit is met in the first turns.
const FAR: i32 = 1000;

/// By the numbers of the leaves, which are given as they are at first, in any turn, and in the next.
pub(super) fn motions(terms: &Terms, [first, current, next]: [&[Leaf]; 3]) -> Vec<(usize, Motion)> {
    let scalars = |leaf: usize| {
        let [first, current, next] = [first, current, next].map(|all| all[leaf].value.scalar());
        Some((leaf, [first?, current?, next?]))
    };
    let variables = Vec::from_iter((0..first.len()).filter_map(scalars));
    let flips = |[first, _, next]: [Term; 3]| {
        let values = terms.value(first).zip(terms.value(next));
        terms.sort(first) == Sort::Bool && values.is_some_and(|(a, b)| a != b)
    };
    if !variables.iter().any(|(_, variable)| flips(*variable)) {
        return Vec::new();
    }
    let Some(turns) = first_turns(terms, &Vec::from_iter(variables.iter().map(|it| it.1))) else {
        return Vec::new();
    };
    let mut motions = Vec::new();
    for (position, (leaf, variable)) in variables.into_iter().enumerate() {
        let [first, step, third] =
            [0, 1, 2].map(|turn| &turns[turn + 1][position] - &turns[turn][position]);
        if flips(variable) {
            motions.push((leaf, Motion::Flips));
        } else if terms.sort(variable[0]) == Sort::Int && step == third && !step.is_zero() {
            motions.push((leaf, Motion::Delayed { first, step }));
        }
    }
    motions
}

/// The values of the variables at first, and after each of three turns.
fn first_turns(terms: &Terms, variables: &[[Term; 3]]) -> Option<Vec<Vec<Int>>> {
    let [first, current, next] =
        [0, 1, 2].map(|it| Vec::from_iter(variables.iter().map(|all| all[it])));
    let postorder = Postorder::new(terms, first.iter().chain(&next).copied());
    let far = |unknown| (unknown, terms.range(unknown).nearest(FAR.into()));
    let mut model = Model::from_iter(postorder.unknowns(terms).map(far));
    let mut turns = vec![terms.evaluate(&first, &model)?];
    for turn in 0..3 {
        model.extend(current.iter().copied().zip(turns[turn].clone()));
        turns.push(terms.evaluate(&next, &model)?);
    }
    Some(turns)
}
