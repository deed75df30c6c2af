pub fn report(id: u8, ok: bool) {
    println!("job {id}: {}", if ok { "done" } else { "failed" });
}
