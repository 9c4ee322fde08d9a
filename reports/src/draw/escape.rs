//! The only way that a program's text gets into DOT or SVG.

use crate::words::printable;

/// Text for an XML element or attribute.
pub fn xml(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in printable(text).chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            c => out.push(c),
        }
    }
    out
}

/// Text for one of Graphviz's HTML-like labels.
///
/// Graphviz expands `\N` and its like even there, takes `]]` for the end of a CDATA section, and refuses an element
/// with nothing in it.
pub fn label(text: &str) -> String {
    if text.is_empty() { " ".into() } else { xml(text).replace('\\', "\\\\").replace(']', "&#93;") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_and_backslashes_are_escaped() {
        assert_eq!(label(r#"C:\Name <a href="x">&lt;]]"#), r"C:\\Name &lt;a href=&quot;x&quot;&gt;&amp;lt;&#93;&#93;");
    }
}
