//! Reads a FEN that need not be legal, for a position editor.

use super::fen::read_player;
use super::{fen_count, list_items, placed_piece};
use crate::rules::{GameRules, Piece, PieceKind, Player, Team, Variant};

/// As much of a FEN as a board can show.
///
/// ```
/// use nebuta::rules::{Draft, Variants};
///
/// let draft = Draft::read(Variants::built_in().get("hexachess")?, "Ra1,Rz9/- 2 13");
/// assert_eq!((draft.pieces.len(), draft.player.number(), draft.pips), (1, 2, vec![13, 0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draft {
    /// Those of a kind that their team has, on cells of the board. Of several on one cell, the first.
    pub pieces: Vec<Piece>,
    /// The teams whose captains are not among them.
    pub in_hand: Vec<Team>,
    /// The player to move, or else the first.
    pub player: Player,
    /// The pips that each player has captured, or else 0; none in Haneto.
    pub pips: Vec<u32>,
}

impl Draft {
    /// Any text gives a draft.
    pub fn read(variant: &Variant, fen: &str) -> Self {
        let (definition, mut fields) = (variant.definition(), fen.split_whitespace());
        let [lists, player, third] = std::array::from_fn(|_| fields.next().unwrap_or("-"));
        let mut pieces: Vec<Piece> = Vec::new();
        for ((team, _), list) in definition.teams().zip(lists.split('/')) {
            let kinds: Vec<_> = definition.full_set(team).collect();
            for (cell, kind) in list_items(list).filter_map(placed_piece) {
                if kinds.contains(&kind) && definition.has_cell(cell) && pieces.iter().all(|piece| piece.cell != cell) {
                    pieces.push(Piece { team, cell, kind });
                }
            }
        }
        let has_entered = |team| pieces.iter().any(|piece| piece.team == team && piece.kind == PieceKind::Captain);
        let counts = list_items(third).map(|word| fen_count(word).unwrap_or(0)).chain(std::iter::repeat(0));
        let (in_hand, pips) = match definition.game {
            GameRules::Haneto { .. } => {
                (definition.teams().map(|(team, _)| team).filter(|&team| !has_entered(team)).collect(), Vec::new())
            }
            GameRules::Hexachess { .. } => (Vec::new(), counts.take(variant.players()).collect()),
        };
        Self { pieces, in_hand, player: read_player(definition, player).unwrap_or(Player(0)), pips }
    }
}
