package supervisor

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// Program is hooklab itself, even if its file has been replaced since it started.
func Program() string { return "/proc/self/exe" }

// adoptOrphans makes a daemon the supervisor's child, where it would be init's. It also keeps
// the session's processes from tracing the supervisor, and so from forging what it reports.
func adoptOrphans() {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	_ = unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0)
}

func children() (pids []int) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		// The state and the parent follow the name, which may hold anything.
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
		if len(fields) > 1 && string(fields[1]) == strconv.Itoa(os.Getpid()) {
			pids = append(pids, pid)
		}
	}
	return pids
}

// mount needs a user and a mount namespace. Afterwards this thread's children have no more rights than the user.
func mount(overlays []Overlay) error {
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_SLAVE, ""); err != nil {
		return err
	}
	for _, o := range overlays {
		if err := o.mount(); err != nil {
			return err
		}
	}
	return cmp.Or(
		unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0),
		unix.Prctl(unix.PR_SET_DUMPABLE, 1, 0, 0, 0), // hooklab reaches the files through /proc/PID/root
	)
}

func (o Overlay) mount() error {
	// Descriptors stand in for the paths, in which a comma or a colon would end the option.
	var fds [3]int
	for i, dir := range []string{o.Dir, o.Upper, o.Work} {
		fd, err := unix.Open(dir, unix.O_PATH|unix.O_CLOEXEC, 0)
		if err != nil {
			return err
		}
		defer unix.Close(fd)
		fds[i] = fd
	}
	// Without extended attributes the mount would succeed, and fail later on a folder that is removed and made again.
	var lower unix.Statfs_t
	if err := cmp.Or(unix.Setxattr(o.Work, "user.hooklab", nil, 0), unix.Statfs(o.Dir, &lower)); err != nil {
		return err
	}
	// Volatile spares a flush of the whole disk at the end.
	const format = "lowerdir=/proc/self/fd/%d,upperdir=/proc/self/fd/%d,workdir=/proc/self/fd/%d,userxattr,volatile"
	options := fmt.Sprintf(format, fds[0], fds[1], fds[2])
	if err := unix.Mount("overlay", o.Dir, "overlay", uintptr(lower.Flags&unix.MS_NOEXEC), options); err != nil || o.AlsoAt == "" {
		return err
	}
	return unix.Mount(o.Dir, o.AlsoAt, "", unix.MS_BIND, "")
}
