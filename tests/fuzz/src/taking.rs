//! What the page does with a lesson.

use api::lesson::Lesson;
use api::link::Content;

pub fn take_and_share(lesson: Lesson) {
    for (index, step) in lesson.steps.iter().enumerate() {
        assert_eq!(lesson.find(&lesson.key(index)), Some(index));
        let sources = &step.pair.sources;
        assert!(step.is_as_set(sources));
        step.fault();
        step.starts_with_function("f");
        for code in [&sources.right.text, &step.solution] {
            step.broken_ban(code, sources.right.language, &[]);
        }
    }
    let content = Content::Lesson(lesson);
    let link = content.to_fragment();
    assert_eq!(link.and_then(|it| Content::from_fragment(&it)), Ok(content));
}
