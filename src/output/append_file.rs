//! A file that is added to.

use std::fs::{File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{Kind, OutputError, Place, is_locked, unwritable};

/// An output that keeps what its file has, and adds to it. A missing file is made.
#[derive(Debug)]
pub struct AppendFile {
    name: PathBuf,
    file: File,
    is_stream: bool,
}

impl AppendFile {
    fn open(path: &Path, kind: &Kind, options: &mut OpenOptions) -> Result<Self, OutputError> {
        let (file, is_stream) = match Place::find(path, kind)? {
            Place::File(file) => (options.read(true).create(true).open(file).map_err(unwritable(path))?, false),
            Place::Stream(stream) => (stream, true),
        };
        Ok(Self { name: path.into(), file, is_stream })
    }

    /// For a file that other processes may add to meanwhile.
    pub fn shared(path: &Path, kind: &Kind) -> Result<Self, OutputError> {
        Self::open(path, kind, File::options().append(true))
    }

    /// For a file that only one process may add to. A file system without locks does not stand in the way.
    pub fn exclusive(path: &Path, kind: &Kind) -> Result<Self, OutputError> {
        let mut options = File::options();
        // Windows cannot shorten a file that is open to append, and its locks keep readers out.
        #[cfg(windows)]
        const FILE_SHARE_READ: u32 = 1;
        #[cfg(windows)]
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, FILE_SHARE_READ);
        let opened = Self::open(path, kind, options.write(true))?;
        if cfg!(not(windows)) && opened.file().is_some_and(is_locked) {
            return Err(OutputError::Busy(path.into()));
        }
        Ok(opened)
    }

    /// As it was given.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// The file, for reading what it has. It begins at its start. A pipe or a device has none.
    pub fn file(&self) -> Option<&File> {
        (!self.is_stream).then_some(&self.file)
    }

    /// Cuts off all but the first `length` bytes, as when a killed run has left half a line.
    pub fn keep(&self, length: u64) -> Result<(), OutputError> {
        self.file().map_or(Ok(()), |file| file.set_len(length)).map_err(unwritable(&self.name))
    }

    /// In one write, so that a killed run tears at most its last.
    pub fn add(&self, bytes: &[u8]) -> Result<(), OutputError> {
        self.add_by(|mut file| file.write_all(bytes))
    }

    /// Gives `fill` the file, at its end.
    pub(crate) fn add_by<T>(&self, fill: impl FnOnce(&File) -> io::Result<T>) -> Result<T, OutputError> {
        let at_end = self.file().map_or(Ok(0), |mut file| file.seek(SeekFrom::End(0)));
        at_end.and_then(|_| fill(&self.file)).map_err(unwritable(&self.name))
    }
}
