//! Pairs the members of two files' interfaces, and leaves out those that have not changed.

use std::collections::HashSet;
use std::rc::Rc;

use api::{Part, Plan, Side, Sources};
use front::{Interface, Member, MemberKind, Struct};

use crate::code;
use crate::code::Diagnostics;
use crate::subject::{Subject, interfaces};

/// A note names at most this many members.
const MOST_NAMES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// There is always a part, and `main` is one only if it is alone, or alone has changed.
    Check,
    /// There is a part for all that changed, and for nothing else.
    Diff,
}

pub fn plan(sources: &Sources, purpose: Purpose) -> Result<Plan, Diagnostics> {
    // Reading an interface takes as long as compiling, and two names leave nothing to decide.
    let is_chosen = sources.left.entry.is_some() && sources.right.entry.is_some();
    if is_chosen && sources.conditions.assumptions.is_empty() {
        return plan_for(sources, &[None, None], purpose);
    }
    let interfaces = interfaces(sources)?;
    plan_for(sources, &interfaces, purpose)
}

pub(crate) fn plan_for(
    sources: &Sources,
    interfaces: &[Option<Rc<Interface>>; 2],
    purpose: Purpose,
) -> Result<Plan, Diagnostics> {
    let mut plan = match (interfaces, &sources.left.entry, &sources.right.entry) {
        ([Some(left), Some(right)], None, None) => Planner {
            sources,
            left,
            right,
            abstract_structs: abstract_structs(left, right),
            purpose,
            plan: Plan::default(),
            unchanged: Vec::new(),
        }
        .finish(),
        _ => Plan {
            parts: vec![chosen_part(sources, interfaces)],
            ..Plan::default()
        },
    };
    plan.notes.extend(note_on_cfg(sources));
    crate::assume::distribute(&mut plan, sources, interfaces[0].as_deref())?;
    Ok(plan)
}

/// Says so if another build might get another verdict.
fn note_on_cfg(sources: &Sources) -> Option<String> {
    let [left, right] = Side::BOTH.map(|side| code::expanded(sources, side).ok().flatten());
    let (left, right) = (left?, right?);
    let cause = if left.left_out != right.left_out {
        "The sides differ in code that `cfg` leaves out, which is not compared."
    } else if left.asks_about_build || right.asks_about_build {
        "The code uses `cfg!`."
    } else {
        return None;
    };
    Some(format!(
        "{cause} The build compared is for 64-bit Linux on x86, with the default features."
    ))
}

/// A side with no choice of its own follows the other's, if it has that name.
fn chosen_part(sources: &Sources, interfaces: &[Option<Rc<Interface>>; 2]) -> Part {
    let chosen = [&sources.left.entry, &sources.right.entry];
    let entries = Side::BOTH.map(|side| {
        if chosen[side].is_some() {
            return chosen[side].clone();
        }
        let interface = interfaces[side].as_ref()?;
        let namesake = chosen[side.other()].as_ref().filter(|name| {
            interface.named(name).next().is_some() || interface.named_struct(name).is_some()
        });
        namesake.or(interface.default_entry.as_ref()).cloned()
    });
    let left = interfaces[0].as_ref().zip(entries[0].as_ref());
    Part {
        name: part_name(&entries),
        is_closed: left
            .is_some_and(|(interface, name)| interface.named(name).any(|it| it.is_closed)),
        entries,
        ..Part::default()
    }
}

fn part_name(entries: &[Option<String>; 2]) -> String {
    match entries {
        [Some(left), Some(right)] if left != right => format!("{left} → {right}"),
        [left, right] => left.clone().or(right.clone()).unwrap_or_default(),
    }
}

struct Planner<'a> {
    sources: &'a Sources,
    left: &'a Interface,
    right: &'a Interface,
    /// Those whose values a client gets only from the interface, on each side.
    abstract_structs: Vec<(&'a Struct, &'a Struct)>,
    purpose: Purpose,
    plan: Plan,
    unchanged: Vec<&'a Member>,
}

/// The members of the interface, one for each name.
fn offered(interface: &Interface) -> Vec<&Member> {
    let mut seen = HashSet::new();
    let members = interface.members.iter().filter(|it| it.is_offered);
    members.filter(|it| seen.insert(&it.name)).collect()
}

fn abstract_structs<'a>(
    left: &'a Interface,
    right: &'a Interface,
) -> Vec<(&'a Struct, &'a Struct)> {
    let mut pairs = Vec::new();
    for old in &left.structs {
        if let Some(new) = right.structs.iter().find(|it| it.name == old.name)
            && (old.is_sealed || old.has_constructor && !old.has_the_fields_of(new))
        {
            pairs.push((old, new));
        }
    }
    pairs
}

fn is_function(member: &Member) -> bool {
    member.kind == MemberKind::Function
}

