//! What a fuzzing campaign found.
