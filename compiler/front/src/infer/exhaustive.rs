//! Looks for a value that no pattern matches, by Maranget's "Warnings for pattern matching" (2007).
//!
//! Each row holds the patterns that one arm has left. The first column's values are split into cases
//! that no pattern cuts through. For each case, the rows that allow it go on with its fields as columns.
//!
//! ```text
//! (Some(true), _)       In the first column, `None` leaves the row `[0]`, and `Some` leaves `[true, _]`.
//! (None, 0)             Under `None` the cases of a `u8` are 0, and from 1 on. No row allows the second,
//!                       so the answer is `(None, 1)`.
//! ```

use crate::lang::LangType;
use crate::resolve::Items;
use crate::solve::Solver;
use crate::tree::{Pattern, PatternKind};
use crate::ty::{Head, Ty};
use crate::{Form, Int};

const MOST_STEPS: usize = 200_000;

/// `None` matches anything.
type Row<'p> = Vec<Option<&'p Pattern>>;

enum Case {
    Variant(usize),
    Bool(bool),
    /// The first value of a run that all patterns treat alike.
    From(Int),
    Reference,
    Length(usize),
    /// A value that only a wildcard matches.
    Other,
}

struct Search<'a> {
    items: &'a Items,
    steps: usize,
}

/// Says which value is not covered, if any.
pub(super) fn missed<'p>(
    items: &Items,
    ty: &Ty,
    patterns: impl Iterator<Item = &'p Pattern>,
) -> Option<String> {
    let mut search = Search { items, steps: 0 };
    let value = search.uncovered(
        patterns.map(|pattern| vec![Some(pattern)]).collect(),
        vec![ty.clone()],
    )?;
    Some(if search.steps > MOST_STEPS {
        "they are too many to check".into()
    } else {
        format!("`{}` not covered", value.concat())
    })
}

