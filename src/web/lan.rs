//! The addresses at which a phone finds a server under `--lan`.

use std::net::{IpAddr, Ipv4Addr};

use anyhow::Result;
use deduce_answers::english::join;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use super::token::Token;
use crate::output::paint;

/// How the names of containers' bridges, virtual machines' networks and tunnels begin.
const VIRTUAL: [&str; 12] =
    ["docker", "br-", "virbr", "veth", "vmnet", "vmware", "vbox", "lxc", "lxd", "bridge", "tun", "utun"];

struct Interface {
    name: String,
    address: Ipv4Addr,
    is_up: bool,
}

/// A phone is most likely on a real network that is up, and a private one. Some systems call no interface up.
fn likeliest_first(interfaces: impl Iterator<Item = Interface>) -> Vec<Ipv4Addr> {
    let mut interfaces: Vec<_> = interfaces.filter(|interface| !interface.address.is_loopback()).collect();
    if interfaces.iter().any(|interface| interface.is_up) {
        interfaces.retain(|interface| interface.is_up);
    }
    interfaces.sort_by_key(|Interface { name, address, .. }| {
        (VIRTUAL.iter().any(|start| name.to_lowercase().starts_with(start)), !address.is_private())
    });
    interfaces.into_iter().map(|interface| interface.address).collect()
}

/// The way in for other devices.
#[derive(Clone)]
pub struct Lan {
    pub token: Token,
    port: u16,
}

impl Lan {
    pub fn open(port: u16) -> Result<Self> {
        Ok(Self { token: Token::lasting()?, port })
    }

    /// A link to `page` for each address that the machine has now, the likeliest first.
    pub fn links(&self, query: &str, page: &str) -> Vec<String> {
        let interfaces = if_addrs::get_if_addrs().into_iter().flatten();
        let addresses = likeliest_first(interfaces.filter_map(|interface| match interface.ip() {
            IpAddr::V4(address) => {
                Some(Interface { is_up: interface.is_oper_up(), name: interface.name, address })
            }
            IpAddr::V6(_) => None,
        }));
        addresses.iter().map(|address| format!("http://{address}:{}/?{query}{page}", self.port)).collect()
    }

    pub fn show_links(&self) -> Result<()> {
        let links = self.links(&self.token.query(), "");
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_real_network_comes_before_a_bridge_and_one_that_is_down_is_left_out() {
        let interfaces = [
            ("lo", "127.0.0.1", true),
            ("virbr0", "192.168.122.1", false),
            ("docker0", "192.168.16.1", true),
            ("eth1", "192.0.2.7", true),
            ("wlan0", "10.0.0.5", true),
        ];
        let interface = |(name, address, is_up): (&str, &str, _)| Interface {
            name: name.into(),
            address: address.parse().unwrap(),
            is_up,
        };
        let order = likeliest_first(interfaces.into_iter().map(interface));
        assert_eq!(join(order, " "), "10.0.0.5 192.0.2.7 192.168.16.1");
    }
}
