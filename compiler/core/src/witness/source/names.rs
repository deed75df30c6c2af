//! The names that a piece of code mentions, and those among them that something must declare.

use std::collections::HashSet;

use proc_macro2::{Delimiter, TokenTree};

use super::tokens::{attribute_length, is_punct, is_separator, word};

pub(super) const STD_CRATES: [&str; 3] = ["std", "core", "alloc"];
const RELATIVE_ROOTS: [&str; 3] = ["crate", "self", "super"];

/// What needs no declaration in a file that stands alone. `include!` and `env!` need more than the file.
const BUILT_IN: &str = "std core alloc crate self super Self \
    as async await break const continue dyn else extern fn for if impl in let loop match move mut pub \
    ref return static type unsafe use where while _ false true \
    bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize \
    AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Box Clone Copy Default DoubleEndedIterator Drop Eq Err \
    ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Future Into IntoFuture IntoIterator \
    Iterator None Ok Option Ord PartialEq PartialOrd Result Send Sized Some String Sync ToOwned \
    ToString TryFrom TryInto Unpin Vec align_of align_of_val drop size_of size_of_val \
    assert assert_eq assert_ne cfg column concat dbg debug_assert debug_assert_eq debug_assert_ne \
    eprint eprintln file format format_args line matches module_path panic print println stringify \
    todo unimplemented unreachable vec write writeln";

/// The modules that a glob of std is likely to bring.
const STD_MODULES: &str = "any array ascii borrow boxed btree_map cell cmp collections convert error ffi \
    fmt hash hash_map hint io iter marker mem num ops option ptr rc result slice string";

/// A name that is written as only an item's can be.
pub(super) struct Need {
    pub name: String,
    /// Whether `::` follows it, so that a function or a constant will not do.
    pub is_prefix: bool,
}

impl Need {
    /// Whether it is written as the name of a crate or a module is.
    pub fn is_module(&self) -> bool {
        self.is_prefix && !is_capitalised(&self.name)
    }

    pub fn may_come_from_a_glob_of_std(&self) -> bool {
        !self.is_module() || is_listed(STD_MODULES, &self.name)
    }
}

fn is_listed(list: &str, name: &str) -> bool {
    list.split_whitespace().any(|listed| listed == name)
}

fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

/// Adds every word, and what a format string may name between braces.
pub(super) fn add_mentions(mentions: &mut HashSet<String>, tokens: &[TokenTree]) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => add_mentions(mentions, &Vec::from_iter(group.stream())),
            TokenTree::Literal(literal) => {
                let text = literal.to_string();
                let holes = text
                    .split('{')
                    .skip(1)
                    .filter_map(|rest| rest.split('}').next());
                let words =
                    holes.flat_map(|hole| hole.split(|c: char| !c.is_alphanumeric() && c != '_'));
                mentions.extend(words.map(str::to_owned));
            }
            _ => mentions.extend(word(token)),
        }
    }
}

