//! Takes two of libFuzzer's habits out of the targets.
//!
//! It looks for magic bytes in every comparison. That is half the time of a game, and of no use to `differential`, whose
//! mutator aims at values itself. And it follows a crash with its own stack trace, which only buries the report.

fn main() {
    let is = |name: &str, value: &str| {
        std::env::var(format!("CARGO_CFG_TARGET_{name}")).is_ok_and(|found| found == value)
    };
    if !is("OS", "linux") || !(is("ARCH", "x86_64") || is("ARCH", "aarch64")) {
        return;
    }
    let left_out = |hook: &str| format!("-Wl,--wrap={hook},--defsym=__wrap_{hook}=do_nothing");
    println!(
        "cargo::rustc-link-arg-bins={}",
        left_out("__sanitizer_print_stack_trace")
    );
    for kind in "cmp1 cmp2 cmp4 cmp8 const_cmp1 const_cmp2 const_cmp4 const_cmp8 switch".split(' ')
    {
        let hook = format!("__sanitizer_cov_trace_{kind}");
        println!("cargo::rustc-link-arg-bin=differential={}", left_out(&hook));
    }
}
