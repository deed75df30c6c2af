//! `link` with a lesson, a title or a note.

use api::lesson::Task;
use api::link::Content;
use api::{Ints, Language, Source};

use crate::{Folder, in_repository, linked_pair};

#[test]
fn the_lesson_in_the_manual_makes_a_link() {
    let manual = std::fs::read_to_string(in_repository("docs/lessons.md")).unwrap();
    let (_, example) = manual.split_once("```toml\n").unwrap();
    let (example, _) = example.split_once("```").unwrap();
    let folder = Folder::with(&[("week/1.toml", example), ("week/halve.rs", "fn halve() {}")]);
    let run = folder.run("link week/1.toml --base page");
    let content = Content::from_fragment(run.stdout.trim().trim_start_matches("page#"));
    let Ok(Content::Lesson(lesson)) = content else {
        panic!("{run:?}");
    };
    let [first, second, third] = &lesson.steps[..] else {
        panic!("{lesson:?}");
    };
    assert_eq!(
        (lesson.title.as_str(), first.task),
        ("Halving", Some(Task::Predict))
    );
    assert_eq!(first.pair.sources.left, Source::rust("fn halve() {}"));
    assert_eq!(second.forbidden, ["if"]);
    assert_eq!(third.pair.sources.right.language, Language::Bils);
    assert_eq!(third.pair.sources.ints, Ints::Unbounded);
}

#[test]
fn a_faulty_lesson_is_refused_with_the_place_and_the_cause() {
    let good = "[[step]]\nname = 'a'\nleft = ''\nright = ''\n";
    for (second, words) in [
        ("left = ''\nright = ''\nhnit = ''", "line 8"),
        ("left = ''", "step 2: it needs `right` or `right_file`"),
        ("left = ''\nleft_file = 'a.rs'", "step 2: it has both"),
        ("left_file = 'missing.rs'", "step 2: cannot read missing.rs"),
        ("task = 'guess'", "must be one of predict, distinguish"),
        ("name = '7'", "must start with a letter"),
        (
            "name = 'a'\nleft = ''\nright = ''",
            "an earlier step is named `a`",
        ),
        ("left = ''\nright = ''\nforbid = ['u16']", "needs the task"),
        (
            "task = 'repair'\nleft = ''\nright = ''\nforbid = ['as u16']",
            "is not one name",
        ),
        (
            "task = 'repair'\nleft = ''\nright = ''\nlocked = ['right']",
            "cannot be locked",
        ),
        (
            "task = 'translate'\nleft = ''\nright_language = 'rust'",
            "bils on the right",
        ),
    ] {
        let folder = Folder::with(&[("a.toml", format!("{good}[[step]]\n{second}"))]);
        folder.run("link a.toml --base page").expect(2, words);
    }
    let folder = Folder::with(&[("a.toml", ""), ("a.rs", "")]);
    folder
        .run("link a.toml --base page")
        .expect(2, "at least one");
    folder.run("link a.rs --base page").expect(2, "two sides");
    folder
        .run("link a.toml --base page --ints wrapping")
        .expect(2, "in each step");
}

#[test]
fn a_pair_takes_a_title_and_a_note() {
    let run = Folder::pair("", "").run("link left.rs right.rs --base page --title Nil --note -0");
    let pair = linked_pair(run.stdout.trim().trim_start_matches("page#"));
    assert_eq!((pair.title.as_str(), pair.note.as_str()), ("Nil", "-0"));
}
