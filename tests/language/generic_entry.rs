fn run<T: Ord + Clone>(items: &[T], fallback: Option<T>) -> Option<T> {
    items.iter().max().cloned().or(fallback)
}
