//! Applies the edits of all units, and writes the text with its map.
//!
//! The tokens on one line of the text all come from one line of a file, so a line that rustc reports for it
//! leads back too.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::hygiene::BindingId;
use super::source_map::Run;
use super::token::{Context, Kind};
use super::{Edit, Expanded, Expander, Hints, Origin, SourceMap, Unit, UnitId};
use crate::limits::SOURCE_BYTES;
use crate::{FileId, Name, Span};

struct Writer<'a> {
    expander: &'a Expander<'a>,
    /// By binding.
    fresh_names: Vec<Option<String>>,
    kept_macros: BTreeSet<Name>,
    text: String,
    runs: Vec<Run>,
    /// A place on the line of a file that the text's last line comes from, once that has a token.
    line: Option<Span>,
    hints: Hints,
}

impl Expander<'_> {
    pub(super) fn finish(mut self) -> Expanded {
        for unit in &mut self.units {
            unit.edits
                .sort_by_key(|(range, _)| (range.start, range.end));
        }
        let mut writer = Writer {
            expander: &self,
            fresh_names: self.fresh_names(),
            kept_macros: self.kept_macros(),
            text: String::new(),
            runs: Vec::new(),
            line: None,
            hints: Hints::default(),
        };
        writer.unit(UnitId::default());
        let Writer {
            text, runs, hints, ..
        } = writer;
        let is_changed = *text != *self.files[FileId::ROOT].text;
        let mut map = SourceMap::of(self.files.into_list());
        if is_changed {
            map.runs = runs;
        }
        Expanded {
            text: text.into(),
            map,
            macros: self.macros.iter().map(|it| it.name.clone()).collect(),
            hints: hints.into(),
            dependencies: self.build.dependencies.to_vec(),
            ..self.result
        }
    }

    fn fresh_names(&self) -> Vec<Option<String>> {
        let mut is_taken: HashMap<String, bool> = HashMap::new();
        let mut counts: HashMap<(usize, &Name), usize> = HashMap::new();
        let mut names = Vec::new();
        for binding in &self.scopes.bindings {
            let name = &binding.name;
            if !binding.needs_fresh_name || self.modules.may_be_constant(name) {
                names.push(None);
                continue;
            }
            let count = counts.entry((binding.function, name)).or_default();
            names.push(Some(loop {
                *count += 1;
                let fresh = format!("{name}_{count}");
                let known = is_taken.entry(fresh.clone());
                if !*known.or_insert_with(|| self.files.any_contains(&fresh)) {
                    break fresh;
                }
            }));
        }
        names
    }

    /// The names of the macros that other crates, or the calls that stay, may use.
    fn kept_macros(&self) -> BTreeSet<Name> {
        let mut kept = self.unread_words.clone();
        let mut rest: Vec<_> = self.macros.iter().collect();
        loop {
            let (used, others): (Vec<_>, Vec<_>) =
                rest.into_iter().partition(|it| kept.contains(&it.name));
            if used.is_empty() {
                return kept;
            }
            let words = used
                .into_iter()
                .flat_map(|it| &it.tokens)
                .filter(|it| it.kind == Kind::Word);
            kept.extend(words.map(|word| word.text.clone()));
            rest = others;
        }
    }
}

