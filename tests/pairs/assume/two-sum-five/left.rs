fn has_pair(v: &[i32], target: i32) -> bool {
    assert!(
        v.len() <= 5
            && (-1000..1000).contains(&target)
            && v.iter().all(|x| (-1000..1000).contains(x))
    );

    for i in 0..v.len() {
        for j in i + 1..v.len() {
            if v[i] + v[j] == target {
                return true;
            }
        }
    }
    false
}
