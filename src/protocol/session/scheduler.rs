//! Decides when each command runs: at once, or behind the search.
//!
//! One lock guards everything, and whoever holds it may write replies: the thread that brings a
//! line, or that of a search or a listing, which also works off the backlog when it ends.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::backlog::{Backlog, QueuedLine};
use super::executor::{Executor, Sink};
use super::{MAX_LINE_BYTES, Settings};
use crate::engine::{Event, Limits, ReviewEvent, ReviewScope, Running};
use crate::host;
use crate::protocol::command::CommandKind;
use crate::protocol::{Command, Entries, ErrorCode, Failure, Line, Notice, Reply};
use crate::text::quoted;

/// So many of the ways to play a turn are listed at once. Only a longer list can be stopped.
const TURNS_LISTED_INLINE: usize = 2000;
const ENTRIES_LISTED_INLINE: usize = 200;

type Request = Result<Command, Failure>;

struct Search {
    running: Running,
    is_infinite: bool,
    is_pondering: bool,
    is_stopped: bool,
}

impl Search {
    fn with_limit(running: Running) -> Self {
        Self { running, is_infinite: false, is_pondering: false, is_stopped: false }
    }

    /// Whether it would never end by itself.
    fn is_unlimited(&self) -> bool {
        (self.is_infinite || self.is_pondering) && !self.is_stopped
    }

    fn stop(&mut self) {
        self.is_stopped = true;
        self.running.stop();
    }

    fn ponder_hit(&mut self) {
        self.is_pondering = false;
        self.running.ponder_hit();
    }
}

pub(super) struct State {
    pub executor: Executor,
    search: Option<Search>,
    /// The rest of a long list. It may run beside a search without limits, and all commands wait for it.
    listing: Option<Running>,
    pub backlog: Backlog,
    pub input_has_ended: bool,
}

pub(super) struct Shared {
    state: Mutex<State>,
    pub work_ended: Condvar,
}

/// `None` for a line that says nothing.
fn request(line: &Line) -> Option<Request> {
    match line {
        Line::Text(text) => Command::parse(text).transpose(),
        Line::TooLong(start) => Some(Err(ErrorCode::Limit.because(format!(
            "the line {} is over {} MiB",
            quoted(start),
            MAX_LINE_BYTES >> 20
        )))),
    }
}

fn is_go(line: &Line) -> bool {
    matches!(CommandKind::of(line.text()), CommandKind::Go | CommandKind::PerftOrReview)
}

impl State {
    pub fn is_busy(&self) -> bool {
        self.search.is_some() || self.listing.is_some()
    }

    /// Whether the next command in order may run now. One that must end the search ends it.
    fn admits(&mut self, line: &Line, request: &Request) -> bool {
        if self.listing.is_some() {
            return false;
        }
        let Some(search) = &mut self.search else { return true };
        if !search.is_unlimited() {
            // A stopped search is about to answer, and that answer should come first.
            return matches!(request, Ok(Command::IsReady | Command::Debug(_))) && !search.is_stopped;
        }
        // A bad `go` has a `bestmove` of its own, which must not be taken for this search's.
        let is_read_only = request.as_ref().map_or_else(|_| !is_go(line), Command::is_read_only);
        if !is_read_only {
            search.stop();
        }
        is_read_only
    }

    fn stop(&mut self) {
        self.search.iter_mut().for_each(Search::stop);
        self.listing.iter().for_each(Running::stop);
        self.backlog.stop_all();
    }

    /// Returns the number of commands that were dropped.
    pub fn close(&mut self) -> usize {
        self.input_has_ended = true;
        self.stop();
        self.backlog.clear()
    }

    fn quit(&mut self) {
        let cuts_search = self.search.as_ref().is_some_and(|search| !search.is_unlimited() && !search.is_stopped);
        let dropped = self.close();
        if cuts_search || self.listing.is_some() || dropped > 0 {
            log::warn!(
                "quit stopped the search and dropped {dropped} waiting commands; to let them finish, end the input without quit"
            );
        }
    }
}

impl Shared {
    pub fn new(settings: Settings, sink: Sink) -> Arc<Self> {
        let state = State {
            executor: Executor::new(settings, sink),
            search: None,
            listing: None,
            backlog: Backlog::default(),
            input_has_ended: false,
        };
        Arc::new(Self { state: Mutex::new(state), work_ended: Condvar::new() })
    }

    pub fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn wait_while(&self, holds: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        self.work_ended.wait_while(self.lock(), |state| holds(state)).unwrap_or_else(PoisonError::into_inner)
    }

    pub fn receive(self: &Arc<Self>, line: Line) -> bool {
        let request = request(&line);
        let mut state = self.lock();
        let Some(request) = request.filter(|_| !state.input_has_ended) else { return !state.input_has_ended };
        log::debug!("received {}", quoted(line.text()));
        match request {
            Ok(Command::Stop) => state.stop(),
            Ok(Command::Quit) => state.quit(),
            Ok(Command::PonderHit) if state.backlog.hit_last_go() => {}
            Ok(Command::PonderHit) => state.search.iter_mut().for_each(Search::ponder_hit),
            _ if state.backlog.is_empty() && state.admits(&line, &request) => self.run(&mut state, &line, request),
            _ => state.backlog.push(&line, is_go(&line)),
        }
        !state.input_has_ended
    }

