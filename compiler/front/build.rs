//! Parses the library, so that the compiler starts without doing so.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use syntax::ast::{Item, ItemKind};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=library");
    let library = read(Path::new("library/lib.rs"), Path::new("library"), &mut 0)?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    Ok(fs::write(
        out.join("library.bin"),
        postcard::to_allocvec(&library)?,
    )?)
}

/// A file, with the modules that it keeps in `folder`. `offset` counts the bytes of the files before it.
fn read(file: &Path, folder: &Path, offset: &mut u32) -> Result<Vec<Item>, Box<dyn Error>> {
    let text = source(file).map_err(|error| format!("{}: {error}", file.display()))?;
    let mut module = syntax::parse_library(&text, *offset).map_err(|error| {
        let line = text[..(error.span.start - *offset) as usize]
            .split('\n')
            .count();
        format!("{}:{line}: {}", file.display(), error.message)
    })?;
    *offset += text.len() as u32;
    // `mod name;` is the only item of the library that a user's file may not have.
    for item in module
        .items
        .iter_mut()
        .filter(|item| matches!(item.kind, ItemKind::Refused(..)))
    {
        let inner = folder.join(&*item.ident.name);
        item.kind = ItemKind::Module(read(&inner.with_extension("rs"), &inner, offset)?);
    }
    Ok(module.items)
}

/// On one thread an `Arc` is an `Rc` by another name, and yet it must be a type of its own.
fn source(file: &Path) -> std::io::Result<String> {
    if file == Path::new("library/sync/arc.rs") {
        return Ok(fs::read_to_string("library/rc.rs")?.replace("Rc", "Arc"));
    }
    fs::read_to_string(file)
}
