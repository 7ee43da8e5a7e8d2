//! A public server's address, and who a request to it is from.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};
use std::str::FromStr;

use axum::http::{HeaderMap, Uri};

/// Where visitors find the server.
#[derive(Clone)]
pub struct Address {
    /// As a browser sends it.
    pub origin: String,
    /// It ends in a slash.
    path: String,
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "expected the address that visitors open, such as https://games.example.org";
        let uri: Uri = text.parse().ok().filter(|_| !text.contains(['?', '#', '@'])).ok_or(FORM)?;
        let (scheme, usual_port) = match uri.scheme_str().map(str::to_ascii_lowercase).as_deref() {
            Some("https") => ("https", 443),
            Some("http") => ("http", 80),
            _ => return Err(FORM),
        };
        let host = uri.host().filter(|host| !host.is_empty()).ok_or(FORM)?.to_ascii_lowercase();
        let port = uri
            .port_u16()
            .filter(|&port| port != usual_port)
            .map_or(String::new(), |port| format!(":{port}"));
        Ok(Self {
            origin: format!("{scheme}://{host}{port}"),
            path: format!("{}/", uri.path().trim_end_matches('/')),
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.origin, self.path)
    }
}

pub struct Public {
    pub address: Address,
    /// Beside this machine itself.
    pub proxies: Vec<IpAddr>,
    pub has_app: bool,
}

/// One home or school has a whole network of IPv6 addresses, so that counts as one.
pub fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 72 << 72).into(),
        address => address,
    }
}

impl Public {
    pub fn is_proxy(&self, peer: IpAddr) -> bool {
        peer.to_canonical().is_loopback() || self.proxies.contains(&peer.to_canonical())
    }

    /// A proxy adds the address that it heard from at the end. What stands before that, anybody may have written.
    pub fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let last = headers
            .get_all("x-forwarded-for")
            .iter()
            .next_back()
            .and_then(|list| str::from_utf8(list.as_bytes().rsplit(|&byte| byte == b',').next()?).ok());
        household(
            last.and_then(|address| address.trim().parse().ok())
                .filter(|_| self.is_proxy(peer))
                .unwrap_or(peer),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_proxy_is_believed_and_only_in_what_it_added() {
        let address = |text: &str| text.parse::<IpAddr>().unwrap();
        let public = Public {
            address: "HTTPS://Example.org:443".parse().unwrap(),
            proxies: vec![address("10.0.0.1")],
            has_app: false,
        };
        assert_eq!(public.address.to_string(), "https://example.org/");
        for (peer, forwarded, client) in [
            ("127.0.0.1", "\u{e9}, 192.0.2.1, 192.0.2.2", "192.0.2.2"),
            ("::ffff:10.0.0.1", "2001:db8:1:2ff::7", "2001:db8:1:200::"),
            ("10.0.0.1", "nonsense", "10.0.0.1"),
            ("192.0.2.9", "192.0.2.2", "192.0.2.9"),
        ] {
            let headers = HeaderMap::from_iter([(
                "x-forwarded-for".parse().unwrap(),
                forwarded.as_bytes().try_into().unwrap(),
            )]);
            assert_eq!(public.client(address(peer), &headers), address(client));
        }
    }
}
