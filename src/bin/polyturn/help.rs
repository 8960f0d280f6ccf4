//! The short help, which fits one screen.

use clap::{Arg, Command};

/// The flags that most runs need.
const COMMON: &str = "cw ccw right left flip every distinct piece origin rules json output in-place save-as system board resolved";

const TEMPLATE: &str = "{before-help}{usage-heading} {usage}\n\n{options}{after-help}";

/// `command` as `-h` shows it: the examples, and the common flags with no headings.
pub fn shortened(command: Command) -> Command {
    let hide = |arg: Arg| {
        let is_common = COMMON.split(' ').any(|name| arg.get_id() == name);
        arg.hide_short_help(!is_common)
    };
    let shorten = |own: Command| {
        if own.get_arguments().all(|arg| arg.get_id() != "file") {
            return own;
        }
        let more = format!("`polyturn {} --help` has every flag.", own.get_name());
        own.mut_args(hide).help_template(TEMPLATE).after_help(more)
    };
    command.disable_help_subcommand(true).mut_args(hide).mut_subcommands(shorten)
}
