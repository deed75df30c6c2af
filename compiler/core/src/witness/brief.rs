//! Brief forms for long witnesses: `vec![1; 257]`, `"a".repeat(300)`, and a `for` loop for 256 calls.
//!
//! Each expression here is Rust that builds, and that [`super::read`] takes.

use front::LangType;
use mapping::Shape;

use super::layout::is_in_prelude;

/// A sequence of up to so many items is written out.
pub(super) const SHORT: usize = 16;
/// So is a run of fewer.
const LEAST_RUN: usize = 9;
const LONGEST_PERIOD: usize = 12;
/// An outcome of up to so many bytes is told in full.
const LONG_OUTCOME: usize = 600;
/// Of a stretch that is left out, so many bytes stay at each end.
const MARGIN: usize = 60;
const GAP: &str = " … ";

/// Some items, so many times in a row.
struct Run<'a, T> {
    period: &'a [T],
    times: usize,
}

/// Cuts a sequence into runs, greedily. What lies between two repeats is a run of one time.
fn runs<T: PartialEq>(items: &[T]) -> Vec<Run<'_, T>> {
    let (mut runs, mut start, mut next) = (Vec::new(), 0, 0);
    while next < items.len() {
        let rest = &items[next..];
        let run = |length: usize| Run {
            period: &rest[..length],
            times: rest
                .chunks_exact(length)
                .take_while(|it| *it == &rest[..length])
                .count(),
        };
        let is_long = |run: &Run<T>| {
            items.len() > SHORT && run.times > 3 && run.times * run.period.len() >= LEAST_RUN
        };
        let Some(run) = (1..=LONGEST_PERIOD.min(rest.len())).map(run).find(is_long) else {
            next += 1;
            continue;
        };
        runs.extend((start < next).then(|| Run {
            period: &items[start..next],
            times: 1,
        }));
        next += run.times * run.period.len();
        start = next;
        runs.push(run);
    }
    runs.extend((start < next).then(|| Run {
        period: &items[start..],
        times: 1,
    }));
    runs
}

fn is_copy(shape: &Shape) -> bool {
    match shape {
        Shape::Int(_) | Shape::Float(_) | Shape::Bool | Shape::Char | Shape::Ref(_) => true,
        Shape::Tuple(_) | Shape::Array(..) => shape.parts().into_iter().all(is_copy),
        Shape::Data(data) => is_in_prelude(data) && data.arguments.iter().all(is_copy),
        _ => false,
    }
}

/// A type of the user's may lack `Clone`, and clones of an `Rc` would share.
fn is_clone(shape: &Shape) -> bool {
    match shape {
        Shape::Std {
            lang: LangType::Vec | LangType::String,
            inner,
            ..
        } => inner.parts().into_iter().all(is_clone),
        Shape::Tuple(parts) => parts.iter().all(is_clone),
        _ => is_copy(shape),
    }
}

/// An array of these items, if all are the same.
pub(super) fn array(item: &Shape, items: &[String]) -> Option<String> {
    let is_uniform = is_copy(item) && items.iter().all(|it| *it == items[0]);
    is_uniform.then(|| format!("[{}; {}]", items[0], items.len()))
}

/// A `Vec` of these items, if they count up or down or have runs.
pub(super) fn vector(item: &Shape, items: &[String]) -> Option<String> {
    if let Some(counted) = counted(items) {
        return Some(format!("Vec::from_iter({counted})"));
    }
    let runs = runs(items);
    let part = |Run { period, times }: &Run<String>| {
        let list = period.join(", ");
        match (period.len(), times) {
            (_, 1) => format!("vec![{list}]"),
            (1, _) if is_clone(item) => format!("vec![{list}; {times}]"),
            (1, _) => format!("Vec::from_iter((0..{times}).map(|_| {list}))"),
            _ if is_copy(item) => format!("[{list}].repeat({times})"),
            _ => format!("Vec::from_iter((0..{times}).flat_map(|_| [{list}]))"),
        }
    };
    let parts = runs.iter().map(part).collect::<Vec<_>>().join(", ");
    match &runs[..] {
        [Run { times: 1, .. }] => None,
        [_] => Some(parts),
        _ if is_clone(item) => Some(format!("[{parts}].concat()")),
        _ => Some(format!("Vec::from_iter([{parts}].into_iter().flatten())")),
    }
}

/// Some texts in a row that differ only in one number, which counts up by one.
struct Count {
    /// With `i` for the number.
    template: String,
    range: String,
    length: usize,
}

/// The count with which the texts start, if it is long.
fn count<'a>(mut texts: impl Iterator<Item = &'a String>) -> Option<Count> {
    let (first, second) = (texts.next()?, texts.next()?);
    let place = first
        .bytes()
        .zip(second.bytes())
        .position(|(a, b)| a != b)?;
    let is_in_number = |letter: char| letter.is_ascii_digit() || letter == '-';
    let before = first.get(..place)?.trim_end_matches(is_in_number);
    let rest = first[before.len()..].trim_start_matches(is_in_number);
    let start: i128 = first[before.len()..first.len() - rest.len()].parse().ok()?;
    // Where types are open a number has a suffix. A digit in a name, a float or a literal is no number.
    let after = rest.trim_start_matches(char::is_alphanumeric);
    let suffix = &rest[..rest.len() - after.len()];
    let is_number = (before.is_empty() || before.ends_with([' ', '(', '[']))
        && !after.starts_with('.')
        && !suffix.starts_with('e');
    if !is_number || before.contains(['"', '\'']) {
        return None;
    }
    let text = |index: usize| {
        Some(format!(
            "{before}{}{rest}",
            start.checked_add(index as i128)?
        ))
    };
    let followers = [second].into_iter().chain(texts).enumerate();
    let length = 1 + followers
        .take_while(|(index, it)| Some(*it) == text(index + 1).as_ref())
        .count();
    (length > SHORT).then(|| Count {
        template: format!("{before}i{after}"),
        range: format!("{start}{suffix}..={}", start + (length - 1) as i128),
        length,
    })
}

