pub fn reset(levels: &mut [i8; 3]) {
    levels.iter_mut().for_each(|level| *level = (*level).max(0));
}
