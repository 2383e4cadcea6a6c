//! One game in progress, and what each request does to it.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use itertools::Itertools;
use nebuta::engine::Options;
use nebuta::formats::GameTree;
use nebuta::protocol::{Board, Reply, SetUp, Settings, Status, escaped};
use nebuta::rules::{Action, Cell, GameState, Turn, Variant};
use serde_json::json;

use super::client::Client;
use super::drawing::drawing;
use super::notes::Notes;
use super::request::Request;
use super::saved_game::{self, Loaded};
use super::screen::Screen;
use super::seating::Seating;
use super::words;
use crate::arena::engines::position_command;
use crate::printing::printable;
use crate::review_table;

#[derive(PartialEq)]
pub enum Flow {
    Continue,
    Quit,
}

pub struct Game<'a> {
    client: Client,
    /// Its variant is that of the present game, which a loaded game may have brought along.
    settings: Settings,
    screen: &'a Screen,
    seating: Seating,
    board: Board,
    status: Status,
    is_drawn: bool,
    notes: Notes,
    /// How a loaded game ended, as by resignation, until somebody plays on or takes a turn back.
    stated_ending: Option<String>,
}

impl<'a> Game<'a> {
    pub fn new(client: Client, settings: Settings, seating: Seating, screen: &'a Screen) -> Result<Self> {
        client.send(&format!("setoption name Seed value {}", seating.seed))?;
        let (board, status) = (client.board()?, client.status_after("status")?);
        screen.say(&format!("{}\nType a move, as from and to, or 'help'.", words::rules(&board)))?;
        Ok(Self {
            client,
            settings,
            screen,
            seating,
            board,
            status,
            is_drawn: false,
            notes: Notes::default(),
            stated_ending: None,
        })
    }

    fn change_to(&mut self, status: Status) -> Result<()> {
        (self.status, self.is_drawn, self.stated_ending) = (status, false, None);
        self.screen.remember(self.client.position()?);
        Ok(())
    }

    fn is_human(&self, status: &Status) -> bool {
        self.seating.humans.play(status.player.number(), &self.board)
    }

    fn is_over(&self) -> bool {
        self.status.outcome.is_some() || self.stated_ending.is_some()
    }

    fn has_humans(&self) -> bool {
        (1..=self.board.players).any(|player| self.seating.humans.play(player, &self.board))
    }

    fn draw(&mut self) -> Result<()> {
        if !std::mem::replace(&mut self.is_drawn, true) {
            self.screen.say(&drawing(&self.board, &self.status, &self.seating))?;
            let stated = self.stated_ending.as_ref().map(|ending| format!("Game over: {ending}."));
            if let Some(ending) = stated.or(self.status.outcome.map(|outcome| words::ending(&self.board, outcome))) {
                self.screen.say(&ending)?;
                self.screen.say("Type 'review' to see where the game was decided.")?;
            }
        }
        Ok(())
    }

    pub fn play_engine_turns(&mut self) -> Result<()> {
        let mut is_first = true;
        while !self.is_over() && !self.is_human(&self.status) {
            // A person sees their own turn while the engine thinks, but not a board for every rival.
            if is_first || !self.has_humans() {
                self.draw()?;
            }
            is_first = false;
            let (player, turn) =
                (self.status.player, self.client.best_turn(self.seating.level, self.seating.movetime)?);
            self.change_to(self.client.status_after(&format!("turn {turn}"))?)?;
            self.screen.say(&format!("Player {player} plays {turn}"))?;
        }
        Ok(())
    }

    pub fn legal_actions(&self) -> Vec<String> {
        self.status.legal.iter().map(Action::to_string).collect()
    }

    /// Draws the board if it has changed, and returns the text before the cursor.
    pub fn prompt(&mut self) -> Result<String> {
        self.draw()?;
        let player = self.status.player;
        Ok(match &self.status.jumped[..] {
            _ if self.is_over() => "game over (undo, save, new, quit)> ".into(),
            _ if self.status.legal == [Action::Pass] => format!("player {player}, you can only pass> "),
            [] => format!("player {player}> "),
            [cell] => format!("player {player}, relocate {cell} to (a cell, or done)> "),
            cells => format!("player {player}, relocate {} (from and to, or done)> ", cells.iter().format(" or ")),
        })
    }

    /// A mistake is answered and changes nothing; only a broken output is an error.
    pub fn handle(&mut self, line: &str) -> Result<Flow> {
        let answer = match Request::parse(line) {
            Ok(Request::Quit) => return Ok(Flow::Quit),
            Ok(request) => self.answer(request).unwrap_or_else(|error| Some(words::cause(&error))),
            Err(mistake) => Some(match self.status.legal.first() {
                Some(example) => format!("{mistake} A move looks like {example}; 'help' has the rest."),
                None => format!("{mistake} 'help' lists the commands."),
            }),
        };
        answer.map_or(Ok(()), |answer| self.screen.say(&answer))?;
        Ok(Flow::Continue)
    }

