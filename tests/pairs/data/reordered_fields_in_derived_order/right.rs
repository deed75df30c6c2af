#[derive(PartialEq, PartialOrd)]
pub struct Version {
    minor: u8,
    major: u8,
}

pub fn is_older(a: Version, b: Version) -> bool {
    a < b
}
