//! The supported library against std. `docs/testing.md` describes the case files.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use api::Ints;
use bils::Value;
use front::ty::{Head, Ty};
use mapping::Shape;
use trust::pairs::entries;
use trust::sample::{edges, float_edges};
use trust::trial::{Trial, disagreements};
use trust::{chains, expect_no_faults, is_selected, seeds};

/// `log(x)` gives `x`, and adds it to a digest that is part of the result.
const LOGGING: &str = "let digest = std::cell::Cell::new(0u32); \
    let log = |x: i8| { digest.set(digest.get().wrapping_mul(259).wrapping_add(x as u8 as u32 + 1)); x };";

/// How much the library may leave open in a case.
#[derive(Clone, Copy, PartialEq)]
enum Expect {
    /// Nothing: the bils has no open choice.
    Exact,
    /// It lists the outcomes that std may give.
    Listed,
    /// On some input it lets std do anything.
    Open,
    /// Any of those.
    Any,
}

struct Case {
    name: String,
    items: String,
    parameters: String,
    body: String,
    modes: &'static [Ints],
    expect: Expect,
}

impl Case {
    fn text(&self, result: &str) -> String {
        let body = match self.body.contains("log") && !self.body.contains("ilog") {
            true => format!(
                "{LOGGING} let result = {{ {} }}; (result, digest.get())",
                self.body
            ),
            false => self.body.clone(),
        };
        let signature = format!("({}) -> {result}", self.parameters).replace('&', "&'static ");
        format!("fn case{signature} {{ {body} }}\n{}", self.items)
    }

    /// A program that reaches the case without naming its result's type.
    fn probe(&self) -> String {
        format!("fn probe() {{ let _ = case; }} {}", self.text("impl Sized"))
    }

    /// The type that the front end infers, which rustc then checks.
    fn result_type(&self) -> Result<String, String> {
        let program =
            front::Source::parse(&self.probe(), None).and_then(|source| source.program(None));
        let program = program.map_err(|errors| format!("{}: {}", self.name, errors[0].message))?;
        Ok(type_text(&program, &program.functions[1].body.result))
    }

    fn trial(&self, ints: Ints) -> Result<Trial, String> {
        let mut trial = Trial::new(&self.name, &self.text(&self.result_type()?), ints)?;
        edge_combinations(&trial)
            .into_iter()
            .for_each(|values| trial.add_values(values));
        trial.add_samples(1, 40);
        let fault = match self.expect {
            _ if trial.tally().0 == 0 && !self.body.contains("panics") => "no run returns".into(),
            Expect::Exact if !trial.open_choices().is_empty() => {
                format!("it leaves open {}", trial.open_choices().join("; "))
            }
            Expect::Listed if trial.reaches_unspecified() => "a run is unspecified".into(),
            Expect::Open if !trial.reaches_unspecified() => "no run is unspecified".into(),
            _ => return Ok(trial),
        };
        Err(format!("{}: {fault}", self.name))
    }
}

fn type_text(program: &front::Program, ty: &Ty) -> String {
    let parts: Vec<_> = ty
        .arguments()
        .iter()
        .map(|part| type_text(program, part))
        .collect();
    match ty.head() {
        Head::Tuple => format!(
            "({})",
            parts
                .iter()
                .map(|part| format!("{part},"))
                .collect::<String>()
        ),
        Head::Array => format!("[{}]", parts.join("; ")),
        Head::Slice => format!("[{}]", parts[0]),
        Head::Ref(false) => format!("&{}", parts[0]),
        Head::Data(_, name) if program.data[ty].in_library && &**name != "str" => {
            format!(
                "std::{}::{name}<{}>",
                program.data[ty].path[0],
                parts.join(", ")
            )
        }
        _ => ty.to_string(),
    }
}

/// Every combination of edges, where the parameters are one or two numbers.
fn edge_combinations(trial: &Trial) -> Vec<Vec<Value>> {
    let shapes: Vec<_> = trial
        .boundary()
        .parameters
        .iter()
        .map(|parameter| &parameter.shape)
        .collect();
    let values = |width| edges(width).into_iter().map(Value::Int);
    let floats = |format| float_edges(format).into_iter().map(Value::Int);
    match shapes[..] {
        [&Shape::Int(only)] if only.name == "u8" => {
            (0..=u8::MAX).map(|a| vec![Value::Int(a.into())]).collect()
        }
        [&Shape::Int(only)] => values(only).map(|a| vec![a]).collect(),
        [&Shape::Int(a), &Shape::Int(b)] => values(a)
            .flat_map(|a| values(b).map(move |b| vec![a.clone(), b]))
            .collect(),
        [&Shape::Float(only)] => floats(only).map(|a| vec![a]).collect(),
        [&Shape::Float(a), &Shape::Float(b)] => floats(a)
            .flat_map(|a| floats(b).map(move |b| vec![a.clone(), b]))
            .collect(),
        _ => Vec::new(),
    }
}

