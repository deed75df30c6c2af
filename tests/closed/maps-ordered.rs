use std::collections::BTreeMap;

pub fn f() -> u64 {
    let mut offers: BTreeMap<u32, u64> = BTreeMap::new();
    let mut seed = 11u32;
    let mut total = 0;
    for round in 0..320_000u64 {
        seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345);
        let price = seed >> 12;
        if round % 4 != 3 {
            *offers.entry(price).or_default() += round;
        } else if let Some((&found, &amount)) = offers.range(price..).next() {
            total += amount;
            offers.remove(&found);
        }
    }
    for (price, amount) in &offers {
        total ^= u64::from(*price) * amount;
    }
    total
}
