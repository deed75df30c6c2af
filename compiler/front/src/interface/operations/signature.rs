//! Sorts the parts of a signature into values of the abstract type and plain data.

use syntax::ast::{self, ExprKind};

use super::{Describer, spelling};
use crate::CallKind;
use crate::abstract_type::{Fallibility, Gap, Input, OperationSignature, Output, Passing};
use crate::lang::{LangTrait, LangType};
use crate::resolve::{FunctionId, Owner};
use crate::ty::{HAS_OPAQUE, Head, Predicate, Ty};

impl Describer<'_> {
    /// The generic arguments at which the types speak of the subject. Any others stay as they are.
    pub(super) fn arguments_for(&self, owner: Owner, types: &[Ty]) -> Vec<Ty> {
        let mut arguments = self.items.parameters(owner);
        for ty in types {
            ty.any(&mut |part| {
                if part.head() == self.subject.head() {
                    for (own, chosen) in part.arguments().iter().zip(self.subject.arguments()) {
                        if let Head::Parameter(index, _) = own.head() {
                            arguments[*index] = chosen.clone();
                        }
                    }
                }
                false
            });
        }
        arguments
    }

    /// A generic callback becomes a `fn`, since the caller may play any function.
    pub(super) fn bind_callbacks(&self, function: FunctionId, arguments: &mut [Ty]) {
        for predicate in &self.items.signature(function).predicates {
            if let Predicate::Callable(ty, signature) = predicate
                && let Head::Parameter(index, _) = ty.head()
            {
                let signature = signature.substitute(arguments);
                let (parameters, result) = signature.signature();
                arguments[*index] =
                    Ty::function(CallKind::Pointer, parameters.to_vec(), result.clone());
            }
        }
    }

    pub(super) fn signature(
        &mut self,
        function: FunctionId,
        arguments: &[Ty],
    ) -> Result<OperationSignature, String> {
        let items = self.items;
        let (signature, syntax) = (items.signature(function), &items[function].syntax);
        let mut inputs = Vec::new();
        for (ty, (pattern, _)) in signature.parameters.iter().zip(&syntax.parameters) {
            let name = match &pattern.kind {
                ast::PatternKind::Name { ident, .. } => &*ident.name,
                _ => "argument",
            };
            let ty = self.normalized(ty, arguments);
            inputs.push(self.input(name, &ty)?);
        }
        let output = if signature.result == self.subject {
            Output::Value(Fallibility::Never)
        } else if let Head::Opaque(owner, index) = signature.result.head() {
            let promises = &items.signature(*owner).opaques[*index];
            self.promised_items(promises, arguments)?
        } else if signature.result.has(HAS_OPAQUE) {
            return Err("it has `impl Trait` inside its result".to_owned());
        } else {
            let result = self.normalized(&signature.result, arguments);
            let is_lent = matches!(result.head(), Head::Ref(_)) && *result.inner() == self.subject;
            if is_lent && self.returns_receiver(function) {
                Output::Receiver
            } else {
                self.output(&result)?
            }
        };
        Ok(OperationSignature { inputs, output })
    }

    fn normalized(&mut self, ty: &Ty, arguments: &[Ty]) -> Ty {
        let ty = ty.substitute(arguments);
        if ty == self.subject || matches!(ty.head(), Head::Ref(_)) && *ty.inner() == self.subject {
            return ty;
        }
        self.instantiator.concrete(&ty, self.span)
    }

    pub(super) fn input(&self, name: &str, ty: &Ty) -> Result<Input, String> {
        let lends = |part: &Ty| {
            matches!(part.head(), Head::Function(..))
                && part.arguments().iter().any(|it| self.holds_function(it))
        };
        if *ty != self.subject
            && !matches!(ty.head(), Head::Ref(_) if *ty.inner() == self.subject)
            && self.any_within(ty, lends)
        {
            return Err("its callback takes or gives a function".to_owned());
        }
        Ok(match ty.head() {
            _ if *ty == self.subject => Input::Value(Passing::Moved),
            Head::Ref(false) if *ty.inner() == self.subject => Input::Value(Passing::Shared),
            Head::Ref(true) if *ty.inner() == self.subject => Input::Value(Passing::Mutable),
            _ => Input::Plain {
                name: name.to_owned(),
                ty: self.plain(ty)?,
                holds_callback: self.holds_function(ty),
            },
        })
    }

    pub(super) fn output(&mut self, ty: &Ty) -> Result<Output, String> {
        if *ty == self.subject {
            return Ok(Output::Value(Fallibility::Never));
        }
        let lang = self.items.lang_of(ty);
        match (lang, ty.arguments()) {
            (Some(LangType::Option), [value]) if *value == self.subject => {
                return Ok(Output::Value(Fallibility::Option));
            }
            (Some(LangType::Result), [value, error]) if *value == self.subject => {
                return Ok(Output::Value(Fallibility::Result(self.observed(error)?)));
            }
            _ => {}
        }
        let is_optional = lang == Some(LangType::Option);
        let place = if is_optional { ty.inner() } else { ty };
        if *place.head() == Head::Ref(true) {
            let ty = self.observed(place.inner())?;
            return Ok(Output::Place { ty, is_optional });
        }
        if let Some(item) = self.item_of(ty) {
            if !self.items.is_library_type(ty) {
                self.gaps.push(Gap {
                    name: ty.short_name().to_string(),
                    cause: "it is asked only for its items".to_owned(),
                });
            }
            return Ok(Output::Items(self.observed(&item)?));
        }
        self.observed(ty).map(Output::Plain)
    }

    /// The item of an iterator, unless it is a range, which is plain data.
    fn item_of(&mut self, ty: &Ty) -> Option<Ty> {
        let is_range = matches!(
            self.items.lang_of(ty),
            Some(LangType::Range | LangType::RangeFrom)
        );
        if is_range || !matches!(ty.head(), Head::Data(..)) {
            return None;
        }
        let iterator = self.items.lang_trait(LangTrait::Iterator);
        let item = Ty::new(Head::Projection(iterator, "Item".into()), vec![ty.clone()]);
        self.instantiator.solver.normal_form(&item)
    }

    fn promised_items(
        &mut self,
        promises: &[Predicate],
        arguments: &[Ty],
    ) -> Result<Output, String> {
        let iterator = self.items.lang_trait(LangTrait::Iterator);
        match promises {
            [Predicate::Implements(id, _), Predicate::Equals(_, item)]
            | [Predicate::Equals(_, item), Predicate::Implements(id, _)]
                if *id == iterator =>
            {
                let item = self.normalized(item, arguments);
                Ok(Output::Items(self.observed(&item)?))
            }
            _ => Err("it returns an `impl Trait` that is not just an `Iterator`".to_owned()),
        }
    }

    /// A result through which the client cannot reach back into the value.
    fn observed(&self, ty: &Ty) -> Result<String, String> {
        if self.holds_function(ty) {
            return Err("it returns a function".to_owned());
        }
        if self.any_within(ty, |part| *part.head() == Head::Ref(true)) {
            return Err(format!("it returns a `&mut` in `{ty}`"));
        }
        self.plain(ty)
    }

    /// A type whose values a client can build and take apart.
    fn plain(&self, ty: &Ty) -> Result<String, String> {
        let text = spelling::ty(self.items, ty)?;
        if self.any_within(ty, |part| part.head() == self.subject.head()) {
            return Err(format!("it passes values of the type in `{ty}`"));
        }
        let is_sealed =
            |part: &Ty| matches!(part.head(), Head::Data(id, _) if self.sealed.contains(id));
        if self.any_within(ty, is_sealed) {
            return Err(format!("it passes `{ty}`, which has private fields too"));
        }
        Ok(text)
    }

    fn holds_function(&self, ty: &Ty) -> bool {
        self.any_within(ty, |part| matches!(part.head(), Head::Function(..)))
    }

    /// Whether `self` is all that the body can give.
    fn returns_receiver(&self, function: FunctionId) -> bool {
        let syntax = &self.items[function].syntax;
        let Some(ExprKind::Block(block)) = syntax.body.as_ref().map(|body| &body.kind) else {
            return false;
        };
        let Some(ExprKind::Path(tail)) = block.tail.as_ref().map(|tail| &tail.kind) else {
            return false;
        };
        let text = self
            .text
            .get(syntax.span.start as usize..syntax.span.end as usize);
        tail.as_ident().is_some_and(|it| &*it.name == "self")
            && !syntax.span.in_library()
            && text.is_some_and(|text| !text.contains("return") && !text.contains("mut self: "))
    }
}