/// Finds the needs of one item.
pub(super) struct Scanner<'a> {
    /// The file's modules, whose contents are known.
    modules: &'a HashSet<String>,
    /// What looks as if the item itself binds it.
    pub locals: HashSet<String>,
    /// Whether the tokens are types, in which no plain word is a variable.
    reads_types: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(modules: &'a HashSet<String>) -> Self {
        Scanner {
            modules,
            locals: HashSet::new(),
            reads_types: false,
        }
    }

    pub fn needs_of_code(&mut self, tokens: &[TokenTree]) -> Vec<Need> {
        self.reads_types = false;
        self.needs(tokens)
    }

    pub fn needs_of_types(&mut self, tokens: &[TokenTree]) -> Vec<Need> {
        self.reads_types = true;
        self.needs(tokens)
    }

    fn needs(&mut self, tokens: &[TokenTree]) -> Vec<Need> {
        let mut needs = Vec::new();
        self.scan(&mut needs, tokens);
        needs.retain(|need| need.is_module() || !self.locals.contains(&need.name));
        needs
    }

    /// Each segment of an import is an item's name.
    pub fn needs_of_import(&self, path: &[TokenTree]) -> Vec<Need> {
        let mut segments: Vec<_> = path
            .iter()
            .filter_map(word)
            .take_while(|word| word != "as")
            .collect();
        segments.extend(is_punct(path.last(), '*').then(|| "self".to_owned()));
        self.needs_of_path(segments)
    }

    /// A path can be followed only as far as it leads through the file's own modules.
    fn needs_of_path(&self, segments: Vec<String>) -> Vec<Need> {
        let (count, mut needs) = (segments.len(), Vec::new());
        let mut is_own = false;
        for (index, name) in segments.into_iter().enumerate() {
            let goes_on = RELATIVE_ROOTS.contains(&name.as_str()) || self.modules.contains(&name);
            let is_keyword = RELATIVE_ROOTS.contains(&name.as_str());
            if !is_keyword && (is_own || !is_listed(BUILT_IN, &name)) {
                needs.push(Need {
                    name,
                    is_prefix: index + 1 < count,
                });
            }
            if !goes_on {
                break;
            }
            is_own = true;
        }
        needs
    }

    fn scan(&mut self, needs: &mut Vec<Need>, tokens: &[TokenTree]) {
        let mut index = 0;
        while index < tokens.len() {
            if let Some(length) = attribute_length(&tokens[index..]) {
                index += length;
            } else if let TokenTree::Group(group) = &tokens[index] {
                // Before a single `:` it is a parameter's pattern.
                if is_punct(tokens.get(index + 1), ':') && !is_separator(tokens, index + 1) {
                    add_mentions(&mut self.locals, &tokens[index..=index]);
                }
                self.scan(needs, &Vec::from_iter(group.stream()));
                index += 1;
            } else {
                index = self.scan_path(needs, tokens, index);
            }
        }
    }

    /// Gives the index after the path that starts here, or after the token if none does.
    fn scan_path(&mut self, needs: &mut Vec<Need>, tokens: &[TokenTree], start: usize) -> usize {
        let Some(first) = word(&tokens[start]) else {
            return start + 1;
        };
        let back = |count: usize| start.checked_sub(count).map(|index| &tokens[index]);
        let previous = back(1).and_then(word).unwrap_or_default();
        let is_binder = matches!(previous.as_str(), "let" | "fn" | "struct" | "enum" | "type")
            || is_punct(tokens.get(start + 1), ':') && !is_separator(tokens, start + 1);
        if is_binder {
            self.locals.insert(first);
            return start + 1;
        }
        let (mut segments, mut end) = (vec![first], start + 1);
        while is_separator(tokens, end)
            && let Some(segment) = tokens.get(end + 2).and_then(word)
        {
            segments.push(segment);
            end += 3;
        }
        let is_member = is_punct(back(1), '.') && !is_punct(back(2), '.')
            || is_punct(back(1), '\'')
            || start >= 3
                && is_separator(tokens, start - 2)
                && is_punct(back(3), '>')
                && !is_punct(back(4), '-');
        // This is also how the type after `Item =` in a bound is named.
        let is_assigned =
            is_punct(tokens.get(end), '=') && (is_punct(back(1), '<') || is_punct(back(1), ','));
        let brackets = |index: usize| match tokens.get(index) {
            Some(TokenTree::Group(group)) => Some(group.delimiter()),
            _ => None,
        };
        let is_macro = is_punct(tokens.get(end), '!') && brackets(end + 1).is_some();
        if is_macro {
            // No variable or field stands for a macro, so it is looked for as a module is.
            segments.push(String::new());
        }
        let is_called = brackets(end) == Some(Delimiter::Parenthesis) || is_separator(tokens, end);
        let is_item =
            self.reads_types || segments.len() > 1 || is_called || is_capitalised(&segments[0]);
        if is_item && !is_member && !is_assigned {
            needs.extend(self.needs_of_path(segments));
        }
        end
    }
}
