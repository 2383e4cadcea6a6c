//! Judges one turn after another.
//!
//! A turn is worth what a search with a cleared hash says of the position that it leads to. So a verdict depends on
//! nothing but the game, and any two turns from one position can be compared.

use std::collections::BTreeMap;

use super::{Label, TurnReview};
use crate::engine::{Best, Chances, Engine, Event, Info, Limits, Score, infos_to};
use crate::rules::{Side, Turn};
use crate::search::{Memory, Signals};

/// When the best turn is refuted, so many lines are looked at.
const FALLBACK_MULTI_PV: usize = 16;
/// A turn is refuted if it is worth only half of what it promised, by at least and at most these thousandths.
const REFUTATION: [u16; 2] = [10, 150];
/// From this share, in thousandths, a side has something to throw away.
const REAL_CHANCE: u16 = 20;
/// A game is decided for a side whose share is within so many thousandths of nothing, or of all.
const DECIDED: u16 = 50;

/// In thousandths.
fn share(chances: &Chances, side: Side) -> u16 {
    (1000.0 * chances.share(side)).round() as u16
}

/// A turn, and what a search makes of the position after it.
#[derive(Clone)]
struct Trial {
    turn: Turn,
    fen: String,
    chances: Chances,
    /// The mover's.
    share: u16,
    /// Whether a rival has then won, or can with the next turn.
    loses_at_once: bool,
    /// `None` if the game is then over.
    answer: Option<Best>,
}

impl Trial {
    fn rank(&self) -> (u16, bool) {
        (self.share, !self.loses_at_once)
    }

    fn falls_short_of(&self, promise: u16) -> bool {
        promise >= self.share + (promise / 2).clamp(REFUTATION[0], REFUTATION[1])
    }
}

/// Its methods give `None` when the review must end.
pub(super) struct Judge<'a> {
    engine: Engine,
    memory: &'a mut Memory,
    signals: &'a Signals,
    limits: Limits,
    /// For the present position, from the trial of the turn that led to it.
    answer: Option<Best>,
}

impl<'a> Judge<'a> {
    pub fn new(engine: Engine, memory: &'a mut Memory, signals: &'a Signals, limits: Limits) -> Self {
        Self { engine, memory, signals, limits, answer: None }
    }

    /// Judges a whole turn, and plays it. One that is not `charged` only gets its chances.
    pub fn play(&mut self, number: usize, turn: Turn, charged: bool) -> Option<TurnReview> {
        let (player, played) = (self.engine.game.player(), self.try_turn(&turn, None)?);
        let mut review = TurnReview::uncharged(number, player, turn, played.chances);
        if charged {
            self.charge(&mut review, &played)?;
        }
        self.engine.game.play_turn(&played.turn).ok()?;
        self.answer = played.answer;
        Some(review)
    }

    /// Fills in what the turn cost.
    fn charge(&mut self, review: &mut TurnReview, played: &Trial) -> Option<()> {
        let side = self.engine.game.side();
        let mut answer = self.answer.take().or_else(|| self.search(self.limits.clone(), 1, None))?;
        if played.loses_at_once && answer.depth == 0 {
            // Only a finished depth makes sure to find a turn that does not lose at once.
            answer = self.search(Limits::with_depth(1), 1, None)?;
        }
        let best = self.best_unrefuted(&answer, played)?;
        let throws_game = played.loses_at_once && !best.loses_at_once && share(&answer.chances, side) >= REAL_CHANCE;
        let loss = if best.fen == played.fen { 0 } else { best.share.saturating_sub(played.share) };
        let (loss, label) = if throws_game { (loss.max(1), Some(Label::Blunder)) } else { (loss, Label::of(loss)) };
        let is_won = played.share > 1000 - DECIDED && played.answer.is_some();
        let is_dead = !self.engine.game.variant().all_sides().any(|side| self.engine.game.can_win(side));
        let is_decided = label.is_none() && (best.share < DECIDED || is_won || is_dead);
        let stake = if is_decided { 0 } else { best.share.max(loss) };
        (review.loss, review.label, review.stake) = (loss, label, stake);
        if loss > 0 {
            review.best = best.turn;
        }
        Some(())
    }

    /// The turn of `answer` or, if that is refuted, the best of the next ones. None counts for more than it
    /// promised: of several trials, the highest would else be the luckiest.
    fn best_unrefuted(&mut self, answer: &Best, played: &Trial) -> Option<Trial> {
        let side = self.engine.game.side();
        let most = share(&answer.chances, side);
        if played.share >= most {
            return Some(played.clone());
        }
        let capped = |tried: Trial, promise: u16| Trial { share: tried.share.min(promise), ..tried };
        let mut best = capped(self.try_turn(&answer.turn, Some(played))?, most);
        if matches!(answer.score, Score::Mate(1..)) {
            return Some(Trial { share: most, ..best });
        }
        let fallbacks =
            if best.falls_short_of(most) { self.lines(self.limits.clone(), FALLBACK_MULTI_PV)? } else { Vec::new() };
        for line in fallbacks.iter().filter(|line| line.pv.first() != Some(&answer.turn)) {
            let promise = share(&line.chances, side).min(most);
            if best.falls_short_of(promise) {
                let other = capped(self.try_turn(line.pv.first()?, Some(played))?, promise);
                best = std::cmp::max_by_key(other, best, Trial::rank);
            }
        }
        Some(best)
    }

    /// A turn to the position of `known` needs no search.
    fn try_turn(&mut self, turn: &Turn, known: Option<&Trial>) -> Option<Trial> {
        let side = self.engine.game.side();
        self.engine.game.play_turn(turn).ok()?;
        let fen = self.engine.game.fen();
        let tried = match known.filter(|known| known.fen == fen) {
            Some(known) => known.clone(),
            None => {
                let (game, limits) = (&self.engine.game, self.limits.clone());
                let (outcome, next_winner) = (game.outcome(), game.winning_turn().map(|_| game.side()));
                let winner = outcome.and_then(|outcome| outcome.winner).or(next_winner);
                let answer = if outcome.is_some() { None } else { Some(self.search(limits, 1, None)?) };
                let chances = answer.as_ref().map_or_else(|| self.engine.chances(), |answer| answer.chances);
                let loses_at_once = winner.is_some_and(|winner| winner != side);
                Trial { turn: turn.clone(), fen, chances, share: share(&chances, side), loses_at_once, answer }
            }
        };
        self.engine.game.undo_turns(1).then(|| Trial { turn: turn.clone(), ..tried })
    }

    /// The best first.
    fn lines(&mut self, limits: Limits, count: usize) -> Option<Vec<Info>> {
        let mut latest = BTreeMap::new();
        self.search(limits, count, Some(&infos_to(|info| drop(latest.insert(info.multipv, info)))))?;
        Some(latest.into_values().collect())
    }

    fn search(&mut self, limits: Limits, lines: usize, on_event: Option<&dyn Fn(Event)>) -> Option<Best> {
        self.engine.options.multi_pv = lines;
        self.memory.clear();
        self.engine.job(limits)(self.memory, self.signals, on_event).filter(|_| !self.signals.is_stopped())
    }
}
