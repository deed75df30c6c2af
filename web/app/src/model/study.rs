//! Taking a lesson: what the student may change, what is hidden from them, and how far they have come.

use std::collections::BTreeMap;

use api::lesson::{Lesson, Step, Task};
use api::link::{Content, Document};
use api::{Side, Source, Verdict};
use serde::{Deserialize, Serialize};

use super::editing::as_editors_hold;
use super::{App, Check, Edit, Mode, USUAL_SECONDS};
use crate::drafts::DraftId;
use crate::navigation::Home;
use crate::{drafts, navigation, storage};

const PREFIX: &str = "rust2bils.step.";

pub struct Study {
    pub home: Home,
    pub lesson: Lesson,
    pub index: usize,
    /// One for each step, with the key that it is stored under.
    pub progress: Vec<(String, Progress)>,
}

/// What is kept of one step. It is stored, so it may only grow.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub standing: Standing,
    pub prediction: Option<Verdict>,
    /// The last that were run, by the names of their parameters.
    pub arguments: BTreeMap<String, String>,
    /// The one that holds the student's code.
    draft: Option<DraftId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Standing {
    #[default]
    Unseen,
    Open,
    Solved,
    /// The prediction was wrong.
    Missed,
    /// The student asked for the solution first.
    Shown,
}

pub enum Action {
    Go(usize),
    Predict(Verdict),
    ShowSolution,
    Reset,
}

impl Study {
    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.index]
    }

    pub fn current(&self) -> &Progress {
        &self.progress[self.index].1
    }

    pub fn fragment(&self, index: usize) -> String {
        self.home.fragment(&self.lesson.key(index))
    }

    fn is_open(&self, task: Task) -> bool {
        self.step().task == Some(task) && self.current().standing == Standing::Open
    }

    /// No check runs meanwhile, so nothing on the page can give the answer away.
    pub fn hides_verdict(&self) -> bool {
        self.is_open(Task::Distinguish)
            || self.is_open(Task::Predict) && self.current().prediction.is_none()
    }

    pub fn hides_bils(&self) -> bool {
        self.is_open(Task::Translate)
    }

    fn permits(&self, edit: &Edit) -> bool {
        let step = self.step();
        let is_free = step.task.is_none();
        match edit {
            Edit::Text { side, .. } => !step.is_locked(*side),
            Edit::Replace(side, source) => {
                !step.is_locked(*side)
                    && (is_free || source.language == step.pair.sources[*side].language)
            }
            Edit::Language(side, _) | Edit::Entry(side, _) => is_free && !step.is_locked(*side),
            Edit::Ints(_) | Edit::Edition(_) | Edit::Assumption(..) | Edit::WhereLeftReturns(_) => {
                is_free
            }
            Edit::Swap | Edit::Take(_) => is_free && step.locked == [false; 2],
            Edit::Travel(..) | Edit::Title(_) | Edit::Note(_) => true,
        }
    }
}

/// A step's key follows from its question and not from its words, so that progress outlasts a corrected link.
fn keys(lesson: &Lesson) -> Vec<String> {
    let mut counts = BTreeMap::new();
    let mut keys = Vec::new();
    for step in &lesson.steps {
        let (pair, task) = (
            drafts::fingerprint(&step.pair.sources),
            step.task.map_or("", Task::name),
        );
        let question = format!(
            "{pair} {task} {} {}",
            step.forbidden.join(","),
            lesson.title
        );
        let question = storage::fingerprint(&question);
        let count = counts.entry(question).or_insert(0);
        *count += 1;
        keys.push(format!("{PREFIX}{question:x}.{count}"));
    }
    keys
}

impl App {
    pub fn study(&self) -> Option<&Study> {
        match &self.mode {
            Mode::Study(study) => Some(study),
            _ => None,
        }
    }

    pub fn permits(&self, edit: &Edit) -> bool {
        self.study().is_none_or(|study| study.permits(edit))
    }

    pub fn open_step(
        &mut self,
        home: Home,
        mut lesson: Lesson,
        index: usize,
        work: Option<(DraftId, Document)>,
    ) {
        let with_progress = |key: String| {
            let progress = self.kept_progress(&key).unwrap_or_default();
            (key, progress)
        };
        let progress = Vec::from_iter(keys(&lesson).into_iter().map(with_progress));
        for side in Side::BOTH {
            let text = &mut lesson.steps[index].pair.sources[side].text;
            *text = as_editors_hold(text);
        }
        let Progress {
            draft,
            arguments,
            standing,
            ..
        } = progress[index].1.clone();
        let work = work.or_else(|| match self.drafts.load(draft?)? {
            Ok(Content::Pair(pair)) => Some((draft?, pair)),
            _ => None,
        });
        let (draft, pair) = work.unzip();
        let pair = pair.unwrap_or_else(|| lesson.steps[index].pair.clone());
        self.open(
            Mode::Study(Study {
                home,
                lesson,
                index,
                progress,
            }),
            draft,
            pair,
        );
        self.typed = arguments;
        if standing == Standing::Unseen {
            self.record(|progress| progress.standing = Standing::Open);
        }
    }

