//! Makes a sequence of items, letters or moves short and regular, in few attempts however long it is.
//!
//! Say that the sides differ once a list has 256 items, and the witness has 700 random ones. Cutting pieces out makes it
//! shorter. One attempt makes all items 0, and a search on the length of that run ends at `vec![0; 256]`.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// A longer sequence is treated by runs and by groups of equal items, and not item by item.
pub(super) const SHORT: usize = 16;
const LONGEST_PERIOD: usize = 6;
/// About how many items the failed attempts of one kind may hold in all.
const ALLOWANCE: usize = 6000;

/// Tries a sequence in the witness. If it still shows a difference, gives what the witness then has in its place.
pub(super) type Attempt<'a, T> = &'a mut dyn FnMut(Vec<T>) -> Option<Vec<T>>;

/// `plain` are the items that read best.
pub(super) fn shrink<T: Clone + Eq + Hash>(
    mut items: Vec<T>,
    plain: &[T],
    attempt: Attempt<T>,
) -> Vec<T> {
    // Each attempt costs as much as the sequence is long.
    halve(&mut items, 4 * SHORT, attempt);
    if items.len() > SHORT {
        drop_commonest(&mut items, attempt);
    }
    if items.len() > SHORT {
        fill(&mut items, plain, attempt);
    }
    if items.len() > SHORT && items.iter().all(|item| *item == items[0]) {
        shorten_run(&mut items, attempt);
        return items;
    }
    if items.len() > 4 * SHORT {
        tile(&mut items, attempt);
    }
    shorten(&mut items, attempt);
    if items.len() > SHORT {
        smooth(&mut items, plain, attempt);
    }
    items
}

/// The indices of equal items, with the largest group first.
pub(super) fn groups<T: Eq + Hash>(items: &[T]) -> Vec<Vec<usize>> {
    let (mut groups, mut numbers) = (Vec::<Vec<usize>>::new(), FxHashMap::default());
    for (index, item) in items.iter().enumerate() {
        let number = *numbers.entry(item).or_insert(groups.len());
        groups.resize(groups.len().max(number + 1), Vec::new());
        groups[number].push(index);
    }
    let largest = (0..groups.len())
        .rev()
        .max_by_key(|number| groups[*number].len());
    if let Some(largest) = largest {
        groups[..=largest].rotate_right(1);
    }
    groups
}

fn commonest<T: Clone + Eq + Hash>(items: &[T]) -> T {
    items[groups(items)[0][0]].clone()
}

/// It may stay at the end, since the last call of a script is the one that shows the difference.
fn drop_commonest<T: Clone + Eq + Hash>(items: &mut Vec<T>, attempt: Attempt<T>) {
    let common = commonest(items);
    let mut others: Vec<T> = items
        .iter()
        .filter(|item| **item != common)
        .cloned()
        .collect();
    others.extend(items.last().filter(|last| **last == common).cloned());
    if (2..items.len()).contains(&others.len())
        && let Some(shorter) = attempt(others)
    {
        *items = shorter;
    }
}

/// Tries to make all items the same.
fn fill<T: Clone + Eq + Hash>(items: &mut Vec<T>, plain: &[T], attempt: Attempt<T>) {
    let fillers = [plain, &[commonest(items), items[items.len() - 1].clone()]].concat();
    for (index, filler) in fillers.iter().enumerate() {
        if items.iter().all(|item| item == filler) {
            return;
        }
        if !fillers[..index].contains(filler)
            && let Some(uniform) = attempt(vec![filler.clone(); items.len()])
        {
            return *items = uniform;
        }
    }
}

/// Tries to repeat the first few items all the way.
fn tile<T: Clone + Eq>(items: &mut Vec<T>, attempt: Attempt<T>) {
    for period in 2..=LONGEST_PERIOD {
        let tiled: Vec<T> = items[..period]
            .iter()
            .cycle()
            .take(items.len())
            .cloned()
            .collect();
        if tiled == *items {
            return;
        }
        if let Some(tiled) = attempt(tiled) {
            return *items = tiled;
        }
    }
}

fn halve<T: Clone>(items: &mut Vec<T>, least: usize, attempt: Attempt<T>) {
    while items.len() > least
        && let Some(shorter) = attempt(items[..items.len() / 2].to_vec())
    {
        *items = shorter;
    }
}

/// Equal items most often show a difference from some length on, and the search has tried one just past that. So this
/// halves them while it can, and then takes off 1, 2, 4 and so on, and back again.
pub(super) fn shorten_run<T: Clone>(items: &mut Vec<T>, attempt: Attempt<T>) {
    halve(items, 1, attempt);
    let (mut size, mut grows) = (1, true);
    while size > 0 {
        let shorter = items
            .len()
            .checked_sub(size)
            .and_then(|length| attempt(items[..length].to_vec()));
        grows &= shorter.is_some();
        size = if grows { size * 2 } else { size / 2 };
        if let Some(shorter) = shorter {
            *items = shorter;
        }
    }
}

/// Leaves out chunks, from half of the whole down to single items. Within a run one attempt stands for all chunks of
/// its size.
pub(super) fn shorten<T: Clone + Eq>(items: &mut Vec<T>, attempt: Attempt<T>) {
    let Some(largest) = items.len().checked_ilog2() else {
        return;
    };
    for size in (0..=largest).rev().map(|bits| 1 << bits) {
        let (mut end, mut failures) = (items.len(), 0);
        while end >= size {
            let start = end - size;
            if let Some(shorter) = attempt([&items[..start], &items[end..]].concat()) {
                *items = shorter;
                end = start.min(items.len());
                continue;
            }
            failures += 1;
            end = start;
            while end >= size && items[end - size..end] == items[start..start + size] {
                end -= size;
            }
            if failures * items.len() > ALLOWANCE {
                end = end.min(size);
            }
        }
    }
}

/// Overwrites as much as it can with one item, by halving the parts that resist.
fn smooth<T: Clone + Eq + Hash>(items: &mut Vec<T>, plain: &[T], attempt: Attempt<T>) {
    let largest = &groups(items)[0];
    let filler = match plain.first() {
        Some(plain) if largest.len() * 4 < items.len() => plain.clone(),
        _ => items[largest[0]].clone(),
    };
    let mut pending = std::collections::VecDeque::from([(0, items.len())]);
    let mut attempts = 2 * items.len().ilog2() as usize + ALLOWANCE / items.len();
    while attempts > 0
        && let Some((start, end)) = pending.pop_front()
    {
        if end > items.len() || items[start..end].iter().all(|item| *item == filler) {
            continue;
        }
        attempts -= 1;
        let mut smoother = items.clone();
        smoother[start..end].fill(filler.clone());
        match attempt(smoother) {
            Some(smoother) => *items = smoother,
            None if end - start > 1 => {
                pending.extend([(start, start.midpoint(end)), (start.midpoint(end), end)])
            }
            None => {}
        }
    }
}

#[test]
fn a_long_sequence_takes_few_attempts() {
    let mut attempts = 0;
    let mut attempt = |items: Vec<u32>| {
        attempts += 1;
        let last = items.iter().rposition(|item| *item == 777);
        (last >= Some(65_536) && items[0] != 777).then_some(items)
    };
    let noise = (0..100_000).map(|index| index * 7 % 1000).collect();
    let shrunk = shrink(noise, &[0], &mut attempt);
    assert!(shrunk.len() < 66_000 && groups(&shrunk)[0].len() > 60_000);
    assert!(attempts < 200, "{attempts}");
}
