pub fn opens(word: &str, round: u32) -> bool {
    let hash = word.bytes().fold(u64::from(round), |h, b| {
        (h ^ u64::from(b))
            .wrapping_mul(0x100_0000_01b3)
            .rotate_left(7)
    });
    hash == 0x144efaa09828d95b
}
#[cfg(test)]
mod tests {
    #[test]
    fn the_word_opens() {
        for ((word, round), expected) in [(("guess", 1), false), (("open sesame", 77), true)] {
            assert_eq!(super::opens(word, round), expected);
        }
    }
}
