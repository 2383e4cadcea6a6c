//! `nebuta match`, `report` and `check`. No test depends on which turns a real engine chooses.

#[cfg(unix)]
mod check;
#[cfg(unix)]
mod faults;
mod folder;
#[cfg(unix)]
mod mock;
mod openings;
mod records;
mod report;
mod running;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod statistics;
mod tournaments;
mod written;
