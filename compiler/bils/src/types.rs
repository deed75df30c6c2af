//! Type inference by unification. As in Hobbit, `let` is not polymorphic.

use crate::scopes::Scopes;
use crate::{
    BinaryOp, Binder, Expr, ExprKind, Function, MAX_NESTING, Mark, Name, Origin, Pair, StepKind,
    Type, UnaryOp,
};

/// The most nodes that the type of a whole program may have.
const MAX_TYPE_SIZE: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypeError {
    /// The innermost node around the fault that has one.
    pub origin: Option<Origin>,
    pub message: String,
}

/// The type that both sides have. It must be fully known, or else be given in the pair.
pub fn check_pair(pair: &Pair) -> Result<Type> {
    check(&[&pair.left, &pair.right], pair.ty.as_ref())
}

pub fn check_expr(expr: &Expr, expected: Option<&Type>) -> Result<Type> {
    check(&[expr], expected)
}

type Result<T> = std::result::Result<T, TypeError>;

fn check(programs: &[&Expr], expected: Option<&Type>) -> Result<Type> {
    let mut inference = Inference::default();
    for constructor in [Constructor::Unit, Constructor::Bool, Constructor::Int] {
        inference.make(constructor, Vec::new());
    }
    let ty = match expected {
        Some(ty) => inference.import(ty),
        None => inference.unknown(),
    };
    for program in programs {
        inference.expect(program, ty)?;
    }
    for (ty, origin) in std::mem::take(&mut inference.compared) {
        if matches!(
            inference.node(ty).constructor,
            Constructor::Tuple | Constructor::List | Constructor::Function
        ) {
            let message = format!(
                "`=` compares only int, bool and unit, not {}",
                inference.show(ty, 4)
            );
            return Err(TypeError { origin, message });
        }
    }
    inference.origin = programs[0].mark.origin;
    inference.export(ty, 0, &mut 0)
}

#[derive(Clone, Copy, PartialEq)]
struct Ty(usize);

const UNIT: Ty = Ty(0);
const BOOL: Ty = Ty(1);
const INT: Ty = Ty(2);

#[derive(Clone, Copy, PartialEq)]
enum Constructor {
    Unknown,
    Unit,
    Bool,
    Int,
    Tuple,
    List,
    Function,
}

struct Node {
    constructor: Constructor,
    parts: Vec<Ty>,
    same_as: Ty,
    /// The last search that passed through this node.
    visit: usize,
}

#[derive(Clone, Copy)]
struct Binding {
    ty: Ty,
    is_ref: bool,
}

#[derive(Default)]
struct Inference {
    nodes: Vec<Node>,
    scopes: Scopes<Binding>,
    compared: Vec<(Ty, Option<Origin>)>,
    origin: Option<Origin>,
    visits: usize,
}

impl Inference {
    fn make(&mut self, constructor: Constructor, parts: Vec<Ty>) -> Ty {
        let ty = Ty(self.nodes.len());
        self.nodes.push(Node {
            constructor,
            parts,
            same_as: ty,
            visit: 0,
        });
        ty
    }

    fn unknown(&mut self) -> Ty {
        self.make(Constructor::Unknown, Vec::new())
    }

    fn root(&mut self, mut ty: Ty) -> Ty {
        while self.nodes[ty.0].same_as != ty {
            let parent = self.nodes[ty.0].same_as;
            self.nodes[ty.0].same_as = self.nodes[parent.0].same_as;
            ty = parent;
        }
        ty
    }

    fn node(&mut self, ty: Ty) -> &mut Node {
        let root = self.root(ty);
        &mut self.nodes[root.0]
    }

    fn error(&self, message: String) -> TypeError {
        TypeError {
            origin: self.origin,
            message,
        }
    }

    fn import(&mut self, ty: &Type) -> Ty {
        let (constructor, parts): (_, Vec<&Type>) = match ty {
            Type::Unit => return UNIT,
            Type::Bool => return BOOL,
            Type::Int => return INT,
            Type::Tuple(parts) => (Constructor::Tuple, parts.iter().collect()),
            Type::List(element) => (Constructor::List, vec![element]),
            Type::Function(from, to) => (Constructor::Function, vec![from, to]),
        };
        let parts = parts.into_iter().map(|part| self.import(part)).collect();
        self.make(constructor, parts)
    }

