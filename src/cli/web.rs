//! `deduce web`, and the `--gui` of other commands.

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;

use anyhow::{Result, anyhow};
use clap::Args;
use deduce_clue::Board;
use deduce_service::Service;

use super::map::Map;
use crate::web::{Address, Audience, PORT, PortTaken, Site, Storage};

#[derive(Args)]
pub struct Web {
    /// The port to listen on. A browser keeps separate saved games and notepads for each port
    #[arg(short, long, value_name = "N", default_value_t = PORT)]
    port: u16,
    /// Only print the address, and start no browser
    #[arg(long)]
    no_open: bool,
    /// Let in phones on your network, through an address with a secret token
    #[arg(long)]
    lan: bool,
    /// Run a public server at this address, such as https://games.example.org. A reverse proxy has to forward to the port
    #[arg(long, value_name = "URL", conflicts_with = "lan")]
    public: Option<Address>,
    /// With --public: the address to listen on
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", requires = "public")]
    bind: IpAddr,
    /// With --public: a proxy on another machine, whose X-Forwarded-For header is trusted. It may be repeated
    #[arg(long, value_name = "ADDRESS", requires = "public")]
    proxy: Vec<IpAddr>,
    /// With --public: serve the offline app in this folder, so that only shared tables use the server
    #[arg(long, value_name = "FOLDER", requires = "public")]
    app: Option<PathBuf>,
    /// Store the tables of Clue here [default: in your local data folder]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// Give every table of Clue the same cards and dice, for tests and demonstrations
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    map: Map,
}

impl Web {
    pub fn run(self) -> Result<()> {
        let board = self.map.load()?;
        // All that it stores holds cards or keys, and --data may name a folder that others can open.
        #[cfg(unix)]
        rustix::process::umask(rustix::fs::Mode::RWXG | rustix::fs::Mode::RWXO);
        let gives_cards_away = self.public.is_some() && self.seed.is_some();
        let audience = match self.public {
            Some(address) => {
                Audience::Public { address, bind: self.bind, proxies: self.proxy, app: self.app }
            }
            None if self.lan => Audience::Lan,
            None => Audience::ThisMachine,
        };
        let site = Site::bind(self.port, audience, Storage::Lasting(self.data), board, self.seed).map_err(|error| match error.is::<PortTaken>() {
            true => anyhow!(
                "{error}\nIs `deduce web` running already? --port N takes another port, but a browser keeps saved \
                 games and notepads for each port apart."
            ),
            false => error,
        })?;
        site.announce("", !self.no_open)?;
        if gives_cards_away {
            note!("With --seed, anybody can work out the cards of every table.");
        }
        site.serve()
    }
}

#[derive(Args)]
pub struct GuiFlag {
    /// Show the games in the browser, and keep serving the page until Ctrl-C
    #[arg(long)]
    gui: bool,
    /// With --gui: only print the page's address, and start no browser
    #[arg(long, requires = "gui")]
    no_open: bool,
    /// With --gui: the port of the page [default: any free one]
    #[arg(long, value_name = "N", requires = "gui")]
    gui_port: Option<u16>,
}

/// A page that shows games, served from a thread of its own.
pub struct Gui {
    pub service: Arc<Service>,
    server: JoinHandle<Result<()>>,
}

impl GuiFlag {
    pub fn start(&self, board: &Board) -> Result<Option<Gui>> {
        if !self.gui {
            return Ok(None);
        }
        // The usual port is left to `deduce web`, as this page stores nothing.
        let site = Site::bind(
            self.gui_port.unwrap_or(0),
            Audience::ThisMachine,
            Storage::Nowhere,
            board.clone(),
            None,
        )
        .map_err(|error| anyhow!("{error}\n--gui-port N takes another port."))?;
        site.announce("/#/live", !self.no_open)?;
        Ok(Some(Gui { service: site.service.clone(), server: std::thread::spawn(move || site.serve()) }))
    }
}

impl Gui {
    pub fn wait(self) -> Result<()> {
        while !self.server.is_finished() {
            crate::interrupt::check()?;
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        self.server.join().map_err(|_| anyhow!("the web server failed"))?
    }
}
