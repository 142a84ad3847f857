//! The folder beside the database, for what must be known without trusting the database.
//!
//! ```text
//! runs.db-flow/mark       how far the committed writes go
//! runs.db-flow/turn       locked while a store is being opened
//! runs.db-flow/owner-ID   locked by an open store; its time is when that store's leases lapse
//! ```
//!
//! Nothing here opens the database itself, as closing it again would drop SQLite's POSIX locks.

use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use crate::store::Options;
use crate::store::database::new_owner;

const MARK: &str = "mark";
const TURN: &str = "turn";
const OWNER: &str = "owner-";

/// The one name of the database, by whichever link it is reached.
pub(super) fn resolve(path: &Path, may_create: bool) -> io::Result<PathBuf> {
    match (path.canonicalize(), path.file_name()) {
        (Err(error), Some(name)) if error.kind() == ErrorKind::NotFound && may_create => {
            Ok(std::path::absolute(path)?.with_file_name("").canonicalize()?.join(name))
        }
        (Ok(path), _) if !path.is_file() => Err(io::Error::other("it is not a file")),
        (resolved, _) => resolved,
    }
}

pub(super) fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(super) fn private_file() -> OpenOptions {
    let mut options = File::options();
    options.read(true).write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

pub(super) struct Folder {
    path: PathBuf,
    mark: File,
}

impl Folder {
    pub(super) fn open(database: &Path) -> io::Result<Self> {
        let path = beside(database, "-flow");
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let made = builder.recursive(true).create(&path);
        let mark = made.and_then(|()| private_file().create(true).open(path.join(MARK)));
        let named = |error| io::Error::other(format!("`{}`: {error}", path.display()));
        Ok(Self { mark: mark.map_err(named)?, path })
    }

    /// Keeps others from opening the store until the file is dropped.
    pub(super) fn wait_for_turn(&self, timeout: Duration) -> io::Result<File> {
        let (turn, start) =
            (private_file().create(true).open(self.path.join(TURN))?, Instant::now());
        loop {
            match turn.try_lock() {
                Ok(()) => return Ok(turn),
                Err(TryLockError::Error(error)) => return Err(error),
                Err(TryLockError::WouldBlock) if start.elapsed() > timeout => {
                    return Err(io::Error::other("another process has stalled while opening it"));
                }
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(1)),
            }
        }
    }

    pub(super) fn mark(&self) -> io::Result<i64> {
        let (mut file, mut bytes) = (&self.mark, [0; 8]);
        file.rewind()?;
        match file.read_exact(&mut bytes) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(0),
            read => read.map(|()| i64::from_le_bytes(bytes)),
        }
    }

    /// Follows a commit, and is not synced: so the mark can lag behind the database, but never lead it.
    pub(super) fn set_mark(&self, position: i64) -> io::Result<()> {
        let bytes = position.to_le_bytes();
        cfg_select! {
            unix => std::os::unix::fs::FileExt::write_all_at(&self.mark, &bytes, 0),
            _ => (&self.mark).rewind().and_then(|()| io::Write::write_all(&mut &self.mark, &bytes)),
        }
    }

    pub(super) fn clear_mark(&self) -> io::Result<()> {
        self.set_mark(0)?;
        self.mark.sync_data()
    }

    pub(super) fn mark_path(&self) -> PathBuf {
        self.path.join(MARK)
    }

    /// Removes the files of owners that have died. Returns whether any are left.
    pub(super) fn sweep(&self) -> io::Result<bool> {
        let mut has_owners = false;
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            if entry.file_name().as_encoded_bytes().starts_with(OWNER.as_bytes()) {
                match locked(&entry.path())? {
                    Some(_) => has_owners = true,
                    None => _ = fs::remove_file(entry.path()),
                }
            }
        }
        Ok(has_owners)
    }

    /// Whether an owner has neither died nor stalled.
    pub(super) fn is_alive(&self, owner: i64) -> io::Result<bool> {
        match locked(&self.file_of(owner))? {
            Some(file) => Ok(file.metadata()?.modified()? > SystemTime::now()),
            None => Ok(false),
        }
    }

    /// Becomes an owner. One file stands for all its leases, so renewing them is one system call.
    pub(super) fn enter(&self, options: Options) -> io::Result<Presence> {
        let owner = new_owner();
        let path = self.file_of(owner);
        let file = private_file().create_new(true).open(&path)?;
        file.lock()?;
        let renew = move || file.set_modified(SystemTime::now() + options.lease);
        renew()?;
        // The worker will not do: it may wait for a lock or a disk for longer than a lease lasts.
        let (present, left) = mpsc::channel::<()>();
        thread::Builder::new().name("flow-leases".into()).spawn(move || {
            while left.recv_timeout(options.heartbeat()) == Err(RecvTimeoutError::Timeout) {
                // Then the leases lapse, which is safe.
                _ = renew();
            }
        })?;
        Ok(Presence { owner, path, _present: present })
    }

    fn file_of(&self, owner: i64) -> PathBuf {
        self.path.join(format!("{OWNER}{owner}"))
    }
}

/// The file, if some process holds its lock. The system lifts that the moment the process dies.
fn locked(path: &Path) -> io::Result<Option<File>> {
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        file => file?,
    };
    match file.try_lock_shared() {
        Ok(()) => Ok(None),
        Err(TryLockError::WouldBlock) => Ok(Some(file)),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// While this lasts, so do the owner's leases.
pub(super) struct Presence {
    pub(super) owner: i64,
    path: PathBuf,
    _present: mpsc::Sender<()>,
}

impl Drop for Presence {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
