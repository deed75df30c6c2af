fn fee(parcel: Option<u8>) -> u8 {
    match parcel {
        None => 0,
        Some(weight) if weight > 20 => 9,
        Some(_) => 4,
    }
}
