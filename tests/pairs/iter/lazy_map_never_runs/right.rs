pub fn reset(levels: &mut [i8; 3]) {
    let _ = levels.iter_mut().map(|level| *level = (*level).max(0));
}
