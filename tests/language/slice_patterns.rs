fn run(items: &mut [i8]) -> (i32, bool) {
    if let [first, middle @ .., last] = items {
        std::mem::swap(first, last);
        if let [x, ..] = middle {
            *x = *first;
        }
    }
    (sum(items), is_palindrome(items))
}
fn sum(items: &[i8]) -> i32 {
    match items {
        [] => 0,
        [head, tail @ ..] => *head as i32 + sum(tail),
    }
}
fn is_palindrome(items: &[i8]) -> bool {
    match items {
        [a, rest @ .., b] => a == b && is_palindrome(rest),
        _ => true,
    }
}
