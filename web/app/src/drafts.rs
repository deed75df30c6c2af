//! The user's own pairs and lessons, kept in the browser. Each has its own key, so none replaces another.

use std::collections::{BTreeMap, BTreeSet};

use api::link::{Content, Document, LinkError};
use api::{Sources, Verdict};
use serde::{Deserialize, Serialize};

use crate::storage;

const PREFIX: &str = "rust2bils.draft.";
const ABOUT_PREFIX: &str = "rust2bils.about.";
const LATEST: &str = "rust2bils.latest";

/// The time at which a draft was begun, in milliseconds.
pub type DraftId = u64;

/// The drafts in the browser's storage, and those that last only as long as this page.
#[derive(Default)]
pub struct Drafts {
    /// What the storage refused, being full or forbidden.
    unstored: BTreeMap<DraftId, Content>,
    deleted: BTreeMap<DraftId, (Content, About)>,
}

pub struct Listed {
    pub id: DraftId,
    pub content: Content,
    pub is_deleted: bool,
    /// In milliseconds.
    pub edited: u64,
    pub verdict: Option<Verdict>,
}

/// What the list says of a draft. It has a key of its own, so that older pages still read the draft.
#[derive(Default, Serialize, Deserialize)]
struct About {
    edited: Option<u64>,
    /// With the fingerprint of the pair that it is about.
    verdict: Option<(u64, Verdict)>,
}

impl About {
    fn load(id: DraftId) -> About {
        let json = storage::get(&format!("{ABOUT_PREFIX}{id}"));
        serde_json::from_str(&json.unwrap_or_default()).unwrap_or_default()
    }

    fn store(&self, id: DraftId) {
        let json = serde_json::to_string(self).expect("plain data always serialises");
        storage::set(&format!("{ABOUT_PREFIX}{id}"), &json);
    }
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

    pub fn load(&self, id: DraftId) -> Option<Result<Content, LinkError>> {
        if let Some(content) = self.unstored.get(&id) {
            return Some(Ok(content.clone()));
        }
        let json = storage::get(&key(id))?;
        Some(Content::from_json(json.as_bytes()))
    }

    pub fn save(&mut self, id: DraftId, content: &Content) {
        self.put(id, content);
        if self.is_stored(id) {
            // Without these the draft is still in the list.
            storage::set(LATEST, &id.to_string());
            let mut about = About::load(id);
            about.edited = Some(js_sys::Date::now() as u64);
            about.store(id);
        }
    }

    pub fn record_verdict(&self, id: DraftId, sources: &Sources, verdict: Verdict) {
        if storage::get(&key(id)).is_some() {
            let mut about = About::load(id);
            about.verdict = Some((fingerprint(sources), verdict));
            about.store(id);
        }
    }

    pub fn rename(&mut self, id: DraftId, title: String) {
        if let Some(Ok(mut content)) = self.load(id) {
            *content.title_mut() = title;
            self.put(id, &content);
        }
    }

    fn put(&mut self, id: DraftId, content: &Content) {
        if storage::set(&key(id), &content.to_json()) {
            self.unstored.remove(&id);
        } else {
            self.unstored.insert(id, content.clone());
        }
    }

    pub fn is_stored(&self, id: DraftId) -> bool {
        !self.unstored.contains_key(&id)
    }

    pub fn are_all_stored(&self) -> bool {
        self.unstored.is_empty()
    }

    pub fn delete(&mut self, id: DraftId) {
        let Some(Ok(content)) = self.load(id) else {
            return;
        };
        self.deleted.insert(id, (content, About::load(id)));
        self.unstored.remove(&id);
        storage::remove(&key(id));
        storage::remove(&format!("{ABOUT_PREFIX}{id}"));
    }

    pub fn restore(&mut self, id: DraftId) {
        let Some((content, about)) = self.deleted.remove(&id) else {
            return;
        };
        // Another tab may have restored it first, and then changed it.
        let is_taken = self.load(id).is_some_and(|it| it.as_ref() != Ok(&content));
        let id = if is_taken { self.fresh_id() } else { id };
        self.put(id, &content);
        about.store(id);
    }

    /// The one edited last.
    pub fn latest(&self) -> Option<DraftId> {
        let id = storage::get(LATEST)?.parse().ok()?;
        self.load(id)?.is_ok().then_some(id)
    }

    /// Newest first. A deleted draft keeps its place.
    pub fn list(&self) -> Vec<Listed> {
        let mut ids: BTreeSet<DraftId> = stored_ids().collect();
        ids.extend(self.unstored.keys().chain(self.deleted.keys()));
        let mut list = Vec::new();
        for id in ids.into_iter().rev() {
            let stored = About::load(id);
            let (content, about, is_deleted) = match (self.load(id), self.deleted.get(&id)) {
                (Some(Ok(content)), _) => (content, &stored, false),
                (_, Some((content, about))) => (content.clone(), about, true),
                _ => continue,
            };
            let verdict = match (about.verdict, &content) {
                (Some((checked, verdict)), Content::Pair(pair))
                    if checked == fingerprint(&pair.sources) =>
                {
                    Some(verdict)
                }
                _ => None,
            };
            list.push(Listed {
                id,
                content,
                is_deleted,
                edited: about.edited.unwrap_or(id),
                verdict,
            });
        }
        list
    }
}

fn key(id: DraftId) -> String {
    format!("{PREFIX}{id}")
}

fn stored_ids() -> impl Iterator<Item = DraftId> {
    storage::keys().filter_map(|key| key.strip_prefix(PREFIX)?.parse().ok())
}

pub fn fingerprint(sources: &Sources) -> u64 {
    let bare = Document {
        sources: sources.clone(),
        ..Document::default()
    };
    storage::fingerprint(&Content::Pair(bare).to_json())
}
