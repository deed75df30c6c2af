pub unsafe fn bump(count: *mut u8) {
    unsafe { *count ^= 1 }
}
