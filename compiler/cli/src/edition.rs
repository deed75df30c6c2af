//! The edition that Cargo would build a file in.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use api::Edition;
use toml::{Table, Value};

use crate::git::Revision;

/// Cargo's edition for a package that names none.
const UNNAMED: &str = "2015";

/// A Rust file, on disk or as it was in a revision.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub file: &'a Path,
    pub revision: Option<&'a Revision>,
}

/// The edition that was given, or else that of the files' packages. A file outside any package is taken
/// to be a copy of the other, and so of its edition.
pub fn choose(given: Option<Edition>, versions: &[Version]) -> Result<Option<Edition>> {
    if given.is_some() {
        return Ok(given);
    }
    let mut found = Vec::new();
    for version in versions {
        let edition = version.edition().with_context(|| {
            let file = version.file.display();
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

struct Manifest {
    path: PathBuf,
    table: Value,
}

impl Version<'_> {
    /// None if the file is in no package.
    fn edition(self) -> Result<Option<Edition>> {
        let file = std::path::absolute(self.file)?;
        let folder = file.parent().unwrap_or(&file).canonicalize()?;
        let Some(manifest) = self.nearest(&folder, |_| true)? else {
            return Ok(None);
        };
        let Some(package) = manifest.table.get("package") else {
            return Ok(None);
        };
        let path = manifest.path.display();
        let name = match package.get("edition") {
            None => bail!("{path} names no edition, which means {}", unread(UNNAMED)),
            Some(Value::String(name)) => name.clone(),
            Some(value) if value.get("workspace") == Some(&Value::Boolean(true)) => {
                self.inherited(&manifest)?
            }
            Some(_) => bail!("the edition in {path} is not a string"),
        };
        if manifest.target_editions().any(|other| other != name) {
            bail!("a target in {path} has an edition of its own");
        }
        match Edition::named(&name) {
            Some(edition) => Ok(Some(edition)),
            None => bail!("{path} gives edition {}", unread(&name)),
        }
    }

    /// What `edition.workspace = true` stands for.
    fn inherited(self, member: &Manifest) -> Result<String> {
        let root = match member
            .get(&["package", "workspace"])
            .and_then(Value::as_str)
        {
            Some(folder) => self.manifest_in(&member.folder().join(folder).canonicalize()?)?,
            None => self.nearest(member.folder(), |root| root.is_workspace_of(member))?,
        };
        let Some(root) = root else {
            bail!("{} is in no workspace", member.path.display());
        };
        match root.get(&["workspace", "package", "edition"]) {
            Some(Value::String(name)) => Ok(name.clone()),
            _ => bail!("{} has no `workspace.package.edition`", root.path.display()),
        }
    }

    fn nearest(self, start: &Path, fits: impl Fn(&Manifest) -> bool) -> Result<Option<Manifest>> {
        for folder in start.ancestors() {
            if let Some(manifest) = self.manifest_in(folder)?
                && fits(&manifest)
            {
                return Ok(Some(manifest));
            }
        }
        Ok(None)
    }

    fn manifest_in(self, folder: &Path) -> Result<Option<Manifest>> {
        let path = folder.join("Cargo.toml");
        let text = match self.revision {
            Some(revision) if revision.covers(&path) => revision.read(&path)?,
            _ => match std::fs::read_to_string(&path) {
                Ok(text) => Some(text),
                Err(error) if error.kind() == ErrorKind::NotFound => None,
                Err(error) => bail!("cannot read {}: {error}", path.display()),
            },
        };
        let Some(text) = text else {
            return Ok(None);
        };
        let table = text
            .parse::<Table>()
            .with_context(|| format!("cannot read {}", path.display()))?
            .into();
        Ok(Some(Manifest { path, table }))
    }
}

fn unread(name: &str) -> String {
    format!("{name}, and only 2021 and 2024 are supported")
}

impl Manifest {
    fn folder(&self) -> &Path {
        self.path.parent().expect("the path ends in Cargo.toml")
    }

    fn get(&self, keys: &[&str]) -> Option<&Value> {
        keys.iter()
            .try_fold(&self.table, |table, key| table.get(key))
    }

    fn list(&self, keys: &[&str]) -> &[Value] {
        match self.get(keys) {
            Some(Value::Array(values)) => values,
            _ => &[],
        }
    }

    fn is_workspace_of(&self, member: &Manifest) -> bool {
        let is_listed_in = |key| {
            let mut folders = self
                .list(&["workspace", key])
                .iter()
                .filter_map(Value::as_str);
            folders.any(|folder| member.path.starts_with(self.folder().join(folder)))
        };
        self.get(&["workspace"]).is_some() && (is_listed_in("members") || !is_listed_in("exclude"))
    }

    fn target_editions(&self) -> impl Iterator<Item = &str> {
        ["bin", "example", "test", "bench"]
            .into_iter()
            .flat_map(|kind| self.list(&[kind]))
            .chain(self.get(&["lib"]))
            .filter_map(|target| target.get("edition")?.as_str())
    }
}
