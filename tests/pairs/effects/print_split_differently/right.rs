pub fn report(id: u8, ok: bool) {
    print!("job {}", id);
    print!(": ");
    if ok {
        println!("done")
    } else {
        print!("failed\n")
    }
}
