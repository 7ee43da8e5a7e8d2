//! Where clients wait for a table. One thread serves them all and never blocks on any of them.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, ErrorKind, Read};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token, Waker};

use crate::race::farewell;
use crate::text::player_name;
use crate::wire::{LONGEST_LINE, Wire};

const MOST_WAITING: usize = 2048;
const LISTENER: Token = Token(usize::MAX);
const WAKER: Token = Token(usize::MAX - 1);
const TICK: Duration = Duration::from_millis(50);

struct Guest {
    stream: TcpStream,
    arrived: Instant,
    name: Option<String>,
    unread: Vec<u8>,
}

impl Guest {
    /// Reads what has come, and says why the guest must go if it must.
    fn read(&mut self) -> Result<(), String> {
        let mut chunk = [0; 512];
        let mut left = false;
        while !left && self.unread.len() <= LONGEST_LINE {
            match self.stream.read(&mut chunk) {
                Ok(count @ 1..) => self.unread.extend_from_slice(&chunk[..count]),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                _ => left = true,
            }
        }
        let end = self.unread.iter().take(LONGEST_LINE).position(|&byte| byte == b'\n');
        if let (None, Some(end)) = (&self.name, end) {
            let line = String::from_utf8(self.unread.drain(..=end).collect());
            self.name = Some(player_name(&line.map_err(|_| "the name is not UTF-8 text")?));
        }
        if self.name.is_none() && self.unread.len() >= LONGEST_LINE {
            Err(format!("the name is over {LONGEST_LINE} bytes long"))
        } else if left && (self.name.is_none() || self.unread.is_empty()) {
            Err("the connection was closed before a game began".into())
        } else {
            Ok(())
        }
    }
}

pub(crate) struct Lobby {
    poll: Poll,
    events: Events,
    listener: TcpListener,
    timeout: Duration,
    /// By order of arrival.
    guests: BTreeMap<usize, Guest>,
    /// The guests that have given a name, in that order.
    ready: VecDeque<usize>,
    arrivals: usize,
}

impl Lobby {
    pub(crate) fn open(address: SocketAddr, timeout: Duration) -> io::Result<(Self, Waker)> {
        let poll = Poll::new()?;
        let mut listener = TcpListener::bind(address)?;
        poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
        let waker = Waker::new(poll.registry(), WAKER)?;
        let events = Events::with_capacity(256);
        Ok((
            Self {
                poll,
                events,
                listener,
                timeout,
                guests: BTreeMap::new(),
                ready: VecDeque::new(),
                arrivals: 0,
            },
            waker,
        ))
    }

    pub(crate) fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Waits briefly for anything to happen, and deals with it.
    pub(crate) fn attend(&mut self) -> io::Result<()> {
        match self.poll.poll(&mut self.events, Some(TICK)) {
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
        for id in self.events.iter().map(|event| event.token().0).collect::<Vec<_>>() {
            self.hear(id);
        }
        self.admit();
        let is_late = |guest: &Guest| guest.name.is_none() && guest.arrived.elapsed() > self.timeout;
        for id in
            self.guests.iter().filter(|(_, guest)| is_late(guest)).map(|(&id, _)| id).collect::<Vec<_>>()
        {
            self.turn_away(id, &format!("no name came within {} s", self.timeout.as_secs_f64()));
        }
        Ok(())
    }

    /// Those who wait for a table, in order.
    pub(crate) fn names(&self) -> Vec<&str> {
        self.ready.iter().filter_map(|id| self.guests.get(id)?.name.as_deref()).collect()
    }

    /// The `count` clients that have waited longest, if there are so many.
    pub(crate) fn take(&mut self, count: usize) -> Option<Vec<(String, Wire)>> {
        let ids: Vec<usize> = (self.ready.len() >= count).then(|| self.ready.drain(..count).collect())?;
        Some(ids.into_iter().filter_map(|id| self.release(id)).collect())
    }

    pub(crate) fn close(mut self, reason: &str) {
        while let Some((&id, _)) = self.guests.first_key_value() {
            self.turn_away(id, reason);
        }
    }

    fn admit(&mut self) {
        for _ in 0..MOST_WAITING {
            let mut stream = match self.listener.accept() {
                Ok((stream, _)) => stream,
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => continue,
                // Out of file descriptors, most likely.
                Err(_) if self.make_space() => continue,
                Err(_) => return,
            };
            let id = self.arrivals;
            self.arrivals += 1;
            if self.poll.registry().register(&mut stream, Token(id), Interest::READABLE).is_ok() {
                self.guests
                    .insert(id, Guest { stream, arrived: Instant::now(), name: None, unread: Vec::new() });
                self.hear(id);
            }
            if self.guests.len() > MOST_WAITING && !self.make_space() {
                self.turn_away(id, "the server is full");
            }
        }
    }

    /// Drops the connection that has been silent longest, so that silence cannot lock others out.
    fn make_space(&mut self) -> bool {
        let silent = self.guests.iter().find(|(_, guest)| guest.name.is_none()).map(|(&id, _)| id);
        silent.inspect(|&id| self.turn_away(id, "the server is full, and no name came")).is_some()
    }

    fn hear(&mut self, id: usize) {
        let Some(guest) = self.guests.get_mut(&id) else { return };
        let was_nameless = guest.name.is_none();
        match guest.read() {
            Err(reason) => self.turn_away(id, &reason),
            Ok(()) if was_nameless && guest.name.is_some() => self.ready.push_back(id),
            Ok(()) => {}
        }
    }

    fn turn_away(&mut self, id: usize, reason: &str) {
        self.ready.retain(|&other| other != id);
        if let Some((_, mut wire)) = self.release(id) {
            wire.close(&farewell(reason));
        }
    }

    fn release(&mut self, id: usize) -> Option<(String, Wire)> {
        let mut guest = self.guests.remove(&id)?;
        let _ = self.poll.registry().deregister(&mut guest.stream);
        let wire = Wire::new(guest.stream.into(), guest.unread, LONGEST_LINE, Some(self.timeout));
        Some((guest.name.unwrap_or_default(), wire))
    }
}
