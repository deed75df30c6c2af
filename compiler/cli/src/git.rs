//! Files as they were in a revision.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, bail, ensure};

/// What git tells a hook about the repository. These hold only in the folder in which the hook starts:
/// some are relative, and `GIT_DIR` alone makes the current folder the top of the work tree.
const HOOK_VARIABLES: [&str; 5] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
];

#[derive(Clone)]
pub struct Revision {
    repository: Repository,
    /// The top of the work tree.
    top: PathBuf,
    /// As the user wrote it.
    pub name: String,
    tree: String,
}

/// How git finds the repository.
#[derive(Clone)]
enum Repository {
    Around(PathBuf),
    /// By `GIT_DIR`, for a work tree that has no `.git`.
    FromEnvironment,
}

impl Revision {
    /// Finds a revision in the repository that holds a file or a folder. All paths here are canonical.
    pub fn find(name: &str, path: &Path) -> Result<Revision> {
        // To git, no revision means the index: an unset variable in a script would hide staged changes.
        ensure!(
            !name.trim().is_empty(),
            "--git needs a revision, such as HEAD, but it is empty"
        );
        let folder = path
            .ancestors()
            .find(|it| it.is_dir())
            .context("that is not a file")?;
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

    /// How git names what the revision has at a path that it covers.
    fn object(&self, path: &Path) -> OsString {
        let mut object = OsString::from(format!("{}:", self.tree));
        object.push(path.strip_prefix(&self.top).unwrap_or(path));
        object
    }

    /// The names in a folder.
    pub fn list(&self, folder: &Path) -> Vec<String> {
        let mut git = self.repository.git();
        git.args(["ls-tree", "--full-tree", "--name-only", "-z"]);
        let names = stdout(git.arg(self.object(folder))).unwrap_or_default();
        String::from_utf8_lossy(&names)
            .split_terminator('\0')
            .map(String::from)
            .collect()
    }

    /// The file's contents, or none if the revision does not have it.
    pub fn read(&self, path: &Path) -> Result<Option<Vec<u8>>> {
        let object = self.object(path);
        let mut find = self.repository.git();
        find.args(["rev-parse", "--verify", "--quiet"]).arg(&object);
        if output(&mut find)?.status.code() == Some(1) {
            return Ok(None);
        }
        stdout(self.repository.git().args(["cat-file", "blob"]).arg(object)).map(Some)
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
