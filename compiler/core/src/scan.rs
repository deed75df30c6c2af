//! A glance at Rust text that need not parse, and that may be too long or too deep to try.

/// Each byte that is in no literal or comment, with its offset.
pub fn code(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        while let Some(length) = quoted(&text.as_bytes()[next..]) {
            next += length;
        }
        let byte = *text.as_bytes().get(next)?;
        next += 1;
        Some((next - 1, byte))
    })
}

/// The length of the literal or the comment with which the text starts.
fn quoted(text: &[u8]) -> Option<usize> {
    let past = |start: usize, end: &[u8]| {
        let found = text[start..].windows(end.len()).position(|it| it == end);
        found.map_or(text.len(), |found| start + found + end.len())
    };
    match text {
        [b'/', b'/', ..] => Some(past(2, b"\n")),
        [b'/', b'*', ..] => Some(block_comment(text)),
        [b'\'', b'\\', _, ..] => Some(past(3, b"'")),
        [b'\'', _, b'\'', ..] => Some(3),
        [b'\'', first @ 0xc0..=0xff, ..] => {
            let end = 1 + first.leading_ones() as usize;
            (text.get(end) == Some(&b'\'')).then_some(end + 1)
        }
        [b'r', b'"' | b'#', ..] => {
            let hashes = text[1..].iter().take_while(|it| **it == b'#').count();
            let end = [b"\"", &text[1..=hashes]].concat();
            (text.get(1 + hashes) == Some(&b'"')).then(|| past(2 + hashes, &end))
        }
        [b'"', ..] => {
            let mut end = 1;
            while end < text.len() && text[end] != b'"' {
                end += if text[end] == b'\\' { 2 } else { 1 };
            }
            Some(text.len().min(end + 1))
        }
        _ => None,
    }
}

fn block_comment(text: &[u8]) -> usize {
    let (mut depth, mut end) = (1, 2);
    while depth > 0 && end < text.len() {
        match text[end..] {
            [b'/', b'*', ..] => (depth, end) = (depth + 1, end + 2),
            [b'*', b'/', ..] => (depth, end) = (depth - 1, end + 2),
            _ => end += 1,
        }
    }
    end
}

#[test]
fn literals_and_comments_are_skipped() {
    let text = r##"a"(\""b'('c'\''d'é'e/* /* ( */ */f r#"")"#<'g>// ("##;
    let kept: Vec<u8> = code(text).map(|(_, byte)| byte).collect();
    assert_eq!(kept, b"abcdef <'g>");
}