    pub fn drain_backlog(self: &Arc<Self>, state: &mut State) {
        while let Some(QueuedLine { line, is_stopped, has_ponder_hit }) = state.backlog.front() {
            let Some(request) = request(&line).filter(|request| state.admits(&line, request)) else { break };
            state.backlog.pop();
            self.run(state, &line, request);
            state.listing.iter().filter(|_| is_stopped).for_each(Running::stop);
            if let Some(search) = state.search.as_mut().filter(|_| is_go(&line)) {
                if has_ponder_hit {
                    search.ponder_hit();
                }
                if is_stopped {
                    search.stop();
                }
            }
        }
        if state.input_has_ended {
            state.search.iter_mut().filter(|search| search.is_unlimited()).for_each(Search::stop);
        }
    }

    fn run(self: &Arc<Self>, state: &mut State, line: &Line, request: Request) {
        let done = request.and_then(|command| match command {
            Command::Go { limits, notices } => self.start_search(state, *limits, notices),
            Command::Perft { depth, notices } => self.start_perft(state, depth, notices),
            Command::Review { limits, scope } => self.start_review(state, *limits, scope),
            Command::LegalTurns => self.list_turns(state),
            Command::ReadGames(text) => state.executor.games(&text).and_then(|games| self.list_entries(state, games)),
            Command::ReadSuite(text) => state.executor.suite(&text).and_then(|lines| self.list_entries(state, lines)),
            command => state.executor.execute(command),
        });
        if let Err(failure) = done {
            state.executor.fail(CommandKind::of(line.text()), failure);
        }
    }

    fn start_search(
        self: &Arc<Self>,
        state: &mut State,
        limits: Limits,
        mut notices: Vec<Notice>,
    ) -> Result<(), Failure> {
        notices.extend(Notice::of_clocks(&limits, state.executor.game_for_go()?));
        let engine = state.executor.engine_for_search(notices)?;
        if engine.game().outcome().is_some() {
            state.executor.report(Event::Finished(None));
            return Ok(());
        }
        let (shared, is_infinite, is_pondering) = (Arc::clone(self), limits.infinite, limits.ponder);
        let running = engine.start(limits, move |event| match event {
            Event::Finished(_) => shared.end_search(|executor| executor.report(event)),
            event => shared.lock().executor.report(event),
        })?;
        state.search = Some(Search { running, is_infinite, is_pondering, is_stopped: false });
        Ok(())
    }

    fn start_perft(self: &Arc<Self>, state: &mut State, depth: u32, notices: Vec<Notice>) -> Result<(), Failure> {
        let shared = Arc::clone(self);
        let running = state.executor.engine_for_go(notices)?.start_perft(depth, move |counts, total| {
            shared.end_search(|executor| executor.send(Reply::Perft { counts, total }));
        })?;
        state.search = Some(Search::with_limit(running));
        Ok(())
    }

    fn start_review(self: &Arc<Self>, state: &mut State, limits: Limits, scope: ReviewScope) -> Result<(), Failure> {
        let shared = Arc::clone(self);
        let running =
            state.executor.engine_for_search(Vec::new())?.start_review(limits, scope, move |event| match event {
                ReviewEvent::Turn(turn) => shared.lock().executor.send(Reply::TurnReview(turn)),
                ReviewEvent::Finished(review) => shared.end_search(|executor| executor.send(Reply::Accuracy(review))),
            })?;
        state.search = Some(Search::with_limit(running));
        Ok(())
    }

    fn list_turns(self: &Arc<Self>, state: &mut State) -> Result<(), Failure> {
        let mut turns = state.executor.legal_turns();
        self.list(state, TURNS_LISTED_INLINE, Reply::TurnCount, move |may_go_on, send| {
            turns.give_while(may_go_on, |turn| send(Reply::Turn(turn)))
        })
    }

    fn list_entries(self: &Arc<Self>, state: &mut State, mut entries: Entries) -> Result<(), Failure> {
        self.list(state, ENTRIES_LISTED_INLINE, Reply::EntryCount, move |may_go_on, send| {
            while may_go_on() {
                let Some(entry) = entries.next() else { return true };
                send(Reply::Entry(entry.into()));
            }
            false
        })
    }

    /// `give_while` sends replies while it may go on, and says whether it has sent all. `end` is made of their count.
    fn list(
        self: &Arc<Self>,
        state: &mut State,
        inline_steps: usize,
        end: fn(Option<usize>) -> Reply,
        mut give_while: impl FnMut(&mut dyn FnMut() -> bool, &mut dyn FnMut(Reply)) -> bool + Send + 'static,
    ) -> Result<(), Failure> {
        let (mut allowed, mut count) = (0..inline_steps, 0);
        let mut send = |reply| {
            state.executor.send(reply);
            count += 1;
        };
        if give_while(&mut || allowed.next().is_some(), &mut send) {
            state.executor.send(end(Some(count)));
            return Ok(());
        }
        let shared = Arc::clone(self);
        state.listing = Some(Running::spawn(move |signals| {
            let mut send = |reply| {
                shared.lock().executor.send(reply);
                count += 1;
            };
            let mut should_continue = || {
                host::listen();
                !signals.is_stopped()
            };
            let is_whole = give_while(&mut should_continue, &mut send);
            shared.finish_work(|state| {
                state.executor.send(end(is_whole.then_some(count)));
                state.listing = None;
            });
        })?);
        Ok(())
    }

    fn end_search(self: &Arc<Self>, answer: impl FnOnce(&mut Executor)) {
        self.finish_work(|state| {
            answer(&mut state.executor);
            state.search = None;
        });
    }

    fn finish_work(self: &Arc<Self>, end_work: impl FnOnce(&mut State)) {
        let mut state = self.lock();
        end_work(&mut state);
        self.drain_backlog(&mut state);
        self.work_ended.notify_all();
    }
}
