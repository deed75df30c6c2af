//! Undo and redo for the pair that is open. Opening another pair starts a new history.
//!
//! Each side's edits are undone by themselves, and follow their text when the sides are swapped. A swap is
//! a step of both sides. Undoing it swaps again, so it keeps whatever was typed on the other side since.
//! A change of the conditions belongs to neither side, and is undone outside the editors.

use api::{Conditions, Language, Side, Source, Sources};

#[derive(Clone, Copy)]
pub enum Direction {
    Undo,
    Redo,
}

#[derive(Default)]
pub struct History {
    /// What undoes each step. The latest is last.
    undo: Vec<Step>,
    redo: Vec<Step>,
}

enum Step {
    Swap,
    Conditions(Conditions),
    /// The side is where the text is now.
    Patch(Side, Patch),
}

impl History {
    /// Gives a side a new source. If that `continues` its last edit, as in a word, the two are one step.
    pub fn replace(&mut self, sources: &mut Sources, side: Side, new: Source, continues: bool) {
        if sources[side] == new {
            return;
        }
        let mut old = std::mem::replace(&mut sources[side], new);
        let is_continued =
            |step: &mut Step| continues && matches!(step, Step::Patch(it, _) if *it == side);
        if let Some(Step::Patch(_, patch)) = self.undo.pop_if(is_continued) {
            patch.apply(&mut old);
        }
        self.undo
            .push(Step::Patch(side, Patch::between(&sources[side], old)));
        self.redo.retain(|step| !step.concerns(side));
    }

    /// If that `continues` the last step, and it was a change of them too, the two are one.
    pub fn set_conditions(&mut self, sources: &mut Sources, new: Conditions, continues: bool) {
        if sources.conditions == new {
            return;
        }
        let inverse = self.take(sources, Step::Conditions(new));
        if !(continues && matches!(self.undo.last(), Some(Step::Conditions(_)))) {
            self.undo.push(inverse);
        }
        self.redo
            .retain(|step| !matches!(step, Step::Conditions(_)));
    }

    pub fn swap(&mut self, sources: &mut Sources) {
        let step = self.take(sources, Step::Swap);
        self.undo.push(step);
        self.redo.clear();
    }

    /// Undoes or redoes the nearest step of a side, or with none given of either.
    pub fn travel(&mut self, sources: &mut Sources, direction: Direction, side: Option<Side>) {
        let (steps, _) = self.stacks(direction);
        let is_wanted = |step: &Step| side.is_none_or(|side| step.concerns(side));
        let Some(index) = steps.iter().rposition(is_wanted) else {
            return;
        };
        let step = steps.remove(index);
        let inverse = self.take(sources, step);
        self.stacks(direction).1.push(inverse);
    }

    /// Where a step comes from, and where its inverse goes.
    fn stacks(&mut self, direction: Direction) -> (&mut Vec<Step>, &mut Vec<Step>) {
        match direction {
            Direction::Undo => (&mut self.undo, &mut self.redo),
            Direction::Redo => (&mut self.redo, &mut self.undo),
        }
    }

    /// Returns the step's inverse.
    fn take(&mut self, sources: &mut Sources, step: Step) -> Step {
        match step {
            Step::Patch(side, patch) => return Step::Patch(side, patch.apply(&mut sources[side])),
            Step::Conditions(new) => {
                return Step::Conditions(std::mem::replace(&mut sources.conditions, new));
            }
            Step::Swap => std::mem::swap(&mut sources.left, &mut sources.right),
        }
        for step in self.undo.iter_mut().chain(&mut self.redo) {
            if let Step::Patch(side, _) = step {
                *side = match side {
                    Side::Left => Side::Right,
                    Side::Right => Side::Left,
                };
            }
        }
        Step::Swap
    }
}

impl Step {
    fn concerns(&self, side: Side) -> bool {
        match self {
            Step::Swap => true,
            Step::Conditions(_) => false,
            Step::Patch(own, _) => *own == side,
        }
    }
}

