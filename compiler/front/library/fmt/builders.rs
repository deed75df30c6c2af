//! The helpers for writing a `Debug` by hand. After an error each writes nothing more.

use crate::fmt::{Debug, Formatter, Result, with_end, with_field, with_line};
use crate::intrinsics::has_flags;

impl Formatter {
    pub fn debug_struct(&mut self, name: &str) -> DebugStruct {
        DebugStruct(Parts::new(self, name))
    }
    pub fn debug_tuple(&mut self, name: &str) -> DebugTuple {
        DebugTuple {
            parts: Parts::new(self, name),
            has_name: !name.is_empty(),
        }
    }
    pub fn debug_list(&mut self) -> DebugList {
        DebugList {
            parts: Parts::new(self, "["),
            close: "]",
        }
    }
    pub fn debug_set(&mut self) -> DebugSet {
        DebugList {
            parts: Parts::new(self, "{"),
            close: "}",
        }
    }
    pub fn debug_map(&mut self) -> DebugMap {
        DebugMap {
            parts: Parts::new(self, "{"),
            has_key: false,
        }
    }
}

struct Parts {
    f: &mut Formatter,
    result: Result,
    count: usize,
}

impl Parts {
    fn new(f: &mut Formatter, start: &str) -> Parts {
        Parts {
            f,
            result: f.write_loose(start),
            count: 0,
        }
    }
    fn add<T: Debug>(&mut self, open: &str, label: &str, value: &T) {
        if has_flags() {
            if self.f.alternate() {
                self.open_lines(open);
                self.result = with_line(self.result, self.f, label, value);
                self.count += 1;
                return;
            }
        }
        let before = String::from(if self.count == 0 { open } else { ", " }) + label;
        self.result = with_field(self.result, self.f, before.as_str(), value);
        self.count += 1;
    }
    fn open_lines(&mut self, open: &str) {
        if self.count == 0 {
            let line = String::from(open.trim_ascii_end()) + "\n";
            self.result = with_end(self.result, self.f, line.as_str());
        }
    }
    /// Whether the last part has ended its line.
    fn is_on_new_line(&self) -> bool {
        if has_flags() {
            self.count > 0 && self.f.alternate()
        } else {
            false
        }
    }
    /// Ends with `..` for the parts that are not shown.
    fn end_early(&mut self, open: &str, close: &str) -> Result {
        let ending = if self.is_on_new_line() {
            String::from("    ..\n") + close.trim_ascii_start()
        } else {
            String::from(if self.count == 0 { open } else { ", " }) + ".." + close
        };
        self.end(ending.as_str())
    }
    fn end(&mut self, close: &str) -> Result {
        self.result = with_end(self.result, self.f, close);
        self.result
    }
}

pub struct DebugStruct(Parts);

impl DebugStruct {
    pub fn field<T: Debug>(&mut self, name: &str, value: &T) -> &mut DebugStruct {
        self.0
            .add(" { ", (String::from(name) + ": ").as_str(), value);
        self
    }
    pub fn finish(&mut self) -> Result {
        if has_flags() {
            if self.0.is_on_new_line() {
                return self.0.end("}");
            }
        }
        self.0.end(if self.0.count == 0 { "" } else { " }" })
    }
    pub fn finish_non_exhaustive(&mut self) -> Result {
        self.0.end_early(" { ", " }")
    }
}

pub struct DebugTuple {
    parts: Parts,
    has_name: bool,
}

impl DebugTuple {
    pub fn field<T: Debug>(&mut self, value: &T) -> &mut DebugTuple {
        self.parts.add("(", "", value);
        self
    }
    pub fn finish(&mut self) -> Result {
        self.parts.end(match self.parts.count {
            0 => "",
            1 if !self.has_name && !self.parts.is_on_new_line() => ",)",
            _ => ")",
        })
    }
    pub fn finish_non_exhaustive(&mut self) -> Result {
        self.parts.end_early("(", ")")
    }
}

pub struct DebugList {
    parts: Parts,
    close: &str,
}
pub type DebugSet = DebugList;

impl DebugList {
    pub fn entry<T: Debug>(&mut self, value: &T) -> &mut DebugList {
        self.parts.add("", "", value);
        self
    }
    pub fn entries<T: Debug, I: IntoIterator<Item = T>>(&mut self, values: I) -> &mut DebugList {
        for value in values {
            self.entry(&value);
        }
        self
    }
    pub fn finish(&mut self) -> Result {
        self.parts.end(self.close)
    }
    pub fn finish_non_exhaustive(&mut self) -> Result {
        self.parts.end_early("", self.close)
    }
}

pub struct DebugMap {
    parts: Parts,
    has_key: bool,
}

impl DebugMap {
    /// Writes half of an entry, between two texts.
    fn half<T: Debug>(&mut self, is_key: bool, before: &str, value: &T, after: &str) {
        if self.parts.result.is_err() {
            return;
        }
        assert!(
            self.has_key != is_key,
            "the keys and the values of a map must alternate"
        );
        self.has_key = is_key;
        if has_flags() {
            if self.parts.f.alternate() {
                if is_key {
                    self.parts.open_lines("");
                }
                let end = if is_key { after } else { ",\n" };
                if self.parts.result.is_ok() {
                    let write = |f: &mut Formatter| with_end(T::fmt(value, f), f, end);
                    self.parts.result = self.parts.f.indented(is_key, write);
                }
                return;
            }
        }
        self.parts.result = with_field(Ok(()), self.parts.f, before, value);
        self.parts.end(after);
    }
    pub fn key<K: Debug>(&mut self, key: &K) -> &mut DebugMap {
        self.half(
            true,
            if self.parts.count == 0 { "" } else { ", " },
            key,
            ": ",
        );
        self
    }
    pub fn value<V: Debug>(&mut self, value: &V) -> &mut DebugMap {
        self.half(false, "", value, "");
        self.parts.count += 1;
        self
    }
    pub fn entry<K: Debug, V: Debug>(&mut self, key: &K, value: &V) -> &mut DebugMap {
        self.key(key).value(value)
    }
    pub fn entries<K: Debug, V: Debug, I: IntoIterator<Item = (K, V)>>(
        &mut self,
        entries: I,
    ) -> &mut DebugMap {
        for (key, value) in entries {
            self.entry(&key, &value);
        }
        self
    }
    fn check_whole(&self) {
        assert!(
            self.parts.result.is_err() || !self.has_key,
            "a map ends after a key"
        );
    }
    pub fn finish(&mut self) -> Result {
        self.check_whole();
        self.parts.end("}")
    }
    pub fn finish_non_exhaustive(&mut self) -> Result {
        self.check_whole();
        self.parts.end_early("", "}")
    }
}
