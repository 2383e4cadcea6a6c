//! One named variant.

use std::sync::Arc;

use once_cell::sync::OnceCell;

use super::Variants;
use super::settings::Settings;
use crate::hex::Cell;
use crate::rules::{
    Definition, Game, GameRules, GameState, Haneto, Hexachess, PieceKind, Player, Side, Team, VariantError, haneto,
    hexachess,
};

#[derive(Debug)]
pub(in crate::rules) enum AnyGame {
    Haneto(Haneto),
    Hexachess(Hexachess),
}

#[derive(Debug)]
struct Parts {
    name: String,
    definition: Definition,
    /// What a variant that is based on this one inherits.
    settings: Settings,
    /// Built when first played, so that loading variants stays cheap.
    game: OnceCell<AnyGame>,
}

/// A game with its board, seats and thresholds. Cloning is cheap. Two are equal when their names
/// and all their data are.
#[derive(Clone, Debug)]
pub struct Variant(Arc<Parts>);

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.name() == other.name() && self.definition() == other.definition()
    }
}

impl Eq for Variant {}

impl Variant {
    pub(super) fn new(name: &str, definition: Definition, settings: Settings) -> Self {
        Self(Arc::new(Parts { name: name.into(), definition, settings, game: OnceCell::new() }))
    }

    /// Its name: one word.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// `haneto` or `hexachess`.
    pub fn game_name(&self) -> &'static str {
        self.definition().game_name()
    }

    /// The number of players, who take turns.
    pub fn players(&self) -> usize {
        self.definition().players.into()
    }

    /// The number of sides, which win or lose.
    pub fn sides(&self) -> usize {
        self.definition().sides.into()
    }

    /// Each side, in order.
    pub fn all_sides(&self) -> impl Iterator<Item = Side> + use<> {
        (0..self.definition().sides).map(Side)
    }

    /// The player who moves the pieces of `team`.
    pub fn player_of(&self, team: Team) -> Player {
        self.definition().player_of(team)
    }

    /// The side that `player` plays for.
    pub fn side_of(&self, player: Player) -> Side {
        self.definition().side_of(player)
    }

    /// The cells of the board, sorted.
    pub fn cells(&self) -> &[Cell] {
        &self.definition().cells
    }

    /// The centre cells, sorted. Hexachess has none.
    pub fn centre(&self) -> &[Cell] {
        self.definition().centre()
    }

    /// What capturing a piece of `kind` scores here; 0 in Haneto.
    pub fn pips_of(&self, kind: PieceKind) -> u32 {
        self.definition().movement(kind).map_or(0, |movement| movement.pips.into())
    }

    /// The variant as a variant file, with every key and no base.
    pub fn to_toml(&self) -> String {
        super::print::to_toml(self.name(), self.definition())
    }

    /// The same keys on one line, as inside the braces of an inline table.
    pub(crate) fn to_inline_toml(&self) -> String {
        super::print::to_inline_toml(self.definition())
    }

    /// The variant called `name`, from the [`to_toml`](Self::to_toml) that a record, a table or a network keeps.
    pub fn stored(name: &str, toml: &str) -> Result<Self, VariantError> {
        let mut variants = Variants::built_in().clone();
        variants.load_stored("its definition", toml)?;
        variants.get(name).cloned()
    }

    /// Why no side can ever win a game from its start, if that is so.
    pub fn why_unwinnable(&self) -> Option<String> {
        let start = GameState::new(self);
        if self.all_sides().any(|side| start.can_win(side)) {
            return None;
        }
        let Some(game) = self.haneto() else {
            return Some("too few pieces can ever meet for anyone to capture enough pips, or to be left alone".into());
        };
        let (counts, centre_to_win) = (game.piece_counts(&game.start().board), game.0.centre_to_win);
        let (cells, all, most) = (game.0.centre.count_ones(), counts.iter().sum::<u32>(), counts.into_iter().max()?);
        Some(if all < cells {
            format!("the centre has {cells} cells, and only {all} pieces can come into play")
        } else if most < centre_to_win {
            format!("a win takes {centre_to_win} centre cells, and no side has more than {most} pieces")
        } else {
            format!(
                "no side has more than {most} pieces, so the lead in a full centre of {cells} cells is always shared"
            )
        })
    }

    /// Only a centre that is full from the start can be won then, so other variants need no tables for this.
    pub(super) fn is_over_at_start(&self) -> bool {
        let is_taken = |&cell: &Cell| self.definition().starting_pieces().any(|piece| piece.cell == cell);
        !self.centre().is_empty()
            && self.centre().iter().all(is_taken)
            && self.haneto().is_some_and(|game| game.winner(&game.start()).is_some())
    }

    pub(crate) fn definition(&self) -> &Definition {
        &self.0.definition
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.0.settings
    }

    pub(in crate::rules) fn game(&self) -> &AnyGame {
        self.0.game.get_or_init(|| {
            let definition = self.definition().clone();
            match definition.game {
                GameRules::Haneto { centre_to_win, .. } => {
                    AnyGame::Haneto(Haneto(Arc::new(haneto::Tables::new(definition, centre_to_win))))
                }
                GameRules::Hexachess { pips_to_win, movements } => {
                    AnyGame::Hexachess(Hexachess(Arc::new(hexachess::Tables::new(definition, pips_to_win, movements))))
                }
            }
        })
    }

    pub(in crate::rules) fn haneto(&self) -> Option<&Haneto> {
        if let AnyGame::Haneto(game) = self.game() { Some(game) } else { None }
    }

    pub(in crate::rules) fn hexachess(&self) -> Option<&Hexachess> {
        if let AnyGame::Hexachess(game) = self.game() { Some(game) } else { None }
    }
}
