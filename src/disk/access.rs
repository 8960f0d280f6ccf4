//! Who may use a file.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::unix::fs::{MetadataExt, fchown};

use xattr::FileExt;

/// Linux keeps the access list as this extended attribute.
const ACCESS_LIST: &str = "system.posix_acl_access";

/// The kernel's checksums, which are of the old content.
const CHECKSUMS: [&str; 2] = ["security.ima", "security.evm"];

/// Gives `new` the group, extended attributes, access list and mode of `old`. The mode comes last,
/// because it lets in whichever group the file has by then.
pub(super) fn copy(old: &File, new: &File) -> io::Result<()> {
    let about = old.metadata()?;
    // Only a privileged user may give a file away, and for anyone else that is no fault.
    let _ = fchown(new, Some(about.uid()), None);
    if new.metadata()?.gid() != about.gid() {
        fchown(new, None, Some(about.gid())).map_err(lost("group"))?;
    }
    // One that the folder hands down would let others in.
    if attributes(new)?.iter().any(|name| name == ACCESS_LIST) {
        new.remove_xattr(ACCESS_LIST).map_err(lost("access list"))?;
    }
    for name in attributes(old)? {
        let copy = || match old.get_xattr(&name)? {
            // A security label is often right already, and then may be forbidden to set.
            Some(value) if new.get_xattr(&name)?.as_ref() != Some(&value) => {
                new.set_xattr(&name, &value)
            }
            _ => Ok(()),
        };
        copy().map_err(lost("extended attributes"))?;
    }
    new.set_permissions(about.permissions()).map_err(lost("mode"))
}

fn attributes(file: &File) -> io::Result<Vec<OsString>> {
    match file.list_xattr() {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => Ok(Vec::new()),
        names => Ok(names?.filter(|name| !CHECKSUMS.iter().any(|sum| name == sum)).collect()),
    }
}

fn lost(what: &str) -> impl Fn(io::Error) -> io::Error {
    move |cause| io::Error::new(cause.kind(), format!("it would lose its {what}: {cause}"))
}
