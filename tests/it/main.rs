//! The product as its users meet it: the command line and the public library.

mod architecture;
mod cases;
mod check;
mod formats;
mod fuzzer_files;
mod habits;
mod library;
mod misbehaving;
mod random;
mod show;
mod solutions;
mod surroundings;
mod toolchains;
mod user;
