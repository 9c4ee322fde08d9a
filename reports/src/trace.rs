//! Writes a trace as it happens, remembering nothing but how many calls are open.

use std::io::Write;
use std::str::FromStr;
use std::sync::Arc;

use objlens_core::observe::{EventKind, Record};
use serde::Serialize;

use crate::words::printable;

/// Deeper calls are not indented further, so that a runaway recursion does not make the text quadratic.
const MAX_INDENT: usize = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TraceFormat {
    #[default]
    Text,
    JsonLines,
    /// Chrome's trace events, which ui.perfetto.dev opens. Its clock counts events, so that every run is the same.
    Perfetto,
}

impl FromStr for TraceFormat {
    type Err = String;

    fn from_str(name: &str) -> Result<TraceFormat, String> {
        match name.to_ascii_lowercase().as_str() {
            "text" | "txt" => Ok(TraceFormat::Text),
            "jsonl" | "ndjson" => Ok(TraceFormat::JsonLines),
            "perfetto" | "json" => Ok(TraceFormat::Perfetto),
            _ => Err("the formats are text, jsonl and perfetto".into()),
        }
    }
}

pub struct TraceWriter {
    format: TraceFormat,
    buffer: Vec<u8>,
    written: usize,
    /// The depths of the calls that have not returned.
    open: Vec<usize>,
    file: Option<Arc<str>>,
}

#[derive(Serialize)]
struct Line<'a> {
    event: &'static str,
    file: Option<&'a str>,
    line: Option<i32>,
    depth: usize,
    #[serde(skip_serializing_if = "str::is_empty")]
    object: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    name: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    detail: &'a str,
}

#[derive(Serialize)]
struct Slice<'a> {
    ph: char,
    ts: usize,
    pid: u8,
    tid: u8,
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    args: Option<Line<'a>>,
}

impl TraceWriter {
    pub fn new(format: TraceFormat) -> TraceWriter {
        TraceWriter { format, buffer: Vec::new(), written: 0, open: Vec::new(), file: None }
    }

    /// The bytes for one record.
    pub fn record(&mut self, record: &Record) -> &[u8] {
        self.buffer.clear();
        match self.format {
            TraceFormat::Text => self.text(record),
            TraceFormat::JsonLines => {
                self.json(&line(record));
                self.buffer.push(b'\n');
            }
            TraceFormat::Perfetto => self.perfetto(record),
        }
        &self.buffer
    }

    /// The bytes that end the trace.
    pub fn finish(mut self) -> Vec<u8> {
        self.buffer.clear();
        if self.format == TraceFormat::Perfetto {
            self.close_from(0);
            self.buffer.extend(if self.written == 0 { "{\"traceEvents\":[]}\n" } else { "\n]}\n" }.bytes());
        }
        self.buffer
    }

    fn text(&mut self, record: &Record) {
        if let Some(place) = &record.place
            && self.file.replace(place.file.clone()).is_some_and(|file| file != place.file)
        {
            let _ = writeln!(self.buffer, "      in {}", printable(&place.file));
        }
        let line = record.place.as_ref().map(|place| place.line.to_string()).unwrap_or_default();
        let (indent, kind, words) = (2 * record.depth.min(MAX_INDENT), record.kind.name(), record.to_string());
        let _ = writeln!(self.buffer, "{line:>4}  {:indent$}{kind} {}", "", printable(&words));
    }

    fn perfetto(&mut self, record: &Record) {
        let returns = record.kind == EventKind::Return && self.open.last() == Some(&record.depth);
        if returns {
            self.open.pop();
            return self.slice('E', &record.name, Some(line(record)));
        }
        // A filter may have left the returns out.
        self.close_from(record.depth);
        if record.kind == EventKind::Call {
            self.open.push(record.depth);
            self.slice('B', &record.name, Some(line(record)));
        } else {
            self.slice('i', &format!("{} {record}", record.kind.name()), Some(line(record)));
        }
    }

    fn close_from(&mut self, depth: usize) {
        while self.open.pop_if(|open| *open >= depth).is_some() {
            self.slice('E', "", None);
        }
    }

    fn slice(&mut self, ph: char, name: &str, args: Option<Line>) {
        self.buffer.extend(if self.written == 0 { "{\"traceEvents\":[\n" } else { ",\n" }.bytes());
        self.json(&Slice { ph, ts: self.written, pid: 1, tid: 1, name, args });
        self.written += 1;
    }

    fn json(&mut self, value: &impl Serialize) {
        serde_json::to_writer(&mut self.buffer, value).expect("plain data, written to memory");
    }
}

fn line(record: &Record) -> Line<'_> {
    let Record { kind, place, depth, object, name, detail, .. } = record;
    let (file, line) = place.as_ref().map(|place| (&*place.file, place.line)).unzip();
    Line { event: kind.name(), file, line, depth: *depth, object, name, detail }
}
