//! Carries out commands on the engine and words the replies.

use std::path::Path;
use std::time::Duration;

use log::LevelFilter;

use super::Settings;
use crate::engine::{Engine, Event, Weights};
use crate::protocol::command::Attempt;
use crate::protocol::options::{Setting, declarations};
use crate::protocol::reply::{Odds, diagram, reason_word, result_word};
use crate::protocol::{Command, Dialect, ErrorCode, Failure, Message, Query, Reply, Response, SetUp, Status};
use crate::rules::{GameState, Variants};
use crate::text::quoted;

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
    /// The client may believe in a position, or a variant, that the engine does not have.
    position_failed: bool,
    variant_failed: bool,
    /// The level that `debug off` goes back to.
    quiet_log_level: LevelFilter,
}

impl Executor {
    pub fn new(settings: Settings, sink: Sink) -> Self {
        Self {
            engine: Engine::new(GameState::new(&settings.variant)),
            settings,
            sink,
            dialect: Dialect::Uci,
            shows_ponder: false,
            shows_wdl: false,
            shows_chances: false,
            compact: false,
            position_failed: false,
            variant_failed: false,
            quiet_log_level: log::max_level().min(LevelFilter::Info),
        }
    }

    pub fn say(&mut self, reply: Reply) {
        let chances = match &reply {
            Reply::Info(info) => Some(info.chances),
            Reply::NoInfo
                if self.engine.game().outcome().is_some() && !self.position_failed && !self.variant_failed =>
            {
                Some(self.engine.chances())
            }
            _ => None,
        };
        // No command changes the game while a search runs, so its mover is the search's.
        let wdl = chances.filter(|_| self.shows_wdl).map(|chances| chances.wdl(self.engine.game().side()));
        let odds = Odds { wdl, chances: chances.filter(|_| self.shows_chances) };
        (self.sink)(Message { reply, compact: self.compact, odds });
    }

    pub fn report(&mut self, event: Event) {
        match event {
            Event::DroppedMove(turn, error) => {
                self.say(Reply::Remark(format!("dropped {} from searchmoves: {error}", quoted(&turn.to_string()))));
            }
            Event::Info(info) => self.say(Reply::Info(info)),
            Event::Finished(Some(best)) => {
                // UGI's runners hang on a `bestmove` of more than two words.
                let ponder = best.ponder.filter(|_| self.shows_ponder && self.dialect == Dialect::Uci);
                self.say(Reply::BestMove { turn: Some(best.turn), ponder });
            }
            Event::Finished(None) => {
                self.say(Reply::NoInfo);
                self.say(Reply::BestMove { turn: None, ponder: None });
            }
        }
    }

    pub fn fail(&mut self, attempt: Attempt, failure: Failure) {
        self.position_failed |= attempt == Attempt::Position;
        self.variant_failed |= attempt == Attempt::ChoiceOfVariant
            || attempt == Attempt::Position && failure.code == ErrorCode::UnknownVariant;
        self.say(Reply::Error(failure));
        if attempt == Attempt::Go {
            self.report(Event::Finished(None));
        }
    }

    /// The engine, unless the client may mean another position than the one that it has.
    pub fn engine_for_go(&mut self, remarks: Vec<String>) -> Result<&mut Engine, Failure> {
        if self.variant_failed {
            return Err(ErrorCode::NoPosition
                .because("the last choice of a variant failed; choose one, as with 'newgame haneto'"));
        }
        if self.position_failed {
            return Err(ErrorCode::NoPosition.because("the last 'position' failed; send another, or 'newgame'"));
        }
        remarks.into_iter().for_each(|remark| self.say(Reply::Remark(remark)));
        Ok(&mut self.engine)
    }

    /// Any command but those that start or steer a search, which are the scheduler's.
    pub fn execute(&mut self, command: Command) -> Result<(), Failure> {
        let game = self.engine.game();
        let reply = match command {
            Command::Handshake(dialect) => self.introduce(dialect),
            Command::IsReady => Reply::ReadyOk,
            Command::Status => self.status(),
            Command::Legal => Reply::Legal(game.legal_actions()),
            Command::LegalTurns => self.list_turns(),
            Command::Read(set_up) => {
                let (game, variants) = set_up.fitting(&self.settings.variants, game.variant())?;
                Reply::Reading { variants, fen: game.first_fen(), turns: game.turns() }
            }
            Command::Diagram => Reply::Diagram { lines: diagram(game), fen: game.fen() },
            Command::Eval => Reply::Eval(self.engine.evaluate()),
            Command::Help => Reply::Help,
            Command::Query(query) => Reply::Response(self.respond(query)),
            Command::NewGame(variant) => self.new_game(variant).map(|()| self.status())?,
            Command::Move(actions) => self.engine.game_mut().play(&actions).map(|()| self.status())?,
            Command::Turn(actions) => self.engine.game_mut().play_turn(&actions).map(|()| self.status())?,
            Command::Act(actions) => self.engine.game_mut().play_within_turn(&actions).map(|()| self.status())?,
            Command::Relocate(actions) => self.engine.game_mut().relocate(&actions).map(|()| self.status())?,
            Command::UndoTurns(count) => self.undo(GameState::undo_turns, count, "turn")?,
            Command::UndoActions(count) => self.undo(GameState::undo_actions, count, "action")?,
            Command::Reset(_) => return self.new_game(None),
            Command::Position(set_up) => return self.set_up(set_up),
            Command::Define(toml) => return Ok(self.settings.variants.load("the definition", &toml)?),
            Command::SetOption { name, value } => return self.set_option(&name, &value.unwrap_or_default()),
            Command::Debug(is_on) if self.settings.is_trusted => {
                log::set_max_level(if is_on { LevelFilter::Debug } else { self.quiet_log_level });
                return Ok(());
            }
            Command::Debug(_)
            | Command::Go { .. }
            | Command::Perft { .. }
            | Command::Review(_)
            | Command::Stop
            | Command::PonderHit
            | Command::Quit => {
                return Ok(());
            }
        };
        self.say(reply);
        Ok(())
    }

