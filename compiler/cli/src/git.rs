//! Files as they were in a revision.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, bail, ensure};

use crate::files;

/// What git tells a hook about the repository. These hold only in the folder in which the hook starts:
/// some are relative, and `GIT_DIR` alone makes the current folder the top of the work tree.
const HOOK_VARIABLES: [&str; 5] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
];

pub struct Revision {
    repository: Repository,
    /// The top of the work tree.
    top: PathBuf,
    /// As the user wrote it.
    name: String,
    tree: String,
}

/// How git finds the repository.
enum Repository {
    Around(PathBuf),
    /// By `GIT_DIR`, for a work tree that has no `.git`.
    FromEnvironment,
}

impl Revision {
    /// Finds a revision in the repository that holds `file`. All paths here are canonical.
    pub fn find(name: &str, file: &Path) -> Result<Revision> {
        // To git, no revision means the index: an unset variable in a script would hide staged changes.
        ensure!(
            !name.trim().is_empty(),
            "--git needs a revision, such as HEAD, but it is empty"
        );
        let folder = file.parent().context("that is not a file")?;
        let mut repository = Repository::Around(folder.to_owned());
        let mut top = repository.line(&["rev-parse", "--show-toplevel"]);
        if top.is_err() && std::env::var_os("GIT_DIR").is_some() {
            repository = Repository::FromEnvironment;
            top = repository.line(&["rev-parse", "--show-toplevel"]);
        }
        let top = Path::new(&top?).canonicalize()?;
        let tree = format!("{name}^{{tree}}");
        let Ok(tree) = repository.line(&["rev-parse", "--verify", "--end-of-options", &tree])
        else {
            bail!("`{name}` is not a revision of {}", top.display());
        };
        Ok(Revision {
            repository,
            top,
            name: name.to_owned(),
            tree,
        })
    }

    pub fn covers(&self, path: &Path) -> bool {
        path.starts_with(&self.top)
    }

    /// The file's text, or none if the revision does not have it.
    pub fn read(&self, path: &Path) -> Result<Option<String>> {
        let Ok(inner) = path.strip_prefix(&self.top) else {
            bail!("{} is not in {}", path.display(), self.top.display());
        };
        let mut object = OsString::from(format!("{}:", self.tree));
        object.push(inner);
        let mut find = self.repository.git();
        find.args(["rev-parse", "--verify", "--quiet"]).arg(&object);
        if output(&mut find)?.status.code() == Some(1) {
            return Ok(None);
        }
        let blob = stdout(self.repository.git().args(["cat-file", "blob"]).arg(object))?;
        let text = files::decode(&blob[..])
            .with_context(|| format!("cannot read {}:{}", self.name, inner.display()))?;
        Ok(Some(text))
    }
}

impl Repository {
    fn git(&self) -> Command {
        let mut git = Command::new("git");
        if let Repository::Around(folder) = self {
            git.current_dir(folder);
            for variable in HOOK_VARIABLES {
                git.env_remove(variable);
            }
        }
        git
    }

    fn line(&self, arguments: &[&str]) -> Result<String> {
        let printed = String::from_utf8(stdout(self.git().args(arguments))?)?;
        Ok(printed.trim_end_matches('\n').to_owned())
    }
}

fn stdout(git: &mut Command) -> Result<Vec<u8>> {
    let output = output(git)?;
    ensure!(
        output.status.success(),
        "git: {}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(output.stdout)
}

fn output(git: &mut Command) -> Result<Output> {
    git.output().context("cannot run git")
}
