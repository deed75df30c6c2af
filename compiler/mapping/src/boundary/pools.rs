//! The entry wrapper's work on pools: it loads them into the stores, and writes them out again after the call.
//!
//! An entry keeps its index going in, so a link needs no change. Coming out, a cell that the function has made gets the
//! next free number when it is first reached. With two entries in the input, and a store that has grown to five:
//!
//! ```text
//! result: 4     store: [a -> 3, b, garbage, c, d -> 1]
//! result: 2     pool:  [a -> 3, b, d -> 1, c]
//! ```

use bils::helper::{Helper, SeqOp};
use bils::{BinaryOp, Binder, Expr, Name, StepKind, Type};
use front::LangType;
use front::ty::Ty;

use super::convert::Conversion;
use super::open_pool::{OpenPool, Renaming};
use super::shapes::sharing::is_bare;
use super::types::plain_type;
use crate::lower::{Lowering, StoreKind};
use crate::term::{self, apply, binary, binder, choose, equal, int, pack, part, var};
use crate::{Link, LinkKind, Pool, Shape, StdKind};

/// What the library has for a `Weak` of the caller's that leads nowhere.
const DANGLING: i8 = -2;

fn add(left: Expr, right: Expr) -> Expr {
    if left == int(0) {
        right
    } else {
        binary(BinaryOp::Add, left, right)
    }
}

fn less(left: Expr, right: Expr) -> Expr {
    binary(BinaryOp::Less, left, right)
}

impl Lowering<'_, '_> {
    pub(super) fn open_pools(&mut self, pools: &[Pool], types: &[Ty], inputs: &[Name]) {
        let mut first_counts = int(0);
        for ((pool, ty), input) in pools.iter().zip(types).zip(inputs) {
            let length = self.on_list(SeqOp::Len, &pool.entry(), vec![var(input)]);
            let length = self.named(&format!("{input}__length"), length);
            if let Some(most) = pool.most_entries {
                let fits = binary(BinaryOp::LessEqual, length.clone(), int(most));
                self.require(fits, "more shared values than the input can lead to");
            }
            let is_bare = is_bare(&self.context.layouts, ty, pool);
            self.pools.push(OpenPool {
                pool: pool.clone(),
                ty: ty.clone(),
                store: if is_bare {
                    self.cell_store(ty)
                } else {
                    StoreKind::Allocations(ty.clone())
                },
                input: var(input),
                length: length.clone(),
                first_counts: first_counts.clone(),
                renaming: None,
            });
            if !is_bare && pool.owner.is_some() {
                first_counts = add(first_counts, length);
            }
        }
    }

    fn on_list(&mut self, op: SeqOp, item: &Shape, operands: Vec<Expr>) -> Expr {
        self.context
            .call_for(Helper::Seq(op), plain_type(item), operands)
    }

    pub fn cell_store(&self, cell: &Ty) -> StoreKind {
        match self.context.layouts.lang(cell) {
            Some(LangType::Cell) => StoreKind::Cells(cell.inner().clone()),
            _ => StoreKind::RefCells(cell.inner().clone()),
        }
    }

    pub(super) fn load_pools(&mut self) {
        let (tables, bare): (Vec<_>, Vec<_>) = (self.pools.clone().into_iter())
            .partition(|open| matches!(open.store, StoreKind::Allocations(_)));
        for open in tables.iter().filter(|open| open.pool.owner.is_some()) {
            let types = [
                plain_type(&open.pool.entry()),
                Type::Tuple(vec![Type::Int; 2]),
            ];
            let counts = self.map_list(open.input.clone(), types, |_, entry| {
                if open.pool.is_counted {
                    pack(vec![part(entry.clone(), 1, 3), part(entry, 2, 3)])
                } else {
                    pack(vec![int(1), int(0)])
                }
            });
            self.change_store(&StoreKind::Counts, SeqOp::Append, vec![counts]);
        }
        for open in bare {
            let store = self.context.store(&open.store).clone();
            let types = [plain_type(&open.pool.target), store.entry];
            let entries = self.map_if_changed(open.input.clone(), types, |this, entry| {
                this.convert_contents(Conversion::INWARD, &open.pool.target, &open.ty, entry)
            });
            self.perform(term::assign(&store.name, entries));
        }
        for open in tables {
            let types = [plain_type(&open.pool.entry()), Type::Unit];
            let each = self.map_list(open.input.clone(), types, |this, entry| {
                let value = part(entry, 0, if open.pool.is_counted { 3 } else { 1 });
                let value = this.convert(Conversion::INWARD, &open.pool.target, &open.ty, value);
                let value = this.named("value", value);
                let index = this.in_store(&open.store, SeqOp::Len, Vec::new());
                let entry = pack(vec![value, add(open.first_counts.clone(), index)]);
                this.change_store(&open.store, SeqOp::Push, vec![entry]);
                term::unit()
            });
            self.step(StepKind::Let(Binder::Ignore, each));
        }
    }

