//! One Rust program, run on the same inputs by the bils interpreter and by rustc's build.

use std::sync::atomic::{AtomicUsize, Ordering};

use api::{Edition, Ints, OutcomeKind, Side, Source, Sources};
use bils::run::{Halt, Play, play};
use bils::{Expr, Move, Program, Value};
use mapping::{Boundary, Input, RustSource, Shape, Translation};
use rust2bils_core::witness::{self, Context, SideModule};

use crate::machine;
use crate::native::{self, Module};
use crate::sample::Sampler;

const FUEL: u64 = 3_000_000;
/// How many ways to answer what std leaves open are tried before rustc's outcome counts as another.
const MAX_READINGS: usize = 2_000;
const PROGRAMS_PER_BUILD: usize = 250;

/// How many there have been, which gives each a module of its own.
static TRIALS: AtomicUsize = AtomicUsize::new(0);

pub struct Trial {
    name: String,
    sources: Sources,
    translation: Translation<Expr>,
    program: Program,
    module: SideModule,
    runs: Vec<Run>,
    /// Inputs on which the interpreter did not come to an end, and which rustc's build is spared.
    pub unfinished: usize,
}

struct Run {
    script: Vec<Move>,
    outcome: String,
    driver: Vec<String>,
}

impl Trial {
    /// Also holds the bils to its type checker, and its printed text to its tree.
    pub fn new(name: &str, text: &str, ints: Ints) -> Result<Trial, String> {
        let name = format!("{name} ({})", ints.name());
        let mode = if ints == Ints::Wrapping {
            mapping::Ints::Wrapping
        } else {
            mapping::Ints::Checked
        };
        let build = front::Build {
            debug_assertions: ints != Ints::Wrapping,
            ..front::Build::default()
        };
        let code = front::expand(text, build)
            .map_err(|(error, _)| format!("{name}: refused: {}", error.message))?;
        let code = std::rc::Rc::new(code);
        let side = RustSource {
            code: &code,
            entry: None,
            edition: None,
            assumptions: &[],
        };
        let translated = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            mapping::translate_side(side, mode)
        }));
        let translation = translated
            .map_err(|_| format!("{name}: the compiler panics"))?
            .map_err(|problems| {
                let first = code.map.locate_error(problems[0].diagnostic.clone());
                let line = api::Place::new(text, first.span.start, first.span.end).line;
                format!("{name}: refused at line {line}: {}", first.message)
            })?;
        // A side may leave a part of its type open, which a pair writes out.
        let written = || {
            mapping::translate_pair(Input::Rust(side), Input::Rust(side), mode)
                .ok()?
                .bils
                .ty
        };
        bils::check_expr(&translation.bils, None)
            .or_else(|_| bils::check_expr(&translation.bils, written().as_ref()))
            .map_err(|error| format!("{name}: ill-typed bils: {}", error.message))?;
        let reread = bils::parse_expr(&bils::print_expr(&translation.bils).text, 0);
        if !reread.is_ok_and(|parsed| parsed.tree == translation.bils) {
            return Err(format!(
                "{name}: the printed bils does not parse back to its tree"
            ));
        }
        let sources = Sources {
            left: Source::rust(text),
            right: Source::default(),
            ints,
            ..Sources::default()
        };
        let module = format!("m{}", TRIALS.fetch_add(1, Ordering::Relaxed));
        let module = SideModule::new(&Context::new(&sources, &translation), Side::Left, &module);
        Ok(Trial {
            module: module.expect("the side is Rust"),
            name,
            sources,
            program: Program::with_meaning(&translation.bils, &translation.meaning),
            translation,
            runs: Vec::new(),
            unfinished: 0,
        })
    }

    pub fn boundary(&self) -> &Boundary {
        &self.translation.boundary
    }

    pub fn calls_c(&self) -> bool {
        self.boundary()
            .parameters
            .iter()
            .any(|parameter| parameter.name == front::C_PARAMETER)
    }

    /// Whether the entry is an abstract type, which only a witness' program can call.
    pub fn has_client(&self) -> bool {
        self.translation.client.is_some()
    }

    pub fn has_open_choices(&self) -> bool {
        !self.translation.open_choices.is_empty()
    }

    pub fn has_the_bils_of(&self, other: &Trial) -> bool {
        self.translation.bils == other.translation.bils
    }

    pub fn add_samples(&mut self, seed: u64, count: usize) {
        let mut sampler = Sampler::new(seed);
        let scripts: Vec<_> = (0..count)
            .map(|_| sampler.script(self.boundary(), &self.program, FUEL))
            .collect();
        scripts
            .into_iter()
            .for_each(|script| drop(self.add_script(script)));
    }

    /// Adds a run with arguments in Rust, and says what the interpreter does if it comes to an end.
    pub fn add_arguments(&mut self, arguments: &[String]) -> Result<Option<String>, String> {
        let argument = witness::read_arguments(self.boundary(), arguments)?;
        Ok(self.add_script(vec![Move::Call {
            function: 0,
            argument,
        }]))
    }

    pub fn add_values(&mut self, mut values: Vec<Value>) {
        values.extend(self.boundary().spare_input.then(|| Value::Int(0.into())));
        self.add_script(vec![Move::Call {
            function: 0,
            argument: witness::pack(values),
        }]);
    }

    fn add_script(&mut self, script: Vec<Move>) -> Option<String> {
        if let Some(run) = self.runs.iter().find(|run| run.script == script) {
            return Some(run.outcome.clone());
        }
        // rustc's build would follow a pointer that is null or out of bounds.
        if !self.boundary().pointers.is_empty() && self.any_reading(&script, is_unspecified) {
            return None;
        }
        let Some((outcome, driver)) =
            self.rehearse(&script, &play(&self.program, &script, &[], FUEL))
        else {
            self.unfinished += 1;
            return None;
        };
        self.runs.push(Run {
            script,
            outcome: outcome.clone(),
            driver,
        });
        Some(outcome)
    }

    fn rehearse(&self, script: &[Move], play: &Play) -> Option<(String, Vec<String>)> {
        let context = Context::new(&self.sources, &self.translation);
        let (outcome, driver) = witness::rehearse(&context, Side::Left, &self.module, script, play);
        match outcome.kind {
            OutcomeKind::Panics => Some((
                format!("{}panics", outcome.text.split("panics").next()?),
                driver,
            )),
            OutcomeKind::Returns | OutcomeKind::Calls => Some((outcome.text, driver)),
            OutcomeKind::Diverges if outcome.text.contains("rejects") => {
                Some((outcome.text, driver))
            }
            OutcomeKind::Diverges | OutcomeKind::Undefined | OutcomeKind::Unfinished => None,
        }
    }

    /// How many runs return, and how many there are.
    pub fn tally(&self) -> (usize, usize) {
        (
            self.runs
                .iter()
                .filter(|run| !run.outcome.ends_with("panics"))
                .count(),
            self.runs.len(),
        )
    }

    /// How the simplifier or the fast machine departs from the interpreter on these runs.
    pub fn departure(&self) -> Option<String> {
        let scripts: Vec<_> = self.runs.iter().map(|run| run.script.as_slice()).collect();
        let departure = machine::departure(&self.program, &scripts)?;
        Some(format!("{}: {departure}", self.name))
    }

    /// What the fast machine spends on a run that returns, with arguments in Rust.
    pub fn fuel_for(&self, arguments: &[String]) -> u64 {
        let argument = witness::read_arguments(self.boundary(), arguments);
        let call = Move::Call {
            function: 0,
            argument: argument.expect("the arguments fit"),
        };
        machine::fuel(&self.program, call)
    }

    pub fn open_choices(&self) -> &[String] {
        &self.translation.open_choices
    }

    /// Whether some run comes to a point after which the library lets std do anything.
    pub fn reaches_unspecified(&self) -> bool {
        let mut scripts = self.runs.iter().map(|run| &run.script);
        scripts.any(|script| self.any_reading(script, is_unspecified))
    }

    /// Whether some answers to what std leaves open give this outcome.
    fn allows(&self, script: &[Move], wanted: &str) -> bool {
        self.any_reading(script, |play| {
            let outcome = self.rehearse(script, play);
            is_unspecified(play) || outcome.is_some_and(|(outcome, _)| outcome == wanted)
        })
    }

    /// Tries the answers to the open choices, those with the fewest `true`s first.
    fn any_reading(&self, script: &[Move], test: impl Fn(&Play) -> bool) -> bool {
        let mut pending = std::collections::VecDeque::from([Vec::new()]);
        for _ in 0..MAX_READINGS {
            let Some(choices) = pending.pop_front() else {
                break;
            };
            let play = play(&self.program, script, &choices, FUEL);
            if test(&play) {
                return true;
            }
            for position in choices.len()..play.choices_made {
                let mut longer = choices.clone();
                longer.resize(position, false);
                longer.push(true);
                pending.push_back(longer);
            }
        }
        false
    }

    fn arguments(&self, run: &Run) -> Vec<String> {
        let values = witness::unpack(run.script[0].value(), self.boundary().input_count());
        witness::show_arguments(self.boundary(), values)
    }

    /// The first run whose arguments, as they are told, do not read back as an input that is told the same.
    pub fn misread_arguments(&self) -> Option<String> {
        let boundary = self.boundary();
        self.runs.iter().find_map(|run| {
            let told = self.arguments(run);
            let again = witness::read_arguments(boundary, &told).map(|argument| {
                witness::show_arguments(
                    boundary,
                    witness::unpack(&argument, boundary.input_count()),
                )
            });
            (again.as_ref() != Ok(&told))
                .then(|| format!("{}: {told:?} reads as {again:?}", self.name))
        })
    }

    /// Constant arguments go in a table, which rustc builds far faster than a driver for each.
    fn module(&self) -> Module<'_> {
        let Boundary {
            parameters,
            result,
            samples,
            ..
        } = self.boundary();
        let is_tabular = samples.is_empty()
            && self.boundary().pools.is_empty()
            && self.boundary().pointers.is_empty()
            && !result.any(&Shape::is_cell)
            && parameters
                .iter()
                .all(|parameter| is_constant(&parameter.shape))
            && self.runs.iter().all(|run| run.script.len() == 1)
            && !self
                .runs
                .iter()
                .flat_map(|run| self.arguments(run))
                .any(|it| is_brief(&it));
        let runs = if is_tabular {
            let row = |parts: Vec<String>| {
                format!(
                    "({})",
                    parts
                        .into_iter()
                        .map(|part| part + ", ")
                        .collect::<String>()
                )
            };
            let types = row(parameters
                .iter()
                .map(|it| witness::type_text(&it.shape, Side::Left))
                .collect());
            let names = row((0..parameters.len())
                .map(|index| format!("given{index}"))
                .collect());
            let rows: Vec<_> = self
                .runs
                .iter()
                .map(|run| row(self.arguments(run)))
                .collect();
            format!(
                "const ROWS: &[{types}] = &[{}];\nfor &{names} in ROWS {{ crate::attempt(&|| {{\n\
                 let result = {}{names};\ncrate::tell(format!(\"returns {{}}\", {}));\n}}); }}\n",
                rows.join(", "),
                self.module.entry,
                witness::printer(Side::Left, result, "result"),
            )
        } else {
            self.runs
                .iter()
                .map(|run| format!("crate::attempt(&|| {{\n{}\n}});\n", run.driver.join("\n")))
                .collect()
        };
        Module {
            side: &self.module,
            runs,
            count: self.runs.len(),
        }
    }

    fn first_disagreement(&self, natives: &[String]) -> Option<String> {
        let differs = |(run, native): &(&Run, &String)| {
            run.outcome != **native && !self.allows(&run.script, native)
        };
        let (run, native) = self.runs.iter().zip(natives).find(differs)?;
        let arguments = self.arguments(run).join(", ");
        Some(format!(
            "{}: on ({arguments}) bils {} but rustc's build {native}",
            self.name, run.outcome
        ))
    }
}

