//! The JSON files that whowins reads back, each with its format number.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files::digest;
use super::{Error, Result, text};

/// Reads JSON whose `format` field must not be past `newest`.
pub(crate) fn parse_versioned<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let on_its_line = |error: serde_json::Error| {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        Error::on_line(error.line().max(1), text::excerpt(cause, 200))
    };
    match serde_json::from_str(text).map_err(on_its_line)? {
        Versioned { format } if (1..=newest).contains(&format) => {
            serde_json::from_str(text).map_err(on_its_line)
        }
        Versioned { format } => Err(Error::new(format!(
            "its format is {format}, and this whowins reads only up to {newest}"
        ))),
    }
}

/// The contents stay text, so that the digest holds whatever a later version adds to them.
#[derive(Serialize, Deserialize)]
struct Sealed {
    format: u32,
    digest: String,
    contents: String,
}

/// A file for whowins alone, in which any later change shows.
pub(crate) fn seal(value: &impl Serialize, format: u32) -> String {
    let contents = serde_json::to_string(value).expect("plain data");
    let sealed = Sealed { format, digest: digest([&contents]), contents };
    serde_json::to_string(&sealed).expect("plain data") + "\n"
}

pub(crate) fn unseal<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T> {
    let sealed: Sealed = parse_versioned(text, newest)?;
    if sealed.digest != digest([&sealed.contents]) {
        return Err(Error::new("it was changed or damaged after it was written"));
    }
    serde_json::from_str(&sealed.contents).map_err(Error::new)
}
