//! Programs from templates. `«rule»` stands for one of that rule's alternatives, `«seed»` for the program's number, and
//! `«n»` for a number that is new each time.

use fastrand::Rng;

const STEPS: usize = 60;

pub struct Grammar {
    pub language: &'static str,
    pub command: &'static str,
    /// Holds `«steps»`, which stands for many lines of `«step»`.
    pub frame: &'static str,
    pub rules: &'static [(&'static str, &'static [&'static str])],
}

impl Grammar {
    pub fn program(&self, seed: u64) -> String {
        let frame = self.frame.replace("«steps»", &"«step»\n".repeat(STEPS)).replace("«seed»", &seed.to_string());
        self.expand(&frame, &mut Rng::with_seed(seed), &mut 0)
    }

    fn expand(&self, template: &str, random: &mut Rng, counter: &mut u32) -> String {
        let mut pieces = template.split('«');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (name, rest) in pieces.map(|piece| piece.split_once('»').expect("a closing »")) {
            if name == "n" {
                *counter += 1;
                text += &counter.to_string();
            } else {
                let (_, alternatives) = self.rules.iter().find(|rule| rule.0 == name).expect("a rule");
                text += &self.expand(alternatives[random.usize(..alternatives.len())], random, counter);
            }
            text += rest;
        }
        text
    }
}
