//! Randomness from the system, for what nobody should be able to foresee.

use anyhow::{Result, anyhow};

pub fn word() -> Result<u64> {
    getrandom::u64().map_err(|error| anyhow!("the system gave no random number: {error}"))
}

/// At most 53 bits, which any reader of JSON keeps exactly.
pub fn seed() -> Result<u64> {
    Ok(word()? >> 11)
}

/// 32 hexadecimal digits.
pub fn secret() -> Result<String> {
    Ok(format!("{:016x}{:016x}", word()?, word()?))
}
