//! What is the same for all the entries of a file, so that a file with many costs no more for each.

use std::cell::{OnceCell, RefCell};
use std::rc::{Rc, Weak};

use syntax::{Expanded, ast};

use crate::resolve::{Items, ModuleId};
use crate::{Diagnostic, Edition, Interface};

thread_local! {
    static COLLECTED: RefCell<Vec<Rc<Collected>>> = const { RefCell::new(Vec::new()) };
}

/// A file's items before any is looked into. Each entry gets a copy.
pub(super) struct Collected {
    file: Weak<ast::File>,
    pub items: Items,
    pub root: ModuleId,
    /// With the items as reading it has left them.
    interface: OnceCell<Result<(Rc<Interface>, Items), Diagnostic>>,
}

impl Collected {
    /// It is remembered for about as long as the file lives.
    pub fn of(file: &Rc<ast::File>, edition: Edition) -> Rc<Collected> {
        COLLECTED.with_borrow_mut(|all| {
            all.retain(|it| it.file.strong_count() > 0);
            let weak = Rc::downgrade(file);
            let is_wanted =
                |it: &&Rc<Collected>| it.file.ptr_eq(&weak) && it.items.edition == edition;
            if let Some(known) = all.iter().find(is_wanted) {
                return known.clone();
            }
            let (items, root) = Items::collect(file, edition);
            let collected = Rc::new(Collected {
                file: weak,
                items,
                root,
                interface: OnceCell::new(),
            });
            all.push(collected.clone());
            collected
        })
    }

    /// `code` is the file's text.
    pub fn interface(&self, code: &Expanded) -> Result<&(Rc<Interface>, Items), Diagnostic> {
        let read = || {
            let (pieces, items) = (syntax::outline(code)?, self.items.clone());
            let has_unread_impls = items.unread_impls.is_some();
            let interface = Interface::new(&items, self.root, pieces, has_unread_impls);
            Ok((Rc::new(interface), items))
        };
        self.interface
            .get_or_init(read)
            .as_ref()
            .map_err(Clone::clone)
    }
}
