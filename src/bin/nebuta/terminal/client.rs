//! The terminal's end of the protocol: a command, and then its reply.

use std::sync::mpsc::{self, Receiver};

use anyhow::{Context, Result};
use nebuta::protocol::{Board, Reply, Response, Session, Settings, Status};
use nebuta::rules::Turn;

/// An `error` from the engine comes back as a [`nebuta::protocol::Failure`].
pub struct Client {
    session: Session,
    replies: Receiver<Reply>,
}

impl Client {
    pub fn new(settings: Settings) -> Self {
        let (sender, replies) = mpsc::channel();
        Self { session: Session::new(settings, move |message| drop(sender.send(message.reply))), replies }
    }

    /// Sends a command, and waits for the first reply that `pick` takes.
    pub fn ask<T>(&self, command: &str, mut pick: impl FnMut(Reply) -> Option<T>) -> Result<T> {
        self.session.send(command);
        let answer = self.replies.iter().find_map(|reply| match reply {
            Reply::Error(failure) => Some(Err(failure.into())),
            reply => pick(reply).map(Ok),
        });
        // What follows an error must not be taken for the next command's answer.
        self.replies.try_iter().for_each(drop);
        answer.context("the engine has ended")?
    }

    /// For the commands that have no reply.
    pub fn send(&self, command: &str) -> Result<()> {
        self.session.send(command);
        self.ask("isready", |reply| (reply == Reply::ReadyOk).then_some(()))
    }

    pub fn status_after(&self, command: &str) -> Result<Status> {
        self.ask(command, |reply| if let Reply::Status(status) = reply { Some(status) } else { None })
    }

    pub fn board(&self) -> Result<Board> {
        self.ask("query board", |reply| match reply {
            Reply::Response(Response::Board(board)) => Some(*board),
            _ => None,
        })
    }

    /// The game so far, as a `position` command.
    pub fn position(&self) -> Result<String> {
        self.ask("query game", |reply| match reply {
            Reply::Response(game) => Some(format!("position {game}")),
            _ => None,
        })
    }

    pub fn best_turn(&self, level: u8, movetime: u64) -> Result<Turn> {
        self.send(&format!("setoption name Skill Level value {level}"))?;
        let pick = |reply| if let Reply::BestMove { turn, .. } = reply { Some(turn) } else { None };
        self.ask(&format!("go movetime {movetime}"), pick)?.context("the game is over")
    }
}
