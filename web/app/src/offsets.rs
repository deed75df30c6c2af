//! The compiler counts bytes of UTF-8, and the editors count units of UTF-16.

/// Both counts just after each character that is not ASCII.
#[derive(Default)]
pub struct Offsets(Vec<(u32, u32)>);

impl Offsets {
    pub fn new(text: &str) -> Offsets {
        let mut surplus = 0;
        let wide = text
            .char_indices()
            .filter(|(_, character)| !character.is_ascii());
        let marks = wide.map(|(start, character)| {
            surplus += character.len_utf8() - character.len_utf16();
            let end = start + character.len_utf8();
            (end as u32, (end - surplus) as u32)
        });
        Offsets(marks.collect())
    }

    pub fn to_units(&self, byte: u32) -> u32 {
        let passed = &self.0[..self.0.partition_point(|&(bytes, _)| bytes <= byte)];
        passed
            .last()
            .map_or(byte, |(bytes, units)| byte - bytes + units)
    }

    pub fn to_bytes(&self, unit: u32) -> u32 {
        let passed = &self.0[..self.0.partition_point(|&(_, units)| units <= unit)];
        passed
            .last()
            .map_or(unit, |(bytes, units)| unit - units + bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_boundary_converts_both_ways() {
        let text = "aé€b🦀🦀c\n";
        let offsets = Offsets::new(text);
        for (byte, _) in text.char_indices() {
            let unit = text[..byte].encode_utf16().count() as u32;
            assert_eq!(
                (offsets.to_units(byte as u32), offsets.to_bytes(unit)),
                (unit, byte as u32)
            );
        }
    }
}
