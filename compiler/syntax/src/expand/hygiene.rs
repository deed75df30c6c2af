//! What is in scope by the order of the text: macros, variables and labels. It renames the variables and labels
//! that would capture a name once the text has lost its hygiene.
//!
//! Each expansion puts a *mark* on the tokens of its macro's body, and a token's [`Context`] is its stack of marks.
//! A name refers to the nearest binding with the same context. When the search passes the definition of the macro
//! that put the top mark, that mark comes off, so a macro sees the variables around its definition. Each namesake that
//! the search passes over would win in plain text, and gets a fresh name.
//!
//! ```text
//! let x = 1;                              let x = 1;
//! macro_rules! get { () => { x } }
//! let x = 2;                              let x_1 = 2;
//! get!() + x                              x + x_1
//! ```
//!
//! The `x` from `get!` has a mark, so it passes over the second binding. It loses the mark at the definition, and finds the first.

use std::collections::HashMap;
use std::rc::Rc;

use super::rules::Macro;
use super::token::Context;
use crate::Name;

#[derive(Clone, Copy)]
pub(super) struct BindingId(pub usize);

pub(super) struct Binding {
    pub name: Name,
    /// The function around it. Fresh names are numbered within that, so an edit elsewhere leaves them alone.
    pub function: usize,
    pub needs_fresh_name: bool,
}

#[derive(Clone)]
enum Rib {
    Macro(Rc<Macro>),
    Binding(BindingId, Context),
    /// A function or a constant of a block, which hides the variables outside whatever their context.
    Item(Name),
}

#[derive(Default)]
pub(super) struct Scopes {
    ribs: Vec<Rib>,
    /// The positions of the ribs that have each name, and of those that are macros. A search looks at no others.
    named: HashMap<Name, Vec<usize>>,
    macros: Vec<usize>,
    pub bindings: Vec<Binding>,
    /// For each context after the root, the one below its top mark and the number of the macro that put that.
    marks: Vec<(Context, usize)>,
    /// Where the ribs of the current pattern, or list of parameters, start.
    pattern_start: usize,
    function: usize,
}

impl Scopes {
    pub fn start_item(&mut self) {
        if !self.ribs.iter().any(|rib| matches!(rib, Rib::Binding(..))) {
            self.function += 1;
        }
    }

    /// What `leave` takes.
    pub fn enter(&self) -> usize {
        self.ribs.len()
    }

    pub fn leave(&mut self, entered: usize) {
        for rib in self.ribs.drain(entered.min(self.ribs.len())..) {
            let positions = match &rib {
                Rib::Macro(_) => Some(&mut self.macros),
                Rib::Binding(id, _) => self.named.get_mut(&self.bindings[id.0].name),
                Rib::Item(name) => self.named.get_mut(name),
            };
            positions.and_then(Vec::pop);
        }
    }

    fn push_named(&mut self, name: Name, rib: Rib) {
        self.named.entry(name).or_default().push(self.ribs.len());
        self.ribs.push(rib);
    }

    pub fn start_pattern(&mut self) {
        self.pattern_start = self.ribs.len();
    }

    pub fn define_macro(&mut self, definition: Rc<Macro>) {
        self.macros.push(self.ribs.len());
        self.ribs.push(Rib::Macro(definition));
    }

    pub fn define_item(&mut self, name: Name) {
        self.push_named(name.clone(), Rib::Item(name));
    }

    pub fn find_macro(&self, name: &str) -> Option<Rc<Macro>> {
        self.macros
            .iter()
            .rev()
            .find_map(|at| match &self.ribs[*at] {
                Rib::Macro(definition) if *definition.name == *name => Some(definition.clone()),
                _ => None,
            })
    }

    /// Marks contexts for one expansion of a macro.
    pub fn marker(&mut self, definition: &Macro) -> impl FnMut(Context) -> Context {
        let (mut marked, number) = (HashMap::new(), definition.number);
        move |context| {
            *marked.entry(context).or_insert_with(|| {
                self.marks.push((context, number));
                Context(self.marks.len())
            })
        }
    }

    /// The number of the macro that put the top mark.
    pub fn writer(&self, context: Context) -> Option<usize> {
        Some(self.marks.get(context.0.checked_sub(1)?)?.1)
    }

    /// A label's name starts with its `'`.
    pub fn bind(&mut self, name: Name, context: Context) -> BindingId {
        let mut needs_fresh_name = false;
        for rib in self.ribs.get(self.pattern_start..).unwrap_or_default() {
            if let Rib::Binding(id, own) = rib
                && self.bindings[id.0].name == name
            {
                // The cases of an or-pattern bind the same variable.
                if *own == context {
                    return *id;
                }
                needs_fresh_name = true;
            }
        }
        let id = BindingId(self.bindings.len());
        self.bindings.push(Binding {
            name: name.clone(),
            function: self.function,
            needs_fresh_name,
        });
        self.push_named(name, Rib::Binding(id, context));
        id
    }

    /// None if the name is an item's.
    pub fn resolve(&mut self, name: &str, mut context: Context) -> Option<BindingId> {
        let mut macros = self.macros.iter().rev().peekable();
        for position in self.named.get(name)?.iter().rev() {
            while let Some(passed) = macros.next_if(|it| *it > position) {
                if let Rib::Macro(definition) = &self.ribs[*passed]
                    && self.writer(context) == Some(definition.number)
                {
                    context = self.marks[context.0 - 1].0;
                }
            }
            let Rib::Binding(id, own) = self.ribs[*position] else {
                return None;
            };
            if own == context {
                return Some(id);
            }
            self.bindings[id.0].needs_fresh_name = true;
        }
        None
    }
}
