use std::mem::{self, MaybeUninit};
use std::{ptr, slice};
#[repr(C)]
struct Record {
    flag: bool,
    counts: [u16; 3],
    next: *mut Record,
}
fn run(items: &mut [i8], x: u16) -> (u16, usize, Vec<i8>, bool) {
    unsafe {
        let mut record = MaybeUninit::<Record>::uninit();
        let p = record.as_mut_ptr();
        (&raw mut (*p).flag).write(x > 3);
        ptr::addr_of_mut!((*p).counts).write([x, 1, 2]);
        (*p).next = Box::into_raw(Box::new(mem::zeroed()));
        (*(*p).next).counts[1] = x;
        let record = record.assume_init();
        let next = Box::from_raw(record.next);
        let (start, length) = (items.as_mut_ptr(), items.len());
        if length > 1 {
            *start.add(1) ^= *start;
            slice::from_raw_parts_mut(start.offset(1), length - 1).reverse();
        }
        let copy = slice::from_raw_parts(start, length).to_vec();
        let same = start.add(length).sub(length) == start && next.next == ptr::null_mut();
        (record.counts[0] ^ next.counts[1] ^ record.flag as u16, size_of::<Record>(), copy, same)
    }
}
