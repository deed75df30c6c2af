pub unsafe fn get(p: *const i32) -> i32 {
    if p.is_null() { -1 } else { unsafe { *p } }
}
