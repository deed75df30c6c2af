//! The files of small pairs, in the format that `signatures.txt` describes.

use api::Ints;
use api::Verdict::{Equivalent, Error, Inconclusive, Inequivalent};
use trust::trial::{Trial, disagreements};
use trust::{expect_no_faults, is_selected};

use crate::boundary::judge;

const SHARING: &str = include_str!("sharing.txt");
const SIGNATURES: &str = include_str!("signatures.txt");
const TRACES: &str = include_str!("traces.txt");
const UNWINDING: &str = include_str!("unwinding.txt");
const WITNESSES: &str = include_str!("witnesses.txt");

struct Case {
    verdict: &'static str,
    why: &'static str,
    sides: [String; 2],
}

fn cases(file: &'static str) -> Vec<Case> {
    let mut cases = Vec::new();
    for case in file.split("\n== ").skip(1) {
        let (heading, texts) = case.split_once('\n').unwrap();
        let (verdict, why) = heading.split_once(' ').unwrap();
        let mut texts: Vec<_> = texts.split("\n--\n").collect();
        let (right, left, shared) = (texts.pop().unwrap(), texts.pop().unwrap(), texts.concat());
        if is_selected(heading) {
            let sides = [left, right].map(|own| format!("{own}\n{shared}"));
            cases.push(Case {
                verdict,
                why,
                sides,
            });
        }
    }
    cases
}

fn check_verdicts(file: &'static str) {
    expect_no_faults(move || {
        let mut faults = Vec::new();
        for Case {
            verdict,
            why,
            sides: [left, right],
        } in cases(file)
        {
            let allowed: &[_] = match verdict {
                "equivalent" => &[Equivalent],
                "inequivalent" => &[Inequivalent],
                "inconclusive" => &[Inconclusive],
                "unrefuted" => &[Equivalent, Inconclusive],
                "unproved" => &[Inequivalent, Inconclusive],
                _ => &[Error],
            };
            match judge(Ints::Checked, allowed, &left, &right) {
                Ok(report)
                    if file == UNWINDING
                        && verdict == "inconclusive"
                        && !format!("{report:?}").contains("while a panic unwinds") =>
                {
                    faults.push(format!("{why}: the reason is {:?}", report.reason));
                }
                Ok(report) if verdict == "error" && !format!("{report:?}").contains(why) => {
                    faults.push(format!("{why}: the error is {:?}", report.reason));
                }
                Ok(_) => {}
                Err(fault) => faults.push(format!("{why}: {fault}")),
            }
        }
        faults
    });
}

#[test]
fn each_signature_has_its_verdict() {
    check_verdicts(SIGNATURES);
}

#[test]
fn every_sharing_that_rust_allows_is_tried() {
    check_verdicts(SHARING);
}

#[test]
fn shared_inputs_run_as_in_rustcs_build_and_can_be_typed() {
    expect_no_faults(|| {
        let (mut trials, mut faults) = (Vec::new(), Vec::new());
        for case in cases(SHARING).iter().filter(|case| case.verdict != "error") {
            // rustc's build would carry a static over from one sample to the next.
            for text in case.sides.iter().filter(|text| !text.contains("static")) {
                match Trial::new(case.why, text, Ints::Checked) {
                    Ok(mut trial) => {
                        trial.add_samples(1, 8);
                        faults.extend(trial.misread_arguments());
                        trials.push(trial);
                    }
                    Err(fault) => faults.push(fault),
                }
            }
        }
        [faults, disagreements(&trials)].concat()
    });
}

#[test]
fn a_witness_is_a_tree_if_one_shows_the_difference() {
    let side = |borrow: &str, join: &str| {
        format!(
            "use std::{{cell::RefCell, rc::Rc}}; type T = Option<Rc<RefCell<N>>>; struct N {{ l: T, r: T }} \
             fn f(t: T) -> u8 {{ t.map_or(0, |n| {{ let n = n.{borrow}(); 1 + f(n.l.clone()){join}(f(n.r.clone())) }}) }}"
        )
    };
    let left = side("borrow", ".max");
    let right = side("borrow_mut", ".saturating_add");
    let report = crate::boundary::expect(Inequivalent, &left, &right);
    let leaf = "Some(Rc::new(RefCell::new(N { l: None, r: None })))";
    let tree = format!("Some(Rc::new(RefCell::new(N {{ l: {leaf}, r: {leaf} }})))");
    assert_eq!(report.witness.unwrap().arguments, [tree]);
}

#[test]
fn all_of_a_trace_is_compared() {
    check_verdicts(TRACES);
}

#[test]
fn no_verdict_rests_on_unwinding() {
    check_verdicts(UNWINDING);
}

#[test]
fn each_witness_builds_and_shows_the_difference() {
    check_verdicts(WITNESSES);
}

#[test]
fn each_trace_is_that_of_rustcs_build() {
    expect_no_faults(|| {
        let (mut trials, mut faults) = (Vec::new(), Vec::new());
        for case in cases(TRACES).iter().filter(|case| case.verdict != "error") {
            for text in case.sides.iter().filter(|text| !text.starts_with("fun ")) {
                match Trial::new(case.why, text, Ints::Checked) {
                    Ok(trial) if trial.calls_c() => {}
                    Ok(mut trial) => {
                        trial.add_samples(1, 8);
                        trials.push(trial);
                    }
                    Err(fault) => faults.push(fault),
                }
            }
        }
        [faults, disagreements(&trials)].concat()
    });
}
