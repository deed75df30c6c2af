//! Checks that need several jobs, and files whose parts are checked side by side.

use crate::Folder;

/// No solver sees through the root, and the inputs are too many for one job.
fn hashed(result: &str) -> String {
    format!(
        "fn f(x: u32) -> bool {{
            if x >= 1 << 27 {{ panic!() }}
            let h = x.wrapping_mul(0x7feb_352d);
            let root = f64::from(h ^ h >> 15).sqrt();
            {result}
        }}"
    )
}

#[test]
fn the_shares_together_run_every_input() {
    let needle: u32 = (1 << 27) - 70_000;
    let hash = needle.wrapping_mul(0x7feb_352d);
    let finds = format!("root == f64::from({}_u32).sqrt()", hash ^ hash >> 15);
    let command = "check left.rs right.rs --timeout 600";
    let folder = Folder::pair(&hashed("false"), &hashed(&finds));
    folder.run(command).expect(1, &format!("x = {needle}:"));
    let folder = Folder::pair(&hashed("false"), &hashed("root * root > 5e9"));
    folder.run(command).expect(0, "all 134217728 inputs");
}

#[test]
fn parts_are_printed_in_order_though_later_ones_end_first() {
    let file = |slow: &str, offset: u8| {
        let mut text = format!("pub fn slow(a: u8, b: u8) -> u8 {{ {slow} }}\n");
        for n in 0..20 {
            text += &format!("pub fn f{n}(x: u8) -> bool {{ x > {} }}\n", n + offset);
        }
        text
    };
    let folder = Folder::pair(
        &file("(0..b).fold(1, |it: u8, _| it.wrapping_mul(a))", 0),
        &file("a.wrapping_pow(b.into())", 1),
    );
    let object = folder
        .run("diff left.rs right.rs --json --timeout 600")
        .json();
    let [slow, others @ ..] = &object["functions"].as_array().unwrap()[..] else {
        panic!("{object}");
    };
    assert_eq!(
        (&slow["name"], &slow["verdict"]),
        (&"slow".into(), &"equivalent".into())
    );
    assert_eq!(others.len(), 20);
    for (n, part) in others.iter().enumerate() {
        assert_eq!(part["name"], format!("f{n}"));
        assert_eq!(part["witness"]["arguments"][0], (n + 1).to_string());
    }
}
