//! What `--lan` needs: a token that lasts, and the addresses for a phone.

use std::net::IpAddr;

use anyhow::{Context, Result};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use serde_json::{Value, json};

use crate::output::{join, paint};
use crate::{files, random};

/// Read from the user's own folder, or made and saved there, so that a phone's link outlasts a restart.
pub fn token() -> Result<String> {
    let folder =
        dirs::data_local_dir().context("there is no home folder to keep the token in")?.join("deduce");
    let path = folder.join("lan-token.json");
    if path.exists() {
        let saved: Value = files::read_text(&path, 4)?.parse().unwrap_or_default();
        let token = saved["token"]
            .as_str()
            .filter(|token| token.len() >= 32 && token.chars().all(|c| c.is_ascii_hexdigit()));
        return token.filter(|_| saved["version"] == 1).map(str::to_owned).with_context(|| {
            format!("{} is damaged or from a later release; delete it for a new token", path.display())
        });
    }
    let token = random::secret()?;
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder).with_context(|| files::cannot_write(&folder))?;
    files::save(&path, &json!({"version": 1, "token": token}).to_string())?;
    Ok(token)
}

pub fn show_phone_urls(rest: &str) -> Result<()> {
    let mut addresses: Vec<_> = if_addrs::get_if_addrs()?
        .into_iter()
        .filter_map(|interface| match interface.ip() {
            IpAddr::V4(address) if !address.is_loopback() => Some(address),
            _ => None,
        })
        .collect();
    // Home networks are mostly 192.168.x.x, and containers' bridges are not.
    addresses.sort_by_key(|address| address.octets()[0] != 192);
    let Some(first) = addresses.first() else {
        note!("This machine has no network address that a phone could use.");
        return Ok(());
    };
    let code = QrCode::new(format!("http://{first}{rest}"))?.render::<Dense1x2>().build();
    let black_on_white = anstyle::Ansi256Color(16).on(anstyle::Ansi256Color(231));
    note!("{}", join(code.lines().map(|line| paint(black_on_white, line)), "\n"));
    addresses.iter().for_each(|address| note!("On a phone in the same network: http://{address}{rest}"));
    Ok(())
}
