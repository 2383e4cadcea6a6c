//! Whether two names mean one file.

use std::fs::File;
use std::io::ErrorKind;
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
        self.open_as(path).is_some()
    }

    /// This stream, if `path` leads to it.
    #[cfg(unix)]
    pub(super) fn open_as(self, path: &Path) -> Option<File> {
        use std::os::fd::AsFd;
        let copy = match self {
            Self::Input => std::io::stdin().as_fd().try_clone_to_owned(),
            Self::Output => std::io::stdout().as_fd().try_clone_to_owned(),
            Self::Error => std::io::stderr().as_fd().try_clone_to_owned(),
        };
        let file = File::from(copy.ok()?);
        (Identity::of(path)? == Identity::of_inode(&file.metadata().ok()?)?).then_some(file)
    }

    #[cfg(not(unix))]
    pub(super) fn open_as(self, _: &Path) -> Option<File> {
        None
    }
}
