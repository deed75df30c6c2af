//! Chains of iterator adapters. Each is short, and its closures write to nothing.

use super::Generator;
use super::ty::Ty;

impl Generator {
    pub(super) fn iterator(&mut self, item: &Ty) -> String {
        self.read_only(|this| {
            let links = this.below(4);
            this.chain(item, links)
        })
    }

    fn chain(&mut self, item: &Ty, links: usize) -> String {
        if links == 0 {
            return self.source(item);
        }
        if self.one_in(3) {
            let from = self.copy_type(1);
            let before = self.chain(&from, links - 1);
            let pair = |first: Ty| Ty::Tuple(vec![first, from.clone()]);
            return match self.below(4) {
                0 => format!(
                    "{before}.enumerate().map({})",
                    self.closure(&[&pair(Ty::Int("usize"))], item)
                ),
                1 => format!(
                    "(0u8..3).zip({before}).map({})",
                    self.closure(&[&pair(Ty::Int("u8"))], item)
                ),
                2 => format!(
                    "{before}.filter_map({})",
                    self.closure(&[&from], &Ty::Option(Box::new(item.clone())))
                ),
                _ => format!("{before}.map({})", self.closure(&[&from], item)),
            };
        }
        let before = self.chain(item, links - 1);
        match self.below(6) {
            0 => format!(
                "{before}.{}({})",
                self.pick(&["skip", "take"]),
                self.below(4)
            ),
            1 => format!("{before}.step_by({})", 1 + self.below(3)),
            2 => format!("{before}.chain({})", self.source(item)),
            _ => {
                let (method, name) = (
                    self.pick(&["filter", "filter", "take_while", "skip_while"]),
                    self.name(),
                );
                let test = self.scoped(|this| {
                    (this.scope.loops, this.scope.result) = (Vec::new(), None);
                    this.declare(&name, item, false);
                    this.condition()
                });
                format!("{before}.{method}(|&{name}| {test})")
            }
        }
    }

    fn source(&mut self, item: &Ty) -> String {
        let forward = match (self.place(|place| place.ty.item() == Some(item)), item) {
            (Some(place), _) if !self.one_in(4) => {
                format!(
                    "{}.iter().{}()",
                    place.text,
                    self.pick(&["copied", "cloned"])
                )
            }
            (_, Ty::Int(_)) if self.one_in(2) => self.range(item),
            _ => {
                let length = 1 + self.below(4);
                format!(
                    "{}.into_iter()",
                    self.expression(&Ty::Array(Box::new(item.clone()), length))
                )
            }
        };
        if self.one_in(4) {
            format!("{forward}.rev()")
        } else {
            forward
        }
    }

    /// A range of a few integers.
    pub(super) fn range(&mut self, ty: &Ty) -> String {
        let dots = self.pick(&["..", "..="]);
        match self.below(8) {
            0 => format!("({ty}::MAX - 2{dots}{ty}::MAX)"),
            1 | 2 => format!("({} % 3{dots}{})", self.expression(ty), self.below(5)),
            _ => format!("({}{dots}{} % 5)", self.below(2), self.expression(ty)),
        }
    }
}
