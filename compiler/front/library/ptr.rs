//! Raw pointers: `*const T` is a `ConstPointer<T>`, and `*mut T` a `MutPointer<T>`.

use crate::cell;
use crate::cmp::Ordering;
use crate::ffi::given::set_aside;
use crate::ffi::memory::{self, Address, Kind, TOKENS, block, place};
use crate::ffi::unaligned;
use crate::ffi::words::{load_slice, store, store_slice};
use crate::hash::{Hash, Hasher};
use crate::intrinsics::{
    alloc, is_cell, forgotten, retype, size_of, undefined, unspecified,
};
use crate::slice::Span;

pub struct ConstPointer<T>(pub(crate) Address);
pub struct MutPointer<T>(pub(crate) Address);

pub fn null<T>() -> ConstPointer<T> {
    ConstPointer(Address {
        block: 0,
        offset: 0,
    })
}
pub fn null_mut<T>() -> MutPointer<T> {
    null().cast_mut()
}
pub fn from_ref<T>(value: &T) -> ConstPointer<T> {
    if is_cell::<T>() {
        token(OF_CELL, cell::number(value))
    } else {
        ConstPointer(memory::of_shared(
            store(Vec::new(), 0, value),
            size_of::<T>(),
        ))
    }
}
/// The compiler calls this in place of `from_ref` where the addresses of two cells are taken and compared at once.
pub(crate) fn of_live_cell<T>(value: &T) -> ConstPointer<T> {
    token(OF_LIVE_CELL, cell::number(value))
}
/// `allocated` is how many `Rc`s have been made so far.
pub(crate) fn of_allocation<T>(identity: usize, allocated: usize) -> ConstPointer<T> {
    token(OF_ALLOCATION + allocated, identity)
}

// The kinds of token.
/// The cell may have moved or gone since.
const OF_CELL: usize = 0;
const OF_LIVE_CELL: usize = 1;
const OF_ALLOCATION: usize = 2;

/// A pointer that can be compared, and not followed.
fn token<T>(kind: usize, number: usize) -> ConstPointer<T> {
    ConstPointer(Address {
        block: TOKENS + kind,
        offset: number,
    })
}
pub fn eq<T>(a: ConstPointer<T>, b: ConstPointer<T>) -> bool {
    a == b
}
pub fn from_mut<T>(place: &mut T) -> MutPointer<T> {
    MutPointer(memory::of_place(place))
}
pub unsafe fn drop_in_place<T>(pointer: MutPointer<T>) {
    if crate::intrinsics::needs_drop::<T>() {
        crate::mem::drop_in_place(place::<T>(pointer.0, 0));
    }
}
pub unsafe fn read<T>(pointer: ConstPointer<T>) -> T {
    pointer.read()
}
pub unsafe fn write<T>(pointer: MutPointer<T>, value: T) {
    pointer.write(value);
}
pub unsafe fn read_unaligned<T>(pointer: ConstPointer<T>) -> T {
    pointer.read_unaligned()
}
pub unsafe fn write_unaligned<T>(pointer: MutPointer<T>, value: T) {
    pointer.write_unaligned(value);
}
pub unsafe fn copy<T>(source: ConstPointer<T>, target: MutPointer<T>, count: usize) {
    if count > 0 {
        let items = *from_raw_parts(source, count);
        *from_raw_parts_mut(target, count) = items;
    }
}
pub unsafe fn copy_nonoverlapping<T>(source: ConstPointer<T>, target: MutPointer<T>, count: usize) {
    let distance = source.0.offset.abs_diff(target.0.offset);
    if source.0.block == target.0.block && distance < count.saturating_mul(size_of::<T>()) {
        undefined("`copy_nonoverlapping` of memory that overlaps");
    }
    copy(source, target, count);
}

/// `&raw mut (*pointer).field`
pub(crate) fn within(address: Address, offset: usize) -> Address {
    moved(address, offset as i128)
}

/// A list with no `length` is the whole of its block.
fn count<T>(start: Address, length: Option<usize>) -> usize {
    length.unwrap_or_else(|| block(start.block).size / size_of::<T>())
}
pub(crate) fn element<T>(start: Address, length: Option<usize>, index: usize) -> Address {
    assert!(index < count::<T>(start, length), "index out of bounds");
    within(start, index * size_of::<T>())
}
pub(crate) fn elements<T, R: Span>(start: Address, length: Option<usize>, range: R) -> Address {
    let length = count::<T>(start, length);
    let (first, end) = range.ends(length);
    assert!(first <= end && end <= length, "range out of bounds");
    within(start, first * size_of::<T>())
}

