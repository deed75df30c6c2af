//! Annotates the types that items declare, from the lifetimes that are written or elided in them.
//!
//! The library writes no lifetimes but on the declarations of its types, where std has them. Whatever its impls and
//! methods elide is taken to be that of `Self`, if `Self` has one: `Iter::as_slice` borrows from the slice.

use syntax::ast::{self, Lifetime, TypeKind};

use super::regions::{Annotated, AnnotatedType, Region, Regions, has_followed_arguments};
use crate::resolve::{
    AliasId, Definition, FunctionId, ImplId, Items, Lower, Namespace, Owner, Scope,
};
use crate::solve::Solver;
use crate::ty::{Head, Ty};
use crate::{Name, Span};

/// What is needed to annotate types and to relate them.
pub(super) struct Types<'s, 'a> {
    pub items: &'a Items,
    pub solver: &'s mut Solver<'a>,
    pub regions: Regions<'a>,
    /// How many impls are being looked into.
    pub depth: usize,
}

/// What the names in an item's declaration stand for, at one use of it.
pub(super) struct Substitution {
    scope: Scope,
    pub types: Vec<Annotated>,
    lifetimes: Vec<(Name, Region)>,
    pub self_type: Option<Annotated>,
    /// The lifetime of `Self` in the library, which its members elide.
    pub library_region: Option<Region>,
    /// What an elided lifetime stands for. Without one, each is a new region.
    pub elided: Option<Region>,
    /// Each lifetime that has been met, and the place of the type if it was elided there.
    pub met: Vec<(Region, Option<Span>)>,
}

impl Substitution {
    pub fn new(scope: Scope, types: Vec<Annotated>) -> Substitution {
        Substitution {
            scope,
            types,
            lifetimes: Vec::new(),
            self_type: None,
            library_region: None,
            elided: None,
            met: Vec::new(),
        }
    }

    /// For a type's declaration, whose lifetimes are given in order.
    fn of_type(
        items: &Items,
        owner: Owner,
        regions: &[Region],
        types: Vec<Annotated>,
    ) -> Substitution {
        let names = items.generics(owner).lifetimes.iter().cloned();
        Substitution {
            lifetimes: names.zip(regions.iter().copied()).collect(),
            elided: regions.first().copied(),
            ..Substitution::new(items.scope(owner), types)
        }
    }
}

pub(super) struct Signature {
    pub substitution: Substitution,
    pub parameters: Vec<Annotated>,
    pub result: Annotated,
    /// A lifetime that the result elides, if the parameters do not have just one to give it.
    pub unnamed: Option<Span>,
    /// How many the parameters have.
    pub input_count: usize,
}

impl Types<'_, '_> {
    /// A function's signature at one call.
    pub fn signature(&mut self, id: FunctionId, types: Vec<Annotated>) -> Signature {
        let items = self.items;
        let (syntax, declared) = (&items[id].syntax, items.signature(id));
        let mut substitution = Substitution::new(items.scope(Owner::Function(id)), types);
        if let Some(Owner::Impl(block)) = items[id].parent {
            self.enter_impl(&mut substitution, block);
        }
        let (mut parameters, mut inputs) = (Vec::new(), Vec::new());
        for ((_, written), ty) in syntax.parameters.iter().zip(&declared.parameters) {
            substitution.met.clear();
            parameters.push(self.written(&mut substitution, written, ty));
            let start = inputs.len();
            for (region, _) in &substitution.met {
                if !inputs[start..].contains(region) {
                    inputs.push(*region);
                }
            }
        }
        let own_types = substitution.types[items.inherited_count(Owner::Function(id))..].to_vec();
        for (parameter, ty) in syntax.generics.parameters.iter().zip(own_types) {
            if let Some(lifetime) = &parameter.outlives {
                let region = self.region(&mut substitution, lifetime, parameter.ident.span);
                self.regions.outlive_all(&ty, region);
            }
        }

        let receiver = parameters
            .first()
            .filter(|it| syntax.has_self && matches!(it.erased.head(), Head::Ref(_)));
        substitution.elided = match (substitution.library_region, receiver, &inputs[..]) {
            (Some(region), ..) => Some(region),
            (None, Some(receiver), _) => Some(receiver.own[0]),
            (None, None, [only]) => Some(*only),
            (None, None, _) => None,
        };
        substitution.met.clear();
        let result = self.written(&mut substitution, &syntax.result, &declared.result);
        let mut unnamed = None;
        if substitution.elided.is_none() {
            unnamed = substitution.met.iter().find_map(|(_, span)| *span);
        }
        Signature {
            substitution,
            parameters,
            result,
            unnamed,
            input_count: inputs.len(),
        }
    }

