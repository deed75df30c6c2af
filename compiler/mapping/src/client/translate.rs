//! Translates the clients of a type, with each operation that has a translation.

use std::rc::Rc;

use front::{AbstractType, CLIENT, Diagnostic, Source, Span};

use super::{Client, STATE, client_text};
use crate::{Holder, Problem, RustSource, Side, Translation, rules};

type Outcome<T> = Result<Translation<T>, Vec<Problem>>;

/// Nothing unless both entries are abstract types. `translate` is the route that any two functions take.
pub(crate) fn translate<T>(
    sources: [RustSource; 2],
    translate: impl Fn([RustSource; 2]) -> Outcome<T>,
) -> Option<Outcome<T>> {
    let [left, right] = sources.map(|source| {
        let parsed = Source::read(source.code, source.edition).ok()?;
        parsed.abstract_type(source.entry)
    });
    let mut types = [left?, right?];
    if types[0].text.is_some() != types[1].text.is_some() {
        return None;
    }
    let outcome = translate_types(types.clone(), sources, &translate)?;
    if !outcome.as_ref().is_ok_and(|it| it.tells_handles_apart) {
        return Some(outcome);
    }
    // The counts of an `Rc` change behind a shared reference, as a cell does.
    for own in &mut types {
        own.contents.cells |= own.contents.aliases;
    }
    translate_types(types, sources, &translate)
}

fn translate_types<T>(
    types: [AbstractType; 2],
    sources: [RustSource; 2],
    translate: &impl Fn([RustSource; 2]) -> Outcome<T>,
) -> Option<Outcome<T>> {
    let mut client = Client::new(types);
    if client.types[0].text.is_none() && client.gaps.iter().any(|gap| gap.name == "new") {
        return None;
    }
    let attempt = |client: &Client| {
        let codes = Side::BOTH
            .map(|side| Rc::new(sources[side].code.followed_by(&client_text(client, side))));
        translate(Side::BOTH.map(|side| RustSource {
            code: &codes[side],
            entry: Some(CLIENT),
            ..sources[side]
        }))
    };
    let is_in_file =
        |problem: &Problem| !is_in_client(problem.diagnostic.span, sources[problem.side]);
    let mut outcome = attempt(&client);
    if outcome.is_err() && attempt(&client.keeping(|_| false)).is_ok() {
        let mut refused = Vec::new();
        for index in 0..client.count() {
            let Err(problems) = attempt(&client.keeping(|it| it == index)) else {
                continue;
            };
            // rustc would reject the file.
            if problems
                .iter()
                .any(|it| is_in_file(it) && it.diagnostic.code.is_some())
            {
                return Some(Err(problems.into_iter().filter(is_in_file).collect()));
            }
            let name = client.name(index).to_owned();
            client.add_gap(&name, &cause(&problems[0].diagnostic));
            refused.push(index);
        }
        client = client.keeping(|index| !refused.contains(&index));
        outcome = attempt(&client);
    }
    Some(match outcome {
        Ok(translation) => Ok(attributed(translation, client, sources)),
        Err(mut problems) => {
            for problem in problems.iter_mut().filter(|it| !is_in_file(it)) {
                problem.diagnostic.span = client.types[problem.side].entry.span;
            }
            Err(problems)
        }
    })
}

fn is_in_client(span: Span, source: RustSource) -> bool {
    span.file.assumption().is_none() && span.start as usize >= source.code.text.len()
}

fn cause(diagnostic: &Diagnostic) -> String {
    diagnostic
        .message
        .replace("the function compared", "an operation")
}

/// The client's text is not the user's, so its bils belongs to the type and to no place in the file.
fn attributed<T>(
    mut translation: Translation<T>,
    mut client: Client,
    sources: [RustSource; 2],
) -> Translation<T> {
    for origin in &mut translation.origins {
        let source = sources[origin.side];
        if origin
            .span
            .take_if(|span| is_in_client(*span, source))
            .is_some()
        {
            origin.rule = &rules::ABSTRACT_TYPE;
        }
    }
    translation
        .variables
        .retain_mut(|variable| match &variable.holder {
            Holder::User(name, span) if is_in_client(*span, sources[variable.side]) => {
                let is_state = **name == *STATE;
                variable.holder = Holder::Client;
                is_state
            }
            _ => true,
        });
    for (side, span) in &mut translation.unwinds_at {
        if is_in_client(*span, sources[*side]) {
            *span = client.types[*side].entry.span;
        }
    }
    if !client.signatures().any(|it| it.is_constructor()) {
        let name = client.types[0].entry.name.clone();
        client.add_gap(&name, "nothing that is compared makes one");
    }
    for side in Side::BOTH {
        let own = &client.types[side];
        if let Some(entry) = &mut translation.entries[side] {
            *entry = own.entry.clone();
            translation.samples[side].clone_from(&own.samples);
        }
    }
    for boundary in [&mut translation.boundary, &mut translation.right_boundary] {
        boundary.samples.clone_from(&client.types[0].samples);
    }
    translation.generality = front::Generality::Sample;
    translation.client = Some(client);
    translation
}