/// A run is kept only if it is defined when each choice is `false`, so a choice has led here.
fn is_unspecified(play: &Play) -> bool {
    play.halt.as_ref().is_some_and(Halt::is_undefined)
}

/// A long argument is written as a call that builds it, and no constant may hold that.
fn is_brief(argument: &str) -> bool {
    ["Vec::", "vec!", ".repeat(", ".concat("]
        .iter()
        .any(|call| argument.contains(call))
}

fn is_constant(shape: &Shape) -> bool {
    match shape {
        Shape::Int(_) | Shape::Float(_) | Shape::Bool | Shape::Char | Shape::Str => true,
        Shape::Tuple(parts) => parts.iter().all(is_constant),
        Shape::Array(inner, _) | Shape::Slice(inner) | Shape::Ref(inner) => is_constant(inner),
        Shape::Data(data)
            if matches!(
                data.lang,
                Some(front::LangType::Option | front::LangType::Result)
            ) =>
        {
            data.arguments.iter().all(is_constant)
        }
        _ => false,
    }
}

/// The first input of each trial on which rustc's build does something else than the interpreter did.
pub fn disagreements(trials: &[Trial]) -> Vec<String> {
    let mut faults: Vec<_> = trials.iter().filter_map(Trial::departure).collect();
    let builds =
        [Ints::Checked, Ints::Wrapping].map(|ints| Edition::ALL.map(|edition| (ints, edition)));
    for (ints, edition) in builds.into_iter().flatten() {
        let trials: Vec<_> = trials
            .iter()
            .filter(|trial| trial.sources.ints == ints && trial.module.edition == edition)
            .collect();
        for batch in trials.chunks(PROGRAMS_PER_BUILD) {
            let modules: Vec<_> = batch.iter().map(|trial| trial.module()).collect();
            for (trial, natives) in batch.iter().zip(native::outcomes(&modules, ints, edition)) {
                faults.extend(match natives {
                    Ok(natives) if natives.len() == trial.runs.len() => {
                        trial.first_disagreement(&natives)
                    }
                    Ok(_) => Some(format!("{}: rustc's build ends early", trial.name)),
                    Err(error) => Some(format!("{}: {error}", trial.name)),
                });
            }
        }
    }
    faults
}
