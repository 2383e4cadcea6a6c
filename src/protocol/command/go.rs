//! The words of `go` and `review`.

use std::time::Duration;

use nom::Parser;
use nom::multi::many0;

use super::Command;
use super::words::{Parsed, amount, fail, listed, numbered_side, required, saturated, whole_number, word, words_until};
use crate::engine::{Limits, ReviewScope};
use crate::formats::MAX_PERFT_DEPTH;
use crate::protocol::{ErrorCode, NoticeCode};
use crate::rules::Side;
use crate::text::quoted;

#[derive(Clone, Copy)]
enum Keyword {
    Depth,
    Nodes,
    MoveTime,
    Mate,
    MovesToGo,
    Clock(Side),
    Increment(Side),
    Infinite,
    Ponder,
    SearchMoves,
    Perft,
}

const KEYS: [(Keyword, &str); 13] = [
    (Keyword::Depth, "depth"),
    (Keyword::Nodes, "nodes"),
    (Keyword::MoveTime, "movetime"),
    (Keyword::Mate, "mate"),
    (Keyword::MovesToGo, "movestogo"),
    (Keyword::Clock(Side(0)), "wtime"),
    (Keyword::Clock(Side(1)), "btime"),
    (Keyword::Increment(Side(0)), "winc"),
    (Keyword::Increment(Side(1)), "binc"),
    (Keyword::Infinite, "infinite"),
    (Keyword::Ponder, "ponder"),
    (Keyword::SearchMoves, "searchmoves"),
    (Keyword::Perft, "perft"),
];

fn key(word: &str) -> Option<Keyword> {
    let named = listed(&KEYS).parse(word).ok().map(|(_, key)| key);
    named
        .or_else(|| numbered_side(word, "time").map(Keyword::Clock))
        .or_else(|| numbered_side(word, "inc").map(Keyword::Increment))
}

fn perft_depth(input: &str) -> Parsed<'_, u32> {
    match required("perft", "a whole number", whole_number).parse(input)? {
        (rest, depth) if depth <= MAX_PERFT_DEPTH.into() => Ok((rest, depth as u32)),
        _ => Err(fail(
            ErrorCode::Limit.because(format!("perft goes to depth {MAX_PERFT_DEPTH}, not {}", quoted(word(input)?.1))),
        )),
    }
}

fn set_amount(limits: &mut Limits, key: Keyword, amount: u64) {
    let (count, time) = (saturated(amount, u32::MAX), Duration::from_millis(amount));
    match key {
        Keyword::Depth => limits.depth = Some(count),
        Keyword::Nodes => limits.nodes = Some(amount),
        Keyword::MoveTime => limits.movetime = Some(time),
        Keyword::Mate => limits.mate = Some(count),
        Keyword::MovesToGo => limits.moves_to_go = (count > 0).then_some(count),
        Keyword::Clock(side) => limits.clocks[side.index()] = Some(time),
        Keyword::Increment(side) => limits.increments[side.index()] = time,
        Keyword::Infinite | Keyword::Ponder | Keyword::SearchMoves | Keyword::Perft => {}
    }
}

pub(super) fn go(mut input: &str) -> Parsed<'_, Command> {
    let (mut limits, mut notices, mut perft) = (Box::new(Limits::default()), Vec::new(), None);
    while let Ok((rest, name)) = word(input) {
        input = rest;
        match key(name) {
            None => notices.push(NoticeCode::UnknownWord.about_word(name, "is skipped: 'go' has no such word")),
            Some(Keyword::Infinite) => limits.infinite = true,
            Some(Keyword::Ponder) => limits.ponder = true,
            Some(Keyword::Perft) => (input, perft) = perft_depth.map(Some).parse(input)?,
            Some(Keyword::SearchMoves) => {
                let (rest, list) = words_until(|word| key(word).is_some()).parse(input)?;
                input = rest;
                for text in list.split_whitespace() {
                    match text.parse::<crate::rules::Turn>() {
                        Ok(turn) if !turn.is_empty() => limits.search_moves.push(turn),
                        _ => notices.push(
                            NoticeCode::DroppedMove.about_word(text, "is dropped from searchmoves: it is no turn"),
                        ),
                    }
                }
            }
            Some(key) => {
                let (rest, amount) = required(name, "a number", amount).parse(input)?;
                input = rest;
                set_amount(&mut limits, key, amount);
            }
        }
    }
    Ok((
        input,
        if let Some(depth) = perft { Command::Perft { depth, notices } } else { Command::Go { limits, notices } },
    ))
}

pub(super) fn review(mut input: &str) -> Parsed<'_, Command> {
    let (mut limits, mut scope) = (Box::new(Limits::default()), ReviewScope::default());
    let number = || whole_number.map(|number| saturated(number, usize::MAX));
    while let Ok((rest, name)) = word(input) {
        if name.eq_ignore_ascii_case("from") {
            (input, scope.from) = required(name, "a turn's number", number()).parse(rest)?;
            continue;
        }
        if name.eq_ignore_ascii_case("except") {
            let (rest, numbers) = many0(number()).parse(rest)?;
            input = rest;
            scope.except.extend(numbers);
            continue;
        }
        let key = required("review", "'from', 'except', 'depth', 'nodes' or 'movetime'", listed(&KEYS[..3]));
        let (rest, (key, amount)) = (key, required(name, "a number", amount)).parse(input)?;
        input = rest;
        set_amount(&mut limits, key, amount);
    }
    Ok((input, Command::Review { limits, scope }))
}
