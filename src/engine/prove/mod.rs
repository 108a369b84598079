//! Settles a formula on whole regions of constant verdict.
