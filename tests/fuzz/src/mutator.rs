//! A change of bytes seldom parses, so most changes put one of the text's words or signs in the place of another.

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let is_sign = |byte: &u8| b"!%&*+-/<=>?^|".contains(byte);
    let mut pieces: Vec<_> = data[..size]
        .chunk_by(|a, b| is_word(a) && is_word(b) || is_sign(a) && is_sign(b))
        .collect();
    let is_wanted = if random.u8(..4) == 0 {
        is_sign
    } else {
        is_word
    };
    let places: Vec<_> = (0..pieces.len())
        .filter(|place| is_wanted(&pieces[*place][0]))
        .collect();
    // The rest go to libFuzzer, which alone can add new words.
    let (Some(to), Some(from), 1..) = (
        random.choice(&places),
        random.choice(&places),
        random.u8(..4),
    ) else {
        return libfuzzer_sys::fuzzer_mutate(data, size, max_size);
    };
    pieces[*to] = pieces[*from];
    let changed = pieces.concat();
    let length = changed.len().min(max_size);
    data[..length].copy_from_slice(&changed[..length]);
    length
});
