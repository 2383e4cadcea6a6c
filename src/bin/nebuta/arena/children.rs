//! The engines' processes. None outlives the match, and none can block it: a watchdog kills a
//! child that misses its deadline, which ends any read or write that waits for it.

use std::io;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

const WATCH_INTERVAL: Duration = Duration::from_millis(50);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Watched {
    child: Child,
    deadline: Option<Instant>,
    is_late: bool,
}

impl Watched {
    /// The child is reaped only when dropped, so until then its id cannot be another's.
    fn kill(&mut self) {
        // A wrapper script's own children go with it.
        #[cfg(unix)]
        let _ = nix::sys::signal::killpg(nix::unistd::Pid::from_raw(self.child.id() as i32), nix::sys::signal::SIGKILL);
        let _ = self.child.kill();
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        self.kill();
        let _ = self.child.wait();
    }
}

/// Dropping it kills the process.
pub struct Process(Arc<Mutex<Watched>>);

impl Process {
    pub fn allow(&self, time: Duration) {
        lock(&self.0).deadline = Instant::now().checked_add(time);
    }

    /// Lifts the deadline, and says whether the watchdog has struck.
    pub fn release(&self) -> bool {
        let mut watched = lock(&self.0);
        watched.deadline = None;
        watched.is_late
    }
}

#[derive(Default)]
pub struct Children {
    living: Mutex<Vec<Weak<Mutex<Watched>>>>,
    is_closed: AtomicBool,
}

impl Children {
    /// Starts the watchdog, which ends with the last handle.
    pub fn watched() -> io::Result<Arc<Self>> {
        let children = Arc::new(Self::default());
        let weak = Arc::downgrade(&children);
        std::thread::Builder::new().spawn(move || {
            while weak.upgrade().inspect(|children| children.kill_late()).is_some() {
                std::thread::sleep(WATCH_INTERVAL);
            }
        })?;
        Ok(children)
    }

    fn for_each(&self, mut act: impl FnMut(&mut Watched)) {
        lock(&self.living).retain(|weak| weak.upgrade().inspect(|watched| act(&mut lock(watched))).is_some());
    }

    fn kill_late(&self) {
        self.for_each(|watched| {
            if watched.deadline.is_some_and(|deadline| deadline <= Instant::now()) {
                watched.is_late = true;
                watched.kill();
            }
        });
    }

    /// Kills all, and lets no more start. Games that this cuts short must not count.
    pub fn close(&self) {
        self.is_closed.store(true, Ordering::SeqCst);
        self.for_each(Watched::kill);
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::SeqCst)
    }

    pub fn spawn(&self, command: &mut Command) -> io::Result<(Process, ChildStdin, ChildStdout)> {
        let mut living = lock(&self.living);
        if self.is_closed() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut watched = Watched { child, deadline: None, is_late: false };
        let (input, output) =
            watched.child.stdin.take().zip(watched.child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let watched = Arc::new(Mutex::new(watched));
        living.push(Arc::downgrade(&watched));
        Ok((Process(watched), input, output))
    }
}
