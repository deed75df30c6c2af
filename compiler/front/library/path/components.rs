//! The parts of a path. Repeated slashes do not count, nor does a `.` after the start.

use crate::ffi::OsStr;
use crate::path::Path;

/// Only Windows has one.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct PrefixComponent<'a>(&OsStr);

#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub enum Component<'a> {
    Prefix(PrefixComponent<'a>),
    RootDir,
    CurDir,
    ParentDir,
    Normal(&'a OsStr),
}

impl<'a> Component<'a> {
    pub fn as_os_str(self) -> &'a OsStr {
        match self {
            Component::Prefix(PrefixComponent(name)) | Component::Normal(name) => name,
            Component::RootDir => OsStr::new("/"),
            Component::CurDir => OsStr::new("."),
            Component::ParentDir => OsStr::new(".."),
        }
    }
}
impl AsRef<OsStr> for Component {
    fn as_ref(&self) -> &OsStr {
        (*self).as_os_str()
    }
}
impl AsRef<Path> for Component {
    fn as_ref(&self) -> &Path {
        Path::new(self)
    }
}

impl Path {
    pub fn components(&self) -> Components {
        Components {
            bytes: &self.bytes,
            front: 0,
            back: self.bytes.len(),
        }
    }
    pub fn iter(&self) -> Iter {
        Iter(self.components())
    }
    pub fn ancestors(&self) -> Ancestors {
        Ancestors(Some(self))
    }
}

#[derive(Clone)]
pub struct Components<'a> {
    bytes: &[u8],
    front: usize,
    back: usize,
}

impl Components {
    fn is_slash(&self, index: usize) -> bool {
        self.bytes[index] == b'/'
    }
    /// Whether the byte belongs to no part. The first one always does.
    fn is_filler(&self, index: usize) -> bool {
        let is_lone_dot = || {
            self.bytes[index] == b'.'
                && self.is_slash(index - 1)
                && (index + 1 == self.bytes.len() || self.is_slash(index + 1))
        };
        index > 0 && (self.is_slash(index) || is_lone_dot())
    }
    fn trim_front(&mut self) {
        while self.front < self.back && self.is_filler(self.front) {
            self.front += 1;
        }
    }
    fn trim_back(&mut self) {
        while self.front < self.back && self.is_filler(self.back - 1) {
            self.back -= 1;
        }
    }
    fn part(&self, start: usize, end: usize) -> Component {
        match self.bytes.before(end).after(start) {
            [b'/'] => Component::RootDir,
            [b'.'] => Component::CurDir,
            [b'.', b'.'] => Component::ParentDir,
            name => Component::Normal(OsStr::of(name)),
        }
    }

    pub fn as_path(&self) -> &Path {
        let mut rest = *self;
        rest.trim_front();
        rest.trim_back();
        Path::of(self.bytes.before(rest.back).after(rest.front))
    }
}
impl Iterator for Components {
    type Item = Component;
    fn next(&mut self) -> Option<Component> {
        self.trim_front();
        if self.front >= self.back {
            return None;
        }
        let start = self.front;
        self.front += 1;
        while !self.is_slash(start) && self.front < self.back && !self.is_slash(self.front) {
            self.front += 1;
        }
        Some(self.part(start, self.front))
    }
}
impl DoubleEndedIterator for Components {
    fn next_back(&mut self) -> Option<Component> {
        self.trim_back();
        if self.front >= self.back {
            return None;
        }
        let end = self.back;
        self.back -= 1;
        while self.front < self.back && !self.is_slash(self.back - 1) {
            self.back -= 1;
        }
        Some(self.part(self.back, end))
    }
}

#[derive(Clone)]
pub struct Iter<'a>(Components);

impl Iterator for Iter {
    type Item = &OsStr;
    fn next(&mut self) -> Option<&OsStr> {
        Some(self.0.next()?.as_os_str())
    }
}
impl DoubleEndedIterator for Iter {
    fn next_back(&mut self) -> Option<&OsStr> {
        Some(self.0.next_back()?.as_os_str())
    }
}
impl IntoIterator for &Path {
    type Item = &OsStr;
    type IntoIter = Iter;
    fn into_iter(self) -> Iter {
        self.iter()
    }
}

#[derive(Clone, Copy)]
pub struct Ancestors<'a>(Option<&Path>);

impl Iterator for Ancestors {
    type Item = &Path;
    fn next(&mut self) -> Option<&Path> {
        let path = self.0?;
        self.0 = path.parent();
        Some(path)
    }
}
