//! Converts between a [`GameTree`] and a [`FinishedGame`], with the tags that say how a game ended.

use std::time::Duration;

use super::{AnnotatedTurn, GameTree, PgnError, Points, Tags};
use crate::formats::{Author, Decision, FinishedGame, ForfeitReason, Participant, SearchResult, Termination};
use crate::rules::Side;
use crate::text::{joined, quoted};

/// The value that the PGN standard has for it.
fn termination_tag(termination: Termination) -> &'static str {
    use ForfeitReason::{Crash, Flood, Hang, IllegalMove, Time, UnfinishedTurn};
    use Termination::{Adjudication, Declared, Forfeit, MaxTurns, Rules};
    match termination {
        Rules(_) | Declared(Decision::Resignation | Decision::Agreement) => "normal",
        MaxTurns | Adjudication(_) => "adjudication",
        Forfeit(_, Time) | Declared(Decision::Time) => "time forfeit",
        Forfeit(_, Hang | Crash) | Declared(Decision::Abandonment) => "abandoned",
        Forfeit(_, IllegalMove | UnfinishedTurn | Flood) | Declared(Decision::Infraction) => "rules infraction",
    }
}

/// Why a game has `points` that its position does not give. People and other programs put `words` in many ways.
fn stated_termination(words: &str, points: &Points) -> Termination {
    let words = words.to_lowercase();
    let signs = [
        ("max-turns", Termination::MaxTurns),
        ("adjudicat", Termination::Adjudication(points.winner())),
        ("time", Termination::Declared(Decision::Time)),
        ("abandon", Termination::Declared(Decision::Abandonment)),
        ("infraction", Termination::Declared(Decision::Infraction)),
        ("illegal", Termination::Declared(Decision::Infraction)),
    ];
    let usual = if points.winner().is_some() { Decision::Resignation } else { Decision::Agreement };
    let found = signs.into_iter().find(|(sign, _)| words.split_whitespace().any(|word| word.starts_with(sign)));
    found.map_or(Termination::Declared(usual), |(_, termination)| termination)
}

/// Enters an item of the tag `Forfeits`: a side, a reason, and perhaps the first turn of a stand-in.
fn enter_forfeit(item: &str, participants: &mut [Participant]) -> Option<()> {
    let (side, reason, stand_in_from) = match item.split_whitespace().collect::<Vec<_>>()[..] {
        [side, reason] => (side, reason, None),
        [side, reason, turn] => (side, reason, Some(turn.parse().ok()?)),
        _ => return None,
    };
    let reason = ForfeitReason::ALL.into_iter().find(|known| known.to_string().eq_ignore_ascii_case(reason))?;
    let participant = participants.get_mut(side.parse::<usize>().ok()?.checked_sub(1)?)?;
    (participant.forfeit, participant.stand_in_from) = (Some(reason.because("")), stand_in_from);
    Some(())
}

impl From<&FinishedGame> for GameTree {
    /// The details of forfeits are left out, because they may quote an engine's output.
    fn from(game: &FinishedGame) -> Self {
        let mut tree = Self { result: Some(Points::new(&game.points())), ..Self::from(&game.state) };
        for (annotated, played) in tree.turns.iter_mut().zip(&game.turns) {
            annotated.set_author(played.author);
            let Some(SearchResult { score, depth, time }) = played.search else { continue };
            if let Some(score) = score {
                annotated.set_score(game.state.variant(), played.side, score, depth);
            }
            annotated.set_elapsed(Duration::from_millis(time));
        }
        game.sides().for_each(|(side, participant)| tree.tags.set(Tags::name_of_side(side), &participant.name));
        tree.tags.set("Termination", termination_tag(game.termination));
        tree.tags.set("Reason", &game.termination.to_string());
        let forfeits = game.forfeits().map(|(side, participant, forfeit)| match participant.stand_in_from {
            Some(turn) => format!("{side} {} {turn}", forfeit.reason),
            None => format!("{side} {}", forfeit.reason),
        });
        tree.tags.set("Forfeits", &joined(forfeits, ", "));
        tree
    }
}

impl GameTree {
    /// The tags that say how the main line ended.
    pub const ENDING_TAGS: [&str; 3] = ["Termination", "Reason", "Forfeits"];

    /// Who played each side; `?` where the game does not say.
    pub fn names(&self) -> Vec<String> {
        let sides = self.start.variant().all_sides();
        sides.map(|side| self.tags.get(Tags::name_of_side(side)).unwrap_or("?").into()).collect()
    }

    fn participants(&self) -> Result<Vec<Participant>, PgnError> {
        let named = |name| Participant { name, ..Participant::default() };
        let mut participants: Vec<_> = self.names().into_iter().map(named).collect();
        for item in self.tags.get("Forfeits").into_iter().flat_map(|list| list.split(',')) {
            enter_forfeit(item, &mut participants).ok_or_else(|| {
                PgnError::Invalid(format!(
                    "the tag Forfeits: {} is no side and reason, such as '2 crash'",
                    quoted(item)
                ))
            })?;
        }
        Ok(participants)
    }

    /// The main line with its ending, or `None` while the game goes on. Its points are always those of the
    /// [`result`](Self::result). Of the searches it has only the times.
    pub fn to_finished(&self) -> Result<Option<FinishedGame>, PgnError> {
        let Some(points) = &self.result else { return Ok(None) };
        let (state, participants) = (self.end()?, self.participants()?);
        points.check(&state).map_err(PgnError::Invalid)?;
        let last_forfeit = participants.iter().enumerate().find_map(|(index, participant)| {
            let forfeit = participant.forfeit.as_ref().filter(|_| participant.stand_in_from.is_none())?;
            Some(Termination::Forfeit(Side::from_index(index)?, forfeit.reason))
        });
        let words = ["Termination", "Reason"].into_iter().filter_map(|tag| self.tags.get(tag));
        let stated = stated_termination(&joined(words, " "), points);
        let termination = state.outcome().map(Termination::Rules).or(last_forfeit).unwrap_or(stated);

        let opening_turns = self.turns.iter().take_while(|turn| turn.author() == Author::Opening).count();
        let search = |turn: &AnnotatedTurn| {
            Some(SearchResult { time: turn.elapsed()?.as_millis().try_into().ok()?, ..SearchResult::default() })
        };
        let searches: Vec<_> = self.turns.iter().map(search).collect();
        let mut game = FinishedGame::new(state, participants, opening_turns, &searches, termination);
        if matches!(termination, Termination::Declared(_)) || Points::new(&game.points()) != *points {
            (game.termination, game.stated_points) = (stated, Some(points.clone()));
        }
        Ok(Some(game))
    }
}
