//! A pair as text for other documents. Whatever the user wrote stays text there.

use api::link::Document;
use api::prose::{self, Piece};
use api::{Language, Side};

use crate::model::{Check, Findings};

pub fn markdown(document: &Document, findings: &Findings, link: &str) -> String {
    let mut blocks = Vec::new();
    if !document.title.trim().is_empty() {
        blocks.push(format!("### {}", escape(&one_line(&document.title))));
    }
    blocks.extend(paragraphs(&document.note));
    for (side, label) in Side::BOTH.into_iter().zip(["Left:", "Right:"]) {
        let source = &document.sources[side];
        let language = if source.language == Language::Rust {
            "rust"
        } else {
            "ocaml"
        };
        let longest_run = source
            .text
            .split(|character| character != '`')
            .map(str::len)
            .max()
            .unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        blocks.extend([
            label.into(),
            format!("{fence}{language}\n{}\n{fence}", source.text.trim_end()),
        ]);
    }
    blocks.extend(compared(findings));
    if let Check::Done(report) = &findings.check {
        let mut detail = match &report.witness {
            Some(witness) => vec![escape(&one_line(&witness.to_string()))],
            None => report.reason.iter().map(|reason| inline(reason)).collect(),
        };
        detail.extend(report.notes.iter().map(|note| inline(note)));
        let (verdict, ints) = (report.verdict.name(), document.sources.ints.name());
        let edition = match document.sources.edition {
            Some(edition) => format!(" in edition {}", edition.name()),
            None => String::new(),
        };
        blocks.push(format!(
            "**{verdict}** with {ints} integers{edition}. {}",
            detail.join(" ")
        ));
    }
    blocks.push(format!("[Open in rust2bils](<{link}>)\n"));
    blocks.join("\n\n")
}

pub fn iframe(link: &str) -> String {
    let source = link
        .replacen('#', "?embed#", 1)
        .replace('&', "&amp;")
        .replace('"', "&quot;");
    format!(r#"<iframe src="{source}" title="rust2bils" width="100%" height="560"></iframe>"#)
}

/// The name of the one part, or a list of the parts with their verdicts.
fn compared(findings: &Findings) -> Option<String> {
    match &findings.plan.parts[..] {
        [] => None,
        [only] if only.name.is_empty() => None,
        [only] => Some(inline(&format!("Compared: `{}`", only.name))),
        parts => {
            let mut list = "Compared:\n".to_owned();
            for (part, report) in parts.iter().zip(&findings.reports) {
                let verdict = report
                    .as_ref()
                    .map_or("not checked", |it| it.verdict.name());
                list += &format!("\n- {}: {verdict}", inline(&format!("`{}`", part.name)));
            }
            Some(list)
        }
    }
}

/// Blank lines part paragraphs, and any other line break is kept as a hard one.
fn paragraphs(text: &str) -> Vec<String> {
    let lines: Vec<String> = text.lines().map(inline).collect();
    let paragraphs = lines.split(String::is_empty).filter(|it| !it.is_empty());
    paragraphs.map(|lines| lines.join("\\\n")).collect()
}

/// One line, with the code and the links that the page would show in it.
fn inline(text: &str) -> String {
    let mut line = String::new();
    for piece in prose::pieces(&one_line(text)) {
        line += &match piece {
            Piece::Text(text) => escape(text),
            Piece::Code(code) => format!("`{code}`"),
            Piece::Link { words, address } => format!("[{}](<{address}>)", escape(words)),
        };
    }
    line
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// No character of the result is Markdown's, even at the start of a line.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let mut may_open_block = true;
    for character in text.chars() {
        if "\\`*_[]<>#|~&$!".contains(character) || may_open_block && "-+.)=".contains(character) {
            escaped.push('\\');
        }
        may_open_block &= character.is_ascii_digit();
        escaped.push(character);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use api::{Source, Sources};

    use super::*;

    #[test]
    fn fences_and_tags_stay_text() {
        let sources = Sources {
            left: Source::rust("/*\n````\n*/"),
            ..Sources::default()
        };
        let document = Document {
            sources,
            title: "<script>".into(),
            note: "1. a\n\n```\n[b](c).".into(),
        };
        let text = markdown(&document, &Findings::default(), "link");
        let expected = "### \\<script\\>\n\n1\\. a\n\n\\`\\`\\`\\\n\\[b\\](c).\n\nLeft:\n\n`````rust\n/*\n````\n*/\n`````\n";
        assert!(text.starts_with(expected), "{text}");
    }

    #[test]
    fn a_note_keeps_its_lines_its_code_and_its_links() {
        let note = "Is `a * b` safe?\n===\n\n\n    See [this](https://example.org/a_b)";
        assert_eq!(
            paragraphs(note),
            [
                "Is `a * b` safe?\\\n\\===",
                "See [this](<https://example.org/a_b>)"
            ]
        );
    }
}
