//! An entry that gives a `Box<dyn Error>` or an `io::Error`. Its caller sees such an error only by asking for its
//! text, so a function stands before the entry and does that.

use super::Instantiator;
use crate::lang::{LangFunction, LangTrait, LangType};
use crate::tree::{Body, Instance};
use crate::ty::{Head, Ty};

impl Instantiator<'_> {
    /// The result with the text in place of the error, if it is a `Result` with such an error.
    pub fn with_error_text(&self, result: &Ty) -> Option<Ty> {
        let items = self.items;
        let (Some(LangType::Result), [value, error]) = (items.lang_of(result), result.arguments())
        else {
            return None;
        };
        let is_hidden = match items.lang_of(error)? {
            LangType::Box => {
                matches!(error.inner().head(), Head::Dyn(id, _) if items[*id].lang == Some(LangTrait::Error))
            }
            lang => lang == LangType::IoError,
        };
        let text = items.lang_type(LangType::ErrorText, Vec::new());
        is_hidden.then(|| items.lang_type(LangType::Result, vec![value.clone(), text]))
    }

    pub(super) fn error_text_body(&mut self, instance: &Instance) -> Option<Body> {
        let function = &self.items[instance.function];
        if function.lang != Some(LangFunction::EntryWithErrorText) {
            return None;
        }
        let span = function.syntax.span;
        let (builder, call) = self.call_of_entry(None, span)?;
        let (types, seen) = (
            call.ty.arguments().to_vec(),
            self.with_error_text(&call.ty)?,
        );
        let value = self.lang_call(LangFunction::WithErrorText, types, vec![call], seen, span);
        Some(builder.finish(value))
    }
}
