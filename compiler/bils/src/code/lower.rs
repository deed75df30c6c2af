//! A tree to instructions: names are resolved, closures list what they capture, helpers are recognised.

mod guards;
mod helpers;

use std::collections::HashMap;

use self::helpers::runs_in_one_step;
use super::divergence::diverges;
use super::{Code, Compute, Constant, FunctionId, Op, Operand, Program, Register, Site};
use crate::helper::{FloatOp, Helper};
use crate::scopes::Scopes;
use crate::{
    BinaryOp, Binder, Expr, ExprKind, Function, Int, Mark, Meaning, Name, Origin, StepKind, UnaryOp,
};

/// A longer list is built once, where it is named.
const LONGEST_LITERAL: usize = 64;

pub(super) fn lower(expr: &Expr, meaning: &Meaning) -> Program {
    let mut lowering = Lowering {
        meaning: meaning.clone(),
        ..Lowering::default()
    };
    lowering.open(None);
    lowering.tail(expr);
    lowering.close();
    Program {
        functions: lowering.functions,
        constants: lowering.constants,
        meaning: lowering.meaning,
    }
}

struct OpenFunction {
    id: FunctionId,
    code: Code,
    /// What it captures, as the function around it sees them.
    captured: Vec<Operand>,
}

#[derive(Default)]
struct Lowering {
    meaning: Meaning,
    functions: Vec<Code>,
    constants: Vec<Constant>,
    constant_indices: HashMap<Constant, u32>,
    open: Vec<OpenFunction>,
    scopes: Scopes<Bound>,
    literals: Vec<Expr>,
    origin: Option<Origin>,
}

/// What a name stands for.
#[derive(Clone, Copy)]
enum Bound {
    /// The depth of the function that binds it, and its operand there.
    Operand(usize, Operand),
    /// A list of numbers, by its position among the literals. It is built where it is used, so nothing captures it.
    Literal(usize),
}

fn is_literal_list(expr: &Expr, most_items: usize) -> bool {
    match &expr.kind {
        ExprKind::Binary(BinaryOp::Cons, head, rest) => {
            most_items > 0
                && matches!(head.kind, ExprKind::Int(_))
                && (rest.kind == ExprKind::Nil || is_literal_list(rest, most_items - 1))
        }
        _ => false,
    }
}

fn is_part_of_variable(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Project { tuple, .. } => is_part_of_variable(tuple),
        kind => matches!(kind, ExprKind::Var(_)),
    }
}

impl Lowering {
    fn code(&mut self) -> &mut Code {
        let depth = self.open.len() - 1;
        &mut self.open[depth].code
    }

    fn open(&mut self, name: Option<&Name>) -> Operand {
        let id = FunctionId(self.functions.len() as u32);
        self.functions.push(Code::default());
        let code = Code {
            name: name.cloned(),
            origin: self.origin,
            parameters: 1,
            parent: self.open.last().map(|outer| outer.id),
            ..Code::default()
        };
        self.open.push(OpenFunction {
            id,
            code,
            captured: Vec::new(),
        });
        Operand::Register(self.register())
    }

    fn close(&mut self) -> Operand {
        let OpenFunction {
            id,
            mut code,
            captured,
        } = self.open.pop().expect("each close follows an open");
        code.diverges = diverges(&code.ops, &self.meaning);
        self.functions[id.0 as usize] = code;
        if captured.is_empty() {
            self.constant(Constant::Function(id))
        } else {
            self.compute(Compute::Closure(id, captured))
        }
    }

    fn register(&mut self) -> Register {
        self.code().new_register(None)
    }

    fn emit(&mut self, op: Op) -> usize {
        let origin = self.origin;
        let code = self.code();
        code.ops.push(op);
        code.sites.push(Site {
            origin,
            caller: None,
        });
        code.ops.len() - 1
    }

