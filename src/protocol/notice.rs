//! What an `info string` says: something that the client should know, though its command did not fail.

use std::fmt;

use crate::engine::Limits;
use crate::rules::{GameState, Variant, Variants};
use crate::text::{quoted, shortened};

/// The kind of a notice. It prints as the word after `info string`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoticeCode {
    /// A network or a table is damaged, or is for other rules. The subject is its option.
    UnusedFile,
    /// The subject is a word that `go` does not know.
    UnknownWord,
    /// The subject is an entry of `searchmoves` that is not legal.
    DroppedMove,
    /// The subject is a clock or an increment, such as `p3time`, of a side that does not exist.
    NoSuchSide,
    /// The subject is the mover's clock, which is missing although other sides have theirs.
    NoClock,
    /// The subject is a variant that was just loaded, and that nobody can win.
    Unwinnable,
    /// The subject is `perft`, which has no total.
    Stopped,
    /// The subject is the variant of a game that was read, which the session lacks or has with other rules.
    OtherRules,
}

impl NoticeCode {
    pub(super) const WORDS: [(Self, &str); 8] = [
        (Self::UnusedFile, "unused-file"),
        (Self::UnknownWord, "unknown-word"),
        (Self::DroppedMove, "dropped-move"),
        (Self::NoSuchSide, "no-such-side"),
        (Self::NoClock, "no-clock"),
        (Self::Unwinnable, "unwinnable"),
        (Self::Stopped, "stopped"),
        (Self::OtherRules, "other-rules"),
    ];

    /// `subject` is one word.
    pub(super) fn about(self, subject: &str, predicate: impl fmt::Display) -> Notice {
        Notice { code: self, subject: subject.into(), message: format!("{subject} {predicate}") }
    }

    /// As [`about`](Self::about), for a word that the client chose.
    pub(super) fn about_word(self, word: &str, predicate: impl fmt::Display) -> Notice {
        Notice { subject: shortened(word).into(), ..self.about(&quoted(word), predicate) }
    }
}

impl fmt::Display for NoticeCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::WORDS[*self as usize].1)
    }
}

/// The content of an `info string`. It prints as its code and its message.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Notice {
    /// The kind, for programs.
    pub code: NoticeCode,
    /// The one word that the notice is about.
    pub subject: String,
    /// A sentence for people. It begins with the subject.
    pub message: String,
}

impl Notice {
    /// The warning for `variant`, if nobody can win it.
    pub fn unwinnable(variant: &Variant) -> Option<Self> {
        let why = variant.why_unwinnable()?;
        Some(NoticeCode::Unwinnable.about(variant.name(), format_args!("can never be won: {why}")))
    }

    /// The warnings for those of `variants` that were not among the ones `before`.
    pub fn of_variants(variants: &Variants, before: &Variants) -> Vec<Self> {
        let new = variants.iter().filter(|&variant| before.get(variant.name()) != Ok(variant));
        new.filter_map(Self::unwinnable).collect()
    }

    /// The clocks of a `go` that do not work as the client may think, because it counts players and not sides.
    pub fn of_clocks(limits: &Limits, game: &GameState) -> Vec<Self> {
        let (name, sides, mover) = (game.variant().name(), game.variant().sides(), game.side());
        let mut notices = Vec::new();
        for (side, (clock, increment)) in (1..).zip(limits.clocks.iter().zip(limits.increments)).skip(sides) {
            for (kind, _) in [("time", clock.is_some()), ("inc", !increment.is_zero())].iter().filter(|given| given.1) {
                let why = format!("is ignored: there is no side {side}, since {name} has {sides} sides");
                notices.push(NoticeCode::NoSuchSide.about(&format!("p{side}{kind}"), why));
            }
        }
        let has_time_control = limits.clocks.iter().any(Option::is_some) || !limits.increments[mover.index()].is_zero();
        let has_other_limit = limits.infinite
            || limits.depth.or(limits.mate).is_some()
            || limits.nodes.is_some()
            || limits.movetime.is_some();
        if has_time_control && !has_other_limit && limits.clocks[mover.index()].is_none() {
            let why = format!("is missing: side {mover} is to move, and with no limit it searches for one second");
            notices.push(NoticeCode::NoClock.about(&format!("p{mover}time"), why));
        }
        notices
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.code, self.message)
    }
}
