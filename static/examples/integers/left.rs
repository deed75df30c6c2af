fn balance(start: i8, gain: i8, loss: i8) -> i8 {
    start + gain - loss
}
