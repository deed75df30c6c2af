//! A program as text, for reading what a pass has made of it.

use bils::Program;
use bils::code::{Code, Compute, Constant, Op, Operand, Register};

pub fn show(program: &Program) -> String {
    let mut text = String::new();
    for (number, code) in program.functions.iter().enumerate() {
        let printer = Printer { program, code };
        let name = code.name.as_deref().unwrap_or("fun");
        let parameters = printer.registers((0..code.parameters).map(Register));
        text += &format!("f{number} {name}({parameters}):\n");
        for (index, op) in code.ops.iter().enumerate() {
            text += &format!("{index:4}  {}\n", printer.op(op));
        }
    }
    text
}

struct Printer<'a> {
    program: &'a Program,
    code: &'a Code,
}

impl Printer<'_> {
    fn op(&self, op: &Op) -> String {
        let action = match op {
            Op::Let(_, compute) => operation(compute),
            Op::Store { .. } => "store".into(),
            Op::Print(_) => "print".into(),
            Op::Write(_) => "write".into(),
            Op::Call { into: None, .. } => "tail call".into(),
            Op::Call { .. } => "call".into(),
            Op::Return(_) => "return".into(),
            Op::Branch { otherwise, .. } => format!("go to {otherwise} unless"),
            Op::Join { target, .. } => format!("go to {target} with"),
            Op::Stop(stop) => format!("stop {stop:?}"),
        };
        let operands = self.operands(op.operands());
        match self.registers(op.results()).as_str() {
            "" => format!("{action}({operands})"),
            results => format!("{results} = {action}({operands})"),
        }
    }

    fn registers(&self, registers: impl IntoIterator<Item = Register>) -> String {
        self.operands(registers.into_iter().map(Operand::Register))
    }

    fn operands(&self, operands: impl IntoIterator<Item = Operand>) -> String {
        let shown: Vec<_> = operands
            .into_iter()
            .map(|operand| self.operand(operand))
            .collect();
        shown.join(", ")
    }

    fn operand(&self, operand: Operand) -> String {
        let constants = |parts: &[u32]| self.operands(parts.iter().copied().map(Operand::Constant));
        match operand {
            Operand::Register(Register(number)) => {
                let name = &self.code.register_names[number as usize];
                format!("{}%{number}", name.as_deref().unwrap_or_default())
            }
            Operand::Capture(index) => format!("capture {index}"),
            Operand::Myself => "myself".into(),
            Operand::Constant(index) => match &self.program.constants[index as usize] {
                Constant::Unit => "()".into(),
                Constant::Bool(value) => value.to_string(),
                Constant::Int(value) => value.to_string(),
                Constant::Tuple(parts) => format!("({})", constants(parts)),
                Constant::List(items) => format!("[{}]", constants(items)),
                Constant::Function(function) => format!("f{}", function.0),
            },
        }
    }
}

fn operation(compute: &Compute) -> String {
    match compute {
        Compute::Unary(op, _) => format!("{op:?}").to_lowercase(),
        Compute::Binary(op, ..) => format!("{op:?}").to_lowercase(),
        Compute::Tuple(_) => "tuple".into(),
        Compute::Project(_, index) => format!("project {index}"),
        Compute::Update(_, index, _) => format!("update {index}"),
        Compute::IsEmpty(_) => "is empty".into(),
        Compute::Head(_) => "head".into(),
        Compute::Tail(_) => "tail".into(),
        Compute::NewCell(_) => "ref".into(),
        Compute::Load(_) => "load".into(),
        Compute::Closure(function, _) => format!("closure f{}", function.0),
        Compute::Box(_) => "box".into(),
        Compute::Unbox(_) => "unbox".into(),
        Compute::Helper(helper, _) => helper.name(),
    }
}
