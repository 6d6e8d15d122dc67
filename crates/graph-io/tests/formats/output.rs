use std::{fs, io};

use graph_io::{check_not_input, check_writable, write_atomically};

#[test]
fn a_failed_write_keeps_the_earlier_file_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let (path, files) = (folder.path().join("out.csv"), || fs::read_dir(&folder).unwrap().count());
    write_atomically(&path, |out| write!(out, "first")).unwrap();
    let failed = write_atomically(&path, |out| {
        out.write_all(&vec![b'x'; 200_000])?;
        assert_eq!(fs::read(&path)?, b"first");
        Err::<(), _>(io::Error::from(io::ErrorKind::StorageFull))
    });
    assert_eq!(
        (failed.unwrap_err().kind(), fs::read(&path).unwrap(), files()),
        (io::ErrorKind::StorageFull, b"first".to_vec(), 1)
    );
    write_atomically(&path, |out| write!(out, "2nd")).unwrap();
    assert_eq!((fs::read(&path).unwrap(), files()), (b"2nd".to_vec(), 1));
}

#[test]
fn an_error_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path().join("missing/out.csv"), folder.path().to_owned()] {
        let message = write_atomically(&path, |out| write!(out, "text")).unwrap_err().to_string();
        assert!(message.starts_with(&format!("cannot write {}: ", path.display())), "{message}");
    }
}

#[test]
fn a_check_ahead_of_writing_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [earlier, new] = ["earlier", "new"].map(|name| folder.path().join(name));
    fs::write(&earlier, "kept").unwrap();
    assert!(check_writable(&earlier).and(check_writable(&new)).is_ok());
    assert!(check_writable(new.join("below")).unwrap_err().to_string().starts_with("cannot write "));
    assert_eq!((fs::read(&earlier).unwrap(), fs::read_dir(&folder).unwrap().count()), (b"kept".to_vec(), 1));
}

#[test]
fn an_input_is_refused_as_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("map.csv");
    fs::write(&input, "").unwrap();
    assert!(check_not_input(folder.path().join("./map.csv"), [&input]).is_err());
    assert!(check_not_input(folder.path().join("new.csv"), [&input]).is_ok());
}

#[cfg(unix)]
#[test]
fn modes_and_symbolic_links_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link, usual] = ["file", "link", "usual"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&usual, "").unwrap();
    symlink("file", &link).unwrap();
    write_atomically(&link, |out| write!(out, "first")).unwrap();
    assert_eq!(mode(&file), mode(&usual));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    write_atomically(&link, |out| write!(out, "second")).unwrap();
    assert_eq!((link.is_symlink(), mode(&file), fs::read(&file).unwrap()), (true, 0o600, b"second".to_vec()));
    assert!(check_not_input(&link, [&file]).is_err());
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_is_open_as_a_stream_is_appended_to() {
    use std::os::fd::AsRawFd;

    let log = tempfile::NamedTempFile::new().unwrap();
    fs::write(&log, "earlier ").unwrap();
    write_atomically(format!("/dev/fd/{}", log.as_file().as_raw_fd()), |out| write!(out, "later")).unwrap();
    assert_eq!(fs::read(&log).unwrap(), b"earlier later");
}
