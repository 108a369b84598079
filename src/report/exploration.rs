//! What `explore` found.
