//! Reads what lies around a Rust file: the files of its modules, and its package's features and dependencies.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use api::{Package, Side, Sources};
use rust2bils_core as core;

use crate::disk;
use crate::manifest::Manifest;
use crate::supervise::supervise_compiler;
use crate::version::{Version, resolved};

/// What a side depends on and no comparison reads, for telling that it has changed.
#[derive(Default, PartialEq)]
pub struct Unread {
    /// What `include_bytes!` names and is no text.
    pub data: Vec<Vec<u8>>,
    pub build_script: Option<Vec<u8>>,
    pub dependencies: Vec<toml::Table>,
}

/// Gives a side its package. The integer mode and the edition must be set, since `cfg` and macros depend on them.
pub fn attach(sources: &mut Sources, side: Side, version: &Version, root: &Path) -> Result<Unread> {
    let mut package = Package {
        root: root
            .strip_prefix(".")
            .unwrap_or(root)
            .to_string_lossy()
            .into(),
        ..Package::default()
    };
    let mut unread = Unread::default();
    // A manifest that cannot be read has been reported, unless `--edition` has set it aside.
    if let Ok(Some(manifest)) = Manifest::of_file(version, root) {
        unread.build_script = manifest.build_script(version);
        unread.dependencies = manifest.dependency_tables().into_iter().cloned().collect();
        package.features = manifest.default_features();
        package.dependencies = manifest.crate_names();
        package.has_script = unread.build_script.is_some();
        package.root_is_module = is_module(&manifest, version, &resolved(root));
    }
    sources[side].package = Some(Arc::new(package.clone()));
    let (so_far, version) = (sources.clone(), version.clone());
    (package.files, unread.data) = supervise_compiler(move || gather(&so_far, side, &version))??;
    sources[side].package = Some(Arc::new(package));
    Ok(unread)
}

/// Whether a file is a `name.rs` below the root of one of the package's crates.
fn is_module(manifest: &Manifest, version: &Version, file: &Path) -> bool {
    let targets = manifest.targets(version).into_iter();
    let roots: Vec<PathBuf> = targets.map(|root| manifest.folder().join(root)).collect();
    let is_below = |root: &PathBuf| root.parent().is_some_and(|folder| file.starts_with(folder));
    !file.ends_with("mod.rs")
        && !roots.iter().any(|root| root == file)
        && roots.iter().any(is_below)
}

/// The texts that the side leads to, and the files that are no text.
fn gather(
    sources: &Sources,
    side: Side,
    version: &Version,
) -> Result<(Vec<api::File>, Vec<Vec<u8>>)> {
    let (failure, data) = (RefCell::new(None), RefCell::new(Vec::new()));
    let read = |path: &str| -> Result<Option<String>> {
        if path.ends_with(".rs") {
            return version.text(Path::new(path));
        }
        let Some(bytes) = version.bytes(Path::new(path))? else {
            return Ok(None);
        };
        let text = disk::decode(bytes.clone()).ok();
        data.borrow_mut().extend(text.is_none().then_some(bytes));
        Ok(text)
    };
    let files = core::gather(sources, side, &|path| {
        read(path).unwrap_or_else(|error| {
            failure.replace(Some(error));
            None
        })
    });
    match failure.into_inner() {
        Some(error) => Err(error),
        None => Ok((files, data.into_inner())),
    }
}

/// The root files of the crates in a folder, from there: a package's, a workspace's, or loose ones.
pub fn roots(version: &Version, folder: &Path) -> Result<Vec<PathBuf>> {
    let Some(manifest) = Manifest::in_folder(version, folder)? else {
        let usual = ["src/lib.rs", "src/main.rs", "lib.rs", "main.rs"].map(PathBuf::from);
        return Ok(usual
            .into_iter()
            .filter(|root| version.has(&folder.join(root)))
            .collect());
    };
    let mut roots = Vec::new();
    if manifest.is_package() {
        roots = manifest.targets(version);
    }
    let members = manifest.members(version).into_iter();
    for member in members.filter(|it| !it.as_os_str().is_empty()) {
        if let Some(manifest) = Manifest::in_folder(version, &folder.join(&member))? {
            roots.extend(
                manifest
                    .targets(version)
                    .into_iter()
                    .map(|root| member.join(root)),
            );
        }
    }
    Ok(roots)
}

/// The nearest folder with a `Cargo.toml`, as a path from the current one.
pub fn current_folder() -> Result<PathBuf> {
    let mut relative = PathBuf::new();
    for folder in std::env::current_dir()?.ancestors() {
        if folder.join("Cargo.toml").is_file() {
            return Ok(relative);
        }
        relative.push("..");
    }
    bail!("there is no Cargo.toml in this folder or above it, so name a file or a crate's folder")
}
