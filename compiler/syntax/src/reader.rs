//! Text to syntax: the guards on its size and shape, syn, and the conversion to our own tree.

mod assumption;
mod attributes;
mod blocks;
mod expressions;
mod format;
mod functions;
mod guard;
mod items;
mod macros;
mod outline;
mod patterns;
mod survey;
mod thread_locals;
mod types;
mod unread;

use std::rc::Rc;

use proc_macro2::TokenStream;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};

pub use self::assumption::{Assumption, parse_assumption};
pub(crate) use self::attributes::visibility;
pub(crate) use self::items::attributes as attributes_of;
pub(crate) use self::macros::{EXPANDED, assert_matches_arguments};
pub(crate) use self::outline::without_docs;
pub use self::outline::{Piece, PieceKind};
pub(crate) use self::thread_locals::{THREAD_LOCAL, thread_locals};
use crate::expand::Hints;
use crate::{Diagnostic, Expanded, FileId, Name, Span, ast};

/// syn's tree for a file, as text.
pub fn syntax_tree(text: &str) -> Result<String, Vec<Diagnostic>> {
    Reader::default()
        .file(text, |_, input| {
            Ok(format!("{:#?}\n", input.parse::<syn::File>()?))
        })
        .map_err(|error| vec![error])
}

pub(crate) fn parse(expanded: &Expanded) -> Result<ast::File, Diagnostic> {
    let mut file = Reader::of(expanded).file(&expanded.text, Reader::root)?;
    file.dependencies.clone_from(&expanded.dependencies);
    file.macros.clone_from(&expanded.macros);
    Ok(file)
}

pub fn outline(expanded: &Expanded) -> Result<Vec<Piece>, Diagnostic> {
    Reader::of(expanded).file(&expanded.text, Reader::outline)
}

/// Gives a text to syn if it passes the guards. The spans of the result stay valid.
pub(crate) fn parse_with<T>(
    text: &str,
    file: FileId,
    parser: impl FnOnce(ParseStream) -> syn::Result<T>,
) -> Result<T, Diagnostic> {
    let reader = Reader {
        file,
        ..Reader::default()
    };
    guard::check_size(text)?;
    let result = parser.parse2(reader.lex(text)?);
    result.map_err(|error| reader.syntax_error(&error, reader.end_of(text)))
}

/// Whether syn can be given the text without running out of stack.
pub fn passes_guards(text: &str) -> bool {
    parse_with(text, FileId::ROOT, |input| input.parse::<TokenStream>()).is_ok()
}

/// With blanks in place of what is not Rust, so that every offset is as it was.
pub fn without_preamble(text: &str) -> String {
    let length = preamble_length(text);
    " ".repeat(length) + &text[length..]
}

/// Its spans start at `offset`, and its functions are left unread.
pub fn parse_library(text: &str, offset: u32) -> Result<ast::File, Diagnostic> {
    Reader {
        file: FileId::LIBRARY,
        offset,
        unread: Some(text.into()),
        ..Reader::default()
    }
    .file(text, Reader::root)
}

pub(crate) fn library_function(
    text: &str,
    offset: u32,
    visibility: ast::Visibility,
) -> ast::Function {
    let function: syn::TraitItemFn =
        syn::parse_str(text).expect("the build has parsed the library");
    let mut reader = Reader {
        file: FileId::LIBRARY,
        offset,
        ..Reader::default()
    };
    reader.function(
        functions::Header::plain(visibility, None),
        &function.sig,
        function.default.as_ref(),
    )
}

/// The length of the byte-order mark and the shebang line, which are not Rust.
fn preamble_length(text: &str) -> usize {
    let rest = text.strip_prefix('\u{feff}').unwrap_or(text);
    let is_shebang = rest
        .strip_prefix("#!")
        .is_some_and(|after| !after.trim_start().starts_with('['));
    let shebang = if is_shebang {
        rest.find('\n').unwrap_or(rest.len())
    } else {
        0
    };
    text.len() - rest.len() + shebang
}

/// Converts syn's tree to ours.
#[derive(Default)]
struct Reader {
    file: FileId,
    offset: u32,
    survey: survey::Survey,
    /// What is learnt of the whole file on the way.
    result: ast::File,
    hints: Rc<Hints>,
    /// How many `let`s have the current expression in their value.
    open_lets: usize,
    /// Where the `impl` of each block that is in the tree starts.
    impls: Vec<u32>,

    function: FunctionState,
    /// The file's text, if its functions are to be left unread.
    unread: Option<Rc<str>>,
}

