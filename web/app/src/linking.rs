//! Which bils came from which Rust: shared tints, and the counterpart of what is pointed at.

use std::cmp::Reverse;
use std::rc::Rc;

use api::{Link, Listing, Side, Sources, Span};

use crate::editor::{Range, line_mark};

const TINTS: [&str; 6] = ["tint-0", "tint-1", "tint-2", "tint-3", "tint-4", "tint-5"];

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Source(Side),
    Bils,
}

impl Pane {
    fn span(self, link: &Link) -> Option<Span> {
        match self {
            Pane::Source(side) if link.side == side => link.rust,
            Pane::Source(_) => None,
            Pane::Bils => Some(link.bils),
        }
    }
}

/// The smallest construct at an offset.
pub fn link_at(listing: &Listing, pane: Pane, offset: u32) -> Option<Link> {
    let around = listing
        .links
        .iter()
        .filter_map(|link| Some((pane.span(link)?, link)));
    let around = around.filter(|(span, _)| (span.start..=span.end).contains(&offset));
    let rank =
        |(span, link): &(Span, &Link)| (span.range().len(), Reverse(link.bils.range().len()));
    around.min_by_key(rank).map(|(_, link)| *link)
}

/// Where a construct stands in a pane. One piece of Rust may become several of bils.
pub fn counterparts(listing: &Listing, chosen: &Link, pane: Pane) -> Vec<Span> {
    if pane != Pane::Bils || chosen.rust.is_none() {
        return pane.span(chosen).into_iter().collect();
    }
    let same = listing
        .links
        .iter()
        .filter(|link| link.side == chosen.side && link.rust == chosen.rust);
    let mut spans: Vec<_> = same.map(|link| link.bils).collect();
    spans.sort_by_key(|span| (span.start, Reverse(span.end)));
    spans.dedup_by(|inner, outer| inner.end <= outer.end);
    spans
}

/// A tint for each line of a pane, from the smallest statement that touches it.
///
/// The tint is that of the Rust line on which the statement starts.
pub fn tints(sources: &Sources, listing: &Listing, pane: Pane) -> Rc<[Range]> {
    let rust_lines = Side::BOTH.map(|side| line_starts(&sources[side].text));
    let statements = listing.links.iter().filter(|link| link.is_statement);
    let mut painted: Vec<_> = statements
        .filter_map(|link| {
            Some((
                pane.span(link)?,
                line_at(&rust_lines[link.side], link.rust?.start),
            ))
        })
        .collect();
    painted.sort_by_key(|(span, _)| Reverse(span.range().len()));

    let starts = line_starts(match pane {
        Pane::Source(side) => &sources[side].text,
        Pane::Bils => &listing.text,
    });
    let mut tints = vec![None; starts.len()];
    for (span, rust_line) in painted {
        let lines = line_at(&starts, span.start)..=line_at(&starts, span.end);
        tints[lines].fill(Some(TINTS[rust_line % TINTS.len()]));
    }
    starts
        .into_iter()
        .zip(tints)
        .filter_map(|(start, tint)| Some(line_mark(start, tint?)))
        .collect()
}

pub fn line_starts(text: &str) -> Vec<u32> {
    std::iter::once(0)
        .chain(
            text.match_indices('\n')
                .map(|(newline, _)| newline as u32 + 1),
        )
        .collect()
}

fn line_at(starts: &[u32], offset: u32) -> usize {
    starts.partition_point(|&start| start <= offset) - 1
}
