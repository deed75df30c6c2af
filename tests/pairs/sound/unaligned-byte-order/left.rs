pub fn word(bytes: [u8; 5]) -> u32 {
    unsafe { bytes.as_ptr().add(1).cast::<u32>().read_unaligned() }
}
