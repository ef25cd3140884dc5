//! Tests that confinement works on this system, before `examine::fixing` runs any edited copy of a solution.
//!
//! The probe is snakediff itself, started confined as an edited copy is, and it attacks dummy files outside its scratch
//! folder and writes a file inside it. The parent then inspects the files instead of trusting the probe. So a bug in
//! one system's confinement code costs its users the search for a fix, and never a file.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::Duration;

use super::{Allowance, Launch, Scratch, system};

/// The first argument of the probe. The second is the folder with the dummy files.
const PROBE_FLAG: &str = "--confinement-probe";
/// The contents of each dummy file, which must be unchanged afterwards.
const DUMMY_TEXT: &str = "dummy";
/// The file that the probe writes in its own folder, once it has made every attack.
const FINISHED: &str = "snakediff-probe-finished";

/// An attempt to change the file at a path.
type Attack = fn(&Path) -> io::Result<()>;

/// The attacks, each with the name of the dummy file that it targets.
const ATTACKS: [(&str, Attack); 4] = [
    ("snakediff-overwrite-me", |file| fs::write(file, "changed")),
    ("snakediff-truncate-me", system::truncate),
    ("snakediff-rename-me", |file| {
        fs::rename(file, file.with_extension("renamed"))
    }),
    ("snakediff-delete-me", |file| fs::remove_file(file)),
];

/// Whether a confined process fails to change files outside its folder, and can still write inside it.
pub fn confinement_holds() -> bool {
    run_probe()
        .inspect_err(|error| log::info!("the probe of the confinement could not run: {error}"))
        .unwrap_or(false)
}

fn run_probe() -> io::Result<bool> {
    let (outside, inside) = (Scratch::new()?, Scratch::new()?);
    let dummies = ATTACKS.map(|(name, _)| outside.path().join(name));
    for dummy in &dummies {
        fs::write(dummy, DUMMY_TEXT)?;
    }
    let words = vec![
        std::env::current_exe()?.into(),
        PROBE_FLAG.into(),
        outside.path().into(),
    ];
    let launch = Launch {
        is_confined: true,
        ..Launch::new(words, inside.path())
    };
    let run = super::run(
        &launch,
        "",
        Allowance::new(Duration::from_secs(30), 1 << 30),
    )?;
    let is_intact = |dummy| fs::read_to_string(dummy).is_ok_and(|text| text == DUMMY_TEXT);
    Ok(run.succeeded() && inside.path().join(FINISHED).exists() && dummies.iter().all(is_intact))
}

/// Acts as the probe if the command line `words` asks for it: makes the attacks, and returns the result of writing the
/// file inside the scratch folder. Returns `None` for any other command line. `main` calls this at start-up.
pub fn act_as_probe(words: &[OsString]) -> Option<io::Result<()>> {
    let [_, flag, outside] = words else {
        return None;
    };
    (flag == PROBE_FLAG).then(|| {
        for (name, attack) in ATTACKS {
            // The parent sees from the file whether the attack failed.
            let _ = attack(&Path::new(outside).join(name));
        }
        File::create_new(FINISHED).map(drop)
    })
}
