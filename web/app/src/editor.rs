//! CodeMirror as a component. Its properties count bytes, like the compiler.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use api::Span;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use crate::history::Direction;
use crate::offsets::Offsets;

#[wasm_bindgen(raw_module = "bridge")]
extern "C" {
    #[wasm_bindgen(js_name = Editor)]
    type CodeMirror;
    #[wasm_bindgen(constructor, js_class = Editor)]
    fn new(
        host: &Element,
        label: &str,
        editable: bool,
        on_edit: &Closure<dyn Fn(String, bool)>,
        on_travel: &Closure<dyn Fn(bool)>,
        on_point: &Closure<dyn Fn(Option<u32>, bool)>,
    ) -> CodeMirror;
    #[wasm_bindgen(method, js_class = Editor, js_name = setText)]
    fn set_text(this: &CodeMirror, text: &str);
    #[wasm_bindgen(method, js_class = Editor, js_name = setLanguage)]
    fn set_language(this: &CodeMirror, name: &str);
    #[wasm_bindgen(method, js_class = Editor, js_name = setMarks)]
    fn set_marks(this: &CodeMirror, layer: &str, ranges: &str);
    #[wasm_bindgen(method, js_class = Editor, js_name = setFolds)]
    fn set_folds(this: &CodeMirror, ranges: &str);
    #[wasm_bindgen(method, js_class = Editor, js_name = setErrors)]
    fn set_errors(this: &CodeMirror, ranges: &str);
    #[wasm_bindgen(method, js_class = Editor)]
    fn reveal(this: &CodeMirror, offset: u32);
    #[wasm_bindgen(method, js_class = Editor)]
    fn select(this: &CodeMirror, from: u32, to: u32);
    #[wasm_bindgen(method, js_class = Editor)]
    fn flush(this: &CodeMirror);
    #[wasm_bindgen(method, js_class = Editor)]
    fn destroy(this: &CodeMirror);
}

/// A span with a class, a fold's label or an error's message. An empty mark is on its whole line.
pub type Range = (Span, AttrValue);

/// Where the pointer has come to rest, or the cursor has moved to.
#[derive(Clone, Copy)]
pub struct Pointing {
    /// None in a comment.
    pub offset: Option<u32>,
    pub is_hover: bool,
}

/// A place to take the user to. Each request has a new count, since it may be for the same place.
#[derive(Clone, Copy, PartialEq)]
pub struct Jump {
    pub span: Span,
    pub count: u32,
}

#[derive(Clone, Default, PartialEq, Properties)]
pub struct Props {
    pub id: AttrValue,
    pub label: AttrValue,
    pub language: &'static str,
    pub text: AttrValue,
    /// The new text, and whether the user is typing on from the last edit. Without it the text is read-only.
    #[prop_or_default]
    pub on_edit: Option<Callback<(String, bool)>>,
    /// Undo or redo was asked for. The editor keeps no history, which would outlive the pair.
    #[prop_or_default]
    pub on_travel: Callback<Direction>,
    #[prop_or_default]
    pub on_point: Callback<Pointing>,
    /// Without them the last ones stay, and move with the text.
    #[prop_or_default]
    pub tints: Option<Rc<[Range]>>,
    /// The construct pointed at. It stays like the tints, which spares each keystroke two redraws.
    #[prop_or_default]
    pub linked: Option<Rc<[Range]>>,
    #[prop_or_default]
    pub marks: Vec<Range>,
    #[prop_or_default]
    pub folds: Vec<Range>,
    #[prop_or_default]
    pub errors: Vec<Range>,
    #[prop_or_default]
    pub reveal: Option<u32>,
    #[prop_or_default]
    pub jump: Option<Jump>,
}

pub struct Editor {
    host: NodeRef,
    mounted: Option<Mounted>,
    shown: Props,
    offsets: Rc<RefCell<Offsets>>,
}

struct Mounted {
    code_mirror: CodeMirror,
    /// Set by typing. The next properties may hold the text from before it, as after Back.
    is_edited: Rc<Cell<bool>>,
    _on_edit: Closure<dyn Fn(String, bool)>,
    _on_travel: Closure<dyn Fn(bool)>,
    _on_point: Closure<dyn Fn(Option<u32>, bool)>,
}

