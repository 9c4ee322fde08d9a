//! Programs with a planted puzzle, and the commands that a user would try on them.

use crate::{folder, objlens, session};

const PROGRAMS: &str = "tests/looking/programs";

macro_rules! puzzles {
    ($($name:ident: $file:literal $commands:expr;)*) => {$(
        #[test]
        fn $name() {
            insta::with_settings!({ omit_expression => true }, {
                insta::assert_snapshot!(session(&folder(PROGRAMS), $file, &$commands));
            });
        }
    )*};
}

puzzles! {
    ruby_prepend_and_super: "prepended.rb" [
        "why-called @:15",
        "why-called @:15 --name deposit --format mermaid",
        "diff @ --at 9 --at 14",
        "graph @ --view language --root account",
        "trace @ --object account",
    ];
    ruby_misses_and_refinements: "misses.rb" ["why-called @:13", "why-called @:14 --name to_s"];
    ruby_lifetimes: "retained.rb" ["why-alive @:3", "why-alive @:16", "why-alive @:18", "why-alive @:3 --at 3", "traps @"];
    javascript_lookups: "prototypes.js" [
        "why-called @:6",
        "why-called @:19",
        "why-called @:22",
        "diff @ --at 20 --at 21",
        "why-alive @:17",
        "traps @",
        "trace @ --events class-made,method-defined,field-added,prototype-changed",
    ];
    javascript_lifetimes: "weak.js" [
        "why-alive @:4 --at 19",
        "why-alive @:4 --at 19 --format mermaid",
        "why-alive @:5 --at 19",
        "why-alive @:8",
        "why-alive @:12 --at 19",
        "why-alive @:12",
        "why-alive @:20",
        "traps @ --format json",
        "trace @ --events collection,weak-cleared,finaliser-added,finaliser-run --format jsonl",
    ];
    smalltalk: "shapes.st" ["why-called @:10", "why-alive @:9", "diff @ --at 10 --at 11", "traps @", "trace @ --object square"];
    ocaml_lifetimes: "pool.ml" [
        "why-alive @:5",
        "why-alive @:5 --gc never",
        "why-alive @:7",
        "why-alive @:10",
        "diff @ --at 12 --at 13",
        "traps @ --check",
    ];
    ocaml_lookups: "diamond.ml" ["why-called @:11", "graph @", "trace @ --events call,return --object donald", "trace @ --object donald --format perfetto"];
    questions_with_no_answer: "prepended.rb" [
        "why-called @:12",
        "why-alive @:12",
        "why-called @:15 --name withdraw",
        "why-called @:99",
        "graph @ --root nobody",
        "graph @ --at 15:2",
        "graph @ --at reshape",
        "diff @ --at 3",
        "trace @ --object nobody",
    ];
}

#[test]
fn correct_programs_have_no_traps() {
    for extension in ["rb", "js", "st", "ml"] {
        let said = objlens(&folder(PROGRAMS), &format!("traps careful.{extension} --check"));
        assert_eq!(said, "No traps were seen in this run.\n", "careful.{extension}");
    }
}

#[test]
fn documented_mistakes_are_found() {
    for (case, name) in [
        ("facts-finalise-handle/finalise_handle.ml", "descriptor used after its finaliser closed it"),
        ("facts-finalise-exit/finalise_exit.ml", "exit hook keeps its object alive"),
        ("facts-finalise-capture/finalise_capture.ml", "finaliser holds its object"),
        ("facts-undeclared/undeclared.st", "undeclared variable"),
    ] {
        let said = objlens(&folder("corpus"), &format!("traps {case}"));
        assert!(said.contains(name), "{case}: {said}");
    }
}

#[test]
fn traps_that_need_only_a_few_lines() {
    let traps = |extension: &str, code: &str| {
        let scratch = tempfile::tempdir().unwrap();
        std::fs::write(scratch.path().join(format!("a.{extension}")), code).unwrap();
        objlens(scratch.path(), &format!("traps a.{extension}"))
    };
    let alias = "class A\n  def f = 1\n  prepend(Module.new { def f = super })\n  alias g f\nend";
    assert!(traps("rb", alias).starts_with("a.rb:4: alias after prepend"));
    let field = "class A { f = () => 1 }\nclass B extends A { f() {} }\nnew B()";
    assert!(traps("js", field).starts_with("a.js:1: class field hides a subclass's method"));
    let frozen = "const a = Object.create(Object.freeze({ n: 1 }))\na.n = 2";
    assert!(traps("js", frozen).starts_with("a.js:2: assignment silently ignored"));
}
