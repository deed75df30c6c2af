//! What comes along when code is copied from a chat, a web page or a review.

use api::{Side, Span};

use super::{Finding, parse_file, span_of};

const DIFF_HEADERS: [&str; 6] = ["diff ", "index ", "--- ", "+++ ", "@@", "\\ No newline"];

/// Each line with its ending, and the offset at which it starts.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let body = text.trim_start_matches('\u{feff}');
    let mut end = text.len() - body.len();
    body.split_inclusive('\n').map(move |line| {
        end += line.len();
        (end - line.len(), line)
    })
}

fn span_of_line((start, line): (usize, &str)) -> Span {
    span_of(start..start + line.trim_end().len())
}

/// Keeps the blocks of Rust. `error` is where the parser stopped, which prose or the fence itself makes it do.
pub(super) fn fence(text: &str, error: usize) -> Option<Finding> {
    let info = |line: &str| {
        let line = line.trim();
        let is_fence = line.starts_with("```") || line.starts_with("~~~");
        is_fence.then(|| {
            line.trim_start_matches(['`', '~'])
                .trim()
                .to_ascii_lowercase()
        })
    };
    let fences: Vec<_> = lines(text)
        .filter(|(_, line)| info(line).is_some())
        .collect();
    let first = *fences.first()?;
    let is_error_in_code = error >= first.0 + first.1.len() && first.1.trim().starts_with('`');
    if is_error_in_code && !text[..first.0].contains(['"', '\'']) {
        return None;
    }
    // A lone fence after the code has lost its opening.
    let has_code_after = !text[first.0 + first.1.len()..].trim().is_empty();
    let mut block = (fences.len() == 1 && !has_code_after).then(String::new);
    let mut repaired = String::new();
    for (_, line) in lines(text) {
        match (info(line), &block) {
            (Some(_), Some(_)) => block = None,
            (Some(language), None) => block = Some(language),
            (None, Some(language))
                if ["", "rs", "diff"].contains(&&**language) || language.starts_with("rust") =>
            {
                repaired += line;
            }
            (None, _) => {}
        }
    }
    (!repaired.trim().is_empty()).then(|| Finding {
        place: span_of_line(first),
        message: "this is a Markdown fence, and not Rust",
        label: "Keep only the code inside the fence".into(),
        repaired,
    })
}

/// The number at the start of a line, and what follows it and its separator.
fn split_number(line: &str) -> Option<(usize, &str)> {
    let line = line.trim_start_matches([' ', '\t']);
    let rest = line.trim_start_matches(|it: char| it.is_ascii_digit());
    let number = line[..line.len() - rest.len()].parse().ok()?;
    let code = rest.trim_start_matches(' ').strip_prefix(['|', '│', '→']);
    let code = code.or(rest.strip_prefix([':', '.', '\t']));
    Some((number, code.unwrap_or(rest)))
}

/// Each line starts with the next number, or each number has a line of its own.
pub(super) fn line_numbers(text: &str) -> Option<Finding> {
    let (mut kept, mut first, mut next) = (Vec::new(), None, None);
    let (mut numbered, mut alone, mut unnumbered) = (0, 0, 0);
    for (start, line) in lines(text) {
        match split_number(line) {
            Some((number, code)) if next.is_none_or(|next| number == next) => {
                first.get_or_insert(span_of(start..start + line.len() - code.len()));
                next = number.checked_add(1);
                numbered += 1;
                alone += usize::from(code.trim().is_empty());
                kept.push((true, code));
            }
            _ => {
                unnumbered += usize::from(!line.trim().is_empty());
                kept.push((false, line));
            }
        }
    }
    let starts_text = text[..first?.start as usize]
        .trim_start_matches('\u{feff}')
        .trim()
        .is_empty();
    if numbered == alone && numbered > 1 && starts_text {
        kept.retain(|(is_numbered, _)| !is_numbered);
    } else if unnumbered > 0 {
        return None;
    }
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let code = kept.iter().filter(|(_, line)| !line.trim().is_empty());
    let margin = code.map(|(_, line)| indent(line)).min()?;
    let repaired: String = kept
        .iter()
        .map(|(_, line)| &line[margin.min(indent(line))..])
        .collect();
    // `1 + x` is one line that starts with a number.
    (numbered > 1 || parse_file(&repaired).is_some()).then_some(Finding {
        place: first?,
        message: "these are line numbers, and not Rust",
        label: "Remove the line numbers".into(),
        repaired,
    })
}

/// The left side gets the old version, and the right side the new.
pub(super) fn diff_marks(text: &str, error: usize, side: Side) -> Option<Finding> {
    let is_header = |line: &str| DIFF_HEADERS.iter().any(|header| line.starts_with(header));
    let is_marked = |line: &str| line.starts_with(['+', '-']) && !line.starts_with("->");
    let first = lines(text).find(|(_, line)| is_marked(line) || is_header(line))?;
    let has_hunk = lines(text).any(|(_, line)| line.starts_with("@@"));
    let body = || lines(text).filter(|(_, line)| !(has_hunk && is_header(line)));
    let has_margin = body().all(|(_, line)| line.starts_with([' ', '+', '-', '\r', '\n']));
    let (dropped, label) = match side {
        Side::Left => ('+', "Keep the old lines, without their marks"),
        Side::Right => ('-', "Keep the new lines, without their marks"),
    };
    // Where all lines are of one kind, they are what is meant.
    let has_own = body().any(|(_, line)| !line.starts_with(dropped) && !line.trim().is_empty());
    let mut repaired = String::new();
    for (_, line) in
        body().filter(|(_, line)| !(has_own && is_marked(line) && line.starts_with(dropped)))
    {
        if has_margin {
            repaired += line.strip_prefix([' ', '+', '-']).unwrap_or(line);
        } else if is_marked(line) {
            repaired += &format!(" {}", &line[1..]);
        } else {
            repaired += line;
        }
    }
    let stops_at_mark = lines(text).any(|(start, line)| start == error && line.starts_with('+'));
    let has_addition = lines(text).any(|(_, line)| line.starts_with('+'));
    let is_mended = || parse_file(&repaired).is_some_and(|it| !it.items.is_empty());
    let is_diff = has_hunk || stops_at_mark || (has_margin || has_addition) && is_mended();
    is_diff.then(|| Finding {
        place: span_of_line(first),
        message: "this is a diff, whose marks are not Rust",
        label: if has_own { label } else { "Remove the marks" }.into(),
        repaired,
    })
}
