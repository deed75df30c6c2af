//! Prints what each stage of the front end makes of a file: `cargo run -p front --example stages FILE [ENTRY]`.

use std::error::Error;
use std::{env, fs};

use front::{Source, Stage};

fn main() -> Result<(), Box<dyn Error>> {
    let text = fs::read_to_string(env::args().nth(1).ok_or("give a Rust file")?)?;
    let entry = env::args().nth(2);
    for stage in Stage::ALL {
        let printed =
            Source::parse(&text, None).and_then(|source| source.print(entry.as_deref(), stage));
        println!(
            "// {stage:?}\n{}",
            printed.map_err(|errors| errors[0].message.clone())?
        );
    }
    Ok(())
}
