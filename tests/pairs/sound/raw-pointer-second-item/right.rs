pub unsafe fn get(p: *const u8, _far: bool) -> u8 {
    unsafe { *p }
}
