//! The user's own pairs, kept in the browser. Each has its own key, so none replaces another.

use api::link::Document;
use web_sys::Storage;

const PREFIX: &str = "rust2bils.draft.";
const LATEST: &str = "rust2bils.latest";

/// The time at which a draft was begun, in milliseconds.
pub type DraftId = u64;

/// None where the browser forbids storage, as it may in a frame.
pub fn storage() -> Option<Storage> {
    gloo::utils::window().local_storage().ok()?
}

pub fn fresh_id() -> DraftId {
    js_sys::Date::now() as DraftId
}

pub fn load(id: DraftId) -> Option<Document> {
    Document::from_json(
        storage()?
            .get_item(&format!("{PREFIX}{id}"))
            .ok()??
            .as_bytes(),
    )
    .ok()
}

pub fn save(id: DraftId, document: &Document) -> Option<()> {
    let storage = storage()?;
    storage
        .set_item(&format!("{PREFIX}{id}"), &document.to_json())
        .ok()?;
    storage.set_item(LATEST, &id.to_string()).ok()
}

pub fn delete(id: DraftId) -> Option<()> {
    storage()?.remove_item(&format!("{PREFIX}{id}")).ok()
}

/// The one edited last.
pub fn latest() -> Option<DraftId> {
    storage()?
        .get_item(LATEST)
        .ok()??
        .parse()
        .ok()
        .filter(|&id| load(id).is_some())
}

/// Newest first.
pub fn all() -> Vec<(DraftId, Document)> {
    let Some(storage) = storage() else {
        return Vec::new();
    };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    let mut ids: Vec<DraftId> = keys
        .filter_map(|key| key.strip_prefix(PREFIX)?.parse().ok())
        .collect();
    ids.sort_unstable();
    ids.into_iter()
        .rev()
        .filter_map(|id| Some((id, load(id)?)))
        .collect()
}
