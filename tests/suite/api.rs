//! Promises that are easy to break unawares: the flags, auto traits and variance.

use crate::support::*;

#[test]
fn the_commands_take_the_flags_that_they_did() {
    let commands = [
        "rotate",
        "orientations",
        "check",
        "show",
        "rules",
        "kick",
        "systems",
        "schema",
        "completions",
    ]
    .map(|command| {
        let help = run(&format!("{command} --help"), "").out;
        let flags = help
            .lines()
            .map(str::trim)
            .filter(|line| line.starts_with('-'))
            .map(|line| line.split("  ").next().unwrap());
        format!("{command}\n  {}", flags.collect::<Vec<_>>().join("\n  "))
    });
    insta::assert_snapshot!("flags", commands.join("\n"));
}

/// Fails to compile if a private field takes one of these away.
const _: fn() = || {
    use polyturn::*;
    fn shared<T: Send + Sync + Unpin + 'static>() {}
    shared::<(
        Error,
        Fix,
        Warning,
        Piece,
        PieceSet,
        Turned,
        Rotation,
        RotationSystem,
        Sheet,
        Reader,
        Batch,
        Checker,
    )>();
    fn _is_covariant<'a>(entry: Entry<'static>) -> Entry<'a> {
        entry
    }
    shared::<(Document, Entry<'static>, Stream<std::fs::File>, Writer<std::fs::File>)>();
};
