//! Carries out commands on the engine and words the replies.

mod parts;
mod set_option;

use std::collections::HashSet;

use log::LevelFilter;
use serde_json::json;

use super::Settings;
use crate::engine::{Chances, Engine, Event, Info};
use crate::protocol::command::CommandKind;
use crate::protocol::options::declarations;
use crate::protocol::reply::{diagram, reason_word, result_word};
use crate::protocol::{
    Board, Command, Dialect, Entries, ErrorCode, Failure, Message, Notice, NoticeCode, PortableGame, Query, Reply,
    Response, SetUp, Status,
};
use crate::rules::{Draft, GameState, LegalTurns, Misfit, VariantError, Variants};
use crate::tablebase::TableError;
use parts::Parts;
use set_option::{TABLE_PATH, unused_file};

pub(super) type Sink = Box<dyn FnMut(Message) + Send>;

pub(super) struct Executor {
    engine: Engine,
    settings: Settings,
    sink: Sink,
    dialect: Dialect,
    shows_ponder: bool,
    shows_wdl: bool,
    shows_chances: bool,
    compact: bool,
    parts: Parts,
    /// The client may believe in a position, or a variant, that the engine does not have.
    position_failed: bool,
    variant_failed: bool,
    /// Each with the name of the option whose file it is about.
    reported_misfits: HashSet<(&'static str, Misfit)>,
    /// The level that `debug off` goes back to.
    quiet_log_level: LevelFilter,
}

fn table_failure(error: TableError) -> Failure {
    ErrorCode::BadOption.because(format!("the table of exact values is not used: {error}"))
}

impl Executor {
    pub fn new(settings: Settings, sink: Sink) -> Self {
        let mut engine = Engine::new(GameState::new(&settings.variant));
        if settings.table.is_some() {
            engine.set_table(settings.table.clone());
        }
        Self {
            engine,
            settings,
            sink,
            dialect: Dialect::Uci,
            shows_ponder: false,
            shows_wdl: false,
            shows_chances: false,
            compact: false,
            parts: Parts::default(),
            position_failed: false,
            variant_failed: false,
            reported_misfits: HashSet::new(),
            quiet_log_level: log::max_level().min(LevelFilter::Info),
        }
    }

    pub fn send(&mut self, reply: Reply) {
        (self.sink)(Message { reply, is_compact: self.compact });
    }

    fn send_info(&mut self, chances: Option<Chances>, line: Option<Info>) {
        // No command changes the game while a search runs, so its mover is the search's.
        let wdl = chances.filter(|_| self.shows_wdl).map(|chances| chances.wdl(self.engine.game().side()));
        self.send(Reply::Info { line, wdl, chances: chances.filter(|_| self.shows_chances) });
    }

    pub fn report(&mut self, event: Event) {
        match event {
            Event::DroppedMove(turn, error) => {
                let why = format!("is dropped from searchmoves: {error}");
                self.send(Reply::Notice(NoticeCode::DroppedMove.about_word(&turn.to_string(), why)));
            }
            Event::NoTable(why) => self.send(Reply::Notice(unused_file(TABLE_PATH, why))),
            Event::Info(info) => self.send_info(Some(info.chances), Some(info)),
            Event::Finished(Some(best)) => {
                // UGI's runners hang on a `bestmove` of more than two words.
                let ponder = best.ponder.filter(|_| self.shows_ponder && self.dialect == Dialect::Uci);
                self.send(Reply::BestMove { turn: Some(best.turn), ponder });
            }
            Event::Finished(None) => {
                let is_over = self.engine.game().outcome().is_some() && !self.position_failed && !self.variant_failed;
                self.send_info(is_over.then(|| self.engine.chances()), None);
                self.send(Reply::BestMove { turn: None, ponder: None });
            }
        }
    }

    pub fn fail(&mut self, kind: CommandKind, failure: Failure) {
        self.position_failed |= kind == CommandKind::Position;
        self.variant_failed |= kind == CommandKind::SetVariant
            || kind == CommandKind::Position && failure.code == ErrorCode::UnknownVariant;
        self.send(Reply::Error(failure));
        match kind {
            CommandKind::Go => self.report(Event::Finished(None)),
            CommandKind::Part => self.parts = Parts::Incomplete,
            CommandKind::TakesParts => self.parts = Parts::default(),
            _ => {}
        }
    }

