//! Prints what each pass makes of a bils program, such as `rust2bils compile` gives:
//! `cargo run -p ir --example passes FILE`.

use std::error::Error;
use std::{env, fs};

use bils::Program;

fn main() -> Result<(), Box<dyn Error>> {
    let text = fs::read_to_string(env::args().nth(1).ok_or("give a bils file")?)?;
    let parsed = bils::parse_expr(&text, 0).map_err(|error| error.message)?;
    let mut program = Program::new(&parsed.tree);
    println!("// lower\n{}", ir::show(&program));
    for (name, pass) in ir::FOR_RUNNING {
        program = pass(&program);
        println!("// {name}\n{}", ir::show(&program));
    }
    Ok(())
}