    /// Makes the jump at `index` lead to the next instruction.
    fn land(&mut self, index: usize) {
        let here = self.code().ops.len();
        if let Some(target) = self.code().ops[index].target_mut() {
            *target = here;
        }
    }

    fn compute(&mut self, compute: Compute) -> Operand {
        let into = self.register();
        self.emit(Op::Let(into, compute));
        Operand::Register(into)
    }

    fn constant(&mut self, constant: Constant) -> Operand {
        let index = self
            .constant_indices
            .entry(constant)
            .or_insert_with_key(|constant| {
                self.constants.push(constant.clone());
                self.constants.len() as u32 - 1
            });
        Operand::Constant(*index)
    }

    fn constant_of(&self, operand: Operand) -> Option<&Constant> {
        let Operand::Constant(index) = operand else {
            return None;
        };
        self.constants.get(index as usize)
    }

    fn helper_of(&self, operand: Operand) -> Option<Helper> {
        let Constant::Function(id) = self.constant_of(operand)? else {
            return None;
        };
        self.functions[id.0 as usize].helper
    }

    fn bind(&mut self, name: &Name, operand: Operand) {
        if let Operand::Register(register) = operand {
            self.code().register_names[register.0 as usize].get_or_insert_with(|| name.clone());
        }
        self.scopes
            .bind(name, Bound::Operand(self.open.len() - 1, operand));
    }

    fn bind_pattern(&mut self, binder: &Binder, operand: Operand) {
        if let Binder::Name(name) = binder {
            self.bind(name, operand);
        }
    }

    fn lookup(&mut self, name: &Name) -> Operand {
        let (depth, mut operand) = match self.scopes.get(name) {
            Some(Bound::Operand(depth, operand)) => (depth, operand),
            Some(Bound::Literal(position)) => return self.value(&self.literals[position].clone()),
            None => return self.constant(Constant::Unit),
        };
        if matches!(operand, Operand::Constant(_)) {
            return operand;
        }
        for function in &mut self.open[depth + 1..] {
            let index = function
                .captured
                .iter()
                .position(|known| *known == operand)
                .unwrap_or_else(|| {
                    function.captured.push(operand);
                    function.code.capture_names.push(name.clone());
                    function.captured.len() - 1
                });
            operand = Operand::Capture(index as u32);
        }
        operand
    }

