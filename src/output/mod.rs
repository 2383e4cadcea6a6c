//! The one way to write a file. An output replaces, or adds to, only an empty file or one of its own
//! [`Kind`], and is refused as it is opened, before any work. Links are followed, and pipes work.
//!
//! ```
//! use std::io::Write;
//! use nebuta::output::{Kind, AtomicFile};
//!
//! const LIST: Kind = Kind { name: "a list", recognises: |start| start.starts_with(b"- ") };
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("list");
//! AtomicFile::open(&path, &LIST)?.write(|mut file| file.write_all(b"- milk"))?;
//!
//! std::fs::write(&path, "a letter")?;
//! assert!(AtomicFile::open(&path, &LIST).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod append_file;
mod atomic_file;
mod draft;
mod identity;

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use thiserror::Error;

pub use append_file::AppendFile;
pub use atomic_file::AtomicFile;
pub use draft::hold_if_draft;
pub use identity::{Identity, Standard};

/// What an output holds.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    /// It follows "is not", as in "a saved game".
    pub name: &'static str,
    /// Whether a file is of this kind, given its first [`SEEN`](Self::SEEN) bytes, of which there is at least one.
    pub recognises: fn(&[u8]) -> bool,
}

impl Kind {
    /// How many bytes of a file are shown to `recognises`.
    pub const SEEN: usize = 1 << 20;

    /// Whether `file` is empty, or of this kind.
    fn allows(&self, file: &File) -> io::Result<bool> {
        let mut start = Vec::new();
        file.take(Self::SEEN as u64).read_to_end(&mut start)?;
        Ok(start.is_empty() || (self.recognises)(&start))
    }
}

/// Why an output was refused, or could not be written.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum OutputError {
    /// The file is not of the kind that has this name.
    #[error("{0} exists and is not {1}; choose another name")]
    OtherKind(PathBuf, &'static str),
    /// Another process is adding to the file.
    #[error("{0} is being written by another run")]
    Busy(PathBuf),
    /// The system refused.
    #[error("{0} cannot be written: {1}")]
    Io(PathBuf, io::Error),
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> OutputError {
    |error| OutputError::Io(path.into(), error)
}

/// Where an output goes.
#[derive(Debug)]
enum Place {
    /// It need not exist, and is no link.
    File(PathBuf),
    /// A pipe, a device or a standard output, which is only ever written on.
    Stream(File),
}

/// `path` must not be in a circle of links.
fn behind_links(path: &Path) -> PathBuf {
    path.read_link().map_or_else(|_| path.into(), |target| behind_links(&path.with_file_name(target)))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// If it was free, the lock is now this handle's. A file system without locks has none that stand in the way.
fn is_locked(file: &File) -> bool {
    matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

impl Place {
    fn find(path: &Path, kind: &Kind) -> Result<Self, OutputError> {
        Self::if_spare(path, kind)
            .map_err(unwritable(path))?
            .ok_or_else(|| OutputError::OtherKind(path.into(), kind.name))
    }

    fn if_spare(path: &Path, kind: &Kind) -> io::Result<Option<Self>> {
        // Opened anew, a file that the shell has given would be written at two places at once.
        if let Some(stream) = Standard::Output.open_as(path).or_else(|| Standard::Error.open_as(path)) {
            return Ok(Some(Self::Stream(stream)));
        }
        let names_a_file = path.file_name().is_some() && !path.to_string_lossy().ends_with(std::path::is_separator);
        match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound && names_a_file => {
                Ok(Some(Self::File(behind_links(path))))
            }
            Err(error) => Err(error),
            Ok(found) if found.is_file() => {
                let path = behind_links(path);
                // Opened for writing too, since renaming would take no notice of a file's being read-only.
                Ok(kind.allows(&File::options().read(true).append(true).open(&path)?)?.then_some(Self::File(path)))
            }
            #[cfg(unix)]
            Ok(found) if std::os::unix::fs::FileTypeExt::is_block_device(&found.file_type()) => Ok(None),
            Ok(_) => Ok(Some(Self::Stream(File::options().write(true).open(path)?))),
        }
    }
}
