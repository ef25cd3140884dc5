//! Keeps finished builds in the user's cache folder, so that `compile` need not build the same source twice.
//!
//! An entry is one file: a tar archive followed by its digest. It is renamed into place and checked when read, so runs
//! that share the folder need no lock. Any error in the cache only means building again.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};

/// The most that all entries together may take up.
const MAX_BYTES: u64 = 256 << 20;

/// An entry of the cache, which may not exist yet.
pub struct CachedBuild {
    path: PathBuf,
}

impl CachedBuild {
    /// The entry for `inputs`, which must include all that affects the build. `None` if the user has no cache folder.
    pub fn for_inputs<'a>(inputs: impl Iterator<Item = &'a [u8]>) -> Option<Self> {
        let folder = etcetera::choose_base_strategy()
            .ok()?
            .cache_dir()
            .join("snakediff")
            .join("builds");
        Some(Self::within(&folder, inputs))
    }

    fn within<'a>(folder: &Path, inputs: impl Iterator<Item = &'a [u8]>) -> Self {
        let digest = inputs.fold(Sha256::new(), |digest, input| {
            digest
                .chain_update(input.len().to_le_bytes())
                .chain_update(input)
        });
        let name: String = digest
            .finalize()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        Self {
            path: folder.join(name),
        }
    }

    /// Unpacks the entry into the folder `out`. Fails if the entry is missing or damaged.
    pub fn restore(&self, out: &Path) -> io::Result<()> {
        let bytes = fs::read(&self.path)?;
        match bytes.split_last_chunk::<32>() {
            Some((archive, digest)) if Sha256::digest(archive)[..] == digest[..] => {
                // Mark the entry as recently used. An error here affects only the order of eviction.
                let _ = File::options()
                    .write(true)
                    .open(&self.path)
                    .and_then(|file| file.set_modified(SystemTime::now()));
                tar::Archive::new(archive).unpack(out)
            }
            _ => Err(io::ErrorKind::InvalidData.into()),
        }
    }

    /// Saves the folder `out` as this entry, and evicts old entries if the cache is too large.
    pub fn store(&self, out: &Path) -> io::Result<()> {
        let mut archive = tar::Builder::new(Vec::new());
        archive.append_dir_all(".", out)?;
        let archive = archive.into_inner()?;
        let folder = self.path.parent().ok_or(io::ErrorKind::NotFound)?;
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&archive)?;
        file.write_all(&Sha256::digest(&archive))?;
        file.persist(&self.path)?;
        evict(folder, MAX_BYTES)
    }
}

/// Deletes the least recently used entries until the rest fit in `max_bytes`.
fn evict(folder: &Path, max_bytes: u64) -> io::Result<()> {
    let described = |entry: fs::DirEntry| {
        let metadata = entry.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len(), entry.path()))
    };
    let mut entries: Vec<_> = fs::read_dir(folder)?
        .flatten()
        .filter_map(described)
        .collect();
    entries.sort_unstable();
    let mut total = 0;
    for (_, bytes, path) in entries.into_iter().rev() {
        total += bytes;
        if total > max_bytes {
            // Another run may have removed it first.
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_whole_entries_and_the_ones_used_last() {
        let [cache, built, restored] = [(); 3].map(|()| tempfile::tempdir().unwrap());
        fs::write(built.path().join("main"), "program").unwrap();
        let entry = |inputs: [&'static str; 2]| {
            CachedBuild::within(cache.path(), inputs.map(str::as_bytes).into_iter())
        };
        let [used, unused] = [entry(["a", "bc"]), entry(["ab", "c"])];
        for (entry, age) in [(&used, 1), (&unused, 2)] {
            entry.store(built.path()).unwrap();
            File::options()
                .write(true)
                .open(&entry.path)
                .unwrap()
                .set_modified(SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(age))
                .unwrap();
        }
        used.restore(restored.path()).unwrap();
        assert_eq!(fs::read(restored.path().join("main")).unwrap(), b"program");

        let mut bytes = fs::read(&used.path).unwrap();
        evict(cache.path(), bytes.len() as u64).unwrap();
        assert_eq!((used.path.exists(), unused.path.exists()), (true, false));

        bytes[1030] ^= 1;
        fs::write(&used.path, bytes).unwrap();
        assert!(used.restore(restored.path()).is_err());
    }
}
