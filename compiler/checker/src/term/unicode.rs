//! Unicode's tables. Only an entry at a known code point is known.

use bils::helper::Table;

use super::{Range, Sort, Term, Terms, ZERO};

impl Terms {
    pub fn unicode(&mut self, table: Table, code: Term) -> Term {
        let entry = match self.value(code) {
            Some(code) => self.int(table.apply(code)),
            None => {
                let unknown = self.unicode_table(table);
                self.entry(unknown, code)
            }
        };
        if table.is_test() {
            self.differ(entry, ZERO)
        } else {
            entry
        }
    }

    fn unicode_table(&mut self, table: Table) -> Term {
        if let Some(known) = self.unicode_tables.get(&table) {
            return *known;
        }
        let greatest = if table.is_test() { 1 } else { char::MAX as u32 };
        let unknown = self.variable(Sort::Int, Range::new(0, greatest));
        self.unicode_tables.insert(table, unknown);
        unknown
    }
}
