//! The types of format strings. At run time a format is just its text, which the library interprets.

use objlens_core::source::Span;

use super::{Checker, Result};
use crate::types::Ty;

impl Checker {
    pub(super) fn format_type(&mut self, text: &[u8], span: Span) -> Result<Ty> {
        let [channel, printed, reader, result] = [(); 4].map(|()| self.types.fresh());
        let (mut parameters, mut position) = (Vec::new(), 0);
        let mut next = || {
            position += 1;
            (text.get(position - 1).copied(), position - 1)
        };
        let invalid = |at: usize, why: &str| {
            format!("invalid format \"{}\": at character number {at}, {why}", text.escape_ascii())
        };
        while let (Some(byte), _) = next() {
            if byte != b'%' {
                continue;
            }
            let (mut conversion, mut at) = next();
            while let Some(flag @ (b'-' | b'+' | b' ' | b'#' | b'0'..=b'9' | b'.' | b'*')) = conversion {
                parameters.extend((flag == b'*').then_some(self.known.int));
                (conversion, at) = next();
            }
            let is_integer = |byte: Option<&u8>| byte.is_some_and(|byte| b"diuxXo".contains(byte));
            match conversion {
                Some(width @ (b'l' | b'L' | b'n')) if is_integer(text.get(at + 1)) => parameters.push(match width {
                    b'l' => self.known.int32,
                    b'L' => self.known.int64,
                    _ => self.known.nativeint,
                }),
                Some(b'd' | b'i' | b'u' | b'x' | b'X' | b'o' | b'l' | b'L' | b'n' | b'N') => {
                    parameters.push(self.known.int)
                }
                Some(b's' | b'S') => parameters.push(self.known.string),
                Some(b'c' | b'C') => parameters.push(self.known.char),
                Some(b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'h' | b'H') => parameters.push(self.known.float),
                Some(b'b' | b'B') => parameters.push(self.known.bool),
                Some(b't') => parameters.push(self.types.arrow(channel, printed)),
                Some(b'a') => {
                    let value = self.types.fresh();
                    let printer = self.types.arrow(value, printed);
                    parameters.extend([self.types.arrow(channel, printer), value]);
                }
                Some(b'!' | b'%' | b'@' | b',') => {}
                Some(other @ (b'{' | b'(' | b'[' | b'r' | b'_')) => {
                    return self.unsupported(span, format!("the conversion %{} in a format", char::from(other)));
                }
                Some(other) => {
                    return self.error(span, invalid(at, &format!("invalid conversion \"%{}\"", other.escape_ascii())));
                }
                None => return self.error(span, invalid(at, "unexpected end of format")),
            }
        }
        let function = parameters.into_iter().rfold(result, |rest, parameter| self.types.arrow(parameter, rest));
        Ok(self.types.apply(self.known.format, &[function, channel, printed, reader, reader, result]))
    }
}
