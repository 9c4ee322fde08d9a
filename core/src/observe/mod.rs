//! Observers: each watches one run, and turns what it sees into plain data for the reports.

mod traps;
