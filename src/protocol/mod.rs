//! The text protocol, which `protocol.md` describes.
//!
//! A line goes one way: text, [`Command`], the engine, [`Reply`], text. A [`Session`] does all of it.

pub mod annotations;
mod command;
mod failure;
mod notice;
mod options;
mod portable_game;
mod reading;
mod reply;
mod session;
mod set_up;

pub use crate::formats::SetUp;
pub use crate::text::{Line, Lines, decoded, escaped};
pub use command::{Command, Dialect, Query};
pub use failure::{ErrorCode, Failure};
pub use notice::{Notice, NoticeCode};
pub use options::OptionDeclaration;
pub use portable_game::PortableGame;
use reading::Entries;
pub use reading::{Entry, Reading};
pub use reply::{Board, BoardCell, BoardPiece, BoardTeam, Message, Reply, Response, Status, Win, diagram, picture};
pub use session::{MAX_LINE_BYTES, Session, Settings};
