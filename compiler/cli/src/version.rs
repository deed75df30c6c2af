//! The files of one side: those on disk, or those of a revision.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::disk;
use crate::git::Revision;

#[derive(Clone)]
pub enum Version {
    Disk,
    /// What lies outside its repository is still read from disk.
    Git(Revision),
}

impl Version {
    /// What messages put before a path.
    pub fn prefix(&self) -> String {
        match self {
            Version::Disk => String::new(),
            Version::Git(revision) => format!("{}:", revision.name),
        }
    }

    /// The revision that holds a path, and the path as that knows it.
    fn in_revision(&self, path: &Path) -> Option<(&Revision, PathBuf)> {
        let Version::Git(revision) = self else {
            return None;
        };
        let path = resolved(path);
        revision.covers(&path).then_some((revision, path))
    }

    /// None if there is no such file.
    pub fn bytes(&self, path: &Path) -> Result<Option<Vec<u8>>> {
        if let Some((revision, path)) = self.in_revision(path) {
            return revision.read(&path);
        }
        match std::fs::metadata(path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            Ok(found) if !found.is_file() => Ok(None),
            _ => disk::read_bytes(path).map(Some),
        }
    }

    pub fn text(&self, path: &Path) -> Result<Option<String>> {
        let text = self.bytes(path)?.map(disk::decode).transpose();
        text.with_context(|| format!("cannot read {}{}", self.prefix(), path.display()))
    }

    pub fn has(&self, file: &Path) -> bool {
        !matches!(self.bytes(file), Ok(None))
    }

    /// The names in a folder, in order.
    pub fn list(&self, folder: &Path) -> Vec<String> {
        if let Some((revision, folder)) = self.in_revision(folder) {
            return revision.list(&folder);
        }
        let entries = std::fs::read_dir(resolved(folder))
            .into_iter()
            .flatten()
            .flatten();
        let mut names: Vec<_> = entries
            .filter_map(|it| it.file_name().into_string().ok())
            .collect();
        names.sort();
        names
    }
}

/// The canonical path, as far as it exists on disk.
pub fn resolved(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    for start in path.ancestors() {
        if let (Ok(found), Ok(rest)) = (start.canonicalize(), path.strip_prefix(start)) {
            return found.components().chain(rest.components()).collect();
        }
    }
    path
}