fn folder(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn cases(file: &str) -> Vec<Case> {
    let text = fs::read_to_string(folder("library").join(format!("{file}.txt"))).unwrap();
    parse_cases(file, &text)
}

fn parse_cases(file: &str, text: &str) -> Vec<Case> {
    let (mut cases, mut items, mut parameters, mut types) =
        (Vec::new(), String::new(), "", vec![""]);
    let mut modes = &crate::MODES[..1];
    let mut expect = Expect::Listed;
    for line in text
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with("//"))
    {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("item", item) => items += &format!("{item}\n"),
            ("given", given) => parameters = given,
            ("types", names) => types = names.split(' ').collect(),
            ("expect", "exact") => expect = Expect::Exact,
            ("expect", "listed") => expect = Expect::Listed,
            ("expect", "open") => expect = Expect::Open,
            ("expect", "any") => expect = Expect::Any,
            ("modes", which) => modes = &crate::MODES[..if which == "both" { 2 } else { 1 }],
            _ => {
                for (body, ty) in spelled_out(line)
                    .iter()
                    .flat_map(|body| types.iter().map(move |ty| (body, ty)))
                {
                    let items = if ty.is_empty() {
                        items.clone()
                    } else {
                        format!("{items}type T = {ty};\n")
                    };
                    let name = format!("{file} {ty}: {body}");
                    cases.push(Case {
                        name,
                        items,
                        parameters: parameters.into(),
                        body: body.clone(),
                        modes,
                        expect,
                    });
                }
            }
        }
    }
    cases
}

/// A line with `«a¦b»` stands for one line with `a` and one with `b`.
fn spelled_out(line: &str) -> Vec<String> {
    let Some((before, rest)) = line.split_once('«') else {
        return vec![line.to_owned()];
    };
    let (choices, after) = rest.split_once('»').unwrap();
    choices
        .split('¦')
        .flat_map(|choice| spelled_out(&format!("{before}{choice}{after}")))
        .collect()
}

fn check(file: &'static str) {
    check_cases(file, cases(file));
}

fn check_cases(file: &'static str, cases: Vec<Case>) {
    expect_no_faults(move || {
        let (mut trials, mut faults) = (Vec::new(), Vec::new());
        for case in cases.iter().filter(|case| is_selected(&case.name)) {
            for &ints in case.modes {
                match case.trial(ints) {
                    Ok(trial) => trials.push(trial),
                    Err(fault) => faults.push(fault),
                }
            }
        }
        let runs: usize = trials.iter().map(|trial| trial.tally().1).sum();
        println!("{file}: {} cases, {runs} runs", trials.len());
        [faults, disagreements(&trials)].concat()
    });
}

#[test]
fn integers_are_as_in_std() {
    check("integers");
}

#[test]
fn floats_are_as_in_std() {
    check("floats");
}

#[test]
fn options_results_and_cells_are_as_in_std() {
    check("values");
}

#[test]
fn shared_pointers_and_locks_are_as_in_std() {
    check("sharing");
}

#[test]
fn collections_drop_their_items_as_std_does() {
    check("drops");
}

#[test]
fn iterators_are_as_in_std() {
    check("iterators");
}

#[test]
fn slices_and_vectors_are_as_in_std() {
    check("sequences");
}

#[test]
fn text_is_as_in_std() {
    check("text");
}

#[test]
fn collections_are_as_in_std() {
    check("collections");
}

#[test]
fn long_collections_are_as_in_std() {
    check("long");
}

#[test]
fn lists_hashers_and_channels_are_as_in_std() {
    check("containers");
}

#[test]
fn views_conversions_and_layouts_are_as_in_std() {
    check("views");
}

#[test]
fn sorts_and_collections_rely_on_no_law_unchecked() {
    check("laws");
}

#[test]
fn adapters_pull_as_far_as_std_may() {
    check("pulls");
}

#[test]
fn formatting_runs_the_users_code_as_std_does() {
    check("formats");
}

#[test]
fn text_takes_flags_as_in_std() {
    check("flags");
}

#[test]
fn text_follows_unicode_as_in_std() {
    check("unicode");
}

#[test]
fn text_and_bytes_go_through_io_as_in_std() {
    check("io");
}

#[test]
fn paths_and_durations_are_as_in_std() {
    check("paths");
}

#[test]
fn callbacks_and_destructors_run_as_in_std() {
    check("callbacks");
}

#[test]
fn random_chains_of_adapters_pull_as_far_as_std_may() {
    let mut text = String::from(chains::PRELUDE);
    for seed in seeds(0..100) {
        text += &chains::chain(seed);
    }
    check_cases("chains", parse_cases("chains", &text));
}

#[test]
fn raw_pointers_are_as_in_std() {
    check("pointers");
}

#[test]
fn every_public_function_is_reached_by_a_case() {
    expect_no_faults(|| {
        let mut unreached: Option<BTreeSet<String>> = None;
        for file in entries(&folder("library")) {
            for case in cases(&file.file_stem().unwrap().to_string_lossy()) {
                let source = front::Source::parse(&case.probe(), None).unwrap();
                let missed = source.unreached_library_functions().expect(&case.name);
                unreached = Some(match unreached {
                    Some(so_far) => &so_far & &missed,
                    None => missed,
                });
            }
        }
        unreached.expect("there are cases").into_iter().collect()
    });
}
