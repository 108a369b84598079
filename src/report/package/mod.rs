//! Test sets as judges take them.
