//! Seats a program for game after game. Over TCP each game has a process of its own. On stdio a process
//! that has played without a foul is kept for the next.

use std::io::ErrorKind::{ConnectionAborted, Interrupted, WouldBlock};
use std::net::Ipv4Addr;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use deduce_clue::{Action, Prompt, Variant, View};
use mio::net::TcpListener;
use mio::{Events, Interest, Poll, Token};

use crate::program::{Heard, Process, Program, Talk, our_trouble};
use crate::race::RaceSeat;
use crate::speed::SpeedSeat;
use crate::stdio::{ClueGame, ClueResult, Session};
use crate::transcript::Transcript;
use crate::wire::{LONGEST_LINE, Wire};
use crate::{Cause, Fault, Seat};

/// One program, and its processes that wait for a game.
pub struct Runner {
    program: Program,
    timeout: Duration,
    stop: Arc<AtomicBool>,
    idle: Mutex<Vec<Session>>,
    /// Those of its games that are over. The system holds a closed port back for a minute, so quick games would run out.
    ports: Mutex<Vec<Port>>,
    clock: Clock,
}

/// Adds up the time that one program has kept us waiting, in microseconds.
#[derive(Clone, Default)]
struct Clock(Arc<AtomicU64>);

impl Clock {
    fn time<T>(&self, wait: impl FnOnce() -> T) -> T {
        let (started, result) = (Instant::now(), wait());
        self.0.fetch_add(started.elapsed().as_micros() as u64, Ordering::Relaxed);
        result
    }
}

/// Where one game waits for its client.
struct Port {
    number: u16,
    listener: TcpListener,
    poll: Poll,
}

impl Port {
    fn open() -> std::io::Result<Self> {
        let (mut listener, poll) = (TcpListener::bind((Ipv4Addr::LOCALHOST, 0).into())?, Poll::new()?);
        poll.registry().register(&mut listener, Token(0), Interest::READABLE)?;
        Ok(Self { number: listener.local_addr()?.port(), listener, poll })
    }
}

impl Runner {
    /// `timeout` is the time for each reply. Setting `stop` ends every wait.
    pub fn new(program: &Program, timeout: Duration, stop: &Arc<AtomicBool>) -> Self {
        Self {
            program: program.clone(),
            timeout,
            stop: stop.clone(),
            idle: Mutex::default(),
            ports: Mutex::default(),
            clock: Clock::default(),
        }
    }

