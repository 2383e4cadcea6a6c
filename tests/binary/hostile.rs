//! Input that is no text, or too much of it.

use crate::process::{Engine, NO_MOVE, ODD_VARIANTS, field, outline, replies};

const MIB: usize = 1 << 20;

/// Eight turns that lead back to the start of Haneto.
const ROUND_TRIP: &str = " b1b2 a3b4 e7d6 g5f5 b2b1 b4a3 d6e7 f5g5";

/// Its peak memory, once it has started and searched.
fn warm_up(engine: &mut Engine) -> Option<u64> {
    engine.ask("setoption name Hash value 1\ngo depth 1", "bestmove");
    engine.peak_memory()
}

fn assert_grew_less(engine: &Engine, before: Option<u64>, mebibytes: u64) {
    if let Some((before, after)) = before.zip(engine.peak_memory()) {
        assert!(after < before + mebibytes, "from {before} to {after} MiB");
    }
}

#[test]
fn bytes_that_are_no_text_spoil_only_their_own_line() {
    for bytes in
        [&b"\xff\xfd\xfe"[..], b"\xc3", b"\0\x01", b"move \xe2\x82", b"query \xed\xa0\x80", b"newgame \x80\x1b"]
    {
        let lines = replies([bytes, b"\nisready\n"].concat());
        assert!(outline(&lines) == "error readyok" && !lines[0].contains(char::is_control), "{bytes:?}: {lines:?}");
    }
}

#[test]
fn random_bytes_get_only_errors_also_behind_a_search() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> = (0..200_000).map(|_| random.u8(..)).collect();
    for go in ["go depth 4", "go depth 90", "go infinite"] {
        let lines = replies([go.as_bytes(), b"\nfly", &noise, b"\nstop\nisready"].concat());
        let outline = outline(&lines);
        assert!(outline.matches("error").count() > 1000, "{go}");
        assert!(outline.matches("bestmove").count() == 1 && outline.ends_with("readyok"), "{go}");
    }
}

#[test]
fn a_stream_with_no_newline_is_not_held_in_memory() {
    let mut engine = Engine::start(&[]);
    let before = warm_up(&mut engine);
    let stretch = vec![b'x'; MIB];
    (0..256).for_each(|_| engine.write(&stretch));
    engine.send("\nisready");
    let lines = engine.until("readyok");
    assert!(lines.len() == 2 && lines[0].starts_with("error limit ") && lines[0].len() < 200, "{lines:?}");
    assert_grew_less(&engine, before, 16);
}

#[test]
fn a_line_may_have_exactly_one_mebibyte() {
    let padded = |length: usize| format!("isready{}\r\n", " ".repeat(length - 7));
    assert_eq!(
        outline(&replies(padded(MIB) + &padded(MIB + 1) + padded(MIB + 1).trim_end_matches(['\r', '\n']))),
        "readyok error error"
    );
}

#[test]
fn an_over_long_position_or_go_gives_no_move() {
    let filler = ROUND_TRIP.repeat(MIB / ROUND_TRIP.len() + 1);
    for before in ["isready", "go depth 3\nstatus"] {
        let lines = replies(format!("{before}\nposition startpos moves{filler}\ngo infinite"));
        let [.., limit, refusal, info, best] = &lines[..] else { panic!("{lines:?}") };
        assert_eq!(
            [field(limit, "error"), field(refusal, "error"), info, best],
            ["limit", "no-position", NO_MOVE[0], NO_MOVE[1]]
        );

        let lines = replies(format!("{before}\ngo searchmoves{filler}"));
        let [.., limit, info, best] = &lines[..] else { panic!("{lines:?}") };
        assert_eq!([field(limit, "error"), info, best], ["limit", NO_MOVE[0], NO_MOVE[1]]);
    }
}

#[test]
fn stop_is_heard_behind_a_million_commands_and_none_is_dropped() {
    let mut engine = Engine::start(&[]);
    let before = warm_up(&mut engine);
    engine.send(&format!("go depth 90\n{}stop\nisready", "query side\n".repeat(1_000_000)));
    engine.until("bestmove");
    let lines = engine.until("readyok");
    assert_eq!((lines.len(), lines.iter().filter(|line| *line == "response 1").count()), (1_000_001, 1_000_000));
    assert_grew_less(&engine, before, 64);
}

#[test]
fn past_sixteen_mebibytes_of_waiting_commands_it_stops_reading() {
    let mut engine = Engine::start(&[]);
    let before = warm_up(&mut engine);
    let (count, padding) = (10_000, "x".repeat(10_000));
    let commands: String = (0..count).map(|n| format!("n{n} # {padding}\n")).collect();
    engine.send(&format!("go movetime 1500\n{commands}isready"));
    engine.until("bestmove");
    let lines = engine.until("readyok");
    assert_eq!(lines.len(), count + 1);
    assert!(lines[..count].iter().enumerate().all(|(n, line)| line.contains(&format!("'n{n}'"))));
    assert_grew_less(&engine, before, 64);
}

#[test]
fn numbers_past_any_range_are_refused() {
    let huge = "9".repeat(5000);
    for (command, code) in [
        ("go perft 99".to_owned(), "limit"),
        (format!("go perft {huge}"), "limit"),
        (format!("undo {huge}"), "nothing-to-undo"),
        (format!("setoption name Hash value {huge}"), "bad-option"),
        (format!("query p{huge}turn"), "syntax"),
        (format!("position variant hexachess fen Ra1/Ri9 {huge} 0,0"), "bad-position"),
        (format!("position variant hexachess fen Ra1/Ri9 1 {huge},0"), "bad-position"),
        (format!("position variant hexachess fen Ra{huge}/Ri9 1 0,0"), "bad-position"),
        ("position variant hexachess fen Ra1/Ri9 1 0,0 0 2147483648".into(), "bad-position"),
    ] {
        let lines = replies(&command);
        assert!(
            lines.len() == 1 && field(&lines[0], "error") == code && lines[0].len() < 200,
            "{command:.50}: {lines:?}"
        );
    }
}

#[test]
fn a_game_as_long_as_a_line_can_be_set_up_searched_saved_and_undone() {
    let mut engine = Engine::start(&["--variants", ODD_VARIANTS, "--variant", "haneto-endless"]);
    let before = warm_up(&mut engine);
    let start = engine.ask("status", "status");
    let trips = MIB / ROUND_TRIP.len() - 3;
    let moves = ROUND_TRIP.repeat(trips);
    let status = engine.ask(&format!("position startpos moves{moves}\nstatus"), "");
    assert!(status.contains(&format!(" {} legal b1b2 ", trips * 8)), "{status}");
    assert_ne!(engine.ask("go depth 3", "bestmove"), NO_MOVE[1]);
    assert!(engine.ask("query game", "response").ends_with(&moves));
    assert_eq!(engine.ask(&format!("undo {}", trips * 8), ""), start);
    assert_grew_less(&engine, before, 128);

    engine.send(&format!("move{moves}\nmove{moves}\nmove{moves}"));
    let lines = engine.until("error");
    assert!(lines.len() == 3 && lines[2].starts_with("error limit "), "{lines:?}");
}