    fn export(&mut self, ty: Ty, depth: usize, size: &mut usize) -> Result<Type> {
        *size += 1;
        if depth > MAX_NESTING || *size > MAX_TYPE_SIZE {
            return Err(self.error("the type of this program is too large".into()));
        }
        let parts = self.node(ty).parts.clone().into_iter();
        let mut parts = parts
            .map(|part| self.export(part, depth + 1, size))
            .collect::<Result<Vec<_>>>()?;
        Ok(match self.node(ty).constructor {
            Constructor::Unknown => {
                let advice = "write it after `|||_`, as in `|||_int -> int`";
                return Err(self.error(format!(
                    "the type of the programs is not fully known: {advice}"
                )));
            }
            Constructor::Unit => Type::Unit,
            Constructor::Bool => Type::Bool,
            Constructor::Int => Type::Int,
            Constructor::Tuple => Type::Tuple(parts),
            Constructor::List => Type::List(Box::new(parts.remove(0))),
            Constructor::Function => {
                Type::Function(Box::new(parts.remove(0)), Box::new(parts.remove(0)))
            }
        })
    }

    fn show(&mut self, ty: Ty, depth: usize) -> String {
        let (constructor, parts) = (self.node(ty).constructor, self.node(ty).parts.clone());
        if depth == 0 && !parts.is_empty() {
            return "...".into();
        }
        let mut shown: Vec<_> = parts
            .iter()
            .take(8)
            .map(|part| self.show(*part, depth - 1))
            .collect();
        if parts.len() > shown.len() {
            shown.push(format!("... ({} parts)", parts.len()));
        }
        match constructor {
            Constructor::Unknown => "_".into(),
            Constructor::Unit => "unit".into(),
            Constructor::Bool => "bool".into(),
            Constructor::Int => "int".into(),
            Constructor::Tuple => format!("({})", shown.join(" * ")),
            Constructor::List => format!("{} list", shown[0]),
            Constructor::Function => format!("({})", shown.join(" -> ")),
        }
    }

    fn occurs(&mut self, unknown: Ty, within: Ty) -> bool {
        self.visits += 1;
        let mut pending = vec![within];
        while let Some(ty) = pending.pop() {
            let root = self.root(ty);
            if root == unknown {
                return true;
            }
            let node = &mut self.nodes[root.0];
            if std::mem::replace(&mut node.visit, self.visits) != self.visits {
                pending.extend(&node.parts);
            }
        }
        false
    }

    fn unify(&mut self, found: Ty, expected: Ty) -> Result<()> {
        // Two compound types are joined after their parts, so a fault leaves both fit to be shown.
        let mut pending = vec![(found, expected, false)];
        while let Some((a, b, parts_agree)) = pending.pop() {
            let (a, b) = (self.root(a), self.root(b));
            let (a, b) = if self.nodes[b.0].constructor == Constructor::Unknown {
                (b, a)
            } else {
                (a, b)
            };
            let (first, second) = (&self.nodes[a.0], &self.nodes[b.0]);
            if a == b || parts_agree {
                self.nodes[a.0].same_as = b;
            } else if first.constructor == Constructor::Unknown {
                if !second.parts.is_empty() && self.occurs(a, b) {
                    return Err(self.error("this would need a type that contains itself".into()));
                }
                self.nodes[a.0].same_as = b;
            } else if first.constructor == second.constructor
                && first.parts.len() == second.parts.len()
            {
                pending.push((a, b, true));
                pending.extend(
                    first
                        .parts
                        .iter()
                        .zip(&second.parts)
                        .map(|(a, b)| (*a, *b, false)),
                );
            } else {
                let (expected, found) = (self.show(expected, 4), self.show(found, 4));
                return Err(self.error(format!("expected {expected}, found {found}")));
            }
        }
        Ok(())
    }

