fn look_and_say(text: &str) -> String {
    let mut said = String::new();
    let mut chars = text.chars().peekable();
    while let Some(digit) = chars.next() {
        let mut count = 1;
        while chars.peek() == Some(&digit) {
            chars.next();
            count += 1;
        }
        said.push_str(&count.to_string());
        said.push(digit);
    }
    said
}

pub fn f() -> u64 {
    let mut text = String::from("1");
    for _ in 0..48 {
        text = look_and_say(&text);
    }
    text.len() as u64 + text.matches("111").count() as u64
}
