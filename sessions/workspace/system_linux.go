package workspace

import "golang.org/x/sys/unix"

const noExec = unix.ST_NOEXEC

// cloneFile has nothing to do here, where an ordinary copy shares blocks if it can.
func cloneFile(_, _ string) bool { return false }
