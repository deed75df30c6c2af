//! Bytecode for the reads and writes of parts.

use bils::code::{Compute, Op, Operand, Register};
use bils::helper::Helper;

use super::Emitter;
use super::access::{Access, Path, Step};
use crate::instruction::{Instruction, MAX_DEPTH, Object, Route, Shape, Slot, Word};

impl Emitter<'_> {
    pub(super) fn access(&mut self, register: Register, access: &Access) {
        let into = self.slot_if_read(register);
        match access {
            Access::Absorbed => {}
            Access::Read(path) | Access::Check(path) => self.read(path, into),
            Access::Length(path) => self.length(path, into),
            Access::Write(path, value) => self.write(path, *value, into),
        }
        self.dying.retain(|object| Slot::Object(*object) != into);
    }

    fn read(&mut self, path: &Path, into: Slot) {
        let root = self.container(path.root);
        let route = self.route(root, path);
        let instruction = match (into, path.steps.as_slice()) {
            (_, [Step::Target]) => Instruction::Unbox {
                pointer: root,
                into,
            },
            (_, [.., Step::Target]) => {
                let pointer = self.compiler.new_object();
                self.dying.push(pointer);
                let read = Instruction::Read {
                    route,
                    into: Slot::Object(pointer),
                };
                self.emit_along(path, read);
                return self.emit(Instruction::Unbox { pointer, into });
            }
            (Slot::Int(into) | Slot::Bool(into), _) => Instruction::ReadWord { route, into },
            (Slot::Float(format, into), _) => Instruction::ReadFloat {
                route,
                format,
                into,
            },
            // The quick path needs two registers.
            (Slot::Object(object), _) if object == root => {
                let part = self.compiler.new_object();
                self.emit_along(path, Instruction::ReadObject { route, into: part });
                return self.emit_move(Slot::Last(part), into);
            }
            (Slot::Object(into), _) => Instruction::ReadObject { route, into },
            _ => Instruction::Read { route, into },
        };
        self.emit_along(path, instruction);
    }

    fn length(&mut self, path: &Path, into: Slot) {
        let list = self.container(path.root);
        let route = self.route(list, path);
        let word = match into {
            Slot::Int(word) => word,
            _ => self.compiler.new_word(),
        };
        if path.steps.is_empty() {
            self.emit(Instruction::Len { list, into: word });
        } else {
            self.emit_along(path, Instruction::ReadLength { route, into: word });
        }
        if into != Slot::Int(word) && into != Slot::Nowhere {
            self.emit_move(Slot::Int(word), into);
        }
    }

    /// The root first moves to the register of the result, and is changed there.
    fn write(&mut self, path: &Path, value: Operand, into: Slot) {
        self.release(path.root);
        let root = match into {
            Slot::Object(object) => object,
            _ => self.compiler.new_object(),
        };
        let route = self.route(root, path);
        let slots = self.sources(&[value, path.root]);
        let (mut value, from) = (slots[0], slots[1]);
        if from != Slot::Last(root) {
            if let Slot::Object(object) | Slot::Last(object) = value
                && (object == root || from == Slot::Last(object))
            {
                let spare = self.compiler.new_object();
                self.emit_move(value, Slot::Object(spare));
                value = Slot::Last(spare);
            }
            self.emit_move(from, Slot::Object(root));
        }
        let instruction = match value {
            Slot::Object(_) | Slot::Last(_) => Instruction::WriteObject { route, value },
            _ => Instruction::WriteWord { route, value },
        };
        self.emit_along(path, instruction);
        if into != Slot::Object(root) {
            self.emit_move(Slot::Last(root), into);
        }
    }

    fn route(&mut self, root: Object, path: &Path) -> Route {
        let (mut indices, mut are_lists) = (Vec::new(), Vec::new());
        for (step, source) in path.steps.iter().zip(&path.sources) {
            if let Some(index) = self.index_of(*step) {
                indices.push(index);
                are_lists.push(matches!(
                    self.function.code.ops[*source],
                    Op::Let(_, Compute::Head(_) | Compute::Helper(Helper::Seq(_), _))
                ));
            }
        }
        let mut route = Route::new(root, &indices);
        route.shape = Shape::new(are_lists.into_iter());
        route
    }

    /// The register that tells which part the step leads to.
    pub(super) fn index_of(&mut self, step: Step) -> Option<Word> {
        match step {
            Step::Field(index) => Some(self.compiler.constant_word(index as i128)),
            Step::Item(index) => Some(self.word(index)),
            Step::Target => None,
        }
    }

    fn emit_along(&mut self, path: &Path, instruction: Instruction) {
        if path.sources != [self.index] {
            let mut sites = Vec::with_capacity(MAX_DEPTH);
            for (step, source) in path.steps.iter().zip(&path.sources) {
                if *step != Step::Target {
                    sites.push(self.function.code.sites[*source].clone());
                }
            }
            let here = self.here();
            self.compiler.bytecode.step_sites.insert(here, sites);
        }
        self.emit(instruction);
    }
}
