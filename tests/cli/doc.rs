//! `doc`, and the tutorials that it keeps true.

use crate::scratch::{Scratch, in_repository};

/// Checks that `stale` is reported and left alone, and then becomes `fresh`, which is left alone.
#[track_caller]
fn assert_refreshes(stale: &str, fresh: &str) {
    let scratch = Scratch::with(&[("a.md", stale)]);
    scratch.run("doc a.md --check").says(1, "stale");
    assert_eq!(scratch.read("a.md"), stale);
    scratch.run("doc a.md").ok();
    assert_eq!(scratch.read("a.md"), fresh);
    scratch.run("doc a.md --check").ok();
}

#[test]
fn the_tutorials_are_true() {
    for name in ["ruby-classes", "objects", "ocaml-finalisers", "ruby-tracing"] {
        Scratch::with(&[]).run(&format!("doc --check {}", in_repository(&format!("docs/tutorials/{name}.md")))).ok();
    }
}

#[test]
fn each_form_of_result_comment_is_refreshed() {
    let article = "```ruby\nx = 6\nx * 7   #=> ?\n```\n```rb\n(x *\n  7)\n# => ? # still x\n```\n\
                   ```js\nconst y = 6 * 7; //=> ?\nconsole.log(y) // => ?\n```\n\
                   ```smalltalk\nz := 6.\nz\n  * 7. \"=> ? \"\n```\n```ocaml\nlet w = 6 * 7 (* => ? *)\n```\n";
    assert_refreshes(article, &article.replace('?', "42"));
}

#[test]
fn transcripts_and_output_blocks_are_refreshed() {
    let article = "```irb\nirb(main):001> puts 42\nX\n=> nil\n\n>> 42\n=> X\n```\n\
                   ```ocaml\n# 6 *\n  7;;\n- : int = X\n```\n```js\nconsole.log(42)\n```\n```output\nX\n```\n";
    assert_refreshes(article, &article.replace('X', "42"));
}

#[test]
fn a_true_result_may_be_spelt_in_the_authors_way() {
    let article = "```js\n({ a: ['b', 2] }) //=> {a: [\"b\",\n//  2]}\n'a  b' //=> 'a?b'\n```\n\
                   ```ruby\nObject.new # => #<Object:0x007fd1a38>\nputs 1, 'a  b'\n# => 1\n# => a?b\n```\n";
    assert_refreshes(article, &article.replace('?', "  "));
    let scratch = Scratch::with(&[("a.md", &article.replace('?', " "))]);
    scratch.run("doc a.md --check").says(1, "+'a  b' //=> 'a  b'");
}

#[test]
fn every_other_byte_is_left_alone() {
    let article = "\u{feff}Title  \r\n\r\n> 1. ~~~ruby\r\n>    s = '#=> 0'\t\r\n>    s.size #=> ?\r\n>    ~~~\r\n\r\n\
                   ```sh\nls #=> 1\n```\n\n    1 #=> 2\n\n<!-- objlens: skip -->\n```ruby\n1 #=> 2\n```";
    assert_refreshes(article, &article.replace('?', "5"));
}

#[test]
fn an_error_is_a_result_only_where_a_comment_asks_for_it() {
    let scratch = Scratch::with(&[("a.md", "```ruby\n1 / 0 #=> ZeroDivisionError: divided by 0\n```\n")]);
    scratch.run("doc a.md --check").ok();
    let broken = "```ruby\n1 #=> 2\nraise 'early'\n3 #=> 3\n```\n";
    scratch.save("a.md", broken);
    scratch.run("doc a.md").says(1, "a.md:3:").says(1, "early");
    assert_eq!(scratch.read("a.md"), broken);
}

#[test]
fn a_comment_that_cannot_be_checked_is_pointed_out() {
    let scratch = Scratch::with(&[("a.md", "```ruby\ndef f\n  1 #=> 2\nend\nf #=> 1\n```\n")]);
    scratch.run("doc a.md --check").says(0, "a.md:3: warning");
}

#[test]
fn figures_are_written_beside_the_article_and_checked() {
    let article =
        "```ruby\nclass Pet; end\nrex = Pet.new\n```\n<!-- objlens: graph --root rex -o figures/rex.svg -->\n";
    let scratch = Scratch::with(&[("blog/a.md", article)]);
    scratch.run("doc blog/a.md --check").says(1, "rex.svg");
    assert!(!scratch.path("blog/figures").exists());
    scratch.run("doc blog/a.md").ok();
    assert!(scratch.read("blog/figures/rex.svg").contains(">rex<"));
    scratch.run("doc blog/a.md --check").ok();
    scratch.save("blog/a.md", article.replace("figures/", "../"));
    scratch.run("doc blog/a.md").says(2, "under the article's folder");
}
