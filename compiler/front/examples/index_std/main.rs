//! Writes `std.txt`, the list of what the real std holds, from its HTML documentation.
//!
//!     cargo run -p front --example index_std "$(rustc --print sysroot)/share/doc/rust/html/std"
//!
//! `src/resolve/std_index.rs` describes the format.

mod signature;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Their contents differ by target, so a glob of one brings in unknown names.
const UNLISTED_MODULES: [&str; 2] = ["arch", "os"];
const SIGNED: [&str; 6] = ["i8", "i16", "i32", "i64", "i128", "isize"];
const UNSIGNED: [&str; 6] = ["u8", "u16", "u32", "u64", "u128", "usize"];
const UNSTABLE: &str = "class=\"stab unstable\"";

struct Index {
    lines: BTreeMap<String, BTreeSet<String>>,
    /// The library's top modules. No program can hold a value of a type from another.
    covered: BTreeSet<String>,
}

fn main() -> Outcome {
    let docs = PathBuf::from(
        env::args()
            .nth(1)
            .ok_or("give the folder of std's documentation")?,
    );
    let home = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut covered = BTreeSet::new();
    for entry in fs::read_dir(home.join("library"))? {
        let path = entry?.path();
        covered.extend(
            path.file_stem()
                .map(|stem| stem.to_string_lossy().into_owned()),
        );
    }
    covered.remove("lib");
    let lines = BTreeMap::from([("covered".into(), covered.clone())]);
    let mut index = Index { lines, covered };
    index.module(&docs, "")?;
    // What the later editions add to the prelude is listed only in core's pages.
    index.module(&docs.join("../core/prelude/rust_2024"), "prelude::v1::")?;

    let front_page = read(docs.join("index.html"))?;
    let version = between(&front_page, "<span class=\"version\">", "<").ok_or("no version")?;
    let mut text = format!("version\t{version}\n");
    for (key, entries) in index.lines {
        let entries = if key.starts_with("impl ") {
            Vec::from_iter(entries)
        } else {
            with_integers_grouped(entries)
        };
        text += &format!("{key}\t{}\n", entries.join(" "));
    }
    Ok(fs::write(home.join("std.txt"), text)?)
}

impl Index {
    fn add(&mut self, key: String, entry: String) {
        self.lines.entry(key).or_default().insert(entry);
    }

