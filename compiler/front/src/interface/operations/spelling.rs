//! Types and paths as Rust text for a module that is a child of the file's root.

use crate::CallKind;
use crate::lang::LangType;
use crate::resolve::{Items, ModuleId, TraitId};
use crate::ty::{Head, Ty};

/// Words that are names only after `r#`.
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern \
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return static \
    struct trait true try type typeof unsafe unsized use virtual where while yield";

pub(super) fn identifier(name: &str) -> String {
    if KEYWORDS.split_whitespace().any(|word| word == name) {
        format!("r#{name}")
    } else {
        name.to_owned()
    }
}

/// Each module of std offers all that its inner modules define.
pub(super) fn path(items: &Items, module: ModuleId, name: &str) -> String {
    let mut modules = items.module_path(module);
    let mut text = "super".to_owned();
    if items.in_library(module) {
        modules.truncate(1);
        text = "std".to_owned();
    }
    for segment in modules.iter().map(|it| &**it).chain([name]) {
        text += &format!("::{}", identifier(segment));
    }
    text
}

/// The arguments are those after `Self`.
pub(super) fn of_trait(items: &Items, id: TraitId, arguments: &[Ty]) -> Result<String, String> {
    let path = path(items, items[id].module, &items[id].syntax.ident.name);
    applied(items, path, arguments)
}

fn applied(items: &Items, path: String, arguments: &[Ty]) -> Result<String, String> {
    if arguments.is_empty() {
        return Ok(path);
    }
    Ok(format!("{path}<{}>", list(items, arguments)?))
}

fn list(items: &Items, types: &[Ty]) -> Result<String, String> {
    let texts: Result<Vec<_>, _> = types.iter().map(|it| ty(items, it)).collect();
    Ok(texts?.join(", "))
}

/// The error says why it has no text.
pub(super) fn ty(items: &Items, ty: &Ty) -> Result<String, String> {
    let inner = || self::ty(items, ty.inner());
    let arguments = ty.arguments();
    Ok(match ty.head() {
        Head::Bool | Head::Char | Head::Int(_) | Head::Float(_) | Head::Const(_) => ty.to_string(),
        Head::Never => "()".to_owned(),
        Head::Tuple if arguments.len() == 1 => format!("({},)", inner()?),
        Head::Tuple => format!("({})", list(items, arguments)?),
        Head::Array => format!("[{}; {}]", inner()?, arguments[1]),
        Head::Slice => format!("[{}]", inner()?),
        Head::Ref(false) => format!("&{}", inner()?),
        Head::Ref(true) => format!("&mut {}", inner()?),
        Head::Function(kind, _) => {
            let (parameters, result) = ty.signature();
            let word = match kind {
                CallKind::Pointer => "fn".to_owned(),
                kind => format!("dyn {kind:?}"),
            };
            let (parameters, result) = (list(items, parameters)?, self::ty(items, result)?);
            format!("{word}({parameters}) -> {result}")
        }
        Head::Data(..) if items.lang_of(ty) == Some(LangType::Str) => "str".to_owned(),
        // The last argument of the library's `Map` or `Set` tells the hashed one from the sorted one.
        Head::Data(_, name)
            if items.is_library_type(ty)
                && matches!(&**name, "Map" | "Set")
                && let Some((order, held)) = arguments.split_last() =>
        {
            let is_hashed = items.lang_of(order) == Some(LangType::Hashed);
            let kind = if is_hashed { "Hash" } else { "BTree" };
            let mut written = held.to_vec();
            let is_default = |hasher: &&Ty| items.lang_of(hasher) == Some(LangType::RandomState);
            written.extend(
                order
                    .arguments()
                    .iter()
                    .filter(|it| !is_default(it))
                    .cloned(),
            );
            applied(items, format!("std::collections::{kind}{name}"), &written)?
        }
        Head::Data(id, name) => applied(items, path(items, items[*id].module, name), arguments)?,
        Head::Parameter(..) => return Err("it is generic".to_owned()),
        Head::Variable(_) | Head::Error => {
            return Err("a type in its signature is not supported".to_owned());
        }
        Head::Dyn(..) | Head::Projection(..) | Head::Opaque(..) => {
            return Err(format!("it has `{ty}` in its signature"));
        }
    })
}
