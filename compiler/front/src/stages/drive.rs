//! Takes a body through the stages, and prints it after any of them.

use std::rc::Rc;

use super::Stage;
use crate::entry::function_path;
use crate::program::Program;
use crate::resolve::{FunctionId, Items, Owner};
use crate::tree::{Checked, Instance};
use crate::validate::validate;
use crate::{Diagnostic, borrowck, elaborate, infer, print};

impl Items {
    /// The function's elaborated body, unless it has none or has errors.
    pub fn checked(&self, id: FunctionId) -> Option<Rc<Checked>> {
        let function = &self[id];
        if let Some(known) = function.body.get() {
            return known.clone();
        }
        let span = function.syntax.ident.span;
        if function.being_checked.replace(true) {
            self.error(
                Diagnostic::new(span, "this item's type or value depends on itself").code("E0391"),
            );
            return None;
        }
        let checked = self.nested(span, || self.through(id, Stage::Elaborate));
        function
            .body
            .get_or_init(|| checked.flatten().map(Rc::new))
            .clone()
    }

    /// Takes one body through the stages, up to the last that is given.
    fn through(&self, id: FunctionId, last: Stage) -> Option<Checked> {
        let reported = self.errors.borrow().len();
        let (mut checked, mut solver) = infer::function(self, id)?;
        validate(self, &checked.body, Stage::Infer);
        if last > Stage::Infer {
            let in_library = self.in_library(self[id].module);
            let is_users = !in_library && self.generated_entry != Some(id);
            // With `Owning` closures the types are not those written, and the round before has done the check.
            let is_checked = is_users && self.owning_closures.is_empty();
            let inferred = is_checked.then(|| checked.body.clone());
            elaborate::elaborate(&mut solver, &mut checked.body, in_library);
            validate(self, &checked.body, Stage::Elaborate);
            if let Some(body) = inferred
                && self.errors.borrow().len() == reported
            {
                let body = elaborate::for_borrowck(&mut solver, body);
                let errors = borrowck::check(&mut solver, id, &body);
                // Edition 2021 keeps some temporaries for longer.
                if errors.iter().any(|error| error.code == Some("E0716")) {
                    self.needs_2021.set(true);
                }
                self.errors.borrow_mut().extend(errors);
            }
        }
        (self.errors.borrow().len() == reported).then_some(checked)
    }
}

/// The user's own part of a program, as it stands after a stage.
pub(crate) fn text(items: &Items, program: &Program, stage: Stage) -> String {
    if stage == Stage::Resolve {
        return items.imports_text();
    }
    let (mut text, mut seen) = (String::new(), Vec::new());
    for function in program.functions.iter().filter(|it| !it.span.in_library()) {
        let id = function.instance.function;
        if stage == Stage::Mono {
            text += &print::body(items, &function.path.join("::"), &function.body);
        } else if !seen.contains(&id)
            && let Some(checked) = items.through(id, stage)
        {
            let generic = Instance {
                function: id,
                arguments: items.parameters(Owner::Function(id)),
            };
            text += &print::body(
                items,
                &function_path(items, &generic).join("::"),
                &checked.body,
            );
            seen.push(id);
        }
    }
    text
}
