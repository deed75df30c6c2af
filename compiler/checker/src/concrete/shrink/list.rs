//! Makes the lists, texts and trees of a witness small.

use bils::Value;

use super::sequence::{self, SHORT};
use super::{Path, Shrinker, parts_to_simplify};

/// The letters that read best, the best first.
const PLAIN_LETTERS: [char; 9] = ['a', 'b', '0', '1', 'A', ' ', 'é', '€', '😀'];

/// Its first indices at each level of the first move's value, if it leads there.
fn within_argument(path: &Path) -> Option<Vec<usize>> {
    (path[0][0] == 0).then(|| path[1..].iter().map(|group| group[0]).collect())
}

impl Shrinker<'_> {
    /// Lists of one length may have to stay so, and are shortened as the rows of a table.
    pub(super) fn shorten_together(&mut self, path: &Path, parts: &[Value]) {
        let mut lists = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            if let Value::List(items) = part {
                lists.push((index, items));
            }
        }
        let length = lists
            .iter()
            .map(|(_, items)| items.len())
            .max()
            .unwrap_or(0);
        lists.retain(|(_, items)| items.len() == length);
        if lists.len() < 2 {
            return;
        }
        let rows =
            (0..length).map(|row| Vec::from_iter(lists.iter().map(|(_, items)| &items[row])));
        sequence::shrink(rows.collect(), &[], &mut |rows| {
            let mut parts = parts.to_vec();
            for (column, (index, _)) in lists.iter().enumerate() {
                parts[*index] = Value::List(rows.iter().map(|row| row[column].clone()).collect());
            }
            self.attempt_value(path, Value::Tuple(parts))
                .then_some(rows)
        });
    }

    /// Leaves out nodes and links the rest anew, if the list is a tree.
    fn prune_tree(&mut self, path: &Path, nodes: &[Value]) -> Option<Vec<Value>> {
        let (indices, mut nodes) = (within_argument(path)?, nodes.to_vec());
        let cleared = self.argument.tree_at(&indices, nodes.clone(), true)?;
        if cleared.len() <= nodes.len() && self.attempt_value(path, Value::List(cleared.clone())) {
            nodes = cleared;
        }
        let mut count = nodes.len();
        sequence::shorten(&mut nodes, &mut |fewer| {
            let tree = self.argument.tree_at(&indices, fewer, false)?;
            if tree.len() >= count || !self.attempt_value(path, Value::List(tree.clone())) {
                return None;
            }
            count = tree.len();
            Some(tree)
        });
        Some(nodes)
    }

    pub(super) fn simplify_list(&mut self, path: &mut Vec<Vec<usize>>, items: Vec<Value>) {
        let items = match self.prune_tree(path, &items) {
            Some(nodes) if nodes.len() > SHORT => return,
            Some(nodes) => nodes,
            None => items,
        };
        let has_numbers = matches!(items.first(), Some(Value::Int(_)));
        let plain = [0, 1].map(|number| Value::Int(number.into()));
        let plain = if has_numbers { &plain[..] } else { &[] };
        let mut attempt = |items: Vec<Value>| {
            self.attempt_value(path, Value::List(items.clone()))
                .then_some(items)
        };
        if count(&items, &mut attempt) {
            return;
        }
        let items = sequence::shrink(items, plain, &mut attempt);
        if count(&items, &mut attempt) {
            return;
        }
        self.simplify_parts(path, parts_to_simplify(&items));
    }

    /// The bytes as a text, if the first argument has one there.
    pub(super) fn text_at(&self, path: &Path, bytes: &[Value]) -> Option<String> {
        if !self.argument.has_text_at(&within_argument(path)?) {
            return None;
        }
        let byte = |item: &Value| match item {
            Value::Int(byte) => u8::try_from(byte).ok(),
            _ => None,
        };
        String::from_utf8(bytes.iter().map(byte).collect::<Option<_>>()?).ok()
    }

    pub(super) fn simplify_text(&mut self, path: &Path, text: &str) {
        let mut attempt = |letters: Vec<char>| {
            let bytes = String::from_iter(&letters).into_bytes().into_iter();
            let value = Value::List(bytes.map(|byte| Value::Int(byte.into())).collect());
            self.attempt_value(path, value).then_some(letters)
        };
        let mut letters =
            sequence::shrink(text.chars().collect(), &PLAIN_LETTERS[..1], &mut attempt);
        // A long text may have to keep its length in bytes.
        for group in parts_to_simplify(&letters) {
            let old = letters[group[0]];
            if old.len_utf8() > 1 && letters.len() > SHORT {
                let wide = |it: &char| {
                    if *it == old {
                        vec!['a'; old.len_utf8()]
                    } else {
                        vec![*it]
                    }
                };
                if let Some(narrow) = attempt(letters.iter().flat_map(wide).collect()) {
                    return self.simplify_text(path, &String::from_iter(narrow));
                }
            }
            for plain in PLAIN_LETTERS.into_iter().take_while(|it| *it != old) {
                if plain.len_utf8() > old.len_utf8() {
                    break;
                }
                let mut plainer = letters.clone();
                group.iter().for_each(|index| plainer[*index] = plain);
                if let Some(plainer) = attempt(plainer) {
                    letters = plainer;
                    break;
                }
            }
        }
    }
}

/// The value with its first integer replaced, if it has one outside any list.
pub(super) fn numbered(value: &Value, number: usize) -> Option<Value> {
    match value {
        Value::Int(_) => Some(Value::Int(number.into())),
        Value::Tuple(parts) => parts.iter().enumerate().find_map(|(index, part)| {
            let mut parts = parts.clone();
            parts[index] = numbered(part, number)?;
            Some(Value::Tuple(parts))
        }),
        _ => None,
    }
}

/// Tries items that count in the place of many different ones, since that reads best. Says whether they show a difference.
fn count(items: &[Value], attempt: sequence::Attempt<Value>) -> bool {
    if sequence::groups(items).len() <= SHORT {
        return false;
    }
    let from = |start: usize| (start..start + items.len()).map(|it| numbered(&items[0], it));
    let counts = [
        from(0).collect(),
        from(1).collect(),
        from(1).rev().collect::<Option<_>>(),
    ];
    let Some(mut counting) = counts.into_iter().flatten().find_map(&mut *attempt) else {
        return false;
    };
    sequence::shorten_run(&mut counting, attempt);
    true
}
