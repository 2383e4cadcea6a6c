//! One game in progress, and what each request does to it.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use nebuta::engine::Options;
use nebuta::protocol::{Board, Command, Reply, SetUp, Status};
use nebuta::rules::{Action, Cell, Turn, Variant};

use super::client::Client;
use super::drawing::drawing;
use super::request::Request;
use super::screen::Screen;
use super::seating::Seating;
use super::{saved_game, words};
use crate::printing::printable;
use crate::review_table;

#[derive(PartialEq)]
pub enum Flow {
    Continue,
    Quit,
}

pub struct Game<'a> {
    client: Client,
    screen: &'a Screen,
    seating: Seating,
    board: Board,
    status: Status,
    is_drawn: bool,
}

impl<'a> Game<'a> {
    pub fn new(client: Client, seating: Seating, screen: &'a Screen) -> Result<Self> {
        client.send(&format!("setoption name Seed value {}", seating.seed))?;
        let (board, status) = (client.board()?, client.status_after("status")?);
        screen.say(&format!("{}\nType a move, as from and to, or 'help'.", words::rules(&board)))?;
        Ok(Self { client, screen, seating, board, status, is_drawn: false })
    }

    fn change_to(&mut self, status: Status) -> Result<()> {
        (self.status, self.is_drawn) = (status, false);
        self.screen.remember(self.client.saved_game()?);
        Ok(())
    }

    fn is_human(&self, status: &Status) -> bool {
        self.seating.humans.play(status.player.number(), &self.board)
    }

    fn has_humans(&self) -> bool {
        (1..=self.board.players).any(|player| self.seating.humans.play(player, &self.board))
    }

    fn draw(&mut self) -> Result<()> {
        if !std::mem::replace(&mut self.is_drawn, true) {
            self.screen.say(&drawing(&self.board, &self.status, &self.seating))?;
            if let Some(outcome) = self.status.outcome {
                self.screen.say(&words::ending(&self.board, outcome))?;
                self.screen.say("Type 'review' to see where the game was decided.")?;
            }
        }
        Ok(())
    }

    pub fn play_engine_turns(&mut self) -> Result<()> {
        let mut is_first = true;
        while self.status.outcome.is_none() && !self.is_human(&self.status) {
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
            _ if self.status.outcome.is_some() => "game over (undo, save, new, quit)> ".into(),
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
            Request::Save(path) => Some(match saved_game::save(path, &self.client.saved_game()?) {
                Ok(path) => format!("Saved to {}.", named(&path)),
                Err(error) => format!("The game was not saved: {}", words::cause(&error)),
            }),
            Request::Load(path) => {
                let path = path.unwrap_or_else(saved_game::latest_file);
                let loaded = saved_game::load(&path).and_then(|game| self.set_up(game));
                loaded
                    .unwrap_or_else(|error| Some(format!("{} was not loaded: {}", named(&path), words::cause(&error))))
            }
            Request::SetUp(set_up) => self.set_up(set_up)?,
            Request::Help => Some(words::help(&self.board)),
        })
    }

    /// Prints each turn as it is judged, and returns the summary.
    fn review(&self) -> Result<String> {
        ensure!(self.status.last.is_some(), "nothing to review: no turn has been played");
        self.screen.say(&review_table::head(self.board.sides))?;
        self.client.ask("review", |reply| match reply {
            // A broken output shows again with the last lines.
            Reply::TurnReview(turn) => self.screen.say(&review_table::row(&turn, None)).ok().and(None),
            Reply::Accuracy(review) => Some(review_table::foot(&review, &[])),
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
        let before = self.client.saved_game()?;
        while let Ok(status) = self.client.status_after("undo") {
            if self.is_human(&status) {
                return self.change_to(status);
            }
        }
        self.client.send(&before)?;
        Err(anyhow!("nothing to undo: you have not played yet"))
    }

    /// Returns the game that gave way, so that no slip loses it.
    fn set_up(&mut self, mut set_up: SetUp) -> Result<Option<String>> {
        let pick = |reply| if let Reply::Reading { variants, .. } = reply { Some(variants) } else { None };
        let fitting = self.client.ask(&Command::Read(set_up.clone()).to_string(), pick)?;
        let (variant, others) = fitting.split_first().context("it fits no variant")?;
        let (name, players) = (variant.name(), variant.players());
        let first = self.seating.humans.named().min().unwrap_or(0);
        ensure!(first <= players, "you are player {first}, and {name} has only {players}; see --human");

        let mut said = Vec::new();
        if self.status.last.is_some() {
            said.push(format!("The game before was: {}", self.client.saved_game()?));
        }
        set_up.variant = Some(name.into());
        self.client.send("ucinewgame")?;
        self.client.send(&Command::Position(set_up).to_string())?;
        if std::mem::replace(&mut self.board, self.client.board()?).variant != name {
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
