pub enum Parcel {
    Letter(u16),
    Crate(u16),
}

pub fn postage(parcel: Parcel) -> u32 {
    match parcel {
        Parcel::Letter(g) => 2 * g as u32,
        Parcel::Crate(g) => 3 * g as u32,
    }
}
