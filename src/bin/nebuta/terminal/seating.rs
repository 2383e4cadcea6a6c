//! Who plays: people, or the engine.

use std::str::FromStr;

use itertools::Itertools;
use nebuta::protocol::Board;
use nebuta::rules::Side;

use crate::printing::printable;

#[derive(Clone)]
pub enum Humans {
    All,
    /// Player 1, and any partners.
    Side,
    /// By their numbers, from 1.
    Players(Vec<usize>),
}

impl Humans {
    pub fn play(&self, player: usize, board: &Board) -> bool {
        let side = |player| board.teams.iter().find(|team| team.player == player).map(|team| team.side);
        match self {
            Self::All => true,
            Self::Side => side(player) == side(1),
            Self::Players(players) => players.contains(&player),
        }
    }

    /// The players that were given by number.
    pub fn named(&self) -> impl Iterator<Item = usize> {
        let players = if let Self::Players(players) = self { &players[..] } else { &[] };
        players.iter().copied()
    }
}

impl FromStr for Humans {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let player = |word: &str| {
            let number = word.parse().ok().filter(|&number| number > 0);
            number
                .ok_or_else(|| format!("'{}' is no player; give numbers from 1, or side, all or none", printable(word)))
        };
        match text.trim().to_ascii_lowercase().as_str() {
            "all" => Ok(Self::All),
            "side" => Ok(Self::Side),
            "none" => Ok(Self::Players(Vec::new())),
            list => list
                .split([',', ' '])
                .filter(|word| !word.is_empty())
                .map(player)
                .collect::<Result<_, _>>()
                .map(Self::Players),
        }
    }
}

pub struct Seating {
    pub humans: Humans,
    pub level: u8,
    /// In milliseconds.
    pub movetime: u64,
    pub seed: i32,
}

impl Seating {
    /// Who plays `side`, as a saved game names them.
    pub fn name(&self, side: Side, board: &Board) -> String {
        let players = board.teams.iter().filter(|team| team.side == side.number()).map(|team| team.player);
        let name = |player| {
            if self.humans.play(player, board) { "Human".into() } else { format!("Nebuta level {}", self.level) }
        };
        players.map(name).unique().join(" and ")
    }
}
