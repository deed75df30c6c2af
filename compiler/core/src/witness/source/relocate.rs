//! Makes a file's text mean the same inside a module, beside another file with the same names.

use proc_macro2::{Delimiter, TokenTree};

use super::tokens::{
    Edits, attribute_length, inside, is_punct, is_separator, is_word, range, split_at_commas, word,
};

/// Attributes that rustc knows, that one module may have, and that give no symbol a fixed name.
const HARMLESS: [&str; 11] = [
    "allow",
    "cfg",
    "cold",
    "default",
    "inline",
    "macro_use",
    "must_use",
    "non_exhaustive",
    "repr",
    "test",
    "track_caller",
];
const STD_DERIVES: [&str; 9] = [
    "Clone",
    "Copy",
    "Debug",
    "Default",
    "Eq",
    "Hash",
    "Ord",
    "PartialEq",
    "PartialOrd",
];

/// Code with none of these cannot tell how a struct is laid out.
const LAYOUT_WORDS: [&str; 8] = [
    "transmute",
    "size_of",
    "align_of",
    "offset_of",
    "extern",
    "*const",
    "*mut",
    "&raw",
];

pub(super) struct Relocated {
    /// Line for line, as the file has it.
    pub text: String,
    /// The file's inner attributes, as outer ones for its module.
    pub attributes: Vec<String>,
    /// The symbols that its `extern` blocks declare. Each is now looked for as `module_symbol`.
    pub foreign_functions: Vec<String>,
}

pub(super) fn relocate(text: &str, module: &str) -> Relocated {
    let mut relocator = Relocator {
        text,
        module,
        observes_layout: LAYOUT_WORDS.iter().any(|word| text.contains(word)),
        edits: Edits::default(),
        foreign_functions: Vec::new(),
    };
    let tokens = super::tokenise(text);
    let (mut rest, mut attributes) = (&tokens[..], Vec::new());
    while attribute_length(rest) == Some(3) {
        let contents = inside(rest.get(2), Delimiter::Bracket).unwrap_or_default();
        let kept = relocator
            .kept_attribute(&contents)
            .filter(|kept| kept.starts_with("allow"));
        attributes.extend(kept.map(|kept| format!("#[{}]", kept.replace('\n', " "))));
        relocator.edits.replace(range(&rest[..3]), "");
        rest = &rest[3..];
    }
    relocator.walk(rest);
    Relocated {
        text: relocator.edits.apply(text),
        attributes,
        foreign_functions: relocator.foreign_functions,
    }
}

struct Relocator<'a> {
    text: &'a str,
    module: &'a str,
    observes_layout: bool,
    edits: Edits,
    foreign_functions: Vec<String>,
}

impl Relocator<'_> {
    fn walk(&mut self, tokens: &[TokenTree]) {
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            if let Some(length) = attribute_length(&tokens[index..]) {
                self.attribute(&tokens[index..index + length], tokens.get(index + length));
                index += length;
                continue;
            }
            let back = |count: usize| index.checked_sub(count).map(|earlier| &tokens[earlier]);
            if let TokenTree::Group(group) = token {
                let contents = Vec::from_iter(group.stream());
                let has_abi = matches!(back(1), Some(TokenTree::Literal(_)));
                if is_word(back(1 + usize::from(has_abi)), "extern") {
                    contents
                        .split(|token| is_punct(Some(token), ';'))
                        .for_each(|item| self.foreign_item(item));
                }
                self.walk(&contents);
            } else if is_word(Some(token), "crate")
                && (is_separator(tokens, index + 1) || is_word(tokens.get(index + 1), "as"))
            {
                self.edits
                    .insert(token.span().byte_range().end, format!("::{}", self.module));
            }
            index += 1;
        }
    }

    fn attribute(&mut self, attribute: &[TokenTree], next: Option<&TokenTree>) {
        let whole = range(attribute);
        if self.text[whole.clone()].starts_with('/') {
            return;
        }
        let contents = inside(attribute.last(), Delimiter::Bracket).unwrap_or_default();
        // Only a crate's root may take macros from another crate.
        let imports_macros = is_word(contents.first(), "macro_use") && is_word(next, "extern");
        match self.kept_attribute(&contents) {
            Some(kept) if !imports_macros => self.edits.replace(range(&contents), kept),
            _ => self.edits.replace(whole, ""),
        }
    }

    /// What remains of an attribute's contents.
    fn kept_attribute(&self, contents: &[TokenTree]) -> Option<String> {
        let name = word(contents.first()?)?;
        let text_of = |tokens: &[TokenTree]| &self.text[range(tokens)];
        let arguments = inside(contents.get(1), Delimiter::Parenthesis).unwrap_or_default();
        let arguments = split_at_commas(&arguments);
        match name.as_str() {
            "derive" => {
                let is_std = |path: &&[TokenTree]| {
                    let is_from_std = path.len() == 1
                        || path
                            .iter()
                            .any(|it| is_word(Some(it), "std") || is_word(Some(it), "core"));
                    let name = path.last().and_then(word).unwrap_or_default();
                    let is_named = |derive: &&str| {
                        name == *derive || self.text.contains(&format!("{derive} as {name}"))
                    };
                    is_from_std && STD_DERIVES.iter().any(is_named)
                };
                let kept: Vec<_> = arguments.into_iter().filter(is_std).map(text_of).collect();
                Some(format!("derive({})", kept.join(", ")))
            }
            "cfg_attr" => {
                let (condition, attributes) = arguments.split_first()?;
                let kept: Vec<_> = attributes
                    .iter()
                    .filter_map(|attribute| self.kept_attribute(attribute))
                    .collect();
                Some(format!(
                    "cfg_attr({}, {})",
                    text_of(condition),
                    kept.join(", ")
                ))
            }
            // A foreign function is a stub, unless the build has `--cfg linked`.
            "link" => Some(format!("cfg_attr(linked, {})", text_of(contents))),
            // The driver borrows each field, which a packed struct forbids.
            "repr" if !self.observes_layout => {
                let unpacked = arguments
                    .into_iter()
                    .filter(|hint| !is_word(hint.first(), "packed"));
                Some(format!(
                    "repr({})",
                    unpacked.map(text_of).collect::<Vec<_>>().join(", ")
                ))
            }
            "expect" | "warn" => Some(format!("allow{}", text_of(&contents[1..]))),
            name => HARMLESS
                .contains(&name)
                .then(|| text_of(contents).to_owned()),
        }
    }

    fn foreign_item(&mut self, item: &[TokenTree]) {
        let keyword = item.iter().position(|token| is_word(Some(token), "fn"));
        let Some(symbol) = keyword.and_then(|keyword| word(item.get(keyword + 1)?)) else {
            return;
        };
        let attribute = format!(
            "#[cfg_attr(not(linked), link_name = \"{}_{symbol}\")] ",
            self.module
        );
        self.edits.insert(range(item).start, attribute);
        if !self.foreign_functions.contains(&symbol) {
            self.foreign_functions.push(symbol);
        }
    }
}
