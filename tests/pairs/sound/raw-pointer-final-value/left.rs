#[repr(C)]
pub struct Span {
    start: u32,
    end: u32,
}
pub unsafe fn length(span: *const Span, out: *mut u32) {
    unsafe {
        *out = (*span).end.wrapping_sub((*span).start);
    }
}