    pub fn act(&mut self, action: Action) {
        let Some(study) = self.study() else {
            return;
        };
        match action {
            Action::Go(index) => {
                navigation::push(&study.fragment(index));
                self.follow_address();
            }
            Action::Predict(verdict) => self.record(|progress| {
                progress.prediction.get_or_insert(verdict);
            }),
            Action::ShowSolution => {
                let step = study.step();
                let has_code = step.asks_for_code() && !step.solution.trim().is_empty();
                let solution = has_code.then(|| Source {
                    text: as_editors_hold(&step.solution),
                    ..step.pair.sources.right.clone()
                });
                self.close_step(Standing::Shown);
                if let Some(solution) = solution {
                    self.edit(Edit::Replace(Side::Right, solution));
                }
            }
            Action::Reset => {
                navigation::replace(&study.fragment(study.index));
                self.record(|progress| *progress = Progress::default());
                self.follow_address();
            }
        }
        self.follow_progress();
    }

    /// Notes where the student's code is.
    pub fn keep_work(&mut self, draft: DraftId) {
        self.record(|progress| progress.draft = Some(draft));
    }

    pub fn judge_run(&mut self, shows_difference: bool) {
        let arguments = self.typed.clone();
        self.record(|progress| progress.arguments = arguments);
        if shows_difference && self.is_answering(Task::Distinguish) {
            self.close_step(Standing::Solved);
        }
    }

    pub fn judge_verdict(&mut self, verdict: Verdict) {
        let prediction = self.study().and_then(|study| study.current().prediction);
        if self.is_answering(Task::Predict) && verdict.is_decided() {
            self.close_step(if prediction == Some(verdict) {
                Standing::Solved
            } else {
                Standing::Missed
            });
        }
        let is_writing = self.is_answering(Task::Repair) || self.is_answering(Task::Translate);
        if is_writing && verdict == Verdict::Equivalent && self.objection().is_none() {
            self.close_step(Standing::Solved);
        }
    }

    /// Why the right side would not do even if it were equivalent, as what it does.
    pub fn objection(&self) -> Option<String> {
        let step = self
            .study()
            .map(Study::step)
            .filter(|it| it.asks_for_code())?;
        let mut unpaired = self.findings.plan.only_left.iter();
        if let Some(name) = unpaired.find(|name| step.starts_with_function(name)) {
            return Some(format!("no longer has `{name}`"));
        }
        let types = self
            .listing()
            .map_or(&[][..], |it| &it.number_types[Side::Right]);
        let name = step.broken_ban(&self.sources.right.text, self.sources.right.language, types)?;
        Some(format!("uses `{name}`, which this step forbids"))
    }

    fn is_answering(&self, task: Task) -> bool {
        self.study()
            .is_some_and(|it| it.is_open(task) && it.step().is_as_set(&self.sources))
    }

    /// The first way in which a step ends is the one that counts.
    fn close_step(&mut self, standing: Standing) {
        self.record(|progress| {
            if progress.standing == Standing::Open {
                progress.standing = standing;
            }
        });
    }

    fn kept_progress(&self, key: &str) -> Option<Progress> {
        match self.unstored_progress.get(key) {
            Some(progress) => Some(progress.clone()),
            None => serde_json::from_str(&storage::get(key)?).ok(),
        }
    }

    fn reload_progress(&mut self) {
        let steps = self.study().into_iter().flat_map(|study| &study.progress);
        let kept = Vec::from_iter(steps.map(|(key, _)| self.kept_progress(key)));
        if let Mode::Study(study) = &mut self.mode {
            for ((_, progress), kept) in study.progress.iter_mut().zip(kept) {
                if let Some(kept) = kept {
                    *progress = kept;
                }
            }
        }
    }

    /// Takes up what another tab has done in the same lesson.
    pub fn follow_progress(&mut self) {
        self.reload_progress();
        if matches!(self.findings.check, Check::Held) {
            self.start_checks(USUAL_SECONDS);
        }
    }

    /// Changes what is stored, and not this tab's copy of it, which may be behind another tab's.
    fn record(&mut self, change: impl FnOnce(&mut Progress)) {
        self.reload_progress();
        let Mode::Study(study) = &mut self.mode else {
            return;
        };
        let (key, progress) = &mut study.progress[study.index];
        change(progress);
        let json = serde_json::to_string(progress).expect("plain data always serialises");
        if storage::set(key, &json) {
            self.unstored_progress.remove(key);
        } else {
            self.unstored_progress.insert(key.clone(), progress.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn progress_follows_a_question_through_new_words_and_steps() {
        let task = |task| Step {
            task: Some(task),
            ..Step::default()
        };
        let mut lesson = Lesson {
            title: "Sums".into(),
            steps: vec![task(Task::Predict), task(Task::Predict)],
        };
        let old = keys(&lesson);
        assert_ne!(old[0], old[1]);
        lesson.steps[0].pair.note = "Better words".into();
        lesson.steps.insert(0, task(Task::Repair));
        assert_eq!(keys(&lesson)[1..], old);
        lesson.steps[2].pair.sources.left.text = "fn other() {}".into();
        assert!(!old.contains(&keys(&lesson)[2]));
    }
}
