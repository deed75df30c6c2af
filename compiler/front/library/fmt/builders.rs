//! The helpers for writing a `Debug` by hand. After an error each writes nothing more.

use crate::fmt::{Debug, Formatter, Result, with_end, with_field};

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
        let before = String::from(if self.count == 0 { open } else { ", " }) + label;
        self.result = with_field(self.result, self.f, before.as_str(), value);
        self.count += 1;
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
        self.0.end(if self.0.count == 0 { "" } else { " }" })
    }
    pub fn finish_non_exhaustive(&mut self) -> Result {
        self.0.end(if self.0.count == 0 {
            " { .. }"
        } else {
            ", .. }"
        })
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
            1 if !self.has_name => ",)",
            _ => ")",
        })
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
}
