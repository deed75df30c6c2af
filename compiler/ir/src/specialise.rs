//! Partial evaluation: runs a program on unknown inputs, and keeps only the work that depends on them.
//!
//! Tuples, closures and cells exist only here for as long as it is known which one is meant. So calls are
//! inlined, cells become registers, tuples are split and constants are folded, all in one walk. A function
//! that calls itself last becomes a backward jump. For example:
//!
//! ```text
//! ref i = 0 in                                       0  i = go to 1 with(0)
//! let get () = !i in                                 1  more = less(i, n)
//! let rec loop () =                                  2  go to 5 unless(more)
//!   if get () < n then (i := get () + 2; loop ())    3  next = add(i, 2)
//! in loop (); (!i, 1)[0/2]                           4  i = go to 1 with(next)
//!                                                    5  return(i)
//! ```
//!
//! It is optimistic. It takes a loop to change nothing, a function not to recur and a cell to be always
//! known. Where that turns out false it notes a lesson and starts again: the loop, or else the program.

mod choice;
mod fold;
mod graph;
mod inline;
mod loops;
mod materialise;
mod signature;
mod state;
mod value;
mod writes;

use bils::Program;
use bils::code::{Code, Compute, Constant, FunctionId, Op, Operand};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use choice::Choices;
use graph::Graph;
use loops::Variance;
use signature::Signature;
use value::{CellId, Partial};
use writes::Writes;

/// The instructions that may be evaluated in all: a base, and a multiple of those in the program.
const BASE_STEPS: usize = 300_000;
const STEPS_PER_INSTRUCTION: usize = 100;

/// The program must be as it was lowered. It is given back if the work grows out of proportion.
pub(crate) fn specialise(source: &Program) -> Program {
    settle(Specialiser::new(source))
}

/// The same, with [choices](choice) between closures. Those give a register values of several types, which a proof cannot take.
pub(crate) fn specialise_with_choices(source: &Program) -> Program {
    let mut specialiser = Specialiser::new(source);
    let indices = [0, 1].map(|index| specialiser.constant(Constant::Int(index.into())));
    specialiser.graph.choices = Some(Choices {
        indices,
        escaping: FxHashSet::default(),
    });
    settle(specialiser)
}

fn settle(mut specialiser: Specialiser) -> Program {
    loop {
        match specialiser.attempt() {
            Ok(program) if specialiser.lessons.are_settled() => return program,
            Ok(_) => {}
            Err(TooLarge) => return specialiser.source.clone(),
        }
    }
}

struct TooLarge;

type Result<T> = std::result::Result<T, TooLarge>;

/// Numbers its items in the order of their first insertion.
type Interner<T> = IndexSet<T, FxBuildHasher>;

/// One inlined copy of a function, or a cell in one. It has the same number in every attempt.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Context(u32);

#[derive(PartialEq, Eq, Hash)]
enum Derivation {
    /// The body of a residual function.
    Root(FunctionId),
    /// The callee of the instruction at an index.
    Call(Context, usize, FunctionId),
    /// A local function that any number of tail calls lead to.
    Local(Context, FunctionId),
    /// The cell that the instruction at an index makes.
    NewCell(Context, usize),
    /// A cell that a residual function is handed, by its number in the signature.
    Parameter(FunctionId, usize),
}

/// What earlier attempts have shown.
#[derive(Default)]
struct Lessons {
    /// The cells that must exist at run time.
    escaping: FxHashSet<CellId>,
    /// A callee's name for a cell, and its caller's.
    aliases: FxHashSet<(CellId, CellId)>,
    recursive: FxHashSet<FunctionId>,
    loops: FxHashMap<Context, Variance>,
    /// Whether the current attempt has assumed something that it then found false.
    is_refuted: bool,
}

impl Lessons {
    /// Ends an attempt, and says whether its program stands.
    fn are_settled(&mut self) -> bool {
        loop {
            let count = self.escaping.len();
            for (inner, outer) in &self.aliases {
                if self.escaping.contains(inner) {
                    self.escaping.insert(*outer);
                }
            }
            if self.escaping.len() == count {
                return !std::mem::take(&mut self.is_refuted);
            }
            self.is_refuted = true;
        }
    }
}

