//! Compiles regular expressions, for literals at parse time and for `RegExp` at run time.

use regress::{Flags, Regex};

/// The compiled pattern, or the message of the `SyntaxError`.
pub fn compile(pattern: &[u16], flags: &str) -> Result<Regex, String> {
    let repeated = |(at, flag)| flags[..at].contains::<char>(flag);
    let has = |flag| flags.contains::<char>(flag);
    if !flags.chars().all(|flag| "dgimsuvy".contains(flag))
        || flags.char_indices().any(repeated)
        || has('u') && has('v')
    {
        return Err(format!("Invalid flags supplied to RegExp constructor '{flags}'"));
    }
    let code_points: Vec<u32> = if has('u') || has('v') {
        let decoded = char::decode_utf16(pattern.iter().copied());
        decoded.map(|c| c.map_or_else(|lone| lone.unpaired_surrogate().into(), u32::from)).collect()
    } else {
        pattern.iter().map(|&unit| unit.into()).collect()
    };
    Regex::from_unicode(code_points.into_iter(), Flags::from(flags)).map_err(|error| {
        let why = match error.text.as_str() {
            "Unbalanced parenthesis" => "Unterminated group",
            "Unbalanced bracket" => "Unterminated character class",
            "Invalid atom character" => "Nothing to repeat",
            other => other,
        };
        format!("Invalid regular expression: /{}/{flags}: {why}", String::from_utf16_lossy(pattern))
    })
}
