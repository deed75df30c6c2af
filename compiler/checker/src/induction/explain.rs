//! The equations of a proof, in the programs' own names.

use rustc_hash::FxHashMap;

use super::Attempt;
use super::graph::{Point, Stage};
use crate::game::Label;
use crate::term::*;

const MAX_LINES: usize = 10;

fn name(label: &Label) -> String {
    format!("{}.{}", ["left", "right"][label.side], label.name)
}

impl Attempt<'_, '_> {
    /// The equations among variables that change, at the points that plays come back to.
    pub fn explain(&self) -> Vec<String> {
        let mut lines = Vec::new();
        let mut points: Vec<_> = self.points.iter().filter(|point| point.samples.len() > 2).collect();
        points.sort_by_key(|point| (!point.is_shared(), matches!(point.stage, Stage::Answering { .. })));
        for point in points {
            let names = self.names(point);
            for (case, equation) in point.invariant.iter().flat_map(|invariant| &invariant.equations) {
                let terms = &self.world.terms;
                let plan = Plan::new(terms, [*case, *equation]);
                let is_proved = point.doubted.is_empty() || *case == TRUE;
                if !is_proved
                    || plan.unknowns(terms).count() < 2
                    || !plan.unknowns(terms).all(|unknown| names.contains_key(&unknown))
                {
                    continue;
                }
                let (definitions, texts) = terms.show(&[*case, *equation], &names);
                let line = if *case == TRUE {
                    texts[1].clone()
                } else {
                    format!("if {} then {}", texts[0], texts[1])
                };
                if definitions.is_empty() && !lines.contains(&line) {
                    lines.push(line);
                }
            }
        }
        lines.sort_by_key(|line| line.starts_with("if "));
        lines.truncate(MAX_LINES);
        lines
    }

    /// A name that is taken is left out, and so is each equation that would need it.
    fn names(&self, point: &Point) -> FxHashMap<Term, String> {
        let entry = point
            .scope
            .entry()
            .filter(|_| point.inherited() > 0)
            .map_or(&[][..], |entry| &self.points[entry].labels);
        let old = entry
            .iter()
            .map(|label| if label.is_in_cell { format!("old({})", name(label)) } else { name(label) });
        let mut names = FxHashMap::<Term, String>::default();
        for (variable, name) in point.names.leaves.iter().zip(old.chain(point.labels.iter().map(name))) {
            if names.values().all(|known| *known != name) {
                names.insert(*variable, name);
            }
        }
        names
    }
}
