//! Reads the replies that a referee waits for.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{map_opt, opt, peek, rest, value};
use nom::sequence::preceded;

use super::Reply;
use crate::protocol::command::words::{keyword, listed, word, words_until};
use crate::protocol::{Dialect, ErrorCode, Failure, Notice, NoticeCode};
use crate::rules::Turn;

impl Reply {
    /// Reads `uciok`, `ugiok`, `readyok`, `bestmove`, `error`, an `info string` with a code, and
    /// the last line of a perft, which has only its total. Any other line gives `None`.
    /// Commas, spaces or nothing may part a `bestmove`'s actions; a turn that cannot be read is a failure.
    ///
    /// ```
    /// use nebuta::protocol::Reply;
    ///
    /// let reply = Reply::parse("bestmove c3e3d3b1")?.expect("it is a best move");
    /// assert_eq!(reply.to_string(), "bestmove c3e3,d3b1");
    /// assert_eq!(Reply::parse("info depth 3")?, None);
    /// # Ok::<(), nebuta::protocol::Failure>(())
    /// ```
    pub fn parse(line: &str) -> Result<Option<Self>, Failure> {
        let actions = words_until(|word| word.eq_ignore_ascii_case("ponder"));
        let mut best_move = preceded(keyword("bestmove"), (actions, opt(preceded(keyword("ponder"), word))));
        if let Ok((_, (actions, ponder))) = best_move.parse(line) {
            // Words behind a turn that are no actions mean nothing.
            let first = actions.split_whitespace().next().filter(|&first| first != "(none)");
            let turn = first.map(|first| actions.parse::<Turn>().or_else(|_| first.parse())).transpose()?;
            return Ok(Some(Self::BestMove { turn, ponder: ponder.and_then(|turn| turn.parse().ok()) }));
        }
        let failure = (listed(&ErrorCode::WORDS), rest).map(|(code, message): (_, &str)| code.because(message.trim()));
        let notice = (listed(&NoticeCode::WORDS), peek(word), rest).map(|(code, subject, message): (_, &str, &str)| {
            Notice { code, subject: subject.trim_matches('\'').into(), message: message.trim().into() }
        });
        let total = preceded((keyword("nodes"), keyword("searched:")), map_opt(word, |count| count.parse().ok()));
        let mut others = alt((
            value(Self::ReadyOk, keyword("readyok")),
            value(Self::HandshakeOk(Dialect::Uci), keyword("uciok")),
            value(Self::HandshakeOk(Dialect::Ugi), keyword("ugiok")),
            preceded(keyword("error"), failure).map(Self::Error),
            preceded((keyword("info"), keyword("string")), notice).map(Self::Notice),
            total.map(|total| Self::Perft { counts: Vec::new(), total: Some(total) }),
        ));
        Ok(others.parse(line).ok().map(|(_, reply)| reply))
    }
}
