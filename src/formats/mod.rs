//! Games and positions as files hold them. Each format is parsed and written here alone.

mod epd;
mod forfeit;
mod game;
mod pgn;
mod record;
mod replay;
mod stored_variants;

pub use epd::{Epd, EpdError, MAX_PERFT_DEPTH, SetUp};
pub use forfeit::{Forfeit, ForfeitReason};
pub use game::{Author, Decision, FinishedGame, GameResult, Participant, PlayedTurn, SearchResult, Termination};
pub use pgn::{AnnotatedTurn, GameTree, PgnError, PgnReader, Points, Tags, is_pgn};
pub use record::{Record, RecordError, RecordLine, own_definition};
pub use replay::Replayer;
