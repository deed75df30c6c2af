pub fn put(words: [u16; 2], value: u16) -> [u16; 2] {
    [words[0] & 0xff | value << 8, words[1] & 0xff00 | value >> 8]
}
