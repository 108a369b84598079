//! Looks for the structure of a game, and for a formula that fits it.
