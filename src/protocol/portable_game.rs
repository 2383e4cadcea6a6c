//! A whole game as one JSON object, which `read` gives and `writegame` takes.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::failure::bad_game;
use super::{ErrorCode, Failure};
use crate::formats::{
    AnnotatedTurn, Decision, FinishedGame, Forfeit, ForfeitReason, GameResult, GameTree, Participant, Points, Tags,
    Termination, own_definition,
};
use crate::rules::{GameState, Side, Variant, Variants};
use crate::text::quoted;

/// A [`GameTree`] as plain data, which means the same in every session.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PortableGame {
    variant: String,
    definition: Option<String>,
    fen: Option<String>,
    #[serde(default)]
    names: Vec<Option<String>>,
    #[serde(default)]
    tags: Map<String, Value>,
    #[serde(default)]
    comment: String,
    #[serde(default)]
    turns: Vec<AnnotatedTurn>,
    result: Option<String>,
    ending: Option<Ending>,
}

/// How the main line ended, in the words of a match's record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Ending {
    result: String,
    reason: String,
    #[serde(default)]
    forfeits: Vec<SideForfeit>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SideForfeit {
    side: usize,
    reason: ForfeitReason,
    /// The first turn of its stand-in.
    turn: Option<usize>,
    #[serde(default)]
    detail: String,
}

impl Ending {
    fn of(game: &FinishedGame) -> Self {
        let forfeits = game.forfeits().map(|(side, participant, Forfeit { reason, detail })| SideForfeit {
            side: side.number(),
            reason: *reason,
            turn: participant.stand_in_from,
            detail: detail.clone(),
        });
        Self { result: game.result().to_string(), reason: game.termination.to_string(), forfeits: forfeits.collect() }
    }

    fn participants(&self, sides: usize) -> Result<Vec<Participant>, Failure> {
        let mut participants = vec![Participant::default(); sides];
        for SideForfeit { side, reason, turn, .. } in &self.forfeits {
            let participant = participants.get_mut(side.wrapping_sub(1));
            let participant = participant.ok_or_else(|| bad_game(format!("there is no side {side} to forfeit")))?;
            (participant.forfeit, participant.stand_in_from) = (Some(reason.because("")), *turn);
        }
        Ok(participants)
    }

    fn termination(&self, end: &GameState, winner: Option<Side>) -> Result<Termination, Failure> {
        use Decision::{Abandonment, Agreement, Infraction, Resignation, Time};
        let last_forfeits = self.forfeits.iter().filter(|forfeit| forfeit.turn.is_none()).filter_map(|forfeit| {
            Some(Termination::Forfeit(Side::from_index(forfeit.side.wrapping_sub(1))?, forfeit.reason))
        });
        let declared = [Resignation, Agreement, Time, Abandonment, Infraction].map(Termination::Declared);
        let mut others =
            last_forfeits.chain(declared).chain([Termination::MaxTurns, Termination::Adjudication(winner)]);
        let stated = others.find(|termination| termination.to_string() == self.reason);
        (end.outcome().map(Termination::Rules).or(stated))
            .ok_or_else(|| bad_game(format!("this game cannot have ended by {}", quoted(&self.reason))))
    }

    /// Gives `tree` its result, and the tags that say how it came about.
    fn enter(&self, tree: &mut GameTree) -> Result<(), Failure> {
        let (end, variant) = (tree.end()?, tree.start.variant().clone());
        let mut results = variant.all_sides().map(GameResult::Win).chain([GameResult::Draw, GameResult::NoWinner]);
        let result = results.find(|result| result.to_string() == self.result);
        let result = result.ok_or_else(|| bad_game(format!("{} is no result of this game", quoted(&self.result))))?;
        let winner = if let GameResult::Win(side) = result { Some(side) } else { None };
        let (participants, termination) = (self.participants(variant.sides())?, self.termination(&end, winner)?);
        let finished = FinishedGame::new(end, participants, 0, &[], termination);
        tree.result = match (result, termination) {
            (GameResult::Win(winner), _) => {
                Some(Points::new(&variant.all_sides().map(|side| f64::from(side == winner)).collect::<Vec<_>>()))
            }
            (GameResult::NoWinner, Termination::Declared(_)) => None,
            _ if finished.result() == result => Some(Points::new(&finished.points())),
            _ => return Err(bad_game(format!("the game's result is {}, not {result}", finished.result()))),
        };
        let tags = GameTree::from(&finished).tags;
        GameTree::ENDING_TAGS.iter().for_each(|name| tree.tags.set(name, tags.get(name).unwrap_or_default()));
        Ok(())
    }
}

impl PortableGame {
    /// `finished` is the main line of `tree`, if that has ended.
    pub fn new(mut tree: GameTree, finished: Option<&FinishedGame>) -> Self {
        let variant = tree.start.variant();
        Self {
            variant: variant.name().into(),
            definition: own_definition(variant),
            fen: Some(tree.start.fen()),
            names: variant.all_sides().map(|side| tree.tags.remove(Tags::name_of_side(side))).collect(),
            tags: tree.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            comment: tree.comment,
            turns: tree.turns,
            result: tree.result.map(|points| points.to_string()),
            ending: finished.map(Ending::of),
        }
    }

    /// Reads the object, without checking its game.
    pub fn parse(json: &str) -> Result<Self, Failure> {
        if json.len() > GameTree::MAX_BYTES {
            return Err(ErrorCode::Limit.because(format!("the game is over {} MiB", GameTree::MAX_BYTES >> 20)));
        }
        serde_json::from_str(json).map_err(|error| bad_game(format!("it is no game in JSON: {error}")))
    }

    /// `known` serves a game that neither defines its variant nor names a built-in one. The turns are checked when
    /// the tree is written.
    pub fn into_tree(self, known: &Variants) -> Result<GameTree, Failure> {
        let variant = match &self.definition {
            Some(toml) => Variant::stored(&self.variant, toml)?,
            None => Variants::built_in().get(&self.variant).or_else(|_| known.get(&self.variant))?.clone(),
        };
        let start = self.fen.map_or_else(|| Ok(GameState::new(&variant)), |fen| GameState::from_fen(&variant, &fen))?;
        let mut tree = GameTree::from(&start);
        (tree.comment, tree.turns) = (self.comment, self.turns);
        if self.tags.len() > Tags::MAX_COUNT {
            return Err(bad_game(format!("a game has at most {} tags", Tags::MAX_COUNT)));
        }
        for (name, value) in &self.tags {
            tree.tags
                .set(name, value.as_str().ok_or_else(|| bad_game(format!("the tag {} is no string", quoted(name))))?);
        }
        if self.names.len() > variant.sides() {
            return Err(bad_game(format!("it has more names than its {} sides", variant.sides())));
        }
        for (side, name) in variant.all_sides().zip(&self.names) {
            name.iter().for_each(|name| tree.tags.set(Tags::name_of_side(side), name));
        }
        match (self.result.filter(|points| points != "*"), self.ending) {
            (Some(points), _) => tree.result = Some(points.parse()?),
            (None, Some(ending)) => ending.enter(&mut tree)?,
            (None, None) => tree.result = Points::of_game(&tree.end()?),
        }
        // What is written must be read again, with its tag `Forfeits` too.
        tree.to_finished()?;
        Ok(tree)
    }
}
