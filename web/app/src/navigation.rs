//! What the address names: `#v1=…` and later versions, `#example=NAME`, `#tour=STEP` or `#draft=ID`.
//!
//! A lesson may be followed by `&step=STEP`, and a step of the tour by `&draft=ID`.

use api::lesson::Lesson;
use api::link::{Content, Document, LinkError};
use gloo::utils::{history, window};
use wasm_bindgen::JsValue;

use crate::drafts::{DraftId, Drafts};
use crate::examples::{self, GALLERY};

pub enum Target {
    Pair(Option<DraftId>, Document),
    /// A lesson to take, at a step, perhaps with a draft in place of that step's pair.
    Study(Home, Lesson, usize, Option<(DraftId, Document)>),
    /// A lesson of the user's own, at a step.
    Build(DraftId, Lesson, usize),
}

/// Where a lesson that is being taken came from.
#[derive(Clone)]
pub enum Home {
    Tour,
    /// The permalink's fragment.
    Link(String),
}

impl Home {
    pub fn fragment(&self, step: &str) -> String {
        match self {
            Home::Tour => format!("#tour={step}"),
            Home::Link(lesson) => format!("#{lesson}&step={step}"),
        }
    }
}

/// What the current address names. With no fragment that is the latest draft, or else the first example.
pub fn target(drafts: &Drafts) -> Result<Target, String> {
    let hash = || window().location().hash().unwrap_or_default();
    if hash().is_empty() {
        replace(&match drafts.latest() {
            Some(id) => format!("#draft={id}"),
            None => format!("#example={}", GALLERY[0].name),
        });
    }
    let hash = hash();
    let fields: Vec<&str> = hash.trim_start_matches('#').split('&').collect();
    let field = |key| fields.iter().find_map(|field| field.strip_prefix(key));
    let step = |lesson: &Lesson| match field("tour=").or(field("step=")) {
        Some(key) => lesson
            .find(key)
            .ok_or_else(|| format!("This lesson has no step “{key}”. The link may be cut off.")),
        None => Ok(0),
    };
    let draft = field("draft=")
        .map(|id| open_draft(drafts, id))
        .transpose()?;
    let (home, content, work) = match (field("tour="), draft, field("example=")) {
        (Some(_), Some((id, Content::Pair(pair))), _) => {
            (Home::Tour, examples::tour(), Some((id, pair)))
        }
        (Some(_), ..) => (Home::Tour, examples::tour(), None),
        (None, Some((id, Content::Pair(pair))), _) => return Ok(Target::Pair(Some(id), pair)),
        (None, Some((id, Content::Lesson(lesson))), _) => {
            // The step may have been deleted since the address was noted.
            let index = step(&lesson).unwrap_or(0);
            return Ok(Target::Build(id, lesson, index));
        }
        (None, None, Some(name)) => {
            let Some(example) = GALLERY.iter().find(|example| example.name == name) else {
                return Err(format!(
                    "There is no example named “{name}”. The link may be cut off."
                ));
            };
            return Ok(Target::Pair(None, example.document()));
        }
        (None, None, None) => {
            let content = Content::from_fragment(fields[0]).map_err(|error| error.to_string())?;
            (Home::Link(fields[0].into()), content, None)
        }
    };
    Ok(match content {
        Content::Pair(pair) => Target::Pair(None, pair),
        Content::Lesson(lesson) => {
            let index = step(&lesson)?;
            Target::Study(home, lesson, index, work)
        }
    })
}

fn open_draft(drafts: &Drafts, id: &str) -> Result<(DraftId, Content), &'static str> {
    match id.parse().map(|id| (id, drafts.load(id))) {
        Ok((id, Some(Ok(content)))) => Ok((id, content)),
        Ok((_, Some(Err(LinkError::Newer)))) => Err(
            "This draft was saved by a newer version of rust2bils than this one. Reload the page.",
        ),
        _ => Err(
            "This address names a draft that this browser does not hold. Share makes a link for others.",
        ),
    }
}

pub fn is_embedded() -> bool {
    window()
        .location()
        .search()
        .is_ok_and(|search| search == "?embed")
}

/// The page's address, without a query or a fragment.
pub fn base() -> String {
    let address = window().location().href().unwrap_or_default();
    address
        .split(['?', '#'])
        .next()
        .unwrap_or_default()
        .to_owned()
}

/// Adds an address to the history, unless that is a host page's.
pub fn push(fragment: &str) {
    if is_embedded() {
        return replace(fragment);
    }
    let _ = history().push_state_with_url(&JsValue::NULL, "", Some(fragment));
}

pub fn replace(fragment: &str) {
    let _ = history().replace_state_with_url(&JsValue::NULL, "", Some(fragment));
}
