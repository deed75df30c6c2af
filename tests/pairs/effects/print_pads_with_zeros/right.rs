pub fn clock(minutes: u16) {
    let (h, m) = (minutes / 60, minutes % 60);
    println!("{h}:{m}");
}
