//! The program whose rules are tested. It is started again whenever it has crashed or hung.

use std::collections::{HashSet, VecDeque};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use nebuta::formats::ForfeitReason;

use crate::arena::check::cases::Case;
use crate::arena::engines::{EngineConfig, GRACE, Launcher, UciEngine};

/// How many earlier cases are remembered, for a difference that depends on them.
const REMEMBERED: usize = 32;
/// A case gets the engine's timeout once more for every so many moves.
const MOVES_PER_TIMEOUT: f64 = 100.0;
/// A program that is known to hang is waited for this long, or ten times as long as its slowest answer took.
const SHORT_WAIT: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Question {
    Result,
    Legal,
    Fen,
}

impl Question {
    /// In the order in which they are asked. It shows a result that only `legal` works out, and a position that
    /// `legal` spoils.
    pub const ALL: [Self; 3] = [Self::Result, Self::Legal, Self::Fen];

    pub fn command(self) -> &'static str {
        ["query result", "legal", "query fen"][self as usize]
    }

    fn reply_word(self) -> &'static str {
        if self == Self::Legal { "legal" } else { "response" }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    Error,
    Silence,
    Crash,
    Hang,
    Flood,
}

/// An answer without its first word, or what came in its place.
pub type Answer = Result<String, (Failure, String)>;

pub struct Exchange {
    /// What `position` got, which should be nothing.
    pub position: Result<(), (Failure, String)>,
    /// In the order of [`Question::ALL`], up to the one that ended the program.
    pub answers: Vec<Answer>,
    /// The cases that the same process was given before, the latest last.
    pub earlier: Vec<Rc<Case>>,
}

pub struct Program<'a> {
    config: &'a EngineConfig,
    launcher: &'a Launcher,
    engine: Option<UciEngine>,
    earlier: VecDeque<Rc<Case>>,
    slowest: Duration,
    /// The commands on which it has hung for the whole timeout, by how many answers came before.
    hangs: HashSet<Option<usize>>,
    /// Whether the next crash is worth the wait for its exit status and its last words.
    explains_crash: bool,
    /// The failures that cost a process, a hang as ten.
    pub penalty: usize,
}

fn first_word(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}

/// Sorts the `lines` that came into replies. The `fatal` failure belongs to the first command that has none.
fn read(lines: &[String], mut fatal: Option<(Failure, String)>) -> Exchange {
    let mut parts = lines.split(|line| line == "readyok");
    let (before, after) = (parts.next().unwrap_or_default(), parts.next());
    let refusal = before.iter().find(|line| first_word(line) == "error").map(|line| (Failure::Error, line.clone()));
    let position = fatal.take_if(|_| after.is_none()).or(refusal).map_or(Ok(()), Err);

    let is_reply = |line: &&String| ["response", "legal", "error"].contains(&first_word(line));
    let (replies, others): (Vec<_>, Vec<_>) = after.unwrap_or_default().iter().partition(is_reply);
    let (mut replies, mut answers) = (replies.into_iter().peekable(), Vec::new());
    for word in Question::ALL.map(Question::reply_word) {
        match replies.next_if(|line| [word, "error"].contains(&first_word(line))) {
            Some(line) if first_word(line) == word => answers.push(Ok(line[word.len()..].trim().into())),
            Some(line) => answers.push(Err((Failure::Error, line.clone()))),
            None if fatal.is_some() && replies.peek().is_none() => break,
            None => {
                let written = others.first().map(|line| format!("; it wrote '{line}'")).unwrap_or_default();
                answers.push(Err((Failure::Silence, format!("no line that begins with '{word}'{written}"))));
            }
        }
    }
    if let Some(fatal) = fatal {
        // One that ends after its last answer is charged for that question.
        answers.truncate(Question::ALL.len() - 1);
        answers.push(Err(fatal));
    }
    Exchange { position, answers, earlier: Vec::new() }
}

impl Exchange {
    fn failures(&self) -> impl Iterator<Item = Failure> {
        let of_answers = self.answers.iter().filter_map(|answer| answer.as_ref().err());
        self.position.as_ref().err().into_iter().chain(of_answers).map(|&(failure, _)| failure)
    }

