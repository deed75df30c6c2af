//! `link`: a permalink to a pair or to a lesson.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use api::lesson::{Lesson, LessonFile};
use api::link::{Content, Document};
use api::{Conditions, Ints};
use rust2bils_core as core;

use crate::arguments::Link;
use crate::disk::read_text;
use crate::files::Files;
use crate::print;
use crate::supervise::supervise_compiler;

pub fn link(arguments: Link) -> Result<()> {
    let mut content = match &arguments.right {
        Some(right) => Content::Pair(pair(&arguments, right)?),
        None => Content::Lesson(lesson(&arguments)?),
    };
    if let Some(title) = arguments.title {
        *content.title_mut() = title;
    }
    let fragment = content.to_fragment().map_err(anyhow::Error::msg)?;
    let base = arguments.base.split('#').next().unwrap_or_default();
    print::line(format_args!("{base}#{fragment}"));
    Ok(())
}

fn pair(arguments: &Link, right: &Path) -> Result<Document> {
    let sources = Files::read(&arguments.left, Some(right), &arguments.translation)?.sources;
    Ok(Document {
        sources: supervise_compiler(move || core::self_contained(sources))?,
        title: String::new(),
        note: arguments.note.clone().unwrap_or_default(),
    })
}

fn lesson(arguments: &Link) -> Result<Lesson> {
    let (path, mode) = (&arguments.left, &arguments.translation.mode);
    ensure!(
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("toml")),
        "`link` takes two sides, or one lesson in a .toml file"
    );
    ensure!(
        mode.ints == Ints::default()
            && mode.edition.is_none()
            && mode.conditions() == Conditions::default()
            && arguments.translation.entry.is_none()
            && arguments.note.is_none(),
        "a lesson takes only --base and --title; give the other options in each step"
    );
    let in_file = || format!("cannot read the lesson {}", path.display());
    let file: LessonFile = toml::from_str(&read_text(path)?).with_context(in_file)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let read = |name: &str| read_text(&folder.join(name)).map_err(|error| format!("{error:#}"));
    file.into_lesson(&read)
        .map_err(|cause| anyhow!(cause))
        .with_context(in_file)
}