    fn answer(&mut self, request: Request) -> Result<Option<String>> {
        let named = |path: &Path| printable(&path.display().to_string());
        Ok(match request {
            Request::Nothing | Request::Quit => None,
            Request::Play(turn) => self.play(&turn)?,
            Request::Cell(cell) => match &self.status.jumped[..] {
                [from] if *from != cell => self.play(&format!("{from}{cell}").parse()?)?,
                _ => Some(self.reach(cell)),
            },
            Request::Hint => {
                Some(format!("Hint: {}", self.client.best_turn(Options::FULL_SKILL, self.seating.movetime)?))
            }
            Request::Undo => self.undo().map(|()| None)?,
            Request::Review => Some(self.review()?),
            Request::Legal if self.status.legal.is_empty() => bail!("the game is over"),
            Request::Legal => Some(words::action_list(&self.status.legal)),
            Request::Board => {
                self.is_drawn = false;
                None
            }
            Request::Save(path) => Some(match self.save(path) {
                Ok(path) => format!("Saved to {}.", named(&path)),
                Err(error) => format!("The game was not saved: {}", words::cause(&error)),
            }),
            Request::Load(path) => {
                let path = path.unwrap_or_else(saved_game::latest_file);
                let refusal = |error| Some(format!("{} was not loaded: {}", named(&path), words::cause(&error)));
                self.load(&path).unwrap_or_else(refusal)
            }
            Request::SetUp(set_up) => self.set_up(&set_up)?,
            Request::Help => Some(words::help(&self.board)),
        })
    }

    /// Prints each turn as it is judged, and returns the summary.
    fn review(&self) -> Result<String> {
        ensure!(self.status.last.is_some(), "nothing to review: no turn has been played");
        self.screen.say(&review_table::head(self.board.sides))?;
        let authors = review_table::other_authors(&self.tree()?);
        self.client.ask(&format!("review except {}", authors.keys().format(" ")), |reply| match reply {
            Reply::TurnReview(turn) => {
                let row = review_table::row(&turn, authors.get(&turn.number).map(String::as_str));
                // A broken output shows again with the last lines.
                self.screen.say(&row).ok().and(None)
            }
            Reply::Accuracy(review) => Some(review_table::foot(&review, "", &[])),
            _ => None,
        })
    }

    fn reach(&self, cell: Cell) -> String {
        let targets = self.status.legal.iter().filter_map(|action| match action {
            Action::Move { from, to } if *from == cell => Some(to),
            _ => None,
        });
        match targets.format(" ").to_string() {
            targets if targets.is_empty() => format!("No move starts on {cell}; 'legal' lists them."),
            targets => format!("{cell} may go to {targets}."),
        }
    }

    fn play(&mut self, actions: &Turn) -> Result<Option<String>> {
        match (self.client.status_after(&format!("act {actions}")), &actions[..]) {
            (Ok(status), _) => self.change_to(status).map(|()| None),
            (Err(refusal), [Action::Move { from, .. }]) if self.status.outcome.is_none() => {
                Ok(Some(format!("{}\n{}", words::cause(&refusal), self.reach(*from))))
            }
            (Err(refusal), _) => Err(refusal),
        }
    }

    fn undo(&mut self) -> Result<()> {
        ensure!(self.has_humans(), "no person plays in this game, so there is nothing to take back");
        let before = self.client.position()?;
        while let Ok(status) = self.client.status_after("undo") {
            if self.is_human(&status) {
                return self.change_to(status);
            }
        }
        self.client.send(&before)?;
        Err(anyhow!("nothing to undo: you have not played yet"))
    }

    fn tree(&self) -> Result<GameTree> {
        let game = SetUp::read(&self.client.position()?)?.unwrap_or_default().game_in(&self.settings.variant)?;
        self.notes.tree(&game, |side| self.seating.name(side, &self.board))
    }

    /// Returns where it went.
    fn save(&mut self, path: Option<PathBuf>) -> Result<PathBuf> {
        let tree = self.tree()?;
        let path = saved_game::save(path, &tree, &self.notes)?;
        self.notes.keep(tree);
        Ok(path)
    }

    fn load(&mut self, path: &Path) -> Result<Option<String>> {
        let tree = match saved_game::load(path, &self.settings)? {
            Loaded::Position(set_up) => return self.set_up(&set_up),
            Loaded::Pgn(tree) => *tree,
        };
        let finished = tree.to_finished()?;
        let said = self.replace_with(&tree.end()?, &[])?;
        self.stated_ending = finished.filter(|_| self.status.outcome.is_none()).map(|game| escaped(&game.to_string()));
        self.notes.keep(tree);
        Ok(said)
    }

    fn set_up(&mut self, set_up: &SetUp) -> Result<Option<String>> {
        let (game, fitting) = set_up.fitting(&self.settings.variants, &self.settings.variant)?;
        self.replace_with(&game, fitting.get(1..).unwrap_or_default())
    }

    /// Returns the game that gave way, so that no slip loses it. `others` are variants that `game` fits too.
    fn replace_with(&mut self, game: &GameState, others: &[Variant]) -> Result<Option<String>> {
        let variant = game.variant();
        let (name, players) = (variant.name(), variant.players());
        let first = self.seating.humans.named().min().unwrap_or(0);
        ensure!(first <= players, "you are player {first}, and {name} has only {players}; see --human");

        let mut said = Vec::new();
        if self.status.last.is_some() {
            said.push(format!("The game before was: {}", self.client.position()?));
        }
        let has_other_rules = *variant != self.settings.variant;
        if has_other_rules {
            self.client.send(&format!("define recorded {}", json!(variant.to_toml())))?;
            self.settings.variant = variant.clone();
        }
        if self.settings.variants.get(name).is_err() {
            // So that its positions can be pasted. Rules that no variant file may have serve only this game.
            let _ = self.settings.variants.load(name, &variant.to_toml());
        }
        self.client.send("ucinewgame")?;
        self.client.send(&position_command(game))?;
        (self.board, self.notes) = (self.client.board()?, Notes::default());
        if has_other_rules {
            said.push(words::rules(&self.board));
            if !others.is_empty() {
                let others = others.iter().map(Variant::name).format(", ");
                said.push(format!("It also fits {others}; to choose, put 'variant NAME' before it."));
            }
        }
        self.change_to(self.client.status_after("status")?)?;
        Ok((!said.is_empty()).then(|| said.join("\n")))
    }
}
