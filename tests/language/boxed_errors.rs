use std::error::Error;
fn run(text: &str) -> Result<u8, String> {
    half(text).map_err(|error| format!("{error} {error:?}"))
}
fn half(text: &str) -> Result<u8, Box<dyn Error>> {
    match text.parse::<u8>()? {
        0 => Err("zero".into()),
        odd if odd % 2 == 1 => Err(format!("{odd} is odd"))?,
        even => Ok(even / 2),
    }
}
