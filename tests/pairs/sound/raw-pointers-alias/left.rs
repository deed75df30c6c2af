pub unsafe fn set(a: *mut u8, b: *mut u8) {
    unsafe {
        *a = 1;
        *b = 2;
    }
}
