#[derive(PartialEq, PartialOrd)]
pub struct Version {
    major: u8,
    minor: u8,
}

pub fn is_older(a: Version, b: Version) -> bool {
    a < b
}