    /// Makes `ty` a type of this form, whose parts can then be read.
    fn require(&mut self, ty: Ty, constructor: Constructor, arity: usize) -> Result<&[Ty]> {
        if self.node(ty).constructor != constructor || self.node(ty).parts.len() != arity {
            let parts = (0..arity).map(|_| self.unknown()).collect();
            let wanted = self.make(constructor, parts);
            self.unify(ty, wanted)?;
        }
        Ok(&self.node(ty).parts)
    }

    fn bind(&mut self, name: &Name, ty: Ty, is_ref: bool) {
        self.scopes.bind(name, Binding { ty, is_ref });
    }

    fn bind_pattern(&mut self, binder: &Binder, ty: Ty) -> Result<()> {
        match binder {
            Binder::Name(name) => self.bind(name, ty, false),
            Binder::Ignore => {}
            Binder::Unit => self.unify(ty, UNIT)?,
        }
        Ok(())
    }

    fn lookup(&self, name: &Name, as_ref: bool) -> Result<Ty> {
        match self.scopes.get(name) {
            Some(binding) if binding.is_ref == as_ref => Ok(binding.ty),
            Some(_) if as_ref => Err(self.error(format!("`{name}` is not a `ref`"))),
            Some(_) => Err(self.error(format!(
                "`{name}` is a `ref`, which is not a value: read it as `!{name}`"
            ))),
            None => Err(self.error(format!("cannot find `{name}` in this scope"))),
        }
    }

    /// Runs `work` at a node, and then forgets the names that it bound.
    fn within<T>(&mut self, mark: &Mark, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (outer, count) = (self.origin, self.scopes.count());
        self.origin = mark.origin.or(outer);
        let result = work(self)?;
        self.scopes.truncate(count);
        self.origin = outer;
        Ok(result)
    }

    fn expect(&mut self, expr: &Expr, expected: Ty) -> Result<Ty> {
        let found = self.infer(expr)?;
        self.within(&expr.mark, |this| this.unify(found, expected))?;
        Ok(expected)
    }

    fn infer(&mut self, expr: &Expr) -> Result<Ty> {
        self.within(&expr.mark, |this| this.infer_kind(&expr.kind))
    }

    fn part(&mut self, tuple: Ty, index: usize, arity: usize) -> Result<Ty> {
        let part = self
            .require(tuple, Constructor::Tuple, arity)?
            .get(index)
            .copied();
        part.ok_or_else(|| self.error(format!("a tuple of {arity} has no part {index}")))
    }

