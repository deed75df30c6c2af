//! Reads `thread_local!`. Each `static KEY: T = value` in it becomes `static KEY: LocalKey<T> = key(|| value)`.

use syn::parse::ParseStream;
use syn::{Attribute, Token};

use super::Reader;
use super::attributes::visibility;
use super::functions::Header;
use crate::LIBRARY_ROOT;
use crate::ast::{
    Closure, Expr, ExprKind, FunctionKind, Item, ItemKind, LazyFunction, Path, Type, TypeKind,
};

pub(crate) const THREAD_LOCAL: &str = "thread_local";

pub(crate) struct ThreadLocal {
    attributes: Vec<Attribute>,
    visibility: syn::Visibility,
    ident: syn::Ident,
    pub ty: syn::Type,
    pub value: syn::Expr,
}

/// The last one needs no `;`.
pub(crate) fn thread_locals(input: ParseStream) -> syn::Result<Vec<ThreadLocal>> {
    let mut all = Vec::new();
    while !input.is_empty() {
        let (attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
        input.parse::<Token![static]>()?;
        let ident = input.parse()?;
        input.parse::<Token![:]>()?;
        let ty = input.parse()?;
        input.parse::<Token![=]>()?;
        let value = input.parse()?;
        input.parse::<Option<Token![;]>>()?;
        all.push(ThreadLocal {
            attributes,
            visibility,
            ident,
            ty,
            value,
        });
    }
    Ok(all)
}

impl Reader {
    /// What the call declares, if it is a `thread_local!` with no condition in it.
    pub(super) fn as_thread_locals(&self, call: &syn::Macro) -> Option<Vec<ThreadLocal>> {
        if call.path.segments.last()?.ident != THREAD_LOCAL
            || self.survey.macros.contains_key(THREAD_LOCAL)
        {
            return None;
        }
        let all = call.parse_body_with(thread_locals).ok()?;
        let is_condition =
            |it: &Attribute| it.path().is_ident("cfg") || it.path().is_ident("cfg_attr");
        let has_condition = all.iter().flat_map(|it| &it.attributes).any(is_condition);
        (!has_condition).then_some(all)
    }

    /// What a call defines in its module or block.
    pub(super) fn macro_items(&mut self, call: &syn::Macro, items: &mut Vec<Item>) {
        match self.as_thread_locals(call) {
            Some(all) => items.extend(all.iter().map(|it| self.thread_local(call, it))),
            None => items.extend(self.unread_items(call)),
        }
    }

    fn thread_local(&mut self, call: &syn::Macro, declared: &ThreadLocal) -> Item {
        let header = Header {
            visibility: visibility(&declared.visibility),
            kind: FunctionKind::Static,
            refused: self.deep_refusal(&declared.attributes, call),
        };
        let outer = self.open_function();
        let (ident, ty) = (self.ident(&declared.ident), self.ty(&declared.ty));
        let value = self.expr(&declared.value);
        let span = value.span;
        let (node, path) = (
            |kind| Expr { kind, span },
            |name| Path::new(&[LIBRARY_ROOT, "thread", name], span),
        );
        let mut key = path("LocalKey");
        key.segments[2].arguments.push(ty);
        let result = Type {
            kind: TypeKind::Path(key),
            span,
        };
        let make = node(ExprKind::Closure(Box::new(Closure {
            is_move: false,
            parameters: Vec::new(),
            result: None,
            body: value,
        })));
        let made = node(ExprKind::Call(
            Box::new(node(ExprKind::Path(path("key")))),
            vec![make],
        ));
        let called = Box::new(self.path(None, &call.path));
        let body = node(ExprKind::Expansion(
            called,
            THREAD_LOCAL.into(),
            Box::new(made),
        ));
        let function = self.close_function(outer, header, ident.clone(), result, Some(body));
        Item {
            ident,
            visibility: function.visibility,
            kind: ItemKind::Function(LazyFunction::ready(function)),
        }
    }
}
