use std::collections::HashSet;
fn has_pair(v: &[i32], target: i32) -> bool {
    assert!(
        v.len() <= 5
            && (-1000..1000).contains(&target)
            && v.iter().all(|x| (-1000..1000).contains(x))
    );

    let mut seen = HashSet::new();
    for &x in v {
        if seen.contains(&(target - x)) {
            return true;
        }
        seen.insert(x);
    }
    false
}