impl<'a> Planner<'a> {
    fn finish(mut self) -> Plan {
        let (mut left, mut right) = (offered(self.left), offered(self.right));
        let functions = [&left, &right].map(|members| {
            members
                .iter()
                .copied()
                .filter(|it| is_function(it))
                .collect::<Vec<_>>()
        });
        let is_about_one_function =
            self.purpose == Purpose::Check && functions.iter().all(|it| it.len() == 1);
        if let [[old], [new]] = functions.each_ref().map(Vec::as_slice) {
            match self.purpose {
                Purpose::Check => self.add_part(old, new),
                Purpose::Diff => self.pair(old, new),
            }
            left.retain(|member| !is_function(member));
            right.retain(|member| !is_function(member));
        }
        let (mut removed, mut added) = (Vec::new(), Vec::new());
        for &old in &left {
            match self.right.named(&old.name).next() {
                Some(new) => self.pair(old, new),
                None => removed.push(old),
            }
        }
        let paired: HashSet<&str> = left.iter().map(|old| &*old.name).collect();
        for &new in right.iter().filter(|new| !paired.contains(&*new.name)) {
            match self.left.named(&new.name).next() {
                // A helper on the left was never meant for all inputs.
                Some(old) if is_function(old) && !new.is_public => {}
                Some(old) => self.pair(old, new),
                None => added.push(new),
            }
        }
        self.pair_renamed(&mut removed, &mut added);
        self.list_leftovers(&removed, &added, is_about_one_function);
        self.add_main();
        self.plan.parts.sort_by_key(|part| part.obstacle.is_some());
        if self.purpose == Purpose::Check {
            self.note_unchanged();
        }
        self.plan
    }

    fn part(&self, old: &Member, new: &Member) -> Part {
        let entries = [Some(old.name.clone()), Some(new.name.clone())];
        let caveat = if old.kind == MemberKind::Destructor {
            Some("A caller does not see what `drop` leaves in the fields, so this may be no difference.".into())
        } else {
            // Only a function that is renamed is compared apart from its abstract types.
            let name = self.abstract_types(old, new).into_iter().next();
            name.map(|name| format!("`{name}` has private fields, and it is not known whether a caller can make or tell apart the values that differ."))
        };
        Part {
            name: part_name(&entries),
            entries,
            caveat,
            is_closed: old.is_closed,
            ..Part::default()
        }
    }

