//! What each name is bound to, for the passes that walk a tree.

use std::collections::HashMap;

use crate::Name;

struct Binding<T> {
    name: Name,
    meaning: T,
    /// The binding of the same name that this one hides.
    hidden: Option<usize>,
}

pub(crate) struct Scopes<T> {
    bindings: Vec<Binding<T>>,
    latest: HashMap<Name, usize>,
}

impl<T> Default for Scopes<T> {
    fn default() -> Self {
        Scopes {
            bindings: Vec::new(),
            latest: HashMap::default(),
        }
    }
}

impl<T: Copy> Scopes<T> {
    pub fn bind(&mut self, name: &Name, meaning: T) {
        let hidden = self.latest.insert(name.clone(), self.bindings.len());
        self.bindings.push(Binding {
            name: name.clone(),
            meaning,
            hidden,
        });
    }

    pub fn get(&self, name: &str) -> Option<T> {
        self.latest
            .get(name)
            .map(|index| self.bindings[*index].meaning)
    }

    pub fn count(&self) -> usize {
        self.bindings.len()
    }

    /// Forgets all but the first `count` bindings.
    pub fn truncate(&mut self, count: usize) {
        for Binding { name, hidden, .. } in self.bindings.drain(count..).rev() {
            match hidden {
                Some(index) => self.latest.insert(name, index),
                None => self.latest.remove(&name),
            };
        }
    }
}
