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
            Pane::Source(side) => link.rust.filter(|_| link.side == side),
            Pane::Bils => Some(link.bils),
        }
    }
}

/// The smallest construct at an offset.
pub fn link_at(listing: &Listing, pane: Pane, offset: u32) -> Option<Link> {
    let around = listing.links.iter().filter_map(|link| Some((pane.span(link)?, link)));
    let around = around.filter(|(span, _)| (span.start..=span.end).contains(&offset));
    let rank = |(span, link): &(Span, &Link)| (span.range().len(), Reverse(link.bils.range().len()));
    around.min_by_key(rank).map(|(_, link)| *link)
}

/// Where a construct stands in a pane. One piece of Rust may become several of bils.
pub fn counterparts(listing: &Listing, chosen: &Link, pane: Pane) -> Vec<Span> {
    if pane != Pane::Bils || chosen.rust.is_none() {
        return pane.span(chosen).into_iter().collect();
    }
    let same = listing.links.iter().filter(|link| link.side == chosen.side && link.rust == chosen.rust);
    let mut spans: Vec<_> = same.map(|link| link.bils).collect();
    spans.sort_by_key(|span| (span.start, Reverse(span.end)));
    spans.dedup_by(|inner, outer| inner.end <= outer.end);
    spans
}

/// A tint for each line of a pane, from the smallest statement that touches it.
pub fn tints(sources: &Sources, listing: &Listing, pane: Pane) -> Rc<[Range]> {
    let key = |link: &Link| link.rust.map(|span| (link.side as u8, span.start, span.end));
    let statements = || listing.links.iter().filter(|link| link.is_statement);
    let mut order: Vec<_> = statements().filter_map(key).collect();
    order.sort_unstable();
    order.dedup();
    let mut painted: Vec<_> = statements()
        .filter_map(|link| Some((pane.span(link)?, order.binary_search(&key(link)?).ok()?)))
        .collect();
    painted.sort_by_key(|(span, _)| Reverse(span.range().len()));

    let text = match pane {
        Pane::Source(side) => &sources[side].text,
        Pane::Bils => &listing.text,
    };
    let newlines = text.match_indices('\n').map(|(newline, _)| newline as u32 + 1);
    let mut lines: Vec<_> = std::iter::once(0).chain(newlines).map(|start| (start, None)).collect();
    for (span, index) in painted {
        let first = lines.partition_point(|&(start, _)| start <= span.start) - 1;
        for (_, tint) in lines[first..].iter_mut().take_while(|(start, _)| *start < span.end) {
            *tint = Some(TINTS[index % TINTS.len()]);
        }
    }
    lines.into_iter().filter_map(|(start, tint)| Some(line_mark(start, tint?))).collect()
}
