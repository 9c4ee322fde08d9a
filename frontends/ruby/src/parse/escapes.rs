//! Backslashes in the text of a literal.

use std::iter::Peekable;
use std::str::Chars;

/// How a literal treats backslashes. The characters are its delimiters.
#[derive(Clone, Copy)]
pub enum Escapes {
    /// As in `"…"`.
    All,
    /// As in `'…'`: only a backslash or a delimiter can be escaped.
    Delimiters(char, char),
    /// They are left for the regular expression to read.
    Regexp(char),
    None,
}

type Text<'t> = Peekable<Chars<'t>>;

pub fn unescape(text: &str, escapes: Escapes) -> Result<Vec<u8>, &'static str> {
    let mut out = Vec::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let next = chars.peek().copied().filter(|_| c == '\\');
        match (escapes, next) {
            (Escapes::All | Escapes::Regexp(_), Some('\n')) => drop(chars.next()),
            (Escapes::All, Some('u')) => unicode(&mut chars, &mut out)?,
            (Escapes::All, Some(next)) if next.is_ascii() => out.push(byte(&mut chars)?),
            (Escapes::All, Some(_)) => {}
            (Escapes::Delimiters(open, close), Some(next)) if [open, close, '\\'].contains(&next) => {
                out.extend(chars.next().map(|c| c as u8));
            }
            (Escapes::Regexp(close), Some(next)) => {
                if next != close || "$*+.?^|)]}>".contains(close) {
                    out.push(b'\\');
                }
                push(&mut out, next);
                chars.next();
            }
            _ => push(&mut out, c),
        }
    }
    Ok(out)
}

fn push(out: &mut Vec<u8>, c: char) {
    out.extend(c.encode_utf8(&mut [0; 4]).as_bytes());
}

/// Reads up to `most` digits, and says how many there were.
fn digits(chars: &mut Text, radix: u32, most: usize) -> (u32, usize) {
    let found = std::iter::from_fn(|| chars.next_if(|c| c.is_digit(radix))?.to_digit(radix)).take(most);
    found.fold((0, 0), |(value, count), digit| (value * radix + digit, count + 1))
}

/// The byte that the escape after a backslash stands for.
fn byte(chars: &mut Text) -> Result<u8, &'static str> {
    const INVALID: &str = "invalid escape character syntax";
    let (mut control, mut meta) = (false, false);
    let plain = loop {
        if chars.peek().is_some_and(|c| c.is_digit(8)) {
            break digits(chars, 8, 3).0 as u8;
        }
        match chars.next().filter(char::is_ascii).ok_or(INVALID)? {
            'x' => {
                break Some(digits(chars, 16, 2)).filter(|(_, count)| *count > 0).ok_or("invalid hex escape sequence")?.0
                    as u8;
            }
            'c' => control = true,
            'C' if chars.next_if_eq(&'-').is_some() => control = true,
            'M' if chars.next_if_eq(&'-').is_some() => meta = true,
            'C' | 'M' => return Err(INVALID),
            letter => break "abtnvfres".find(letter).map_or(letter as u8, |at| b"\x07\x08\t\n\x0b\x0c\r\x1b "[at]),
        }
        match chars.next().filter(char::is_ascii).ok_or(INVALID)? {
            '\\' => {}
            c => break c as u8,
        }
    };
    let controlled = if !control {
        plain
    } else if plain == b'?' {
        0x7f
    } else {
        plain & 0x9f
    };
    Ok(if meta { controlled | 0x80 } else { controlled })
}

fn unicode(chars: &mut Text, out: &mut Vec<u8>) -> Result<(), &'static str> {
    const INVALID: &str = "invalid Unicode escape sequence";
    chars.next();
    let braced = chars.next_if_eq(&'{').is_some();
    loop {
        while braced && chars.next_if(|c| c.is_whitespace()).is_some() {}
        if braced && chars.next_if_eq(&'}').is_some() {
            return Ok(());
        }
        let (code, count) = digits(chars, 16, if braced { 6 } else { 4 });
        if count < if braced { 1 } else { 4 } {
            return Err(INVALID);
        }
        push(out, char::from_u32(code).ok_or(INVALID)?);
        if !braced {
            return Ok(());
        }
    }
}