    /// Runs `work` at a node, and then forgets the names that it bound.
    fn within<T>(&mut self, mark: &Mark, work: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, count) = (self.origin, self.scopes.count());
        self.origin = mark.origin.or(outer);
        let result = work(self);
        self.scopes.truncate(count);
        self.origin = outer;
        result
    }

    fn tail(&mut self, expr: &Expr) {
        if let Some(value) = self.within(&expr.mark, |this| this.expr(&expr.kind, true)) {
            self.emit(Op::Return(vec![value]));
        }
    }

    fn value(&mut self, expr: &Expr) -> Operand {
        let value = self.within(&expr.mark, |this| this.expr(&expr.kind, false));
        value.unwrap_or_else(|| self.constant(Constant::Unit))
    }

    /// The value of the expression, or nothing if control does not go on from it.
    fn expr(&mut self, kind: &ExprKind, is_tail: bool) -> Option<Operand> {
        let compute = match kind {
            ExprKind::Unit => return Some(self.constant(Constant::Unit)),
            ExprKind::Bool(value) => return Some(self.constant(Constant::Bool(*value))),
            ExprKind::Int(value) => return Some(self.constant(Constant::Int(value.clone()))),
            ExprKind::Nil => return Some(self.constant(Constant::List(Vec::new()))),
            ExprKind::Var(name) => return Some(self.lookup(name)),
            ExprKind::Bot(stop) => {
                self.emit(Op::Stop(*stop));
                return None;
            }
            ExprKind::Deref(name) if self.meaning.is_output(name) => {
                return Some(self.constant(Constant::List(Vec::new())));
            }
            ExprKind::Assign(name, text) if self.meaning.is_output(name) => {
                let write = Op::Write(self.value(text));
                self.emit(write);
                return Some(self.constant(Constant::Unit));
            }
            ExprKind::Assign(name, value) => {
                let store = Op::Store {
                    value: self.value(value),
                    cell: self.lookup(name),
                };
                self.emit(store);
                return Some(self.constant(Constant::Unit));
            }
            ExprKind::Unary(UnaryOp::Print, operand) => {
                let print = Op::Print(self.value(operand));
                self.emit(print);
                return Some(self.constant(Constant::Unit));
            }
            ExprKind::Deref(name) => Compute::Load(self.lookup(name)),
            ExprKind::Tuple(parts) => {
                Compute::Tuple(parts.iter().map(|part| self.value(part)).collect())
            }
            ExprKind::Project { tuple, index, .. } => Compute::Project(self.value(tuple), *index),
            ExprKind::Update {
                tuple,
                index,
                value,
                ..
            } => Compute::Update(self.value(tuple), *index, self.value(value)),
            ExprKind::Unary(UnaryOp::First, pair) => Compute::Project(self.value(pair), 0),
            ExprKind::Unary(UnaryOp::Second, pair) => Compute::Project(self.value(pair), 1),
            ExprKind::Unary(op, operand) => {
                let operand = self.value(operand);
                match self.constant_of(operand) {
                    Some(Constant::Int(value)) => {
                        return Some(self.constant(Constant::Int(-value)));
                    }
                    _ => Compute::Unary(*op, operand),
                }
            }
            ExprKind::Binary(BinaryOp::Subtract, left, right)
                if is_part_of_variable(left) && left == right =>
            {
                return Some(self.constant(Constant::Int(Int::ZERO)));
            }
            ExprKind::Binary(op, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                Compute::Binary(*op, left, right)
            }
            ExprKind::If {
                condition,
                then,
                otherwise,
            } => {
                if let Some(rest) = self.split_guard(condition, then, otherwise) {
                    return self.within(&rest.mark, |this| this.expr(&rest.kind, is_tail));
                }
                let condition = self.value(condition);
                return self.branch(condition, then, |_| (), otherwise, is_tail);
            }
            ExprKind::Match {
                list,
                empty,
                head,
                tail,
                cons,
            } => {
                let list = self.value(list);
                let is_empty = self.compute(Compute::IsEmpty(list));
                let unpack = |this: &mut Self| {
                    for (binder, part) in [(head, Compute::Head(list)), (tail, Compute::Tail(list))]
                    {
                        let part = this.compute(part);
                        this.bind_pattern(binder, part);
                    }
                };
                return self.branch(is_empty, empty, unpack, cons, is_tail);
            }
            ExprKind::Fun(name, function) => {
                return Some(self.function(name.as_ref(), true, function));
            }
            ExprKind::Apply(callee, argument) => return self.apply(callee, argument, is_tail),
            ExprKind::Sync(_) => {
                let nothing = Function {
                    parameter: Binder::Ignore,
                    invariant: None,
                    body: ExprKind::Unit.into(),
                };
                return Some(self.function(None, false, &nothing));
            }
            ExprKind::Block(steps, result) => {
                for step in steps {
                    let outer = self.origin;
                    self.origin = step.mark.origin.or(outer);
                    self.step(&step.kind);
                    self.origin = outer;
                }
                return self.within(&result.mark, |this| this.expr(&result.kind, is_tail));
            }
        };
        Some(self.compute(compute))
    }

    fn branch(
        &mut self,
        condition: Operand,
        then: &Expr,
        before_otherwise: impl FnOnce(&mut Self),
        otherwise: &Expr,
        is_tail: bool,
    ) -> Option<Operand> {
        let into = (!is_tail).then(|| self.register());
        let arm = |this: &mut Self, expr: &Expr| {
            let Some(into) = into else {
                this.tail(expr);
                return None;
            };
            let value = this.within(&expr.mark, |this| this.expr(&expr.kind, false))?;
            Some(this.emit(Op::Join {
                moves: vec![(into, value)],
                target: 0,
            }))
        };
        let branch = self.emit(Op::Branch {
            condition,
            otherwise: 0,
        });
        let first = arm(self, then);
        self.land(branch);
        before_otherwise(self);
        let second = arm(self, otherwise);
        first
            .into_iter()
            .chain(second)
            .for_each(|join| self.land(join));
        into.map(Operand::Register)
    }

    fn apply(&mut self, callee: &Expr, argument: &Expr, is_tail: bool) -> Option<Operand> {
        let callee = self.value(callee);
        let Some(helper) = self
            .helper_of(callee)
            .filter(|helper| runs_in_one_step(*helper))
        else {
            let argument = self.value(argument);
            let into = (!is_tail).then(|| self.register());
            self.emit(Op::Call {
                into: into.map(|into| vec![into]),
                callee,
                arguments: vec![argument],
            });
            return into.map(Operand::Register);
        };
        let operands = match &argument.kind {
            ExprKind::Tuple(parts) if parts.len() == helper.operands().len() => {
                parts.iter().map(|part| self.value(part)).collect()
            }
            _ => {
                let argument = self.value(argument);
                self.unpack(helper, argument)
            }
        };
        if helper == Helper::Big
            && let [Some(Constant::Int(high)), Some(Constant::Int(low))] =
                [operands[0], operands[1]].map(|operand| self.constant_of(operand))
        {
            return Some(self.constant(Constant::Int((high << 32) + low)));
        }
        if let Helper::Float(op @ FloatOp::Decimal, format) = helper
            && let [Some(Constant::Int(digits)), Some(Constant::Int(exponent))] =
                [operands[0], operands[1]].map(|operand| self.constant_of(operand))
        {
            let rank = op.apply(format, [digits, exponent, exponent]);
            return Some(self.constant(Constant::Int(rank)));
        }
        Some(self.compute(Compute::Helper(helper, operands)))
    }

    fn unpack(&mut self, helper: Helper, argument: Operand) -> Vec<Operand> {
        match helper.operands().len() {
            1 => vec![argument],
            arity => (0..arity)
                .map(|index| self.compute(Compute::Project(argument, index)))
                .collect(),
        }
    }

    fn function(&mut self, name: Option<&Name>, sees_itself: bool, function: &Function) -> Operand {
        let argument = self.open(name);
        self.within(&Mark::default(), |this| {
            if sees_itself && let Some(name) = name {
                this.bind(name, Operand::Myself);
            }
            this.bind_pattern(&function.parameter, argument);
            this.tail(&function.body);
        });
        self.close()
    }

    fn step(&mut self, step: &StepKind) {
        match step {
            StepKind::Let(Binder::Name(name), value) if is_literal_list(value, LONGEST_LITERAL) => {
                self.scopes.bind(name, Bound::Literal(self.literals.len()));
                self.literals.push(value.clone());
            }
            StepKind::Let(binder, value) => {
                let value = self.value(value);
                self.bind_pattern(binder, value);
            }
            StepKind::LetTuple(binders, value) => {
                let tuple = self.value(value);
                for (index, binder) in binders.iter().enumerate() {
                    let part = self.compute(Compute::Project(tuple, index));
                    self.bind_pattern(binder, part);
                }
            }
            StepKind::LetFun {
                name,
                recursive,
                function,
            } => {
                let operand = match self.recognise(name, function) {
                    Some(helper) if !recursive => self.helper(name, helper, function),
                    _ => self.function(Some(name), *recursive, function),
                };
                self.bind(name, operand);
            }
            StepKind::Ref(name, value) => {
                let cell = Compute::NewCell(self.value(value));
                let cell = self.compute(cell);
                self.bind(name, cell);
            }
            StepKind::Do(effect) => {
                self.value(effect);
            }
        }
    }
}