impl Writer<'_> {
    fn unit(&mut self, id: UnitId) {
        let unit = &self.expander.units[id.0];
        let mut copied = 0;
        for (range, edit) in &unit.edits {
            // The reader refuses a text that is this long.
            if self.text.len() > SOURCE_BYTES {
                return;
            }
            if self.changes(edit) && range.start >= copied {
                self.copy(unit, copied..range.start);
                self.edit(unit, range, edit);
                copied = range.end;
            }
        }
        self.copy(unit, copied..unit.text.len());
    }

    fn fresh_name(&self, binding: BindingId) -> Option<&str> {
        self.fresh_names[binding.0].as_deref()
    }

    fn changes(&self, edit: &Edit) -> bool {
        match edit {
            Edit::Name(binding) => self.expander.scopes.bindings[binding.0].needs_fresh_name,
            Edit::Shorthand(binding) => self.fresh_name(*binding).is_some(),
            Edit::Format(_, captured) => captured
                .iter()
                .any(|(_, it)| self.fresh_name(*it).is_some()),
            Edit::Definition(it) => !it.is_exported && !self.kept_macros.contains(&it.name),
            _ => true,
        }
    }

    fn edit(&mut self, unit: &Unit, range: &Range<usize>, edit: &Edit) {
        let (source, in_macro) = source_of(unit, range);
        let text = match edit {
            Edit::Text(text) => text.clone(),
            Edit::Supplied(text, cause) => {
                self.text.push('\n');
                return self.write(text, *cause, false, None);
            }
            Edit::Unit(before, inner, after) => {
                self.write(before, source, false, None);
                self.unit(*inner);
                return self.write(after, source, false, None);
            }
            Edit::Name(binding) => match self.fresh_name(*binding) {
                Some(fresh) => fresh.to_owned(),
                None => {
                    self.copy(unit, range.clone());
                    self.hints
                        .constants
                        .insert((self.text.len() - range.len()) as u32);
                    return;
                }
            },
            Edit::Shorthand(binding) => {
                format!("r#{}: ", self.expander.scopes.bindings[binding.0].name)
            }
            Edit::Format(value, captured) => {
                let mut value = value.clone();
                for (place, binding) in captured.iter().rev() {
                    if let Some(fresh) = self.fresh_name(*binding) {
                        value.replace_range(place.clone(), fresh);
                    }
                }
                proc_macro2::Literal::string(&value).to_string()
            }
            Edit::Definition(_) => String::new(),
            Edit::Failure(error) => {
                self.start_line_of(source);
                self.hints
                    .failures
                    .insert(self.text.len() as u32, error.clone());
                String::new()
            }
        };
        self.write(&text, source, false, in_macro);
    }

    fn copy(&mut self, unit: &Unit, range: Range<usize>) {
        let offsets = match &unit.origin {
            Origin::File(file) => {
                let source = Span::of(*file, range.clone());
                return self.write(&unit.text[range], source, true, None);
            }
            Origin::Expansion { offsets, .. } => offsets,
        };
        let mut start = range.start;
        while start < range.end {
            let next = offsets.get(offsets.partition_point(|offset| *offset <= start));
            let end = next.map_or(range.end, |next| range.end.min(*next));
            let (source, in_macro) = source_of(unit, &(start..end));
            self.write(&unit.text[start..end], source, false, in_macro);
            start = end;
        }
    }

    fn write(&mut self, text: &str, source: Span, is_copy: bool, in_macro: Option<Span>) {
        let (first_line, last_line) = (text.split('\n').next(), text.rsplit('\n').next());
        let has_token = |line: Option<&str>| line.is_some_and(|it| !it.trim().is_empty());
        if has_token(first_line) {
            self.start_line_of(source);
        }
        // Words that an edit brings together stay apart.
        let is_word = |it: char| it.is_alphanumeric() || it == '_';
        if self.text.ends_with(is_word) && text.starts_with(is_word) {
            self.text.push(' ');
        }
        // Blanks belong to the token before them.
        if is_copy && !text.is_empty() || !text.trim().is_empty() {
            self.runs.push(Run {
                start: self.text.len() as u32,
                source,
                is_copy,
                in_macro,
            });
        }
        self.text += text;
        if text.contains('\n') {
            let start = if is_copy { source.end } else { source.start };
            self.line = has_token(last_line).then_some(Span { start, ..source });
        }
    }

    /// Breaks the line, unless it comes from the same one as this place.
    fn start_line_of(&mut self, place: Span) {
        if let Some(line) = self.line {
            let between =
                line.start.min(place.start) as usize..line.start.max(place.start) as usize;
            let is_same = line.file == place.file
                && !self.expander.files[place.file].text[between].contains('\n');
            if !is_same {
                self.text.push('\n');
            }
        }
        self.line = Some(place);
    }
}

/// Where the user sees a range that starts at a token, and where a macro's body has that token.
fn source_of(unit: &Unit, range: &Range<usize>) -> (Span, Option<Span>) {
    match &unit.origin {
        Origin::File(file) => (Span::of(*file, range.clone()), None),
        Origin::Expansion {
            call,
            tokens,
            offsets,
        } => {
            let index = offsets
                .partition_point(|offset| *offset <= range.start)
                .max(1)
                - 1;
            match tokens.get(index) {
                Some(token) if token.context == Context::ROOT => (token.written, None),
                token => (*call, token.map(|token| token.written)),
            }
        }
    }
}
