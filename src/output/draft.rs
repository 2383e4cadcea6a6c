//! The temporary file beside an output, which is locked for as long as it is in use.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

use super::{Kind, folder_of, is_locked};
use crate::text::cut;

const MARK: &str = ".nebuta-draft-";
/// So much of a file's name goes into its draft's, which must not get too long for the system.
const MAX_NAME_LENGTH: usize = 40;
const RANDOM_LETTERS: usize = 6;

fn prefix(output: &Path) -> String {
    format!("{}{MARK}", cut(&output.file_name().unwrap_or_default().to_string_lossy(), MAX_NAME_LENGTH))
}

/// The draft of an existing file is private until it has that file's permissions; a new one has the usual ones.
pub(super) fn create(output: &Path) -> io::Result<NamedTempFile> {
    let (prefix, mut builder) = (prefix(output), Builder::new());
    builder.prefix(&prefix).rand_bytes(RANDOM_LETTERS);
    let draft = if output.exists() {
        builder.tempfile_in(folder_of(output))?
    } else {
        builder.make_in(folder_of(output), |path| File::create_new(path))?
    };
    let _ = draft.as_file().try_lock();
    Ok(draft)
}

/// Removes what killed runs have left: files with just a draft's name, of the output's kind, that nobody is using.
pub(super) fn remove_abandoned(output: &Path, kind: &Kind) {
    let prefix = prefix(output);
    let is_random = |end: &str| end.len() == RANDOM_LETTERS && end.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_abandoned = |file: File| !is_locked(&file) && kind.allows(&file).unwrap_or(false);
    for entry in fs::read_dir(folder_of(output)).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().strip_prefix(&prefix).is_some_and(is_random)
            && entry.file_type().is_ok_and(|found| found.is_file())
            && File::open(entry.path()).is_ok_and(is_abandoned)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// If `input` is named like a draft, no output removes it while the returned file is open.
pub fn hold_if_draft(input: &Path) -> Option<File> {
    let path = input.canonicalize().ok().filter(|path| path.is_file() && path.to_string_lossy().contains(MARK))?;
    File::open(path).ok().filter(|file| file.try_lock_shared().is_ok())
}
