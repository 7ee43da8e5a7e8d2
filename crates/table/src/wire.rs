//! A connection whose reads and writes have a deadline and a limit of size.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::{Cause, Fault};

/// The longest line that a player may send, in bytes.
pub(crate) const LONGEST_LINE: usize = 1024;

/// How often a wait looks up to see whether it should stop.
const GLANCE: Duration = Duration::from_millis(100);

pub(crate) struct Wire {
    stream: TcpStream,
    unread: Vec<u8>,
    longest: usize,
    timeout: Option<Duration>,
    stop: Option<Arc<AtomicBool>>,
    pub(crate) slowest: Duration,
    /// Sends each message in several packets, to test the reader.
    pub(crate) in_pieces: bool,
}

impl Wire {
    /// `unread` holds what has been received already.
    pub(crate) fn new(stream: TcpStream, unread: Vec<u8>, longest: usize, timeout: Option<Duration>) -> Self {
        // These fail only on a dead socket, which the first read reports.
        let _ = stream.set_nonblocking(false);
        let _ = stream.set_nodelay(true);
        let _ = stream.set_write_timeout(timeout);
        Self { stream, unread, longest, timeout, stop: None, slowest: Duration::ZERO, in_pieces: false }
    }

    /// Stops waiting once `stop` is set.
    pub(crate) fn until(self, stop: &Arc<AtomicBool>) -> Self {
        Self { stop: Some(stop.clone()), ..self }
    }

    pub(crate) fn send(&mut self, text: &str) -> Result<(), Fault> {
        for piece in text.as_bytes().chunks(if self.in_pieces { text.len().div_ceil(4) } else { usize::MAX })
        {
            if self.in_pieces {
                std::thread::sleep(GLANCE / 3);
            }
            self.stream.write_all(piece).map_err(|error| self.fault(&error))?;
        }
        Ok(())
    }

    pub(crate) fn line(&mut self) -> Result<String, Fault> {
        self.receive(|unread| unread.iter().position(|&byte| byte == b'\n').map(|end| end + 1))
    }

    /// Reads until `whole` finds the length of a message. One deadline covers all of its bytes.
    pub(crate) fn receive(&mut self, whole: impl Fn(&[u8]) -> Option<usize>) -> Result<String, Fault> {
        let started = Instant::now();
        loop {
            let length = whole(&self.unread);
            if length.unwrap_or(self.unread.len()) > self.longest {
                return Err(Fault::new(
                    Cause::Nonsense,
                    format!("sent a line of over {} bytes", self.longest),
                ));
            } else if let Some(length) = length {
                self.slowest = self.slowest.max(started.elapsed());
                let message = String::from_utf8(self.unread.drain(..length).collect());
                return message
                    .map_err(|_| Fault::new(Cause::Nonsense, "sent a line that is not UTF-8 text"));
            }
            self.fill(started).map_err(|error| self.fault(&error))?;
        }
    }

    pub(crate) fn has_unread(&self) -> bool {
        !self.unread.trim_ascii().is_empty()
    }

    /// Sends last words and hangs up, without ever waiting.
    pub(crate) fn close(&mut self, farewell: &str) {
        let _ = self.stream.set_nonblocking(true);
        let _ = self.stream.write_all(farewell.as_bytes());
        let _ = self.stream.shutdown(Shutdown::Write);
        // Closing with unread input resets the connection, which can discard the farewell.
        let _ = io::copy(&mut (&self.stream).take(1 << 16), &mut io::sink());
    }

    fn fill(&mut self, started: Instant) -> io::Result<()> {
        let left = self.timeout.map(|timeout| timeout.saturating_sub(started.elapsed()));
        if left == Some(Duration::ZERO) || self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed))
        {
            return Err(ErrorKind::TimedOut.into());
        }
        self.stream
            .set_read_timeout(left.map(|left| if self.stop.is_some() { left.min(GLANCE) } else { left }))?;
        let mut chunk = [0; 512];
        match self.stream.read(&mut chunk) {
            Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
            Ok(count) => self.unread.extend_from_slice(&chunk[..count]),
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::Interrupted | ErrorKind::WouldBlock | ErrorKind::TimedOut
                ) => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn fault(&self, error: &io::Error) -> Fault {
        match (error.kind(), self.timeout) {
            (ErrorKind::WouldBlock | ErrorKind::TimedOut, Some(timeout)) => {
                let hint = if self.has_unread() { " (a line was begun and not ended)" } else { "" };
                Fault::new(Cause::Timeout, format!("gave no answer within {} s{hint}", timeout.as_secs_f64()))
            }
            _ => Fault::new(Cause::Disconnected, "closed the connection"),
        }
    }
}
