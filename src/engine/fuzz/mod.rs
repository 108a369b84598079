//! The overnight campaign.
