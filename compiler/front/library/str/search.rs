//! Finding, trimming and replacing the matches of a pattern.

use crate::iter::Rev;
use crate::str::pattern::{Pattern, Searcher};

impl str {
    pub fn contains<P: Pattern>(&self, pattern: P) -> bool {
        self.find(pattern).is_some()
    }
    pub fn find<P: Pattern>(&self, pattern: P) -> Option<usize> {
        Some(Searcher::new(self, pattern).next()?.0)
    }
    pub fn rfind<P: Pattern>(&self, pattern: P) -> Option<usize> {
        Some(Searcher::new(self, pattern).next_back()?.0)
    }

    pub fn starts_with<P: Pattern>(&self, mut pattern: P) -> bool {
        pattern.match_at(self, 0).is_some()
    }
    pub fn ends_with<P: Pattern>(&self, mut pattern: P) -> bool {
        pattern.match_before(self, self.len()).is_some()
    }
    pub fn strip_prefix<P: Pattern>(&self, mut pattern: P) -> Option<&str> {
        Some(self.after(pattern.match_at(self, 0)?))
    }
    pub fn strip_suffix<P: Pattern>(&self, mut pattern: P) -> Option<&str> {
        Some(self.before(pattern.match_before(self, self.len())?))
    }

    pub fn trim(&self) -> &str {
        self.trim_matches(<char>::is_whitespace)
    }
    pub fn trim_start(&self) -> &str {
        self.trim_start_matches(<char>::is_whitespace)
    }
    pub fn trim_end(&self) -> &str {
        self.trim_end_matches(<char>::is_whitespace)
    }
    pub fn trim_left(&self) -> &str {
        self.trim_start()
    }
    pub fn trim_left_matches<P: Pattern>(&self, pattern: P) -> &str {
        self.trim_start_matches(pattern)
    }
    pub fn trim_right(&self) -> &str {
        self.trim_end()
    }
    pub fn trim_right_matches<P: Pattern>(&self, pattern: P) -> &str {
        self.trim_end_matches(pattern)
    }
    pub fn trim_matches<P: Pattern>(&self, mut pattern: P) -> &str {
        let rest = self.after(self.leading(&mut pattern));
        if rest.is_empty() {
            return rest;
        }
        // The pattern has turned down the first character, and is not asked again.
        let kept = rest.char_at(0).1;
        rest.before(kept + rest.after(kept).trim_end_matches(pattern).len())
    }
    pub fn trim_start_matches<P: Pattern>(&self, mut pattern: P) -> &str {
        self.after(self.leading(&mut pattern))
    }
    pub fn trim_end_matches<P: Pattern>(&self, mut pattern: P) -> &str {
        let mut end = self.len();
        loop {
            match pattern.match_before(self, end) {
                Some(start) if start < end => end = start,
                _ => return self.before(end),
            }
        }
    }

    /// Where the matches at the start end.
    fn leading<P: Pattern>(&self, pattern: &mut P) -> usize {
        let mut start = 0;
        loop {
            match P::match_at(pattern, self, start) {
                Some(end) if end > start => start = end,
                _ => return start,
            }
        }
    }

    pub fn replace<P: Pattern>(&self, pattern: P, with: &str) -> String {
        self.replace_each(Searcher::new(self, pattern), with)
    }
    pub fn replacen<P: Pattern>(&self, pattern: P, with: &str, count: usize) -> String {
        self.replace_each(Searcher::new(self, pattern).take(count), with)
    }
    fn replace_each<I: Iterator<Item = (usize, usize)>>(&self, matches: I, with: &str) -> String {
        let mut replaced = String::new();
        let mut copied = 0;
        for (start, end) in matches {
            replaced.push_str(self.between(copied, start));
            replaced.push_str(with);
            copied = end;
        }
        replaced.push_str(self.after(copied));
        replaced
    }

    pub fn matches<P: Pattern>(&self, pattern: P) -> Matches<P> {
        Matches(self.match_indices(pattern))
    }
    pub fn rmatches<P: Pattern>(&self, pattern: P) -> Rev<Matches<P>> {
        self.matches(pattern).rev()
    }
    pub fn match_indices<P: Pattern>(&self, pattern: P) -> MatchIndices<P> {
        MatchIndices(Searcher::new(self, pattern))
    }
    pub fn rmatch_indices<P: Pattern>(&self, pattern: P) -> Rev<MatchIndices<P>> {
        self.match_indices(pattern).rev()
    }
}

#[derive(Clone)]
pub struct MatchIndices<'a, P>(Searcher<P>);

impl<P: Pattern> Iterator for MatchIndices<P> {
    type Item = (usize, &str);
    fn next(&mut self) -> Option<(usize, &str)> {
        let (start, end) = self.0.next()?;
        Some((start, self.0.text.between(start, end)))
    }
}
impl<P: Pattern> DoubleEndedIterator for MatchIndices<P> {
    fn next_back(&mut self) -> Option<(usize, &str)> {
        let (start, end) = self.0.next_back()?;
        Some((start, self.0.text.between(start, end)))
    }
}

#[derive(Clone)]
pub struct Matches<'a, P>(MatchIndices<P>);

impl<P: Pattern> Iterator for Matches<P> {
    type Item = &str;
    fn next(&mut self) -> Option<&str> {
        Some(self.0.next()?.1)
    }
}
impl<P: Pattern> DoubleEndedIterator for Matches<P> {
    fn next_back(&mut self) -> Option<&str> {
        Some(self.0.next_back()?.1)
    }
}
