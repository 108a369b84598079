//! What `mutate` found.
