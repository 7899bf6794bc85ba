package confine

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"

	"hooklab/sessions/workspace"
)

const tmp, hostsFile = "/tmp", "/etc/hosts"

var devices = []string{"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"}

// replaceRoot moves into a file system that holds only what the job may read,
// and a /tmp of fixed size, which is the one place that it can write.
func (p plan) replaceRoot() error {
	root := p.Scratch
	shown, links := resolve(slices.Concat(p.Read, devices))
	for _, step := range []struct {
		part string
		do   func() error
	}{
		{"mounts of its own, which hide your files", func() error { return unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, "") }},
		{"a tmpfs, which caps the disk", func() error {
			if err := mount("tmpfs", root, "size=1m,mode=755"); err != nil {
				return err
			}
			return mount("tmpfs", root+tmp, fmt.Sprintf("size=%d,nr_inodes=%d", p.Disk, 1024+p.Disk/4096))
		}},
		{"read-only views of the system's folders, which need Linux 5.12", func() error { return show(root, shown) }},
		{"a name for its own loopback", func() error { return workspace.WriteFile(root+hostsFile, []byte("127.0.0.1 localhost\n"), 0o644) }},
		{"a /proc of its own, which hides other processes", func() error { return mount("proc", root+"/proc", "") }},
		// In a user namespace of its own, a hook could mount a larger tmpfs.
		{"a way to forbid further namespaces", func() error { return os.WriteFile(root+"/proc/sys/user/max_user_namespaces", []byte("0"), 0) }},
		{"a root folder of its own, which hides your files", func() error { return pivot(root, links) }},
	} {
		if err := step.do(); err != nil {
			return lacking(step.part, err)
		}
	}
	return nil
}

// resolve gives the real paths, none inside another, and the links that lead to them from the names given.
func resolve(paths []string) (shown []string, links map[string]string) {
	links = map[string]string{
		"/dev/fd": "/proc/self/fd", "/dev/stdin": "fd/0", "/dev/stdout": "fd/1", "/dev/stderr": "fd/2", "/dev/shm": tmp, "/var/tmp": tmp,
	}
	targets := map[string]bool{}
	for _, path := range paths {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			targets[target] = true
			if target != path {
				links[path] = target
			}
		}
	}
	for _, target := range slices.Sorted(maps.Keys(targets)) {
		if !slices.ContainsFunc(shown, func(dir string) bool { _, in := workspace.Within(dir, target); return in }) {
			shown = append(shown, target)
		}
	}
	return shown, links
}

func mount(kind, at, options string) error {
	if err := os.MkdirAll(at, 0o755); err != nil {
		return err
	}
	return unix.Mount(kind, at, kind, unix.MS_NOSUID|unix.MS_NODEV, options)
}

func show(root string, paths []string) error {
	for _, path := range paths {
		at := root + path
		info, err := os.Stat(path)
		if err == nil && info.IsDir() {
			err = os.MkdirAll(at, 0o755)
		} else if err == nil {
			err = workspace.WriteFile(at, nil, 0o644)
		}
		if err == nil {
			err = unix.Mount(path, at, "", unix.MS_BIND|unix.MS_REC, "")
		}
		if err == nil {
			err = readOnly(at, unix.AT_RECURSIVE)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

func readOnly(path string, flags uint) error {
	return unix.MountSetattr(unix.AT_FDCWD, path, flags, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY | unix.MOUNT_ATTR_NOSUID})
}

func pivot(root string, links map[string]string) error {
	if err := os.Chdir(root); err != nil {
		return err
	}
	// The old root ends up stacked on the new one, from where it can be detached.
	if err := unix.PivotRoot(".", "."); err != nil {
		return err
	}
	if err := errors.Join(unix.Unmount(".", unix.MNT_DETACH), os.Chdir("/")); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(links)) {
		// This fails for a link that a shown folder already holds.
		_ = os.MkdirAll(filepath.Dir(name), 0o755)
		_ = os.Symlink(links[name], name)
	}
	// Root can write to the kernel's settings in /proc with no capability at all.
	return errors.Join(readOnly("/", 0), readOnly("/proc", 0))
}
