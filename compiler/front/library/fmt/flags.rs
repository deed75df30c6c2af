//! The flags of a `Formatter`. A program that never sets one has no code for them.

use crate::fmt::{Formatter, Piece, Result, StdDisplay, Style, formatter, padded_number};
use crate::intrinsics::{has_flags, use_flags};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    Left,
    Right,
    Center,
}

impl Formatter {
    pub(crate) fn flags_now(&self) -> Style {
        if has_flags() {
            self.style
        } else {
            Style::plain()
        }
    }
    pub fn width(&self) -> Option<usize> {
        self.flags_now().width
    }
    pub fn precision(&self) -> Option<usize> {
        self.flags_now().precision
    }
    pub fn fill(&self) -> char {
        self.flags_now().fill
    }
    pub fn align(&self) -> Option<Alignment> {
        match self.flags_now().align {
            '<' => Some(Alignment::Left),
            '>' => Some(Alignment::Right),
            '^' => Some(Alignment::Center),
            _ => None,
        }
    }
    pub fn sign_plus(&self) -> bool {
        self.flags_now().sign == '+'
    }
    pub fn sign_minus(&self) -> bool {
        self.flags_now().sign == '-'
    }
    pub fn alternate(&self) -> bool {
        self.flags_now().alternate
    }
    pub fn sign_aware_zero_pad(&self) -> bool {
        self.flags_now().zero
    }

    pub fn pad(&mut self, text: &str) -> Result {
        if has_flags() {
            self.pad_with_flags(text)
        } else {
            self.write_str(text)
        }
    }
    fn pad_with_flags(&mut self, text: &str) -> Result {
        if self.style.width.is_none() && self.style.precision.is_none() {
            return self.write_str(text);
        }
        self.write_loose(text.styled_text(self.style).as_str())
    }
    pub fn pad_integral(&mut self, is_nonnegative: bool, prefix: &str, digits: &str) -> Result {
        let style = self.flags_now();
        let start = String::from(style.sign_for(!is_nonnegative))
            + if style.alternate { prefix } else { "" };
        self.write_loose(
            padded_number(start.as_str(), start.chars().count(), digits, style).as_str(),
        )
    }

    /// A number, by the trait that `base` names, whichever the hole named.
    pub(crate) fn write_in_base<T: StdDisplay>(&mut self, number: &T, base: char) -> Result {
        let mut style = self.flags_now();
        style.base = base;
        self.write_loose(T::styled_text(number, style).as_str())
    }

    pub(crate) fn with_style<F: FnOnce(&mut Formatter) -> Result>(
        &mut self,
        style: Style,
        write: F,
    ) -> Result {
        if has_flags() {
            let outer = self.style;
            self.style = style;
            let result = write(self);
            self.style = outer;
            result
        } else {
            use_flags();
            Ok(())
        }
    }

    /// Puts four spaces before each line that `write` begins. Only `{:#?}` comes here.
    pub(crate) fn indented<F: FnOnce(&mut Formatter) -> Result>(
        &mut self,
        mut starts_line: bool,
        write: F,
    ) -> Result {
        let style = self.style;
        let sink = |piece: Piece| {
            let mut bytes = Vec::new();
            for byte in piece.text().bytes() {
                if starts_line {
                    bytes.extend_from_slice("    ".as_bytes());
                }
                bytes.push(byte);
                starts_line = byte == b'\n';
            }
            self.write_loose(<str>::of(&bytes.items))
        };
        formatter(Box::new(sink)).with_style(style, write)
    }
}
