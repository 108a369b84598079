//! The variables that a program, a compiler or a game's rules are given. docs/languages.md lists them.

use std::env;
use std::ffi::OsString;

/// These say where tools and libraries are installed. Any other may change what a program does.
const INHERITED: &str = "PATH HOME LD_LIBRARY_PATH \
    CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH SDKROOT DEVELOPER_DIR \
    JAVA_HOME RUSTUP_HOME RUSTUP_TOOLCHAIN CARGO_HOME PYTHONHOME PYTHONUSERBASE \
    GOROOT GOCACHE GEM_HOME GEM_PATH RBENV_ROOT RBENV_VERSION \
    PYENV_ROOT PYENV_VERSION ASDF_DIR ASDF_DATA_DIR MISE_DATA_DIR VOLTA_HOME";

const FIXED: [(&str, &str); 2] = [
    ("LANG", "C.UTF-8"),
    // A judge gives one core. Else numpy starts a thread for each, and again at every fork.
    ("OPENBLAS_NUM_THREADS", "1"),
];

pub(super) fn variables() -> impl Iterator<Item = (&'static str, OsString)> {
    let inherited = INHERITED.split(' ').filter_map(|name| Some((name, env::var_os(name)?)));
    inherited.chain(FIXED.map(|(name, value)| (name, value.into())))
}
