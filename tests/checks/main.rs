//! The trust tests. `docs/testing.md` says what each shows and how to run it for longer.
#![cfg(test)]

mod boundary;
mod cases;
mod conditions;
mod files;
mod foreign;
mod generated;
mod generics;
mod language;
mod laws;
mod library;
mod lockstep;
mod machine;
mod modular;
mod mutants;
mod pairs;
mod probes;
mod search;
mod types;

use api::Ints;

/// The interpreter allocates much, and this is what the command has too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The modes that rustc has a build for.
const MODES: [Ints; 2] = [Ints::Checked, Ints::Wrapping];
