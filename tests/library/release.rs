//! The public items of release 0.1, each with its type. A change that breaks a user's build breaks this one.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::Deref;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use nebuta::engine::{Best, Engine, Event, Info, Limits, Options, ResourceError, Running, Score};
use nebuta::protocol::{
    Command, Dialect, ErrorCode, Failure, Line, Lines, MAX_LINE_BYTES, Message, OptionDeclaration, Query, Reply,
    Response, Session, SetUp, Settings, Status,
};
use nebuta::rules::{
    Action, ActionError, Cell, FenError, Game, GameState, Haneto, Hexachess, Move, NotationError, Outcome, Piece,
    PieceKind, Player, Position, Reason, Side, Team, Turn, Variant, VariantError, Variants,
};

/// Each item has the type after it.
macro_rules! typed {
    ($($item:expr => $kind:ty;)*) => { $(const _: $kind = $item;)* };
}

macro_rules! fields {
    ($($owner:ty { $($field:ident: $kind:ty),* })*) => {
        $($(const _: fn($owner) -> $kind = |owner| owner.$field;)*)*
    };
}

macro_rules! implement {
    ($([$($bounds:tt)*]: $types:tt)*) => {
        $(const _: () = {
            const fn holds<T: $($bounds)*>() {}
            implement!(@each holds $types);
        };)*
    };
    (@each $holds:ident ($($kind:ty),*)) => { $($holds::<$kind>();)* };
}

implement! {
    [Copy + Debug + Eq + Ord + Hash]: (Cell, Team, Player, Side, PieceKind, Piece)
    [Copy + Debug + Eq + Hash]: (Action, Move, Outcome, Reason, ErrorCode)
    [Copy + Debug + Eq]: (ActionError, Position<Haneto>, Position<Hexachess>, Score, Dialect, Query)
    [Clone + Debug + Eq + Send + Sync]: (Turn, Variant, NotationError, FenError, VariantError, Best, Event, Info,
        Limits, Options, Command, Failure, Line, OptionDeclaration, Reply, Response, SetUp, Status)
    [Clone + Debug + Send + Sync]: (GameState, Variants, Running, Message, Settings)
    [Display]: (Cell, Team, Player, Side, Piece, Action, Turn, Outcome, Reason, Command, ErrorCode, Message,
        OptionDeclaration, Reply, Response, Status)
    [Error + Send + Sync]: (ActionError, FenError, NotationError, VariantError, ResourceError, Failure)
    [Default]: (Turn, Engine, Limits, Options, SetUp, Settings)
    [Send + Sync]: (Engine, Session)
    [FromStr<Err = NotationError>]: (Cell, Action, Turn)
    [Deref<Target = [Action]> + FromIterator<Action> + Hash]: (Turn)
    [From<ActionError> + From<FenError> + From<NotationError> + From<ResourceError>]: (Failure)
    [Iterator<Item = io::Result<Line>>]: (Lines<io::Empty>)
    [Game]: (Haneto, Hexachess)
}

fields! {
    Piece { team: Team, cell: Cell, kind: PieceKind }
    Outcome { winner: Option<Side>, reason: Reason }
    Best { turn: Turn, ponder: Option<Turn>, score: Score, nodes: u64 }
    Info { depth: u32, seldepth: u32, multipv: usize, score: Score, nodes: u64, hashfull: u32, time: Duration,
        pv: Vec<Turn> }
    Limits { depth: Option<u32>, nodes: Option<u64>, movetime: Option<Duration>, mate: Option<u32>,
        clocks: [Option<Duration>; 6], increments: [Duration; 6], moves_to_go: Option<u32>, infinite: bool,
        ponder: bool, search_moves: Vec<Turn> }
    Options { multi_pv: usize, move_overhead: Duration, threads: usize, skill_level: u8, seed: u64 }
    Failure { code: ErrorCode, message: String }
    Message { reply: Reply }
    SetUp { variant: Option<String>, fen: Option<String>, actions: Vec<Action> }
    Settings { variants: Variants, variant: Variant, is_trusted: bool, max_hash: usize, max_threads: usize }
    Status { variant: String, player: Player, side: Side, is_mid_turn: bool, outcome: Option<Outcome>,
        last: Option<Turn>, fen: String, legal: Vec<Action> }
}

type At = Position<Haneto>;
type Play = fn(&mut GameState, &[Action]) -> Result<(), ActionError>;
type OnCount = fn(Action, u128);
type Started = Result<Running, ResourceError>;

