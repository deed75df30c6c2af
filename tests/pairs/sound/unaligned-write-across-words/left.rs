pub fn put(mut words: [u16; 2], value: u16) -> [u16; 2] {
    unsafe {
        words
            .as_mut_ptr()
            .cast::<u8>()
            .add(1)
            .cast::<u16>()
            .write_unaligned(value)
    };
    words
}