pub(crate) fn of_items<T>(items: &[T]) -> ConstPointer<T> {
    items.as_ptr()
}
pub(crate) fn of_items_mut<T>(items: &mut [T]) -> MutPointer<T> {
    items.as_mut_ptr()
}

fn moved(address: Address, distance: i128) -> Address {
    let offset = address.offset as i128 + distance;
    if distance != 0
        && (address.block == 0 || offset < 0 || offset > block(address.block).size as i128)
    {
        set_aside();
        undefined("pointer arithmetic that leaves its allocation");
    }
    Address {
        offset: offset as usize,
        ..address
    }
}

/// Two blocks may overlap, or one may end where the other starts.
fn are_same(a: Address, b: Address) -> bool {
    if a.block == 0 || b.block == 0 {
        return a == b;
    }
    if memory::is_token(a.block) || memory::is_token(b.block) {
        return are_same_tokens(a, b);
    }
    if a.block == b.block {
        return a == b;
    }
    let is_apart = |address: Address| block(address.block).kind == Kind::Lasting;
    !is_apart(a)
        && !is_apart(b)
        && forgotten("whether pointers made from two references are equal")
}

/// `number as *const T`, which may be compared and not followed.
pub(crate) fn at_number<T>(number: usize) -> ConstPointer<T> {
    if number == 0 {
        return null();
    }
    ConstPointer(memory::add_block(Kind::Numbered, usize::MAX, || Vec::new(), |_| {}))
}

/// `pointer as usize`
pub(crate) fn number(address: Address) -> usize {
    if address.block != 0 {
        unspecified("the number that an address is");
        return address.offset + 1;
    }
    address.offset
}

/// Only addresses in one block have a known order.
fn order(a: Address, b: Address) -> Ordering {
    if a.block == b.block && !memory::is_token(a.block) {
        Ord::cmp(&a.offset, &b.offset)
    } else if are_same(a, b) {
        Ordering::Equal
    } else if forgotten("the order of two addresses") {
        Ordering::Less
    } else {
        Ordering::Greater
    }
}

/// A new `Rc` may get the address of one that was freed. It has not if each was there when the other's was taken.
fn are_same_tokens(a: Address, b: Address) -> bool {
    let first = TOKENS + OF_ALLOCATION;
    if a.block >= first && b.block >= first {
        let have_met = a.offset < b.block - first && b.offset < a.block - first;
        a.offset == b.offset || !have_met && forgotten("whether an `Rc` has the address of an earlier one")
    } else if a.block == TOKENS + OF_LIVE_CELL {
        a == b
    } else {
        forgotten("whether pointers made from two references are equal")
    }
}

impl<T> ConstPointer<T> {
    pub fn addr(self) -> usize {
        number(self.0)
    }
    pub fn is_null(self) -> bool {
        self.0.block == 0
    }
    pub fn cast<U>(self) -> ConstPointer<U> {
        ConstPointer(self.0)
    }
    pub unsafe fn offset(self, count: isize) -> Self {
        ConstPointer(moved(self.0, count as i128 * size_of::<T>() as i128))
    }
    pub unsafe fn add(self, count: usize) -> Self {
        ConstPointer(moved(self.0, count as i128 * size_of::<T>() as i128))
    }
    pub unsafe fn sub(self, count: usize) -> Self {
        ConstPointer(moved(self.0, -(count as i128) * size_of::<T>() as i128))
    }
    pub unsafe fn read(self) -> T {
        *place(self.0, 0)
    }
    pub unsafe fn read_unaligned(self) -> T {
        unaligned::read(self.0)
    }
    pub unsafe fn as_ref(self) -> Option<&T> {
        if self.is_null() {
            None
        } else {
            Some(&self.read())
        }
    }
    pub fn cast_mut(self) -> MutPointer<T> {
        MutPointer(self.0)
    }
}
impl<T> Copy for ConstPointer<T> {}
impl<T> Clone for ConstPointer<T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Hash for ConstPointer<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        unspecified("the number that an address is");
    }
}
impl<T> PartialOrd for ConstPointer<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(order(self.0, other.0))
    }
}
impl<T> Ord for ConstPointer<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        order(self.0, other.0)
    }
}
impl<T> Eq for ConstPointer<T> {}
impl<T> PartialEq for ConstPointer<T> {
    fn eq(&self, other: &Self) -> bool {
        are_same(self.0, other.0)
    }
}

