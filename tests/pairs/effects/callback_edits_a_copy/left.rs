pub fn edit(mut value: i32, change: fn(&mut i32)) -> i32 {
    change(&mut value);
    value
}