    fn map_if_changed(
        &mut self,
        list: Expr,
        types: [Type; 2],
        change: impl Fn(&mut Self, Expr) -> Expr,
    ) -> Expr {
        if self.closed(|this| change(this, list.clone())) == list {
            list
        } else {
            self.map_list(list, types, change)
        }
    }

    /// Once the arguments have been counted: what has no strong handle would be gone.
    pub(super) fn require_owners(&mut self) {
        if !self.pools.iter().any(|open| open.pool.is_counted) {
            return;
        }
        let store = self.context.store(&StoreKind::Counts).clone();
        let counts = self.names.fresh("counts");
        let test = term::fun(binder(&counts), less(int(0), part(var(&counts), 0, 2)));
        let operands = vec![test, term::deref(&store.name)];
        let all = self
            .context
            .call_for(Helper::Seq(SeqOp::All), store.entry, operands);
        self.require(all, "a shared value that nothing owns");
    }

    pub(super) fn link_test(&mut self, link: Link, index: &Expr) -> Expr {
        let open = self.pools[link.pool].clone();
        let least = -i8::from(link.kind == LinkKind::Weak);
        let is_in_range = term::and(
            binary(BinaryOp::GreaterEqual, index.clone(), int(least)),
            less(index.clone(), open.length),
        );
        // What is lent may be a handle that an entry holds, as in `f(parent, &parent.child)`.
        let is_weak = |link: &Link| link.kind == LinkKind::Weak;
        let may_be_it = |part: &Shape| matches!(part, Shape::Link(held) if held.pool == link.pool && is_weak(held) == is_weak(&link));
        let may_be_held = self.pools.iter().any(|it| it.pool.target.any(&may_be_it));
        if !link.is_lent || !open.pool.is_counted || may_be_held {
            return is_in_range;
        }
        let entry = self.on_list(
            SeqOp::Get,
            &open.pool.entry(),
            vec![open.input, index.clone()],
        );
        let kept = part(entry, 1 + usize::from(link.kind == LinkKind::Weak), 3);
        let is_kept = term::or(less(index.clone(), int(0)), less(int(0), kept));
        term::and(is_in_range, is_kept)
    }

    pub(super) fn convert_cell(
        &mut self,
        conversion: Conversion,
        shape: &Shape,
        ty: &Ty,
        value: Expr,
    ) -> Expr {
        let store = self.cell_store(ty);
        if conversion.is_inward {
            let entry = self.convert_contents(conversion, shape, ty, value);
            return self.add_to_store(&store, entry);
        }
        let entry = self.in_store(&store, SeqOp::Get, vec![value]);
        self.convert_contents(conversion, shape, ty, entry)
    }

    /// Between a cell at the boundary and its entry in the store.
    fn convert_contents(
        &mut self,
        conversion: Conversion,
        cell: &Shape,
        ty: &Ty,
        value: Expr,
    ) -> Expr {
        let Shape::Std {
            kind, arguments, ..
        } = cell
        else {
            unreachable!("the shape is of a cell");
        };
        if *kind == StdKind::Cell {
            return self.convert(conversion, &arguments[0], ty.inner(), value);
        }
        let value = self.named("cell", value);
        let before = part(value.clone(), 0, 2);
        let after =
            self.closed(|this| this.convert(conversion, &arguments[0], ty.inner(), before.clone()));
        if after == before {
            value
        } else {
            pack(vec![after, part(value, 1, 2)])
        }
    }

