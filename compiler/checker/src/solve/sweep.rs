//! Merges the parts of a formula that are equal though written differently, from the inputs upwards.
//!
//! Two versions of a function mostly compute the same values on the way. Each such equality is a small
//! query, and once it is used, what is built on the two parts often becomes one term by itself.

use std::hash::BuildHasher;

use bils::Int;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Answer, solve};
use crate::clock::{Clock, MILLION, Steps};
use crate::sampler::Sampler;
use crate::term::{Postorder, Sort, Term, Terms};

const SAMPLES: usize = 24;
const PATIENCE: Steps = 8 * MILLION;
/// How many counterexamples a term may have before it is left alone.
const MAX_TRIES: usize = 3;

/// For each node, a hash of its values so far. A formula and its negation get the same one.
struct Signatures {
    hashes: Vec<u64>,
    /// Whether it is a formula that held in the first sample.
    is_flipped: Vec<bool>,
}

impl Signatures {
    fn add(&mut self, terms: &Terms, postorder: &Postorder, value_of: impl FnMut(Term) -> Int) {
        for (place, value) in postorder
            .evaluate(terms, value_of)
            .into_iter()
            .flatten()
            .enumerate()
        {
            if place == self.is_flipped.len() {
                self.is_flipped
                    .push(terms.sort(postorder.nodes[place]) == Sort::Bool && value.is_one());
            }
            let value = if self.is_flipped[place] {
                1 - value
            } else {
                value
            };
            self.hashes[place] = FxBuildHasher.hash_one((self.hashes[place], value));
        }
    }
}

/// A formula that holds exactly where this one does.
pub(super) fn sweep(
    terms: &mut Terms,
    postorder: &Postorder,
    formula: Term,
    clock: &mut Clock,
) -> Term {
    let hashes = postorder
        .nodes
        .iter()
        .map(|term| 1 + terms.sort(*term) as u64)
        .collect();
    let mut signatures = Signatures {
        hashes,
        is_flipped: Vec::new(),
    };
    let mut sampler = Sampler::new(Vec::new());
    for _ in 0..SAMPLES {
        sampler.begin();
        signatures.add(terms, postorder, |unknown| {
            sampler.draw(terms.range(unknown))
        });
    }
    if signatures.is_flipped.is_empty() {
        return formula;
    }
    let mut first_with = FxHashMap::default();
    let mut rebuilt: Vec<Term> = Vec::new();
    for (place, &term) in postorder.nodes.iter().enumerate() {
        let mut new = terms.rebuild(term, |part| rebuilt[postorder.position(*part)]);
        for _ in 0..MAX_TRIES {
            let first = *first_with.entry(signatures.hashes[place]).or_insert(place);
            if first == place
                || clock.expired()
                || terms.sort(postorder.nodes[first]) != terms.sort(term)
            {
                break;
            }
            let is_opposite = signatures.is_flipped[first] != signatures.is_flipped[place];
            let twin = if is_opposite {
                terms.not(rebuilt[first])
            } else {
                rebuilt[first]
            };
            let differs = terms.differ(new, twin);
            match clock.within(PATIENCE, |clock| solve(terms, differs, clock)) {
                Answer::Possible(model) => {
                    signatures.add(terms, postorder, |unknown| terms.value_in(&model, unknown));
                    first_with = (0..place)
                        .rev()
                        .map(|earlier| (signatures.hashes[earlier], earlier))
                        .collect();
                    continue;
                }
                Answer::Impossible => new = twin,
                Answer::Unknown => {}
            }
            break;
        }
        rebuilt.push(new);
    }
    rebuilt[postorder.position(formula)]
}