    /// Gives `Self` its meaning.
    pub fn enter_impl(&mut self, substitution: &mut Substitution, block: ImplId) {
        if let Some(header) = self.items.impl_header(block) {
            let written = &self.items[block].syntax.self_type;
            substitution.self_type = Some(self.written(substitution, written, &header[0]));
        }
        if self.items.in_library(substitution.scope.module) {
            substitution.library_region = substitution.met.first().map(|(region, _)| *region);
        }
    }

    /// A field of a struct, of a variant or of a tuple.
    pub fn field(&mut self, whole: &Annotated, variant: usize, index: usize) -> Option<Annotated> {
        let (items, Head::Data(id, _)) = (self.items, whole.erased.head()) else {
            return whole.arguments.get(index).cloned();
        };
        let mut substitution =
            Substitution::of_type(items, Owner::Data(*id), &whole.own, whole.arguments.clone());
        substitution.self_type = Some(whole.clone());
        let written = &items[*id].syntax.variants[variant].fields[index].ty;
        Some(self.written(
            &mut substitution,
            written,
            &items.fields(*id)[variant][index],
        ))
    }

    /// `ty` is what `syntax` was lowered to.
    pub fn written(
        &mut self,
        substitution: &mut Substitution,
        syntax: &ast::Type,
        ty: &Ty,
    ) -> Annotated {
        let (own, parts): (Vec<Region>, Vec<&ast::Type>) = match &syntax.kind {
            TypeKind::Ref(lifetime, _, target) => (
                vec![self.region(substitution, lifetime, syntax.span)],
                vec![target],
            ),
            TypeKind::Tuple(parts) => (Vec::new(), parts.iter().collect()),
            TypeKind::Array(element, _) | TypeKind::Slice(element) => (Vec::new(), vec![element]),
            TypeKind::Dyn(_, Some(lifetime)) => (
                vec![self.region(substitution, lifetime, syntax.span)],
                Vec::new(),
            ),
            TypeKind::Opaque(_, outlived) => {
                return self.opaque(substitution, outlived.as_ref(), syntax.span, ty);
            }
            TypeKind::Path(path) => return self.named(substitution, path, ty),
            _ => return self.unwritten(substitution, ty),
        };
        self.with_arguments(substitution, own, parts, ty)
    }

    fn with_arguments(
        &mut self,
        substitution: &mut Substitution,
        own: Vec<Region>,
        parts: Vec<&ast::Type>,
        ty: &Ty,
    ) -> Annotated {
        let mut arguments = Vec::new();
        for (index, argument) in ty.arguments().iter().enumerate() {
            arguments.push(match parts.get(index) {
                Some(part) => self.written(substitution, part, argument),
                None => self.unwritten(substitution, argument),
            });
        }
        let whole = AnnotatedType::of(ty.head(), own, arguments);
        if has_followed_arguments(ty.head()) {
            return whole;
        }
        AnnotatedType::new(whole.erased.clone(), whole.own.clone(), Vec::new())
    }

    fn region(
        &mut self,
        substitution: &mut Substitution,
        lifetime: &Lifetime,
        span: Span,
    ) -> Region {
        let region = match lifetime {
            Lifetime::Static => Region::STATIC,
            Lifetime::Elided => substitution.elided.unwrap_or_else(|| self.regions.fresh()),
            Lifetime::Named(name) => match substitution
                .lifetimes
                .iter()
                .find(|(known, _)| known == name)
            {
                Some((_, region)) => *region,
                None => {
                    let region = self.regions.fresh();
                    substitution.lifetimes.push((name.clone(), region));
                    region
                }
            },
        };
        substitution
            .met
            .push((region, (*lifetime == Lifetime::Elided).then_some(span)));
        region
    }