typed! {
    Cell::new => fn(u8, u8) -> Option<Cell>;
    [Cell::file, Cell::rank] => [fn(Cell) -> u8; 2];
    Cell::distance => fn(Cell, Cell) -> u8;
    (Team::from_index(0), Player::from_index(0), Side::from_index(0)) => (Option<Team>, Option<Player>, Option<Side>);
    [Team::index, Team::number] => [fn(Team) -> usize; 2];
    [Player::index, Player::number] => [fn(Player) -> usize; 2];
    [Side::index, Side::number] => [fn(Side) -> usize; 2];
    [PieceKind::Member, PieceKind::Captain, PieceKind::Pawn, PieceKind::Knight, PieceKind::Rook] => [PieceKind; 5];
    PieceKind::letter => fn(PieceKind) -> char;
    PieceKind::name => fn(PieceKind) -> &'static str;
    PieceKind::pips => fn(PieceKind) -> u32;
    [Reason::Centre, Reason::Pips, Reason::Survivor, Reason::Repetition, Reason::Quiet] => [Reason; 5];
    |from, to| [Action::Move { from, to }, Action::Drop(to), Action::Done, Action::Pass] => fn(Cell, Cell) -> [Action; 4];
    ActionError::place => fn(&ActionError) -> usize;
    ActionError::action => fn(&ActionError) -> Action;
    NotationError::Cell => fn(String) -> NotationError;
    |word, place| NotationError::Action { word, place } => fn(String, usize) -> NotationError;
    VariantError::Unknown => fn(String) -> VariantError;
    |file, cause| VariantError::Unreadable { file, cause } => fn(String, String) -> VariantError;
    |file, line, cause| VariantError::Mistake { file, line, cause } => fn(String, usize, String) -> VariantError;

    Variants::built_in => fn() -> &'static Variants;
    |variants| variants.iter().collect() => fn(&Variants) -> Vec<&Variant>;
    Variants::get => for<'a> fn(&'a Variants, &str) -> Result<&'a Variant, VariantError>;
    Variants::load_file => fn(&mut Variants, &Path) -> Result<(), VariantError>;
    Variants::load => fn(&mut Variants, &str, &str) -> Result<(), VariantError>;
    Variant::name => fn(&Variant) -> &str;
    Variant::game_name => fn(&Variant) -> &'static str;
    [Variant::players, Variant::sides] => [fn(&Variant) -> usize; 2];
    Variant::player_of => fn(&Variant, Team) -> Player;
    Variant::side_of => fn(&Variant, Player) -> Side;
    [Variant::cells, Variant::centre] => [fn(&Variant) -> &[Cell]; 2];
    Variant::to_toml => fn(&Variant) -> String;

    GameState::new => fn(&Variant) -> GameState;
    GameState::from_fen => fn(&Variant, &str) -> Result<GameState, FenError>;
    GameState::variant => fn(&GameState) -> &Variant;
    [GameState::fen, GameState::first_fen] => [fn(&GameState) -> String; 2];
    GameState::position::<Haneto> => fn(&GameState) -> Option<At>;
    GameState::player => fn(&GameState) -> Player;
    GameState::side => fn(&GameState) -> Side;
    GameState::is_mid_turn => fn(&GameState) -> bool;
    GameState::outcome => fn(&GameState) -> Option<Outcome>;
    GameState::pieces => fn(&GameState) -> Vec<Piece>;
    GameState::legal_actions => fn(&GameState) -> Vec<Action>;
    [GameState::play, GameState::play_turn, GameState::relocate] => [Play; 3];
    [GameState::undo_actions, GameState::undo_turns] => [fn(&mut GameState, usize) -> bool; 2];
    GameState::turns => fn(&GameState) -> Vec<Turn>;
    GameState::last_turn => fn(&GameState) -> Option<Turn>;
    GameState::perft => fn(&GameState, u8, OnCount) -> u128;

    At::key => fn(&At) -> u64;
    At::player => fn(&At) -> Player;
    At::quiet_count => fn(&At) -> u32;
    Haneto::of => fn(&Variant) -> Option<Haneto>;
    Haneto::start => fn(&Haneto) -> At;
    Haneto::side_of => fn(&Haneto, Player) -> Side;
    Haneto::winner => fn(&Haneto, &At) -> Option<Side>;
    Haneto::is_mid_turn => fn(&Haneto, &At) -> bool;
    Haneto::for_each_move => fn(&Haneto, &At, fn(Move));
    Haneto::count_moves => fn(&Haneto, &At) -> u32;
    Haneto::is_legal => fn(&Haneto, &At, Move) -> bool;
    Haneto::play_unchecked => fn(&Haneto, &At, Move) -> At;
    Haneto::try_play => fn(&Haneto, &At, Move) -> Option<At>;
    Haneto::skip_turn => fn(&Haneto, &At) -> At;
    Haneto::action => fn(&Haneto, Move) -> Action;
    Haneto::for_each_piece => fn(&Haneto, &At, fn(Piece));

    [Engine::DEFAULT_HASH, Options::MAX_THREADS, MAX_LINE_BYTES] => [usize; 3];
    Options::FULL_SKILL => u8;
    Engine::new => fn(GameState) -> Engine;
    Engine::game => fn(&Engine) -> &GameState;
    Engine::game_mut => fn(&mut Engine) -> &mut GameState;
    Engine::options_mut => fn(&mut Engine) -> &mut Options;
    Engine::set_hash => fn(&mut Engine, usize) -> Result<(), ResourceError>;
    Engine::clear_memory => fn(&mut Engine);
    Engine::evaluate => fn(&Engine) -> Vec<i32>;
    Engine::search => fn(&mut Engine, &Limits) -> Option<Best>;
    Engine::start => fn(&mut Engine, Limits, fn(Event)) -> Started;
    [Running::stop, Running::ponder_hit] => [fn(&Running); 2];
    Event::DroppedMove => fn(Turn, ActionError) -> Event;
    Event::Info => fn(Info) -> Event;
    Event::Finished => fn(Option<Best>) -> Event;
    ResourceError::Memory => fn(usize) -> ResourceError;
    ResourceError::Thread => fn(io::Error) -> ResourceError;
    |(Score::Cp(number) | Score::Mate(number))| number => fn(Score) -> i32;
    Info::nps => fn(&Info) -> u64;
    Limits::with_depth => fn(u32) -> Limits;
    Limits::with_nodes => fn(u64) -> Limits;
    Limits::with_movetime => fn(Duration) -> Limits;

    Lines::new => fn(io::Empty, usize) -> Lines<io::Empty>;
    |(Line::Text(text) | Line::TooLong(text))| text => fn(Line) -> String;
    Session::new => fn(Settings, fn(Message)) -> Session;
    Session::send => fn(&Session, &str) -> bool;
    Session::send_line => fn(&Session, Line) -> bool;
    Session::close => fn(&Session);
    Session::finish => fn(Session);
    Message::to_json => fn(&Message) -> String;
    OptionDeclaration::name => fn(&OptionDeclaration) -> &str;
    |(Dialect::Uci | Dialect::Ugi)| () => fn(Dialect);
    Query::Turn => fn(Side) -> Query;
    [Query::GameOver, Query::Result, Query::Reason, Query::Player, Query::Side] => [Query; 5];
    [Query::Fen, Query::Variant, Query::Game, Query::Variants, Query::Board] => [Query; 5];

    Command::parse => fn(&str) -> Result<Option<Command>, Failure>;
    [Command::Handshake, Command::Reset] => [fn(Dialect) -> Command; 2];
    [Command::Move, Command::Turn, Command::Relocate] => [fn(Vec<Action>) -> Command; 3];
    [Command::UndoTurns, Command::UndoActions] => [fn(usize) -> Command; 2];
    &[Command::IsReady, Command::Status, Command::Legal, Command::Diagram, Command::Eval] => &[Command];
    &[Command::Help, Command::Stop, Command::PonderHit, Command::Quit, Command::Debug(true)] => &[Command];
    Command::NewGame => fn(Option<String>) -> Command;
    Command::Position => fn(SetUp) -> Command;
    Command::Query => fn(Query) -> Command;
    |name, value| Command::SetOption { name, value } => fn(String, Option<String>) -> Command;
    |limits, remarks| Command::Go { limits, remarks } => fn(Box<Limits>, Vec<String>) -> Command;
    |depth, remarks| Command::Perft { depth, remarks } => fn(u32, Vec<String>) -> Command;

    Reply::parse => fn(&str) -> Result<Option<Reply>, Failure>;
    [Reply::Name, Reply::Author, Reply::Remark] => [fn(String) -> Reply; 3];
    &[Reply::ReadyOk, Reply::Help, Reply::NoInfo, Reply::HandshakeOk(Dialect::Uci)] => &[Reply];
    Reply::Option => fn(OptionDeclaration) -> Reply;
    Reply::Status => fn(Status) -> Reply;
    Reply::Legal => fn(Vec<Action>) -> Reply;
    Reply::Eval => fn(Vec<i32>) -> Reply;
    Reply::Response => fn(Response) -> Reply;
    Reply::Info => fn(Info) -> Reply;
    Reply::Error => fn(Failure) -> Reply;
    |lines, fen| Reply::Diagram { lines, fen } => fn(Vec<String>, String) -> Reply;
    |turn, ponder| Reply::BestMove { turn, ponder } => fn(Option<Turn>, Option<Turn>) -> Reply;
    |counts, total| Reply::Perft { counts, total } => fn(Vec<(Action, u128)>, Option<u128>) -> Reply;
    &[Response::Flag(true), Response::Number(usize::MAX)] => &[Response];
    Response::Text => fn(String) -> Response;
    Response::Names => fn(Vec<String>) -> Response;
    Response::Board => fn(Variant) -> Response;
    |variant, fen, turns| Response::Game { variant, fen, turns } => fn(String, String, Vec<Turn>) -> Response;
}

#[test]
fn the_error_codes_keep_their_words() {
    use ErrorCode::*;
    let codes = [
        UnknownCommand,
        Syntax,
        UnknownVariant,
        BadPosition,
        IllegalMove,
        GameOver,
        NothingToUndo,
        BadOption,
        NoPosition,
        Limit,
    ];
    assert_eq!(
        codes.map(|code| code.to_string()).join(" "),
        "unknown-command syntax unknown-variant bad-position illegal-move game-over nothing-to-undo bad-option no-position limit"
    );
}