    /// Whether the run has been stopped.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// How long its seats have been waited for, in all.
    pub fn time_spent(&self) -> Duration {
        Duration::from_micros(self.clock.0.load(Ordering::Relaxed))
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Session>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A process on stdio for one game. Hand it back with [`Self::release`].
    pub fn session(&self) -> Result<Session, Fault> {
        let kept = self.idle().pop();
        kept.map_or_else(|| Session::start(&self.program, self.timeout, &self.stop), Ok)
    }

    /// Ends a session's game, and gives what passed in it.
    pub fn release(&self, mut session: Session) -> Transcript {
        let recorder = session.recorder();
        if session.has_fouled() {
            drop(session);
            return recorder.take();
        }
        let transcript = recorder.take();
        session.rest();
        self.idle().push(session);
        transcript
    }

    /// Ends the processes that wait for a game.
    pub fn close(&self) {
        self.idle().clear();
    }

    /// A program that cannot be started gets a seat too, where it forfeits when first called.
    pub fn sit(&self, game: ClueGame, name: &str, in_pieces: bool) -> ProgramSeat {
        let link = if self.program.is_stdio() {
            self.session().map(|session| Link::Stdio(session, Box::new(game)))
        } else {
            self.clock.time(|| self.connect(game.variant, name, in_pieces))
        };
        ProgramSeat::new(link.unwrap_or_else(Link::Absent), self.clock.clone())
    }

    /// Starts the program once. On stdio it is asked `question`.
    pub fn hear(&self, question: &serde_json::Value) -> Heard {
        let heard = if self.program.is_stdio() {
            self.session().map(|session| session.hear(question))
        } else {
            self.start_client("trial").and_then(|(wire, mut process, _)| {
                wire.map(|_| Heard::Clearly).map_err(|fault| process.explain(fault))
            })
        };
        heard.unwrap_or_else(Heard::Nothing)
    }

    /// Starts a process, and waits for it to connect.
    fn start_client(&self, name: &str) -> Result<(Result<Wire, Fault>, Process, Port), Fault> {
        let kept = self.ports.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut port = kept.map_or_else(Port::open, Ok).map_err(|error| our_trouble(&error))?;
        // Its last client may have connected too late, or twice.
        while port.listener.accept().is_ok() {}
        let mut process = Process::start(&self.program, Talk::Tcp(port.number, name))?;
        Ok((self.accept(&mut port, &mut process), process, port))
    }

    fn connect(&self, variant: Variant, name: &str, in_pieces: bool) -> Result<Link, Fault> {
        let (wire, process, port) = self.start_client(name)?;
        let remote = wire.and_then(|mut wire| {
            wire.in_pieces = in_pieces;
            wire.recorder = Some(process.recorder.clone());
            match variant {
                Variant::Speed => Ok(Box::new(SpeedSeat::greet(wire)?) as Box<dyn Seat>),
                _ => Ok(Box::new(RaceSeat::greet(wire)?) as _),
            }
        });
        Ok(Link::Tcp { remote, process, port })
    }

    fn accept(&self, Port { listener, poll, .. }: &mut Port, process: &mut Process) -> Result<Wire, Fault> {
        let started = Instant::now();
        let allowed = self.timeout.saturating_add(Process::START_TIME);
        while started.elapsed() < allowed && !self.is_stopped() {
            let has_ended = process.has_ended();
            match listener.accept() {
                Ok((stream, _)) => {
                    return Ok(Wire::new(stream.into(), Vec::new(), LONGEST_LINE, Some(self.timeout))
                        .until(&self.stop));
                }
                Err(error) if ![WouldBlock, Interrupted, ConnectionAborted].contains(&error.kind()) => {
                    return Err(our_trouble(&error));
                }
                Err(_) if has_ended => {
                    return Err(Fault::new(Cause::Disconnected, "ended without connecting"));
                }
                Err(_) => {}
            }
            let _ = poll.poll(&mut Events::with_capacity(1), Some(Duration::from_millis(20)));
        }
        Err(Fault::new(Cause::Timeout, format!("did not connect within {} s", allowed.as_secs_f64())))
    }

    /// Ends the game for `seat`, and gives what passed in it.
    pub fn rise(&self, seat: &ProgramSeat, result: &ClueResult) -> Transcript {
        let risen = Link::Absent(Fault::new(Cause::Disconnected, "the game is over"));
        match std::mem::replace(&mut *seat.link(), risen) {
            Link::Absent(_) => Transcript::default(),
            Link::Stdio(mut session, game) => {
                session.tell(&game.result(result));
                self.release(session)
            }
            Link::Tcp { remote, process, port } => {
                let recorder = process.recorder.clone();
                // The program sees its connection close first, and so can leave by itself.
                drop(remote);
                drop(process);
                self.ports.lock().unwrap_or_else(PoisonError::into_inner).push(port);
                recorder.take()
            }
        }
    }
}

enum Link {
    Absent(Fault),
    Stdio(Session, Box<ClueGame>),
    Tcp { remote: Result<Box<dyn Seat>, Fault>, process: Process, port: Port },
}

/// A clone is the same seat: a match is given one, and the other is kept for [`Runner::rise`].
#[derive(Clone)]
pub struct ProgramSeat(Arc<Mutex<Link>>, Clock);

impl ProgramSeat {
    fn new(link: Link, clock: Clock) -> Self {
        Self(Arc::new(Mutex::new(link)), clock)
    }

    /// A seat that forfeits with `fault` when it is first called.
    pub fn absent(fault: Fault) -> Self {
        Self::new(Link::Absent(fault), Clock::default())
    }

    fn link(&self) -> MutexGuard<'_, Link> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn over_tcp<T>(
    remote: &mut Result<Box<dyn Seat>, Fault>,
    process: &mut Process,
    call: impl FnOnce(&mut dyn Seat) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let remote = remote.as_deref_mut().map_err(|fault| fault.clone());
    remote.and_then(|remote| call(&mut *remote)).map_err(|fault| process.explain(fault))
}

impl Seat for ProgramSeat {
    fn act(&mut self, view: &View<'_>, prompt: Prompt) -> Result<Action, Fault> {
        self.1.time(|| match &mut *self.link() {
            Link::Absent(fault) => Err(fault.clone()),
            Link::Stdio(session, game) => game.ask(session, view, prompt),
            Link::Tcp { remote, process, .. } => over_tcp(remote, process, |remote| remote.act(view, prompt)),
        })
    }

    fn observe(&mut self, view: &View<'_>) -> Result<(), Fault> {
        self.1.time(|| match &mut *self.link() {
            Link::Absent(fault) => Err(fault.clone()),
            Link::Stdio(..) => Ok(()),
            Link::Tcp { remote, process, .. } => over_tcp(remote, process, |remote| remote.observe(view)),
        })
    }

    fn dismiss(&mut self, reason: &str) {
        match &mut *self.link() {
            Link::Stdio(session, _) => session.dismiss(reason),
            Link::Tcp { remote: Ok(remote), .. } => remote.dismiss(reason),
            _ => {}
        }
    }

    fn slowest_reply(&self) -> Option<Duration> {
        match &*self.link() {
            Link::Absent(_) => None,
            Link::Stdio(session, _) => Some(session.slowest),
            Link::Tcp { remote, .. } => remote.as_ref().ok()?.slowest_reply(),
        }
    }
}
