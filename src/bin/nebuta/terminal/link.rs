//! The terminal's end of the protocol: a command, and then its reply.

use std::sync::mpsc::{self, Receiver};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use nebuta::engine::{Review, TurnReview};
use nebuta::protocol::{Board, Command, Reply, Response, Session, SetUp, Settings, Status};
use nebuta::rules::{Turn, Variant};

/// An `error` from the engine comes back as a [`nebuta::protocol::Failure`].
pub struct Link {
    session: Session,
    replies: Receiver<Reply>,
}

impl Link {
    pub fn new(settings: Settings) -> Self {
        let (sender, replies) = mpsc::channel();
        Self { session: Session::new(settings, move |message| drop(sender.send(message.reply))), replies }
    }

    /// The replies before the first that `is_last`, and that one.
    fn receive(&self, is_last: fn(&Reply) -> bool) -> Result<(Vec<Reply>, Reply)> {
        let mut replies: Vec<Reply> = self.replies.iter().take_while_inclusive(|reply| !is_last(reply)).collect();
        if let Some(Reply::Error(failure)) = replies.iter().find(|reply| matches!(reply, Reply::Error(_))) {
            return Err(failure.clone().into());
        }
        let last = replies.pop().context("the engine has ended")?;
        Ok((replies, last))
    }

    /// The reply to a command, if it has one.
    pub fn send(&self, command: &str) -> Result<Option<Reply>> {
        self.session.send(command);
        self.session.send("isready");
        Ok(self.receive(|reply| *reply == Reply::ReadyOk)?.0.pop())
    }

    /// For the commands that answer with `status`.
    pub fn status_after(&self, command: &str) -> Result<Status> {
        match self.send(command)? {
            Some(Reply::Status(status)) => Ok(status),
            _ => bail!("the engine gave no status"),
        }
    }

    fn query(&self, what: &str) -> Result<Response> {
        match self.send(&format!("query {what}"))? {
            Some(Reply::Response(response)) => Ok(response),
            _ => bail!("the engine did not answer 'query {what}'"),
        }
    }

    pub fn board(&self) -> Result<Board> {
        match self.query("board")? {
            Response::Board(board) => Ok(*board),
            _ => bail!("the engine gave no board"),
        }
    }

    /// The variants that a game fits, the likeliest first.
    pub fn fitting(&self, set_up: &SetUp) -> Result<Vec<Variant>> {
        match self.send(&Command::Read(set_up.clone()).to_string())? {
            Some(Reply::Reading { variants, .. }) => Ok(variants),
            _ => bail!("the engine did not read the game"),
        }
    }

    /// The game so far, as a `position` command.
    pub fn saved_game(&self) -> Result<String> {
        Ok(format!("position {}", self.query("game")?))
    }

    pub fn review(&self, mut on_turn: impl FnMut(&TurnReview)) -> Result<Review> {
        self.session.send("review");
        loop {
            match self.replies.recv()? {
                Reply::TurnReview(turn) => on_turn(&turn),
                Reply::Accuracy(review) => return Ok(review),
                Reply::Error(failure) => return Err(failure.into()),
                _ => {}
            }
        }
    }

    pub fn best_turn(&self, level: u8, movetime: u64) -> Result<Turn> {
        self.send(&format!("setoption name Skill Level value {level}"))?;
        self.session.send(&format!("go movetime {movetime}"));
        match self.receive(|reply| matches!(reply, Reply::BestMove { .. }))?.1 {
            Reply::BestMove { turn: Some(turn), .. } => Ok(turn),
            _ => bail!("the game is over"),
        }
    }
}
