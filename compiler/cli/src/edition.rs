//! The edition that Cargo would build a file in.

use std::path::Path;

use anyhow::{Context, Result, bail};
use api::Edition;
use toml::Value;

use crate::manifest::Manifest;
use crate::version::{Version, resolved};

/// Cargo's edition for a package that names none.
const UNNAMED: &str = "2015";

/// The edition that was given, or else that of the files' packages. A file outside any package is taken
/// to be a copy of the other, and so of its edition.
pub fn choose(given: Option<Edition>, files: &[(&Version, &Path)]) -> Result<Option<Edition>> {
    if given.is_some() {
        return Ok(given);
    }
    let mut found = Vec::new();
    for (version, file) in files {
        let edition = of_file(version, file).with_context(|| {
            let file = file.display();
            format!("cannot take the edition of {file} from Cargo.toml, so choose with --edition")
        })?;
        found.extend(edition);
    }
    // The same text may behave differently in each, so a verdict in either, or in both, would not do.
    if let [left, right] = found[..]
        && left != right
    {
        bail!(
            "by their Cargo.toml, the left side is of edition {} and the right side of {}. \
             Both are read in one edition, so choose with --edition; \
             the verdict then leaves out what the move between editions changes",
            left.name(),
            right.name()
        );
    }
    Ok(found.first().copied())
}

/// None if the file is in no package.
fn of_file(version: &Version, file: &Path) -> Result<Option<Edition>> {
    let Some(manifest) = Manifest::of_file(version, file)? else {
        return Ok(None);
    };
    let path = manifest.path.display();
    let name = match manifest.get(&["package", "edition"]) {
        None => bail!("{path} names no edition, which means {}", unread(UNNAMED)),
        Some(Value::String(name)) => name.clone(),
        Some(value) if value.get("workspace") == Some(&Value::Boolean(true)) => {
            inherited(version, &manifest)?
        }
        Some(_) => bail!("the edition in {path} is not a string"),
    };
    if target_editions(&manifest).any(|other| other != name) {
        bail!("a target in {path} has an edition of its own");
    }
    match Edition::named(&name) {
        Some(edition) => Ok(Some(edition)),
        None => bail!("{path} gives edition {}", unread(&name)),
    }
}

/// What `edition.workspace = true` stands for.
fn inherited(version: &Version, member: &Manifest) -> Result<String> {
    let root = match member
        .get(&["package", "workspace"])
        .and_then(Value::as_str)
    {
        Some(folder) => Manifest::in_folder(version, &resolved(&member.folder().join(folder)))?,
        None => Manifest::nearest(version, member.folder(), |root| {
            root.is_workspace_of(member)
        })?,
    };
    let Some(root) = root else {
        bail!("{} is in no workspace", member.path.display());
    };
    match root.get(&["workspace", "package", "edition"]) {
        Some(Value::String(name)) => Ok(name.clone()),
        _ => bail!("{} has no `workspace.package.edition`", root.path.display()),
    }
}

fn unread(name: &str) -> String {
    format!("{name}, and only 2021 and 2024 are supported")
}

fn target_editions(manifest: &Manifest) -> impl Iterator<Item = &str> {
    ["bin", "example", "test", "bench"]
        .into_iter()
        .flat_map(|kind| manifest.list(&[kind]))
        .chain(manifest.get(&["lib"]))
        .filter_map(|target| target.get("edition")?.as_str())
}
