//! The file's structs, any of which may be compared as an abstract type.

use super::usage::Usage;
use super::{Interface, Member, MemberKind};
use crate::entry;
use crate::resolve::{DataId, Items};

pub struct Struct {
    /// Its path from the root.
    pub name: String,
    /// The name and the type of each, in order.
    pub fields: Vec<(String, String)>,
    /// Whether some function makes one from other things.
    pub has_constructor: bool,
    /// Whether it is public, has a private field, and has a constructor.
    pub is_sealed: bool,
    is_public: bool,
    pub(super) id: DataId,
}

pub(super) fn all(items: &Items, usage: &Usage) -> Vec<Struct> {
    let mut structs = Vec::new();
    for id in items.data.own_positions().map(DataId) {
        let data = &items[id];
        if data.syntax.is_enum || !entry::is_open(items, data.module) {
            continue;
        }
        let mut path = items.module_path(data.module);
        path.push(data.syntax.ident.name.clone());
        let declared = &data.syntax.variants[0].fields;
        let fields = declared.iter().zip(&items.fields(id)[0]);
        structs.push(Struct {
            name: path.join("::"),
            fields: fields
                .map(|(it, ty)| (it.name.to_string(), ty.to_string()))
                .collect(),
            has_constructor: usage.has_constructor(id),
            is_sealed: usage.is_sealed(id),
            is_public: usage.is_public_type(id),
            id,
        });
    }
    structs
}

impl Struct {
    /// In any order.
    pub fn has_the_fields_of(&self, other: &Struct) -> bool {
        self.fields.len() == other.fields.len()
            && self.fields.iter().all(|it| other.fields.contains(it))
    }
}

impl Member {
    /// Whether it is the struct's declaration, or has the struct anywhere in its signature.
    pub fn mentions(&self, declared: &Struct) -> bool {
        self.types.contains(&declared.id)
    }

    /// The same, or it is an associated function or constant of the struct.
    pub fn belongs_to(&self, declared: &Struct) -> bool {
        let rest = self
            .name
            .trim_start_matches('<')
            .strip_prefix(&declared.name);
        self.mentions(declared) || rest.is_some_and(|it| it.starts_with([':', '<', ' ']))
    }
}

impl Interface {
    /// By its path, or by its last name if no other has that.
    pub fn named_struct(&self, name: &str) -> Option<&Struct> {
        if let Some(found) = self.structs.iter().find(|it| it.name == name) {
            return Some(found);
        }
        let ending = format!("::{name}");
        let mut found = self.structs.iter().filter(|it| it.name.ends_with(&ending));
        match (found.next(), found.next()) {
            (only, None) => only,
            _ => None,
        }
    }

    /// Whether a client of the struct may use this member, which belongs to it. A private struct's clients are in its
    /// own file, and use its methods that say `pub`, or all of them if none does.
    pub fn serves_clients_of(&self, declared: &Struct, member: &Member) -> bool {
        if member.is_offered || declared.is_public {
            return member.is_offered;
        }
        let prefix = format!("{}::", declared.name);
        let is_method = |it: &Member| it.name.starts_with(&prefix);
        match member.kind {
            MemberKind::Method | MemberKind::Destructor | MemberKind::Implied => {
                !member.is_provided
            }
            _ if !is_method(member) => false,
            _ => member.says_pub || !self.members.iter().any(|it| is_method(it) && it.says_pub),
        }
    }
}
