package workspace

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"syscall"
)

// TempDir makes a scratch folder, with a name by which Sweep knows it.
func TempDir() (string, error) {
	// Hooks compare paths, and on macOS the temporary folder is behind a link.
	dir := filepath.Join(resolve(os.TempDir()), scratchName(os.Getpid(), rand.IntN(1e6)))
	if err := os.Mkdir(dir, 0o700); errors.Is(err, fs.ErrExist) {
		return TempDir()
	} else if err != nil {
		return "", fmt.Errorf("cannot make a scratch folder: %w; free some space or set TMPDIR", err)
	}
	return dir, nil
}

// scratchName ends in a checksum, so that no folder of the user's passes for hooklab's. The sum covers
// the machine and the container, since another's process ids say nothing about who is still running.
func scratchName(pid, serial int) string {
	sum := crc32.ChecksumIEEE(fmt.Appendln(nil, pid, serial, processSpace()))
	return fmt.Sprintf("hooklab-%d-%06d%08d", pid, serial, sum%1e8)
}

var processSpace = sync.OnceValue(func() string {
	host, _ := os.Hostname()
	namespace, _ := os.Readlink("/proc/self/ns/pid")
	return host + namespace
})

// scratchOwner is the process that made a scratch folder, or zero if the name is not one's.
func scratchOwner(name string) (pid int) {
	var serial int
	if _, err := fmt.Sscanf(name, "hooklab-%d-%6d", &pid, &serial); err != nil || name != scratchName(pid, serial) {
		return 0
	}
	return pid
}

func isScratch(dir string) bool { return scratchOwner(filepath.Base(dir)) > 0 }

var scratchPrefix = regexp.MustCompile(`^/.*/hooklab-\d+-\d+/`)

// Shorten names a path in a scratch root from the project beside it, since the root itself means nothing to a reader.
func Shorten(path string) string { return scratchPrefix.ReplaceAllString(path, "../") }

// Sweep removes the scratch folders of hooklabs that were killed.
func Sweep() {
	for _, entry := range listFolder(os.TempDir()) {
		if pid := scratchOwner(entry.Name()); pid > 0 && errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) {
			RemoveAll(filepath.Join(os.TempDir(), entry.Name()))
		}
	}
}

// checkRunnable is an error if no script in a folder could run, since every hook would then seem to be broken.
func checkRunnable(dir string) error {
	var disk syscall.Statfs_t
	if syscall.Statfs(dir, &disk) == nil && disk.Flags&noExec != 0 {
		return fmt.Errorf("no hook can run in %s, which is mounted noexec; set TMPDIR to a folder on another disk", filepath.Dir(dir))
	}
	return nil
}
