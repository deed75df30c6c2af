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
    let rest = account
        .balance
        .checked_sub(amount)
        .ok_or_else(|| Refusal::Short {
            missing: amount - account.balance,
        })?;
    (!account.frozen).then_some(()).ok_or(Refusal::Frozen)?;
    account.balance = rest;
    Ok(rest)
}
