fn fee(parcel: Option<u8>) -> u8 {
    match parcel.unwrap_or(0) {
        0 => 0,
        1..=20 => 4,
        _ => 9,
    }
}
