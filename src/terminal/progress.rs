//! Signs of life on stderr, drawn only on a terminal.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const TICK: Duration = Duration::from_millis(200);
/// Work that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is sound");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A bar that is drawn whenever it moves.
pub fn bar(length: u64, unit: &str) -> ProgressBar {
    let template =
        format!("{{bar:30}} {{human_pos}}/{{human_len}} {unit}, {{elapsed}} so far, {{eta}} left {{msg}}");
    styled(ProgressBar::new(length), &template)
}

/// Does `work`, and keeps `bar` ticking meanwhile if that takes long.
pub fn ticking<T>(bar: &ProgressBar, work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    std::thread::scope(|scope| {
        // The other thread ends when this is dropped.
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut wait = PATIENCE;
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                bar.tick();
                wait = TICK;
            }
            if wait == TICK {
                bar.finish_and_clear();
            }
        });
        work()
    })
}

/// For `work` whose end cannot be foreseen. If it takes long, this says what it is `doing`, and for how long.
pub fn doing<T>(doing: &str, work: impl FnOnce() -> T) -> T {
    ticking(&styled(ProgressBar::new_spinner(), &format!("{{spinner}} {doing}, {{elapsed}} so far")), work)
}