    /// Whether a link is another value inside the function, or takes work on its way.
    pub(super) fn link_changes(&self, conversion: Conversion, link: Link) -> bool {
        let open = &self.pools[link.pool];
        if conversion.is_inward {
            let is_table = matches!(open.store, StoreKind::Allocations(_));
            open.pool.is_counted || is_table && link.kind == LinkKind::Ref
        } else {
            open.renaming.is_some()
        }
    }

    pub(super) fn convert_link(&mut self, conversion: Conversion, link: Link, index: Expr) -> Expr {
        let open = self.pools[link.pool].clone();
        let nowhere = less(index.clone(), int(0));
        if !conversion.is_inward {
            let renaming = open.renaming.as_ref().expect("the link changes");
            let number = apply(var(&renaming.number), index.clone());
            if link.kind != LinkKind::Weak {
                return number;
            }
            let is_gone = equal(part(self.counts_of(&open, index), 0, 2), int(0));
            return choose(term::or(nowhere, is_gone), int(-1), number);
        }
        if link.kind == LinkKind::Ref {
            return part(self.in_store(&open.store, SeqOp::Get, vec![index]), 0, 2);
        }
        let counted = self.closed(|this| {
            if !link.is_lent {
                let at = this.named("at", add(open.first_counts, index.clone()));
                let counts = this.in_store(&StoreKind::Counts, SeqOp::Get, vec![at.clone()]);
                let counts = this.named("counts", counts);
                let which = usize::from(link.kind == LinkKind::Weak);
                let more = add(part(counts.clone(), which, 2), int(1));
                let counts = term::with_part(counts, which, 2, more);
                this.change_store(&StoreKind::Counts, SeqOp::Set, vec![at, counts]);
            }
            index
        });
        match link.kind {
            LinkKind::Weak => choose(nowhere, int(DANGLING), counted),
            _ => counted,
        }
    }

    fn counts_of(&mut self, open: &OpenPool, index: Expr) -> Expr {
        let at = part(self.in_store(&open.store, SeqOp::Get, vec![index]), 1, 2);
        self.in_store(&StoreKind::Counts, SeqOp::Get, vec![at])
    }

    /// Whether the entry with this index in the store is one of which the caller has a handle.
    fn is_kept(&mut self, open: &OpenPool, index: &Expr) -> Expr {
        let is_given = less(index.clone(), open.length.clone());
        if !open.pool.is_counted {
            return is_given;
        }
        let has_handle = self.closed(|this| {
            let operands = vec![open.input.clone(), index.clone()];
            let entry = this.on_list(SeqOp::Get, &open.pool.entry(), operands);
            let entry = this.named("given", entry);
            less(int(0), add(part(entry.clone(), 1, 3), part(entry, 2, 3)))
        });
        term::and(is_given, has_handle)
    }

    /// After the call, and before anything goes out.
    pub(super) fn start_renaming(&mut self) {
        for (position, open) in self.pools.clone().into_iter().enumerate() {
            if !open.pool.is_counted && !self.context.store(&open.store).grows {
                continue;
            }
            let [number, reached, index, find, from, list, next, first, rest] = [
                "number", "reached", "index", "find", "from", "list", "next", "first", "rest",
            ]
            .map(|name| self.names.fresh(name));
            self.step(StepKind::Ref(reached.clone(), term::nil()));
            let operands = vec![term::deref(&reached), var(&index)];
            let longer = self
                .context
                .call_for(Helper::Seq(SeqOp::Push), Type::Int, operands);
            let note = StepKind::Do(term::assign(&reached, longer));
            let go_on = pack(vec![var(&rest), add(var(&next), int(1))]);
            let search = term::match_list(
                var(&list),
                Expr::block(vec![note.into()], var(&next)),
                binder(&first),
                binder(&rest),
                choose(
                    equal(var(&first), var(&index)),
                    var(&next),
                    apply(var(&find), go_on),
                ),
            );
            let unpacking = StepKind::LetTuple(vec![binder(&list), binder(&next)], var(&from));
            let search = Expr::block(vec![unpacking.into()], search);
            let start = pack(vec![term::deref(&reached), open.length.clone()]);
            let new = Expr::block(
                vec![term::let_fun(&find, true, binder(&from), search)],
                apply(var(&find), start),
            );
            let body = choose(self.is_kept(&open, &var(&index)), var(&index), new);
            self.step(term::let_fun(&number, false, binder(&index), body));
            self.pools[position].renaming = Some(Renaming { number, reached });
        }
    }