struct Specialiser<'a> {
    source: &'a Program,
    writes: Writes,
    names_itself: Vec<bool>,
    /// The source's constants.
    given: Vec<Partial>,
    /// The residual program's constants.
    constants: Interner<Constant>,
    /// A constant head and a tail, for each list that is being written out.
    literals: Interner<(u32, Option<usize>)>,
    /// Of each residual function, by its number.
    signatures: Interner<Signature>,
    contexts: Interner<Derivation>,
    cell_names: FxHashMap<CellId, bils::Name>,
    lessons: Lessons,
    /// Where each function was first inlined in this attempt, and how many instructions that took.
    first_copies: FxHashMap<FunctionId, (Context, usize)>,
    /// The functions that are being inlined, the innermost last.
    stack: Vec<FunctionId>,
    /// Those of them that were called, each with the callback that it was given.
    calls: Vec<(FunctionId, Option<FunctionId>)>,
    /// The residual function that is being built.
    graph: Graph,
    steps_left: usize,
}

impl<'a> Specialiser<'a> {
    fn new(source: &'a Program) -> Self {
        let mut specialiser = Specialiser {
            source,
            writes: Writes::new(source),
            names_itself: source.functions.iter().map(Code::names_itself).collect(),
            given: Vec::new(),
            constants: Interner::default(),
            literals: Interner::default(),
            signatures: Interner::from_iter([Signature::of_whole_program()]),
            contexts: Interner::default(),
            cell_names: FxHashMap::default(),
            lessons: Lessons::default(),
            first_copies: FxHashMap::default(),
            stack: Vec::new(),
            calls: Vec::new(),
            graph: Graph::new(None),
            steps_left: BASE_STEPS + STEPS_PER_INSTRUCTION * source.ops().count(),
        };
        for constant in &source.constants {
            let value = match constant {
                Constant::Function(function) => Partial::closure(*function, Vec::new()),
                _ => Partial::Dynamic(specialiser.constant(constant.clone())),
            };
            specialiser.given.push(value);
        }
        specialiser
    }

    /// Builds each residual function that the whole program comes to name. The others stay empty.
    fn attempt(&mut self) -> Result<Program> {
        self.first_copies.clear();
        let mut functions: Vec<Code> = Vec::new();
        let mut pending = vec![FunctionId(0)];
        let mut seen_constants = FxHashSet::default();
        while let Some(function) = pending.pop() {
            functions.resize_with(self.signatures.len(), Code::default);
            if functions[function.0 as usize].ops.is_empty() {
                let code = self.residual_function(function)?;
                pending.extend(self.functions_named(&code, &mut seen_constants));
                functions[function.0 as usize] = code;
            }
        }
        functions.resize_with(self.signatures.len(), Code::default);
        Ok(Program {
            functions,
            constants: self.constants.iter().cloned().collect(),
            meaning: self.source.meaning.clone(),
        })
    }

    fn functions_named(&self, code: &Code, seen_constants: &mut FxHashSet<u32>) -> Vec<FunctionId> {
        let (mut functions, mut constants) = (Vec::new(), Vec::new());
        for op in &code.ops {
            if let Op::Let(_, Compute::Closure(function, _)) = op {
                functions.push(*function);
            }
            constants.extend(op.operands().into_iter().filter_map(Operand::constant));
        }
        while let Some(index) = constants.pop() {
            match &self.constants[index as usize] {
                _ if !seen_constants.insert(index) => {}
                Constant::Function(function) => functions.push(*function),
                Constant::Tuple(parts) | Constant::List(parts) => constants.extend(parts),
                Constant::Unit | Constant::Bool(_) | Constant::Int(_) => {}
            }
        }
        functions
    }

    fn constant(&mut self, constant: Constant) -> Operand {
        Operand::Constant(self.constants.insert_full(constant).0 as u32)
    }

    fn context(&mut self, derivation: Derivation) -> Context {
        Context(self.contexts.insert_full(derivation).0 as u32)
    }

    fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(TooLarge)?;
        Ok(())
    }
}
