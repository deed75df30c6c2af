fn run(x: u8) {
    let (a, b, c) = (Loud(x), [Loud(2), Loud(3)], (Loud(4), Loud(5)));
    let (first, second) = (Loud(6), Loud(7));
    let closure = move || {
        let _ = a;
        let [_, _] = b;
        let (_, _) = c;
        let _ = first;
        let _kept = (&second, &first);
    };
    drop(closure);
    println!("end");
}

struct Loud(u8);

impl Drop for Loud {
    fn drop(&mut self) {
        println!("{}", self.0);
    }
}
