pub fn f() -> u64 {
    let mut p = [true; 10001];
    let mut c = 0;
    for i in 2..=10000 {
        if p[i] {
            c += 1;
            let mut j = i * i;
            while j <= 10000 {
                p[j] = false;
                j += i;
            }
        }
    }
    c
}
