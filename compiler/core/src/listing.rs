//! The printed pair file, with its links to the sources and its folds.

use api::{Compiled, Fold, Link, Listing, Parameter, Part, Plan, Rule, Side, Sources, Span};
use bils::Printed;
use front::MemberKind;
use mapping::{OriginInfo, Role};

use crate::code::Diagnostics;
use crate::plan::{self, Purpose};
use crate::subject::{Subject, interfaces, span_of};
use crate::{code, own_code, subject, views, witness};

/// Lists the part of this name, or else the first. An entry that a side does not have counts as no choice.
pub fn compile(sources: &Sources, shown: Option<&str>) -> Compiled {
    let interfaces = match interfaces(sources) {
        Ok(interfaces) => interfaces,
        Err(diagnostics) => {
            return Compiled {
                functions: Default::default(),
                plan: Plan::default(),
                shown: 0,
                listing: Err(diagnostics),
            };
        }
    };
    let functions = interfaces.each_ref().map(|interface| {
        let members = interface.iter().flat_map(|it| &it.members);
        let written = members.filter(|it| {
            matches!(
                it.kind,
                MemberKind::Function | MemberKind::Main | MemberKind::Method
            )
        });
        let structs = interface.iter().flat_map(|it| &it.structs);
        let types = structs.filter(|it| it.has_constructor).map(|it| &it.name);
        written.map(|it| &it.name).chain(types).cloned().collect()
    });
    let mut sources = sources.clone();
    for side in Side::BOTH {
        let members = interfaces[side].iter().flat_map(|it| &it.members);
        let structs = interfaces[side].iter().flat_map(|it| &it.structs);
        let paths = members
            .map(|it| &*it.name)
            .chain(structs.map(|it| &*it.name));
        let mut names = paths.flat_map(|it| [it, it.rsplit("::").next().unwrap_or_default()]);
        sources[side]
            .entry
            .take_if(|entry| !names.any(|name| name == entry));
    }
    let plan = match plan::plan_for(&sources, &interfaces, Purpose::Check) {
        Ok(plan) => plan,
        Err(diagnostics) => {
            return Compiled {
                functions,
                plan: Plan::default(),
                shown: 0,
                listing: Err(diagnostics),
            };
        }
    };
    let is_wanted = |part: &Part| part.obstacle.is_none() && Some(&*part.name) == shown;
    let shown = plan.parts.iter().position(is_wanted).unwrap_or(0);
    let listing = list(&plan.parts[shown].sources(&sources));
    Compiled {
        functions,
        plan,
        shown,
        listing,
    }
}

pub fn list(sources: &Sources) -> Result<Listing, Diagnostics> {
    Subject::new(sources).map(|subject| listing(&subject))
}

pub fn pair_file(sources: &Sources) -> Result<String, Diagnostics> {
    Subject::new(sources).map(|subject| bils::print_pair(subject.pair()).text)
}

/// The bils for the left side alone, which is Rust.
pub fn compile_side(sources: &Sources) -> Result<String, Diagnostics> {
    let code = code::expanded(sources, Side::Left)?.unwrap_or_default();
    match mapping::translate_side(
        code::rust_source(sources, Side::Left, &code),
        subject::ints_of(sources.ints),
    ) {
        Ok(translation) => Ok(bils::print_expr(&translation.bils).text),
        Err(problems) => Err(problems
            .into_iter()
            .map(|it| code::locate(sources, Side::Left, it.diagnostic))
            .collect()),
    }
}

