//! Writes the types of an impl's header as `std.txt` has them.
//!
//! `impl<T> From<&mut [T]> for Vec<T>` becomes `vec::Vec<T>|&mut<slice<T>>`.

use crate::{Header, SIGNED, UNSIGNED};

/// `Self` and the trait's argument. There is none for a blanket impl, or for one of a type that cannot be written.
pub fn of(header: &Header, trait_path: &str) -> Option<String> {
    let (before, _) = header.text.rsplit_once(" for ")?;
    let (_, argument) = before.rsplit_once(&format!(" {trait_path}"))?;
    // These have hundreds of impls for integers, which the library writes once for all.
    let is_arithmetic = trait_path.starts_with("ops::") && !trait_path.starts_with("ops::Index");
    let mut reader = Reader {
        rest: header.self_type(),
        integers: (is_arithmetic || trait_path == "convert::TryFrom").then(Vec::new),
    };
    let subject = reader.ty()?;
    if subject.starts_with(char::is_uppercase) {
        return None;
    }
    reader.rest = argument;
    let argument = if reader.eat("<") {
        reader.ty()?
    } else {
        subject.clone()
    };
    Some(format!("{subject}|{argument}"))
}

struct Reader<'a> {
    rest: &'a str,
    /// The integer types met so far, if each is to be written as `#` and its position here.
    integers: Option<Vec<&'a str>>,
}

impl<'a> Reader<'a> {
    fn ty(&mut self) -> Option<String> {
        if self.eat("&") {
            self.lifetime();
            let head = if self.eat("mut ") { "&mut" } else { "&" };
            return Some(format!("{head}<{}>", self.ty()?));
        }
        for (sign, head) in [("*const ", "ConstPointer"), ("*mut ", "MutPointer")] {
            if self.eat(sign) {
                return Some(format!("ptr::{head}<{}>", self.ty()?));
            }
        }
        if self.eat("(") {
            return self.applied("tuple", ")");
        }
        if self.eat("[") {
            let item = self.ty()?;
            let ty = if self.eat(";") {
                format!("array<{item},{}>", self.word())
            } else {
                format!("slice<{item}>")
            };
            return self.eat("]").then_some(ty);
        }
        let name = self.word();
        if matches!(name, "" | "fn") {
            return None;
        }
        if name == "dyn" {
            let principal = self.word();
            while self.eat("+") {
                if !self.lifetime() {
                    self.word();
                }
            }
            return Some(format!("dyn:{principal}"));
        }
        if self.eat("<") {
            return self.applied(name, ">");
        }
        if let Some(known) = &mut self.integers
            && (SIGNED.contains(&name) || UNSIGNED.contains(&name))
        {
            if !known.contains(&name) {
                known.push(name);
            }
            return Some(format!("#{}", known.iter().position(|it| *it == name)?));
        }
        Some(
            if name == "str" {
                "primitive::str"
            } else {
                name
            }
            .to_owned(),
        )
    }

    fn applied(&mut self, head: &str, close: &str) -> Option<String> {
        let mut arguments = Vec::new();
        while !self.eat(close) {
            if !self.lifetime() {
                arguments.push(self.ty()?);
            }
            self.eat(",");
        }
        if arguments.is_empty() {
            return Some(head.to_owned());
        }
        Some(format!("{head}<{}>", arguments.join(",")))
    }

    fn lifetime(&mut self) -> bool {
        self.eat("'") && !self.word().is_empty()
    }

    fn word(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let end = text.find(|it: char| !it.is_ascii_alphanumeric() && !"_:".contains(it));
        let word;
        (word, self.rest) = text.split_at(end.unwrap_or(text.len()));
        word
    }

    fn eat(&mut self, token: &str) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(token) else {
            return false;
        };
        self.rest = rest;
        true
    }
}
