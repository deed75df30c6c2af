//! Building a lesson. It is a draft, and the pair on screen is that of one of its steps.

use api::lesson::{Lesson, Step, Task};
use api::link::Document;
use api::{Language, Side, Source};

use super::{App, Edit, Mode};
use crate::navigation;

pub struct Builder {
    /// The pair of the step on show is out of date here. The page holds it.
    pub lesson: Lesson,
    pub index: usize,
    /// Each step deleted since the lesson was opened, with its position then.
    pub deleted: Vec<(usize, Step)>,
    /// The forbidden names as they are typed, with their commas.
    pub forbidden: String,
}

pub enum Change {
    Go(usize),
    Add(Box<Document>),
    MoveTo(usize),
    Delete,
    Restore,
    Title(String),
    Task(Option<Task>),
    Hint(String),
    Solution(String),
    Lock(Side, bool),
    Forbid(String),
}

impl Builder {
    pub fn new(lesson: Lesson, index: usize) -> Builder {
        Builder {
            forbidden: lesson.steps[index].forbidden.join(", "),
            lesson,
            index,
            deleted: Vec::new(),
        }
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.index]
    }

    /// Whether another pair is now to be shown.
    fn apply(&mut self, change: Change) -> bool {
        let (steps, index) = (&mut self.lesson.steps, self.index);
        let step = &mut steps[index];
        let mut next = None;
        match change {
            Change::Title(title) => self.lesson.title = title,
            Change::Hint(hint) => step.hint = hint,
            Change::Solution(solution) => step.solution = solution,
            Change::Lock(side, is_locked) => step.locked[side] = is_locked,
            Change::Forbid(text) => {
                let names = text.split([',', ' ']).filter(|name| !name.is_empty());
                step.forbidden = names.map(str::to_owned).collect();
                self.forbidden = text;
            }
            Change::Task(task) => step.task = task,
            Change::MoveTo(position) => {
                steps.swap(index, position);
                self.index = position;
            }
            Change::Go(position) => next = Some(position),
            Change::Add(pair) => {
                let step = Step {
                    pair: *pair,
                    ..Step::default()
                };
                steps.insert(index + 1, step);
                next = Some(index + 1);
            }
            Change::Delete => {
                if steps.len() > 1 {
                    self.deleted.push((index, steps.remove(index)));
                    next = Some(index.min(steps.len() - 1));
                }
            }
            Change::Restore => {
                if let Some((position, step)) = self.deleted.pop() {
                    let position = position.min(steps.len());
                    steps.insert(position, step);
                    next = Some(position);
                }
            }
        }
        if let Some(position) = next {
            self.index = position;
            self.forbidden = self.step().forbidden.join(", ");
        }
        next.is_some()
    }
}

impl App {
    /// Begins a lesson whose one step is the pair on screen.
    pub fn begin_lesson(&mut self) {
        self.open_copy(Builder::new(lesson_of(self.document()), 0));
    }

    /// Begins one from the lesson that is being taken.
    pub fn copy_lesson(&mut self) {
        if let Some(study) = self.study() {
            self.open_copy(Builder::new(study.lesson.clone(), study.index));
        }
    }

    fn open_copy(&mut self, builder: Builder) {
        let pair = builder.step().pair.clone();
        (self.dialog, self.bad_address) = (None, None);
        self.open(Mode::Build(builder), None, pair);
        self.save();
    }

    pub fn build(&mut self, change: Change) {
        let shown = self.document();
        let Mode::Build(builder) = &mut self.mode else {
            return;
        };
        builder.lesson.steps[builder.index].pair = shown;
        let is_edit = !matches!(change, Change::Go(_));
        let needs_bils = matches!(change, Change::Task(Some(Task::Translate)));
        if builder.apply(change) {
            let pair = builder.step().pair.clone();
            self.show_pair(pair);
        }
        if needs_bils && self.sources.right.language != Language::Bils {
            self.edit(Edit::Replace(Side::Right, Source::bils("fun x -> x\n")));
        }
        if is_edit {
            self.save();
        }
        navigation::replace(&self.fragment());
    }
}

fn lesson_of(pair: Document) -> Lesson {
    Lesson {
        title: String::new(),
        steps: vec![Step {
            pair,
            ..Step::default()
        }],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_added_moved_deleted_and_restored() {
        let pair = |title: &str| Document {
            title: title.into(),
            ..Document::default()
        };
        let mut builder = Builder::new(lesson_of(pair("a")), 0);
        for (change, order, shown) in [
            (Change::Delete, "a", "a"),
            (Change::Add(pair("c").into()), "ac", "c"),
            (Change::Go(0), "ac", "a"),
            (Change::Add(pair("b").into()), "abc", "b"),
            (Change::MoveTo(2), "acb", "b"),
            (Change::Delete, "ac", "c"),
            (Change::Delete, "a", "a"),
            (Change::Restore, "ac", "c"),
            (Change::Restore, "acb", "b"),
        ] {
            builder.apply(change);
            let titles: String = builder
                .lesson
                .steps
                .iter()
                .map(|it| it.pair.title.as_str())
                .collect();
            assert_eq!(
                (titles.as_str(), builder.step().pair.title.as_str()),
                (order, shown)
            );
        }
    }
}
