#[derive(Default)]
struct Trie {
    children: [Option<Box<Trie>>; 4],
    words: u32,
}

impl Trie {
    fn add(&mut self, word: &[u8]) {
        match word.split_first() {
            None => self.words += 1,
            Some((&letter, rest)) => self.children[letter as usize]
                .get_or_insert_with(Box::default)
                .add(rest),
        }
    }

    fn size(&self) -> u64 {
        let below: u64 = self
            .children
            .iter()
            .flatten()
            .map(|child| child.size())
            .sum();
        1 + u64::from(self.words) + below
    }
}

pub fn f() -> u64 {
    let mut trie = Trie::default();
    for n in 0..350_000u32 {
        let bits = n.wrapping_mul(2_654_435_761);
        let word: Vec<u8> = (0..6 + n % 5)
            .map(|at| (bits >> (2 * at + 8) & 3) as u8)
            .collect();
        trie.add(&word);
    }
    trie.size()
}
