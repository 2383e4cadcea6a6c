//! What an engine finds, as the fields of the package's data classes.

use nebuta::engine::{Best, Info, Score, TurnReview};
use nebuta::rules::{Side, Turn};
use pyo3::IntoPyObject;

/// Each becomes a `dict`.
#[derive(IntoPyObject)]
pub enum Event {
    Line {
        pv: Vec<String>,
        /// `cp` and `mate`.
        score: (Option<i32>, Option<i32>),
        chances: Vec<u16>,
        wdl: [u16; 3],
        multipv: usize,
        depth: u32,
        seldepth: u32,
        nodes: u64,
        nps: u64,
        hashfull: u32,
        time: u64,
        tbhits: u64,
    },
    Best {
        turn: String,
        ponder: Option<String>,
    },
    Turn {
        turn: usize,
        player: usize,
        played: String,
        best: String,
        chances: Vec<u16>,
        loss: u16,
        label: Option<String>,
    },
    Accuracy {
        accuracy: Vec<Option<f64>>,
    },
}

impl Event {
    pub fn of_line(info: &Info, mover: Side) -> Self {
        Self::Line {
            pv: info.pv.iter().map(Turn::to_string).collect(),
            score: match info.score {
                Score::Cp(cp) => (Some(cp), None),
                Score::Mate(turns) => (None, Some(turns)),
            },
            chances: info.chances.wins().into(),
            wdl: info.chances.wdl(mover),
            multipv: info.multipv,
            depth: info.depth,
            seldepth: info.seldepth,
            nodes: info.nodes,
            nps: info.nps(),
            hashfull: info.hashfull,
            time: info.time.as_millis() as u64,
            tbhits: info.tbhits.unwrap_or(0),
        }
    }

    pub fn of_best(best: &Best) -> Self {
        Self::Best { turn: best.turn.to_string(), ponder: best.ponder.as_ref().map(Turn::to_string) }
    }

    pub fn of_turn(turn: &TurnReview) -> Self {
        Self::Turn {
            turn: turn.number,
            player: turn.player.number(),
            played: turn.played.to_string(),
            best: turn.best.to_string(),
            chances: turn.chances.wins().into(),
            loss: turn.loss,
            label: turn.label.map(|label| label.to_string()),
        }
    }
}
