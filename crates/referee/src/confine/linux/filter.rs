//! A seccomp filter, made from a table of system calls.
//!
//! The kernel compiles a filter anew for each process, and tries it on every call's number. A TCP client starts anew for
//! each game, so that time counts. The `seccompiler` crate tests the calls one after another, which took an eighth of a
//! quick client's time. This searches ranges of them by halves.

use std::collections::BTreeMap;
use std::io;
use std::mem::offset_of;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JA, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W, c_int, c_long,
    seccomp_data, sock_filter,
};

use super::checked;

pub(super) const ALLOW: u32 = libc::SECCOMP_RET_ALLOW;
pub(super) const ASK_THE_WARDEN: u32 = libc::SECCOMP_RET_USER_NOTIF;
pub(super) const REFUSE: u32 = libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32;
/// The kernel's name for our own kind of calls. The 32-bit kind has other numbers.
const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") { 0xC000_003E } else { 0xC000_00B7 };

/// What becomes of one call: the verdict of the first case that fits, or else `otherwise`.
#[derive(Clone, PartialEq)]
pub(super) struct Rule {
    pub(super) cases: Vec<Case>,
    pub(super) otherwise: u32,
}

/// It fits if the bits of `mask` in an argument, counted from 0, are `value`.
#[derive(Clone, PartialEq)]
pub(super) struct Case {
    pub(super) argument: usize,
    pub(super) mask: c_int,
    pub(super) value: c_int,
    pub(super) verdict: u32,
}

pub(super) struct Filter(Vec<sock_filter>);

fn step(code: u32, value: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k: value }
}

fn load(offset: usize) -> sock_filter {
    step(BPF_LD | BPF_W | BPF_ABS, offset as u32)
}

/// Goes on to the next step if the comparison holds, and otherwise to the one after it.
fn only_if(comparison: u32, value: u32) -> sock_filter {
    sock_filter { jf: 1, ..step(BPF_JMP | comparison, value) }
}

impl Rule {
    pub(super) fn always(verdict: u32) -> Self {
        Self { cases: Vec::new(), otherwise: verdict }
    }

    fn steps(&self) -> Vec<sock_filter> {
        let test = |case: &Case| {
            // The low half comes first.
            let argument = load(offset_of!(seccomp_data, args) + 8 * case.argument);
            let masked = step(BPF_ALU | BPF_AND, case.mask as u32);
            [argument, masked, only_if(BPF_JEQ, case.value as u32), step(BPF_RET, case.verdict)]
        };
        self.cases.iter().flat_map(test).chain([step(BPF_RET, self.otherwise)]).collect()
    }
}

/// Each range runs from its number to that of the next.
fn search(ranges: &[(c_long, Rule)]) -> Vec<sock_filter> {
    let (lower, upper) = ranges.split_at(ranges.len() / 2);
    if lower.is_empty() {
        return upper[0].1.steps();
    }
    let (lower, middle) = (search(lower), upper[0].0 as u32);
    let jump = match u8::try_from(lower.len()) {
        Ok(length) => vec![sock_filter { jt: length, ..step(BPF_JMP | BPF_JGE, middle) }],
        Err(_) => vec![only_if(BPF_JGE, middle), step(BPF_JMP | BPF_JA, lower.len() as u32)],
    };
    [jump, lower, search(upper)].concat()
}

impl Filter {
    /// A call that has no rule is refused.
    pub(super) fn new(rules: &BTreeMap<c_long, Rule>) -> Self {
        let end = rules.keys().last().map_or(0, |last| last + 1);
        let rule = |call| (call, rules.get(&call).cloned().unwrap_or(Rule::always(REFUSE)));
        let mut ranges: Vec<_> = (0..=end).map(rule).collect();
        ranges.dedup_by(|later, earlier| later.1 == earlier.1);
        let start = vec![
            load(offset_of!(seccomp_data, arch)),
            sock_filter { jt: 1, ..step(BPF_JMP | BPF_JEQ, ARCHITECTURE) },
            step(BPF_RET, REFUSE),
            load(offset_of!(seccomp_data, nr)),
        ];
        Self([start, search(&ranges)].concat())
    }

    /// Puts it on this thread. Gives the file from which the warden reads the calls that wait for it.
    #[allow(unsafe_code, reason = "no safe wrapper installs a filter that has a listener")]
    pub(super) fn install(&self) -> io::Result<OwnedFd> {
        let program = libc::sock_fprog { len: self.0.len() as u16, filter: self.0.as_ptr().cast_mut() };
        let (mode, flags) = (libc::SECCOMP_SET_MODE_FILTER, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER);
        // SAFETY: the kernel only reads `program`. It opens a new file, which nothing else has.
        unsafe {
            let listener = checked(libc::syscall(libc::SYS_seccomp, mode, flags, &raw const program))?;
            Ok(OwnedFd::from_raw_fd(listener as c_int))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `words` are those of a `seccomp_data`.
    fn verdict(Filter(steps): &Filter, words: [u32; 16]) -> u32 {
        let (mut next, mut held) = (0, 0);
        loop {
            let sock_filter { code, jt, jf, k } = steps[next];
            next += 1;
            match u32::from(code) {
                BPF_RET => return k,
                code if code == BPF_LD | BPF_W | BPF_ABS => held = words[k as usize / 4],
                code if code == BPF_ALU | BPF_AND => held &= k,
                code if code == BPF_JMP | BPF_JA => next += k as usize,
                code if code == BPF_JMP | BPF_JEQ => next += usize::from(if held == k { jt } else { jf }),
                _ => next += usize::from(if held >= k { jt } else { jf }),
            }
        }
    }

    #[test]
    fn every_call_gets_the_verdict_of_its_rule() {
        let rules = super::super::calls::rules();
        let filter = Filter::new(&rules);
        let values: Vec<c_int> =
            rules.values().flat_map(|rule| &rule.cases).map(|case| case.value).chain([-1]).collect();
        // The last has the bit of the x32 kind of calls.
        for call in (0..600).chain([0x4000_0001]) {
            for (argument, &value) in
                (0..6).flat_map(|argument| values.iter().map(move |value| (argument, value)))
            {
                let mut words = [0; 16];
                (words[0], words[1], words[4 + 2 * argument]) = (call as u32, ARCHITECTURE, value as u32);
                let fits = |case: &&Case| words[4 + 2 * case.argument] as c_int & case.mask == case.value;
                let wanted = rules.get(&call).map_or(REFUSE, |rule| {
                    rule.cases.iter().find(fits).map_or(rule.otherwise, |case| case.verdict)
                });
                assert_eq!(verdict(&filter, words), wanted, "call {call}");
                words[1] = 0x4000_0003;
                assert_eq!(verdict(&filter, words), REFUSE);
            }
        }
    }
}
