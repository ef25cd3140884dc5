//! The product as its users meet it: the command line and the public library.
//!
//! A test marked `#[ignore = "slow"]` waits for compilers, valgrind or several searches for a fix. `.ci/run` runs those too.

mod bounds;
mod cases;
mod check;
mod checklist;
mod confinement;
mod docs;
mod documents;
mod dying_engines;
mod explanations;
mod faulty_engines;
mod fix_limits;
mod fixes;
mod folders;
mod formats;
mod fuzzer_files;
mod habits;
mod korean;
mod languages;
mod layers;
mod library;
#[cfg(unix)]
mod misbehaving;
mod runtimes;
mod several_faults;
mod show;
mod smallest_cases;
mod solutions;
mod solver;
mod stand_ins;
mod surroundings;
mod toolchains;
mod user;
mod verdicts;
mod versions;
