package workspace

import (
	"encoding/binary"
	"errors"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// watch hears of changes through inotify. The kernel queues an event before the write returns,
// so a drain misses nothing that has happened. A nil watch hears nothing, and says so.
type watch struct {
	fd      int
	folders map[int]string
	root    uint64 // its inode
	deaf    bool   // some folder could not be watched
	buffer  []byte
	cleanup runtime.Cleanup
}

// localSystems are the file systems that report every change. Network ones, and Windows drives under WSL, do not.
var localSystems = []uint32{
	unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC, unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC,
}

func newWatch(dir string) *watch {
	var system unix.Statfs_t
	if unix.Statfs(dir, &system) != nil || !slices.Contains(localSystems, uint32(system.Type)) {
		return nil
	}
	fd, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	if err != nil {
		return nil
	}
	w := &watch{fd: fd, folders: map[int]string{}, root: inodeOf(dir), buffer: make([]byte, 64<<10)}
	w.cleanup = runtime.AddCleanup(w, func(fd int) { _ = unix.Close(fd) }, fd)
	return w
}

func inodeOf(dir string) uint64 {
	var s unix.Stat_t
	_ = unix.Lstat(dir, &s)
	return s.Ino
}

func (w *watch) add(dir, folder string) {
	if w == nil || w.deaf {
		return
	}
	const events = unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE | unix.IN_MODIFY | unix.IN_CLOSE_WRITE | unix.IN_ATTRIB
	switch id, err := unix.InotifyAddWatch(w.fd, dir+"/"+folder, events|unix.IN_ONLYDIR|unix.IN_EXCL_UNLINK); {
	case err == nil:
		w.folders[id] = folder
	case errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.ENOMEM):
		w.close() // the user's editor needs those watches more
	}
}

// drain lists the names that have been touched since the last drain, and says whether that is all of them.
func (w *watch) drain(dir string) (names []string, complete bool) {
	if w == nil || w.deaf {
		return nil, false
	}
	root := inodeOf(dir)
	complete, w.root = root == w.root && root != 0, root
	for {
		n, err := unix.Read(w.fd, w.buffer)
		if err != nil {
			return names, complete && errors.Is(err, unix.EAGAIN)
		}
		for rest := w.buffer[:n]; len(rest) > 0; {
			id, mask := int(int32(binary.NativeEndian.Uint32(rest))), binary.NativeEndian.Uint32(rest[4:])
			end := unix.SizeofInotifyEvent + binary.NativeEndian.Uint32(rest[12:])
			base := strings.TrimRight(string(rest[unix.SizeofInotifyEvent:end]), "\x00")
			switch folder, known := w.folders[id]; {
			case mask&unix.IN_Q_OVERFLOW != 0:
				complete = false
			case mask&unix.IN_IGNORED != 0:
				complete = complete && folder != ""
				delete(w.folders, id)
			case known && base != "":
				names = append(names, folder+base)
			}
			rest = rest[end:]
		}
	}
}

func (w *watch) close() {
	if w != nil && !w.deaf {
		w.deaf = true
		w.cleanup.Stop()
		go unix.Close(w.fd) // it takes the kernel some milliseconds, and nothing depends on it
	}
}
