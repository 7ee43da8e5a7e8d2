//! Every instruction set of this processor, against the plain scorer.

use super::*;
use crate::{Board, Reply};

fn naive(codes: &[Code], guess: Code) -> Histogram {
    let mut histogram = [0; REPLIES];
    codes.iter().for_each(|&code| histogram[Reply::counted(code, guess).index()] += 1);
    histogram
}

/// The largest of the parts that the sifts count.
fn largest_counted(board: Board, split: &Histogram) -> u32 {
    let correct = |shared: usize| 0..sifts::COUNTED.min(board.pegs()).min(shared + 1);
    let counted =
        (1..=board.pegs()).flat_map(|shared| correct(shared).map(move |correct| slot(shared, correct)));
    counted.map(|reply| split[reply]).max().unwrap()
}

fn every_path(mut check: impl FnMut(&str, Kernel, Board)) {
    for (pegs, colors) in (1..=8).flat_map(|pegs| [(pegs, 1), (pegs, 3), (pegs, 10)]) {
        Kernel::available(pegs)
            .for_each(|(name, kernel)| check(name, kernel, Board::new(pegs, colors, true).unwrap()));
    }
}

#[cfg(target_arch = "wasm32")]
#[test]
fn webassembly_is_tested_with_its_vectors() {
    assert!(Kernel::available(4).map(|(name, _)| name).eq(["simd128", "portable"]));
}

#[test]
fn every_path_and_tail_length_counts_as_the_plain_scorer_does() {
    let weights: Vec<u64> = (0..9000).map(|size| size * size).collect();
    every_path(|name, kernel, board| {
        let all: Vec<Code> = (0..8800).map(|game| board.secret(1, game)).collect();
        for length in (1..70).chain([127, 128, 129, 255, 256, 257, 383, 511, 512, 513, 700, 7936, 7937, 8799])
        {
            let (codes, guess) = (&all[..length], board.secret(1 + length as u64 % 2, length as u64 / 2));
            let (planes, probe, mut expected) = (Planes::new(codes), Probe::new(guess), naive(codes, guess));
            assert_eq!(kernel.histogram(&planes, &probe), expected, "{name}, {board}, {length}");
            let wins = std::mem::take(&mut expected[slot(board.pegs(), board.pegs())]) > 0;
            let value = expected.iter().map(|&size| weights[size as usize]).sum();
            assert_eq!(kernel.weigh(&planes, &probe, &weights), Weight { value, wins });
            for reply in (0..=slot(board.pegs(), board.pegs())).filter(|_| length <= 700) {
                let giving = (0..length as u16)
                    .filter(|&at| Reply::counted(codes[usize::from(at)], guess).index() == reply);
                let mut places = vec![0; length + SPARE_PLACES];
                let size =
                    kernel.part(&planes, &probe, reply, &Vec::from_iter(0..length as u16), &mut places);
                assert!(giving.eq(places[..size].iter().copied()), "{name}, {board}, {length}");
            }
            let mut indices = vec![0; length];
            kernel.replies(codes, guess, &mut indices);
            let plainly = codes.iter().map(|&code| Reply::counted(code, guess).index() as u8);
            assert!(plainly.eq(indices), "{name}, {board}, {length}");
            if length <= Scores::CODES {
                let scores = Scores::new(&planes.blocks[0], guess);
                assert_eq!(kernel.weigh_scores(&scores, length, &weights), Weight { value, wins });
            }
            assert_eq!(
                kernel.largest(&planes, &probe),
                Weight { value: expected.into_iter().max().unwrap().into(), wins }
            );
        }
    });
}

#[test]
fn every_path_sifts_as_the_plain_scorer_does() {
    every_path(|name, kernel, board| {
        let guesses: Vec<Code> = (0..256).map(|game| board.secret(2, game)).collect();
        let block = &Planes::new(&guesses).blocks[0];
        for length in [1, 2, 7, 20, 300] {
            let codes: Vec<Code> = (0..length).map(|game| board.secret(3, game)).collect();
            let mut sieve = Sieve::new(&codes);
            let splits: Vec<Histogram> = guesses.iter().map(|&guess| naive(&codes, guess)).collect();
            let saved = |guess: usize| {
                splits[guess].iter().filter(|&&size| size > 0).count()
                    + usize::from(codes.contains(&guesses[guess]))
            };
            let probes: Vec<Probe> = codes.iter().copied().map(Probe::new).collect();
            assert_eq!(Some(kernel.most_saved(block, &probes)), (0..256).map(saved).max(), "{name}, {board}");
            for parts in 0..=REPLIES {
                let expected = (0..256).filter(|&guess| saved(guess) >= parts);
                assert!(
                    ones(kernel.sift_parts(block, &sieve, parts)).eq(expected),
                    "{name}, {board}, {length}"
                );
            }
            let largest: Vec<u32> = splits.iter().map(|split| largest_counted(board, split)).collect();
            for size in (1..70).chain([127, 128, SIFT_DEPTH]) {
                let expected = (0..256).filter(|&guess| largest[guess] as usize <= size);
                assert!(
                    ones(kernel.sift_largest(block, &mut sieve, size, [!0; 4])).eq(expected),
                    "{name}, {board}, {length}"
                );
            }
        }
    });
}

#[test]
fn every_path_sifts_anagrams_as_the_plain_scorer_does() {
    every_path(|name, kernel, board| {
        for (length, seed) in [(5, 0), (21, 1), (70, 2), (300, 3), (900, 4)] {
            let member = board.secret(4, seed);
            let swapped = |guess: &Code, turn: usize| {
                let (one, other) = (turn % board.pegs(), turn * turn / 7 % board.pegs());
                guess.with(one, guess.color(other)).with(other, guess.color(one))
            };
            let mut guesses = vec![member];
            (1..256).for_each(|turn| guesses.push(swapped(&guesses[turn - 1], turn)));
            let codes: Vec<Code> = (0..length).map(|game| board.secret(3, game)).collect();
            let probes: Vec<Probe> = codes.iter().copied().map(Probe::new).collect();
            let (planes, block, family) = (Planes::new(&codes), Planes::new(&guesses), Probe::new(member));
            let (mut crowd, sharers) = (Crowd::new(&planes, &probes), kernel.sharers(&planes, &family));
            let kept = bits_between(70, 250);
            for size in [1, 2, 3, 4, 9, 15, 16, 40, 63, 64, 130, SIFT_DEPTH] {
                let largest = |guess: usize| largest_counted(board, &naive(&codes, guesses[guess])) as usize;
                let fitting: Vec<usize> = ones(kept).filter(|&guess| largest(guess) <= size).collect();
                let passed =
                    kernel.sift_anagrams(&block.blocks[0], &family, &mut crowd, &sharers, size, kept);
                let passed: Vec<usize> = ones(passed).collect();
                assert!(
                    fitting.iter().all(|guess| passed.contains(guess)),
                    "{name}, {board}, {length}, {size}"
                );
                // It may leave the last few to be judged.
                assert!(passed == fitting || passed.len() < 16, "{name}, {board}, {length}, {size}");
            }
        }
    });
}
