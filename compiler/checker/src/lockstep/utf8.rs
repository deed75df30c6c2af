//! Valid UTF-8, as a condition on each byte and the few that follow it.

use crate::symbolic::Sequence;
use crate::term::{FALSE, Range, TRUE, Term, Terms, ZERO};

type Bytes = (u8, u8);

pub(super) const CONTINUATION: Bytes = (0x80, 0xBF);

/// The first bytes of the characters of each length.
const LEADS: [Bytes; 4] = [(0, 0x7F), (0xC2, 0xDF), (0xE0, 0xEF), (0xF0, 0xF4)];

/// After these the second byte is confined further, which rules out overlong forms, surrogates and what is past U+10FFFF.
const SECOND_BYTES: [(u8, Bytes); 4] = [
    (0xE0, (0xA0, 0xBF)),
    (0xED, (0x80, 0x9F)),
    (0xF0, (0x90, 0xBF)),
    (0xF4, (0x80, 0x8F)),
];

/// That the byte is not the first and continues a character, or else starts one that is whole and is followed by no
/// continuation. It holds of an index past the end.
pub(super) fn is_valid_at(terms: &mut Terms, bytes: &Sequence, index: Term) -> Term {
    let is_among = |terms: &mut Terms, distance: usize, (low, high): Bytes| {
        let place = terms.offset(index, distance);
        let Some(byte) = terms.item(bytes, place).scalar() else {
            return FALSE;
        };
        let is_inside = terms.less(place, bytes.length);
        // The helper takes any integer below 128 for ASCII.
        let range = Range {
            low: (low > 0).then(|| low.into()),
            high: Some(high.into()),
        };
        let is_within = terms.within(byte, &range);
        terms.and(is_inside, is_within)
    };
    let (is_later, continues) = (terms.less(ZERO, index), is_among(terms, 0, CONTINUATION));
    let mut is_valid = terms.and(is_later, continues);
    let mut is_whole = TRUE;
    for (length, leads) in (1..).zip(LEADS) {
        let (leads, goes_on) = (
            is_among(terms, 0, leads),
            is_among(terms, length, CONTINUATION),
        );
        let starts = terms.and(leads, is_whole);
        let starts = terms.unless(starts, goes_on);
        is_valid = terms.or(is_valid, starts);
        is_whole = terms.and(is_whole, goes_on);
    }
    for (lead, seconds) in SECOND_BYTES {
        let (is_it, fits) = (
            is_among(terms, 0, (lead, lead)),
            is_among(terms, 1, seconds),
        );
        let fits = terms.implies(is_it, fits);
        is_valid = terms.and(is_valid, fits);
    }
    let is_past = terms.at_most(bytes.length, index);
    terms.or(is_past, is_valid)
}

#[cfg(test)]
mod tests {
    use super::is_valid_at;
    use crate::symbolic::Value;
    use crate::term::{TRUE, Terms};

    #[test]
    fn bytes_are_valid_just_if_they_are_at_each_index() {
        const EDGES: [u8; 22] = [
            128, 143, 144, 159, 160, 191, 0, 127, 192, 193, 194, 223, 224, 225, 236, 237, 238, 239,
            240, 243, 244, 245,
        ];
        let (mut rng, terms) = (fastrand::Rng::with_seed(1), &mut Terms::default());
        let mut valid = 0;
        for _ in 0..20_000 {
            let mut bytes = Vec::new();
            for _ in 0..rng.usize(..3) {
                bytes.push(EDGES[rng.usize(..22)]);
                bytes.extend((0..rng.usize(..5)).map(|_| EDGES[rng.usize(..6)]));
            }
            let items = bytes
                .iter()
                .map(|byte| Value::Scalar(terms.int(*byte)))
                .collect();
            let list = terms.list(items);
            let holds = (0..=bytes.len()).all(|index| {
                let index = terms.int(index);
                is_valid_at(terms, &list, index) == TRUE
            });
            assert_eq!(holds, str::from_utf8(&bytes).is_ok(), "{bytes:?}");
            valid += usize::from(holds && bytes.len() > 2);
        }
        assert!(valid > 100);
    }
}