    /// `prefix` is the module's path with a `::` after it, or nothing for the root.
    fn module(&mut self, folder: &Path, prefix: &str) -> Outcome {
        let page = read(folder.join("index.html"))?;
        for row in page.split("<dt").skip(1) {
            let row = row.split("</dt>").next().unwrap_or(row);
            let Some((kind, path)) =
                between(row, "title=\"", "\"").and_then(|it| it.split_once(' '))
            else {
                continue;
            };
            let path = path.split_once("::").map_or(path, |(_, path)| path);
            let name = match between(row, "id=\"reexport.", "\"") {
                Some(name) => name.split('-').next().unwrap_or(name),
                None => path.rsplit("::").next().unwrap_or(path),
            };
            if row.contains("::*;") {
                continue;
            }
            let is_own = !row.contains("reexport.");
            // The stable atomics are aliases of this type, and their methods are on its page.
            let is_stable = !row.contains(UNSTABLE) || path == "sync::atomic::Atomic";
            let entry = match kind {
                "mod" | "trait" if !is_own => format!("{kind}:{name}={path}"),
                "mod" | "trait" | "fn" => format!("{kind}:{name}"),
                "struct" | "enum" | "union" | "type" => format!("type:{name}"),
                "constant" | "static" => format!("const:{name}"),
                "macro" | "derive" | "attr" => format!("macro:{name}"),
                _ => String::new(),
            };
            if !entry.is_empty() {
                self.add(format!("{prefix}*"), entry);
            }
            if !is_own || !is_stable {
                continue;
            }
            let page = || read(folder.join(format!("{kind}.{name}.html")));
            match kind {
                "mod" if !UNLISTED_MODULES.contains(&path) => {
                    self.module(&folder.join(name), &format!("{path}::"))?
                }
                "trait" => self.trait_page(&page()?, path)?,
                "struct" | "enum" | "union" | "primitive" => self.type_page(&page()?)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn type_page(&mut self, page: &str) -> Outcome {
        for block in chapter(page, "implementations")
            .split("class=\"impl\">")
            .skip(1)
        {
            if let Some(head) = self.head(&header(block)?) {
                self.members(block, &head);
            }
        }
        Ok(())
    }

    fn trait_page(&mut self, page: &str, path: &str) -> Outcome {
        for id in [
            "required-associated-consts",
            "provided-associated-consts",
            "required-methods",
            "provided-methods",
        ] {
            self.members(chapter(page, id), &format!("<{path}>"));
        }
        self.members(chapter(page, "implementations"), "dyn");
        let name = path.rsplit("::").next().unwrap_or(path);
        let has_parameters = page.contains(&format!("trait {name}&lt;"));
        let blocks = ["foreign-impls", "implementors"]
            .map(|id| chapter(page, id).split("class=\"impl\">").skip(1));
        for block in blocks.into_iter().flatten() {
            let header = header(block)?;
            if header.text.contains(" !") && !header.text.contains("for !") {
                continue;
            }
            if let Some(head) = self.head(&header) {
                let forwards = if header.forwards(path) { "+" } else { "" };
                self.add(format!("<{path}>"), format!("{head}{forwards}"));
                if has_parameters && let Some(types) = signature::of(&header, path) {
                    self.add(format!("impl {path}"), types);
                }
            }
        }
        Ok(())
    }

    /// An unstable member loses to any other, so it is left out.
    fn members(&mut self, html: &str, owner: &str) {
        for member in html.split("<h4 class=\"code-header\">").skip(1) {
            let (signature, after) = member.split_once("</section>").unwrap_or((member, ""));
            let notes = after
                .split("<div class=\"docblock\">")
                .next()
                .unwrap_or(after);
            let name = between(signature, "class=\"fn\">", "<").or(between(
                signature,
                "class=\"constant\">",
                "<",
            ));
            let Some(name) = name else {
                continue;
            };
            if notes.contains(UNSTABLE) {
                continue;
            }
            let signature: String = plain_text(signature).split_whitespace().collect();
            // `self: &mut &'a Self` is the `&mut self` of a reference.
            if let Some((_, target)) = signature.split_once("self:&mut&") {
                let is_mutable = target
                    .split("Self")
                    .next()
                    .is_some_and(|it| it.ends_with("mut"));
                let prefix = if is_mutable { "&mut:" } else { "&:" };
                self.add(format!(".{name}"), format!("{prefix}{owner}/&mut"));
                continue;
            }
            let receiver = match signature
                .split_once("self")
                .map(|(before, after)| (before.rsplit('(').next(), after))
            {
                None => "",
                Some((_, after)) if after.starts_with(':') => "/other",
                Some((Some(before), _)) if before.starts_with('&') && before.ends_with("mut") => {
                    "/&mut"
                }
                Some((Some(before), _)) if before.starts_with('&') => "/&",
                Some(_) => "/self",
            };
            self.add(format!(".{name}"), format!("{owner}{receiver}"));
        }
    }

    /// The outermost constructor of the type that an impl is for, if a program can hold such a value.
    fn head(&self, header: &Header) -> Option<String> {
        let (prefix, ty) = without_reference(header.self_type());
        let name = ty.split(['<', ' ']).next()?;
        let head = match ty.chars().next()? {
            '[' if ty.contains(';') && !ty.ends_with("]]") => "array",
            '[' => "slice",
            '(' => "tuple",
            '!' => "never",
            '*' if name == "*const" => "ptr::ConstPointer",
            '*' => "ptr::MutPointer",
            _ if name.starts_with("fn(") || name == "fn" => "fn",
            _ if name == "dyn" => return None,
            _ if name == "str" => "primitive::str",
            _ if name.starts_with(char::is_uppercase) => "_",
            _ => name,
        };
        let is_covered = match head.split_once("::") {
            Some((module, _)) => self.covered.contains(module),
            None => !matches!(head, "f16" | "f128"),
        };
        is_covered.then(|| format!("{prefix}{head}"))
    }
}

/// The first line of an impl, with each type and trait by its path from std's root.
struct Header {
    text: String,
}

impl Header {
    fn self_type(&self) -> &str {
        let text = self.text.split("where").next().unwrap_or(&self.text).trim();
        if let Some((_, ty)) = text.rsplit_once(" for ") {
            return ty;
        }
        let mut depth = 0;
        let generics_end = text.find(|character| {
            depth += i32::from(character == '<') - i32::from(character == '>');
            character == ' ' && depth == 0
        });
        text[generics_end.unwrap_or(0)..].trim()
    }

    /// Whether it holds only if the type that a pointer or an adapter wraps has the same trait.
    fn forwards(&self, trait_path: &str) -> bool {
        let (_, ty) = without_reference(self.self_type());
        let inner = ty.split_once('<').map_or(ty, |(_, arguments)| arguments);
        let inner = inner
            .split([',', '>'])
            .find(|it| !it.trim().starts_with('\''))
            .unwrap_or(inner);
        let text = self.text.replacen('<', " ", 1);
        let bounds = text.split_once(&format!(" {}: ", inner.trim()));
        bounds.is_some_and(|(_, bounds)| {
            bounds
                .split(',')
                .next()
                .unwrap_or(bounds)
                .split([' ', '<'])
                .any(|bound| bound == trait_path)
        })
    }
}

fn without_reference(ty: &str) -> (&str, &str) {
    let Some(mut target) = ty.strip_prefix('&') else {
        return ("", ty);
    };
    if target.starts_with('\'') {
        target = target.split_once(' ').map_or(target, |(_, rest)| rest);
    }
    match target.strip_prefix("mut ") {
        Some(target) => ("&mut:", target),
        None => ("&:", target),
    }
}

fn header(block: &str) -> Outcome<Header> {
    let html =
        between(block, "<h3 class=\"code-header\">", "</h3>").ok_or("an impl has no header")?;
    let mut pieces = html.split("<a ");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (link, after) = piece.split_once("</a>").ok_or("a link is not closed")?;
        match between(link, "title=\"", "\"").and_then(|title| title.split_once("::")) {
            Some((_, path)) => {
                // Where two names are alike, rustdoc has written the path before the link.
                if text.ends_with("::") {
                    text.truncate(
                        text.trim_end_matches(|it: char| it.is_alphanumeric() || "_:".contains(it))
                            .len(),
                    );
                }
                text += path;
            }
            None => text += link.split_once('>').map_or(link, |(_, words)| words),
        }
        text += after;
    }
    Ok(Header {
        text: plain_text(&text).replace('\n', " "),
    })
}

/// From the heading with this id to the next of the page's own headings.
fn chapter<'a>(page: &'a str, id: &str) -> &'a str {
    let Some((_, rest)) = page.split_once(&format!("<h2 id=\"{id}\" class=\"section-header\">"))
    else {
        return "";
    };
    rest.split("<h2 id=").next().unwrap_or(rest)
}

fn read(path: PathBuf) -> Outcome<String> {
    Ok(fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?)
}

fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    Some(text.split_once(open)?.1.split_once(close)?.0)
}

fn plain_text(html: &str) -> String {
    let pieces = html
        .split('<')
        .map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&#39;", "'"),
        ("&nbsp;", " "),
        ("&amp;", "&"),
    ];
    entities
        .iter()
        .fold(pieces.collect(), |text: String, (entity, character)| {
            text.replace(entity, character)
        })
}

/// Writes one entry for six that differ only in the width of an integer type.
fn with_integers_grouped(mut entries: BTreeSet<String>) -> Vec<String> {
    for (group, types) in [("signed", SIGNED), ("unsigned", UNSIGNED)] {
        for entry in entries
            .clone()
            .iter()
            .filter(|entry| !entry.contains("::") && !entry.starts_with("mod:"))
        {
            let all = types.map(|ty| entry.replace(types[0], ty));
            if entry.contains(types[0]) && all.iter().all(|each| entries.contains(each)) {
                entries.retain(|each| !all.contains(each));
                entries.insert(entry.replace(types[0], group));
            }
        }
    }
    entries.into_iter().collect()
}
