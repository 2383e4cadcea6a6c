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

type SetLimit = fn(&mut Limits, u64);

/// `review` takes the first three.
const LIMITS: [(SetLimit, &str); 5] = [
    (|limits, depth| limits.depth = Some(saturated(depth, u32::MAX)), "depth"),
    (|limits, nodes| limits.nodes = Some(nodes), "nodes"),
    (|limits, time| limits.movetime = Some(Duration::from_millis(time)), "movetime"),
    (|limits, turns| limits.mate = Some(saturated(turns, u32::MAX)), "mate"),
    (|limits, turns| limits.moves_to_go = (turns > 0).then_some(saturated(turns, u32::MAX)), "movestogo"),
];

#[derive(Clone, Copy)]
enum Keyword {
    Limit(SetLimit),
    Clock(Side),
    Increment(Side),
    Infinite,
    Ponder,
    SearchMoves,
    Perft,
}

fn key(word: &str) -> Option<Keyword> {
    Some(match word.to_ascii_lowercase().as_str() {
        "wtime" => Keyword::Clock(Side(0)),
        "btime" => Keyword::Clock(Side(1)),
        "winc" => Keyword::Increment(Side(0)),
        "binc" => Keyword::Increment(Side(1)),
        "infinite" => Keyword::Infinite,
        "ponder" => Keyword::Ponder,
        "searchmoves" => Keyword::SearchMoves,
        "perft" => Keyword::Perft,
        _ => (listed(&LIMITS).parse(word).ok().map(|(_, set)| Keyword::Limit(set)))
            .or_else(|| numbered_side(word, "time").map(Keyword::Clock))
            .or_else(|| numbered_side(word, "inc").map(Keyword::Increment))?,
    })
}

fn perft_depth(input: &str) -> Parsed<'_, u32> {
    match required("perft", "a whole number", whole_number).parse(input)? {
        (rest, depth) if depth <= MAX_PERFT_DEPTH.into() => Ok((rest, depth as u32)),
        _ => Err(fail(
            ErrorCode::Limit.because(format!("perft goes to depth {MAX_PERFT_DEPTH}, not {}", quoted(word(input)?.1))),
        )),
    }
}

pub(super) fn go(mut input: &str) -> Parsed<'_, Command> {
    let (mut limits, mut notices, mut perft) = (Box::new(Limits::default()), Vec::new(), None);
    while let Ok((rest, name)) = word(input) {
        input = rest;
        let number = || required(name, "a number", amount);
        let time = || number().map(Duration::from_millis);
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
            Some(Keyword::Limit(set)) => (input, ()) = number().map(|number| set(&mut limits, number)).parse(input)?,
            Some(Keyword::Clock(side)) => (input, limits.clocks[side.index()]) = time().map(Some).parse(input)?,
            Some(Keyword::Increment(side)) => (input, limits.increments[side.index()]) = time().parse(input)?,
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
        let key = required("review", "'from', 'except', 'depth', 'nodes' or 'movetime'", listed(&LIMITS[..3]));
        let (rest, (set, amount)) = (key, required(name, "a number", amount)).parse(input)?;
        input = rest;
        set(&mut limits, amount);
    }
    Ok((input, Command::Review { limits, scope }))
}
