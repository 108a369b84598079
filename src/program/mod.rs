//! Builds and runs outside programs.
