//! What `-o` must not name.

use std::path::Path;

use same_file::Handle;

use crate::failure::{Failure, Outcome, shown};

const PICTURES: [&str; 11] =
    ["avif", "bmp", "gif", "ico", "jpeg", "jpg", "pdf", "png", "tif", "tiff", "webp"];

/// Whether `output` is the file that `input` reads, by any name. For both, `None` and `-` are the
/// standard stream, and standard input may be redirected from the file.
pub fn output_is_input(output: Option<&Path>, input: Option<&Path>) -> bool {
    // Opening a named pipe would wait for its other end.
    let handle = |path: &Path| if path.is_file() { Handle::from_path(path).ok() } else { None };
    let Some(output) = named(output).and_then(handle) else { return false };
    named(input).map_or_else(|| Handle::stdin().ok(), handle) == Some(output)
}

fn named(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| *path != Path::new("-"))
}

/// Fails if `product`, such as "a report", would take the place of the file that it is made from.
pub fn keep_input(output: Option<&Path>, input: Option<&Path>, product: &str) -> Outcome {
    match output {
        Some(path) if output_is_input(output, input) => Err(Failure::Other(
            format!(
                "{} is the input, and {product} would replace it",
                shown(&path.to_string_lossy())
            ),
            Some("give -o another name, or leave it out to write to standard output".to_owned()),
        )),
        _ => Ok(()),
    }
}

/// Fails if the name of `output` promises a picture that the command does not draw.
pub fn check_extension(output: Option<&Path>, draws_svg: bool) -> Outcome {
    let Some(extension) = output.and_then(Path::extension) else { return Ok(()) };
    let extension = extension.to_string_lossy().to_ascii_lowercase();
    if PICTURES.contains(&extension.as_str()) || (extension == "svg" && !draws_svg) {
        return Err(Failure::Usage(format!(
            "this command cannot write .{extension}; for a picture, use `polyturn show` with -o NAME.svg"
        )));
    }
    Ok(())
}
