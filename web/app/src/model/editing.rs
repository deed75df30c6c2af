//! Opening a pair, changing it, and saving each change in a draft.

use std::rc::Rc;

use api::link::{Content, Document};
use api::{Change, Conditions, MAX_SOURCE_BYTES, Side, Source};
use yew::html::Scope;

use super::building::Builder;
use super::{App, Edit, Message, Mode, building};
use crate::drafts::DraftId;
use crate::history::History;
use crate::navigation::Target;
use crate::{examples, navigation};

/// What belongs to the pair that is open, and must not outlive it.
#[derive(Default)]
pub struct Editing {
    history: History,
    /// Dropping a reader stops it.
    reading: [Option<gloo::file::callbacks::FileReader>; 2],
    /// What this tab last read from or wrote to its draft.
    saved: Option<Content>,
    /// Whether it wrote that, and so holds text that no other tab may have seen.
    has_written: bool,
    /// Whether both texts are also elsewhere: in a file, or in the pair that this draft was begun from.
    is_copy: bool,
}

impl App {
    /// Opens what the address names. If it names nothing that can be opened, no other pair stands in for it.
    pub fn follow_address(&mut self) {
        (self.dialog, self.notice, self.bad_address) = (None, None, None);
        match navigation::target(&self.drafts) {
            Ok(Target::Pair(draft, pair)) => self.open(Mode::Pair, draft, pair),
            Ok(Target::Study(home, lesson, index, work)) => {
                self.open_step(home, lesson, index, work)
            }
            Ok(Target::Build(draft, lesson, index)) => {
                let pair = lesson.steps[index].pair.clone();
                self.open(Mode::Build(Builder::new(lesson, index)), Some(draft), pair);
            }
            Err(cause) => {
                self.open(Mode::Pair, None, Document::default());
                self.bad_address = Some(cause);
            }
        }
    }

    pub fn open(&mut self, mode: Mode, draft: Option<DraftId>, pair: Document) {
        (self.mode, self.draft, self.editing) = (mode, draft, Editing::default());
        self.show_pair(pair);
        self.editing.saved = Some(self.content());
    }

    /// Puts another pair on screen, within the same draft.
    pub fn show_pair(&mut self, mut pair: Document) {
        for side in Side::BOTH {
            pair.sources[side].text = as_editors_hold(&pair.sources[side].text);
        }
        (self.editing.history, self.editing.reading) = Default::default();
        self.sources = Rc::new(pair.sources);
        (self.title, self.note) = (pair.title, pair.note);
        (self.output, self.chosen_part) = (None, None);
        self.examples.clear();
        self.typed.clear();
        self.calls.clear();
        self.start_over();
    }

    /// What the draft holds.
    pub fn content(&self) -> Content {
        let Mode::Build(builder) = &self.mode else {
            return Content::Pair(self.document());
        };
        let mut lesson = builder.lesson.clone();
        lesson.steps[builder.index].pair = self.document();
        Content::Lesson(lesson)
    }

    /// The address of what is on screen, once that has been saved.
    pub fn fragment(&self) -> String {
        let draft = self.draft.unwrap_or_default();
        match &self.mode {
            Mode::Pair => format!("#draft={draft}"),
            Mode::Study(study) => study.fragment(study.index),
            Mode::Build(builder) => format!("#draft={draft}&step={}", builder.index + 1),
        }
    }

