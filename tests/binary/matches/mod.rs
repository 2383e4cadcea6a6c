//! `nebuta match`, `report` and `check`. No test depends on which turns a real engine chooses.

#[cfg(unix)]
mod adjudication;
#[cfg(unix)]
mod cannot_win;
#[cfg(unix)]
mod check;
#[cfg(unix)]
mod forfeits;
mod made_up;
#[cfg(unix)]
mod mock;
mod openings;
mod outputs;
mod pgn;
#[cfg(unix)]
mod privacy;
mod rankings;
mod records;
mod report;
mod roster;
mod running;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod stand_ins;
#[cfg(unix)]
mod statistics;
mod tournaments;
#[cfg(unix)]
mod withdrawals;
