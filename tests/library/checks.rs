//! What must hold for any input at all. The property tests and the fuzz targets share these.
//! Each returns whether the input was accepted.

use std::sync::mpsc;

use nebuta::engine::{Engine, Limits};
use nebuta::formats::{GameTree, PgnReader};
use nebuta::protocol::{Command, Line, Lines, MAX_LINE_BYTES, Reply, Session, Settings};
use nebuta::rules::{GameState, Variants};

/// The game gives back its FEN, and the engine finishes its turns legally.
fn play_on(game: GameState, turns: usize) {
    let mut engine = Engine::new(game);
    engine.set_hash(1).unwrap();
    for _ in 0..turns {
        let fen = engine.game().fen();
        assert_eq!(GameState::from_fen(engine.game().variant(), &fen).unwrap().fen(), fen);
        let best = engine.search(&Limits::with_nodes(60));
        assert_eq!(best.is_none(), engine.game().outcome().is_some());
        let Some(best) = best else { break };
        engine.game_mut().play_turn(&best.turn).unwrap();
    }
}

/// Replies are clean lines, every `go` is answered once, and the engine still hears afterwards.
pub fn commands(bytes: &[u8]) -> bool {
    let (sender, messages) = mpsc::channel();
    let mut settings = Settings::default();
    (settings.is_trusted, settings.max_hash, settings.max_threads) = (false, 2, 2);
    let session = Session::new(settings, move |message| sender.send(message).unwrap());
    session.send("setoption name Hash value 1");
    let mut searches = 0;
    for line in Lines::new(bytes, MAX_LINE_BYTES).map(Result::unwrap) {
        if let Line::Text(text) = &line
            && let Ok(Some(command)) = Command::parse(text)
        {
            let printed = command.to_string();
            assert_eq!(Command::parse(&printed).unwrap().unwrap().to_string(), printed);
        }
        match &line {
            Line::Text(text) if Command::parse(text) == Ok(Some(Command::Quit)) => continue,
            Line::Text(text) if matches!(Command::parse(text), Ok(Some(Command::Go { .. }))) => searches += 1,
            _ => {}
        }
        session.send_line(line);
    }
    session.send("stop");
    session.send("query variants");
    session.finish();
    let messages: Vec<_> = messages.try_iter().collect();
    for message in &messages {
        let (text, json) = (message.to_string(), message.to_json().to_string());
        let may_have_lines = matches!(message.reply, Reply::Diagram { .. } | Reply::Help | Reply::Perft { .. });
        assert!(!text.chars().any(|c| c.is_control() && !(may_have_lines && c == '\n')), "{text:?}");
        assert!(!text.ends_with(' ') && !json.contains('\n'), "{text:?}");
    }
    let count = |is_kind: fn(&Reply) -> bool| messages.iter().filter(|message| is_kind(&message.reply)).count();
    let errors = count(|reply| matches!(reply, Reply::Error(_)));
    // A `go` that cannot be parsed has a `bestmove` too.
    assert!((searches..=searches + errors).contains(&count(|reply| matches!(reply, Reply::BestMove { .. }))));
    assert!(messages.last().unwrap().to_string().starts_with("response haneto haneto3"));
    errors == 0
}

/// A FEN that a variant accepts can be played on.
pub fn fen(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let games = Variants::built_in().iter().filter_map(|variant| GameState::from_fen(variant, &text).ok());
    games.map(|game| play_on(game, 2)).count() > 0
}

/// A game is refused, or is written so that it reads the same again and gives the same points.
pub fn pgn(bytes: &[u8]) -> bool {
    let read = |bytes: &[u8]| PgnReader::new(bytes, Variants::built_in().clone()).collect::<Vec<_>>();
    let points = |tree: &GameTree| tree.to_finished().ok().flatten().map(|game| game.points());
    let games = read(bytes);
    for tree in games.iter().flatten() {
        // The seven tags that every game is given can take it over the limit.
        let Ok(text) = tree.to_pgn() else { continue };
        let [Ok(again)] = &read(text.as_bytes())[..] else { panic!("{text}") };
        assert_eq!((again.to_pgn().unwrap(), again.end().unwrap().fen()), (text, tree.end().unwrap().fen()));
        assert_eq!(points(again), points(tree));
    }
    !games.is_empty() && games.iter().all(Result::is_ok)
}

/// A file is refused whole, or its variants can be printed, read again and played.
pub fn variants(bytes: &[u8]) -> bool {
    let (built_in, mut variants) = (Variants::built_in(), Variants::built_in().clone());
    if let Err(error) = variants.load("any.toml", &String::from_utf8_lossy(bytes)) {
        assert!(variants.iter().eq(built_in.iter()) && !error.to_string().contains(char::is_control));
        return false;
    }
    for variant in variants.iter().filter(|variant| built_in.get(variant.name()) != Ok(variant)).take(4) {
        let mut again = built_in.clone();
        again.load("printed.toml", &variant.to_toml()).unwrap();
        assert_eq!(again.get(variant.name()), Ok(variant));
        play_on(GameState::new(variant), 8);
    }
    true
}
