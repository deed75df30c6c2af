//! Text to syntax: the guards on its size and shape, syn, and the conversion to our own tree.

mod assumption;
mod attributes;
mod expressions;
mod format;
mod functions;
mod guard;
mod items;
mod macros;
mod outline;
mod patterns;
mod survey;
mod types;
mod unread;

use std::rc::Rc;

use proc_macro2::TokenStream;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};

pub use self::assumption::{Assumption, parse_assumption};
pub use self::outline::{Piece, PieceKind};
use crate::FileId;
use crate::{Diagnostic, Name, Span, ast};

/// syn's tree for a file, as text.
pub fn syntax_tree(text: &str) -> Result<String, Vec<Diagnostic>> {
    Reader::default()
        .file(text, |_, input| {
            Ok(format!("{:#?}\n", input.parse::<syn::File>()?))
        })
        .map_err(|error| vec![error])
}

pub fn parse(text: &str) -> Result<ast::File, Diagnostic> {
    Reader::default().file(text, Reader::root)
}

pub fn outline(text: &str) -> Result<Vec<Piece>, Diagnostic> {
    Reader::default().file(text, Reader::outline)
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
    /// The text that a plain build leaves out.
    absent: Vec<Span>,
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
        let tokens: TokenStream = text
            .parse()
            .map_err(|error| self.explain_lex_error(text, &error))?;
        self.check_depth(tokens.clone())?;
        self.survey = self.survey(tokens.clone());
        (|input: ParseStream| read(self, input))
            .parse2(tokens)
            .map_err(|error| {
                let end = self.offset + text.trim_end().len() as u32;
                self.syntax_error(
                    &error,
                    Span {
                        start: end,
                        end,
                        file: self.file,
                    },
                )
            })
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
