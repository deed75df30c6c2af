fn quicksort(items: &mut [u32]) {
    if items.len() < 2 {
        return;
    }
    let last = items.len() - 1;
    items.swap(last / 2, last);
    let mut pivot = 0;
    for index in 0..last {
        if items[index] < items[last] {
            items.swap(index, pivot);
            pivot += 1;
        }
    }
    items.swap(pivot, last);
    quicksort(&mut items[..pivot]);
    quicksort(&mut items[pivot + 1..]);
}

fn merge_sort(items: &[u32]) -> Vec<u32> {
    if items.len() < 2 {
        return items.to_vec();
    }
    let (front, back) = items.split_at(items.len() / 2);
    let (front, back) = (merge_sort(front), merge_sort(back));
    let mut merged = Vec::with_capacity(items.len());
    let (mut i, mut j) = (0, 0);
    while i < front.len() && j < back.len() {
        if front[i] <= back[j] {
            merged.push(front[i]);
            i += 1;
        } else {
            merged.push(back[j]);
            j += 1;
        }
    }
    merged.extend_from_slice(&front[i..]);
    merged.extend_from_slice(&back[j..]);
    merged
}

pub fn f() -> u64 {
    let mut items: Vec<u32> = (0..180_000u32)
        .map(|n| n.wrapping_mul(2_654_435_761) >> 8)
        .collect();
    let merged = merge_sort(&items);
    quicksort(&mut items);
    assert!(items == merged);
    u64::from(items[items.len() / 3])
}
