//! What each language's library does: one file for each, by the names that programs use.

mod c;
mod dispatch;
mod java;
mod javascript;
mod python;
mod rust;
