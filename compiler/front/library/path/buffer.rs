//! `PathBuf`, which is a `Path` that may change.

use crate::borrow::Borrow;
use crate::convert::Infallible;
use crate::ffi::{OsStr, OsString};
use crate::fmt::{self, Debug, Formatter};
use crate::intrinsics::{seq_append, seq_push};
use crate::ops::Deref;
use crate::path::Path;
use crate::str::FromStr;

#[derive(Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct PathBuf(pub(crate) Path);

impl PathBuf {
    pub fn new() -> PathBuf {
        PathBuf(*Path::new(""))
    }
    pub fn as_path(&self) -> &Path {
        &self.0
    }
    pub fn into_os_string(self) -> OsString {
        self.as_os_str().to_os_string()
    }
    pub fn clear(&mut self) {
        *self = PathBuf::new();
    }

    pub fn push<P: AsRef<Path>>(&mut self, added: P) {
        let added = P::as_ref(&added);
        if added.has_root() {
            self.clear();
        } else if self.0.bytes.last().is_some_and(|last| *last != b'/') {
            self.0.bytes = seq_push(self.0.bytes, b'/');
        }
        self.0.bytes = seq_append(self.0.bytes, added.bytes);
    }
    pub fn pop(&mut self) -> bool {
        let Some(parent) = self.parent() else {
            return false;
        };
        self.0 = *parent;
        true
    }
    pub fn set_file_name<S: AsRef<OsStr>>(&mut self, name: S) {
        if self.file_name().is_some() {
            self.pop();
        }
        self.push(OsStr::new(&name));
    }
    pub fn set_extension<S: AsRef<OsStr>>(&mut self, extension: S) -> bool {
        let extension = &OsStr::new(&extension).bytes;
        assert!(
            !extension.contains(&b'/'),
            "extension cannot contain path separators"
        );
        let (Some(name), Some(stem)) = (self.file_name(), self.file_stem()) else {
            return false;
        };
        let name_end = self.components().as_path().bytes.len();
        self.0.bytes = *self.0.bytes.before(name_end - name.len() + stem.len());
        if !extension.is_empty() {
            self.0.bytes = seq_append(seq_push(self.0.bytes, b'.'), *extension);
        }
        true
    }
}

impl Deref for PathBuf {
    type Target = Path;
    fn deref(&self) -> &Path {
        &self.0
    }
}
impl Borrow<Path> for PathBuf {
    fn borrow(&self) -> &Path {
        &self.0
    }
}
impl ToOwned for Path {
    type Owned = PathBuf;
    fn to_owned(&self) -> PathBuf {
        PathBuf(*self)
    }
}
impl Clone for PathBuf {
    fn clone(&self) -> PathBuf {
        *self
    }
}
impl Default for PathBuf {
    fn default() -> PathBuf {
        PathBuf::new()
    }
}
impl AsRef<Path> for PathBuf {
    fn as_ref(&self) -> &Path {
        &self.0
    }
}
impl AsRef<OsStr> for PathBuf {
    fn as_ref(&self) -> &OsStr {
        self.as_os_str()
    }
}
impl<S: AsRef<OsStr>> From<&S> for PathBuf {
    fn from(text: &S) -> Self {
        PathBuf(*Path::new(text))
    }
}
impl From<String> for PathBuf {
    fn from(text: String) -> Self {
        PathBuf(*Path::new(&text))
    }
}
impl From<OsString> for PathBuf {
    fn from(text: OsString) -> Self {
        PathBuf(*Path::new(&text))
    }
}
impl From<PathBuf> for OsString {
    fn from(path: PathBuf) -> Self {
        path.into_os_string()
    }
}
impl FromStr for PathBuf {
    type Err = Infallible;
    fn from_str(text: &str) -> Result<PathBuf, Infallible> {
        Ok(PathBuf::from(text))
    }
}
impl<P: AsRef<Path>> Extend<P> for PathBuf {
    fn extend<I: IntoIterator<Item = P>>(&mut self, parts: I) {
        for part in parts {
            self.push(part);
        }
    }
}
impl<P: AsRef<Path>> FromIterator<P> for PathBuf {
    fn from_iter<I: IntoIterator<Item = P>>(parts: I) -> PathBuf {
        let mut path = PathBuf::new();
        path.extend(parts);
        path
    }
}
impl PartialEq<Path> for PathBuf {
    fn eq(&self, other: &Path) -> bool {
        Path::new(self) == Path::new(other)
    }
}
impl PartialEq<&Path> for PathBuf {
    fn eq(&self, other: &&Path) -> bool {
        Path::new(self) == Path::new(other)
    }
}
impl PartialEq<PathBuf> for Path {
    fn eq(&self, other: &PathBuf) -> bool {
        Path::new(self) == Path::new(other)
    }
}
impl PartialEq<PathBuf> for &Path {
    fn eq(&self, other: &PathBuf) -> bool {
        Path::new(self) == Path::new(other)
    }
}
impl Debug for PathBuf {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Debug::fmt(&self.0, f)
    }
}
