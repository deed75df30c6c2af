pub fn f() -> u64 {
    let prices: Vec<i64> = (0..2_800_000)
        .scan(1000, |price, day: i64| {
            *price += day * day % 23 - 11;
            Some(*price)
        })
        .collect();
    let rises = prices.windows(2).filter(|pair| pair[1] > pair[0]).count();
    let spread: i64 = prices
        .chunks(10)
        .map(|days| days.iter().max().unwrap() - days.iter().min().unwrap())
        .sum();
    let echo = prices
        .iter()
        .zip(prices.iter().rev())
        .enumerate()
        .fold(0, |sum, (day, (a, b))| {
            (sum + day as i64 * (a - b).abs()) % 1_000_000_007
        });
    let late: i64 = prices
        .iter()
        .skip(1000)
        .step_by(3)
        .take_while(|&&price| price != 0)
        .map(|price| price % 7)
        .sum();
    rises as u64 + (spread + echo + late).unsigned_abs()
}
