//! `nebuta check` and `nebuta vectors`.

mod readiness;
mod rules;
mod vectors;
