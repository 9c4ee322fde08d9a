//! `report` and `step`, as files. `tests/browser` opens them.

use crate::scratch::{Scratch, in_repository};

fn lessons() -> Scratch {
    Scratch::with(&[
        ("c/one/a.rb", "class Pet; end\nrex = Pet.new\nputs 'answer: yes'\n"),
        ("c/one/a.rb.out", "answer: yes\n"),
        ("c/two/b.js", "console.log('| a | b |\\n|---|---|\\n```\\nanswer: <i>|</i>')\n"),
    ])
}

#[test]
fn a_report_is_the_same_on_one_thread_and_on_two() {
    let (scratch, topic) = (Scratch::with(&[]), in_repository("corpus/lookup-order"));
    scratch.run(&format!("report {topic} -o one --jobs 1 --format markdown,json")).ok();
    scratch.run(&format!("report {topic} -o two --jobs 2 --format markdown,json")).ok();
    assert!(scratch.tree("one") == scratch.tree("two"));

    let report: serde_json::Value = serde_json::from_str(&scratch.read("one/report.json")).unwrap();
    let smalltalk = &report["topics"][0]["programs"][1]["run"];
    assert_eq!(smalltalk["answer"], "class, superclass");
    assert_eq!(smalltalk["evidence"]["kind"], "real");
}

#[test]
fn a_failing_case_shows_its_diff() {
    let scratch = lessons();
    scratch.save("c/one/a.rb.out", "answer: no\n");
    scratch.run("report c -o site").says(1, "one");
    assert!(scratch.read("site/topics/one/index.html").contains("<span class=\"removed\">-answer: no"));
    assert!(scratch.read("site/index.html").contains("<h2>Failing</h2>"));
}

#[test]
fn a_programs_markdown_stays_text() {
    let scratch = lessons();
    scratch.run("report c -o site --format markdown").ok();
    assert!(scratch.read("site/index.md").contains("| &lt;i&gt;\\|&lt;/i&gt; |"));
    assert!(scratch.read("site/topics/two/index.md").contains("````text\n| a | b |\n|---|---|\n```\n"));
}

#[test]
fn a_report_replaces_and_removes_only_what_it_wrote() {
    let scratch = lessons();
    scratch.save("site/notes.txt", "mine");
    scratch.run("report c -o site").ok();
    scratch.save("site/topics/two/b.js.html", "edited");
    std::fs::remove_dir_all(scratch.path("c/two")).unwrap();
    scratch.run("report c -o site").ok();
    assert_eq!(scratch.tree("site/topics/two"), [("b.js.html".into(), b"edited".to_vec())].into());
    assert_eq!(scratch.read("site/notes.txt"), "mine");

    scratch.save("site/style.css", "edited");
    scratch.save("c/one/about.md", "New.");
    let before = scratch.tree("site");
    scratch.run("report c -o site").says(2, "site/style.css is in the way");
    assert!(scratch.tree("site") == before);
}

#[test]
fn a_report_inside_its_corpus_is_not_taken_for_a_topic() {
    let scratch = lessons();
    scratch.run("report c -o c/site").ok();
    let first = scratch.tree("c/site");
    scratch.run("report c -o c/site").ok();
    assert!(scratch.tree("c/site") == first);
}

#[test]
fn a_stepper_stops_recording_at_its_limit_and_says_so() {
    let scratch = Scratch::with(&[("endless.rb", "loop do\n  x = 1\nend\n"), ("broken.rb", "def")]);
    scratch.run("step endless.rb --max-steps 50 -o page.html").says(4, "--max-steps");
    assert!(scratch.read("page.html").contains("--max-steps"));
    scratch.run("step broken.rb -o broken.html").says(1, "syntax error");
    assert!(!scratch.path("broken.html").exists());
}
