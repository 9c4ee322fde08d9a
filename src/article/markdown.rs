//! Finds the code blocks and directives of a Markdown article, and puts new text into blocks.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use similar::{ChangeTag, TextDiff};

pub enum Part {
    Code(Block),
    /// What follows `objlens:` in an HTML comment, and the number of its line.
    Directive(String, usize),
}

/// A fenced block.
pub struct Block {
    /// The first word after the fence.
    pub language: String,
    /// Without the indentation of the list or quotation that it is in, and with `\n` line ends.
    pub text: String,
    /// The indices of the article's lines that hold the text.
    lines: Range<usize>,
}

pub fn parts(article: &str) -> Vec<Part> {
    let article = article.trim_start_matches('\u{feff}');
    let line_ends: Vec<_> = article.match_indices('\n').map(|(at, _)| at).collect();
    let line_at = |offset| line_ends.partition_point(|&end| end < offset);
    let mut parts = Vec::new();
    let mut events = Parser::new(article).into_offset_iter();
    while let Some((event, range)) = events.next() {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                let mut text = String::new();
                while let Some((Event::Text(piece), _)) = events.next() {
                    text += &piece;
                }
                let first = line_at(range.start) + 1;
                let language = info.split([' ', ',', '{']).next().unwrap_or_default().to_owned();
                let lines = first..first + text.lines().count();
                parts.push(Part::Code(Block { language, text: text.replace("\r\n", "\n"), lines }));
            }
            Event::Html(html) => {
                let comment = html.trim().strip_prefix("<!--").and_then(|rest| rest.strip_suffix("-->"));
                let words = comment.and_then(|comment| comment.trim().strip_prefix("objlens:"));
                parts.extend(words.map(|words| Part::Directive(words.into(), line_at(range.start) + 1)));
            }
            _ => {}
        }
    }
    parts
}

impl Block {
    /// The number of the text's first line.
    pub fn line(&self) -> usize {
        self.lines.start + 1
    }
}

/// The article with each block's new text. A line that is not changed keeps its bytes.
///
/// Fails with the line of a block whose new text would close its fence.
pub fn rewrite(article: &str, changes: &[(&Block, String)]) -> Result<String, usize> {
    let lines: Vec<_> = article.split_inclusive('\n').collect();
    let (mut out, mut copied) = (String::new(), 0);
    for (block, text) in changes {
        out.extend(lines[copied..block.lines.start].iter().copied());
        copied = block.lines.end;
        let opening = lines[block.lines.start - 1].trim_start_matches('\u{feff}');
        let (margin, rest) = opening.split_at(opening.find(['`', '~']).unwrap_or(0));
        let fence = &rest[..rest.len() - rest.trim_start_matches(['`', '~']).len()];
        // A list's marker is on its first line only.
        let margin: String = margin.chars().map(|c| if c == '>' || c == '\t' { c } else { ' ' }).collect();
        let line_end = if opening.ends_with("\r\n") { "\r\n" } else { "\n" };
        let (old, new): (Vec<_>, Vec<_>) = (block.text.split_terminator('\n').collect(), text.lines().collect());
        for change in TextDiff::from_slices(&old, &new).iter_all_changes() {
            match (change.tag(), change.old_index()) {
                (ChangeTag::Equal, Some(index)) => out += lines[block.lines.start + index],
                (ChangeTag::Insert, _) if change.value().trim_start().starts_with(fence) => return Err(block.line()),
                (ChangeTag::Insert, _) => {
                    let gap = if out.ends_with('\n') { "" } else { line_end };
                    out.extend([gap, &margin, change.value(), line_end]);
                }
                _ => {}
            }
        }
    }
    Ok(out + &lines[copied..].concat())
}
