//! A file that is written whole or not at all.

use std::fs::File;
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Kind, OutputError, Place, draft, folder_of, unwritable};

/// An output that replaces its file once all of it is written. Until then nothing is changed.
#[derive(Debug)]
pub struct AtomicFile {
    name: PathBuf,
    kind: Kind,
    place: Place,
}

/// Gives `draft` the owner and the permissions of the file at `path`. Says whether it can now pass for that file.
fn take_on_access(draft: &File, path: &Path) -> bool {
    let Ok(old) = path.metadata() else { return true };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let has_owner = draft.metadata().is_ok_and(|new| (new.uid(), new.gid()) == (old.uid(), old.gid()));
        if !has_owner && fchown(draft, Some(old.uid()), Some(old.gid())).is_err() {
            return false;
        }
    }
    // Not every file system has permissions.
    let _ = draft.set_permissions(old.permissions());
    true
}

/// For a file that a draft cannot replace: another user's, or one that is mounted into a container. If the copy fails
/// the draft stays, since it is then the only whole one.
fn copy_over(mut draft: NamedTempFile, path: &Path) -> io::Result<()> {
    let copied = draft.rewind().and_then(|()| {
        let mut file = File::options().write(true).truncate(true).open(path)?;
        io::copy(draft.as_file_mut(), &mut file).and_then(|_| file.sync_all())
    });
    draft.disable_cleanup(copied.is_err());
    copied.map_err(|error| io::Error::new(error.kind(), format!("{error}; it is kept as {}", draft.path().display())))
}

fn replace(path: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let draft = draft::create(path)?;
    fill(draft.as_file())?;
    let can_pass = take_on_access(draft.as_file(), path);
    draft.as_file().sync_all()?;
    if !can_pass {
        return copy_over(draft, path);
    }
    if let Err(refused) = draft.persist(path) {
        return copy_over(refused.file, path);
    }
    // Not every folder can be opened or synced.
    match File::open(folder_of(path)).map_or(Ok(()), |folder| folder.sync_all()) {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => Ok(()),
        synced => synced,
    }
}

impl AtomicFile {
    /// Makes sure that `path` may be replaced, and can be.
    pub fn open(path: &Path, kind: &Kind) -> Result<Self, OutputError> {
        let place = Place::find(path, kind)?;
        if let Place::File(file) = &place {
            draft::create(file).map_err(unwritable(path))?;
        }
        Ok(Self { name: path.into(), kind: *kind, place })
    }

    /// The file that will be replaced, behind any links. A pipe or a device has none.
    pub fn path(&self) -> Option<&Path> {
        if let Place::File(path) = &self.place { Some(path) } else { None }
    }

    /// Gives `fill` the file to write to. On success that is on the disk, and else the old one stays.
    pub fn write(&self, fill: impl FnOnce(&File) -> io::Result<()>) -> Result<(), OutputError> {
        match &self.place {
            Place::File(path) => {
                draft::remove_abandoned(path, &self.kind);
                replace(path, fill)
            }
            Place::Stream(stream) => fill(stream),
        }
        .map_err(unwritable(&self.name))
    }
}
