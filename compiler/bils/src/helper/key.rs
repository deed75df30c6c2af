//! The helpers that compare values part by part. bils has no generics, so each is named for a type.
//!
//! A type is spelt in prefix form: `seq_find_tuple2_bool_list_int` finds keys of type `bool * int list`,
//! and `array9_int` is a tuple of nine integers.

use std::collections::HashSet;
use std::sync::{LazyLock, Mutex, PoisonError};

use super::definition::conjoin;
use crate::Type;

/// A name that spells a larger type is no helper's, since its definition is not worth generating to compare.
const MOST_PARTS: usize = 1 << 12;
const LONGEST_SPELLING: usize = 200;
/// A longer tuple whose parts have one type is spelt as an array.
const LONGEST_SPELT_OUT: usize = 3;

/// A type that holds no function. It is interned, so that a helper stays `Copy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(&'static Type);

impl Key {
    pub fn new(ty: &Type) -> Option<Key> {
        static KNOWN: LazyLock<Mutex<HashSet<&'static Type>>> = LazyLock::new(Mutex::default);
        if ty.holds_function() {
            return None;
        }
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(ty) = known.get(ty) {
            return Some(Key(ty));
        }
        let ty = Box::leak(Box::new(ty.clone()));
        known.insert(ty);
        Some(Key(ty))
    }

    pub(super) fn named(name: &str) -> Option<Key> {
        let mut words = name.split('_');
        if words.clone().count() > LONGEST_SPELLING {
            return None;
        }
        let (ty, _) = read_type(&mut words)?;
        if words.next().is_some() {
            return None;
        }
        Key::new(&ty)
    }

    pub(super) fn name(self) -> String {
        spelling(self.0)
    }

    pub(super) fn alike_body(self) -> String {
        alike(self.0, "a", "b")
    }

    pub(super) fn find_body(self) -> String {
        format!(
            "let rec find q = let (s, k) = q in
               match s with [] -> k | entry :: rest -> if {} then k else find (rest, k + 1) in
             find (seq, 0)",
            alike(self.0, "entry[0/2]", "key")
        )
    }
}

fn spelling(ty: &Type) -> String {
    match ty {
        Type::Unit | Type::Function(..) => "unit".into(),
        Type::Bool => "bool".into(),
        Type::Int => "int".into(),
        Type::List(item) => format!("list_{}", spelling(item)),
        Type::Tuple(parts) => {
            if parts.len() > LONGEST_SPELT_OUT && parts.iter().all(|part| *part == parts[0]) {
                return format!("array{}_{}", parts.len(), spelling(&parts[0]));
            }
            let spelt: Vec<String> = parts.iter().map(spelling).collect();
            format!("tuple{}_{}", parts.len(), spelt.join("_"))
        }
    }
}

/// The type that the next words spell, and how many scalars it has.
fn read_type<'a>(words: &mut impl Iterator<Item = &'a str>) -> Option<(Type, usize)> {
    let word = words.next()?;
    let (kind, count) = word.split_at(
        word.find(|c: char| c.is_ascii_digit())
            .unwrap_or(word.len()),
    );
    let (ty, size) = match (kind, count.parse::<usize>().ok()) {
        _ if word == "unit" => (Type::Unit, 1),
        _ if word == "bool" => (Type::Bool, 1),
        _ if word == "int" => (Type::Int, 1),
        _ if word == "list" => {
            let (item, size) = read_type(words)?;
            (Type::List(Box::new(item)), size)
        }
        ("array", Some(count @ 2..)) => {
            let (item, size) = read_type(words)?;
            if size.saturating_mul(count) > MOST_PARTS {
                return None;
            }
            (Type::Tuple(vec![item; count]), size * count)
        }
        ("tuple", Some(count @ 2..)) => {
            let parts: Option<Vec<_>> = (0..count).map(|_| read_type(words)).collect();
            let (types, sizes): (_, Vec<usize>) = parts?.into_iter().unzip();
            (Type::Tuple(types), sizes.into_iter().sum())
        }
        _ => return None,
    };
    (size <= MOST_PARTS).then_some((ty, size))
}

/// The text of a test that two values are equal in every part.
fn alike(ty: &Type, one: &str, other: &str) -> String {
    match ty {
        Type::Unit | Type::Function(..) => "true".into(),
        Type::Bool | Type::Int => format!("{one} = {other}"),
        Type::Tuple(parts) => {
            let mut tests = Vec::new();
            for (index, part) in parts.iter().enumerate() {
                let [one, other] =
                    [one, other].map(|whole| format!("({whole})[{index}/{}]", parts.len()));
                tests.push(alike(part, &one, &other));
            }
            conjoin(&tests)
        }
        Type::List(item) => format!(
            "(let rec alike q = let (s, t) = q in
                match s with [] -> (match t with [] -> true | _ :: _ -> false)
                | x :: xs -> (match t with [] -> false | y :: ys -> {} && alike (xs, ys)) in
              alike ({one}, {other}))",
            alike(item, "x", "y")
        ),
    }
}
