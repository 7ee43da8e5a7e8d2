//! The command that plays one game of this run again.

/// The flags that do not change how a game goes, or that the command sets itself.
const WITH_VALUE: [&str; 9] = [
    "--marks",
    "--legal-share",
    "--gradebook",
    "--column",
    "--log",
    "--report",
    "--only",
    "--seed",
    "--entrant",
];
const SWITCHES: [&str; 4] = ["--gauntlet", "--resume", "--json", "--csv"];

pub struct Again {
    words: Vec<String>,
    /// Whether each of the class plays alone, so that the others can be left out.
    is_one_by_one: bool,
}

impl Again {
    pub fn new(seed: u64, is_gauntlet: bool, is_class: bool) -> Self {
        let mut given = crate::cli::ARGUMENTS
            .get()
            .into_iter()
            .flatten()
            .skip(1)
            .map(|word| word.to_string_lossy().into_owned());
        let mut words = vec!["deduce".to_owned()];
        while let Some(word) = given.next() {
            let flag = word.split('=').next().unwrap_or_default();
            if WITH_VALUE.contains(&word.as_str()) {
                given.next();
            } else if !WITH_VALUE.contains(&flag) && !SWITCHES.contains(&flag) {
                words.push(word);
            }
        }
        let seed_position = words.len().min(Self::AFTER_SUBCOMMAND);
        words.splice(
            seed_position..seed_position,
            ["--seed".into(), seed.to_string()].into_iter().chain(is_gauntlet.then(|| "--gauntlet".into())),
        );
        Self { words, is_one_by_one: is_gauntlet && is_class }
    }

    /// Flags go right after `deduce GAME arena`, and so before any `--`.
    const AFTER_SUBCOMMAND: usize = 3;

    /// `member` is the entrant's name, if it is one of the class, and `choice` the player that was chosen for it alone.
    pub fn command(&self, number: u64, member: Option<&str>, choice: Option<&str>) -> String {
        let mut added = vec!["--only".to_owned(), number.to_string()];
        added.extend(member.filter(|_| self.is_one_by_one).map(|name| format!("--entrant={name}")));
        let (start, rest) = self.words.split_at(Self::AFTER_SUBCOMMAND);
        let words = start.iter().chain(&added).chain(rest).map(String::as_str);
        // Without the report, nothing remembers the choice.
        let mut choice = choice.filter(|_| self.is_one_by_one);
        let is_player = |word: &str| word == "detect" || deduce_grading::class::program(word).is_some();
        let words = words.map(|word| choice.take_if(|_| is_player(word)).unwrap_or(word));
        deduce_words::printable(&shlex::try_join(words).expect("an argument holds no NUL"), usize::MAX)
    }
}