    /// The game, unless the client may mean another position.
    pub fn game_for_go(&self) -> Result<&GameState, Failure> {
        if self.variant_failed {
            return Err(ErrorCode::NoPosition
                .because("the last choice of a variant failed; choose one, as with 'newgame haneto'"));
        }
        if self.position_failed {
            return Err(ErrorCode::NoPosition.because("the last 'position' failed; send another, or 'newgame'"));
        }
        Ok(self.engine.game())
    }

    /// The engine, if [`game_for_go`](Self::game_for_go) allows. The notices are then sent.
    pub fn engine_for_go(&mut self, notices: Vec<Notice>) -> Result<&mut Engine, Failure> {
        self.game_for_go()?;
        notices.into_iter().for_each(|notice| self.send(Reply::Notice(notice)));
        Ok(&mut self.engine)
    }

    /// As [`engine_for_go`](Self::engine_for_go), for work that judges positions.
    pub fn engine_for_search(&mut self, notices: Vec<Notice>) -> Result<&mut Engine, Failure> {
        self.engine_for_go(notices)?;
        self.warn_of_unused_files();
        Ok(&mut self.engine)
    }

    pub fn legal_turns(&self) -> LegalTurns {
        self.engine.game().legal_turns()
    }

    pub fn games(&mut self, text: &str) -> Result<Entries, Failure> {
        Entries::of_games(self.parts.take_with(text)?, &self.settings.variants, self.engine.game().variant())
    }

    pub fn suite(&mut self, text: &str) -> Result<Entries, Failure> {
        Ok(Entries::of_suite(self.parts.take_with(text)?, &self.settings.variants, self.engine.game().variant()))
    }

    fn read(&mut self, text: &str) -> Result<Reply, Failure> {
        let reading = self.games(text)?.first()?;
        let variant = &reading.variants[0];
        if self.settings.variants.get(variant.name()) != Ok(variant) {
            let warning = "has other rules in this game than in the session; 'define' them before you play it";
            self.send(Reply::Notice(NoticeCode::OtherRules.about_word(variant.name(), warning)));
        }
        Ok(Reply::Reading(reading.into()))
    }

    /// Any command but those that start or steer long work, which are the scheduler's.
    pub fn execute(&mut self, command: Command) -> Result<(), Failure> {
        let game = self.engine.game();
        let reply = match command {
            Command::Handshake(dialect) => self.handshake(dialect),
            Command::IsReady => Reply::ReadyOk,
            Command::Status => self.status(),
            Command::Legal => Reply::Legal(game.legal_actions()),
            Command::Read(text) => self.read(&text)?,
            Command::ReadDraft(fen) => Reply::Draft(Draft::read(game.variant(), &self.parts.take_with(&fen)?)),
            Command::WriteGame(json) => {
                let game = PortableGame::parse(&self.parts.take_with(&json)?)?;
                Reply::Pgn(game.into_tree(&self.settings.variants)?.to_pgn()?)
            }
            Command::Part(text) => return self.parts.push(&text),
            Command::Diagram => Reply::Diagram { lines: diagram(game), fen: game.fen() },
            Command::Eval => Reply::Eval(self.engine.evaluate()),
            Command::Help => Reply::Help,
            Command::Query(query) => Reply::Response(self.respond(query)?),
            Command::NewGame(variant) => self.new_game(variant).map(|()| self.status())?,
            Command::Move(actions) => self.engine.game_mut().play(&actions).map(|()| self.status())?,
            Command::Turn(actions) => self.engine.game_mut().play_turn(&actions).map(|()| self.status())?,
            Command::Act(actions) => self.engine.game_mut().play_within_turn(&actions).map(|()| self.status())?,
            Command::Relocate(actions) => self.engine.game_mut().relocate(&actions).map(|()| self.status())?,
            Command::UndoTurns(count) => self.undo(GameState::undo_turns, count, "turn")?,
            Command::UndoActions(count) => self.undo(GameState::undo_actions, count, "action")?,
            Command::Reset(_) => return self.new_game(None),
            Command::Position(set_up) => return self.set_up(set_up),
            Command::Define { toml, is_recorded } => {
                let load = if is_recorded { Variants::load_stored } else { Variants::load };
                return Ok(self.load_variants(|variants| load(variants, "the definition", &toml))?);
            }
            Command::SetOption { name, value } => return self.set_option(&name, &value.unwrap_or_default()),
            Command::Debug(is_on) if self.settings.is_trusted => {
                log::set_max_level(if is_on { LevelFilter::Debug } else { self.quiet_log_level });
                return Ok(());
            }
            Command::Debug(_)
            | Command::Go { .. }
            | Command::Perft { .. }
            | Command::Review { .. }
            | Command::LegalTurns
            | Command::ReadGames(_)
            | Command::ReadSuite(_)
            | Command::Stop
            | Command::PonderHit
            | Command::Quit => {
                return Ok(());
            }
        };
        self.send(reply);
        Ok(())
    }

