//! The one route from the user's two texts to a well-typed bils pair.

mod plain_witness;

use std::rc::Rc;

use api::{Diagnostic, Ints, Language, Place, Side, Source, Sources, Span};
use bils::{Expr, ExprKind, Meaning, Origin, Pair, ParseError, Parsed};
use front::{Expanded, FileId, Interface};
use mapping::{FIRST_FOREIGN_ORIGIN, Input, Problem, Translation};

use crate::code::{Diagnostics, check_size};
use crate::{code, witness};

/// Where the origins of each hand-written side begin.
const FIRST_ORIGINS: [u32; 2] = [FIRST_FOREIGN_ORIGIN, FIRST_FOREIGN_ORIGIN * 2];

type Translate = fn(Input, Input, mapping::Ints) -> Result<Translation<Pair>, Vec<Problem>>;

pub struct Subject<'a> {
    pub sources: &'a Sources,
    /// None for a bils side.
    pub codes: [Option<Rc<Expanded>>; 2],
    contents: Contents,
}

enum Contents {
    /// At least one side is Rust. The other may be hand-written.
    Translated(Box<Translation<Pair>>, [Option<Parsed<Expr>>; 2]),
    /// Each side is hand-written.
    Sides(Box<Pair>, [Option<Parsed<Expr>>; 2]),
    /// The left text is a whole pair file.
    File(Box<Parsed<Pair>>),
}

