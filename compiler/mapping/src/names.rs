//! Gives every binder a name of its own, as near as may be to the one that the user wrote.

use std::rc::Rc;

use bils::Name;
use bils::helper::{Helper, ZERO};
use rustc_hash::FxHashMap;

/// For each name that is taken, the last number that was tried after it.
type Taken = FxHashMap<Name, usize>;

const LATE_ROLES: [&str; 3] = ["__all", "__static", "__str"];

#[derive(Default)]
pub struct Names {
    outer: Rc<Taken>,
    own: Taken,
    reusable: FxHashMap<&'static str, Name>,
}

impl Names {
    /// Closes this scope. Each scope made from the result avoids its names, but not those of its siblings.
    pub fn into_outer(self) -> Names {
        let mut all = Rc::unwrap_or_clone(self.outer);
        all.extend(self.own);
        Names {
            outer: Rc::new(all),
            ..Names::default()
        }
    }

    pub fn sibling(&self) -> Names {
        Names {
            outer: self.outer.clone(),
            ..Names::default()
        }
    }

    /// The same name each time, for a binder whose scope never holds a use of an outer one.
    pub fn reusable(&mut self, wanted: &'static str) -> Name {
        let name = self
            .reusable
            .get(wanted)
            .cloned()
            .unwrap_or_else(|| self.fresh(wanted));
        self.reusable.insert(wanted, name.clone());
        name
    }

    pub fn fresh(&mut self, wanted: &str) -> Name {
        let mut stem = spelling(wanted);
        while let Some(role) = LATE_ROLES.iter().find(|role| stem.contains(**role)) {
            stem = stem.replace(role, &role[1..]);
        }
        self.numbered(stem.into())
    }

    /// A name for the top of the wrapper, once scopes have been made from this one. No other name has such a `role`.
    pub fn late(&mut self, wanted: &str, role: &str) -> Name {
        debug_assert!(LATE_ROLES.contains(&role));
        self.numbered((spelling(wanted) + role).into())
    }

    fn numbered(&mut self, stem: Name) -> Name {
        let mut number = self
            .own
            .get(&stem)
            .or(self.outer.get(&stem))
            .copied()
            .unwrap_or(1);
        let mut name = stem.clone();
        while self.own.contains_key(&name) || self.outer.contains_key(&name) {
            number += 1;
            name = format!("{stem}_{number}").into();
        }
        self.own.insert(name.clone(), 1);
        self.own.insert(stem, number);
        name
    }
}

/// bils names are ASCII and start with a letter. Keywords and the helpers' names are not free.
fn spelling(wanted: &str) -> String {
    let mut name = String::new();
    for character in wanted.trim_start_matches('_').chars() {
        match character {
            'a'..='z' | 'A'..='Z' | '0'..='9' | '_' => name.push(character),
            _ => name.push_str(&format!("u{:x}", u32::from(character))),
        }
    }
    let is_helper =
        |name: &str| Helper::named(name).is_some() || Helper::named(&format!("{name}_2")).is_some();
    if !name.starts_with(|first: char| first.is_ascii_alphabetic()) || is_helper(&name) {
        name.insert_str(0, "my_");
    } else if bils::KEYWORDS.contains(&name.as_str()) || name == ZERO {
        name.push('_');
    }
    name
}
