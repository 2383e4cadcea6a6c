//! Whether two names mean one file.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{behind_links, folder_of};

/// The same for all names of a file or a pipe. A terminal or `/dev/null` has none, since all may share it.
#[derive(Debug, PartialEq, Eq)]
pub struct Identity(Key);

#[derive(Debug, PartialEq, Eq)]
enum Key {
    #[cfg(unix)]
    Inode(u64, u64),
    Path(PathBuf),
}

impl Identity {
    /// The file need not exist yet.
    pub fn of(path: &Path) -> Option<Self> {
        match path.metadata() {
            #[cfg(unix)]
            Ok(found) => Self::of_inode(&found),
            #[cfg(not(unix))]
            Ok(_) => Some(Self(Key::Path(path.canonicalize().ok()?))),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let path = behind_links(path);
                Some(Self(Key::Path(folder_of(&path).canonicalize().ok()?.join(path.file_name()?))))
            }
            Err(_) => None,
        }
    }

    #[cfg(unix)]
    fn of_inode(found: &std::fs::Metadata) -> Option<Self> {
        use std::os::unix::fs::{FileTypeExt, MetadataExt};
        (!found.file_type().is_char_device()).then(|| Self(Key::Inode(found.dev(), found.ino())))
    }
}

/// A stream that the process was started with.
#[derive(Clone, Copy, Debug)]
pub enum Standard {
    /// Standard input.
    Input,
    /// Standard output.
    Output,
    /// Standard error.
    Error,
}

impl Standard {
    /// Whether `path` leads to this stream. Only Unix tells.
    pub fn is(self, path: &Path) -> bool {
        self.identity().is_some_and(|own| Identity::of(path) == Some(own))
    }
}

#[cfg(unix)]
impl Standard {
    pub(super) fn file(self) -> io::Result<File> {
        use std::os::fd::AsFd;
        let copy = match self {
            Self::Input => io::stdin().as_fd().try_clone_to_owned(),
            Self::Output => io::stdout().as_fd().try_clone_to_owned(),
            Self::Error => io::stderr().as_fd().try_clone_to_owned(),
        };
        copy.map(File::from)
    }

    fn identity(self) -> Option<Identity> {
        Identity::of_inode(&self.file().ok()?.metadata().ok()?)
    }
}

#[cfg(not(unix))]
impl Standard {
    pub(super) fn file(self) -> io::Result<File> {
        Err(ErrorKind::Unsupported.into())
    }

    fn identity(self) -> Option<Identity> {
        None
    }
}