    fn named(&mut self, substitution: &mut Substitution, path: &ast::Path, ty: &Ty) -> Annotated {
        let items = self.items;
        let is_self = |segment: &ast::Segment| &*segment.ident.name == "Self";
        match (
            &path.segments[..],
            substitution.self_type.clone(),
            ty.head(),
        ) {
            (_, _, Head::Parameter(..)) => return self.unwritten(substitution, ty),
            _ if path.qualifier.is_some() || ty.is_scalar() => {
                return self.unwritten(substitution, ty);
            }
            ([only], Some(self_type), _) if is_self(only) => return self_type,
            ([first, _], Some(self_type), Head::Projection(id, name)) if is_self(first) => {
                let mut arguments = vec![self_type];
                arguments.extend(
                    ty.arguments()[1..]
                        .iter()
                        .map(|it| self.unwritten(substitution, it)),
                );
                return self.project(*id, name, arguments);
            }
            _ => {}
        }
        let owner = match items.resolve(substitution.scope.module, path.idents(), Namespace::Types)
        {
            Ok((Definition::Data(id), used)) if used == path.segments.len() => Owner::Data(id),
            Ok((Definition::Alias(id), used)) if used == path.segments.len() => Owner::Alias(id),
            _ => return self.unwritten(substitution, ty),
        };
        let last = &path.segments[path.segments.len() - 1];
        let mut own = Vec::new();
        for index in 0..items.generics(owner).lifetimes.len() {
            let lifetime = last.lifetimes.get(index).unwrap_or(&Lifetime::Elided);
            own.push(self.region(substitution, lifetime, path.span));
        }
        match owner {
            Owner::Alias(id) => self.alias(substitution, id, &own, &last.arguments, ty),
            _ => self.with_arguments(substitution, own, last.arguments.iter().collect(), ty),
        }
    }

    fn alias(
        &mut self,
        substitution: &mut Substitution,
        id: AliasId,
        own: &[Region],
        given: &[ast::Type],
        ty: &Ty,
    ) -> Annotated {
        let (items, owner) = (self.items, Owner::Alias(id));
        let parameters = &items.generics(owner).parameters;
        if given.len() != parameters.len() || parameters.iter().any(|it| it.const_type.is_some()) {
            return self.unwritten(substitution, ty);
        }
        let mut lower = Lower {
            items,
            scope: substitution.scope,
            table: None,
        };
        let types = given
            .iter()
            .map(|it| self.written(substitution, it, &lower.ty(it)))
            .collect();
        let mut inner = Substitution::of_type(items, owner, own, types);
        self.written(&mut inner, &items[id].syntax.ty, &items.alias(id))
    }

    /// In both editions it may hold the lifetimes that its bounds name, and the type parameters.
    fn opaque(
        &mut self,
        substitution: &mut Substitution,
        outlived: Option<&Lifetime>,
        span: Span,
        ty: &Ty,
    ) -> Annotated {
        let opaque = self.unwritten(substitution, ty);
        let Head::Opaque(function, index) = *ty.head() else {
            return opaque;
        };
        let mut held = Vec::new();
        if let Some(lifetime) = outlived {
            held.push(self.region(substitution, lifetime, span));
        } else {
            held.extend(substitution.types.iter().flat_map(|it| it.regions()));
            let bounds = &self.items[function].syntax.opaques[index];
            for (name, bound) in bounds
                .iter()
                .flat_map(|it| &it.segments)
                .flat_map(|it| &it.bindings)
            {
                // What a closure's `Output` elides comes from its own parameters.
                if let TypeKind::Ref(lifetime, ..) = &bound.kind
                    && &*name.name != "Output"
                {
                    held.push(self.region(substitution, lifetime, bound.span));
                }
            }
        }
        for region in held {
            self.regions.outlive(region, opaque.own[0]);
        }
        opaque
    }

    /// A declared type whose own lifetimes we do not know, so that each is a new region.
    pub fn unwritten(&mut self, substitution: &mut Substitution, ty: &Ty) -> Annotated {
        match ty.head() {
            Head::Parameter(index, _) if *index < substitution.types.len() => {
                substitution.types[*index].clone()
            }
            Head::Projection(id, name) => {
                let arguments = ty
                    .arguments()
                    .iter()
                    .map(|it| self.unwritten(substitution, it))
                    .collect();
                self.project(*id, name, arguments)
            }
            _ if ty.arguments().is_empty() => self.regions.annotate(ty),
            head => {
                let own = (0..self.regions.count(head))
                    .map(|_| self.regions.fresh())
                    .collect();
                self.with_arguments(substitution, own, Vec::new(), ty)
            }
        }
    }
}
