//! Compiles and runs regular expressions, for literals at parse time and for `RegExp` at run time.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use regress::{Flags, Match, Regex};

#[derive(Clone)]
pub struct Pattern {
    regex: Arc<Regex>,
    sticky: bool,
    unicode: bool,
    /// It repeats a group or repeats many things, so matching may take time out of all proportion.
    pub may_run_away: bool,
}

/// The compiled pattern, or the message of the `SyntaxError`.
pub fn compile(pattern: &[u16], flags: &str) -> Result<Pattern, String> {
    let repeated = |(at, flag)| flags[..at].contains::<char>(flag);
    let has = |flag| flags.contains::<char>(flag);
    if !flags.chars().all(|flag| "dgimsuvy".contains(flag))
        || flags.char_indices().any(repeated)
        || has('u') && has('v')
    {
        return Err(format!("Invalid flags supplied to RegExp constructor '{flags}'"));
    }
    let (text, sticky, unicode) = (String::from_utf16_lossy(pattern), has('y'), has('u') || has('v'));
    let code_points: Vec<u32> = if unicode {
        let decoded = char::decode_utf16(pattern.iter().copied());
        decoded.map(|c| c.map_or_else(|lone| lone.unpaired_surrogate().into(), u32::from)).collect()
    } else {
        pattern.iter().map(|&unit| unit.into()).collect()
    };
    let build = |suffix: &str| {
        let whole = code_points.iter().copied().chain(suffix.chars().map(u32::from));
        let explain = |error: regress::Error| {
            format!("Invalid regular expression: /{text}/{flags}: {}", in_v8_words(&error.text, &text))
        };
        Regex::from_unicode(whole, Flags::from(flags)).map_err(explain)
    };
    // An empty last alternative ends a sticky search where it starts, rather than at the end of the text.
    let regex = build("").and_then(|plain| if sticky { build("|()") } else { Ok(plain) })?;
    let may_run_away =
        [")*", ")+", "){"].iter().any(|repeat| text.contains(repeat)) || text.matches(['*', '+', '?']).count() > 5;
    Ok(Pattern { regex: Arc::new(regex), sticky, unicode, may_run_away })
}

fn in_v8_words<'a>(problem: &'a str, pattern: &str) -> &'a str {
    match problem {
        "Unbalanced parenthesis" if pattern.matches(')').count() > pattern.matches('(').count() => "Unmatched ')'",
        "Unbalanced parenthesis" => "Unterminated group",
        "Unbalanced bracket" => "Unterminated character class",
        "Invalid atom character" => "Nothing to repeat",
        "Invalid quantifier" => "numbers out of order in {} quantifier",
        "Incomplete escape" => "\\ at end of pattern",
        _ if problem.starts_with("Range values reversed") => "Range out of order in character class",
        _ => problem,
    }
}

impl Pattern {
    pub fn find_in_ascii(&self, text: &str, from: usize) -> Option<Match> {
        self.checked(self.regex.find_from(text, from).next()?)
    }

    pub fn find(&self, text: &[u16], from: usize) -> Option<Match> {
        let found = if self.unicode {
            self.regex.find_from_utf16(text, from).next()
        } else {
            self.regex.find_from_ucs2(text, from).next()
        };
        self.checked(found?)
    }

    /// `None` if time ran out. The engine cannot be interrupted, so it works on a thread that is then left behind.
    pub fn find_within(&self, text: Vec<u16>, from: usize, time: Duration) -> Option<Option<Match>> {
        let (pattern, (sender, receiver)) = (self.clone(), mpsc::channel());
        std::thread::spawn(move || sender.send(pattern.find(&text, from)));
        receiver.recv_timeout(time).ok()
    }

    fn checked(&self, mut found: Match) -> Option<Match> {
        (!self.sticky || found.captures.pop().flatten().is_none()).then_some(found)
    }
}
