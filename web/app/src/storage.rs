//! The browser's storage, which may be full, or forbidden as it may be in a frame.

use web_sys::Storage;

fn storage() -> Option<Storage> {
    gloo::utils::window().local_storage().ok()?
}

pub fn get(key: &str) -> Option<String> {
    storage()?.get_item(key).ok()?
}

/// Whether the browser took it.
pub fn set(key: &str, value: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(key, value).is_ok())
}

pub fn remove(key: &str) {
    if let Some(storage) = storage() {
        let _ = storage.remove_item(key);
    }
}

pub fn keys() -> impl Iterator<Item = String> {
    let keys = storage().map(|storage| js_sys::Object::keys(&storage));
    keys.into_iter().flatten().filter_map(|key| key.as_string())
}

/// Stands for a pair in what is stored about it. It is FNV-1a, since std's hash may change between releases.
pub fn fingerprint(text: &str) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    hash
}
