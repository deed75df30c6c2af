//! Splitting a string at the matches of a pattern.

use crate::iter::Rev;
use crate::str::pattern::{Pattern, Searcher};

impl str {
    pub fn split<P: Pattern>(&self, pattern: P) -> Split<P> {
        Split {
            searcher: Searcher::new(self, pattern),
            start: 0,
            end: self.len(),
            keeps_last: true,
            done: false,
        }
    }
    pub fn rsplit<P: Pattern>(&self, pattern: P) -> Rev<Split<P>> {
        self.split(pattern).rev()
    }
    pub fn split_terminator<P: Pattern>(&self, pattern: P) -> Split<P> {
        let mut split = self.split(pattern);
        split.keeps_last = false;
        split
    }
    pub fn rsplit_terminator<P: Pattern>(&self, pattern: P) -> Rev<Split<P>> {
        self.split_terminator(pattern).rev()
    }
    pub fn split_inclusive<P: Pattern>(&self, pattern: P) -> SplitInclusive<P> {
        SplitInclusive(self.split_terminator(pattern))
    }
    pub fn splitn<P: Pattern>(&self, count: usize, pattern: P) -> SplitN<P> {
        SplitN {
            split: self.split(pattern),
            count,
            from_back: false,
        }
    }
    pub fn rsplitn<P: Pattern>(&self, count: usize, pattern: P) -> SplitN<P> {
        SplitN {
            split: self.split(pattern),
            count,
            from_back: true,
        }
    }

    pub fn split_once<P: Pattern>(&self, pattern: P) -> Option<(&str, &str)> {
        let (start, end) = Searcher::new(self, pattern).next()?;
        Some((self.before(start), self.after(end)))
    }
    pub fn rsplit_once<P: Pattern>(&self, pattern: P) -> Option<(&str, &str)> {
        let (start, end) = Searcher::new(self, pattern).next_back()?;
        Some((self.before(start), self.after(end)))
    }

    pub fn lines(&self) -> Lines {
        Lines(self.split_inclusive('\n'))
    }
    pub fn split_whitespace(&self) -> SplitWhitespace {
        SplitWhitespace(self.split(Whitespace { only_ascii: false }))
    }
    pub fn split_ascii_whitespace(&self) -> SplitWhitespace {
        SplitWhitespace(self.split(Whitespace { only_ascii: true }))
    }
}

#[derive(Clone)]
pub struct Split<'a, P> {
    searcher: Searcher<P>,
    start: usize,
    end: usize,
    /// Whether the last piece counts when it is empty.
    keeps_last: bool,
    done: bool,
}

impl<P: Pattern> Split<P> {
    fn rest(&mut self) -> Option<&str> {
        let wanted = !self.done && (self.keeps_last || self.start < self.end);
        self.done = true;
        if wanted {
            Some(self.searcher.text.between(self.start, self.end))
        } else {
            None
        }
    }

    fn first_piece(&mut self, with_separator: bool) -> Option<&str> {
        if self.done {
            return None;
        }
        let Some((start, end)) = self.searcher.next() else {
            return self.rest();
        };
        let piece = self
            .searcher
            .text
            .between(self.start, if with_separator { end } else { start });
        self.start = end;
        Some(piece)
    }

    fn last_piece(&mut self, with_separator: bool) -> Option<&str> {
        while !self.done {
            let keeps_empty = self.keeps_last;
            let Some((start, end)) = self.searcher.next_back() else {
                return self.rest();
            };
            let piece = self.searcher.text.between(end, self.end);
            self.end = if with_separator { end } else { start };
            self.keeps_last = true;
            if keeps_empty || !piece.is_empty() {
                return Some(piece);
            }
        }
        None
    }
}

impl<P: Pattern> Iterator for Split<P> {
    type Item = &str;
    fn next(&mut self) -> Option<&str> {
        self.first_piece(false)
    }
}
impl<P: Pattern> DoubleEndedIterator for Split<P> {
    fn next_back(&mut self) -> Option<&str> {
        self.last_piece(false)
    }
}

#[derive(Clone)]
pub struct SplitInclusive<'a, P>(Split<P>);

impl<P: Pattern> Iterator for SplitInclusive<P> {
    type Item = &str;
    fn next(&mut self) -> Option<&str> {
        self.0.first_piece(true)
    }
}
impl<P: Pattern> DoubleEndedIterator for SplitInclusive<P> {
    fn next_back(&mut self) -> Option<&str> {
        self.0.last_piece(true)
    }
}

#[derive(Clone)]
pub struct SplitN<'a, P> {
    split: Split<P>,
    count: usize,
    from_back: bool,
}

impl<P: Pattern> Iterator for SplitN<P> {
    type Item = &str;
    fn next(&mut self) -> Option<&str> {
        if self.count == 0 {
            return None;
        }
        self.count -= 1;
        if self.count == 0 {
            self.split.rest()
        } else if self.from_back {
            self.split.next_back()
        } else {
            self.split.next()
        }
    }
}

#[derive(Clone)]
pub struct Lines<'a>(SplitInclusive<char>);

pub(crate) fn without_line_ending(line: &str) -> &str {
    let Some(line) = line.strip_suffix('\n') else {
        return line;
    };
    line.strip_suffix('\r').unwrap_or(line)
}

impl Iterator for Lines {
    type Item = &str;
    fn next(&mut self) -> Option<&str> {
        Some(without_line_ending(self.0.next()?))
    }
}
impl DoubleEndedIterator for Lines {
    fn next_back(&mut self) -> Option<&str> {
        Some(without_line_ending(self.0.next_back()?))
    }
}

#[derive(Clone)]
struct Whitespace {
    only_ascii: bool,
}

impl Pattern for Whitespace {
    fn accepts(&mut self, found: char) -> bool {
        if self.only_ascii {
            found.is_ascii_whitespace()
        } else {
            found.is_whitespace()
        }
    }
}

#[derive(Clone)]
pub struct SplitWhitespace<'a>(Split<Whitespace>);
pub type SplitAsciiWhitespace<'a> = SplitWhitespace;

impl Iterator for SplitWhitespace {
    type Item = &str;
    fn next(&mut self) -> Option<&str> {
        self.0.find(|word| !word.is_empty())
    }
}
impl DoubleEndedIterator for SplitWhitespace {
    fn next_back(&mut self) -> Option<&str> {
        self.0.rfind(|word| !word.is_empty())
    }
}
