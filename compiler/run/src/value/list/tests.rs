//! Lists against vectors, through long runs of changes.

use super::List;
use super::buffer::Items;
use crate::meter::Meter;
use crate::value::Value;

/// What a list's items are made of: a byte, a word, or an entry with that key.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Byte,
    Word,
    Entry,
}

fn item(kind: Kind, number: i128) -> Value {
    match kind {
        Kind::Entry => Value::tuple(vec![Value::int(number), Value::Unit]),
        Kind::Byte | Kind::Word => Value::int(number),
    }
}

fn numbers(list: &List) -> Vec<i128> {
    let number = |item: Value| item.part(0).unwrap_or(item).word();
    list.iter().map(|item| number(item).unwrap()).collect()
}

#[test]
fn a_list_does_as_a_vector_does_and_leaves_its_copies_alone() {
    let (mut rng, meter) = (fastrand::Rng::with_seed(1), &mut Meter::default());
    for kind in [Kind::Byte, Kind::Word, Kind::Entry] {
        let (mut list, mut model) = (List::new(Vec::new()), Vec::new());
        let mut kept = (list.clone(), model.clone());
        let mut has_been_tree = false;
        for step in 0..60_000 {
            let number = rng.i128(0..if kind == Kind::Byte { 256 } else { 5000 });
            let (new, length) = (item(kind, number), model.len());
            let at = [0, length, rng.usize(..=length), rng.usize(..=length)][rng.usize(..4)];
            // It grows, shrinks, and then stays short and is often shared.
            let (inserts, sharing) = [(75, 8000), (5, 8000), (35, 10)][step / 20_000];
            match rng.u8(..100) {
                roll if roll < inserts => {
                    list.insert(at, new, meter).unwrap();
                    model.insert(at, number);
                }
                0..85 => {
                    let end = length.min(at + if rng.u32(..sharing) == 0 { 5 } else { 1 });
                    list.remove(at..end, meter).unwrap();
                    model.drain(at..end);
                }
                85..90 if at < length => {
                    list.release(at, meter).unwrap();
                    list.set(at, new, meter).unwrap();
                    model[at] = number;
                }
                90..93 => {
                    list.push(new, meter).unwrap();
                    model.push(number);
                }
                93 => {
                    list.append(List::repeat(new, 2, meter).unwrap(), meter)
                        .unwrap();
                    model.extend([number; 2]);
                }
                94 => {
                    let back = std::mem::replace(&mut list, List::new(vec![new]));
                    list.append(back, meter).unwrap();
                    model.insert(0, number);
                }
                _ if length > 1 => {
                    list.slice(1..length - 1);
                    model = model[1..length - 1].to_vec();
                }
                _ => {}
            }
            has_been_tree |= matches!(list.buffer.items, Items::Tree(_));
            if kind == Kind::Entry && (step % 500 < 20 || length < 100) {
                let position = model.iter().position(|it| *it == number);
                assert_eq!(
                    list.find(&Value::int(number), meter),
                    position.unwrap_or(model.len())
                );
            }
            if step % 1000 == 0 || length < 100 {
                assert_eq!(numbers(&list), model);
            }
            if rng.u32(..sharing) == 0 {
                assert_eq!(numbers(&kept.0), kept.1);
                kept = (list.clone(), model.clone());
            }
        }
        assert_eq!(has_been_tree, kind != Kind::Byte);
    }
}
