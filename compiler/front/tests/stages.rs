//! What each stage prints for one small file. `UPDATE=1` rewrites `stages.txt`.

use std::{env, fs};

use front::{Source, Stage};

const PROGRAM: &str = "
    use std::cell::RefCell;

    fn first<T: Copy>(items: &[T]) -> T {
        items[0]
    }

    pub fn f(mut v: Vec<u8>, x: &u8) -> u8 {
        let cell = RefCell::new(1);
        v[0] += x;
        let sum = first(&v) + *cell.borrow();
        drop(v);
        sum
    }";

#[test]
fn each_stage_prints_what_it_has_decided() {
    let source = Source::parse(PROGRAM, None).unwrap();
    let mut text = String::new();
    for stage in Stage::ALL {
        text += &format!(
            "== {stage:?}\n{}\n",
            source.print(Some("f"), stage).unwrap()
        );
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stages.txt");
    if env::var_os("UPDATE").is_some() {
        fs::write(path, &text).unwrap();
    }
    assert_eq!(text, fs::read_to_string(path).unwrap());
}
