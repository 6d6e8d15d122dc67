//! Gzipped files.

use std::fs::File;
use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use crate::{Error, limits};

/// Unpacks gzip, and stops at a bomb.
pub(crate) struct Unpacker {
    decoder: MultiGzDecoder<Counted>,
    unpacked: u64,
}

struct Counted {
    file: File,
    bytes: u64,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer).inspect(|&count| self.bytes += count as u64)
    }
}

impl Unpacker {
    pub fn new(file: File) -> Self {
        Self { decoder: MultiGzDecoder::new(Counted { file, bytes: 0 }), unpacked: 0 }
    }
}

impl Read for Unpacker {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer).map_err(|error| {
            let cause = match error.kind() {
                io::ErrorKind::UnexpectedEof => "the gzip file is cut short".to_owned(),
                io::ErrorKind::InvalidInput => {
                    format!("the file is damaged or is not gzip ({error})")
                }
                _ => return error,
            };
            io::Error::other(Error::invalid(cause).mend("fetch or pack the file again"))
        })?;
        self.unpacked += count as u64;
        let allowed = (self.decoder.get_ref().bytes * limits::UNPACK_RATIO)
            .clamp(limits::UNPACKED_BYTES_AT_ANY_RATIO, limits::UNPACKED_BYTES);
        if self.unpacked > allowed {
            let (ratio, size) = (limits::UNPACK_RATIO, limits::UNPACKED_BYTES >> 30);
            let cause = format!("the file unpacks past the limit of {ratio} times its size, or {size} GiB");
            return Err(io::Error::other(Error::too_large(cause).mend("if you trust it, unpack it first")));
        }
        Ok(count)
    }
}