impl<T> MutPointer<T> {
    pub fn addr(self) -> usize {
        number(self.0)
    }
    pub fn is_null(self) -> bool {
        self.0.block == 0
    }
    pub fn cast<U>(self) -> MutPointer<U> {
        MutPointer(self.0)
    }
    pub unsafe fn offset(self, count: isize) -> Self {
        MutPointer(moved(self.0, count as i128 * size_of::<T>() as i128))
    }
    pub unsafe fn add(self, count: usize) -> Self {
        MutPointer(moved(self.0, count as i128 * size_of::<T>() as i128))
    }
    pub unsafe fn sub(self, count: usize) -> Self {
        MutPointer(moved(self.0, -(count as i128) * size_of::<T>() as i128))
    }
    pub unsafe fn read(self) -> T {
        *place(self.0, 0)
    }
    pub unsafe fn read_unaligned(self) -> T {
        unaligned::read(self.0)
    }
    pub unsafe fn as_ref(self) -> Option<&T> {
        if self.is_null() {
            None
        } else {
            Some(&self.read())
        }
    }
    pub fn cast_const(self) -> ConstPointer<T> {
        ConstPointer(self.0)
    }
    pub unsafe fn write(self, value: T) {
        *place(self.0, 0) = value;
    }
    pub unsafe fn write_unaligned(self, value: T) {
        unaligned::write(self.0, value);
    }
    pub unsafe fn as_mut(self) -> Option<&mut T> {
        if self.is_null() {
            None
        } else {
            Some(place(self.0, 0))
        }
    }
}
impl<T> Copy for MutPointer<T> {}
impl<T> Clone for MutPointer<T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> PartialOrd for MutPointer<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(order(self.0, other.0))
    }
}
impl<T> Ord for MutPointer<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        order(self.0, other.0)
    }
}
impl<T> Eq for MutPointer<T> {}
impl<T> PartialEq for MutPointer<T> {
    fn eq(&self, other: &Self) -> bool {
        are_same(self.0, other.0)
    }
}

impl<T> [T] {
    pub fn as_ptr(&self) -> ConstPointer<T> {
        ConstPointer(memory::of_shared(
            store_slice(Vec::new(), 0, self),
            self.len() * size_of::<T>(),
        ))
    }
    pub fn as_mut_ptr(&mut self) -> MutPointer<T> {
        MutPointer(memory::of_slice(self))
    }
}
impl str {
    pub fn as_ptr(&self) -> ConstPointer<u8> {
        self.as_bytes().as_ptr()
    }
}

impl<T> Vec<T> {
    pub fn as_ptr(&self) -> ConstPointer<T> {
        self.items.as_ptr()
    }
    pub fn as_mut_ptr(&mut self) -> MutPointer<T> {
        self.items.as_mut_ptr()
    }
}

impl<T> Box<T> {
    pub fn into_raw(boxed: Box<T>) -> MutPointer<T> {
        let pointer = from_mut(alloc(*boxed));
        block(pointer.0.block).kind = Kind::Lasting;
        pointer
    }
    pub unsafe fn from_raw(pointer: MutPointer<T>) -> Box<T> {
        let value = pointer.read();
        if block(pointer.0.block).kind != Kind::Lasting {
            set_aside();
        }
        block(pointer.0.block).kind = Kind::Moved;
        Box::new(value)
    }
}

pub unsafe fn from_raw_parts<T>(start: ConstPointer<T>, length: usize) -> &[T] {
    &load_slice(
        Some(&memory::read(start.0, length * size_of::<T>())),
        start.0.offset,
        length,
    )
    .items
}
pub unsafe fn from_raw_parts_mut<T>(start: MutPointer<T>, length: usize) -> &mut [T] {
    let size = length * size_of::<T>();
    memory::read(start.0, size);
    let set = |items: [T]| {
        memory::write(
            start.0,
            size,
            store_slice(Vec::new(), start.0.offset, &items),
        )
    };
    retype((|| *from_raw_parts(start.cast_const(), length), set))
}
