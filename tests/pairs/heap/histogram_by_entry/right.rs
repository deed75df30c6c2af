pub fn top_count(votes: [u8; 4]) -> usize {
    votes
        .iter()
        .map(|a| votes.iter().filter(|b| a == *b).count())
        .max()
        .unwrap()
}
