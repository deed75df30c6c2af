//! Bytecode for the reads and writes of parts.

use bils::code::{Operand, Register};

use super::Emitter;
use super::access::{Access, Path, Step};
use crate::instruction::{Instruction, MAX_DEPTH, Object, Route, Slot, Word};

impl Emitter<'_> {
    pub(super) fn access(&mut self, register: Register, access: &Access) {
        let into = if self.function.liveness.is_live_after(self.index, register) {
            self.slot_of(register)
        } else {
            Slot::Nowhere
        };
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
        let route = self.route(root, &path.steps);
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
            (Slot::Int(into) | Slot::Bool(into), [Step::Item(_)]) => {
                Instruction::GetWord { route, into }
            }
            (Slot::Int(into) | Slot::Bool(into), _) => match route.depth {
                1 => Instruction::GetField { route, into },
                2 => Instruction::GetNested { route, into },
                _ => Instruction::ReadWord { route, into },
            },

            (Slot::Object(into), _) => Instruction::ReadObject { route, into },
            _ => Instruction::Read { route, into },
        };
        self.emit_along(path, instruction);
    }

    fn length(&mut self, path: &Path, into: Slot) {
        let list = self.container(path.root);
        let route = self.route(list, &path.steps);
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
        let route = self.route(root, &path.steps);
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
        let instruction = match (value, path.steps.as_slice()) {
            (Slot::Int(_) | Slot::Bool(_), [Step::Item(_)]) => {
                Instruction::SetWord { route, value }
            }
            _ => Instruction::Write { route, value },
        };
        self.emit_along(path, instruction);
        if into != Slot::Object(root) {
            self.emit_move(Slot::Last(root), into);
        }
    }

    fn route(&mut self, root: Object, steps: &[Step]) -> Route {
        let indices: Vec<_> = steps.iter().filter_map(|it| self.index_of(*it)).collect();
        Route::new(root, &indices)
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
