//! Turns a crate's files into one text with no `macro_rules!` call, no `cfg` and no `mod name;`.
//!
//! The result is Rust that means the same, so every later stage, and a witness' program, needs to know nothing of
//! macros or files. Hygiene is written out by renaming. With
//!
//! ```text
//! macro_rules! twice { ($e:expr) => {{ let x = 2; x * $e }} }
//! fn f(x: u8) -> u8 { twice!(x + 1) }
//! ```
//!
//! the text is `fn f(x: u8) -> u8 { ({ let x_1 = 2; x_1 * (x + 1) }) }`, and a [`SourceMap`] leads back from it.
//!
//! A *unit* is a text that syn parses: a file, or what one call expands to. One walk over a unit's tree gathers the
//! edits to it, and walks the units that those put in. What cannot be expanded stays, and the reader refuses it.

mod attributes;
mod builtins;
mod calls;
mod cfg;
mod hygiene;
mod modules;
mod output;
mod paths;
mod render;
mod rules;
mod site;
mod source_map;
mod std_calls;
mod token;
mod walk;

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use self::hygiene::{BindingId, Scopes};
use self::modules::{Directory, Files};
use self::paths::{Modules, Resolution};
use self::rules::Macro;
pub use self::source_map::{SourceFile, SourceMap};
use self::token::{Context, Token};
use crate::{Diagnostic, FileId, Name, Span, ast};

/// A macro that is named by a path may be defined after its call, so the crate is walked until that settles.
const MOST_PASSES: usize = 8;

/// A text with none of these is its own expansion.
const SIGNS: [&str; 12] = [
    "macro_rules",
    "cfg",
    "test",
    "bench",
    "mod",
    "concat",
    "stringify",
    "line!",
    "column!",
    "include",
    "compile_error",
    "Solution",
];

/// What rustc is told besides the text.
#[derive(Clone, Copy)]
pub struct Build<'a> {
    /// The root file's path, from which those of the others follow.
    pub root: &'a str,
    /// Whether that file is really a module `name.rs`, whose own modules are in the folder `name`.
    pub root_is_module: bool,
    /// Gives the text of another file.
    pub read: &'a dyn Fn(&str) -> Option<Rc<str>>,
    pub features: &'a [String],
    /// The crates that it may name besides std.
    pub dependencies: &'a [String],
    /// Whether a build script may set options that we do not know.
    pub has_script: bool,
    pub debug_assertions: bool,
    pub is_2021: bool,
}

impl Default for Build<'_> {
    fn default() -> Self {
        Build {
            root: "",
            root_is_module: false,
            dependencies: &[],
            read: &|_| None,
            features: &[],
            has_script: false,
            debug_assertions: true,
            is_2021: false,
        }
    }
}

/// A crate as one text.
#[derive(Clone, Debug, Default)]
pub struct Expanded {
    pub text: Rc<str>,
    pub map: SourceMap,
    /// The tokens that a `cfg` leaves out of this build and that another may have, tests apart.
    pub left_out: Vec<String>,
    /// Whether a `cfg!` has a value that another build may not give it.
    pub asks_about_build: bool,
    /// The declarations of the modules whose files were not found.
    pub missing_modules: Vec<Diagnostic>,
    /// Whether a macro would take another rule in edition 2021, if it was not expanded in that.
    pub depends_on_edition: bool,
    /// The crates that it may name besides std.
    pub(crate) dependencies: Vec<String>,
    /// The names of the crate's own macros, whatever their scope.
    pub(crate) macros: BTreeSet<Name>,
    pub(crate) hints: Rc<Hints>,
    pub(crate) tree: OnceCell<Result<Rc<ast::File>, Diagnostic>>,
}

/// What the reader must know besides the text, by offsets in it.
#[derive(Debug, Default)]
pub(crate) struct Hints {
    /// Why a call was left as it is.
    pub failures: HashMap<u32, Diagnostic>,
    /// The patterns that are taken to name a constant, and that would have needed a fresh name to bind a variable.
    pub constants: HashSet<u32>,
}

impl Expanded {
    /// With items that need no expansion after its end.
    pub fn followed_by(&self, items: &str) -> Expanded {
        Expanded {
            text: format!("{}{items}", self.text).into(),
            tree: OnceCell::new(),
            ..self.clone()
        }
    }
}

/// The error comes with the files that its span may be in.
pub fn expand(text: &str, build: Build) -> Result<Expanded, (Box<Diagnostic>, SourceMap)> {
    let mut files = Files::new(text, build);
    if !SIGNS.iter().any(|sign| text.contains(sign)) && !site::defines_types(text) {
        return Ok(Expanded {
            text: files[FileId::ROOT].text.clone(),
            map: SourceMap::of(files.into_list()),
            dependencies: build.dependencies.to_vec(),
            ..Expanded::default()
        });
    }
    let mut earlier = Modules::default();
    for pass in 1.. {
        let mut expander = Expander::new(build, files, earlier);
        expander.root_file();
        // proc-macro2 keeps every text that it has read until it is told to let go.
        proc_macro2::extra::invalidate_current_thread_spans();
        let is_settled = expander.modules.answers_alike(&expander.queries);
        if !is_settled && pass == MOST_PASSES {
            let what = "macros whose paths depend on each other's expansions";
            expander.stop(Diagnostic::unsupported(Span::default(), what));
        }
        if let Some(error) = expander.fatal {
            return Err((error.into(), SourceMap::of(expander.files.into_list())));
        }
        if is_settled {
            return Ok(expander.finish());
        }
        (files, earlier) = (expander.files, expander.modules);
    }
    unreachable!("the last pass returns")
}

