//! Takes the tracing of comparisons out of the `differential` target.
//!
//! cargo-fuzz has every comparison reported to libFuzzer, which looks for magic bytes in them.
//! That is half the time of a game, and of no use to a mutator that aims at values itself.

fn main() {
    let is = |name: &str, value: &str| {
        std::env::var(format!("CARGO_CFG_TARGET_{name}")).is_ok_and(|found| found == value)
    };
    if is("OS", "linux") && (is("ARCH", "x86_64") || is("ARCH", "aarch64")) {
        let hooks = [1, 2, 4, 8]
            .into_iter()
            .flat_map(|bytes| [format!("cmp{bytes}"), format!("const_cmp{bytes}")]);
        for hook in hooks
            .chain(["switch".into()])
            .map(|hook| format!("__sanitizer_cov_trace_{hook}"))
        {
            println!(
                "cargo::rustc-link-arg-bin=differential=-Wl,--wrap={hook},--defsym=__wrap_{hook}=ignore_comparison"
            );
        }
    }
}