    /// Warns of each variant that `load` adds or changes, if nobody can win it.
    fn load_variants(
        &mut self,
        load: impl FnOnce(&mut Variants) -> Result<(), VariantError>,
    ) -> Result<(), VariantError> {
        let before = self.settings.variants.clone();
        load(&mut self.settings.variants)?;
        for notice in Notice::of_variants(&self.settings.variants, &before) {
            self.send(Reply::Notice(notice));
        }
        Ok(())
    }

    fn status(&self) -> Reply {
        Reply::Status(Status::of(self.engine.game()))
    }

    /// Sends all of the handshake but its last line, which it returns.
    fn handshake(&mut self, dialect: Dialect) -> Reply {
        self.dialect = dialect;
        self.send(Reply::Name(concat!("Nebuta ", env!("CARGO_PKG_VERSION")).into()));
        self.send(Reply::Author("the Nebuta developers".into()));
        declarations(&self.settings).into_iter().for_each(|declaration| self.send(Reply::Option(declaration)));
        Reply::HandshakeOk(dialect)
    }

    fn respond(&self, query: Query) -> Result<Response, Failure> {
        let game = self.engine.game();
        let variant = game.variant();
        let table = || self.engine.table().map_err(table_failure);
        Ok(match query {
            Query::Turn(side) => Response::Scalar(json!(game.side() == side)),
            Query::GameOver => Response::Scalar(json!(game.outcome().is_some())),
            Query::Result => Response::Scalar(json!(result_word(game.outcome()))),
            Query::Reason => Response::Scalar(json!(reason_word(game.outcome()))),
            Query::Player => Response::Scalar(json!(game.player().number())),
            Query::Side => Response::Scalar(json!(game.side().number())),
            Query::Fen => Response::Scalar(json!(game.fen())),
            Query::Variant => Response::Scalar(json!(variant.name())),
            Query::Game => {
                Response::Game { variant: variant.name().into(), fen: game.first_fen(), turns: game.turns() }
            }
            Query::Variants => {
                Response::Names(self.settings.variants.iter().map(|variant| variant.name().into()).collect())
            }
            Query::Board => Response::Board(Board::of(variant).into()),
            Query::Definition => Response::Definition(Some(variant.clone())),
            Query::BuiltIn => Response::Definition(Variants::built_in().get(variant.name()).ok().cloned()),
            Query::Value => {
                Response::Value(table()?.map_or(Ok(None), |table| table.value(game)).map_err(table_failure)?)
            }
            Query::Values => Response::Values(
                table()?.map_or(Ok(Vec::new()), |table| table.action_values(game)).map_err(table_failure)?,
            ),
        })
    }

    fn undo(&mut self, undo: fn(&mut GameState, usize) -> bool, count: usize, unit: &str) -> Result<Reply, Failure> {
        if undo(self.engine.game_mut(), count) {
            return Ok(self.status());
        }
        Err(ErrorCode::NothingToUndo.because(match count {
            1 => format!("no {unit} has been played"),
            _ => format!("fewer than {count} {unit}s have been played"),
        }))
    }

    fn set_up(&mut self, set_up: SetUp) -> Result<(), Failure> {
        *self.engine.game_mut() = set_up.game(&self.settings.variants, self.engine.game().variant())?;
        self.position_failed = false;
        self.variant_failed &= set_up.variant.is_none();
        Ok(())
    }

    fn new_game(&mut self, variant: Option<String>) -> Result<(), Failure> {
        self.set_up(SetUp { variant, ..SetUp::default() })?;
        self.engine.clear_memory();
        Ok(())
    }
}
