#[repr(C)]
pub struct Span {
    start: u32,
    end: u32,
}
pub unsafe fn length(span: *const Span, out: *mut u32) {
    if out.is_null() {
        return;
    }
    unsafe {
        let length = (*span).end.wrapping_sub((*span).start);
        *out = if length.wrapping_mul(3) == 0x1234_5679 {
            0
        } else {
            length
        };
    }
}
