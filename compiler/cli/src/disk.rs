//! Reads one file, within the limit on its size.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use api::MAX_SOURCE_BYTES;

pub fn read_text(path: &Path) -> Result<String> {
    decode(read_bytes(path)?).with_context(|| format!("cannot read {}", path.display()))
}

/// It stops one byte past the limit.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| {
            file.take(MAX_SOURCE_BYTES as u64 + 1)
                .read_to_end(&mut bytes)
        })
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

pub fn decode(bytes: Vec<u8>) -> Result<String> {
    ensure!(
        bytes.len() <= MAX_SOURCE_BYTES,
        "it is larger than the limit of {} MiB",
        MAX_SOURCE_BYTES >> 20
    );
    api::decode_source(bytes).map_err(|cause| anyhow!(cause))
}
