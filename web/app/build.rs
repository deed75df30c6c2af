//! Joins the gallery and the tour with their example files, into the JSON texts that the page holds.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use api::lesson::LessonFile;
use api::link::Content;
use serde_json::Value;

const EXAMPLES: &str = "../../static/examples";

fn main() -> Result<(), Box<dyn Error>> {
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("gallery.json"), gallery()?.to_string())?;
    let tour = toml::from_str::<LessonFile>(&read("tour.toml")?)?.into_lesson(&read)?;
    fs::write(
        Path::new(&out).join("tour.json"),
        Content::Lesson(tour).to_json(),
    )?;
    println!("cargo::rerun-if-changed={EXAMPLES}");
    Ok(())
}

fn read(name: &str) -> Result<String, String> {
    fs::read_to_string(Path::new(EXAMPLES).join(name)).map_err(|error| format!("{name}: {error}"))
}

/// The index's entries, each with the files of the folder that it names.
fn gallery() -> Result<Value, Box<dyn Error>> {
    let mut entries = toml::from_str::<Value>(&read("gallery.toml")?)?["example"].take();
    for entry in entries.as_array_mut().ok_or("an index is a list")? {
        let folder = Path::new(EXAMPLES).join(entry["name"].as_str().ok_or("an entry has a name")?);
        for file in fs::read_dir(folder)? {
            let file = file?;
            entry["files"][&*file.file_name().to_string_lossy()] =
                fs::read_to_string(file.path())?.into();
        }
    }
    Ok(entries)
}
