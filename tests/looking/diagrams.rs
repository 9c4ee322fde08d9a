//! The graphs and traces of the documented facts, and the figures in the docs.

use crate::{folder, objlens, session};

/// The events that change the object model.
const STRUCTURE: &str = "trace @ --events class-made,method-defined,include-spliced,singleton-made,field-added,\
                         field-removed,reshape,become,weak-cleared,finaliser-added,finaliser-run";

macro_rules! facts {
    ($($name:ident: $topic:literal $file:literal $commands:expr;)*) => {$(
        #[test]
        fn $name() {
            insta::with_settings!({ omit_expression => true }, {
                insta::assert_snapshot!(session(&folder(concat!("corpus/facts-", $topic)), $file, &$commands));
            });
        }
    )*};
}

facts! {
    include_class: "include-class" "include_class.rb" ["diff @ --at 12 --at 13", "graph @", "graph @ --view language", STRUCTURE];
    late_include: "late-include" "late_include.rb" ["graph @", "graph --as ruby-2.0 @"];
    singleton_class: "singleton-class" "singleton_class.rb" ["diff @ --at 6 --at 7", "graph @", STRUCTURE];
    metaclass_tower: "metaclass-tower" "metaclass_tower.rb" ["graph @", "graph --as ruby-1.8 @"];
    metametaclass: "metaclass-tower" "metametaclass.rb" ["diff @ --at 6 --at 11 --root Fern", STRUCTURE];
    fields_grow_in_ruby: "fields-grow" "fields_grow.rb" ["graph @", STRUCTURE];
    fields_grow_in_javascript: "fields-grow" "fields_grow.js" ["graph @", "graph @ --format json", STRUCTURE];
    slots_fixed: "slots-fixed" "slots_fixed.st" ["graph @ --at reshape:3", "graph @ --root Metaclass", STRUCTURE];
    become_float: "become" "become_float.st" ["diff @ --at 4 --at 5", STRUCTURE];
    finalise_capture: "finalise-capture" "finalise_capture.ml" ["graph @", "graph @ --format dot", STRUCTURE];
    finalise_exit: "finalise-exit" "finalise_exit.ml" ["graph @", STRUCTURE];
    finalise_handle: "finalise-handle" "finalise_handle.ml" ["graph @ --at 15", STRUCTURE];
    finalise_resurrect: "finalise-resurrect" "finalise_resurrect.ml" ["diff @ --at 11 --at 12", STRUCTURE];
    trace_raise: "trace-events" "trace_raise.rb" ["trace @ --events class-made,method-defined,raise"];
}

#[test]
fn the_figures_in_the_docs_are_current() {
    for (figure, command) in [
        ("pets.svg", "graph pets.rb"),
        ("include.svg", "diff pets.rb --at 8 --at 9 --root Dog"),
        ("why-called.svg", "why-called pets.rb:13 --name greet"),
    ] {
        let (figures, command) = (folder("docs/figures"), format!("{command} --format svg"));
        let is_current = objlens(&figures, &command) == std::fs::read_to_string(figures.join(figure)).unwrap();
        assert!(is_current, "in docs/figures, run: objlens {command} -o {figure}");
    }
}
