struct Player {
    name: String,
    score: u32,
    ratio: f64,
}

fn digest(players: &[Player]) -> u64 {
    players.iter().fold(0, |sum, player| {
        (sum * 31 + u64::from(player.score) + player.name.len() as u64) % 1_000_000_007
    })
}

pub fn f() -> u64 {
    let mut players: Vec<Player> = (0..140_000u32)
        .map(|n| Player {
            name: format!("p{}", n * 7919 % 140_009),
            score: n * 613 % 1009,
            ratio: f64::from(n * 389 % 4001) / 7.0,
        })
        .collect();
    players.sort_by(|a, b| b.score.cmp(&a.score).then_with(|| a.name.cmp(&b.name)));
    let ranked = digest(&players);
    players.sort_by_key(|player| player.score % 10);
    let grouped = digest(&players);
    players.sort_by(|a, b| a.ratio.partial_cmp(&b.ratio).unwrap());
    ranked + grouped + digest(&players)
}
