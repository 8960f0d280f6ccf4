//! polyturn beside its peers, in one run. `cargo bench -- WORD` runs the groups whose name has it.

mod cli;
mod folder;
mod keep;
mod kicks;
mod layouts;
mod matrix;
mod points;
mod rings;
mod tiled;
mod timing;

fn main() -> std::io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments.first().is_some_and(|first| first == cli::PEER_FLAG) {
        return cli::peer(&arguments[1..]);
    }
    // `cargo test --all-targets` starts this too, without the flag and without optimisation.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let groups: [(&str, fn()); 8] = [
        ("points", points::run),
        ("rings", rings::run),
        ("matrix", matrix::run),
        ("kicks", kicks::run),
        ("keep", keep::run),
        ("cli", cli::run),
        ("folder", folder::run),
        ("tiled", tiled::run),
    ];
    let filter = arguments.iter().find(|argument| !argument.starts_with('-'));
    println!("| job | polyturn | peer | peer's time | ratio |\n|---|--:|---|--:|--:|");
    for (_, run) in groups.iter().filter(|group| filter.is_none_or(|word| group.0.contains(word))) {
        run();
    }
    Ok(())
}
