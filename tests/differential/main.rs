//! Random object-model programs, run on objlens and on the real `ruby` and `node`.
//!
//! `PROGRAMS=10000 cargo test --release --test differential -- --ignored --nocapture`

mod javascript;
mod ruby;
mod template;

use std::process::Command;

use objlens::{Program, Settings};
use similar::TextDiff;
use template::Grammar;

/// Programs share a process of the real implementation, whose start would otherwise take most of the time.
const BATCH: u64 = 100;
const SEPARATOR: &str = "----\n";
const SHOWN: usize = 5;

fn compare(grammar: &Grammar) {
    let count = std::env::var("PROGRAMS").map_or(1000, |count| count.parse().expect("PROGRAMS is a number"));
    let mut differences = 0;
    for first in (0..count).step_by(BATCH as usize) {
        let programs: Vec<String> = (first..count.min(first + BATCH)).map(|seed| grammar.program(seed)).collect();
        let batch = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&batch, programs.concat()).unwrap();
        let real = Command::new(grammar.command).arg(batch.path()).output().expect("the real one is installed");
        assert!(real.status.success(), "{}", String::from_utf8_lossy(&real.stderr));
        let real = String::from_utf8(real.stdout).unwrap();
        assert_eq!(real.matches(SEPARATOR).count(), programs.len());
        for (text, expected) in programs.iter().zip(real.split_inclusive(SEPARATOR)) {
            let outcome = Program::new("random", text, grammar.language).unwrap().run(&Settings::default());
            if outcome.output != expected {
                differences += 1;
                if differences <= SHOWN {
                    let diff = TextDiff::from_lines(expected, &outcome.output);
                    println!("{text}\n{}{}", diff.unified_diff().header("real", "objlens"), outcome.errors());
                }
            }
        }
    }
    println!("{}: {differences} of {count} programs differ", grammar.language);
    assert_eq!(differences, 0);
}

#[test]
#[ignore = "needs ruby"]
fn random_programs_agree_with_ruby() {
    compare(&ruby::GRAMMAR);
}

#[test]
#[ignore = "needs node"]
fn random_programs_agree_with_node() {
    compare(&javascript::GRAMMAR);
}