/// An iterator of these items, if all of them count up or down.
fn counted(items: &[String]) -> Option<String> {
    let is_whole = |it: &Count| it.length == items.len();
    let (
        Count {
            template, range, ..
        },
        order,
    ) = match count(items.iter()).filter(is_whole) {
        Some(upwards) => (upwards, ""),
        None => (count(items.iter().rev()).filter(is_whole)?, ".rev()"),
    };
    Some(match (&*template, order) {
        ("i", "") => range,
        ("i", _) => format!("({range}){order}"),
        _ => format!("({range}){order}.map(|i| {template})"),
    })
}

/// A `String` of this text, if it has runs.
pub(super) fn string(text: &str) -> Option<String> {
    let letters: Vec<char> = text.chars().collect();
    let runs = runs(&letters);
    let part = |Run { period, times }: &Run<char>, borrow: &str| match times {
        1 => format!("{:?}", String::from_iter(*period)),
        _ => format!("{borrow}{:?}.repeat({times})", String::from_iter(*period)),
    };
    match &runs[..] {
        [] | [Run { times: 1, .. }] => None,
        [only] => Some(part(only, "")),
        // Several parts read worse than a short text does.
        _ if letters.len() <= 4 * SHORT => None,
        _ => {
            let slice = |run: &Run<char>| part(run, "&*");
            Some(format!(
                "[{}].concat()",
                runs.iter().map(slice).collect::<Vec<_>>().join(", ")
            ))
        }
    }
}

/// What the caller does, as [`super::story::Story::callers_moves`] tells it.
pub(super) fn moves(moves: Vec<String>) -> Vec<String> {
    folded(&moves, |head, body| {
        let call = |line: &String| {
            Some(
                line.strip_prefix("call ")
                    .filter(|it| !it.starts_with("it again"))?
                    .to_owned(),
            )
        };
        match body.iter().map(call).collect::<Option<Vec<_>>>() {
            Some(calls) => looped(head, &calls),
            None => format!("{head}: {}", body.join(", then ")),
        }
    })
}

/// The statements of a client. One that makes a value names it, so it is never repeated.
pub(super) fn program(statements: &[String]) -> Vec<String> {
    folded(statements, looped)
}

fn looped(head: &str, body: &[String]) -> String {
    format!("{head} {{ {}; }}", body.join("; "))
}

/// `fold` makes one line of a loop's head and body.
fn folded(lines: &[String], fold: impl Fn(&str, &[String]) -> String) -> Vec<String> {
    let mut folded = Vec::new();
    for Run { mut period, times } in runs(lines) {
        if times > 1 {
            folded.push(fold(&format!("for _ in 0..{times}"), period));
            continue;
        }
        while let Some(first) = period.first() {
            let (line, length) = match count(period.iter()) {
                Some(Count {
                    template,
                    range,
                    length,
                }) => (fold(&format!("for i in {range}"), &[template]), length),
                None => (first.clone(), 1),
            };
            folded.push(line);
            period = &period[length..];
        }
    }
    folded
}

/// A driver's statements, given those of each call. They define `result`, which must not be dropped.
pub(super) fn statements(calls: &[Vec<String>]) -> Vec<String> {
    let mut lines = Vec::new();
    for Run { period, times } in runs(calls) {
        if times == 1 {
            lines.extend(period.concat());
            continue;
        }
        lines.push(format!("for _ in 0..{times} {{"));
        for call in period {
            lines.extend(call.iter().map(|line| format!("    {line}")));
            lines.push("    std::mem::forget(result);".to_owned());
        }
        lines.push("}".to_owned());
    }
    lines
}

/// Two outcomes, without the middle of each long stretch. Where they first differ always stays.
pub(super) fn abridged(texts: [&str; 2]) -> [String; 2] {
    let pairs = texts[0].bytes().zip(texts[1].bytes());
    let parting = pairs.take_while(|(left, right)| left == right).count();
    texts.map(|text| {
        if text.len() <= LONG_OUTCOME {
            return text.to_owned();
        }
        let (before, after) = text.split_at(text.floor_char_boundary(parting));
        without_middle(before) + &without_middle(after)
    })
}

fn without_middle(text: &str) -> String {
    if text.len() <= 4 * MARGIN {
        return text.to_owned();
    }
    let (start, end) = (
        &text[..text.floor_char_boundary(MARGIN)],
        &text[text.floor_char_boundary(text.len() - 2 * MARGIN)..],
    );
    // It is cut between two items, if it can be.
    let start = start.rfind(", ").map_or(start, |comma| &start[..=comma]);
    let end = end
        .find(", ")
        .filter(|comma| *comma < MARGIN)
        .map_or(end, |comma| &end[comma + 2..]);
    format!("{start}{GAP}{end}")
}