    fn infer_kind(&mut self, kind: &ExprKind) -> Result<Ty> {
        Ok(match kind {
            ExprKind::Unit => UNIT,
            ExprKind::Bool(_) => BOOL,
            ExprKind::Int(_) => INT,
            ExprKind::Nil => {
                let element = self.unknown();
                self.make(Constructor::List, vec![element])
            }
            ExprKind::Bot(_) => self.unknown(),
            ExprKind::Var(name) => self.lookup(name, false)?,
            ExprKind::Deref(name) => self.lookup(name, true)?,
            ExprKind::Assign(name, value) => {
                self.expect(value, self.lookup(name, true)?).map(|_| UNIT)?
            }
            ExprKind::Tuple(parts) => {
                let parts = parts
                    .iter()
                    .map(|part| self.infer(part))
                    .collect::<Result<_>>()?;
                self.make(Constructor::Tuple, parts)
            }
            ExprKind::Project {
                tuple,
                index,
                arity,
            } => {
                let tuple = self.infer(tuple)?;
                self.part(tuple, *index, *arity)?
            }
            ExprKind::Update {
                tuple,
                index,
                arity,
                value,
            } => {
                let tuple = self.infer(tuple)?;
                let part = self.part(tuple, *index, *arity)?;
                self.expect(value, part).map(|_| tuple)?
            }
            ExprKind::Unary(UnaryOp::Negate, operand) => self.expect(operand, INT)?,
            ExprKind::Unary(UnaryOp::Not, operand) => self.expect(operand, BOOL)?,
            ExprKind::Unary(UnaryOp::Print, operand) => self.infer(operand).map(|_| UNIT)?,
            ExprKind::Unary(op, pair) => {
                let pair = self.infer(pair)?;
                self.part(pair, usize::from(*op == UnaryOp::Second), 2)?
            }
            ExprKind::Binary(op, left, right) => self.binary(*op, left, right)?,
            ExprKind::If {
                condition,
                then,
                otherwise,
            } => {
                self.expect(condition, BOOL)?;
                let ty = self.infer(then)?;
                self.expect(otherwise, ty)?
            }
            ExprKind::Match {
                list,
                empty,
                head,
                tail,
                cons,
            } => {
                let list = self.infer(list)?;
                let element = self.require(list, Constructor::List, 1)?[0];
                let ty = self.infer(empty)?;
                self.bind_pattern(head, element)?;
                self.bind_pattern(tail, list)?;
                self.expect(cons, ty)?
            }
            ExprKind::Fun(name, function) => self.function(name.as_ref(), function)?,
            ExprKind::Apply(callee, argument) => {
                let callee = self.infer(callee)?;
                let parts = self.require(callee, Constructor::Function, 2)?;
                let (from, to) = (parts[0], parts[1]);
                self.expect(argument, from).map(|_| to)?
            }
            ExprKind::Sync(_) => {
                let argument = self.unknown();
                self.make(Constructor::Function, vec![argument, UNIT])
            }
            ExprKind::Block(steps, result) => {
                for step in steps {
                    let outer = self.origin;
                    self.origin = step.mark.origin.or(outer);
                    self.step(&step.kind)?;
                    self.origin = outer;
                }
                self.infer(result)?
            }
        })
    }

    fn binary(&mut self, op: BinaryOp, left: &Expr, right: &Expr) -> Result<Ty> {
        use BinaryOp::*;
        let (operand, result) = match op {
            Add | Subtract | Multiply | Divide | Modulo => (INT, INT),
            And | Or | Implies => (BOOL, BOOL),
            Less | LessEqual | Greater | GreaterEqual => (INT, BOOL),
            Equal | NotEqual => {
                let operand = self.unknown();
                self.compared.push((operand, self.origin));
                (operand, BOOL)
            }
            Cons => {
                let element = self.infer(left)?;
                let list = self.make(Constructor::List, vec![element]);
                return self.expect(right, list);
            }
        };
        self.expect(left, operand)?;
        self.expect(right, operand).map(|_| result)
    }

    fn function(&mut self, own_name: Option<&Name>, function: &Function) -> Result<Ty> {
        let (from, to) = (self.unknown(), self.unknown());
        let ty = self.make(Constructor::Function, vec![from, to]);
        self.within(&Mark::default(), |this| {
            own_name
                .into_iter()
                .for_each(|name| this.bind(name, ty, false));
            this.bind_pattern(&function.parameter, from)?;
            this.expect(&function.body, to).map(|_| ty)
        })
    }

    fn step(&mut self, step: &StepKind) -> Result<()> {
        match step {
            StepKind::Let(binder, value) => {
                let ty = self.infer(value)?;
                self.bind_pattern(binder, ty)?;
            }
            StepKind::LetTuple(binders, value) => {
                let tuple = self.infer(value)?;
                let parts = self
                    .require(tuple, Constructor::Tuple, binders.len())?
                    .to_vec();
                binders
                    .iter()
                    .zip(parts)
                    .try_for_each(|(binder, part)| self.bind_pattern(binder, part))?;
            }
            StepKind::LetFun {
                name,
                recursive,
                function,
            } => {
                let ty = self.function(recursive.then_some(name), function)?;
                self.bind(name, ty, false);
            }
            StepKind::Ref(name, value) => {
                let ty = self.infer(value)?;
                self.bind(name, ty, true);
            }
            StepKind::Do(effect) => self.expect(effect, UNIT).map(drop)?,
        }
        Ok(())
    }
}
