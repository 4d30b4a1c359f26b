//! A run that fails harms no file, and leaves none.

use crate::user::{KEY_16, User, pattern};
use std::fs::{self, File};
use std::io::{Read, Write};

#[cfg(unix)]
pub fn permissions(user: &User, name: &str) -> u32 {
    std::os::unix::fs::PermissionsExt::mode(&fs::metadata(user.path(name)).unwrap().permissions())
        & 0o777
}

#[test]
fn a_file_can_be_its_own_output() {
    let user = User::with_key(KEY_16);
    user.write("file", pattern(700_000));
    user.reads("seal file ./file");
    let mut sealed = user.read("file");
    user.reads("open file -o file");
    assert!(user.read("file") == pattern(700_000));

    *sealed.last_mut().unwrap() ^= 1;
    user.write("file", &sealed);
    user.is_refused("open file file", b"", "chunk 2");
    assert!(user.read("file") == sealed);
    assert_eq!(user.files(), ["file"]);
}

#[test]
fn output_that_is_appended_to_the_input_is_refused() {
    let user = User::with_key(KEY_16);
    user.write("file", "21.5 C");
    let appending = File::options().append(true).open(user.path("file")).unwrap();
    let output = user.command("seal file").stdout(appending).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("is the input file"));
    assert_eq!(user.read("file"), b"21.5 C");
}

#[test]
fn an_error_names_its_file() {
    let user = User::with_key(KEY_16);
    user.is_refused("seal missing out", b"", "cannot open missing");
    user.is_refused("seal - no/such/folder", b"", "cannot write no/such/folder");
    fs::create_dir(user.path("folder")).unwrap();
    user.is_refused("seal folder out", b"", "folder");
    user.is_refused("seal - folder", b"", "cannot write folder");
    assert_eq!(user.files(), ["folder"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let user = User::with_key(KEY_16);
    user.write_sparse("long", 8 << 20);
    for arguments in
        ["seal long", "encrypt -c speck128/128 -m ecb long", "ptx simon128/256", "speed"]
    {
        let mut child = user.command(arguments).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let user = User::with_key(KEY_16);
    user.is_refused("seal -o /dev/full", b"21.5 C", "No space left");
    for arguments in
        ["seal", "encrypt -c speck128/128 -m ecb --padding pkcs7", "round-keys speck64/128"]
    {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let output = user.command(arguments).stdout(full).output().unwrap();
        assert!(
            !output.status.success()
                && String::from_utf8_lossy(&output.stderr).contains("No space left")
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_run_leaves_nothing() {
    let user = User::with_key(KEY_16);
    user.write("old", "as it was");
    for output in ["new", "old"] {
        let mut child = user.command(&format!("seal -o {output}")).spawn().unwrap();
        // This is more than a pipe holds, so the program has written some chunks by the time it returns.
        child.stdin.as_mut().unwrap().write_all(&pattern(1 << 20)).unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(
            (user.files(), user.read("old")),
            (vec!["old".to_owned()], b"as it was".to_vec())
        );
    }
}

#[cfg(unix)]
#[test]
fn plaintext_is_private_and_a_replaced_file_keeps_its_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let user = User::with_key(KEY_16);
    let sealed = user.gets("seal", b"21.5 C");
    user.gets("open -o new", &sealed);
    assert_eq!(permissions(&user, "new"), 0o600);

    user.write("old", "");
    fs::set_permissions(user.path("old"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("old", user.path("link")).unwrap();
    user.gets("open -o link", &sealed);
    assert_eq!((user.read("old"), permissions(&user, "old")), (b"21.5 C".to_vec(), 0o640));
    assert!(user.path("link").is_symlink());
}
