pub unsafe fn bump(count: *mut u8) {
    if let Some(count) = unsafe { count.as_mut() } {
        *count ^= 1
    }
}
