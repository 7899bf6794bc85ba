package workspace

import "golang.org/x/sys/unix"

const noExec = unix.MNT_NOEXEC

// cloneFile keeps the mode and the times.
func cloneFile(from, to string) bool { return unix.Clonefile(from, to, unix.CLONE_NOFOLLOW) == nil }
