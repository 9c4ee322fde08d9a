//! The arguments of `console.log` as one line of text, with `%` directives.

use super::{Options, inspect};
use crate::library::json::stringify;
use crate::number_text::{parse_float, parse_int};
use crate::prelude::*;

pub fn format(vm: &mut Vm, values: &[Value]) -> Result<String> {
    let (mut rest, mut parts) = (values.iter().copied(), Vec::new());
    if values.len() > 1 && values[0].is(Kind::Str) {
        let template = rest.next().map(|first| show(vm, first)).unwrap_or_default();
        let (mut text, mut chars) = (String::new(), template.chars().peekable());
        while let Some(c) = chars.next() {
            match chars.next_if(|&letter| c == '%' && (letter == '%' || rest.len() > 0 && "sdifjoOc".contains(letter)))
            {
                None | Some('%') => text.push(c),
                Some(letter) => text += &directive(vm, letter, rest.next().unwrap_or(UNDEFINED))?,
            }
        }
        parts.push(text);
    }
    for value in rest {
        parts.push(if value.is(Kind::Str) { show(vm, value) } else { inspect(vm, value, Options::default())? });
    }
    Ok(parts.join(" "))
}

fn directive(vm: &mut Vm, letter: char, value: Value) -> Result<String> {
    let plain = Options::default();
    let x = match letter {
        'c' => return Ok(String::new()),
        'j' => return Ok(stringify(vm, value, UNDEFINED, UNDEFINED)?.unwrap_or_else(|| "undefined".to_owned())),
        'o' => return inspect(vm, value, Options { hidden: true, depth: 4.0, ..plain }),
        'O' => return inspect(vm, value, plain),
        's' if value.is(Kind::Str) || is_callable(vm, value) || has_own_conversion(vm, value) => {
            return to_text(vm, value);
        }
        's' => return inspect(vm, value, Options { depth: 0.0, ..plain }),
        'd' | 'i' if value.is(Kind::BigInt) => return inspect(vm, value, plain),
        _ if value.as_symbol().is_some() => f64::NAN,
        'd' => to_number(vm, value)?,
        'i' => parse_int(&to_text(vm, value)?, 0),
        _ => parse_float(&to_text(vm, value)?),
    };
    let x = vm.number(x);
    inspect(vm, x, plain)
}

/// Whether the program has said how the object turns into a string.
fn has_own_conversion(vm: &Vm, value: Value) -> bool {
    let written = |name| peek(vm, value, name).is_some_and(|method| function::source_text(vm, method).is_some());
    value.is_object() && (written(names::TO_STRING) || written(names::TO_PRIMITIVE))
}
