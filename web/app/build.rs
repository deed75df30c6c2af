//! Joins the gallery, the tour and their example files into the one JSON text that the page holds.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use serde_json::{Value, json};

const STATIC: &str = "../../static";

fn main() -> Result<(), Box<dyn Error>> {
    let library =
        json!({ "examples": read("gallery.toml", "example")?, "tour": read("tour.toml", "step")? });
    fs::write(
        Path::new(&env::var("OUT_DIR")?).join("examples.json"),
        library.to_string(),
    )?;
    println!("cargo::rerun-if-changed={STATIC}/examples");
    Ok(())
}

/// The index's entries, each with the files of the folder that it names.
fn read(index: &str, key: &str) -> Result<Value, Box<dyn Error>> {
    let examples = Path::new(STATIC).join("examples");
    let mut entries =
        toml::from_str::<Value>(&fs::read_to_string(examples.join(index))?)?[key].take();
    for entry in entries.as_array_mut().ok_or("an index is a list")? {
        for file in
            fs::read_dir(examples.join(entry["name"].as_str().ok_or("an entry has a name")?))?
        {
            let file = file?;
            entry["files"][&*file.file_name().to_string_lossy()] =
                fs::read_to_string(file.path())?.into();
        }
    }
    Ok(entries)
}
