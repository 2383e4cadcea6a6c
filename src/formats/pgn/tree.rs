//! A game as a tree: a main line of turns, each with its annotations and its alternatives.

use serde::{Deserialize, Serialize};

use super::{PgnError, Points, Tags};
use crate::rules::{GameState, Turn};

/// A turn of a line. As JSON, it has only the keys that are not empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct AnnotatedTurn {
    /// A whole turn. Only the last of a line may be open.
    #[serde(with = "as_text")]
    pub turn: Turn,
    /// Numeric annotation glyphs: 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub nags: Vec<u8>,
    /// The comment in front of the first turn of a variation.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment_before: String,
    /// The comment after the turn, without its commands. Any run of blanks or line breaks in it is one space.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
    /// The name and the text of each command in the comment, such as `[%clk 0:01:00]`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<(String, String)>,
    /// Lines that could have been played in place of this turn and what follows it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<Vec<AnnotatedTurn>>,
}

mod as_text {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use crate::rules::Turn;

    pub fn serialize<S: Serializer>(turn: &Turn, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(turn)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Turn, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl From<Turn> for AnnotatedTurn {
    fn from(turn: Turn) -> Self {
        Self { turn, ..Self::default() }
    }
}

/// A game with its names, result, comments and variations.
///
/// ```
/// use nebuta::formats::{GameTree, PgnReader};
/// use nebuta::rules::Variants;
///
/// let text = "[White \"Ada\"]\n[Variant \"haneto\"]\n\n1. c1c2! {my prep} (1. b1b2) a3b3 *";
/// let mut tree: GameTree = PgnReader::new(text.as_bytes(), Variants::built_in().clone()).next().unwrap()?;
/// assert_eq!((tree.tags.get("White"), tree.turns[0].comment.as_str()), (Some("Ada"), "my prep"));
/// assert_eq!(tree.end()?.turns().len(), 2);
///
/// tree.turns[1].comment = "the usual reply".into();
/// assert!(tree.to_pgn()?.ends_with("1. c1c2 $1 {my prep} (1. b1b2) 1... a3b3 {the usual reply} *\n\n"));
/// # Ok::<(), nebuta::formats::PgnError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameTree {
    /// All but those that the other fields stand for: `Variant`, `Rules`, `SetUp`, `FEN` and `Result`.
    pub tags: Tags,
    /// The game before its first turn.
    pub start: GameState,
    /// The comment in front of the first turn.
    pub comment: String,
    /// The main line.
    pub turns: Vec<AnnotatedTurn>,
    /// `None` while the game goes on. A game can have a result that its last position has not, as by resignation.
    pub result: Option<Points>,
}

impl From<&GameState> for GameTree {
    /// The turns of `game` so far, and its result if it is over.
    fn from(game: &GameState) -> Self {
        let (mut start, turns) = (game.clone(), game.turns());
        let _ = start.undo_turns(turns.len());
        let turns = turns.into_iter().map(AnnotatedTurn::from).collect();
        Self { tags: Tags::default(), start, comment: String::new(), turns, result: Points::of_game(game) }
    }
}

impl GameTree {
    /// Variations nest no deeper than this.
    pub const MAX_NESTING: usize = 32;
    /// The text of one game is no longer than this.
    pub const MAX_BYTES: usize = 8 << 20;

    /// The game at the end of the main line.
    pub fn end(&self) -> Result<GameState, PgnError> {
        let mut game = self.start.clone();
        for index in 0..self.turns.len() {
            play(&mut game, &self.turns, index)?;
        }
        Ok(game)
    }
}

/// Plays one turn of a `line` that a program may have built.
pub(super) fn play(game: &mut GameState, line: &[AnnotatedTurn], index: usize) -> Result<(), PgnError> {
    let turn = &line[index].turn;
    let may_be_open = index + 1 == line.len() && !turn.is_empty();
    let played = if may_be_open { game.play_within_turn(turn) } else { game.play_turn(turn) };
    played.map_err(|error| PgnError::Invalid(format!("the turn '{turn}' cannot be played: {}", error.obstacle)))
}
