pub fn remaining(clear: bool) -> usize {
    if clear { 0 } else { 1 }
}
