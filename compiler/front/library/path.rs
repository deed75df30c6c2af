//! Paths as on Linux, with nothing that asks the file system.

mod buffer;
mod components;

pub use crate::ffi::os_str::Display;
pub use crate::path::buffer::PathBuf;
pub use crate::path::components::{Ancestors, Component, Components, Iter, PrefixComponent};

use crate::borrow::Cow;
use crate::cmp::Ordering;
use crate::ffi::{OsStr, OsString};
use crate::fmt::{self, Debug, Formatter};
use crate::hash::{Hash, Hasher};

pub const MAIN_SEPARATOR: char = '/';
pub const MAIN_SEPARATOR_STR: &str = "/";

pub fn is_separator(found: char) -> bool {
    found == '/'
}

pub struct Path {
    pub(crate) bytes: [u8],
}

impl Path {
    pub(crate) fn of(bytes: &[u8]) -> &Path {
        &Path { bytes: *bytes }
    }
    pub fn new<S: AsRef<OsStr>>(text: &S) -> &Path {
        Path::of(&S::as_ref(text).bytes)
    }
    pub fn as_os_str(&self) -> &OsStr {
        OsStr::of(&self.bytes)
    }
    pub fn to_str(&self) -> Option<&str> {
        self.as_os_str().to_str()
    }
    pub fn to_string_lossy(&self) -> Cow<str> {
        self.as_os_str().to_string_lossy()
    }
    pub fn to_path_buf(&self) -> PathBuf {
        PathBuf(*self)
    }
    pub fn display(&self) -> Display {
        self.as_os_str().display()
    }

    pub fn has_root(&self) -> bool {
        !self.bytes.is_empty() && self.bytes[0] == b'/'
    }
    pub fn is_absolute(&self) -> bool {
        self.has_root()
    }
    pub fn is_relative(&self) -> bool {
        !self.has_root()
    }

    pub fn parent(&self) -> Option<&Path> {
        let mut parts = self.components();
        match parts.next_back()? {
            Component::RootDir => None,
            _ => Some(parts.as_path()),
        }
    }
    pub fn file_name(&self) -> Option<&OsStr> {
        match self.components().next_back()? {
            Component::Normal(name) => Some(name),
            _ => None,
        }
    }
    pub fn file_stem(&self) -> Option<&OsStr> {
        let name = &self.file_name()?.bytes;
        Some(OsStr::of(name.before(stem_length(name))))
    }
    pub fn extension(&self) -> Option<&OsStr> {
        let name = &self.file_name()?.bytes;
        Some(OsStr::of(name.get(stem_length(name) + 1..)?))
    }

    pub fn strip_prefix<P: AsRef<Path>>(&self, start: P) -> Result<&Path, StripPrefixError> {
        let mut parts = self.components();
        for wanted in P::as_ref(&start).components() {
            if parts.next() != Some(wanted) {
                return Err(StripPrefixError(()));
            }
        }
        Ok(parts.as_path())
    }
    pub fn starts_with<P: AsRef<Path>>(&self, start: P) -> bool {
        self.strip_prefix(start).is_ok()
    }
    pub fn ends_with<P: AsRef<Path>>(&self, end: P) -> bool {
        let mut parts = self.components();
        P::as_ref(&end)
            .components()
            .rev()
            .all(|wanted| parts.next_back() == Some(wanted))
    }

    pub fn join<P: AsRef<Path>>(&self, added: P) -> PathBuf {
        let mut path = self.to_path_buf();
        path.push(added);
        path
    }
    pub fn with_file_name<S: AsRef<OsStr>>(&self, name: S) -> PathBuf {
        let mut path = self.to_path_buf();
        path.set_file_name(name);
        path
    }
    pub fn with_extension<S: AsRef<OsStr>>(&self, extension: S) -> PathBuf {
        // std cuts as many bytes as the old extension has, even if a slash follows that.
        let old = self.extension().map_or(0, OsStr::len);
        let mut path = Path::of(self.bytes.before(self.bytes.len() - old)).to_path_buf();
        path.set_extension(extension);
        path
    }
}

/// A dot at the start of a name begins no extension.
fn stem_length(name: &[u8]) -> usize {
    match name.iter().rposition(|byte| *byte == b'.') {
        None | Some(0) => name.len(),
        Some(dot) => dot,
    }
}

impl AsRef<OsStr> for Path {
    fn as_ref(&self) -> &OsStr {
        self.as_os_str()
    }
}
impl AsRef<Path> for Path {
    fn as_ref(&self) -> &Path {
        self
    }
}
impl AsRef<Path> for str {
    fn as_ref(&self) -> &Path {
        Path::new(self)
    }
}
impl AsRef<Path> for String {
    fn as_ref(&self) -> &Path {
        Path::new(self)
    }
}
impl AsRef<Path> for OsStr {
    fn as_ref(&self) -> &Path {
        Path::new(self)
    }
}
impl AsRef<Path> for OsString {
    fn as_ref(&self) -> &Path {
        Path::new(self)
    }
}

impl Eq for Path {}
impl PartialEq for Path {
    fn eq(&self, other: &Path) -> bool {
        self.components().eq(other.components())
    }
}
impl PartialOrd for Path {
    fn partial_cmp(&self, other: &Path) -> Option<Ordering> {
        Some(Ord::cmp(self, other))
    }
}
impl Ord for Path {
    fn cmp(&self, other: &Path) -> Ordering {
        self.components().cmp(other.components())
    }
}
impl Hash for Path {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for part in self.components() {
            part.hash(state);
        }
    }
}
impl Debug for Path {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Debug::fmt(self.as_os_str(), f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StripPrefixError(());

impl crate::error::Error for StripPrefixError {}
impl fmt::Display for StripPrefixError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad("prefix not found")
    }
}
