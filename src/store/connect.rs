//! Reaching a database file: to write it, or to read it without leaving a mark.

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, ffi};

use super::error;

/// SQLite's way to a file that takes no locks, and keeps no shared memory beside it.
const UNLOCKED: &str = if cfg!(windows) { "win32-none" } else { "unix-none" };
const PAUSE: Duration = Duration::from_millis(10);
/// Half a second.
const PAUSES_IN_SILENCE: i32 = 50;

/// Is told that another program has held the database for a while.
pub type OnWait = fn();

/// Creates the file if there is none.
pub fn to_write(path: &Path, on_wait: OnWait) -> Result<Connection> {
    expect_plausible(path)?;
    // SQLite would settle for reading, and leave files that block writing for good.
    if is_read_only(path) {
        return Err(error::of_code(ffi::SQLITE_READONLY));
    }
    for file in [beside(path, "-wal"), beside(path, "-shm")] {
        make_writable(&file, path)?;
    }
    // A relative path that begins with `file:` would be read as a URI.
    let mut connection = Connection::open(path::absolute(path)?)?;
    wait_when_busy(&mut connection, on_wait)?;
    if has_log(path) {
        keep_log(&connection);
    }
    Ok(connection)
}

/// Sees the turns that are still in the log, and writes nothing, not even beside the file.
pub fn to_read(path: &Path, on_wait: OnWait) -> Result<Connection> {
    expect_plausible(path)?;
    let is_in_use = beside(path, "-wal").exists() && beside(path, "-shm").exists();
    if is_in_use && let Ok(connection) = beside_a_writer(path, on_wait) {
        return Ok(connection);
    }
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    if !has_log(path) {
        return Ok(Connection::open_with_flags(uri(path)? + "?immutable=1", flags)?);
    }
    let connection = unlocked(path, flags)?;
    keep_log(&connection);
    Ok(connection)
}

/// For a file that no other program uses. The log's index is kept in memory.
pub fn unlocked(path: &Path, flags: OpenFlags) -> Result<Connection> {
    let connection = Connection::open_with_flags_and_vfs(path::absolute(path)?, flags, UNLOCKED)?;
    connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    Ok(connection)
}

/// However long it takes: giving up would throw away a move or a finished run.
pub fn wait_when_busy(connection: &mut Connection, on_wait: OnWait) -> Result<()> {
    Ok(connection.busy_handler(Some(move |pauses| {
        pause(pauses, on_wait);
        true
    }))?)
}

pub fn pause(pauses_so_far: i32, on_wait: OnWait) {
    if pauses_so_far == PAUSES_IN_SILENCE {
        on_wait();
    }
    thread::sleep(PAUSE);
}

/// Closing would otherwise fold the log into the file, and so change both.
pub fn keep_log(connection: &Connection) {
    let _ = connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true);
}

pub fn has_log(path: &Path) -> bool {
    beside(path, "-wal").metadata().is_ok_and(|log| log.len() > 0)
}

/// One of the files that SQLite keeps with a database, which follows links to find it.
pub fn beside(path: &Path, suffix: &str) -> PathBuf {
    let target = if path.is_symlink() { fs::canonicalize(path).ok() } else { None };
    let mut name = target.unwrap_or_else(|| path.to_owned()).into_os_string();
    name.push(suffix);
    name.into()
}

fn beside_a_writer(path: &Path, on_wait: OnWait) -> Result<Connection> {
    let mut connection =
        Connection::open_with_flags(path::absolute(path)?, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    wait_when_busy(&mut connection, on_wait)?;
    keep_log(&connection);
    connection.pragma_query(None, "user_version", |_| Ok(()))?;
    Ok(connection)
}

/// SQLite takes a file of one byte for an empty one, and would write over it.
fn expect_plausible(path: &Path) -> Result<()> {
    match path.metadata() {
        Ok(file) if file.len() == 1 => Err(error::of_code(ffi::SQLITE_NOTADB)),
        _ => Ok(()),
    }
}

/// Only for a file that this program has not opened yet: closing it drops SQLite's locks.
fn is_read_only(path: &Path) -> bool {
    let opened = File::options().write(true).open(path);
    opened.is_err_and(|error| error.kind() != std::io::ErrorKind::NotFound)
}

/// Reading a read-only database with other programs leaves read-only files beside it.
fn make_writable(file: &Path, database: &Path) -> Result<()> {
    if is_read_only(file) {
        let _ = database.metadata().and_then(|like| fs::set_permissions(file, like.permissions()));
        ensure!(
            !is_read_only(file),
            "{} is read-only, so nothing can be recorded. Give it the owner and the permissions of {}.",
            file.display(),
            database.display()
        );
    }
    Ok(())
}

fn uri(path: &Path) -> Result<String> {
    let mut uri = String::from("file:");
    for &byte in path::absolute(path)?.as_os_str().as_encoded_bytes() {
        match byte.is_ascii_alphanumeric() {
            true => uri.push(byte.into()),
            false => uri += &format!("%{byte:02x}"),
        }
    }
    Ok(uri)
}
