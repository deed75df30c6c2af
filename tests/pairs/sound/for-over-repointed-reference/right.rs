pub fn f(a: [u8; 2], b: [u8; 2]) -> u32 {
    Walker {
        cur: &Node { items: a },
    }
    .sum(&Node { items: b })
}
struct Node {
    items: [u8; 2],
}
struct Walker<'a> {
    cur: &'a Node,
}
impl<'a> Walker<'a> {
    fn sum(&mut self, next: &'a Node) -> u32 {
        let mut s = 0;
        for i in 0..2 {
            s += self.cur.items[i] as u32;
            self.cur = next;
        }
        s
    }
}