    fn status(&self) -> Reply {
        Reply::Status(Status::of(self.engine.game()))
    }

    /// Says all of the handshake but its last line, which it returns.
    fn introduce(&mut self, dialect: Dialect) -> Reply {
        self.dialect = dialect;
        self.say(Reply::Name(concat!("Nebuta ", env!("CARGO_PKG_VERSION")).into()));
        self.say(Reply::Author("the Nebuta developers".into()));
        declarations(&self.settings).into_iter().for_each(|declaration| self.say(Reply::Option(declaration)));
        Reply::HandshakeOk(dialect)
    }

    fn respond(&self, query: Query) -> Response {
        let game = self.engine.game();
        let variant = game.variant();
        match query {
            Query::Turn(side) => Response::Flag(game.side() == side),
            Query::GameOver => Response::Flag(game.outcome().is_some()),
            Query::Result => Response::Text(result_word(game.outcome())),
            Query::Reason => Response::Text(reason_word(game.outcome())),
            Query::Player => Response::Number(game.player().number()),
            Query::Side => Response::Number(game.side().number()),
            Query::Fen => Response::Text(game.fen()),
            Query::Variant => Response::Text(variant.name().into()),
            Query::Game => {
                Response::Game { variant: variant.name().into(), fen: game.first_fen(), turns: game.turns() }
            }
            Query::Variants => {
                Response::Names(self.settings.variants.iter().map(|variant| variant.name().into()).collect())
            }
            Query::Board => Response::Board(variant.clone()),
            Query::Definition => Response::Definition(Some(variant.clone())),
            Query::BuiltIn => Response::Definition(Variants::built_in().get(variant.name()).ok().cloned()),
        }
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

    /// Says each as it is found, and returns the last line.
    fn list_turns(&mut self) -> Reply {
        Reply::TurnCount(self.engine.game().legal_turns().map(|turn| self.say(Reply::Turn(turn))).count())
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

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Failure> {
        let unknown = || ErrorCode::BadOption.because(format!("there is no option {}; 'uci' lists them", quoted(name)));
        let option =
            declarations(&self.settings).into_iter().find(|option| option.is_called(name)).ok_or_else(unknown)?;
        let number = option.number(value)?;
        match option.setting {
            Setting::Variant => {
                self.new_game(Some(value.into())).map_err(|failure| ErrorCode::BadOption.because(failure.message))?
            }
            Setting::VariantPath => self.load_variants(value)?,
            Setting::Hash => self.engine.set_hash(number as usize)?,
            Setting::ClearHash => self.engine.clear_memory(),
            Setting::Threads => self.engine.options_mut().threads = number as usize,
            Setting::SkillLevel => self.engine.options_mut().skill_level = number as u8,
            Setting::Seed => self.engine.options_mut().seed = number,
            Setting::MultiPv => self.engine.options_mut().multi_pv = number as usize,
            Setting::Ponder => self.shows_ponder = number == 1,
            Setting::MoveOverhead => self.engine.options_mut().move_overhead = Duration::from_millis(number),
            Setting::CompactMoves => self.compact = number == 1,
            Setting::ShowWdl => self.shows_wdl = number == 1,
            Setting::ShowChances => self.shows_chances = number == 1,
            Setting::EvalFile => self.load_weights(value)?,
        }
        Ok(())
    }

    /// The file that an option's value names, if it names one.
    fn file<'a>(&self, option: &str, value: &'a str) -> Result<Option<&'a Path>, Failure> {
        match value {
            // GUIs send an option's default back as it was declared.
            "" | "<empty>" => Ok(None),
            _ if self.settings.is_trusted => Ok(Some(Path::new(value))),
            _ => Err(ErrorCode::BadOption.because(format!("{option} is refused: this session may not read files"))),
        }
    }

    fn load_variants(&mut self, value: &str) -> Result<(), Failure> {
        let Some(path) = self.file("VariantPath", value)? else { return Ok(()) };
        self.settings.variants.load_file(path).map_err(|error| ErrorCode::BadOption.because(error))
    }

    fn load_weights(&mut self, value: &str) -> Result<(), Failure> {
        let weights = if value.eq_ignore_ascii_case("none") {
            Ok(Weights::general())
        } else {
            self.file("EvalFile", value)?.map_or_else(|| Ok(Weights::default()), Weights::from_file)
        };
        let refusal = |error| ErrorCode::BadOption.because(format!("EvalFile {}: {error}", quoted(value)));
        weights.and_then(|weights| self.engine.set_weights(weights)).map_err(refusal)
    }
}