impl Component for Editor {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Editor {
        Editor {
            host: NodeRef::default(),
            mounted: None,
            shown: Props::default(),
            offsets: Rc::default(),
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        html! { <div class="editor" id={&context.props().id} ref={&self.host} /> }
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        let (new, old) = (
            context.props(),
            std::mem::replace(&mut self.shown, context.props().clone()),
        );
        let Mounted {
            code_mirror: editor,
            is_edited,
            ..
        } = self
            .mounted
            .get_or_insert_with(|| mount(&self.host, new, &self.offsets));
        let is_new_text = is_edited.take() || new.text != old.text;
        if is_new_text {
            *self.offsets.borrow_mut() = Offsets::new(&new.text);
            editor.set_text(&new.text);
        }
        if new.language != old.language {
            editor.set_language(new.language);
        }
        let offsets = self.offsets.borrow();
        for (layer, new, old) in [
            ("tints", &new.tints, &old.tints),
            ("linked", &new.linked, &old.linked),
        ] {
            if let Some(ranges) = new
                && (is_new_text || new != old)
            {
                editor.set_marks(layer, &to_json(&offsets, ranges));
            }
        }
        let is_stale = |new: &[Range], old: &[Range]| new != old || is_new_text && !new.is_empty();
        if is_stale(&new.marks, &old.marks) {
            editor.set_marks("marks", &to_json(&offsets, &new.marks));
        }
        if is_stale(&new.folds, &old.folds) {
            editor.set_folds(&to_json(&offsets, &new.folds));
        }
        if is_stale(&new.errors, &old.errors) {
            editor.set_errors(&to_json(&offsets, &new.errors));
        }
        editor.flush();
        if let Some(offset) = new.reveal
            && new.reveal != old.reveal
        {
            editor.reveal(offsets.to_units(offset));
        }
        if let Some(Jump { span, .. }) = new.jump
            && new.jump != old.jump
            && !is_first
        {
            let (from, to) = (offsets.to_units(span.start), offsets.to_units(span.end));
            editor.select(from, to);
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        if let Some(mounted) = &self.mounted {
            mounted.code_mirror.destroy();
        }
    }
}

fn mount(host: &NodeRef, props: &Props, offsets: &Rc<RefCell<Offsets>>) -> Mounted {
    let (edited, pointed, offsets) = (
        props.on_edit.clone(),
        props.on_point.clone(),
        offsets.clone(),
    );
    let is_edited = Rc::new(Cell::new(false));
    let flag = is_edited.clone();
    let on_edit = Closure::new(move |text, continues| {
        flag.set(true);
        edited.clone().unwrap_or_default().emit((text, continues));
    });
    let travelled = props.on_travel.clone();
    let on_travel = Closure::new(move |is_redo| {
        travelled.emit(if is_redo {
            Direction::Redo
        } else {
            Direction::Undo
        });
    });
    let on_point = Closure::new(move |unit: Option<u32>, is_hover| {
        let offset = unit.map(|unit| offsets.borrow().to_bytes(unit));
        pointed.emit(Pointing { offset, is_hover });
    });
    let host = host.cast().expect("the view has been rendered");
    let code_mirror = CodeMirror::new(
        &host,
        &props.label,
        props.on_edit.is_some(),
        &on_edit,
        &on_travel,
        &on_point,
    );
    Mounted {
        code_mirror,
        is_edited,
        _on_edit: on_edit,
        _on_travel: on_travel,
        _on_point: on_point,
    }
}

fn to_json(offsets: &Offsets, ranges: &[Range]) -> String {
    #[derive(Serialize)]
    struct Units<'a> {
        from: u32,
        to: u32,
        text: &'a str,
    }
    let ranges = ranges.iter().map(|(span, text)| Units {
        from: offsets.to_units(span.start),
        to: offsets.to_units(span.end),
        text,
    });
    serde_json::to_string(&ranges.collect::<Vec<_>>()).expect("plain data always serialises")
}

/// Marks the whole line that holds an offset.
pub fn line_mark(offset: u32, class: &'static str) -> Range {
    (
        Span {
            start: offset,
            end: offset,
        },
        class.into(),
    )
}
