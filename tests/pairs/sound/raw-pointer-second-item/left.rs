pub unsafe fn get(p: *const u8, far: bool) -> u8 {
    unsafe { *p.add(far as usize) }
}
