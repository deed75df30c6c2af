//! syn's dump of a tree as an outline, without its empty fields, its punctuation and its closing brackets.
//!
//! ```text
//! init: Some(                        init: LocalInit Expr::Path x
//!     LocalInit {
//!         eq_token: Token![=],
//!         expr: Expr::Path { …
//! ```

use std::iter::Peekable;
use std::str::Lines;

struct Node {
    /// Empty for an item of a list or a tuple.
    field: String,
    words: Vec<String>,
    children: Vec<Node>,
}

/// What a field holds when the source has nothing there, or nothing that its place does not say.
const SILENT: [&str; 10] = [
    "None",
    "[]",
    "Paren",
    "Brace",
    "Bracket",
    "PathArguments::None",
    "ReturnType::Default",
    "Safety::Default",
    "Visibility::Inherited",
    "Fields::Unit",
];

/// Nodes that only wrap another.
const WRAPPERS: [&str; 6] = ["", "Some", "Ident", "Path", "PathSegment", "Block"];

pub fn outline(dump: &str) -> String {
    let mut text = String::new();
    for node in read(&mut dump.lines().peekable(), 0) {
        write(&node, 0, &mut text);
    }
    text
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// The nodes that are indented at least this far, and say something.
fn read(lines: &mut Peekable<Lines>, least: usize) -> Vec<Node> {
    let mut nodes = Vec::new();
    while let Some(line) = lines.next_if(|line| indentation(line) >= least) {
        let children = read(lines, indentation(line) + 1);
        nodes.extend(node(line.trim(), children));
    }
    nodes
}

fn node(line: &str, mut children: Vec<Node>) -> Option<Node> {
    let is_name = |text: &str| text.chars().all(|it| it.is_ascii_lowercase() || it == '_');
    let (field, value) = match line.split_once(": ") {
        Some((field, value)) if is_name(field) => (field, value),
        _ => ("", line),
    };
    let value = if value == "Token![mut]," {
        "mut,"
    } else {
        value
    };
    let is_leaf = value.ends_with(',');
    let value = value
        .strip_suffix([',', '{', '(', '['])
        .unwrap_or(value)
        .trim_end();
    let is_punctuation = value.starts_with("Token![") || matches!(value, "}" | ")" | "]");
    if field == "span"
        || field == "modifiers" && children.is_empty()
        || field.ends_with("_token")
        || is_punctuation
        || is_leaf && SILENT.contains(&value)
    {
        return None;
    }
    // A variant says something by its name alone, and so does a keyword that may be absent.
    let has_own_meaning = is_leaf || value.contains("::") || value == "Some" && !field.is_empty();
    if children.is_empty() && !has_own_meaning {
        return None;
    }
    let mut words = Vec::from_iter((!WRAPPERS.contains(&value)).then(|| value.to_owned()));
    if let [only] = &mut children[..]
        && (!only.words.is_empty() || !only.children.is_empty())
    {
        words.append(&mut only.words);
        children = std::mem::take(&mut only.children);
    }
    let field = field.to_owned();
    Some(Node {
        field,
        words,
        children,
    })
}

fn write(node: &Node, depth: usize, text: &mut String) {
    let has_more = !node.words.is_empty() || !node.children.is_empty();
    let field = match node.field.as_str() {
        field if !field.is_empty() && has_more => format!("{field}:"),
        field => field.to_owned(),
    };
    let line = format!("{field} {}", node.words.join(" "));
    *text += &format!("{}{}\n", "  ".repeat(depth), line.trim());
    for child in &node.children {
        write(child, depth + 1, text);
    }
}
