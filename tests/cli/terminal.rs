use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::BINARY;

struct Terminal {
    screen: vt100::Parser,
    output: Receiver<Vec<u8>>,
    keys: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    #[cfg_attr(not(unix), allow(dead_code, reason = "it keeps the terminal open"))]
    pty: Box<dyn MasterPty + Send>,
}

impl Terminal {
    fn open(arguments: &str, no_color: &str) -> Self {
        let pty = native_pty_system().openpty(PtySize { rows: 50, cols: 120, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::new(BINARY);
        command.args(arguments.split(' '));
        command.env("TERM", "xterm-256color");
        command.env("NO_COLOR", no_color);
        let child = pty.slave.spawn_command(command).unwrap();
        let mut reader = pty.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut chunk) {
                let _ = sender.send(chunk[..count].to_vec());
            }
        });
        Self {
            screen: vt100::Parser::new(50, 120, 0),
            output,
            keys: pty.master.take_writer().unwrap(),
            child,
            pty: pty.master,
        }
    }

    #[track_caller]
    fn expect(&mut self, text: &str) -> &mut Self {
        while !self.screen.screen().contents().contains(text) {
            match self.output.recv_timeout(Duration::from_secs(60)) {
                Ok(bytes) => self.screen.process(&bytes),
                Err(_) => panic!("no {text:?} on:\n{}", self.screen.screen().contents()),
            }
        }
        self
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn colored_letters(&self) -> String {
        let cells =
            (0..50).flat_map(|row| (0..120).filter_map(move |column| self.screen.screen().cell(row, column)));
        cells
            .filter(|cell| cell.bgcolor() != vt100::Color::Default)
            .map(|cell| cell.contents().trim())
            .collect()
    }
}

#[test]
fn the_game_has_coloured_letters_and_history() {
    let mut terminal = Terminal::open("mastermind --secret royg", "");
    terminal.expect("Guess 1 of 10:").press("royb\r").expect("9 guesses left").expect("Guess 2 of 10:");
    assert!(terminal.colored_letters().ends_with("ROYB"));
    terminal.press("\x1b[A").expect("Guess 2 of 10: royb").press("\x7fg\r").expect("You won in 2 guesses!");
    terminal.expect("Play again?").press("\x03").expect("Thanks for playing!");
    assert!(terminal.child.wait().unwrap().success());
}

#[test]
fn the_demo_draws_the_board_even_without_colour() {
    let mut terminal = Terminal::open("clue demo --seed 1 --pace 0", "1");
    terminal.expect("wins in round").expect("Ballroom").expect("BCDHIKLSU 9/9");
    assert_eq!(terminal.colored_letters(), "");
    assert!(terminal.child.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_duel_ends_on_ctrl_d() {
    let mut terminal = Terminal::open("mastermind duel Ann Bo --pegs 4", "1");
    terminal.expect("Ann, type your code");
    // The question comes an instant before the terminal changes its mode, which would swallow this key.
    let echoes =
        || terminal.pty.get_termios().unwrap().local_flags.iter_names().any(|(name, _)| name == "ECHO");
    while echoes() && terminal.child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    terminal.press("\x04").expect("Thanks for playing");
}

#[test]
fn a_long_message_wraps_between_words() {
    let mut terminal = Terminal::open("mastermind score 1234 red,blue,pinkish,red", "1");
    terminal.expect("magenta, tan");
    let rows: Vec<String> = terminal.screen.screen().rows(0, 120).collect();
    assert!(
        rows[0].len() > 100 && rows[0].trim_end().ends_with(',') && !terminal.screen.screen().row_wrapped(0),
        "{rows:?}"
    );
}

#[test]
fn long_work_shows_that_it_is_going_on() {
    // Each takes hours, so no machine is done before it shows.
    for (command, shown) in [
        ("rank --pegs 6 --colors 6", "guesses,"),
        ("hint --strategy optimal --pegs 6 --colors 6 111111=1,0", "Finding the best guess"),
    ] {
        let mut terminal = Terminal::open(&format!("mastermind {command}"), "");
        terminal.expect(shown).expect("s so far");
        terminal.child.kill().unwrap();
    }
}
