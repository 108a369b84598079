//! Planted bugs for the oracle, and scripted targets for the campaign and its drivers.

mod campaigns;
#[cfg(unix)]
mod drivers;
mod oracle;
