//! Programs that nest types, functions, patterns, loops and iterators of all sorts.
//!
//! Code is made for a wanted type from the variables in scope. The borrow checker is kept content by
//! hiding a variable, or making it read-only, while code that runs under a borrow of it is made.

mod expression;
mod item;
mod iterator;
mod pattern;
mod scalar;
mod statement;
mod ty;

use fastrand::Rng;

use ty::{Data, Ty};

pub fn program(rng: Rng) -> String {
    let mut generator = Generator {
        rng,
        integers: Vec::new(),
        data: Vec::new(),
        unfinished: None,
        constant: None,
        functions: Vec::new(),
        scope: Scope::default(),
        names: 0,
        marks: 0,
        depth: 0,
    };
    generator.file()
}

struct Generator {
    rng: Rng,
    /// The few integer types of this program, so that its variables often fit.
    integers: Vec<&'static str>,
    data: Vec<Data>,
    /// The type whose impls are being written, which code must not call yet.
    unfinished: Option<Ty>,
    /// The type of `FIXED`, if there is one.
    constant: Option<Ty>,
    functions: Vec<Function>,
    scope: Scope,
    names: usize,
    marks: usize,
    /// How many more levels the code may nest.
    depth: usize,
}

#[derive(Clone, Default)]
struct Scope {
    variables: Vec<Variable>,
    /// The labels of the loops around.
    loops: Vec<String>,
    may_omit_label: bool,
    /// What `return` takes, where it may be used.
    result: Option<Ty>,
}

#[derive(Clone)]
struct Variable {
    /// A name, or `(*name)`.
    place: String,
    ty: Ty,
    is_mutable: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Passing {
    Value,
    Shared,
    Mutable,
}

#[derive(Clone)]
struct Function {
    path: String,
    parameters: Vec<(Passing, Ty)>,
    result: Ty,
}

impl Generator {
    fn below(&mut self, bound: usize) -> usize {
        self.rng.u32(..bound as u32) as usize
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn pick_any<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        (!choices.is_empty()).then(|| self.pick(choices))
    }

    /// Some names are bils' keywords or those of the mapping's own bindings.
    fn name(&mut self) -> String {
        const AWKWARD: [&str; 12] = [
            "then", "fun", "rec", "fst", "snd", "not", "begin", "end", "with", "zero", "list",
            "x__prep",
        ];
        self.names += 1;
        match AWKWARD.get(self.names / 3) {
            Some(name) if self.names.is_multiple_of(3) && self.one_in(2) => (*name).to_owned(),
            _ => format!("v{}", self.names),
        }
    }

    /// The same value, but a new mark is printed once it has been evaluated.
    fn noted(&mut self, expression: String) -> String {
        self.marks += 1;
        format!("noted(\"{}\", {expression})", self.marks)
    }

    fn declare(&mut self, place: &str, ty: &Ty, is_mutable: bool) {
        self.scope
            .variables
            .retain(|variable| variable.place != place);
        self.scope.variables.push(Variable {
            place: place.to_owned(),
            ty: ty.clone(),
            is_mutable,
        });
    }

    /// Forgets what `make` declares or changes in the scope.
    fn scoped<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let (scope, depth) = (self.scope.clone(), self.depth);
        self.depth = depth.saturating_sub(1);
        let made = make(self);
        (self.scope, self.depth) = (scope, depth);
        made
    }

    fn read_only<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        self.scoped(|this| {
            this.scope
                .variables
                .iter_mut()
                .for_each(|variable| variable.is_mutable = false);
            make(this)
        })
    }

    fn without<T>(&mut self, root: &str, make: impl FnOnce(&mut Self) -> T) -> T {
        self.scoped(|this| {
            this.scope
                .variables
                .retain(|variable| variable.place != root);
            make(this)
        })
    }
}
