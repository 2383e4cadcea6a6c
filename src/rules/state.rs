//! A game of any variant, with its history.

use std::any::Any;
use std::sync::atomic::AtomicBool;

use super::history::{Extent, MAX_ACTIONS};
use super::notation::{read_fen, write_fen};
use super::variants::AnyGame;
use super::{
    Action, ActionError, Cell, FenError, Game, Haneto, Hexachess, History, LegalTurns, Outcome, Piece, Player,
    Position, Rules, Side, Team, Turn, Variant, divide,
};

#[derive(Clone, Debug)]
pub(crate) enum AnyHistory {
    Haneto(History<Haneto>),
    Hexachess(History<Hexachess>),
}

/// Runs `$body` with the history of whichever game it is: the one place where that is chosen.
macro_rules! with_history {
    ($any:expr, $history:ident => $body:expr) => {
        match $any {
            $crate::rules::AnyHistory::Haneto($history) => $body,
            $crate::rules::AnyHistory::Hexachess($history) => $body,
        }
    };
}

pub(crate) use with_history;

/// A game in progress, or finished: a variant, a first position and the actions since. A clone costs
/// nothing until one of the two changes.
///
/// ```
/// use nebuta::rules::{GameState, Turn, Variants};
///
/// let mut game = GameState::new(Variants::built_in().get("haneto")?);
/// game.play(&"c1c2 a3b3 b1d3".parse::<Turn>()?)?;
/// assert!(game.is_mid_turn());
/// game.relocate(&"c2b5".parse::<Turn>()?)?;
/// assert_eq!(game.fen(), "Md3,Mb5/Ma2,Mb3/Me7,Mf7/Mg5,Mg6 2 - 3 3");
/// assert!(game.undo_turns(1));
/// assert_eq!(game.turns().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameState {
    variant: Variant,
    pub(crate) history: AnyHistory,
}

impl GameState {
    /// A game takes no more, which bounds the memory of one whose variant has no draws.
    pub const MAX_ACTIONS: usize = MAX_ACTIONS;

    /// The start of a game of `variant`.
    pub fn new(variant: &Variant) -> Self {
        let history = match variant.game() {
            AnyGame::Haneto(game) => AnyHistory::Haneto(History::new(game.clone(), game.start())),
            AnyGame::Hexachess(game) => AnyHistory::Hexachess(History::new(game.clone(), game.start())),
        };
        Self { variant: variant.clone(), history }
    }

    /// A game of `variant` that begins at `fen`.
    pub fn from_fen(variant: &Variant, fen: &str) -> Result<Self, FenError> {
        let mut state = Self::new(variant);
        with_history!(&mut state.history, history => {
            *history = History::new(history.game.clone(), read_fen(&history.game, fen)?);
        });
        Ok(state)
    }

    /// The variant being played.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The FEN of the present position.
    pub fn fen(&self) -> String {
        with_history!(&self.history, history => write_fen(&history.game, &history.position))
    }

    /// The FEN that the game began from.
    pub fn first_fen(&self) -> String {
        with_history!(&self.history, history => write_fen(&history.game, history.first_position()))
    }

    /// The present position as plain bits, if the variant is one of `G`.
    pub fn position<G: Game>(&self) -> Option<Position<G>> {
        with_history!(&self.history, history => (&history.position as &dyn Any).downcast_ref().copied())
    }

    /// The player to move.
    pub fn player(&self) -> Player {
        with_history!(&self.history, history => history.position.player)
    }

    /// The side of the player to move.
    pub fn side(&self) -> Side {
        self.variant.definition().side_of(self.player())
    }

    /// Whether a relocation is open.
    pub fn is_mid_turn(&self) -> bool {
        with_history!(&self.history, history => history.is_mid_turn())
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        with_history!(&self.history, history => history.outcome())
    }

    /// Whether `side` has won, or still has the pieces with which it could. A Hexachess player with none left
    /// cannot, nor a Haneto side that could never lead in a full centre.
    pub fn can_win(&self, side: Side) -> bool {
        match self.outcome() {
            Some(outcome) => outcome.winner == Some(side),
            None if side.index() >= self.variant.sides() => false,
            None => with_history!(&self.history, history => history.game.can_win(&history.position, side)),
        }
    }

    /// Whether `side` has no piece left, so that its turns are skipped.
    pub fn is_eliminated(&self, side: Side) -> bool {
        !self.pieces().iter().any(|piece| self.variant.side_of(self.variant.player_of(piece.team)) == side)
    }

    /// The pieces on the board, sorted by team, then cell.
    pub fn pieces(&self) -> Vec<Piece> {
        with_history!(&self.history, history => history.game.pieces(&history.position))
    }

    /// Calls `visit` with each of the [`pieces`](Self::pieces), in no fixed order, and allocates nothing.
    #[inline]
    pub fn for_each_piece(&self, visit: impl FnMut(Piece)) {
        with_history!(&self.history, history => history.game.for_each_piece(&history.position, visit));
    }

    /// The teams whose captains have yet to enter.
    pub fn in_hand(&self) -> Vec<Team> {
        let hands = self.position::<Haneto>().map_or(0, |position| position.board.in_hand);
        self.variant.definition().teams().map(|(team, _)| team).filter(|team| hands >> team.0 & 1 != 0).collect()
    }

