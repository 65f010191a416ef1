//! Replaces a file with one rename.

use std::fs;
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tokio::signal::unix::{SignalKind, signal};

/// `path` is absolute. An interrupt before the rename removes the copy, and keeps the old file.
pub fn replace(path: &Path, mut content: impl Read + Send + 'static) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let old = fs::metadata(path).map(|old| old.permissions());
    runtime.block_on(async {
        let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
        let usual = fs::Permissions::from_mode(0o666);
        let copy = tempfile::Builder::new()
            .prefix(".hivetune-")
            .permissions(usual)
            .tempfile_in(path.parent().unwrap_or(path))?;
        old.map_or(Ok(()), |permissions| copy.as_file().set_permissions(permissions))?;
        let mut to = copy.reopen()?;
        let copying = tokio::task::spawn_blocking(move || io::copy(&mut content, &mut to).and_then(|_| to.sync_all()));
        let status = tokio::select! {
            copied = copying => return copied?.and_then(|()| Ok(copy.persist(path).map(drop)?)),
            _ = interrupt.recv() => 130,
            _ = terminate.recv() => 143,
        };
        drop(copy);
        std::process::exit(status)
    })
}
