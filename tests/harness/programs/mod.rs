//! People's programs, checked through the binary.

mod batches;
mod countdown;
mod desk;
mod formats;
mod functions;
mod judges;
mod languages;
mod leetcode;
mod limits;
mod machine;
mod names;
mod neighbours;
mod plain_loop;
mod rows;
mod stress;
mod warm;
mod whole;
