//! Writes and borrows of a named field behind a `&mut`, which take a short line for each step.
//!
//! ```text
//! let old = self__r_get () in
//! let at = old[1/3] in
//! let x = add_i32 (at[0/2] (* x *), 1) in
//! let at_2 = at[0/2 := x] in
//! self__r_set (old[1/3 := at_2])
//! ```

use bils::{Binder, Expr, Name, StepKind};

use super::Lowering;
use super::place::{Path, Place};
use crate::{rules, term};

/// The target of a `&mut`, and the fields and elements that lead from it to the place. Nothing unless a field has a name.
fn route(mut place: &Place) -> Option<(Place, Vec<Path>)> {
    let mut paths = Vec::new();
    while let Place::Within(base, path) = place {
        match path {
            Path::Part { arity: 1, .. } => {}
            Path::Part { .. } | Path::Element { .. } => paths.insert(0, path.clone()),
            _ => return None,
        }
        place = base;
    }
    let is_field =
        matches!(place, Place::Behind(_)) && paths.iter().any(|path| field_name(path).is_some());
    is_field.then(|| (place.clone(), paths))
}

fn field_name(path: &Path) -> Option<&Name> {
    match path {
        Path::Part { name, .. } => name.as_ref(),
        _ => None,
    }
}

fn stem(path: &Path) -> &str {
    match field_name(path) {
        Some(name) if !name.starts_with(|first: char| first.is_ascii_digit()) => name,
        _ => "part",
    }
}

impl Lowering<'_, '_> {
    /// Writes what `compute` makes, given the place to read. That must be quiet, so it cannot change what is read before it.
    pub(super) fn assign(
        &mut self,
        place: Place,
        compute: impl FnOnce(&mut Self, Place) -> Expr,
    ) -> Expr {
        let Some((target, paths)) = route(&place) else {
            let value = compute(self, place.clone());
            return self.write(place, value);
        };
        let (mut wholes, mut inner, mut name) = (Vec::new(), target.clone(), "old");
        for path in &paths {
            let mut whole = self.read(inner);
            whole.mark.comment = None;
            let whole = self.stated(name, whole);
            (inner, name) = (Place::Value(whole.clone()).within(path.clone()), stem(path));
            wholes.push(whole);
        }
        let mut value = compute(self, inner);
        for (whole, mut path) in wholes.into_iter().zip(paths).rev() {
            if !term::is_atomic(&value) {
                value = self.stated(stem(&path), value);
                if let Path::Part { name, .. } = &mut path {
                    *name = None;
                }
            }
            value = self.replaced(Place::Value(whole), path, value);
        }
        self.write(target, value)
    }

    fn stated(&mut self, name: &str, value: Expr) -> Expr {
        let (value, name) = (self.opened(value), self.names.fresh(name));
        self.step(StepKind::Let(term::binder(&name), value));
        self.link_last_step(&rules::ASSIGNMENT);
        term::var(&name)
    }

    /// A getter and a setter that are named for the field, if the user borrows one behind a `&mut`.
    pub(super) fn borrow_field(&mut self, place: &Place) -> Option<Expr> {
        let is_users = self.span.is_some();
        if !is_users {
            return None;
        }
        let (_, paths) = route(place)?;
        let new = self.names.reusable("new");
        let mut get = self.read(place.clone());
        get.mark.comment = None;
        let set = self.closed(|this| this.assign(place.clone(), |_, _| term::var(&new)));
        let pair = term::pack(vec![
            term::fun(Binder::Unit, get),
            term::fun(term::binder(&new), set),
        ]);
        Some(self.unpacked(stem(paths.last()?), pair))
    }
}
