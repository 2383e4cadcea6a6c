//! Our end of a pipe to an engine. No read or write outlasts the engine, even if a process that it
//! left behind holds the other end. On Windows its job leaves none behind.

use std::io::{self, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(unix)]
use nix::fcntl::{FcntlArg, OFlag, fcntl};
#[cfg(unix)]
use nix::poll::{PollFd, PollFlags, poll};

pub struct Pipe<End> {
    end: End,
    is_killed: Arc<AtomicBool>,
}

/// Waits a moment, and says whether `end` is ready.
#[cfg(unix)]
fn is_ready(end: &impl std::os::fd::AsFd, events: PollFlags) -> bool {
    poll(&mut [PollFd::new(end.as_fd(), events)], 100_u8).is_ok_and(|ready| ready > 0)
}

pub fn pipes(
    input: ChildStdin,
    output: ChildStdout,
    is_killed: &Arc<AtomicBool>,
) -> io::Result<(Pipe<ChildStdin>, Pipe<ChildStdout>)> {
    #[cfg(unix)]
    fcntl(&input, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
    Ok((Pipe { end: input, is_killed: Arc::clone(is_killed) }, Pipe { end: output, is_killed: Arc::clone(is_killed) }))
}

impl Read for Pipe<ChildStdout> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        while !self.is_killed.load(Ordering::Relaxed) && !is_ready(&self.end, PollFlags::POLLIN) {}
        if self.is_killed.load(Ordering::Relaxed) { Ok(0) } else { self.end.read(buffer) }
    }
}

impl Write for Pipe<ChildStdin> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_killed.load(Ordering::Relaxed) {
            return Ok(0);
        }
        match self.end.write(bytes) {
            #[cfg(unix)]
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                is_ready(&self.end, PollFlags::POLLOUT);
                Err(io::ErrorKind::Interrupted.into())
            }
            written => written,
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
