#[derive(Debug, PartialEq)]
pub enum Refusal {
    Frozen,
    Short { missing: u32 },
}

pub struct Account {
    pub balance: u32,
    pub frozen: bool,
}

pub fn withdraw(account: &mut Account, amount: u32) -> Result<u32, Refusal> {
    if account.frozen {
        return Err(Refusal::Frozen);
    }
    if amount > account.balance {
        return Err(Refusal::Short {
            missing: amount - account.balance,
        });
    }
    account.balance -= amount;
    Ok(account.balance)
}
