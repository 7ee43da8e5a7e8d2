//! What `--lan` needs: a token that lasts, and the addresses for a phone.

use std::net::IpAddr;

use anyhow::{Context, Result};
use deduce_answers::english::join;
use deduce_files as files;
use deduce_service::Invitation;
use qrcode::render::unicode::Dense1x2;
use qrcode::{Color, QrCode};
use serde_json::{Value, json};

use super::data;
use crate::output::paint;
use crate::random;

/// Read from the user's own folder, or made and saved there, so that a phone's link outlasts a restart.
fn token() -> Result<String> {
    let path = data::folder()?.join("lan-token.json");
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
    data::save(&path, &json!({"version": 1, "token": token}).to_string())?;
    Ok(token)
}

/// The way in for other devices.
#[derive(Clone)]
pub struct Lan {
    pub token: String,
    port: u16,
}

impl Lan {
    pub fn open(port: u16) -> Result<Self> {
        Ok(Self { token: token()?, port })
    }

    /// A link to `page` for each address that the machine has now, the likeliest first.
    fn links(&self, page: &str) -> Vec<String> {
        let interfaces = if_addrs::get_if_addrs().into_iter().flatten();
        let mut addresses: Vec<_> = interfaces
            .filter_map(|interface| match interface.ip() {
                IpAddr::V4(address) if !address.is_loopback() => Some(address),
                _ => None,
            })
            .collect();
        // Home networks are mostly 192.168.x.x, and containers' bridges are not.
        addresses.sort_by_key(|address| address.octets()[0] != 192);
        let Self { token, port } = self;
        addresses.iter().map(|address| format!("http://{address}:{port}/?token={token}{page}")).collect()
    }

    pub fn invitation(&self, page: &str) -> Option<Invitation> {
        let links = self.links(page);
        let rows = |code: QrCode| {
            let row = |squares: &[Color]| squares.iter().map(|&square| square == Color::Dark).collect();
            code.to_colors().chunks(code.width()).map(row).collect()
        };
        Some(Invitation { code: QrCode::new(links.first()?).map(rows).unwrap_or_default(), links })
    }

    pub fn show_links(&self) -> Result<()> {
        let links = self.links("");
        let Some(first) = links.first() else {
            note!("This machine has no network address that a phone could use.");
            return Ok(());
        };
        let code = QrCode::new(first)?.render::<Dense1x2>().build();
        let black_on_white = anstyle::Ansi256Color(16).on(anstyle::Ansi256Color(231));
        note!("{}", join(code.lines().map(|line| paint(black_on_white, line)), "\n"));
        links.iter().for_each(|link| note!("On a phone in the same network: {link}"));
        Ok(())
    }
}
