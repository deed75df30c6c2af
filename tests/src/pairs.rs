//! The labelled pairs in `tests/pairs`.

use std::fs;
use std::path::{Path, PathBuf};

use api::{Conditions, Ints, Source, Sources, Verdict};
use serde::Deserialize;

pub struct Pair {
    /// The folder and the name, as in `thesis/swap_broken`.
    pub name: String,
    pub left: String,
    pub right: String,
    pub label: Label,
}

#[derive(Deserialize)]
pub struct Label {
    pub expect: Verdict,
    /// The error that rustc gives one side.
    pub code: Option<String>,
    /// The verdict when inputs that overflow are set aside, where that is another.
    pub ideal: Option<Verdict>,
    /// The verdict with unbounded integers, where that is not the ideal one.
    pub unbounded: Option<Verdict>,
    /// Why the checker may answer `inconclusive`.
    pub undecided: Option<String>,
    /// Flags of `check`.
    #[serde(default)]
    pub options: Vec<String>,
}

impl Pair {
    /// The value of each use of the flag.
    fn values(&self, flag: &str) -> Vec<String> {
        let uses = self
            .label
            .options
            .windows(2)
            .filter(|words| words[0] == flag);
        uses.map(|words| words[1].clone()).collect()
    }

    pub fn sources(&self, ints: Ints) -> Sources {
        Sources {
            examples: Vec::new(),
            left: Source::rust(&self.left),
            right: Source::rust(&self.right),
            ints,
            edition: self
                .values("--edition")
                .first()
                .map(|year| api::Edition::named(year).expect("it is an edition")),
            conditions: Conditions {
                assumptions: self.values("--assume"),
                where_left_returns: self
                    .label
                    .options
                    .iter()
                    .any(|it| it == "--where-left-returns"),
            },
        }
    }
}

pub fn all() -> Vec<Pair> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("pairs");
    let pair = |folder: PathBuf| {
        let read = |file| fs::read_to_string(folder.join(file)).expect("a pair has three files");
        Pair {
            name: folder
                .strip_prefix(&root)
                .unwrap_or(&folder)
                .display()
                .to_string(),
            left: read("left.rs"),
            right: read("right.rs"),
            label: toml::from_str(&read("pair.toml")).expect("a pair's label is well-formed"),
        }
    };
    let pairs = entries(&root)
        .into_iter()
        .filter(|path| path.is_dir())
        .flat_map(|topic| entries(&topic))
        .map(pair);
    pairs
        .filter(|pair| crate::is_selected(&pair.name))
        .collect()
}

/// What a folder holds, by name.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder)
        .expect("the folder is there")
        .flatten()
        .map(|it| it.path())
        .collect();
    paths.sort();
    paths
}
