//! Numbers as OCaml writes them, in source text and for `int_of_string` and `float_of_string`.

/// `value` reduced to a signed integer of `bits` bits.
pub fn wrap(value: i64, bits: u32) -> i64 {
    (value << (64 - bits)) >> (64 - bits)
}

fn sign(text: &str) -> (bool, &str) {
    match text.strip_prefix('-') {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// A decimal must fit the signed range. With a prefix such as `0x`, the unsigned range wraps round.
pub fn integer(text: &str, bits: u32) -> Option<i64> {
    let (negative, text) = sign(text);
    let prefix = match text.get(..2) {
        Some("0x" | "0X") => Some(16),
        Some("0o" | "0O") => Some(8),
        Some("0b" | "0B") => Some(2),
        Some("0u" | "0U") => Some(10),
        _ => None,
    };
    let (radix, digits) = prefix.map_or((10, text), |radix| (radix, &text[2..]));
    if !digits.starts_with(|c: char| c.is_digit(radix)) {
        return None;
    }
    let magnitude = u64::from_str_radix(&digits.replace('_', ""), radix).ok()?;
    let largest = if prefix.is_some() { u64::MAX >> (64 - bits) } else { (1 << (bits - 1)) - u64::from(!negative) };
    let value = if negative { (magnitude as i64).wrapping_neg() } else { magnitude as i64 };
    (magnitude <= largest).then(|| wrap(value, bits))
}

pub fn float(text: &str) -> Option<f64> {
    let text = text.trim_start().replace('_', "").to_ascii_lowercase();
    let (negative, unsigned) = sign(&text);
    match unsigned.strip_prefix("0x") {
        Some(digits) => hexadecimal(digits).map(|value| if negative { -value } else { value }),
        None => text.parse().ok(),
    }
}

fn hexadecimal(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once('p').unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let (negative, size) = sign(exponent);
    if (whole.is_empty() && fraction.is_empty()) || size.is_empty() || !size.bytes().all(|b| b.is_ascii_digit()) {
        return None;
    }
    let size = size.parse::<i32>().map_or(1 << 40, i64::from);
    let mut exponent = if negative { -size } else { size } - 4 * fraction.len() as i64;
    let mut mantissa = 0u64;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16)?);
        if mantissa >> 56 == 0 {
            mantissa = (mantissa << 4) | digit;
        } else {
            // Digits past the precision only decide which way a tie rounds.
            mantissa |= u64::from(digit != 0);
            exponent += 4;
        }
    }
    Some(scale(mantissa as f64, exponent))
}

/// `value * 2^exponent`, rounded once.
pub fn scale(mut value: f64, exponent: i64) -> f64 {
    let power = |exponent: i64| f64::from_bits(((exponent + 1023) as u64) << 52);
    let mut exponent = exponent.clamp(-2200, 2200);
    while !(-1022..=1023).contains(&exponent) {
        // Stopping 53 bits above the subnormals leaves all the rounding to the last step.
        let step = if exponent > 0 { 1023 } else { -1022 + 53 };
        value *= power(step);
        exponent -= step;
    }
    value * power(exponent)
}
