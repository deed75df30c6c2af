pub unsafe fn set(a: *mut u8, b: *mut u8) {
    unsafe {
        *b = 2;
        *a = 1;
    }
}