/// A change to a source. It holds only the part of the text that changes, since a file may be large.
struct Patch {
    start: usize,
    end: usize,
    text: String,
    language: Language,
    entry: Option<String>,
}

impl Patch {
    fn between(from: &Source, to: Source) -> Patch {
        let same = |(from, to): &(u8, u8)| from == to;
        let prefix = from.text.bytes().zip(to.text.bytes()).take_while(same);
        let start = from.text.floor_char_boundary(prefix.count());
        let (removed, inserted) = (&from.text[start..], &to.text[start..]);
        let suffix = removed
            .bytes()
            .rev()
            .zip(inserted.bytes().rev())
            .take_while(same);
        let end = from
            .text
            .ceil_char_boundary(from.text.len() - suffix.count());
        let kept = from.text.len() - end;
        Patch {
            start,
            end,
            text: inserted[..inserted.len() - kept].to_owned(),
            language: to.language,
            entry: to.entry,
        }
    }

    /// Returns its inverse.
    fn apply(self, source: &mut Source) -> Patch {
        let removed = source.text[self.start..self.end].to_owned();
        source.text.replace_range(self.start..self.end, &self.text);
        Patch {
            start: self.start,
            end: self.start + self.text.len(),
            text: removed,
            language: std::mem::replace(&mut source.language, self.language),
            entry: std::mem::replace(&mut source.entry, self.entry),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Direction::{Redo, Undo};
    use super::*;
    use api::Side::{Left, Right};

    fn pair(left: &str, right: &str) -> Sources {
        Sources {
            left: Source::rust(left),
            right: Source::rust(right),
            ..Sources::default()
        }
    }

    #[test]
    fn any_edit_is_undone_and_redone_exactly() {
        // "é" and "è" share their first byte, and "é" and "©" their last.
        let texts = ["", "a", "aa", "aba", "é", "è", "©", "aéa", "🦀é"];
        for (old, new) in texts.iter().flat_map(|old| texts.map(|new| (old, new))) {
            let (mut history, mut sources) = (History::default(), pair(old, ""));
            history.replace(&mut sources, Left, Source::bils(new), false);
            history.travel(&mut sources, Undo, None);
            assert_eq!(sources, pair(old, ""));
            history.travel(&mut sources, Redo, None);
            assert_eq!(sources.left, Source::bils(new));
        }
    }

    #[test]
    fn typing_is_one_step_and_each_side_is_undone_by_itself() {
        let (mut history, mut sources) = (History::default(), pair("", ""));
        for (side, text, continues) in [
            (Left, "a", false),
            (Left, "a b", false),
            (Left, "a bc", true),
            (Right, "x", true),
        ] {
            history.replace(&mut sources, side, Source::rust(text), continues);
        }
        for left in ["a", "", ""] {
            history.travel(&mut sources, Undo, Some(Left));
            assert_eq!(sources, pair(left, "x"));
        }
    }

    #[test]
    fn edits_follow_their_text_through_a_swap() {
        let (mut history, mut sources) = (History::default(), pair("a", "x"));
        history.replace(&mut sources, Left, Source::rust("ab"), false);
        history.swap(&mut sources);
        history.replace(&mut sources, Right, Source::rust("abc"), true);
        for (direction, left, right) in [
            (Undo, "abc", "x"),
            (Undo, "ab", "x"),
            (Undo, "a", "x"),
            (Redo, "ab", "x"),
            (Redo, "abc", "x"),
            (Redo, "x", "abc"),
        ] {
            history.travel(&mut sources, direction, Some(Left));
            assert_eq!(sources, pair(left, right));
        }
    }

    #[test]
    fn an_edit_drops_only_what_its_own_side_could_redo() {
        let (mut history, mut sources) = (History::default(), pair("", ""));
        for side in Side::BOTH {
            history.replace(&mut sources, side, Source::rust("undone"), false);
            history.travel(&mut sources, Undo, Some(side));
        }
        history.replace(&mut sources, Left, Source::rust("new"), false);
        for side in Side::BOTH {
            history.travel(&mut sources, Redo, Some(side));
        }
        assert_eq!(sources, pair("new", "undone"));
    }
}