    /// The abstract structs that either member mentions.
    fn abstract_types(&self, old: &Member, new: &Member) -> Vec<&'a str> {
        let mut names = Vec::new();
        for &(left, right) in &self.abstract_structs {
            if old.mentions(left) || new.mentions(right) {
                names.push(&*left.name);
            }
        }
        names
    }

    /// Each abstract type has one part, in place of all the members that mention it.
    fn add_part(&mut self, old: &Member, new: &Member) {
        let types = self.abstract_types(old, new);
        if types.is_empty() || old.name != new.name {
            return self.plan.parts.push(self.part(old, new));
        }
        for name in types {
            let entries = [Some(name.to_owned()), Some(name.to_owned())];
            if self.plan.parts.iter().all(|part| part.entries != entries) {
                self.plan.parts.push(Part {
                    name: name.to_owned(),
                    entries,
                    ..Part::default()
                });
            }
        }
    }

    fn block(&mut self, name: &str, obstacle: &str) {
        self.plan.parts.push(Part {
            name: name.to_owned(),
            obstacle: Some(obstacle.to_owned()),
            ..Part::default()
        });
    }

    fn pair(&mut self, old: &'a Member, new: &'a Member) {
        let has_public_items = self
            .right
            .members
            .iter()
            .any(|it| it.is_public && is_function(it));
        let is_still_public = self.right.named(&new.name).any(|it| it.is_public);
        if old.is_public && !is_still_public && is_function(new) && has_public_items {
            return self.block(&old.name, "It is no longer public.");
        }
        if self.left.footprint(&old.name) == self.right.footprint(&new.name) {
            return self.unchanged.push(old);
        }
        let is_unique =
            self.left.named(&old.name).count() == 1 && self.right.named(&new.name).count() == 1;
        let part = self.part(old, new);
        if !self.abstract_types(old, new).is_empty() {
            self.add_part(old, new);
        } else if old.kind == MemberKind::Declaration || new.kind == MemberKind::Declaration {
            self.block(
                &old.name,
                "Its declaration has changed, or something that it depends on.",
            );
        } else if !is_unique {
            self.block(
                &old.name,
                "Several functions have this name. Compare a function that calls each.",
            );
        } else if old.name == new.name && self.has_same_bils(&part) {
            self.unchanged.push(old);
        } else {
            self.plan.parts.push(part);
        }
    }

    /// An error is for the check of that part to report.
    fn has_same_bils(&self, part: &Part) -> bool {
        let sources = part.sources(self.sources);
        let Ok(subject) = Subject::new(&sources) else {
            return false;
        };
        subject.translation().is_some_and(|it| {
            it.boundary.samples.is_empty()
                && !it.takes_pointers()
                && !it.depends_on_edition
                && it.is_same_program()
        })
    }

    /// One function that is left over on each side is taken to be renamed, if the signatures fit.
    fn pair_renamed(&mut self, removed: &mut Vec<&Member>, added: &mut Vec<&Member>) {
        let functions = [&*removed, &*added].map(|members| {
            members
                .iter()
                .copied()
                .filter(|it| is_function(it))
                .collect::<Vec<_>>()
        });
        let [[old], [new]] = functions.each_ref().map(Vec::as_slice) else {
            return;
        };
        let part = self.part(old, new);
        if Subject::new(&part.sources(self.sources)).is_ok() {
            self.plan.parts.push(part);
            removed.retain(|member| !is_function(member));
            added.retain(|member| !is_function(member));
        }
    }

    fn list_leftovers(
        &mut self,
        removed: &[&Member],
        added: &[&Member],
        is_about_one_function: bool,
    ) {
        let may_be_renamed = added.iter().any(|member| is_function(member));
        let (mut only_left, mut only_right) = (Vec::new(), Vec::new());
        for &old in removed {
            // Someone who rewrites one function drops the operators and conversions that it used.
            let is_scaffolding = is_about_one_function
                && old.kind == MemberKind::Method
                && self.first_part_runs(old);
            if old.is_public && !is_scaffolding || is_function(old) && may_be_renamed {
                self.block(&old.name, "Only the left side has it.");
            } else {
                only_left.push(old);
            }
        }
        for &new in added {
            // Callers that are as they were now run it.
            if new.kind == MemberKind::Destructor {
                self.block(&new.name, "Only the right side has it.");
            } else {
                only_right.push(new);
            }
        }
        let functions = only_left.iter().filter(|it| is_function(it));
        self.plan.only_left = functions.map(|it| it.name.clone()).collect();
        self.note("Only on the left", &only_left);
        self.note("Only on the right", &only_right);
    }

    /// Whether some of the first part's bils comes from this member of the left side.
    fn first_part_runs(&self, member: &Member) -> bool {
        let sources = self.plan.parts[0].sources(self.sources);
        let (Ok(subject), Some(own)) = (Subject::new(&sources), self.left.span_of(member)) else {
            return false;
        };
        let origins = subject.translation().map_or(&[][..], |it| &it.origins);
        let mut spans = origins
            .iter()
            .filter(|it| it.side == api::Side::Left)
            .filter_map(|it| it.span);
        spans.any(|span| (own.start..own.end).contains(&span.start))
    }

    fn add_main(&mut self) {
        let main = |interface: &'a Interface| {
            interface
                .members
                .iter()
                .find(|it| it.kind == MemberKind::Main)
        };
        let (Some(old), Some(new)) = (main(self.left), main(self.right)) else {
            return;
        };
        let is_alone = !self.left.members.iter().any(is_function)
            || !self.right.members.iter().any(is_function);
        let has_changed = |member: &Member| {
            self.left.footprint(&member.name) != self.right.footprint(&member.name)
        };
        if self.purpose == Purpose::Diff {
            self.pair(old, new);
        } else if is_alone || has_changed(old) && !offered(self.left).into_iter().any(has_changed) {
            // Nothing else can be what the user asks about.
            self.plan.parts.insert(0, self.part(old, new));
        } else if self.left.own_text(old) != self.right.own_text(new) {
            let note = "`main` differs too. It is compared only if it is chosen as the entry.";
            self.plan.notes.push(note.into());
        }
    }

    /// If no part is left to check, the first that is unchanged is checked, to give its bils or its errors.
    fn note_unchanged(&mut self) {
        let mut unchanged = std::mem::take(&mut self.unchanged);
        unchanged.retain(|member| matches!(member.kind, MemberKind::Function | MemberKind::Method));
        unchanged.retain(|member| {
            let namesake = self.right.named(&member.name).next();
            let types = namesake.map_or(Vec::new(), |new| self.abstract_types(member, new));
            !self
                .plan
                .parts
                .iter()
                .any(|part| types.contains(&&*part.name))
        });
        if self.plan.parts.iter().all(|part| part.obstacle.is_some()) {
            let first = unchanged
                .iter()
                .position(|member| self.right.named(&member.name).count() == 1);
            match first.map(|index| unchanged.remove(index)) {
                Some(member) => {
                    let entries = [Some(member.name.clone()), Some(member.name.clone())];
                    let name = member.name.clone();
                    self.plan.parts.insert(
                        0,
                        Part {
                            name,
                            entries,
                            ..Part::default()
                        },
                    );
                }
                None if self.plan.parts.is_empty() => {
                    let entries = [self.left, self.right].map(|it| it.default_entry.clone());
                    self.plan.parts.push(Part {
                        name: part_name(&entries),
                        entries,
                        ..Part::default()
                    });
                }
                None => {}
            }
        }
        self.note("Unchanged", &unchanged);
    }

    fn note(&mut self, heading: &str, members: &[&Member]) {
        let mut names: Vec<String> = members
            .iter()
            .take(MOST_NAMES)
            .map(|it| format!("`{}`", it.name))
            .collect();
        if members.len() > MOST_NAMES {
            names.push(format!("and {} more", members.len() - MOST_NAMES));
        }
        if !names.is_empty() {
            self.plan
                .notes
                .push(format!("{heading}: {}.", names.join(", ")));
        }
    }
}