    /// The cell of each legal drop, with the team whose captain would enter there.
    pub fn drops(&self) -> Vec<(Cell, Team)> {
        let AnyHistory::Haneto(History { game, position, .. }) = &self.history else { return Vec::new() };
        let with_team = |action| {
            let Action::Drop(cell) = action else { return None };
            let after = game.play_unchecked(position, game.judge(position, action).ok()?);
            game.pieces(&after).iter().find(|piece| piece.cell == cell).map(|captain| (cell, captain.team))
        };
        self.legal_actions().into_iter().filter_map(with_team).collect()
    }

    /// The cells of the pieces that may still be relocated.
    pub fn jumped(&self) -> Vec<Cell> {
        self.position::<Haneto>().iter().flat_map(Position::jumped).collect()
    }

    /// The pips that each player has captured; none in Haneto.
    pub fn pips(&self) -> Vec<u32> {
        let players = (0..self.variant.definition().players).map(Player);
        self.position::<Hexachess>()
            .map_or(Vec::new(), |position| players.map(|player| position.pips(player)).collect())
    }

    /// The turns since the last drop or capture.
    pub fn quiet_count(&self) -> u32 {
        with_history!(&self.history, history => history.position.quiet)
    }

    /// The turns that have been played, with those before the first position: the last field of the FEN.
    pub fn turn_count(&self) -> u32 {
        with_history!(&self.history, history => history.position.turns)
    }

    /// The legal actions in the byte order of their text; none once the game is over.
    pub fn legal_actions(&self) -> Vec<Action> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        with_history!(&self.history, history => {
            history.game.sorted_moves(&history.position).iter().map(|&legal| history.game.action(legal)).collect()
        })
    }

    /// Calls `visit` with each of the [`legal_actions`](Self::legal_actions), in no fixed order, and allocates nothing.
    #[inline]
    pub fn for_each_action(&self, mut visit: impl FnMut(Action)) {
        with_history!(&self.history, history => if history.outcome().is_none() {
            history.game.for_each_move(&history.position, #[inline(always)] |legal| visit(history.game.action(legal)));
        });
    }

    /// The rest of the present turn in every way that leads to another position, the shortest first;
    /// none once the game is over. A jump can have millions, which are found as they are asked for.
    pub fn legal_turns(&self) -> LegalTurns {
        let is_over = self.outcome().is_some();
        with_history!(&self.history, history => LegalTurns::new(history.game.clone(), history.position, is_over))
    }

    /// A rest of the present turn with which the mover's side wins, if there is one.
    pub fn winning_turn(&self) -> Option<Turn> {
        with_history!(&self.history, history => {
            let win = history.outcome().is_none().then(|| history.game.winning_turn(&history.position))??;
            Some(win.into_iter().map(|legal| history.game.action(legal)).collect())
        })
    }

    /// Plays all of `actions`, or none. They may span turns and end in the middle of one. A
    /// `done` straight after the relocation that ended a turn is ignored.
    pub fn play(&mut self, actions: &[Action]) -> Result<(), ActionError> {
        with_history!(&mut self.history, history => history.play(actions, Extent::Any))
    }

    /// As [`play`](Self::play), but `actions` must be exactly the rest of one turn.
    pub fn play_turn(&mut self, actions: &[Action]) -> Result<(), ActionError> {
        with_history!(&mut self.history, history => history.play(actions, Extent::RestOfTurn))
    }

    /// As [`play`](Self::play), but `actions` may go no further than the end of the present turn.
    pub fn play_within_turn(&mut self, actions: &[Action]) -> Result<(), ActionError> {
        with_history!(&mut self.history, history => history.play(actions, Extent::PartOfTurn))
    }

    /// As [`play`](Self::play), but all `actions` must belong to the relocation that is open.
    pub fn relocate(&mut self, actions: &[Action]) -> Result<(), ActionError> {
        with_history!(&mut self.history, history => history.play(actions, Extent::OpenRelocation))
    }

    /// Takes back `count` actions. With fewer played it changes nothing and returns `false`.
    #[must_use]
    pub fn undo_actions(&mut self, count: usize) -> bool {
        with_history!(&mut self.history, history => {
            history.len().checked_sub(count).map(|length| history.truncate(length)).is_some()
        })
    }

    /// Takes back `count` turns; an open turn counts as one. With fewer played it changes
    /// nothing and returns `false`.
    #[must_use]
    pub fn undo_turns(&mut self, count: usize) -> bool {
        let Some(skipped) = count.checked_sub(1) else { return true };
        with_history!(&mut self.history, history => {
            let start = history.turn_starts().nth(skipped);
            start.map(|length| history.truncate(length)).is_some()
        })
    }

    /// The turns since the first position. The last may be open.
    pub fn turns(&self) -> Vec<Turn> {
        let mut turns: Vec<Turn> = with_history!(&self.history, history => history.turns_backwards().collect());
        turns.reverse();
        turns
    }

    /// How many actions have been played since the first position.
    pub fn action_count(&self) -> usize {
        with_history!(&self.history, history => history.len())
    }

    /// The open turn so far, else the last turn.
    pub fn last_turn(&self) -> Option<Turn> {
        with_history!(&self.history, history => history.turns_backwards().next())
    }

    /// The number of sequences of `depth` actions from here, with draws ignored. `report` gets
    /// the share of each first action. The time grows exponentially with `depth`.
    pub fn perft(&self, depth: u8, report: impl FnMut(Action, u128)) -> u128 {
        let never = AtomicBool::new(false);
        with_history!(&self.history, history => divide(&history.game, &history.position, depth.into(), &never, report))
            .unwrap_or(0)
    }
}
