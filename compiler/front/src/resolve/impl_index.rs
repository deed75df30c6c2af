//! Finds the impls of a trait that may apply to some types, without trying each.

use rustc_hash::FxHashMap;

use super::{ImplId, Items, TraitId, cached};
use crate::ty::{Head, Ty};

/// The impls by what their headers have in one position.
#[derive(Clone, Default)]
pub(super) struct Column {
    by_head: FxHashMap<Head, Vec<ImplId>>,
    /// Those that may match a type with any head.
    general: Vec<ImplId>,
}

impl Items {
    /// In the order of their declarations. The outermost variable of each argument is resolved, if it is known.
    pub fn candidate_impls(&self, id: TraitId, arguments: &[Ty]) -> Vec<ImplId> {
        let columns = cached(&self[id].index, || self.index_impls(id, arguments.len()));
        let mut fewest: [&[ImplId]; 2] = [&self[id].impls, &[]];
        for (column, ty) in columns.iter().zip(arguments) {
            if matches!(ty.head(), Head::Variable(_) | Head::Error) {
                continue;
            }
            let own = column.by_head.get(ty.head()).map_or(&[][..], Vec::as_slice);
            if own.len() + column.general.len() < fewest[0].len() + fewest[1].len() {
                fewest = [own, &column.general];
            }
        }
        let mut candidates = fewest.concat();
        candidates.sort_unstable();
        candidates
    }

    fn index_impls(&self, id: TraitId, width: usize) -> Vec<Column> {
        let mut columns = vec![Column::default(); width];
        for &block in &self[id].impls {
            for (column, ty) in columns
                .iter_mut()
                .zip(self.impl_header(block).unwrap_or_default())
            {
                match ty.head() {
                    Head::Parameter(..) | Head::Projection(..) | Head::Function(..) => {
                        column.general.push(block)
                    }
                    head => column.by_head.entry(head.clone()).or_default().push(block),
                }
            }
        }
        columns
    }
}
