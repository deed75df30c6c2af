#[derive(Clone, Copy, PartialEq, Default)]
pub enum State {
    #[default]
    Locked,
    Open {
        credit: u8,
    },
    Broken,
}

pub enum Event {
    Coin(u8),
    Push,
    Kick,
}

pub fn step(state: &mut State, event: &Event) -> bool {
    let (next, passes) = match (*state, event) {
        (State::Broken, _) | (_, Event::Kick) => (State::Broken, false),
        (State::Locked, &Event::Coin(credit @ 1..)) => (State::Open { credit }, false),
        (State::Open { credit }, Event::Coin(more)) => (
            State::Open {
                credit: credit.saturating_add(*more),
            },
            false,
        ),
        (State::Open { credit: 0 | 1 }, Event::Push) => (State::Locked, true),
        (State::Open { credit }, Event::Push) => (State::Open { credit: credit - 1 }, true),
        (other, _) => (other, false),
    };
    *state = next;
    passes
}
