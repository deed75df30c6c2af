//! Follows each move, and each variable that is declared without a value, until the place is filled.

use rustc_hash::FxHashMap;

use super::faults::Fault;
use super::graph::{Access, Event, Graph, Place, PointId, Search};
use crate::tree::Local;

pub(super) fn check(graph: &Graph, locals: &[Local]) -> Vec<Fault> {
    let (mut faults, mut live_ranges) = (Vec::new(), FxHashMap::default());
    for (start, Event { place, access, .. }) in graph.events() {
        let Some(local) = graph[place.root].local.map(|id| &locals[id.0]) else {
            continue;
        };
        if matches!(access, Access::Move | Access::Declare) {
            let live = live_ranges.entry(place.root);
            let live = live.or_insert_with(|| graph.live_range(place.root));
            let found = graph.search(start, |point| match &graph[point].event {
                Some(event) if needs(event, place) => Search::Found,
                _ if graph.overwrites(point, place) || !live.contains(&point) => Search::EndPath,
                _ => Search::GoOn,
            });
            faults.extend(found.map(|used| Fault::Empty {
                emptied: start,
                used,
            }));
        }
        if *access == Access::Assign
            && place.path.is_empty()
            && local.is_deferred
            && !local.assignable
        {
            let found = next_assignment(graph, start, place);
            faults.extend(found.map(|again| Fault::AssignedTwice {
                first: start,
                again,
            }));
        }
    }
    faults
}

/// Whether the access needs some of the value that the place lacks.
fn needs(event: &Event, empty: &Place) -> bool {
    let is_inside = empty.is_prefix_of(&event.place);
    match event.access {
        Access::Declare | Access::Drop => false,
        Access::Assign => is_inside && !event.place.is_prefix_of(empty),
        Access::Inspect => is_inside,
        Access::Copy | Access::Move | Access::Borrow(..) => {
            is_inside || event.place.is_prefix_of(empty)
        }
    }
}

fn next_assignment(graph: &Graph, first: PointId, variable: &Place) -> Option<PointId> {
    graph.search(first, |point| match &graph[point].event {
        Some(event) if event.place.is_prefix_of(variable) => match event.access {
            Access::Assign => Search::Found,
            Access::Declare => Search::EndPath,
            _ => Search::GoOn,
        },
        _ => Search::GoOn,
    })
}
