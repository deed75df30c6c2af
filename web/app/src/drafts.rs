//! The user's own pairs, kept in the browser. Each has its own key, so none replaces another.

use std::collections::{BTreeMap, BTreeSet};

use api::link::{Document, LinkError};
use web_sys::Storage;

const PREFIX: &str = "rust2bils.draft.";
const LATEST: &str = "rust2bils.latest";

/// The time at which a draft was begun, in milliseconds.
pub type DraftId = u64;

/// None where the browser forbids storage, as it may in a frame.
pub fn storage() -> Option<Storage> {
    gloo::utils::window().local_storage().ok()?
}

/// The drafts in the browser's storage, and those that last only as long as this page.
#[derive(Default)]
pub struct Drafts {
    /// What the storage refused, being full or forbidden.
    unstored: BTreeMap<DraftId, Document>,
    deleted: BTreeMap<DraftId, Document>,
}

pub struct Listed {
    pub id: DraftId,
    pub document: Document,
    pub is_deleted: bool,
}

impl Drafts {
    /// The clock may be coarse, or have been set back.
    pub fn fresh_id(&self) -> DraftId {
        let mut id = js_sys::Date::now() as DraftId;
        while self.load(id).is_some() || self.deleted.contains_key(&id) {
            id += 1;
        }
        id
    }

    pub fn load(&self, id: DraftId) -> Option<Result<Document, LinkError>> {
        if let Some(document) = self.unstored.get(&id) {
            return Some(Ok(document.clone()));
        }
        let json = storage()?.get_item(&key(id)).ok()??;
        Some(Document::from_json(json.as_bytes()))
    }

    pub fn save(&mut self, id: DraftId, document: &Document) {
        self.put(id, document);
        if let Some(storage) = storage().filter(|_| self.is_stored(id)) {
            // Without this the draft is still in the list.
            let _ = storage.set_item(LATEST, &id.to_string());
        }
    }

    fn put(&mut self, id: DraftId, document: &Document) {
        let json = document.to_json();
        if storage().is_some_and(|storage| storage.set_item(&key(id), &json).is_ok()) {
            self.unstored.remove(&id);
        } else {
            self.unstored.insert(id, document.clone());
        }
    }

    pub fn is_stored(&self, id: DraftId) -> bool {
        !self.unstored.contains_key(&id)
    }

    pub fn are_all_stored(&self) -> bool {
        self.unstored.is_empty()
    }

    pub fn delete(&mut self, id: DraftId) {
        let Some(Ok(document)) = self.load(id) else {
            return;
        };
        self.deleted.insert(id, document);
        self.unstored.remove(&id);
        if let Some(storage) = storage() {
            let _ = storage.remove_item(&key(id));
        }
    }

    pub fn restore(&mut self, id: DraftId) {
        let Some(document) = self.deleted.remove(&id) else {
            return;
        };
        // Another tab may have restored it first, and then changed it.
        let is_taken = self.load(id).is_some_and(|it| it.as_ref() != Ok(&document));
        self.put(if is_taken { self.fresh_id() } else { id }, &document);
    }

    /// The one edited last.
    pub fn latest(&self) -> Option<(DraftId, Document)> {
        let id = storage()?.get_item(LATEST).ok()??.parse().ok()?;
        Some((id, self.load(id)?.ok()?))
    }

    /// Newest first. A deleted draft keeps its place.
    pub fn list(&self) -> Vec<Listed> {
        let mut ids: BTreeSet<DraftId> = stored_ids().collect();
        ids.extend(self.unstored.keys().chain(self.deleted.keys()));
        let mut list = Vec::new();
        for id in ids.into_iter().rev() {
            let (document, is_deleted) = match (self.load(id), self.deleted.get(&id)) {
                (Some(Ok(document)), _) => (document, false),
                (_, Some(document)) => (document.clone(), true),
                _ => continue,
            };
            list.push(Listed {
                id,
                document,
                is_deleted,
            });
        }
        list
    }
}

fn key(id: DraftId) -> String {
    format!("{PREFIX}{id}")
}

fn stored_ids() -> impl Iterator<Item = DraftId> {
    let keys = storage().map(|storage| js_sys::Object::keys(&storage));
    keys.into_iter()
        .flatten()
        .filter_map(|key| key.as_string()?.strip_prefix(PREFIX)?.parse().ok())
}
