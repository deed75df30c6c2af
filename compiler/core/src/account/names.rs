//! The user's names for the parts of the sides' states.

use std::rc::Rc;

use api::{Language, Side};
use checker::{Access, Variable};
use mapping::{Fields, Holder};

use super::places::LoopSite;
use super::words;
use crate::subject::Subject;

/// The library's functions whose result is that of the call which the user wrote.
const FOLDS: [&str; 3] = ["fold", "rfold", "from_iter"];

pub(super) struct Names<'a> {
    subject: &'a Subject<'a>,
    sites: &'a [Option<LoopSite>; 2],
}

/// A part of a value, as the user would speak of it: "the length of `self.items`".
#[derive(Clone)]
pub(super) struct Named {
    pub variable: Variable,
    before: String,
    code: String,
    after: &'static str,
    pub fields: Rc<Fields>,
    /// Whether the other side has such a name too.
    pub is_ambiguous: bool,
    /// Whether it is the tag of the enum that the other fields describe.
    pub is_tag: bool,
    /// The tag of the enum that it lies in, and the variant that has it.
    pub variant: Option<(Variable, usize)>,
    /// Whether it is the `Option` in which a client holds its value, which is told of only while there is one.
    pub is_slot: bool,
}

fn field(name: &str) -> String {
    if name.starts_with(|first: char| first.is_ascii_digit()) {
        format!("field {name}")
    } else {
        format!("field `{name}`")
    }
}

impl<'a> Names<'a> {
    pub fn new(subject: &'a Subject<'a>, sites: &'a [Option<LoopSite>; 2]) -> Names<'a> {
        Names { subject, sites }
    }

    /// Nothing if the user has no name for it.
    pub fn of(&self, variable: &Variable) -> Option<Named> {
        let mut named = self.root(variable)?;
        let mut path = &variable.path[named.variable.path.len()..];
        loop {
            named = named.unwrapped();
            let Some((access, rest)) = path.split_first() else {
                return (*named.fields != Fields::Hidden).then_some(named);
            };
            if named.is_tag {
                return None;
            }
            (named, path) = (named.step(*access)?, rest);
        }
    }

    fn has_word(&self, side: Side, word: &str) -> bool {
        let source = &self.subject.sources[side];
        words(&source.text).any(|own| own == word)
    }

    fn root(&self, variable: &Variable) -> Option<Named> {
        let side = Side::BOTH[variable.side];
        let other = side.other();
        let is_returned = variable.path.first() == Some(&Access::Returned);
        let mut named = Named {
            variable: variable.clone(),
            before: String::new(),
            code: variable.binding.0.to_string(),
            after: "",
            fields: Rc::new(if variable.is_boolean {
                Fields::Bool
            } else {
                Fields::Integer
            }),
            is_ambiguous: true,
            is_tag: false,
            variant: None,
            is_slot: false,
        };
        named.variable.path.truncate(usize::from(is_returned));
        if is_returned {
            named.before = "the result of ".into();
        }
        if self.subject.sources[side].language == Language::Bils {
            // One text may hold both sides.
            return Side::BOTH
                .iter()
                .any(|it| {
                    self.subject.sources[*it].language == Language::Bils
                        && self.has_word(*it, &named.code)
                })
                .then_some(named);
        }
        let translation = self.subject.translation()?;
        let mut all = translation.variables.iter();
        let found = all.find(|it| it.binding == variable.binding && it.side == side)?;
        named.fields = found.fields.clone();
        match (&found.holder, is_returned) {
            (Holder::User(name, _), false) | (Holder::Function(name), true) => {
                named.code = name.to_string()
            }
            (Holder::Client, false) => {
                named.code = "self".into();
                named.is_slot = translation.client.as_ref()?.opening().is_none();
            }
            (Holder::Result(function), false) => {
                let callee = self.sites[variable.side].as_ref()?.callee.as_ref()?;
                if **callee != **function && !FOLDS.contains(&&**function) {
                    return None;
                }
                let is_noun = matches!(callee.as_str(), "sum" | "product" | "count");
                named.before = if is_noun { "the " } else { "the result of " }.into();
                (named.code, named.after) = (callee.clone(), " so far");
            }
            _ => return None,
        }
        named.is_ambiguous = self.has_word(other, &named.code);
        self.has_word(side, &named.code).then_some(named)
    }
}

impl Named {
    pub fn is_number(&self) -> bool {
        *self.fields == Fields::Integer
    }

