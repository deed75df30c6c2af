//! Parses the library, so that the compiler starts without doing so.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, fs, mem};

use syntax::ast::{Impl, Item, ItemKind};
use syntax::stored;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=library");
    let mut items = read(Path::new("library/lib.rs"), Path::new("library"), &mut 0)?;
    let mut impls = Vec::new();
    take_impls(&mut items, "", &mut impls)?;
    let library = stored::Library { items, impls };
    let out = PathBuf::from(env::var("OUT_DIR")?);
    Ok(fs::write(
        out.join("library.bin"),
        postcard::to_allocvec(&library)?,
    )?)
}

/// Moves the impls of a module and of those inside it to the list, in their order.
fn take_impls(
    items: &mut Vec<Item>,
    module: &str,
    impls: &mut Vec<stored::Impl>,
) -> Result<(), Box<dyn Error>> {
    for item in items.iter_mut() {
        match &mut item.kind {
            ItemKind::Module(content) => {
                let path = format!("{module}::{}", item.ident.name);
                take_impls(content, path.trim_start_matches("::"), impls)?;
            }
            ItemKind::Impl(block) => {
                let block = Rc::get_mut(block).ok_or("an impl is shared")?;
                impls.push(encode(block, module)?);
            }
            _ => {}
        }
    }
    items.retain(|item| !matches!(item.kind, ItemKind::Impl(_)));
    Ok(())
}

/// A stored impl borrows its parts, and these are needed until the build ends.
fn encode(block: &mut Impl, module: &str) -> postcard::Result<stored::Impl<'static>> {
    let (mut names, mut functions) = (Vec::new(), Vec::new());
    for function in mem::take(&mut block.functions) {
        if block.of_trait.is_none() {
            names.push(function.name.clone());
        }
        functions.push(postcard::to_allocvec(&function)?);
    }
    let of_trait = block
        .of_trait
        .as_ref()
        .and_then(|path| path.idents().last());
    Ok(stored::Impl {
        module: module.to_owned().leak(),
        of_trait: of_trait.map(|ident| &*ident.name.to_string().leak()),
        names: names.join(" ").leak(),
        function_count: functions.len(),
        header: postcard::to_allocvec(block)?.leak(),
        functions: postcard::to_allocvec(&functions)?.leak(),
    })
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
