//! The page as a Yew component: how it starts, which of the browser's events it hears, and its title.

use std::collections::BTreeMap;
use std::rc::Rc;

use api::race::Job;
use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use yew::prelude::*;

use crate::drafts::Drafts;
use crate::history::Direction;
use crate::lane::{Kind, Lane};
use crate::model::building::Builder;
use crate::model::editing::Editing;
use crate::model::study::Study;
use crate::model::{App, Edit, Findings, LONG_SECONDS, Message, Mode};
use crate::{relay, view};

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> App {
        let link = context.link();
        let navigated = link.callback(|()| Message::Navigated);
        let stored = link.callback(|()| Message::StorageChanged);
        let focused = link.callback(|()| Message::ProbeRelay);
        let pressed = link.batch_callback(|event: Event| shortcut(event.dyn_ref()?));
        let window = gloo::utils::window();
        let listeners = [
            EventListener::new(&window, "popstate", move |_| navigated.emit(())),
            EventListener::new(&window, "storage", move |_| stored.emit(())),
            EventListener::new(&window, "focus", move |_| focused.emit(())),
            EventListener::new_with_options(
                &window,
                "keydown",
                EventListenerOptions::enable_prevent_default(),
                move |event| pressed.emit(event.clone()),
            ),
        ];
        link.send_message(Message::ProbeRelay);
        let kinds = [Kind::Compile, Kind::View, Kind::Run, Kind::Interpret];
        let lanes = kinds
            .into_iter()
            .chain(Job::all().map(Kind::Check))
            .map(|kind| {
                let events = link.callback(move |event| Message::Lane(kind, event));
                (kind, Lane::new(events))
            });
        let mut app = App {
            mode: Mode::Pair,
            draft: None,
            sources: Rc::default(),
            title: String::new(),
            note: String::new(),
            editing: Editing::default(),
            drafts: Drafts::default(),
            leave_guard: None,
            notice: None,
            bad_address: None,
            renaming: None,
            jump: None,
            dialog: None,
            view: None,
            shows_helpers: false,
            output: None,
            functions: Default::default(),
            chosen_part: None,
            examples: Vec::new(),
            calls: Vec::new(),
            typed: BTreeMap::new(),
            unstored_progress: BTreeMap::new(),
            findings: Findings::default(),
            relay_address: relay::stored_address(),
            has_own_relay: false,
            relay_probe: None,
            lanes: lanes.collect(),
            _listeners: listeners,
        };
        app.follow_address();
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        self.handle(context.link(), message)
    }

    fn view(&self, context: &Context<Self>) -> Html {
        view::page(self, context.link())
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        let lesson = match &self.mode {
            Mode::Pair => "",
            Mode::Study(Study { lesson, .. }) | Mode::Build(Builder { lesson, .. }) => {
                &lesson.title
            }
        };
        let mut names = vec![self.title.trim(), lesson.trim(), "rust2bils"];
        names.retain(|name| !name.is_empty());
        let title = names.join(" · ");
        let document = gloo::utils::document();
        if document.title() != title {
            document.set_title(&title);
        }
    }
}

/// The keys that work all over the page.
fn shortcut(event: &KeyboardEvent) -> Option<Message> {
    if !event.ctrl_key() && !event.meta_key() {
        return None;
    }
    let direction = match event.key().to_lowercase().as_str() {
        "enter" => {
            return Some(Message::Check {
                seconds: LONG_SECONDS,
            });
        }
        _ if event.alt_key() => return None,
        "z" if !event.shift_key() => Direction::Undo,
        "z" => Direction::Redo,
        "y" if event.ctrl_key() => Direction::Redo,
        _ => return None,
    };
    // An editor has reported the key already, a field undoes its own text, and a dialog hides the pair.
    let target = event.target_dyn_into::<web_sys::Element>()?;
    let is_in_field = target
        .matches("#witness input, #calls input, #builder input, #builder textarea")
        .ok()?;
    let has_dialog = gloo::utils::document()
        .query_selector("dialog")
        .ok()?
        .is_some();
    if event.default_prevented() || is_in_field || has_dialog {
        return None;
    }
    event.prevent_default();
    Some(Message::Edit(Edit::Travel(direction, None)))
}
