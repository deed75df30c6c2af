//! The strings of the operating system, which on Linux are any bytes.

use crate::borrow::{Borrow, Cow};
use crate::fmt::{self, Debug, Formatter, StdDisplay, digits};
use crate::intrinsics::{has_flags, seq_append};
use crate::ops::Deref;
use crate::str::from_utf8;

#[derive(Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct OsStr {
    pub(crate) bytes: [u8],
}

impl OsStr {
    pub(crate) fn of(bytes: &[u8]) -> &OsStr {
        &OsStr { bytes: *bytes }
    }
    pub fn new<S: AsRef<OsStr>>(text: &S) -> &OsStr {
        S::as_ref(text)
    }
    pub fn to_str(&self) -> Option<&str> {
        from_utf8(&self.bytes).ok()
    }
    pub fn to_string_lossy(&self) -> Cow<str> {
        String::from_utf8_lossy(&self.bytes)
    }
    pub fn to_os_string(&self) -> OsString {
        OsString(*self)
    }
    pub fn as_encoded_bytes(&self) -> &[u8] {
        &self.bytes
    }
    pub fn len(&self) -> usize {
        self.bytes.len()
    }
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }
    pub fn eq_ignore_ascii_case<S: AsRef<OsStr>>(&self, other: S) -> bool {
        self.bytes.eq_ignore_ascii_case(&OsStr::new(&other).bytes)
    }
    pub fn to_ascii_lowercase(&self) -> OsString {
        OsStr::of(&self.bytes.to_ascii_lowercase().items).to_os_string()
    }
    pub fn display(&self) -> Display {
        Display(self)
    }
}

#[derive(Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct OsString(pub(crate) OsStr);

impl OsString {
    pub fn new() -> OsString {
        OsString(*OsStr::new(""))
    }
    pub fn as_os_str(&self) -> &OsStr {
        &self.0
    }
    pub fn push<S: AsRef<OsStr>>(&mut self, added: S) {
        self.0.bytes = seq_append(self.0.bytes, OsStr::new(&added).bytes);
    }
    pub fn into_string(self) -> Result<String, OsString> {
        self.0.to_str().map(String::from).ok_or(self)
    }
}

impl Deref for OsString {
    type Target = OsStr;
    fn deref(&self) -> &OsStr {
        &self.0
    }
}
impl Borrow<OsStr> for OsString {
    fn borrow(&self) -> &OsStr {
        &self.0
    }
}
impl ToOwned for OsStr {
    type Owned = OsString;
    fn to_owned(&self) -> OsString {
        OsString(*self)
    }
}
impl Clone for OsString {
    fn clone(&self) -> OsString {
        *self
    }
}
impl Default for OsString {
    fn default() -> OsString {
        OsString::new()
    }
}
impl From<String> for OsString {
    fn from(text: String) -> Self {
        OsString(*OsStr::new(&text))
    }
}
impl<S: AsRef<OsStr>> From<&S> for OsString {
    fn from(text: &S) -> Self {
        OsString(*S::as_ref(text))
    }
}
impl AsRef<OsStr> for OsStr {
    fn as_ref(&self) -> &OsStr {
        self
    }
}
impl AsRef<OsStr> for OsString {
    fn as_ref(&self) -> &OsStr {
        &self.0
    }
}
impl AsRef<OsStr> for str {
    fn as_ref(&self) -> &OsStr {
        OsStr::of(&self.bytes)
    }
}
impl AsRef<OsStr> for String {
    fn as_ref(&self) -> &OsStr {
        OsStr::of(self.as_bytes())
    }
}
impl PartialEq<str> for OsStr {
    fn eq(&self, other: &str) -> bool {
        OsStr::new(self) == OsStr::new(other)
    }
}
impl PartialEq<OsStr> for str {
    fn eq(&self, other: &OsStr) -> bool {
        OsStr::new(self) == OsStr::new(other)
    }
}
impl PartialEq<str> for OsString {
    fn eq(&self, other: &str) -> bool {
        OsStr::new(self) == OsStr::new(other)
    }
}
impl PartialEq<&str> for OsString {
    fn eq(&self, other: &&str) -> bool {
        OsStr::new(self) == OsStr::new(other)
    }
}
impl PartialEq<OsStr> for OsString {
    fn eq(&self, other: &OsStr) -> bool {
        OsStr::new(self) == OsStr::new(other)
    }
}
impl PartialEq<&OsStr> for OsString {
    fn eq(&self, other: &&OsStr) -> bool {
        OsStr::new(self) == OsStr::new(other)
    }
}
impl PartialEq<OsString> for &OsStr {
    fn eq(&self, other: &OsString) -> bool {
        OsStr::new(self) == OsStr::new(other)
    }
}

impl Debug for OsStr {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut text = String::from('"');
        for chunk in self.bytes.utf8_chunks() {
            text.extend(chunk.valid().chars().map(|found| found.escaped('"')));
            for byte in chunk.invalid() {
                text = text + "\\x" + digits(*byte, 16, b'A').as_str();
            }
        }
        f.write_loose((text + "\"").as_str())
    }
}
impl Debug for OsString {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Debug::fmt(&self.0, f)
    }
}

pub struct Display<'a>(&OsStr);

impl fmt::Display for Display {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let text = self.0.to_string_lossy().into_owned();
        if has_flags() {
            f.write_loose(text.styled_text(f.style).as_str())
        } else {
            f.write_loose(text.as_str())
        }
    }
}
