pub fn clock(minutes: u16) {
    println!("{}:{:02}", minutes / 60, minutes % 60);
}
