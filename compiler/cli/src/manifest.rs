//! What a `Cargo.toml` says: the targets, the default features and the dependencies.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml::{Table, Value};

use crate::version::Version;

pub struct Manifest {
    pub path: PathBuf,
    table: Value,
}

impl Manifest {
    pub fn in_folder(version: &Version, folder: &Path) -> Result<Option<Manifest>> {
        let path = folder.join("Cargo.toml");
        let Some(text) = version.text(&path)? else {
            return Ok(None);
        };
        let table = text.parse::<Table>();
        let table = table
            .with_context(|| format!("cannot read {}", path.display()))?
            .into();
        Ok(Some(Manifest { path, table }))
    }

    /// The first that fits, from a canonical folder upwards.
    pub fn nearest(
        version: &Version,
        start: &Path,
        fits: impl Fn(&Manifest) -> bool,
    ) -> Result<Option<Manifest>> {
        for folder in start.ancestors() {
            if let Some(manifest) = Manifest::in_folder(version, folder)?
                && fits(&manifest)
            {
                return Ok(Some(manifest));
            }
        }
        Ok(None)
    }

    /// That of the package that holds a file.
    pub fn of_file(version: &Version, file: &Path) -> Result<Option<Manifest>> {
        let folder = crate::version::resolved(file.parent().unwrap_or(file));
        let nearest = Manifest::nearest(version, &folder, |_| true)?;
        Ok(nearest.filter(Manifest::is_package))
    }

    pub fn is_package(&self) -> bool {
        self.get(&["package"]).is_some()
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().expect("the path ends in Cargo.toml")
    }

    pub fn get(&self, keys: &[&str]) -> Option<&Value> {
        keys.iter()
            .try_fold(&self.table, |table, key| table.get(key))
    }

    fn text(&self, keys: &[&str]) -> Option<&str> {
        self.get(keys)?.as_str()
    }

    pub fn list(&self, keys: &[&str]) -> &[Value] {
        match self.get(keys) {
            Some(Value::Array(values)) => values,
            _ => &[],
        }
    }

    fn texts(&self, keys: &[&str]) -> impl Iterator<Item = &str> + use<'_> {
        self.list(keys).iter().filter_map(Value::as_str)
    }

    fn is_off(&self, key: &str) -> bool {
        self.get(&["package", key]) == Some(&Value::Boolean(false))
    }

    pub fn is_workspace_of(&self, member: &Manifest) -> bool {
        let is_listed_in = |key| {
            let mut folders = self.texts(&["workspace", key]);
            folders.any(|folder| member.path.starts_with(self.folder().join(folder)))
        };
        self.get(&["workspace"]).is_some() && (is_listed_in("members") || !is_listed_in("exclude"))
    }

    /// The folders that a workspace lists, from its own. A name may hold one `*`.
    pub fn members(&self, version: &Version) -> Vec<PathBuf> {
        let mut members = Vec::new();
        for pattern in self.texts(&["workspace", "members"]) {
            let mut found = vec![PathBuf::new()];
            for part in pattern.split('/').filter(|part| *part != ".") {
                let mut longer = Vec::new();
                for folder in found {
                    let Some((start, end)) = part.split_once('*') else {
                        longer.push(folder.join(part));
                        continue;
                    };
                    let names = version.list(&self.folder().join(&folder)).into_iter();
                    let names = names.filter(|name| name.starts_with(start) && name.ends_with(end));
                    longer.extend(names.map(|name| folder.join(name)));
                }
                found = longer;
            }
            members.extend(found);
        }
        members.retain(|member| {
            !self
                .texts(&["workspace", "exclude"])
                .any(|it| member.starts_with(it))
        });
        members
    }

    /// The root files of the library and then the binaries, from the package's folder.
    pub fn targets(&self, version: &Version) -> Vec<PathBuf> {
        let mut roots = vec![PathBuf::from(
            self.text(&["lib", "path"]).unwrap_or("src/lib.rs"),
        )];
        let named = self
            .list(&["bin"])
            .iter()
            .filter_map(|it| it.get("path")?.as_str());
        roots.extend(named.map(PathBuf::from));
        let lacks_path = self
            .list(&["bin"])
            .iter()
            .any(|it| it.get("path").is_none());
        if !self.is_off("autobins") || lacks_path {
            roots.push("src/main.rs".into());
            for name in version.list(&self.folder().join("src/bin")) {
                let path = Path::new("src/bin").join(&name);
                roots.push(if name.ends_with(".rs") {
                    path
                } else {
                    path.join("main.rs")
                });
            }
        }
        let mut seen = BTreeSet::new();
        let roots = roots
            .into_iter()
            .map(|root| root.strip_prefix(".").unwrap_or(&root).to_owned());
        roots
            .filter(|root| seen.insert(root.clone()) && version.has(&self.folder().join(root)))
            .collect()
    }

    /// `default`, and all that it turns on.
    pub fn default_features(&self) -> Vec<String> {
        let mut features = BTreeSet::new();
        let mut waiting = Vec::from_iter(self.get(&["features", "default"]).map(|_| "default"));
        while let Some(entry) = waiting.pop() {
            // `name/feature` turns on the feature that stands for an optional dependency.
            let (name, is_of_dependency) = entry
                .split_once('/')
                .map_or((entry, false), |(it, _)| (it, true));
            let is_feature =
                self.get(&["features", name]).is_some() || self.has_implicit_feature(name);
            if (is_feature || !is_of_dependency && !name.contains(':')) && features.insert(name) {
                waiting.extend(self.texts(&["features", name]));
            }
        }
        features.into_iter().map(String::from).collect()
    }

    fn has_implicit_feature(&self, name: &str) -> bool {
        let is_optional = |table: &&Table| {
            table.get(name).and_then(|it| it.get("optional")) == Some(&Value::Boolean(true))
        };
        let features = self
            .get(&["features"])
            .and_then(Value::as_table)
            .into_iter();
        let mut entries = features
            .flat_map(Table::values)
            .filter_map(Value::as_array)
            .flatten();
        self.dependency_tables().iter().any(is_optional)
            && !entries.any(|entry| entry.as_str() == Some(&format!("dep:{name}")))
    }

    pub fn dependency_tables(&self) -> Vec<&Table> {
        let platforms = self.get(&["target"]).and_then(Value::as_table).into_iter();
        let holders = platforms.flat_map(Table::values).chain([&self.table]);
        holders
            .filter_map(|it| it.get("dependencies")?.as_table())
            .collect()
    }

    /// The names by which its code may refer to other crates. A binary refers so to the package's own library.
    pub fn crate_names(&self) -> Vec<String> {
        let listed = self.dependency_tables().into_iter().flat_map(Table::keys);
        let own = self
            .text(&["lib", "name"])
            .or(self.text(&["package", "name"]));
        let names = listed.map(String::as_str).chain(own).chain(["proc_macro"]);
        names.map(|name| name.replace('-', "_")).collect()
    }

    pub fn build_script(&self, version: &Version) -> Option<Vec<u8>> {
        if self.is_off("build") {
            return None;
        }
        let path = self
            .folder()
            .join(self.text(&["package", "build"]).unwrap_or("build.rs"));
        version.bytes(&path).ok()?
    }
}