/// What is gathered while one function is read.
#[derive(Default)]
struct FunctionState {
    generics: ast::Generics,
    opaques: Vec<Vec<ast::Path>>,
    impl_trait: ImplTrait,
    scopes: Vec<(Option<usize>, Vec<ast::Item>)>,
    scope: Option<usize>,
    /// Whether a function is being read. Elsewhere the items of a block have nowhere to go.
    is_open: bool,
}

/// What `impl Trait` means where it stands.
#[derive(Clone, Copy, Default)]
enum ImplTrait {
    #[default]
    Refused,
    Parameter,
    Result,
}

impl Reader {
    fn of(expanded: &Expanded) -> Reader {
        Reader {
            file: expanded.map.text_id(),
            hints: expanded.hints.clone(),
            ..Reader::default()
        }
    }

    fn file<T>(
        &mut self,
        text: &str,
        read: impl FnOnce(&mut Reader, ParseStream) -> syn::Result<T>,
    ) -> Result<T, Diagnostic> {
        guard::check_size(text)?;
        let preamble = preamble_length(text);
        self.offset += preamble as u32;
        let result = self.tokens(&text[preamble..], read);
        // proc-macro2 keeps every text that it has read until it is told to let go.
        proc_macro2::extra::invalidate_current_thread_spans();
        result
    }

    fn tokens<T>(
        &mut self,
        text: &str,
        read: impl FnOnce(&mut Reader, ParseStream) -> syn::Result<T>,
    ) -> Result<T, Diagnostic> {
        let tokens = self.lex(text)?;
        self.survey = self.survey(tokens.clone());
        (|input: ParseStream| read(self, input))
            .parse2(tokens)
            .map_err(|error| self.syntax_error(&error, self.end_of(text)))
    }

    fn lex(&self, text: &str) -> Result<TokenStream, Diagnostic> {
        let tokens: TokenStream = text
            .parse()
            .map_err(|error| self.explain_lex_error(text, &error))?;
        self.check_depth(tokens.clone())?;
        Ok(tokens)
    }

    fn end_of(&self, text: &str) -> Span {
        let end = self.offset as usize + text.trim_end().len();
        Span::of(self.file, end..end)
    }

    fn root(&mut self, input: ParseStream) -> syn::Result<ast::File> {
        self.crate_attributes(&input.call(syn::Attribute::parse_inner)?)?;
        let mut items = Vec::new();

        // syn's tree is large, so only one item of it is held at a time.
        while !input.is_empty() {
            self.item(&input.parse()?, &mut items);
        }
        self.find_unread_impls();
        Ok(ast::File {
            items,
            only_2021: self.survey.only_2021.take(),
            ..std::mem::take(&mut self.result)
        })
    }

    /// syn gives no place for an input that ends too soon.
    fn syntax_error(&self, error: &syn::Error, end: Span) -> Diagnostic {
        let span = if error.span().byte_range().end == 0 {
            end
        } else {
            self.span(error.span())
        };
        Diagnostic::new(span, error.to_string())
    }

    fn span(&self, span: proc_macro2::Span) -> Span {
        let range = span.byte_range();
        Span {
            start: self.offset + range.start as u32,
            end: self.offset + range.end as u32,
            file: self.file,
        }
    }

    /// Slow, since it prints the node. It is for errors and small nodes.
    fn span_of(&self, node: &impl syn::spanned::Spanned) -> Span {
        self.span(node.span())
    }

    fn ident(&self, ident: &syn::Ident) -> ast::Ident {
        let name = ident.to_string();
        let name = if name.starts_with("r#") {
            ident.unraw().to_string()
        } else {
            name
        };
        ast::Ident {
            name: name.into(),
            span: self.span(ident.span()),
        }
    }

    fn member(&self, member: &syn::Member) -> ast::Ident {
        match member {
            syn::Member::Named(ident) => self.ident(ident),
            syn::Member::Unnamed(index) => ast::Ident {
                name: index.index.to_string().into(),
                span: self.span(index.span),
            },
        }
    }
}

fn label_name(lifetime: &syn::Lifetime) -> Name {
    Rc::from(lifetime.ident.to_string())
}

impl Expanded {
    pub fn tree(&self) -> Result<Rc<ast::File>, Diagnostic> {
        let tree = self.tree.get_or_init(|| parse(self).map(Rc::new));
        tree.clone()
    }

    /// Whether a function of the root takes `self`, though it is in no `impl`.
    pub fn has_bare_method(&self) -> bool {
        let is_method =
            |item: &ast::Item| matches!(&item.kind, ast::ItemKind::Function(it) if it.has_self);
        self.tree()
            .is_ok_and(|tree| tree.items.iter().any(is_method))
    }
}
