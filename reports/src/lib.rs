//! Diagrams, explanations and pages, made from snapshots and events.
