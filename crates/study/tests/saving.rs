//! A checkpoint that can no longer be saved when the search ends.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use deduce_mastermind::{Board, Rules, Strategy};
use deduce_study::{Job, Progress};

#[test]
fn it_never_costs_a_strategy_and_a_shard_is_not_called_finished() {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, failures) = (scratch.path().join("disk"), AtomicUsize::new(0));
    let watch = |progress: Progress<'_>| match progress {
        Progress::Ended(_) => std::fs::remove_dir_all(&folder).unwrap(),
        Progress::NotSaved(_) => drop(failures.fetch_add(1, Relaxed)),
        _ => {}
    };
    let job = Job {
        checkpoint: Some(folder.join("checkpoint.json")),
        ..Job::new(Rules::classic(Board::new(4, 4, true).unwrap()), Strategy::Optimal)
    };
    std::fs::create_dir(&folder).unwrap();
    let (tree, found) = job.tree(&watch).unwrap();
    assert_eq!(
        (tree.unwrap().verify().unwrap().total(), found.is_proven, failures.load(Relaxed)),
        (905, true, 1)
    );

    std::fs::create_dir(&folder).unwrap();
    let shard = Job { shard: Some("1/2".parse().unwrap()), ..job.clone() };
    assert!(shard.run_shard(&watch).unwrap_err().to_string().contains("cannot write"));
}
