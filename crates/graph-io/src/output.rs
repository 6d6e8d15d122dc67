//! Files that are written whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use crate::{Error, printable};

/// Writes a file so that it is either whole and on the disk, or as it was before.
///
/// A file that exists keeps its mode, and a symbolic link keeps pointing at it. A pipe or a device such as
/// `/dev/stdout` is written directly. The writer is buffered, and its errors name the file.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("costs.csv");
/// graph_io::write_atomically(&path, |out| writeln!(out, "from,to,cost"))?;
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If `write` fails, or the file cannot be written.
pub fn write_atomically<T, E: From<io::Error>>(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut (dyn Write + Send)) -> Result<T, E>,
) -> Result<T, E> {
    let path = path.as_ref();
    let draft = Draft::start(path).map_err(naming(path))?;
    let mut out = BufWriter::with_capacity(64 << 10, NamedWriter { file: draft.file(), path });
    let written = write(&mut out)?;
    out.into_inner().map_err(io::IntoInnerError::into_error)?;
    draft.finish().map_err(naming(path))?;
    Ok(written)
}

/// Says ahead of long work whether [`write_atomically`] could start on `path`. It changes nothing.
///
/// # Errors
/// If the folder is missing, or it or the file is closed to this user.
pub fn check_writable(path: impl AsRef<Path>) -> io::Result<()> {
    let path = path.as_ref();
    // Opening and closing a pipe would end its reader's input.
    let check = || replaceable_file(path)?.map_or(Ok(()), |_| Draft::start(path).map(drop));
    check().map_err(naming(path))
}

/// Refuses an `output` that is one of the `inputs`, under any spelling or symbolic link. The input `-` is standard
/// input.
///
/// # Errors
/// If writing `output` would replace an input.
pub fn check_not_input(
    output: impl AsRef<Path>,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), Error> {
    let output = output.as_ref();
    let resolved = |path: &Path| fs::canonicalize(path).ok().filter(|path| path.is_file());
    let Some(target) = resolved(output) else { return Ok(()) };
    for input in inputs {
        let input = if input.as_ref() == Path::new("-") { Path::new("/dev/stdin") } else { input.as_ref() };
        if resolved(input).as_ref() == Some(&target) {
            let error = Error::usage("this file is also an input, which writing it would destroy");
            return Err(error.mend("give the output another name").in_file(output.display()));
        }
    }
    Ok(())
}

fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("cannot write {}: {error}", printable(&path.to_string_lossy())))
}

struct NamedWriter<'a> {
    file: &'a File,
    path: &'a Path,
}

impl Write for NamedWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(naming(self.path))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Where the bytes go until they are complete, and the path that they then take.
enum Draft {
    /// A pipe or a device, which cannot be replaced.
    Stream(File),
    /// A file without a name, which vanishes however the process ends.
    #[cfg(target_os = "linux")]
    Unnamed(File, PathBuf),
    /// A hidden file, which only a killed process leaves behind.
    Hidden(NamedTempFile, PathBuf),
}

impl Draft {
    fn start(path: &Path) -> io::Result<Self> {
        let Some(target) = replaceable_file(path)? else {
            return OpenOptions::new().append(true).open(path).map(Self::Stream);
        };
        // A rename would replace even a file that its owner has protected.
        let earlier = match OpenOptions::new().write(true).open(&target) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?.metadata()?),
        };
        let draft = Self::beside(target)?;
        if let Some(earlier) = earlier {
            // Not every user may give a file away, and not every file system has owners or modes.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                fchown(draft.file(), None, Some(earlier.gid())).ok();
                fchown(draft.file(), Some(earlier.uid()), None).ok();
            }
            if draft.file().metadata()?.permissions() != earlier.permissions() {
                draft.file().set_permissions(earlier.permissions())?;
            }
        }
        Ok(draft)
    }

    fn beside(target: PathBuf) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Some(file) = unnamed::create(folder(&target)) {
            return Ok(Self::Unnamed(file, target));
        }
        // Unlike tempfile's own files, this one has the usual mode.
        let file = hidden_beside(&target, |path| File::create_new(path))?;
        Ok(Self::Hidden(file, target))
    }

    fn file(&self) -> &File {
        match self {
            Self::Stream(file) => file,
            #[cfg(target_os = "linux")]
            Self::Unnamed(file, _) => file,
            Self::Hidden(file, _) => file.as_file(),
        }
    }

    fn finish(self) -> io::Result<()> {
        let (hidden, target) = match self {
            Self::Stream(_) => return Ok(()),
            #[cfg(target_os = "linux")]
            Self::Unnamed(file, target) => {
                file.sync_all()?;
                (hidden_beside(&target, |path| unnamed::link(&file, path))?.into_temp_path(), target)
            }
            Self::Hidden(file, target) => {
                file.as_file().sync_all()?;
                (file.into_temp_path(), target)
            }
        };
        hidden.persist(&target)?;
        // Some systems cannot sync a folder; the old file or the new one is whole either way.
        File::open(folder(&target)).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }
}

fn hidden_beside<F>(target: &Path, make: impl FnMut(&Path) -> io::Result<F>) -> io::Result<NamedTempFile<F>> {
    Builder::new().prefix(".waypath-").make_in(folder(target), make)
}

fn folder(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The plain file, new or not, at the end of `path`'s symbolic links.
fn replaceable_file(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => return Ok(None),
        // This includes a loop of links.
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let mut path = path.to_owned();
    loop {
        let folder = fs::canonicalize(folder(&path))?;
        // `/dev/stdout` leads here. Whoever opened that file, perhaps to append to it, still holds it.
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(Some(path)),
        }
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    /// `None` where the file system has no such files, or `/proc` is not there to name one by.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        handle(&file).exists().then_some(file)
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}
