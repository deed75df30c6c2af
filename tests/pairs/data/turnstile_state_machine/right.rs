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
    match event {
        Event::Kick => *state = State::Broken,
        Event::Coin(amount) => state.pay(*amount),
        Event::Push => return state.push(),
    }
    false
}

impl State {
    fn pay(&mut self, amount: u8) {
        if let Self::Open { credit } = self {
            *credit = credit.saturating_add(amount);
        } else if *self == Self::Locked && amount > 0 {
            *self = Self::Open { credit: amount };
        }
    }
    fn push(&mut self) -> bool {
        let Self::Open { credit } = self else {
            return false;
        };
        if *credit > 1 {
            *credit -= 1;
        } else {
            *self = Self::default();
        }
        true
    }
}
