//! Follows each borrow for as long as a variable that may hold it is live.

use rustc_hash::{FxHashMap, FxHashSet};

use super::faults::Fault;
use super::graph::{Access, BorrowKind, Event, Graph, Place, PointId, Search, Step, VariableId};
use super::regions::{Region, Regions};

/// `result` holds what the function returns.
pub(super) fn check(graph: &Graph, regions: &Regions, result: VariableId) -> Vec<Fault> {
    let mut mentions: FxHashMap<Region, Vec<VariableId>> = FxHashMap::default();
    for (index, variable) in graph.variables.iter().enumerate() {
        for region in variable.ty.regions() {
            mentions.entry(region).or_default().push(VariableId(index));
        }
    }
    let mut live_at = vec![Vec::new(); graph.points.len()];
    for variable in (0..graph.variables.len())
        .map(VariableId)
        .filter(|it| graph[*it].ty.has_regions)
    {
        graph
            .live_range(variable)
            .iter()
            .for_each(|point| live_at[point.0].push(variable));
    }
    let changed = graph.events().filter(|(_, event)| !is_read(event.access));
    let changed: FxHashSet<VariableId> = changed.map(|(_, event)| event.place.root).collect();

    let mut faults = Vec::new();
    for (loan, Event { place, access, .. }) in graph.events() {
        let Access::Borrow(kind, region) = *access else {
            continue;
        };
        // What lies behind a `&` stays as it is, whatever happens to the variable.
        if place.is_behind_shared() || !changed.contains(&place.root) {
            continue;
        }
        let outlived = regions.outlived_by(region);
        let holders = outlived.iter().filter_map(|region| mentions.get(region));
        let holders: FxHashSet<VariableId> = holders.flatten().copied().collect();
        let is_live = |point: PointId| live_at[point.0].iter().any(|it| holders.contains(it));
        let found = graph.search(loan, |point| match &graph[point].event {
            _ if !is_live(point) => Search::EndPath,
            Some(event) if conflicts(event, kind, place) => Search::Found,
            _ if graph.overwrites(point, place) => Search::EndPath,
            _ => Search::GoOn,
        });
        faults.extend(found.map(|access| Fault::Conflict {
            loan,
            access,
            later: next_use(graph, access, &holders),
            is_returned: holders.contains(&result),
        }));
    }
    faults
}

fn is_read(access: Access) -> bool {
    matches!(
        access,
        Access::Inspect | Access::Copy | Access::Borrow(BorrowKind::Shared, _)
    )
}

fn conflicts(event: &Event, kind: BorrowKind, lent: &Place) -> bool {
    let only_reads =
        is_read(event.access) || matches!(event.access, Access::Borrow(BorrowKind::Reserved, _));
    if only_reads && kind != BorrowKind::Mutable || !event.place.may_overlap(lent) {
        return false;
    }
    let mut beyond = lent.steps_beyond(&event.place);
    match event.access {
        Access::Declare => false,
        Access::Inspect => !beyond.any(Step::is_pointer),
        Access::Assign | Access::Drop => !beyond.any(Step::is_reference),
        Access::Copy | Access::Move | Access::Borrow(..) => true,
    }
}

/// Where the loan is needed after the access.
fn next_use(graph: &Graph, access: PointId, holders: &FxHashSet<VariableId>) -> Option<PointId> {
    let uses = holders.iter().flat_map(|holder| &graph[*holder].uses);
    let uses: FxHashSet<PointId> = uses.copied().collect();
    graph.search(access, |point| {
        if uses.contains(&point) {
            Search::Found
        } else {
            Search::GoOn
        }
    })
}
