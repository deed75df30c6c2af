//! The locations that all functions share: the lists that cells and `Rc`s may be indices into, and the statics.

use bils::{Name, Step, StepKind, Type};
use front::tree::Intrinsic;
use front::ty::Ty;

use super::Context;
use crate::{Role, rules, term};

/// `library/intrinsics.rs` has the entries of each.
#[derive(Clone, PartialEq)]
pub enum StoreKind {
    Cells(Ty),
    RefCells(Ty),
    Allocations(Ty),
    Counts,
}

impl StoreKind {
    pub fn of(which: Intrinsic, types: &[Ty]) -> Option<StoreKind> {
        use Intrinsic as I;
        Some(match which {
            I::AllCells | I::AddCell => StoreKind::Cells(types[0].clone()),
            I::AllRefCells | I::AddRefCell => StoreKind::RefCells(types[0].clone()),
            I::AllAllocations | I::AddAllocation => StoreKind::Allocations(types[0].clone()),
            I::AllCounts | I::AddCounts => StoreKind::Counts,
            _ => return None,
        })
    }
}

#[derive(Clone)]
pub struct Store {
    kind: StoreKind,
    pub name: Name,
    pub entry: Type,
    /// Whether anything is added to it.
    pub grows: bool,
}

pub struct Static {
    pub name: Name,
    pub ty: Ty,
    /// The position of the function that gives its first value.
    pub first: usize,
}

impl Context<'_> {
    pub fn store(&mut self, kind: &StoreKind) -> &mut Store {
        if let Some(known) = self.stores.iter().position(|it| it.kind == *kind) {
            return &mut self.stores[known];
        }
        let with_number = |ty| Type::Tuple(vec![self.layouts.bils_type(ty), Type::Int]);
        let (name, entry) = match kind {
            StoreKind::Cells(ty) => (
                format!("{}_cells", ty.short_name()),
                self.layouts.bils_type(ty),
            ),
            StoreKind::RefCells(ty) => (format!("{}_cells", ty.short_name()), with_number(ty)),
            StoreKind::Allocations(ty) => (format!("{}_rcs", ty.short_name()), with_number(ty)),
            StoreKind::Counts => ("counts".into(), Type::Tuple(vec![Type::Int; 2])),
        };
        self.stores.push(Store {
            kind: kind.clone(),
            name: self.names.late(&name, "__all"),
            entry,
            grows: false,
        });
        self.stores.last_mut().expect("one was just added")
    }

    pub fn store_steps(&mut self) -> Vec<Step> {
        let mut steps = Vec::new();
        for store in self.stores.clone() {
            steps.push(Step {
                kind: StepKind::Ref(store.name, term::nil()),
                mark: self.mark(None, Role::Support, &rules::SHARED_CELL),
            });
        }
        steps
    }
}