    pub fn is_at(&self, other: &Variable) -> bool {
        let own = &self.variable;
        (own.side, &own.binding, &own.path) == (other.side, &other.binding, &other.path)
    }

    pub fn phrase(&self, names_side: bool) -> String {
        let Named {
            before,
            code,
            after,
            ..
        } = self;
        if names_side {
            format!(
                "{before}{} `{code}`{after}",
                Side::BOTH[self.variable.side].name()
            )
        } else {
            format!("{before}`{code}`{after}")
        }
    }

    /// Past the structs of one field, which are that field.
    fn unwrapped(mut self) -> Named {
        while let Fields::Record(fields) = &*self.fields.clone()
            && let [(name, inner)] = &fields[..]
        {
            self = self.field(name, inner);
        }
        self
    }

    fn field(mut self, name: &str, fields: &Rc<Fields>) -> Named {
        if self.before.is_empty() {
            self.code = format!("{}.{name}", self.code);
        } else {
            self.before = format!("{} of {}", field(name), self.before);
        }
        Named {
            fields: fields.clone(),
            ..self
        }
    }

    fn step(mut self, access: Access) -> Option<Named> {
        let mut tag = self.variable.clone();
        tag.path.push(Access::Part(0));
        self.variable.path.push(access);
        match (&*self.fields.clone(), access) {
            (Fields::Record(fields), Access::Part(index)) => {
                let (name, inner) = fields.get(index)?;
                return Some(self.field(name, inner));
            }
            (Fields::Array(item, 2..), Access::Part(index)) if self.before.is_empty() => {
                (self.code, self.fields) = (format!("{}[{index}]", self.code), item.clone());
            }
            (Fields::List, Access::Length) => {
                self.before.insert_str(0, "the length of ");
                self.fields = Rc::new(Fields::Integer);
            }
            (Fields::Cell(_), Access::Part(0)) => {}
            (Fields::Cell(contents), Access::Captured) => self.fields = contents.clone(),
            (Fields::Enum { .. }, Access::Part(0)) => self.is_tag = true,
            (Fields::Enum { slots, .. }, Access::Part(index)) if self.is_slot => {
                (self.fields, self.is_slot) = (slots.get(index - 1)?.2.clone(), false);
            }
            // A trait object of one type is that type.
            (
                Fields::Enum {
                    variants, slots, ..
                },
                Access::Part(1),
            ) if variants.len() == 1 && slots.len() == 1 => {
                self.fields = slots[0].2.clone();
            }
            (
                Fields::Enum {
                    is_std,
                    variants,
                    slots,
                },
                Access::Part(index),
            ) if self.variant.is_none() => {
                let (variant, name, inner) = slots.get(index - 1)?;
                let words = match (is_std, &*variants[*variant]) {
                    (true, "Err") => "the error in ".to_owned(),
                    (true, _) => "the value in ".to_owned(),
                    (false, variant) => format!("{} of `{variant}` in ", field(name)),
                };
                self.before.insert_str(0, &words);
                (self.fields, self.variant) = (inner.clone(), Some((tag, *variant)));
            }
            _ => return None,
        }
        Some(self)
    }

    /// If it is a boolean or a tag: words for each of its values.
    pub fn cases(&self) -> Option<Vec<String>> {
        match &*self.fields {
            Fields::Bool => Some(vec!["false".into(), "true".into()]),
            Fields::Enum {
                is_std,
                variants,
                slots,
            } if self.is_tag || slots.is_empty() => {
                let word = |name: &Rc<str>| {
                    if *is_std {
                        name.to_string()
                    } else {
                        format!("`{name}`")
                    }
                };
                Some(variants.iter().map(word).collect())
            }
            _ => None,
        }
    }
}
