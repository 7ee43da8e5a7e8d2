//! The secret that opens all of a server under `--lan`, and the passes that open one page of it.

use anyhow::{Context, Result};
use deduce_files as files;
use deduce_service::Grant;
use hmac::{Hmac, Mac};
use serde_json::{Value, json};
use sha2::Sha256;
use subtle::ConstantTimeEq;

use super::data;
use crate::random;

/// Of a signature, in hexadecimal digits: 128 bits.
const SIGNATURE_LENGTH: usize = 32;

#[derive(Clone)]
pub struct Token(String);

fn are_equal(secret: &str, given: &str) -> bool {
    secret.as_bytes().ct_eq(given.as_bytes()).into()
}

impl Token {
    /// Read from the user's own folder, or made and saved there, so that a phone's link outlasts a restart.
    pub fn lasting() -> Result<Self> {
        let path = data::folder()?.join("lan-token.json");
        if path.exists() {
            let saved: Value = files::read_text(&path, 4)?.parse().unwrap_or_default();
            let token = saved["token"]
                .as_str()
                .filter(|token| token.len() >= 32 && token.chars().all(|c| c.is_ascii_hexdigit()));
            return token.filter(|_| saved["version"] == 1).map(|token| Self(token.into())).with_context(
                || {
                    format!(
                        "{} is damaged or from a later release; delete it for a new token",
                        path.display()
                    )
                },
            );
        }
        let token = random::secret()?;
        data::save(&path, &json!({"version": 1, "token": token}).to_string())?;
        Ok(Self(token))
    }

    pub fn is(&self, given: &str) -> bool {
        are_equal(&self.0, given)
    }

    /// The part of an address that lets its holder in everywhere.
    pub fn query(&self) -> String {
        format!("token={}", self.0)
    }

    /// The same for no more than `grant`. It tells nothing of the token.
    pub fn query_for(&self, grant: &Grant) -> String {
        match grant {
            Grant::Table(id) => format!("table={id}"),
            Grant::Duel => format!("pass={}", self.pass("duel.")),
            Grant::Puzzle(name) => format!("pass={}", self.pass(&format!("puzzles.{name}"))),
        }
    }

    /// A page's name, with a dot for its slash, and a signature of that.
    fn pass(&self, page: &str) -> String {
        let signer = Hmac::<Sha256>::new_from_slice(self.0.as_bytes()).expect("a key may have any length");
        let signature = format!("{:x}", signer.chain_update(page).finalize().into_bytes());
        format!("{page}.{}", &signature[..SIGNATURE_LENGTH])
    }

    /// What `pass` grants, if it was made with this token.
    pub fn grant_of(&self, pass: &str) -> Option<Grant> {
        let (page, _) = pass.rsplit_once('.').filter(|(page, _)| are_equal(&self.pass(page), pass))?;
        Grant::of_page(&format!("#/{}", page.replace('.', "/")))
    }
}
