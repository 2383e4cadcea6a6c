//! Starts engines. None outlives the program, and none can block it: a watchdog kills one that
//! misses its deadline, which ends any read or write that waits for it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};

use anyhow::{Context, Result, bail, ensure};
use nebuta::protocol::{Command, SetUp};
use nebuta::rules::Variant;

use super::config::EngineConfig;
use super::process::{Listener, Process, Watched};
use super::stopwatch::{Stopwatch, TICK};
use super::uci_engine::UciEngine;
use crate::locks::lock;
use crate::signals::on_interrupt;

pub struct Launcher {
    /// Found once, because a build during a long match replaces the file.
    this_program: io::Result<PathBuf>,
    variants_file: Option<String>,
    variant: String,
    listener: Option<Listener>,
    stopwatch: Arc<Stopwatch>,
    living: Mutex<Vec<Weak<Mutex<Watched>>>>,
    is_closed: AtomicBool,
}

/// The engines inherit this job, which Windows ends when this program does, even by force.
#[cfg(windows)]
fn join_a_job() -> Result<(), win32job::JobError> {
    let job = win32job::Job::create_with_limit_info(win32job::ExtendedLimitInfo::new().limit_kill_on_job_close())?;
    job.assign_current_process()?;
    // Closing it would end this program too.
    std::mem::forget(job);
    Ok(())
}

impl Launcher {
    /// A program has only one, which a signal closes. Every engine is told to load `variants_file`.
    pub fn new(variant: &Variant, variants_file: Option<&Path>, listener: Option<Listener>) -> Result<Arc<Self>> {
        #[cfg(windows)]
        join_a_job().context("the engines cannot be tied to this program")?;
        let absolute = |path| std::path::absolute(path).ok()?.into_os_string().into_string().ok();
        let told = |path| absolute(path).context("--variants: the path cannot be told to an engine");
        let launcher = Arc::new(Self {
            this_program: std::env::current_exe(),
            variants_file: variants_file.map(told).transpose()?,
            variant: variant.name().into(),
            listener,
            stopwatch: Arc::new(Stopwatch::start()),
            living: Mutex::default(),
            is_closed: AtomicBool::new(false),
        });
        let (watchdog, on_signal) = (Arc::clone(&launcher), Arc::clone(&launcher));
        std::thread::Builder::new().spawn(move || {
            while !watchdog.is_closed() {
                std::thread::sleep(TICK);
                watchdog.kill_late();
            }
        })?;
        on_interrupt(move || on_signal.close())?;
        Ok(launcher)
    }

    fn for_each(&self, mut act: impl FnMut(&mut Watched)) {
        lock(&self.living).retain(|weak| weak.upgrade().inspect(|watched| act(&mut lock(watched))).is_some());
    }

    fn kill_late(&self) {
        let now = self.stopwatch.now();
        self.for_each(|watched| {
            if watched.deadline.is_some_and(|deadline| deadline <= now) {
                watched.is_late = true;
                watched.kill();
            }
        });
    }

    /// Kills all, and lets no more start. What this cuts short must not count.
    pub fn close(&self) {
        self.is_closed.store(true, Ordering::SeqCst);
        self.for_each(Watched::kill);
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::SeqCst)
    }

    /// What follows the handshake. The variant comes before the options, which may hold for it alone.
    fn preparations(&self, config: &EngineConfig) -> Vec<Command> {
        let set = |name: &str, value: &str| Command::SetOption { name: name.into(), value: Some(value.into()) };
        let mut start = SetUp::default();
        start.variant = Some(self.variant.clone());
        let variants = self.variants_file.iter().map(|path| set("VariantPath", path));
        let variant = (!config.options.is_empty()).then_some(Command::Position(start));
        variants.chain(variant).chain(config.options.iter().map(|(name, value)| set(name, value))).collect()
    }

    /// A process that has not been greeted yet.
    pub fn start(&self, config: &EngineConfig) -> Result<UciEngine> {
        let name = &config.name;
        let program = match (config.program(), &self.this_program) {
            (Some(program), _) => program,
            (None, Ok(program)) => program.clone(),
            (None, Err(error)) => bail!("the engine '{name}' needs cmd=, because this program is not found: {error}"),
        };
        let mut command = std::process::Command::new(&program);
        command.args(&config.args);
        if let Some(dir) = &config.dir {
            ensure!(Path::new(dir).is_dir(), "the engine '{name}' cannot be started: dir={dir} is no directory");
            command.current_dir(dir);
        }
        let process = Process::spawn(command, name, self.listener.clone())
            .with_context(|| format!("the engine '{name}' cannot be started as '{}'", program.display()))?;
        lock(&self.living).push(Arc::downgrade(&process.watched));
        ensure!(!self.is_closed(), "interrupted");
        Ok(UciEngine::new(process, self.preparations(config), Arc::clone(&self.stopwatch)))
    }

    /// One that has got through its handshake and taken its options; anything else is an error.
    pub fn start_ready(&self, config: &EngineConfig) -> Result<UciEngine> {
        let mut engine = self.start(config)?;
        match engine.handshake() {
            Ok(()) => Ok(engine),
            Err(forfeit) => {
                bail!("the engine '{}' failed its handshake: {}", config.name, engine.kill_after(forfeit).detail)
            }
        }
    }
}
