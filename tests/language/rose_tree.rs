struct Folder {
    size: u8,
    children: Vec<Folder>,
}
fn run(root: &Folder) -> (u32, usize) {
    (total(root), depth(root))
}
fn total(folder: &Folder) -> u32 {
    folder.size as u32 + folder.children.iter().map(total).sum::<u32>()
}
fn depth(folder: &Folder) -> usize {
    1 + folder.children.iter().map(depth).max().unwrap_or(0)
}