    /// The final list of each pool. All else must have gone out before, since that may reach new entries.
    pub(super) fn write_out_pools(&mut self) -> Vec<Expr> {
        let pools = self.pools.clone();
        let mut lists = Vec::new();
        if pools.iter().all(|open| open.renaming.is_none()) {
            for open in &pools {
                let store = self.context.store(&open.store).clone();
                let entries = self.named("entries", term::deref(&store.name));
                let types = [store.entry, plain_type(&open.pool.target)];
                lists.push(
                    self.map_if_changed(entries, types, |this, entry| this.target_of(open, entry)),
                );
            }
            return lists;
        }
        let again = self.names.fresh("write_out");
        let mut body = term::unit();
        for open in pools.iter().rev() {
            let (list, entry) = (self.names.fresh("pool"), open.pool.entry());
            self.step(StepKind::Ref(list.clone(), term::nil()));
            let written = self.on_list(SeqOp::Len, &entry, vec![term::deref(&list)]);
            let mut wanted = open.length.clone();
            if let Some(Renaming { reached, .. }) = &open.renaming {
                let operands = vec![term::deref(reached)];
                let count = self
                    .context
                    .call_for(Helper::Seq(SeqOp::Len), Type::Int, operands);
                wanted = add(wanted, count);
            }
            let next = self.closed(|this| {
                let number = this.named("number", written.clone());
                let value = this.final_entry(open, &number);
                let value = this.named("entry", value);
                let longer = this.on_list(SeqOp::Push, &entry, vec![term::deref(&list), value]);
                this.perform(term::assign(&list, longer));
                apply(var(&again), term::unit())
            });
            body = choose(less(written, wanted), next, body);
            lists.insert(0, term::deref(&list));
        }
        self.step(term::let_fun(&again, true, Binder::Unit, body));
        self.perform(apply(var(&again), term::unit()));
        lists
    }

    /// An entry of the store, as the pool has its value.
    fn target_of(&mut self, open: &OpenPool, entry: Expr) -> Expr {
        let (outward, target) = (Conversion::default(), &open.pool.target);
        match open.store {
            StoreKind::Allocations(_) => self.convert(outward, target, &open.ty, part(entry, 0, 2)),
            _ => self.convert_contents(outward, target, &open.ty, entry),
        }
    }

    /// The entry that has this number in the result.
    fn final_entry(&mut self, open: &OpenPool, number: &Expr) -> Expr {
        let is_given = less(number.clone(), open.length.clone());
        let mut index = number.clone();
        if let Some(Renaming { reached, .. }) = &open.renaming {
            let position = binary(BinaryOp::Subtract, number.clone(), open.length.clone());
            let operands = vec![term::deref(reached), position];
            let new = self
                .context
                .call_for(Helper::Seq(SeqOp::Get), Type::Int, operands);
            index = self.named("index", choose(is_given.clone(), index, new));
        }
        let value = self.closed(|this| {
            let entry = this.in_store(&open.store, SeqOp::Get, vec![index.clone()]);
            this.target_of(open, entry)
        });
        if !open.pool.is_counted {
            return value;
        }
        let counts = self.counts_of(open, index);
        let counts = self.named("counts", counts);
        let [strong, weak] = [0, 1].map(|which| part(counts.clone(), which, 2));
        let is_known = term::or(term::not(is_given), self.is_kept(open, number));
        choose(
            term::and(less(int(0), strong.clone()), is_known),
            pack(vec![value, strong, weak]),
            term::filler(&plain_type(&open.pool.entry())),
        )
    }
}
