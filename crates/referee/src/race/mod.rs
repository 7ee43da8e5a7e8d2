//! The protocol of the room race: the lines that both ends use.

mod client;
mod remark;
mod seat;

use deduce_clue::{Action, Prompt, State, View};

pub use self::client::RaceOutcome;
pub(crate) use self::seat::RaceSeat;
use crate::text::quoted;
use crate::{Cause, Fault};

fn write_prompt(view: &View<'_>, prompt: Prompt) -> String {
    match prompt {
        Prompt::Move(roll) => format!("{roll}\n"),
        _ => format!("{} {}\n", view.state(), view.seat()),
    }
}

/// Reads the line that opens a turn: the state and the player's number.
fn read_turn(line: &str) -> Result<(State, usize), String> {
    let (state, seat) = line.split_at(line.rfind(')').map_or(0, |end| end + 1));
    let state = state.parse().map_err(|error| format!("{error}"))?;
    let seat = seat.trim().parse().ok().filter(|&seat| seat < 6);
    Ok((state, seat.ok_or("expected a player's number from 0 to 5 after the state")?))
}

fn read_action(line: &str, prompt: Prompt) -> Result<Action, Fault> {
    let action = match prompt {
        Prompt::Move(_) => line.parse().map(Action::Move).map_err(|error| error.to_string()),
        _ => [Action::Roll, Action::NoRoll]
            .into_iter()
            .find(|action| line.trim().eq_ignore_ascii_case(&action.to_string()))
            .ok_or_else(|| "expected roll or no-roll".to_owned()),
    };
    action.map_err(|why| Fault::new(Cause::Nonsense, format!("sent {}: {why}", quoted(line))))
}

pub(crate) fn farewell(reason: &str) -> String {
    format!("; {reason}\n")
}

#[cfg(fuzzing)]
pub(crate) fn fuzz(text: &str) {
    let mut lines = text.lines();
    let Some(Ok((state, seat))) = lines.next().map(read_turn) else { return };
    let mut follower = deduce_clue::Follower::race(deduce_clue::Board::classic(), seat);
    let prompt = lines.next().and_then(|line| line.parse().ok()).map_or(Prompt::Declare, Prompt::Move);
    if let (Ok(()), Some(Ok(action))) =
        (follower.see_state(state), lines.next().map(|line| read_action(line, prompt)))
    {
        assert_eq!(
            follower.view().check(prompt, action).is_ok(),
            follower.view().choices(prompt).contains(&action)
        );
    }
}
