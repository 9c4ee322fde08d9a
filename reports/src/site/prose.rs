//! A topic's Markdown as HTML that can neither run a script nor reach the network by itself.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

pub fn prose(markdown: &str) -> String {
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        Event::Start(Tag::Link { link_type, dest_url, title, id } | Tag::Image { link_type, dest_url, title, id }) => {
            let dest_url = if is_harmless(&dest_url) { dest_url } else { "".into() };
            Event::Start(Tag::Link { link_type, dest_url, title, id })
        }
        Event::End(TagEnd::Image) => Event::End(TagEnd::Link),
        event => event,
    });
    let mut out = String::new();
    html::push_html(&mut out, events);
    out
}

fn is_harmless(url: &str) -> bool {
    url.split_once(':').is_none_or(|(scheme, _)| matches!(scheme, "http" | "https" | "mailto"))
}

#[cfg(test)]
mod tests {
    use super::prose;

    #[test]
    fn markup_is_text_and_an_image_is_a_link() {
        assert_eq!(
            prose("*a* <img onerror=x> [b](javascript:x) ![c](https://example.org/c.png)"),
            "<p><em>a</em> &lt;img onerror=x&gt; <a href=\"\">b</a> <a href=\"https://example.org/c.png\">c</a></p>\n"
        );
    }
}