impl<'a> Subject<'a> {
    pub fn new(sources: &'a Sources) -> Result<Subject<'a>, Diagnostics> {
        Subject::build(sources, mapping::translate_pair)
    }

    /// With a `_print_` of the variables before each Rust statement.
    pub fn traced(sources: &'a Sources) -> Result<Subject<'a>, Diagnostics> {
        Subject::build(sources, mapping::trace_pair)
    }

    /// With the lengths that are const parameters as further inputs.
    pub(crate) fn with_open_lengths(sources: &'a Sources) -> Result<Subject<'a>, Diagnostics> {
        Subject::build(sources, mapping::pair_with_open_lengths)
    }

    fn build(sources: &'a Sources, translate: Translate) -> Result<Subject<'a>, Diagnostics> {
        Side::BOTH
            .into_iter()
            .try_for_each(|side| check_size(side, &sources[side]))?;
        crate::assume::check_language(sources)?;
        let codes = both(Side::BOTH.map(|side| code::expanded(sources, side)))?;
        let mut subject = Subject {
            sources,
            contents: read(sources, &codes, translate)?,
            codes,
        };
        let ty =
            bils::check_pair(subject.pair()).map_err(|error| vec![subject.type_error(error)])?;
        if let Contents::Sides(pair, _) = &mut subject.contents {
            pair.ty = Some(ty);
        }
        Ok(subject)
    }

    pub fn pair(&self) -> &Pair {
        match &self.contents {
            Contents::Translated(translation, _) => &translation.bils,
            Contents::Sides(pair, _) => pair,
            Contents::File(parsed) => &parsed.tree,
        }
    }

    pub fn meaning(&self) -> &Meaning {
        match self.translation() {
            Some(translation) => &translation.meaning,
            None => &Meaning::Contextual,
        }
    }

    /// None if neither side is Rust.
    pub fn translation(&self) -> Option<&Translation<Pair>> {
        if let Contents::Translated(translation, _) = &self.contents {
            Some(translation)
        } else {
            None
        }
    }

    /// Whether the entry, and all that it may depend on, has the same text on both sides.
    pub fn is_unchanged(&self) -> bool {
        let Some(Translation {
            entries: [Some(old), Some(new)],
            client: None,
            ..
        }) = self.translation()
        else {
            return self.sources.left == self.sources.right;
        };
        let Ok([Some(left), Some(right)]) = interfaces(self.sources) else {
            return false;
        };
        let footprint = left.footprint(&old.name);
        old.name == new.name && !footprint.is_empty() && footprint == right.footprint(&new.name)
    }

    /// The part of a side's own text that a node came from.
    pub fn locate(&self, origin: Origin) -> Option<(Side, Span)> {
        if let Some(info) = self
            .translation()
            .and_then(|it| it.origins.get(origin.0 as usize))
        {
            let side = info.side;
            return Some((side, self.locate_span(side, info.span?)?));
        }
        let (side, range) = match &self.contents {
            Contents::File(parsed) => (Side::Left, parsed.span(origin)?),
            Contents::Translated(_, written) | Contents::Sides(_, written) => Side::BOTH
                .into_iter()
                .find_map(|side| Some((side, written[side].as_ref()?.span(origin)?)))?,
        };
        Some((side, span_of(range)))
    }

    /// The part of a side's own text that a span of its expanded text came from.
    pub fn locate_span(&self, side: Side, span: front::Span) -> Option<Span> {
        let span = self.codes[side].as_ref()?.map.locate(span);
        let is_elsewhere = span.file != FileId::ROOT && span.file.assumption().is_none();
        (!is_elsewhere).then(|| span_of(span.start as usize..span.end as usize))
    }

    pub fn place(&self, side: Side, span: Span) -> Place {
        Place::new(&self.sources[side].text, span.start, span.end)
    }

    /// In Rust's terms if a side is Rust.
    pub fn tell(&self, played: &checker::Witness) -> api::Witness {
        let Some(translation) = self.translation() else {
            return plain_witness::tell(self, played);
        };
        let context = witness::Context::new(self.sources, translation);
        witness::tell(&context, &played.script, played.plays.each_ref())
    }

    pub fn type_error(&self, error: bils::TypeError) -> Diagnostic {
        let written = Side::BOTH
            .into_iter()
            .find(|&side| self.sources[side].language == Language::Bils);
        let located = error.origin.and_then(|origin| self.locate(origin));
        let located = located.filter(|&(side, _)| {
            written.is_none() || self.sources[side].language == Language::Bils
        });
        let (side, span) = located.unwrap_or((written.unwrap_or(Side::Left), Span::default()));
        let message = match written {
            Some(_) => error.message,
            None => format!(
                "internal error: the bils for this code is ill-typed ({})",
                error.message
            ),
        };
        Diagnostic::new(side, self.place(side, span), message)
    }
}

/// The values of both sides, or the errors of both.
pub fn both<T>(results: [Result<T, Diagnostics>; 2]) -> Result<[T; 2], Diagnostics> {
    match results {
        [Ok(left), Ok(right)] => Ok([left, right]),
        results => Err(results
            .into_iter()
            .filter_map(Result::err)
            .flatten()
            .collect()),
    }
}

fn read(
    sources: &Sources,
    codes: &[Option<Rc<Expanded>>; 2],
    translate: Translate,
) -> Result<Contents, Diagnostics> {
    let is_bils = |side: Side| sources[side].language == Language::Bils;
    if is_bils(Side::Left) && is_bils(Side::Right) && sources.right.text.trim().is_empty() {
        let parsed = bils::parse_pair(&sources.left.text, FIRST_ORIGINS[0]);
        return Ok(Contents::File(Box::new(parsed.map_err(|error| {
            vec![unparsed(Side::Left, &sources.left, error)]
        })?)));
    }
    let parse = |side| {
        is_bils(side)
            .then(|| parse_side(side, &sources[side]))
            .transpose()
    };
    let mut written = both(Side::BOTH.map(parse))?;
    let trees = written.each_mut().map(|parsed| {
        parsed
            .as_mut()
            .map(|parsed| std::mem::replace(&mut parsed.tree, ExprKind::Unit.into()))
    });
    match trees {
        [Some(left), Some(right)] => Ok(Contents::Sides(
            Box::new(Pair {
                left,
                right,
                ty: None,
            }),
            written,
        )),
        [left, right] => {
            let input = |side: Side, written: Option<Expr>| match &codes[side] {
                Some(code) => Input::Rust(code::rust_source(sources, side, code)),
                None => Input::Bils(written.expect("a side that is not Rust is bils")),
            };
            let (left, right) = (input(Side::Left, left), input(Side::Right, right));
            let translation = translate(left, right, ints_of(sources.ints));
            let translation = translation.map_err(|problems| locate_all(sources, problems))?;
            Ok(Contents::Translated(Box::new(translation), written))
        }
    }
}

fn parse_side(side: Side, source: &Source) -> Result<Parsed<Expr>, Diagnostics> {
    bils::parse_expr(&source.text, FIRST_ORIGINS[side])
        .map_err(|error| vec![unparsed(side, source, error)])
}

fn unparsed(side: Side, source: &Source, ParseError { span, message }: ParseError) -> Diagnostic {
    let place = Place::new(&source.text, span.start as u32, span.end as u32);
    Diagnostic::new(side, place, message)
}

fn locate_all(sources: &Sources, problems: Vec<Problem>) -> Diagnostics {
    let located = problems
        .into_iter()
        .map(|it| code::locate(sources, it.side, it.diagnostic));
    located.collect()
}

pub fn span_of(range: std::ops::Range<usize>) -> Span {
    Span {
        start: range.start as u32,
        end: range.end as u32,
    }
}

pub fn ints_of(ints: Ints) -> mapping::Ints {
    match ints {
        Ints::Checked => mapping::Ints::Checked,
        Ints::Wrapping => mapping::Ints::Wrapping,
        Ints::Unbounded => mapping::Ints::Unbounded,
    }
}

/// There is none for a bils side.
pub(crate) fn interfaces(sources: &Sources) -> Result<[Option<Rc<Interface>>; 2], Diagnostics> {
    both(Side::BOTH.map(|side| interface(sources, side)))
}

pub(crate) fn interface(
    sources: &Sources,
    side: Side,
) -> Result<Option<Rc<Interface>>, Diagnostics> {
    code::check_size(side, &sources[side])?;
    let Some(code) = code::expanded(sources, side)? else {
        return Ok(None);
    };
    let edition = code::rust_source(sources, side, &code).edition;
    match front::Source::read(&code, edition).and_then(|it| it.interface()) {
        Ok(interface) => Ok(Some(interface)),
        Err(errors) => Err(errors
            .into_iter()
            .map(|it| code::locate(sources, side, it))
            .collect()),
    }
}
