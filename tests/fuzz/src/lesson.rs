//! Any text is read as a lesson or refused, and a lesson that is read can be taken and shared.
#![no_main]

mod mutator;
mod taking;

use api::lesson::LessonFile;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Each file holds its own name.
    if let Ok(file) = toml::from_str::<LessonFile>(text)
        && let Ok(lesson) = file.into_lesson(&|name| Ok(name.to_owned()))
    {
        taking::take_and_share(lesson);
    }
});
