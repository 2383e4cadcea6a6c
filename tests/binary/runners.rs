//! The exchanges of two match runners, cutegames and fastchess.

use crate::process::{Engine, last_info, outline};

/// The second word of a reply, which cutegames takes only if it has exactly two.
fn answer(engine: &mut Engine, command: &str, start: &str) -> String {
    let line = engine.ask(command, start);
    let [_, word] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{command}: {line}") };
    word.to_owned()
}

#[test]
fn cutegames_plays_a_game_to_its_result() {
    for variant in ["haneto", "haneto3v3", "hexachess"] {
        let mut engine = Engine::start(&["--variant", variant]);
        engine.ask("ugi", "ugiok");
        engine.ask("setoption name debug value false\nsetoption name OwnBook value false\nisready", "readyok");
        engine.ask("uginewgame\nisready", "readyok");
        let mut position = "position startpos moves".to_owned();
        let mut turns = 0;
        while answer(&mut engine, &format!("{position}\nquery gameover"), "response") == "false" {
            assert_eq!(answer(&mut engine, "query result", "response"), "none");
            assert_eq!(answer(&mut engine, "query p1turn", "response"), (turns % 2 == 0).to_string(), "{position}");
            engine.ask("isready", "readyok");
            let turn = answer(&mut engine, "go p1time 100 p2time 100 p1inc 1 p2inc 1", "bestmove");
            assert_ne!(turn, "(none)", "{position}");
            position += &format!(" {turn}");
            turns += 1;
        }
        assert!(["p1win", "p2win", "draw"].contains(&answer(&mut engine, "query result", "response").as_str()));
        engine.send("stop\nquit");
        assert_eq!(engine.exit(), (Some(0), vec![], String::new()));
    }
}

#[test]
fn the_compliance_check_of_fastchess_gets_a_score_before_each_bestmove() {
    let fen = "position fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let mut engine = Engine::start(&[]);
    engine.ask("uci", "uciok");
    for (position, go) in [
        ("ucinewgame\nposition startpos", "go btime 100"),
        (fen, "go wtime 100"),
        (&format!("{fen} moves e2e4"), "go btime 100"),
        ("ucinewgame\nposition startpos", "go wtime 100 winc 100 btime 100 binc 100"),
        ("position startpos moves e2e4", "go btime 100 binc 100 wtime 100 winc 100"),
        ("position startpos moves e2e4 e7e5", "go wtime 100 btime 100"),
    ] {
        engine.ask(&format!("{position}\nisready"), "readyok");
        engine.send(go);
        let lines = engine.until("bestmove");
        assert!(last_info(&lines).contains(" score cp ") && outline(&lines).ends_with("bestmove"), "{lines:?}");
    }
    assert_eq!(engine.finish(), [""; 0]);
}