fn listing(subject: &Subject) -> Listing {
    let printed = bils::print_pair(subject.pair());
    let origins = subject
        .translation()
        .map_or(&[][..], |translation| &translation.origins);
    let mut rules: Vec<&mapping::Rule> = Vec::new();
    let mut number = |rule: &'static mapping::Rule| {
        rules
            .iter()
            .position(|known| known.id == rule.id)
            .unwrap_or_else(|| {
                rules.push(rule);
                rules.len() - 1
            }) as u16
    };
    let links = printed.map.iter().filter_map(|(origin, range)| {
        let (info, located) = (origins.get(origin.0 as usize), subject.locate(*origin));
        Some(Link {
            bils: span_of(range.clone()),
            side: located
                .map(|(side, _)| side)
                .or(info.map(|info| info.side))?,
            rust: located.map(|(_, span)| span),
            is_statement: info
                .zip(located)
                .is_some_and(|(info, (side, span))| match info.role {
                    Role::Function | Role::Statement => true,
                    _ => fills_its_lines(&subject.sources[side].text, span),
                }),
            rule: info.map(|info| number(info.rule)),
        })
    });
    let parameters = typable_parameters(subject);
    let takes_calls = subject
        .translation()
        .is_some_and(|it| it.client.is_some() || it.boundary.result.holds_function());
    Listing {
        links: links.collect(),
        rules: rules.into_iter().map(taught).collect(),
        folds: folds(&printed, origins),
        entries: subject
            .translation()
            .map(|translation| {
                translation
                    .entries
                    .clone()
                    .map(|entry| entry.map(|it| it.name))
            })
            .unwrap_or_default(),
        takes_calls: takes_calls && parameters.is_some(),
        parameters: match parameters {
            Some(parameters) if !takes_calls => parameters,
            _ => Vec::new(),
        },
        number_types: subject
            .translation()
            .map(|it| it.number_types.clone())
            .unwrap_or_default(),
        hobbit_limits: crate::hobbit::limits(subject),
        own_functions: own_functions(subject, &printed),
        text: printed.text,
    }
}

fn own_functions(subject: &Subject, printed: &Printed) -> String {
    match subject.translation() {
        Some(_) => {
            views::headed(Side::BOTH.map(|side| own_code::functions(subject, printed, side)))
        }
        None => printed.text.clone(),
    }
}

/// As a block's last expression does, which a reader takes for a statement.
fn fills_its_lines(text: &str, span: Span) -> bool {
    let blank = [' ', '\t', '\r'];
    let (before, after) = (
        text.get(..span.start as usize),
        text.get(span.end as usize..),
    );
    before.is_some_and(|before| before.trim_end_matches(blank).ends_with('\n'))
        && after.is_some_and(|after| after.trim_start_matches(blank).starts_with('\n'))
}

fn typable_parameters(subject: &Subject) -> Option<Vec<Parameter>> {
    let boundary = &subject.translation()?.boundary;
    boundary.parameters.iter().map(witness::typable).collect()
}

fn taught(rule: &mapping::Rule) -> Rule {
    Rule {
        title: rule.title.into(),
        text: rule.text.into(),
        rust: rule.rust.into(),
        bils: rule.bils.into(),
    }
}

/// One fold for each run of helpers and the wrapper's steps.
fn folds(printed: &Printed, origins: &[OriginInfo]) -> Vec<Fold> {
    let role = |origin: &bils::Origin| origins.get(origin.0 as usize).map(|info| &info.role);
    let mut pieces: Vec<_> = printed
        .map
        .iter()
        .map(|(origin, range)| (span_of(range.clone()), role(origin)))
        .collect();
    pieces.sort_unstable_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
    let user_code = pieces
        .iter()
        .filter(|(_, role)| matches!(role, None | Some(Role::Function)));
    let user_starts: Vec<_> = user_code.map(|(span, _)| span.start).collect();
    let holds_user_code = |span: Span| {
        let next = user_starts.get(user_starts.partition_point(|&start| start < span.start));
        next.is_some_and(|&start| start < span.end)
    };

    let mut runs: Vec<(Span, &str)> = Vec::new();
    for (span, role) in pieces
        .into_iter()
        .filter(|(span, _)| !holds_user_code(*span))
    {
        let label = match role {
            Some(Role::Support | Role::Library(_)) => "helpers",
            Some(Role::Wrapper) => "entry wrapper",
            _ => continue,
        };
        let adjoins = |run: &Span| {
            printed.text[run.end as usize..span.start as usize]
                .trim()
                .is_empty()
        };
        match runs.last_mut() {
            Some((run, _)) if span.end <= run.end => {}
            Some((run, last)) if adjoins(run) => {
                run.end = span.end;
                if *last != label {
                    *last = "entry wrapper and helpers";
                }
            }
            _ => runs.push((span, label)),
        }
    }
    runs.into_iter()
        .map(|(bils, label)| Fold {
            bils,
            label: label.into(),
        })
        .collect()
}
