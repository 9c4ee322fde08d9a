//! Mistakes that a program makes without being told.

use crate::{Event, Value, Vm};

impl Vm {
    /// Tells of a mistake made on the current line. `name` is a few words, the same each time; `cause` and `fix` are a
    /// sentence each, in which `{}` stands for the label of `subject`.
    pub fn report_trap(&mut self, name: &str, subject: Value, cause: &str, fix: &str) {
        self.emit(Event::Note { kind: "trap", subject, text: &[name, cause, fix].join("\0") });
    }
}
