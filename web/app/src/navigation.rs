//! What the address names: `#v1=…`, `#v2=…`, `#example=NAME`, `#tour=NAME`, `#draft=ID`, or `#tour=NAME&draft=ID`.

use api::link::{Document, LinkError};
use gloo::utils::{history, window};
use wasm_bindgen::JsValue;

use crate::drafts::{DraftId, Drafts};
use crate::examples::{Example, LIBRARY};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Route {
    /// An index into the tour.
    pub step: Option<usize>,
    pub draft: Option<DraftId>,
}

/// The pair at the current address, or at the start of a visit if the address names none.
pub fn open(drafts: &Drafts) -> Result<(Route, Document), String> {
    let hash = window().location().hash().unwrap_or_default();
    let fragment = hash.trim_start_matches('#');
    if fragment.is_empty() {
        let (route, document) = start(drafts);
        if route.draft.is_some() {
            replace(&route.fragment());
        } else {
            replace(&format!("#example={}", LIBRARY.examples[0].name));
        }
        return Ok((route, document));
    }
    let field = |key| {
        fragment
            .split('&')
            .find_map(|field| field.strip_prefix(key))
    };
    let find = |list: &[Example], name| {
        let index = list.iter().position(|example| example.name == name);
        index.ok_or_else(|| format!("There is no example named “{name}”. The link may be cut off."))
    };
    let step = field("tour=")
        .map(|name| find(&LIBRARY.tour, name))
        .transpose()?;
    let draft = field("draft=").map(|id| id.parse().unwrap_or_default());
    let document = match (draft, step, field("example=")) {
        (Some(id), ..) => open_draft(drafts, id)?,
        (None, Some(step), _) => LIBRARY.tour[step].document(),
        (None, None, Some(name)) => LIBRARY.examples[find(&LIBRARY.examples, name)?].document(),
        (None, None, None) => {
            Document::from_fragment(fragment).map_err(|error| error.to_string())?
        }
    };
    Ok((Route { step, draft }, document))
}

fn open_draft(drafts: &Drafts, id: DraftId) -> Result<Document, &'static str> {
    match drafts.load(id) {
        Some(Ok(document)) => Ok(document),
        Some(Err(LinkError::Newer)) => Err(
            "This draft was saved by a newer version of rust2bils than this one. Reload the page.",
        ),
        Some(Err(_)) | None => Err(
            "This address names a draft that this browser does not hold. Share makes a link for others.",
        ),
    }
}

/// The latest draft, or else the first example.
fn start(drafts: &Drafts) -> (Route, Document) {
    let (draft, document) = drafts.latest().unzip();
    let document = document.unwrap_or_else(|| LIBRARY.examples[0].document());
    (Route { step: None, draft }, document)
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

impl Route {
    pub fn fragment(self) -> String {
        let step = self
            .step
            .map(|step| format!("tour={}", LIBRARY.tour[step].name));
        let fields: Vec<_> = step
            .into_iter()
            .chain(self.draft.map(|id| format!("draft={id}")))
            .collect();
        format!("#{}", fields.join("&"))
    }

    /// Adds this to the history, so that Back returns to the pair as it was opened. A frame's history is its host's.
    pub fn push(self) {
        if is_embedded() {
            return replace(&self.fragment());
        }
        let _ = history().push_state_with_url(&JsValue::NULL, "", Some(&self.fragment()));
    }
}

fn replace(fragment: &str) {
    let _ = history().replace_state_with_url(&JsValue::NULL, "", Some(fragment));
}