    /// If it hung: after how many answers, or `None` for at `position`.
    fn hang(&self) -> Option<Option<usize>> {
        self.failures()
            .any(|failure| failure == Failure::Hang)
            .then(|| self.position.is_ok().then_some(self.answers.len()))
    }
}

impl<'a> Program<'a> {
    pub fn new(config: &'a EngineConfig, launcher: &'a Launcher) -> Self {
        let (earlier, hangs) = Default::default();
        Self {
            config,
            launcher,
            engine: None,
            earlier,
            slowest: Duration::ZERO,
            hangs,
            explains_crash: true,
            penalty: 0,
        }
    }

    /// The next case goes to a new process, and if that crashes it is heard out.
    pub fn shut_down(&mut self) {
        self.explains_crash = true;
        self.engine.take().into_iter().for_each(UciEngine::shut_down);
    }

    fn start(&mut self) -> Result<UciEngine> {
        self.earlier.clear();
        let mut engine = self.launcher.start(self.config)?;
        let Err(forfeit) = engine.handshake() else { return Ok(engine) };
        // With no option of the user's it has at most refused `VariantPath`, and it may have the variant built in.
        let is_ready = |line: &str| (line == "readyok").then_some(());
        let is_alive =
            forfeit.reason == ForfeitReason::Crash && engine.ask_lines("isready\n", GRACE, "readyok", is_ready).is_ok();
        if is_alive && self.config.options.is_empty() {
            return Ok(engine);
        }
        bail!("the engine '{}' failed its handshake: {}", self.config.name, engine.kill_after(forfeit).detail)
    }

    /// Sets up the case and asks all three questions.
    pub fn ask(&mut self, case: &Rc<Case>) -> Result<Exchange> {
        let timeout =
            Duration::from_millis(self.config.timeout_ms).mul_f64(1.0 + case.moves.len() as f64 / MOVES_PER_TIMEOUT);
        let wait = if self.hangs.is_empty() { timeout } else { SHORT_WAIT.max(self.slowest * 10).min(timeout) };
        let mut exchange = self.ask_within(case, wait)?;
        if wait < timeout && exchange.hang().is_some_and(|hang| !self.hangs.contains(&hang)) {
            exchange = self.ask_within(case, timeout)?;
        }
        self.hangs.extend(exchange.hang());
        Ok(exchange)
    }

    fn ask_within(&mut self, case: &Rc<Case>, wait: Duration) -> Result<Exchange> {
        let mut engine = self.engine.take().map_or_else(|| self.start(), Ok)?;
        // Each `readyok` says that the replies so far are complete, so none that is missing is waited for.
        let request =
            format!("{}\nisready\n{}\nisready\n", case.command(), Question::ALL.map(Question::command).join("\n"));
        let (started, mut lines, mut ready) = (Instant::now(), Vec::new(), 0);
        let heard = engine.ask_lines(&request, wait, "answer", |line| {
            ready += usize::from(line == "readyok");
            lines.push(line.to_owned());
            (ready == 2).then_some(())
        });
        ensure!(!self.launcher.is_closed(), "interrupted");
        let fatal = match heard {
            Ok(()) => {
                self.slowest = self.slowest.max(started.elapsed());
                self.engine = Some(engine);
                None
            }
            Err(forfeit) => {
                let failure = match forfeit.reason {
                    ForfeitReason::Hang => Failure::Hang,
                    ForfeitReason::Flood => Failure::Flood,
                    _ => Failure::Crash,
                };
                self.penalty += if failure == Failure::Crash { 1 } else { 10 };
                let forfeit =
                    if std::mem::take(&mut self.explains_crash) { engine.kill_after(forfeit) } else { forfeit };
                Some((failure, forfeit.detail))
            }
        };
        let exchange = Exchange { earlier: self.earlier.iter().cloned().collect(), ..read(&lines, fatal) };
        self.earlier.push_back(Rc::clone(case));
        if self.earlier.len() > REMEMBERED {
            self.earlier.pop_front();
        }
        Ok(exchange)
    }
}
