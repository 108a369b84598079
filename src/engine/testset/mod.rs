//! Chooses the few cases that tell every wrong solution from a right one.
