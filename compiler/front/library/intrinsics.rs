//! The operations that the mapping translates itself. The rest of the library is built on them.

use crate::fmt::{StdDisplay, Style};
use crate::num::{Integer, Number};

extern "rust2bils" {
    pub fn min_value<T: Integer>() -> T;
    pub fn max_value<T: Integer>() -> T;
    pub fn bits<T: Integer>() -> u32;
    pub fn is_signed<T: Integer>() -> bool;
    /// 0, which for a float is `-0.0`.
    pub fn empty_sum<T: Number>() -> T;
    /// Whether `T` is a number, `bool` or `char`.
    pub fn is_scalar<T>() -> bool;
    /// Refuses a type that has no place in C's memory.
    pub fn size_of<T>() -> usize;
    /// Refuses a type whose layout Rust does not promise. For a slice or a `str` it is that of one item.
    pub fn promised_size<T>() -> usize;
    pub fn promised_align<T>() -> usize;
    /// The length of a slice or a `str`, and 1 for any other value.
    pub fn item_count<T>(value: &T) -> usize;
    /// Rejects the program unless the types have the same size.
    pub fn check_same_size<A, B>();
    /// The values of an enum whose variants have no fields.
    pub fn all_variants<T>() -> [T];
    /// More values of the type than this take over `isize::MAX` bytes, however they are laid out.
    pub fn max_items<T>() -> usize;
    /// Whether some layout of the type takes no bytes.
    pub fn may_be_zero_sized<T>() -> bool;
    /// Whether the library declares the type.
    pub fn is_library<T>() -> bool;

    // Whether the user has written an impl for `T` or a part of it. A derive does not count.
    pub fn has_custom_eq<T>() -> bool;
    /// `PartialOrd` or `Ord`. A cell counts too, since it can change the order of what is already sorted.
    pub fn has_custom_order<T>() -> bool;
    /// `Hash` or `PartialEq`.
    pub fn has_custom_hash<T>() -> bool;
    pub fn has_custom_borrow<T>() -> bool;
    pub fn has_custom_clone<T>() -> bool;
    pub fn has_custom_clone_from<T>() -> bool;
    pub fn has_custom_display<T>() -> bool;
    pub fn has_custom_debug<T>() -> bool;
    /// `FusedIterator`.
    pub fn has_custom_fused<T>() -> bool;
    /// Whether two values of the type that are equal by its own traits are alike in every way.
    pub fn is_transparent<T>() -> bool;
    /// Whether a clone of a value is the value itself.
    pub fn is_plain_data<T>() -> bool;
    /// Whether `seq_find` may look for a `Q` among keys of type `K`.
    pub fn is_plain_key<K, Q>() -> bool;
    /// Whether wherever the user has written `cmp` or `partial_cmp`, one only calls the other.
    pub fn has_one_order<T>() -> bool;
    /// Formats the value for a text that is not compared, if the user's code has a part in that.
    pub fn run_display<T>(value: &T);
    pub fn run_debug<T>(value: &T);
    /// Does nothing, but refuses a type for which the user may have written `Pointer`.
    pub fn run_pointer_format<T: StdDisplay>(value: &T);
    /// Any of the formatting traits.
    pub fn has_custom_format<T>() -> bool;
    /// Whether it is `StdDisplay`, and if so that trait's method.
    pub fn has_styled_text<T>() -> bool;
    pub fn styled_text<T>(value: &T, style: Style) -> String;
    /// Whether a `Formatter` has its `style` in this program, and the request for that.
    pub fn has_flags() -> bool;
    pub fn use_flags();

    pub fn wrapping_add<T: Integer>(a: T, b: T) -> T;
    pub fn wrapping_sub<T: Integer>(a: T, b: T) -> T;
    pub fn wrapping_mul<T: Integer>(a: T, b: T) -> T;
    pub fn wrapping_shl<T: Integer>(value: T, distance: u32) -> T;
    pub fn wrapping_shr<T: Integer>(value: T, distance: u32) -> T;
    pub fn add_fits<T: Integer>(a: T, b: T) -> bool;
    pub fn sub_fits<T: Integer>(a: T, b: T) -> bool;
    pub fn mul_fits<T: Integer>(a: T, b: T) -> bool;
    pub fn count_ones<T: Integer>(value: T) -> u32;
    pub fn leading_zeros<T: Integer>(value: T) -> u32;
    pub fn trailing_zeros<T: Integer>(value: T) -> u32;

    /// The same value at another type with the same layout, such as `u32` to `char`.
    pub fn retype<A, B>(value: A) -> B;
    /// A value of any type, with zeros for its integers.
    pub fn filler<T>() -> T;
    /// A new location that holds `value` and never goes away.
    pub fn alloc<T>(value: T) -> &mut T;
    /// The one location that all functions share in a call of the entry function. It starts as a filler.
    pub fn shared<T>() -> &mut T;
    /// The position of an enum's variant in its declaration, or its declared discriminant.
    pub fn discriminant<T>(value: &T) -> i128;

    /// The location of a `static mut`, given its first value.
    pub fn static_place<T>(first: T) -> &mut T;

    /// Whether dropping a `T` does anything here. Freeing memory does not.
    pub fn needs_drop<T>() -> bool;
    /// Whether that may do more than count handles.
    pub fn drops_visibly<T>() -> bool;
    /// A copy of the value, which now has two owners. One of them must not drop it.
    pub fn read<T>(place: &T) -> T;
    /// An assignment that does not drop the old value.
    pub fn write<T>(place: &mut T, value: T);
    /// Takes the value, and does not drop it.
    pub fn leak<T>(value: T);
    pub fn array_items<T, const N: usize>(array: [T; N]) -> [T];
    /// The coercion of a box to one of a slice or a `dyn` type.
    pub fn unsize<T, U>(boxed: Box<T>) -> Box<U>;

    // What the program knows of sharing: see `src/sharing.rs`.
    pub fn numbers_cells() -> bool;
    pub fn tracks_identity() -> bool;
    pub fn tracks_counts() -> bool;
    /// Whether an `Rc<T>` is an index into `all_allocations`.
    pub fn is_allocated<T>() -> bool;
    /// Whether it is a `Cell` or a `RefCell`.
    pub fn is_cell<T>() -> bool;
    pub fn is_sized_eq<T>() -> bool;
    // Each asks for more. Until the program has it, the code around the call need not make sense.
    pub fn number_cells();
    pub fn track_identity();
    pub fn track_addresses();
    pub fn track_counts();

    // The lists that handles are indices into, one for each `T`. Adding to one gives the new index.
    pub fn all_cells<T>() -> &mut [T];
    pub fn add_cell<T>(value: T) -> usize;
    pub fn all_ref_cells<T>() -> &mut [(T, i32)];
    pub fn add_ref_cell<T>(entry: (T, i32)) -> usize;
    pub fn all_allocations<T>() -> &mut [(T, usize)];
    pub fn add_allocation<T>(entry: (T, usize)) -> usize;
    pub fn all_counts() -> &mut [(usize, usize)];
    pub fn add_counts(entry: (usize, usize)) -> usize;

    pub fn seq_empty<T>() -> [T];
    pub fn seq_len<T>(seq: &[T]) -> usize;
    pub fn seq_push<T>(seq: [T], value: T) -> [T];
    pub fn seq_append<T>(front: [T], back: [T]) -> [T];
    /// Panics unless `index <= len`.
    pub fn seq_insert<T>(seq: [T], index: usize, value: T) -> [T];
    /// Panics unless `start <= end <= len`.
    pub fn seq_remove<T>(seq: [T], start: usize, end: usize) -> [T];
    /// The same items. A run may keep a slice as a window on its source, which cannot then change in place.
    pub fn seq_copy<T>(seq: &[T]) -> [T];
    /// The position of the first entry with the key, or else the length.
    pub fn seq_find<K, V>(entries: &[(K, V)], key: &K) -> usize;
    /// Whether nothing can tell the values apart. It may say no although that is so.
    pub fn are_alike<T>(a: &T, b: &T) -> bool;
    pub fn seq_repeat<T>(value: T, count: usize) -> [T];
    /// Panics unless `start <= end <= len`.
    pub fn seq_slice<T>(seq: &[T], start: usize, end: usize) -> &[T];
    /// Panics unless `start <= end <= len`. Writes through the result must keep its length.
    pub fn seq_slice_mut<T>(seq: &mut [T], start: usize, end: usize) -> &mut [T];
    /// The length must be `N`.
    pub fn seq_to_array<T, const N: usize>(seq: [T]) -> [T; N];

    /// Does nothing, but a program that has it is not proved for every type.
    pub fn inspect_sample();
    /// Whether the entry function has a raw pointer among its parameters.
    pub fn takes_pointers() -> bool;
    /// An answer that std leaves open. `what` is a literal that names the choice to the user.
    pub fn open_choice(what: &str) -> bool;
    /// The same, where it does not matter by which calls a program gets there: chance decides, or std has one function for all.
    pub fn local_choice(what: &str) -> bool;
    /// The same, where std may promise more than this library keeps. So two of them are never taken to be alike.
    pub fn forgotten(what: &str) -> bool;
    /// The same value. A proof that matches the orders of two hash maps must match each of these calls too.
    pub fn hash_seed<T>(seed: T) -> T;
    /// It is true, but a proof may take it to be false. So both ways must do the same, whatever the user's code does.
    pub fn fast_path() -> bool;
    /// From here on std may do anything, so no verdict rests on a run that comes by. `what` is as above.
    pub fn unspecified(what: &str);
    /// Undefined behaviour. `what` is a literal.
    pub fn undefined(what: &str) -> !;
    /// Refuses the program. `what` is a literal.
    pub fn unsupported(what: &str) -> !;
    /// Adds to the printed output.
    pub fn print(text: &str);
}