    pub fn edit(&mut self, edit: Edit) {
        if !self.permits(&edit) {
            return;
        }
        let mut sources = (*self.sources).clone();
        let is_replacement = matches!(edit, Edit::Replace(..));
        let history = &mut self.editing.history;
        let mut change =
            |side, source, continues| history.replace(&mut sources, side, source, continues);
        match edit {
            Edit::Text {
                side,
                text,
                continues,
            } => {
                let Source {
                    language, entry, ..
                } = &self.sources[side];
                let source = Source {
                    text,
                    language: *language,
                    entry: entry.clone(),
                    package: None,
                };
                change(side, source, continues);
            }
            Edit::Replace(side, source) => change(side, source, false),
            Edit::Language(side, language) => {
                let source = Source {
                    language,
                    entry: None,
                    ..self.sources[side].clone()
                };
                change(side, source, false);
            }
            Edit::Entry(side, entry) => {
                // With no choice of its own, the other side takes the namesake.
                let (other, names) = (side.other(), &self.functions[side.other()]);
                if self.sources[other].entry.is_some()
                    && entry.as_ref().is_none_or(|name| names.contains(name))
                {
                    change(
                        other,
                        Source {
                            entry: None,
                            ..self.sources[other].clone()
                        },
                        false,
                    );
                }
                change(
                    side,
                    Source {
                        entry,
                        ..self.sources[side].clone()
                    },
                    false,
                );
            }
            Edit::Assumption(index, text) => {
                let mut conditions = sources.conditions.clone();
                let assumptions = &mut conditions.assumptions;
                let old = (index < assumptions.len()).then(|| assumptions.remove(index));
                // As in the editors, a word is one step.
                let continues =
                    old.is_some_and(|old| text.starts_with(&old)) && !text.ends_with(' ');
                if !text.is_empty() {
                    assumptions.insert(index.min(assumptions.len()), text);
                }
                history.set_conditions(&mut sources, conditions, continues);
            }
            Edit::WhereLeftReturns(where_left_returns) => {
                let conditions = Conditions {
                    where_left_returns,
                    ..sources.conditions.clone()
                };
                history.set_conditions(&mut sources, conditions, false);
            }
            Edit::Take(change) => {
                let mut changed = sources.clone();
                change.apply(&mut changed);
                if change == Change::WhereRightReturns {
                    history.swap(&mut sources);
                }
                history.set_conditions(&mut sources, changed.conditions, false);
                sources.ints = changed.ints;
            }
            Edit::Swap => history.swap(&mut sources),
            Edit::Travel(direction, side) => history.travel(&mut sources, direction, side),
            Edit::Ints(ints) => sources.ints = ints,
            Edit::Edition(edition) => sources.edition = edition,
            Edit::Title(title) => {
                self.title = title;
                return self.save();
            }
            Edit::Note(note) => {
                self.note = note;
                return self.save();
            }
        }
        if sources == *self.sources {
            return;
        }
        if matches!(self.mode, Mode::Pair) {
            examples::drop_outdated_words(&sources, &mut self.title, &mut self.note);
        }
        // A file or a solution takes the place of a whole side, so what was typed stays in the old draft.
        if is_replacement && !self.editing.is_copy && !matches!(self.mode, Mode::Build(_)) {
            self.draft = None;
        }
        self.editing.is_copy = is_replacement;
        self.sources = Rc::new(sources);
        self.start_over();
        self.save();
    }

    /// Begins a new draft unless this tab is the last to have written the current one.
    pub fn save(&mut self) {
        let is_own = self.is_draft_as_saved() == Some(true);
        let own = if is_own { self.draft } else { None };
        let id = own.unwrap_or_else(|| self.drafts.fresh_id());
        let content = self.content();
        self.drafts.save(id, &content);
        (self.editing.saved, self.editing.has_written) = (Some(content), true);
        if !self.drafts.is_stored(id) {
            self.notice = Some(
                "This browser is not keeping your text. Copy it or share it before you leave."
                    .into(),
            );
        }
        self.draft = Some(id);
        if self.study().is_some() {
            self.keep_work(id);
            if own.is_none() {
                navigation::replace(&self.fragment());
            }
        } else if own.is_none() {
            // Back then returns to the pair as it was opened.
            navigation::push(&self.fragment());
        }
    }

    pub fn rename_draft(&mut self, id: DraftId, title: String) {
        match self.mode {
            _ if self.draft != Some(id) => self.drafts.rename(id, title),
            Mode::Build(_) => self.build(building::Change::Title(title)),
            Mode::Pair | Mode::Study(_) => self.edit(Edit::Title(title)),
        }
    }

    /// None if there is no draft.
    fn is_draft_as_saved(&self) -> Option<bool> {
        let stored = self.drafts.load(self.draft?)?;
        Some(stored.ok() == self.editing.saved)
    }

    /// Tabs learn of each other's writes late, so another may have written over this one's text unawares.
    pub fn rescue_draft(&mut self) {
        if self.editing.has_written && self.is_draft_as_saved() == Some(false) {
            self.save();
        }
    }

    pub fn read_file(&mut self, link: &Scope<App>, side: Side, file: gloo::file::File) {
        let name = file.name();
        if file.size() > MAX_SOURCE_BYTES as u64 {
            self.notice = Some(format!(
                "{name} is larger than the limit of {} MiB.",
                MAX_SOURCE_BYTES >> 20
            ));
            return;
        }
        let link = link.clone();
        self.editing.reading[side] =
            Some(gloo::file::callbacks::read_as_bytes(&file, move |bytes| {
                let text = bytes
                    .map_err(|error| error.to_string())
                    .and_then(api::decode_source);
                link.send_message(match text {
                    Ok(text) => Message::Edit(Edit::Replace(
                        side,
                        Source::from_file(&name, as_editors_hold(&text)),
                    )),
                    Err(cause) => Message::Notice(Some(format!("{name}: {cause}"))),
                });
            }));
    }
}

/// CodeMirror changes every line ending to `\n`, and offsets must mean the same there and here.
pub fn as_editors_hold(text: &str) -> String {
    text.trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}
