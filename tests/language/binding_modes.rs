fn run(mut a: (Option<i8>, [i8; 3]), b: &Result<(i8, bool), i8>) -> (Option<i8>, [i8; 3], i8) {
    if let (Some(x), [first, .., last]) = &mut a {
        std::mem::swap(first, last);
        *x ^= *first;
    }
    let (_, [ref mut head, ref rest @ ..]) = a;
    *head ^= rest[1];
    let found = match b {
        Ok((n, true)) | Err(n) if *n > 1 => *n,
        &Ok((n @ (0 | 1), _)) => n,
        Ok(_) => -1,
        Err(_) => -2,
    };
    (a.0, a.1, found)
}
