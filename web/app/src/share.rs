//! A pair as text for other documents. Whatever the user wrote stays text there.

use api::link::Document;
use api::{Language, Report, Side};

pub fn markdown(document: &Document, report: Option<&Report>, link: &str) -> String {
    let mut blocks = Vec::new();
    if !document.title.trim().is_empty() {
        blocks.push(format!("### {}", escape(&document.title)));
    }
    if !document.note.trim().is_empty() {
        blocks.push(escape(&document.note));
    }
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
    if let Some(report) = report {
        let detail = report
            .witness
            .as_ref()
            .map(ToString::to_string)
            .or_else(|| report.reason.clone());
        let detail: Vec<_> = detail
            .into_iter()
            .chain(report.notes.iter().cloned())
            .collect();
        let (verdict, ints) = (report.verdict.name(), document.sources.ints.name());
        let edition = match document.sources.edition {
            Some(edition) => format!(" in edition {}", edition.name()),
            None => String::new(),
        };
        blocks.push(format!(
            "**{verdict}** with {ints} integers{edition}. {}",
            escape(&detail.join(" "))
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

/// One line, on which no character is Markdown's.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let mut may_open_list = true;
    for character in text
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .chars()
    {
        if "\\`*_[]<>#|~&$!".contains(character) || may_open_list && "-+.)".contains(character) {
            escaped.push('\\');
        }
        may_open_list &= character.is_ascii_digit();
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
        let text = markdown(&document, None, "link");
        let expected = "### \\<script\\>\n\n1\\. a \\`\\`\\` \\[b\\](c).\n\nLeft:\n\n`````rust\n/*\n````\n*/\n`````\n";
        assert!(text.starts_with(expected), "{text}");
    }
}
