//! The programs in `tests/language`, each written for a corner of Rust that the generator does not reach.

use std::path::Path;

use trust::pairs::entries;
use trust::trial::{Trial, disagreements};
use trust::{expect_no_faults, is_selected};

/// Gives a trial its inputs. It is a fault if it does not compile, or if none of them returns.
fn admit(
    trial: Result<Trial, String>,
    name: &str,
    samples: usize,
    trials: &mut Vec<Trial>,
    faults: &mut Vec<String>,
) {
    match trial {
        Ok(mut trial) => {
            trial.add_samples(1, samples);
            faults.extend((trial.tally().0 == 0).then(|| format!("{name}: no run returns")));
            trials.push(trial);
        }
        Err(fault) => faults.push(fault),
    }
}

#[test]
fn each_program_runs_as_rustcs_build_does() {
    expect_no_faults(|| {
        let (mut trials, mut faults) = (Vec::new(), Vec::new());
        for path in entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("language")) {
            let (name, text) = (
                path.file_name().unwrap().to_string_lossy(),
                std::fs::read_to_string(&path).unwrap(),
            );
            if !is_selected(&name) {
                continue;
            }
            for ints in crate::MODES {
                admit(
                    Trial::new(&name, &text, ints),
                    &name,
                    24,
                    &mut trials,
                    &mut faults,
                );
            }
        }
        [faults, disagreements(&trials)].concat()
    });
}

/// Types for a parameter and a result, with `|` between them.
const TYPES: &str = "&'static [u8] | &'static [&'static [i8]] | Vec<&'static str> | Box<[u8]> | Box<str> | Rc<str> | \
    Rc<(u8, String)> | Option<Box<Named>> | [Unit; 0] | (Pair<u8>, Pair<char>) | Result<Vec<Kind>, ()> | m::Inner | \
    VecDeque<Kind> | LinkedList<Kind> | BTreeMap<u8, Vec<Named>> | HashMap<String, Box<u8>> | BTreeSet<char> | HashSet<i8> | \
    Range<u8> | Bound<u8> | Ordering | Reverse<u8> | Wrapping<u8> | Tree<bool> | Option<Tree<Kind>> | u128";

const ITEMS: &str = "use std::{cmp::*, collections::*, num::Wrapping, ops::*, rc::Rc};
struct Unit; struct Named { a: u8, r#in: bool } struct Pair<T>(T, T);
enum Kind { A, B(u8), C { x: Option<i8> } } struct Tree<T> { value: T, children: Vec<Tree<T>> }
mod m { pub struct Inner(pub u8); }";

#[test]
fn each_type_crosses_the_boundary_as_in_rustcs_build() {
    expect_no_faults(|| {
        let (mut trials, mut faults) = (Vec::new(), Vec::new());
        for ty in TYPES.split(" | ") {
            let text = format!(
                "fn f(a: {ty}, b: &mut {ty}, _c: &{ty}) -> {ty} {{ std::mem::replace(b, a) }}\n{ITEMS}"
            );
            admit(
                Trial::new(ty, &text, api::Ints::Checked),
                ty,
                4,
                &mut trials,
                &mut faults,
            );
        }
        [faults, disagreements(&trials)].concat()
    });
}
