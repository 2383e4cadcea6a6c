//! A file that is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use super::{Kind, OutputError, Place, folder_of, is_locked, unwritable};
use crate::text::cut;

/// So much of a file's name goes into its draft's, which must not get too long for the system.
const NAME_IN_DRAFT: usize = 40;

/// An output that replaces its file in one step. Until then nothing is changed.
#[derive(Debug)]
pub struct Whole {
    name: PathBuf,
    place: Place,
}

/// An empty file beside `path`. It takes the place of any that a killed run has left.
fn draft(path: &Path) -> io::Result<NamedTempFile> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let prefix = format!("{}.nebuta-draft-", cut(&name, NAME_IN_DRAFT));
    for old in fs::read_dir(folder_of(path)).into_iter().flatten().flatten() {
        let is_in_use = || File::open(old.path()).is_ok_and(|file| is_locked(&file));
        if old.file_name().to_string_lossy().starts_with(&prefix) && !is_in_use() {
            let _ = fs::remove_file(old.path());
        }
    }
    // `tempfile`'s own files would be for their owner's eyes only.
    let draft = Builder::new().prefix(&prefix).make_in(folder_of(path), |path| File::create_new(path))?;
    let _ = draft.as_file().try_lock();
    Ok(draft)
}

fn replace(path: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let draft = draft(path)?;
    if let Ok(old) = path.metadata() {
        // Not every file system has permissions.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    fill(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    // Nor can every folder be opened or synced.
    match File::open(folder_of(path)).map_or(Ok(()), |folder| folder.sync_all()) {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => Ok(()),
        synced => synced,
    }
}

impl Whole {
    /// Makes sure that `path` may be replaced, and can be.
    pub fn open(path: &Path, kind: &Kind) -> Result<Self, OutputError> {
        let place = Place::find(path, kind)?;
        if let Place::File(file) = &place {
            draft(file).map_err(unwritable(path))?;
        }
        Ok(Self { name: path.into(), place })
    }

    /// The file that will be replaced, behind any links. A pipe or a device has none.
    pub fn path(&self) -> Option<&Path> {
        if let Place::File(path) = &self.place { Some(path) } else { None }
    }

    /// Gives `fill` the file to write to. On success that is on the disk, and else the old one stays.
    pub fn write(&self, fill: impl FnOnce(&File) -> io::Result<()>) -> Result<(), OutputError> {
        match &self.place {
            Place::File(path) => replace(path, fill),
            Place::Stream(stream) => fill(stream),
        }
        .map_err(unwritable(&self.name))
    }
}
