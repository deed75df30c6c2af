//! What a string can be searched for: a string, a character, one of several, or a test on characters.

pub(crate) trait Pattern {
    /// Where a match that starts at `start` ends.
    fn match_at(&mut self, text: &str, start: usize) -> Option<usize> {
        if start == text.len() {
            return None;
        }
        let (found, end) = text.char_at(start);
        if self.accepts(found) { Some(end) } else { None }
    }

    /// Where a match that ends at `end` starts.
    fn match_before(&mut self, text: &str, end: usize) -> Option<usize> {
        if end == 0 {
            return None;
        }
        let (found, start) = text.char_before(end);
        if self.accepts(found) {
            Some(start)
        } else {
            None
        }
    }

    /// The start and the end of the first match between `start` and `end`.
    fn first_match(&mut self, text: &str, mut start: usize, end: usize) -> Option<(usize, usize)> {
        while start < end {
            let (found, after) = text.char_at(start);
            if self.accepts(found) {
                return Some((start, after));
            }
            start = after;
        }
        None
    }

    fn accepts(&mut self, found: char) -> bool {
        false
    }
}

impl Pattern for char {
    fn accepts(&mut self, found: char) -> bool {
        found == *self
    }
}
impl<const N: usize> Pattern for [char; N] {
    fn accepts(&mut self, found: char) -> bool {
        self.as_slice().contains(&found)
    }
}
impl<const N: usize> Pattern for &[char; N] {
    fn accepts(&mut self, found: char) -> bool {
        self.as_slice().contains(&found)
    }
}
impl Pattern for &[char] {
    fn accepts(&mut self, found: char) -> bool {
        self.contains(&found)
    }
}
impl<F: FnMut(char) -> bool> Pattern for F {
    fn accepts(&mut self, found: char) -> bool {
        (*self)(found)
    }
}

/// A text of one byte is looked for as its character is, so that `split(" ")` and `split(' ')` are the same loop.
fn as_char(text: &str) -> Option<char> {
    if text.bytes.len() == 1 { Some(text.bytes[0] as char) } else { None }
}

impl Pattern for &str {
    /// No byte that begins a character can lie within one.
    fn first_match(&mut self, text: &str, start: usize, end: usize) -> Option<(usize, usize)> {
        if let Some(mut only) = as_char(*self) {
            return Pattern::first_match(&mut only, text, start, end);
        }
        if self.bytes.is_empty() {
            return Some((start, start));
        }
        let lead = self.bytes[0];
        for at in start..end {
            if text.bytes[at] == lead && text.between(at, end).bytes.starts_with(&self.bytes) {
                return Some((at, at + self.bytes.len()));
            }
        }
        None
    }
    fn match_at(&mut self, text: &str, start: usize) -> Option<usize> {
        if let Some(mut only) = as_char(*self) {
            Pattern::match_at(&mut only, text, start)
        } else if text.bytes.after(start).starts_with(&self.bytes) {
            Some(start + self.bytes.len())
        } else {
            None
        }
    }
    fn match_before(&mut self, text: &str, end: usize) -> Option<usize> {
        if let Some(mut only) = as_char(*self) {
            Pattern::match_before(&mut only, text, end)
        } else if text.bytes.before(end).ends_with(&self.bytes) {
            Some(end - self.bytes.len())
        } else {
            None
        }
    }
}
impl Pattern for &&str {
    fn first_match(&mut self, text: &str, start: usize, end: usize) -> Option<(usize, usize)> {
        Pattern::first_match(&mut **self, text, start, end)
    }
    fn match_at(&mut self, text: &str, start: usize) -> Option<usize> {
        Pattern::match_at(&mut **self, text, start)
    }
    fn match_before(&mut self, text: &str, end: usize) -> Option<usize> {
        Pattern::match_before(&mut **self, text, end)
    }
}
impl Pattern for &String {
    fn first_match(&mut self, text: &str, start: usize, end: usize) -> Option<(usize, usize)> {
        Pattern::first_match(&mut self.as_str(), text, start, end)
    }
    fn match_at(&mut self, text: &str, start: usize) -> Option<usize> {
        Pattern::match_at(&mut self.as_str(), text, start)
    }
    fn match_before(&mut self, text: &str, end: usize) -> Option<usize> {
        Pattern::match_before(&mut self.as_str(), text, end)
    }
}

/// Yields the start and the end of each match. Matches do not overlap.
#[derive(Clone)]
pub(crate) struct Searcher<P> {
    pub(crate) text: &str,
    pattern: P,
    front: usize,
    back: usize,
    done: bool,
}

impl<P: Pattern> Searcher<P> {
    pub(crate) fn new(text: &str, pattern: P) -> Searcher<P> {
        Searcher {
            text,
            pattern,
            front: 0,
            back: text.len(),
            done: false,
        }
    }
}

impl<P: Pattern> Iterator for Searcher<P> {
    type Item = (usize, usize);
    fn next(&mut self) -> Option<(usize, usize)> {
        if self.done {
            return None;
        }
        let found = self.pattern.first_match(self.text, self.front, self.back);
        match found {
            Some((start, end)) if end > start => self.front = end,
            Some((start, _)) if start < self.back => self.front = self.text.char_at(start).1,
            _ => self.done = true,
        }
        found
    }
}

impl<P: Pattern> DoubleEndedIterator for Searcher<P> {
    fn next_back(&mut self) -> Option<(usize, usize)> {
        while !self.done {
            let end = self.back;
            let found = self
                .pattern
                .match_before(self.text.after(self.front), end - self.front);
            match found {
                Some(start) if self.front + start < end => self.back = self.front + start,
                _ if end == self.front => self.done = true,
                _ => self.back = self.text.floor_char_boundary(end - 1),
            }
            if let Some(start) = found {
                return Some((self.front + start, end));
            }
        }
        None
    }
}
