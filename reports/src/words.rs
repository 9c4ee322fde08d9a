//! Small pieces of English and of text, shared by every report.

use std::borrow::Cow;

/// `1,234,567`.
pub fn number(n: usize) -> String {
    let digits = n.to_string();
    let mut out = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            out.push(',');
        }
        out.push(digit);
    }
    out
}

/// `1 object`, `2 objects`.
pub fn count(n: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(n), if n == 1 { "" } else { "s" })
}

/// `48 bytes`, `1.5 MB`.
pub fn bytes(n: usize) -> String {
    match n {
        ..10_000 => count(n, "byte"),
        10_000..1_000_000 => format!("{} kB", n / 1000),
        _ => format!("{:.1} MB", n as f64 / 1e6),
    }
}

/// The text on one line, with each character that a terminal or XML cannot carry replaced by a picture of it.
pub fn printable(text: &str) -> Cow<'_, str> {
    let picture = |c: char| match c {
        '\0'..='\x1f' => char::from_u32(0x2400 + c as u32),
        '\x7f' => Some('␡'),
        '\u{80}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}' => Some('\u{fffd}'),
        _ => None,
    };
    if text.chars().any(|c| picture(c).is_some()) {
        text.chars().map(|c| picture(c).unwrap_or(c)).collect()
    } else {
        text.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_in_threes() {
        assert_eq!([0, 999, 1000, 1234567].map(number), ["0", "999", "1,000", "1,234,567"]);
    }

    #[test]
    fn control_characters_become_pictures() {
        assert_eq!(printable("a\n\x1b[0m"), "a␊␛[0m");
    }
}