impl Search<'_> {
    /// Columns are kept last first, in the rows, the types and the answer.
    fn uncovered(&mut self, rows: Vec<Row>, mut types: Vec<Ty>) -> Option<Vec<String>> {
        self.steps += rows.len() + 1;
        if rows.iter().any(|row| row.iter().all(Option::is_none))
            || types.iter().any(|ty| self.is_empty(ty))
        {
            return None;
        }
        let ty = match types.pop() {
            Some(ty) if self.steps <= MOST_STEPS => ty,
            _ => return Some(vec!["_".into(); types.len()]),
        };
        let mut split = Vec::new();
        for mut row in rows {
            let first = row.pop().flatten();
            flatten(first, &mut |first| split.push((first, row.clone())));
        }
        let heads: Vec<&Pattern> = split.iter().filter_map(|(first, _)| *first).collect();
        self.cases(&ty, &heads).into_iter().find_map(|case| {
            let fields = self.fields(&ty, &case);
            let rows = split.iter().filter_map(|(first, rest)| {
                let parts = first.map_or(Some(vec![None; fields.len()]), |first| {
                    specialize(first, &case, fields.len())
                })?;
                Some(
                    rest.iter()
                        .copied()
                        .chain(parts.into_iter().rev())
                        .collect(),
                )
            });
            let mut value = self.uncovered(
                rows.collect(),
                types.iter().chain(fields.iter().rev()).cloned().collect(),
            )?;
            let mut parts = value.split_off(value.len().saturating_sub(fields.len()));
            parts.reverse();
            value.push(self.show(&ty, &case, parts.join(", ")));
            Some(value)
        })
    }

    fn is_empty(&self, ty: &Ty) -> bool {
        ty.is_never()
            || self
                .items
                .declaration(ty)
                .is_some_and(|data| data.variants.is_empty())
    }

    fn cases(&self, ty: &Ty, heads: &[&Pattern]) -> Vec<Case> {
        let Some(first) = heads.first() else {
            return vec![Case::Other];
        };
        match &first.kind {
            PatternKind::Variant(..) => (0..self
                .items
                .declaration(ty)
                .map_or(1, |data| data.variants.len()))
                .map(Case::Variant)
                .collect(),
            PatternKind::Bool(_) => vec![Case::Bool(true), Case::Bool(false)],
            PatternKind::Deref(_) => vec![Case::Reference],
            PatternKind::Range(..) if let Some((least, greatest)) = ty.scalar_range() => {
                let ends = heads.iter().filter_map(|head| {
                    if let PatternKind::Range(start, end) = &head.kind {
                        Some([start.clone(), end + 1])
                    } else {
                        None
                    }
                });
                let mut starts: Vec<Int> = ends
                    .flatten()
                    .chain([least])
                    .filter(|start| *start <= greatest)
                    .collect();
                if *ty.head() == Head::Char {
                    starts.push(0xE000.into());
                    starts.retain(|start| {
                        u32::try_from(start).ok().and_then(char::from_u32).is_some()
                    });
                }
                starts.sort();
                starts.dedup();
                starts.into_iter().map(Case::From).collect()
            }
            PatternKind::Slice { .. } => {
                let sizes = heads.iter().filter_map(|head| {
                    if let PatternKind::Slice { front, back, .. } = &head.kind {
                        Some((front.len(), back.len()))
                    } else {
                        None
                    }
                });
                let (front, back) = sizes.fold((0, 0), |most, size| {
                    (most.0.max(size.0), most.1.max(size.1))
                });
                match ty.array_length() {
                    Some(length) => vec![Case::Length(length.min(front + back))],
                    None => (0..=front + back + 1).map(Case::Length).collect(),
                }
            }
            _ => vec![Case::Other],
        }
    }

    fn fields(&self, ty: &Ty, case: &Case) -> Vec<Ty> {
        match case {
            Case::Variant(variant) => {
                let mut solver = Solver::new(self.items, Vec::new());
                self.items
                    .field_types(ty, *variant)
                    .iter()
                    .map(|field| solver.normal_form(field).unwrap_or_else(|| field.clone()))
                    .collect()
            }
            Case::Reference => vec![ty.inner().clone()],
            Case::Length(length) => vec![ty.inner().clone(); *length],
            _ => Vec::new(),
        }
    }

    fn show(&self, ty: &Ty, case: &Case, parts: String) -> String {
        match (case, self.items.declaration(ty)) {
            (Case::Variant(variant), Some(data)) => {
                let variant = &data.variants[*variant];
                let is_qualified = data.is_enum
                    && !matches!(
                        self.items.lang_of(ty),
                        Some(LangType::Option | LangType::Result)
                    );
                let name = if is_qualified {
                    format!("{}::{}", data.ident.name, variant.ident.name)
                } else {
                    variant.ident.name.to_string()
                };
                match variant.form {
                    Form::Unit => name,
                    Form::Tuple => format!("{name}({parts})"),
                    Form::Named => format!("{name} {{ .. }}"),
                }
            }
            (Case::Variant(_), None) => format!("({parts})"),
            (Case::Bool(value), _) => value.to_string(),
            (Case::From(value), _) => match u32::try_from(value).ok().and_then(char::from_u32) {
                Some(character) if *ty.head() == Head::Char => format!("{character:?}"),
                _ => value.to_string(),
            },
            (Case::Reference, _) => format!("&{parts}"),
            (Case::Length(_), _) => format!("[{parts}]"),
            (Case::Other, _) => "_".into(),
        }
    }
}

/// Visits the alternatives of a pattern, without their bindings.
fn flatten<'p>(pattern: Option<&'p Pattern>, visit: &mut impl FnMut(Option<&'p Pattern>)) {
    match pattern.map(|pattern| &pattern.kind) {
        None | Some(PatternKind::Any) => visit(None),
        Some(PatternKind::Bind(_, _, inner)) => flatten(inner.as_deref(), visit),
        Some(PatternKind::Or(cases)) => cases.iter().for_each(|case| flatten(Some(case), visit)),
        Some(_) => visit(pattern),
    }
}

/// The patterns for a case's fields, if the pattern allows the case.
fn specialize<'p>(pattern: &'p Pattern, case: &Case, count: usize) -> Option<Row<'p>> {
    let mut parts = vec![None; count];
    match (&pattern.kind, case) {
        (PatternKind::Variant(own, fields), Case::Variant(variant)) if own == variant => {
            fields
                .iter()
                .for_each(|(index, field)| parts[*index] = Some(field));
        }
        (PatternKind::Bool(own), Case::Bool(value)) if own == value => {}
        (PatternKind::Range(start, end), Case::From(value)) if start <= value && value <= end => {}
        (PatternKind::Deref(inner), Case::Reference) => parts[0] = Some(inner),
        (PatternKind::Slice { front, rest, back }, Case::Length(_))
            if front.len() + back.len() == count
                || rest.is_some() && front.len() + back.len() < count =>
        {
            parts
                .iter_mut()
                .zip(front)
                .for_each(|(part, pattern)| *part = Some(pattern));
            parts
                .iter_mut()
                .rev()
                .zip(back.iter().rev())
                .for_each(|(part, pattern)| *part = Some(pattern));
        }
        _ => return None,
    }
    Some(parts)
}