#[derive(Clone, Copy, Default, PartialEq)]
struct UnitId(usize);

struct Unit {
    text: Rc<str>,
    origin: Origin,
    /// In no order. None overlaps another.
    edits: Vec<(Range<usize>, Edit)>,
}

enum Origin {
    File(FileId),
    Expansion {
        /// The outermost call, which is in a file.
        call: Span,
        tokens: Vec<Token>,
        /// Where each token starts in the text.
        offsets: Vec<usize>,
    },
}

/// What takes the place of a range of a unit.
enum Edit {
    Text(String),
    /// Text that the user did not write, with the place that an error in it is blamed on.
    Supplied(String, Span),
    /// Another unit, between these two texts.
    Unit(&'static str, UnitId, &'static str),
    /// A variable or a label, which may have to be renamed.
    Name(BindingId),
    /// The field's name that a shorthand such as `Point { x }` needs once its variable is renamed.
    Shorthand(BindingId),
    /// A format string with the variables that it captures, by their ranges in its value.
    Format(String, Vec<(Range<usize>, BindingId)>),
    /// A `macro_rules!`, which stays only if something may still use it.
    Definition(Rc<Macro>),
    /// Marks the start of a call that stays.
    Failure(Diagnostic),
}

struct Expander<'a> {
    build: Build<'a>,
    files: Files<'a>,
    units: Vec<Unit>,
    /// The one being walked.
    unit: UnitId,
    directory: Directory,
    scopes: Scopes,
    /// What this pass has found of the modules, and what the one before did.
    modules: Modules,
    earlier: Modules,
    /// The paths that were looked up in `earlier`, with the answers.
    queries: Vec<(paths::Query, Resolution)>,
    macros: Vec<Rc<Macro>>,
    /// Whether a `#[macro_use]` of something that we cannot read may replace std's macros.
    has_unread_macros: bool,
    /// Whether a build script decides if the current module is there.
    is_in_doubt: bool,
    /// The words of the calls that stay, which may name any macro.
    unread_words: BTreeSet<Name>,
    budget: calls::Budget,
    fatal: Option<Diagnostic>,
    result: Expanded,
}

impl<'a> Expander<'a> {
    fn new(build: Build<'a>, files: Files<'a>, earlier: Modules) -> Self {
        Expander {
            build,
            files,
            units: Vec::new(),
            unit: UnitId::default(),
            directory: Directory::default(),
            scopes: Scopes::default(),
            modules: earlier.emptied(),
            earlier,
            queries: Vec::new(),
            macros: Vec::new(),
            has_unread_macros: false,
            is_in_doubt: false,
            unread_words: BTreeSet::new(),
            budget: calls::Budget::default(),
            fatal: None,
            result: Expanded::default(),
        }
    }

    fn current(&self) -> &Unit {
        &self.units[self.unit.0]
    }

    fn add_unit(&mut self, text: Rc<str>, origin: Origin) -> UnitId {
        self.units.push(Unit {
            text,
            origin,
            edits: Vec::new(),
        });
        UnitId(self.units.len() - 1)
    }

    fn within<T>(&mut self, unit: UnitId, walk: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.unit, unit);
        let result = walk(self);
        self.unit = outer;
        result
    }

    fn edit(&mut self, range: Range<usize>, edit: Edit) {
        self.units[self.unit.0].edits.push((range, edit));
    }

    fn remove(&mut self, range: Range<usize>) {
        self.edit(range, Edit::Text(String::new()));
    }

    /// Ends the expansion with an error.
    fn stop(&mut self, error: Diagnostic) {
        self.fatal.get_or_insert(error);
    }

    /// The token that starts at an offset, if the unit is an expansion.
    fn token_at(&self, offset: usize) -> Option<&Token> {
        let Origin::Expansion {
            tokens, offsets, ..
        } = &self.current().origin
        else {
            return None;
        };
        let after = offsets.partition_point(|start| *start <= offset);
        tokens.get(after.checked_sub(1)?)
    }

    fn context_at(&self, offset: usize) -> Context {
        self.token_at(offset).map_or(Context::ROOT, |it| it.context)
    }

    /// The place that the user sees for a range of the unit: in an expansion, the outermost call.
    fn blame(&self, range: Range<usize>) -> Span {
        match self.current().origin {
            Origin::File(file) => Span::of(file, range),
            Origin::Expansion { call, .. } => call,
        }
    }
}

/// Slow, since it prints the node. It is for what is edited.
fn range_of(node: &impl syn::spanned::Spanned) -> Range<usize> {
    node.span().byte_range()
}

fn name_of(ident: &syn::Ident) -> Name {
    ident.to_string().trim_start_matches("r#").into()
}
