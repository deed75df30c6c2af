//! Prints the generated program for each seed given: `cargo run -p trust --example generate 17`.

fn main() -> Result<(), std::num::ParseIntError> {
    for seed in std::env::args().skip(1) {
        let seed = seed.parse()?;
        println!("{}", trust::generate::Kind::of(seed).program(seed));
    }
    Ok(())
}
