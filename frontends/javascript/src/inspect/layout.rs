//! Where `console.log` breaks its lines. The rules and their constants are those of Node's `util.inspect`.

use unicode_width::UnicodeWidthStr;

pub const LINE_WIDTH: usize = 80;
/// An object that has this many levels of objects inside it is never on one line.
const COMPACT_LEVELS: usize = 3;

/// An object's entries, each already formatted, and what goes around them.
pub struct Group {
    /// Such as `[Function: f]`, or an error's stack.
    pub base: String,
    pub open: String,
    pub close: &'static str,
    pub entries: Vec<String>,
    /// For an array, whether it holds only numbers, which are aligned on the right.
    pub numeric: Option<bool>,
    /// The last entry is not an element but says how many more there are.
    pub truncated: bool,
}

fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

impl Group {
    /// `height` is how far below this object the one formatted last was.
    pub fn lay_out(mut self, indent: usize, height: usize, width: usize) -> String {
        let count = self.entries.len();
        if let Some(numeric) = self.numeric.filter(|_| count > 6) {
            self.arrange_in_columns(indent, numeric, width);
        }
        let Group { base, open, close, entries, .. } = self;
        let lead = if base.is_empty() { open.clone() } else { format!("{base} {open}") };
        let start = count + indent + length(&open) + length(&base) + 10;
        let total = entries.iter().map(|entry| length(entry)).sum::<usize>() + count + start;
        let breaks = base.contains('\n') || entries.iter().any(|entry| entry.contains('\n'));
        if height < COMPACT_LEVELS && entries.len() == count && total <= width && !breaks {
            return format!("{lead} {} {close}", entries.join(", "));
        }
        let line = format!("\n{}", " ".repeat(indent));
        format!("{lead}{line}  {}{line}{close}", entries.join(&format!(",{line}  ")))
    }

    /// Puts several short elements on each line, in a block that is roughly square.
    fn arrange_in_columns(&mut self, indent: usize, numeric: bool, line_width: usize) {
        const SEPARATOR: usize = 2;
        let all = self.entries.len();
        let count = all - usize::from(self.truncated);
        let widths: Vec<usize> = self.entries[..count].iter().map(|entry| entry.width()).collect();
        let total = widths.iter().sum::<usize>() + SEPARATOR * count;
        let longest = widths.iter().copied().max().unwrap_or(0);
        let widest = longest + SEPARATOR;
        if widest * 3 + indent >= line_width || total as f64 / widest as f64 <= 5.0 && longest > 6 {
            return;
        }
        let bias = (widest as f64 - total as f64 / all as f64).sqrt();
        let biased = (widest as f64 - 3.0 - bias).max(1.0);
        let square = ((2.5 * biased * count as f64).sqrt() / biased).round() as usize;
        let columns = square.min((line_width - indent) / widest).min(COMPACT_LEVELS * 4);
        if columns <= 1 {
            return;
        }
        let column_width = |column: usize| widths.iter().skip(column).step_by(columns).copied().max().unwrap_or(0);
        let column_widths: Vec<usize> = (0..columns).map(column_width).collect();
        let rest = self.entries.split_off(count);
        let row = |cells: &[String]| {
            let mut row = String::new();
            for (column, cell) in cells.iter().enumerate() {
                let padding = " ".repeat(column_widths[column] - cell.width());
                let last = column + 1 == cells.len();
                row.extend([if numeric { &padding } else { "" }, cell, if last { "" } else { ", " }]);
                row.push_str(if numeric || last { "" } else { &padding });
            }
            row
        };
        self.entries = self.entries.chunks(columns).map(row).chain(rest).collect();
    }
}

/// A string as a literal, in the first kind of quote that it does not contain.
pub fn quote(units: &[u16]) -> String {
    let has = |c: char| units.contains(&(c as u16));
    let quote = match () {
        _ if !has('\'') => '\'',
        _ if !has('"') => '"',
        _ if !has('`') && !units.windows(2).any(|pair| pair == [36, 123]) => '`',
        _ => '\'',
    };
    let mut text = String::from(quote);
    for c in char::decode_utf16(units.iter().copied()) {
        match c {
            Ok('\n') => text.push_str("\\n"),
            Ok('\t') => text.push_str("\\t"),
            Ok('\r') => text.push_str("\\r"),
            Ok('\u{8}') => text.push_str("\\b"),
            Ok('\u{c}') => text.push_str("\\f"),
            Ok(c) if c == '\\' || c == quote => text.extend(['\\', c]),
            Ok(c) if c.is_control() => text.push_str(&format!("\\x{:02X}", c as u32)),
            Ok(c) => text.push(c),
            Err(lone) => text.push_str(&format!("\\u{:04X}", lone.unpaired_surrogate())),
        }
    }
    text.push(quote);
    text
}

/// A string inside an object. A long one is cut short, and split after each line end.
pub fn string(units: &[u16], indent: usize, width: usize) -> String {
    const LONGEST: usize = 10_000;
    let (shown, hidden) = units.split_at(units.len().min(LONGEST));
    let text = if shown.len() > 16 && shown.len() + indent + 4 > width {
        let lines: Vec<String> = shown.split_inclusive(|&unit| unit == 10).map(quote).collect();
        lines.join(&format!(" +\n{}", " ".repeat(indent + 2)))
    } else {
        quote(shown)
    };
    if hidden.is_empty() { text } else { format!("{text}... {}", counted(hidden.len(), "more character")) }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
